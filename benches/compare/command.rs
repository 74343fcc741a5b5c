//! The time and memory of whole runs of the binary.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::scaling::sweep;

const POOL: &str = include_str!("../specs/pool5.toml");

/// A folder with a spec in it.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new(spec: &str) -> Self {
        let folder = TempDir::new().expect("there is room for a folder");
        std::fs::write(folder.path().join("x.toml"), spec).expect("the folder is writable");
        Self(folder)
    }

    fn charts(&self) -> usize {
        let files =
            self.0.path().join("reports/x").read_dir().expect("there is a report").flatten();
        files.filter(|file| file.path().extension().is_some_and(|ending| ending == "png")).count()
    }
}

pub fn report() {
    println!("| run | ms | peak MB |\n| --- | --- | --- |");
    let row = |name: &str, spec: &str, flags: &[&str], rounds| {
        let (seconds, megabytes) = measure(&Scratch::new(spec), flags, 0, rounds);
        println!("| {name} | {:.0} | {megabytes} |", seconds * 1e3);
    };
    row("`pool5`, with CSV", POOL, &["--formats", "csv"], 20);
    row("`pool5`, a billion trials", POOL, &["--formats", "csv", "--trials", "1e9"], 3);
    row(
        "`1v3` in 100,000 cells of 1,000 trials",
        &sweep(1000),
        &["--formats", "csv", "--trials", "1000"],
        1,
    );

    let scratch = Scratch::new(include_str!("../../experiments/overwhelm.toml"));
    let [without, with] = ["csv", "csv,png"].map(|formats| {
        measure(&scratch, &["--formats", formats, "--trials", "1000", "--threads", "1"], 0, 5).0
    });
    println!(
        "| one chart of `overwhelm`, on average | {:.0} | |",
        (with - without) * 1e3 / scratch.charts() as f64
    );
}

/// The shortest time in seconds, and the most memory in MB, which is 0 where there is no /proc.
pub fn measure(scratch: &Scratch, flags: &[&str], status: i32, rounds: usize) -> (f64, u64) {
    measure_build(env!("CARGO_BIN_EXE_oddsmith"), "run", scratch, flags, status, rounds)
}

/// Runs this build and any `BASELINE` in turns on one thread. It gives a table's cells: seconds,
/// peak MB, the baseline's seconds and the ratio.
pub fn beside_baseline(verb: &str, spec: &str, rounds: usize) -> String {
    let flags = ["--formats=csv", "--threads=1"];
    let run = |build: &str| measure_build(build, verb, &Scratch::new(spec), &flags, 0, 1);
    let (baseline, mut best, mut peak) = (std::env::var("BASELINE").ok(), [f64::INFINITY; 2], 0);
    for _ in 0..rounds {
        let (seconds, megabytes) = run(env!("CARGO_BIN_EXE_oddsmith"));
        (best[0], peak) = (best[0].min(seconds), peak.max(megabytes));
        best[1] = baseline.as_deref().map_or(best[1], |build| best[1].min(run(build).0));
    }
    let [ours, other] = best;
    match baseline {
        Some(_) => format!("{ours:.2} | {peak} | {other:.2} | {:.1}x", other / ours),
        None => format!("{ours:.2} | {peak} | |"),
    }
}

fn measure_build(
    build: &str,
    verb: &str,
    scratch: &Scratch,
    flags: &[&str],
    status: i32,
    rounds: usize,
) -> (f64, u64) {
    let (mut seconds, mut kilobytes) = (f64::INFINITY, 0);
    for _ in 0..rounds {
        let mut command = Command::new(build);
        command.args([verb, "x.toml"]).args(flags).current_dir(scratch.0.path());
        let start = Instant::now();
        let mut child =
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("it starts");
        while child.try_wait().expect("it can be waited for").is_none() {
            kilobytes = peak_kilobytes(child.id()).unwrap_or(0).max(kilobytes);
            std::thread::sleep((start.elapsed() / 50).min(Duration::from_millis(20)));
        }
        seconds = seconds.min(start.elapsed().as_secs_f64());
        assert_eq!(child.wait().expect("it has ended").code(), Some(status));
    }
    (seconds, kilobytes / 1024)
}

fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
