//! The batch roller against the plain loops, and against its random bits alone.

use std::collections::HashMap;
use std::hint::black_box;

use oddsmith::{Options, Results};

use crate::workloads::{WORKLOADS, Workload};
use crate::{assert_agreement, play, race};

pub fn report() {
    println!(
        "| workload | plain loop, ns | oddsmith, ns | ratio | ratio with `--simd off` | times its random bits |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    let times: HashMap<_, _> = WORKLOADS.iter().map(|one| (one.name, row(one))).collect();
    println!();
    for [few, many] in [["4v8", "40v80"], ["4v40", "40v400"], ["dungeon", "dungeon-crowd"]] {
        let [plain, ours] = [0, 1].map(|who| times[many][who] / times[few][who]);
        println!(
            "`{many}` takes {ours:.0} times as long as `{few}`, and {plain:.0} in the plain loop."
        );
    }
}

/// Returns the plain loop's time for a trial, and oddsmith's.
fn row(workload: &Workload) -> [f64; 2] {
    const LINES: usize = 1 << 21;
    let on_one_core =
        |trials, simd| workload.experiment(&Options::new().trials(trials).threads(1).simd(simd));
    let (few, many) = (workload.trials, workload.engine_trials());
    let (fast, portable) = (on_one_core(many, true), on_one_core(2 * few, false));
    let results = fast.run().expect("the spec can be played");
    let reference = workload.headline(&results);
    assert_agreement("the plain loop", (workload.plain)(few, 1), few as f64, reference);
    let portably = workload.headline(&portable.run().expect("the spec can be played")).value;
    assert_agreement("the portable path", portably, 2.0 * few as f64, reference);

    let [plain, fast, portable, bits] = race(
        21,
        [
            &mut || _ = black_box((workload.plain)(few, black_box(1))),
            &mut || play(&fast),
            &mut || play(&portable),
            &mut || random_lines(LINES),
        ],
    );
    let [plain, fast, portable] =
        [plain / few as f64, fast / many as f64, portable / (2 * few) as f64];
    let floor = rolls(workload, &results) * bits / (64 * LINES) as f64;
    println!(
        "| `{}` | {:.1} | {:.2} | {:.1}x | {:.1}x | {:.0}x |",
        workload.name,
        plain * 1e9,
        fast * 1e9,
        plain / fast,
        plain / portable,
        fast / floor,
    );
    [plain, fast]
}

/// The rolls in a trial, not counting initiative, drawn stats or a mission's harm. Each takes
/// a byte.
fn rolls(workload: &Workload, results: &Results) -> f64 {
    let mean = |metric: &str| results.metric(0, metric).map_or(0.0, |found| found.value);
    match workload.name {
        "pool5" => 1.0,
        "threat" => 10.0 + mean("troubles"),
        "mission" => mean("turns") * (1.0 + 6.0 - mean("dead") / 2.0),
        _ => {
            let summary = results.summary().expect("it is a frame");
            let metrics =
                summary.column("metric").and_then(|column| column.str()).expect("it has metrics");
            let is_roll = |name: &&str| {
                name.starts_with("used.") && (name.ends_with("attack") || name.ends_with("burst"))
            };
            metrics.iter().flatten().filter(is_roll).map(mean).sum()
        }
    }
}

/// Eight SFC64 generators side by side, as in the engine, writing 64 bytes at a time.
fn random_lines(lines: usize) {
    let mut state: [[u64; 8]; 4] =
        black_box([1, 2, 3, 4].map(|part| std::array::from_fn(|lane| part * 77 + lane as u64)));
    let mut out = [[0u64; 8]; 8];
    for _ in 0..lines / out.len() {
        for line in &mut out {
            let [a, b, c, counter] = &mut state;
            for lane in 0..8 {
                line[lane] = a[lane].wrapping_add(b[lane]).wrapping_add(counter[lane]);
                counter[lane] += 1;
                a[lane] = b[lane] ^ b[lane] >> 11;
                b[lane] = c[lane].wrapping_add(c[lane] << 3);
                c[lane] = c[lane].rotate_left(24).wrapping_add(line[lane]);
            }
        }
        black_box(&mut out);
    }
}
