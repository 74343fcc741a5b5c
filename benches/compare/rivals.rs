//! oddsmith against NumPy, Numba and icepool.

use std::process::Command;

use oddsmith::{Engine, Options};
use serde_json::Value;

use crate::workloads::WORKLOADS;
use crate::{assert_agreement, play, race};

/// What a script in `benches/python` prints.
pub fn python(script: &str, args: &[&str]) -> Value {
    let python = std::env::var("PYTHON").expect("PYTHON names an interpreter that has the rivals");
    let script = format!("{}/benches/python/{script}", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(python).arg(script).args(args).output().expect("Python starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("it prints JSON")
}

pub fn report() {
    let rows = python("compare.py", &[]);
    println!(
        "| rival | workload | its time | oddsmith's | ratio |\n| --- | --- | --- | --- | --- |"
    );
    rows.as_array().into_iter().flatten().for_each(row);
}

fn row(row: &Value) {
    let (tool, number) =
        (row["tool"].as_str().expect("it names a tool"), |key: &str| row[key].as_f64());
    let workload =
        WORKLOADS.iter().find(|one| row["workload"] == one.name).expect("it names a workload");
    let one_core = || Options::new().threads(1);
    let exact = workload.experiment(&one_core().engine(Engine::Exact));
    let truth = workload.headline(&exact.run().expect("it can be solved"));
    let (result, seconds) =
        number("result").zip(number("seconds")).expect("it has a result and a time");
    assert_agreement(tool, result, number("trials").unwrap_or(f64::INFINITY), truth);

    let (theirs, ours, unit) = match number("trials") {
        Some(trials) => {
            let sampled = workload.experiment(&one_core().trials(workload.engine_trials()));
            let [ours] = race(5, [&mut || play(&sampled)]);
            (seconds / trials * 1e9, ours / workload.engine_trials() as f64 * 1e9, "ns a trial")
        }
        None => (seconds * 1e3, race(9, [&mut || play(&exact)])[0] * 1e3, "ms, exact"),
    };
    println!(
        "| {tool} | `{}` | {theirs:.0} {unit} | {ours:.1} | {:.0}x |",
        workload.name,
        theirs / ours
    );
}
