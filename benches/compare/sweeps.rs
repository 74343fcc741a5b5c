//! Many small cells beside one big one, and `weigh` beside another build's. All on one thread.

use crate::command::{Scratch, beside_baseline, measure};

const MISSION: &str = include_str!("../specs/mission.toml");
const ENCOUNTER: &str = include_str!("../sweeps/encounter.toml");
const SWEEPS: [(&str, &str); 3] = [
    ("encounter", ENCOUNTER),
    ("mission", include_str!("../sweeps/mission.toml")),
    ("fight", include_str!("../sweeps/fight.toml")),
];
const PLATOON: &str = include_str!("../sweeps/platoon.toml");
const FLAGS: [&str; 2] = ["--formats=csv", "--threads=1"];
const ROUNDS: usize = 3;

pub fn report() {
    println!("| sweep | 10,000 cells, s | one cell, s | ratio |\n| --- | --- | --- | --- |");
    for (name, spec) in SWEEPS {
        let spec = spec.replace("include = \"../specs/mission.toml\"", MISSION);
        let run =
            |spec, trials| measure(&Scratch::new(spec), &[FLAGS[0], FLAGS[1], trials], 0, 1).0;
        let [many, one] = in_turns([&|| run(&spec, "--trials=1000"), &|| {
            run(without_sweep(&spec), "--trials=1e7")
        }]);
        println!("| `{name}` | {many:.2} | {one:.2} | {:.1}x |", many / one);
    }

    println!(
        "
| `weigh` on | s | peak MB | the baseline's s | ratio |
| --- | --- | --- | --- | --- |"
    );
    for (name, spec) in
        [("`encounter`, with no sweep", without_sweep(ENCOUNTER)), ("`platoon`", PLATOON)]
    {
        println!("| {name} | {} |", beside_baseline("weigh", spec, ROUNDS));
    }
}

fn without_sweep(spec: &str) -> &str {
    spec.split_once("[sweep]").map_or(spec, |(cell, _)| cell)
}

/// The shortest time of each.
fn in_turns(runs: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    (0..ROUNDS).fold([f64::INFINITY; 2], |best, _| [0, 1].map(|at| best[at].min(runs[at]())))
}
