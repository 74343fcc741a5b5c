//! Prints every figure of docs/speed.md. `benches/compare.sh` builds and runs it.
//!
//! Its arguments name the sections to run; with none it runs them all.

mod command;
mod fights;
mod formulas;
#[path = "../plain/mod.rs"]
mod plain;
mod rare_rules;
mod rating;
mod rivals;
mod rolling;
mod scaling;
#[path = "../small_fights.rs"]
mod small_fights;
mod smart;
mod solving;
mod sweeps;
#[path = "../workloads.rs"]
mod workloads;

use std::hint::black_box;
use std::time::Instant;

use oddsmith::{Experiment, Interval};

const SECTIONS: [(&str, fn()); 11] = [
    ("rolling", rolling::report),
    ("rivals", rivals::report),
    ("formulas", formulas::report),
    ("fights", fights::report),
    ("rare-rules", rare_rules::report),
    ("solving", solving::report),
    ("smart", smart::report),
    ("rating", rating::report),
    ("scaling", scaling::report),
    ("sweeps", sweeps::report),
    ("command", command::report),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (name, report) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|one| one == name) {
            println!("\n## {name}\n");
            report();
        }
    }
}

/// The shortest time of each, in seconds. They take turns, so that noise hits all alike.
fn race<const N: usize>(rounds: usize, mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            let start = Instant::now();
            runner();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn play(experiment: &Experiment) {
    black_box(experiment.run().expect("the spec can be played"));
}

/// No time is worth reporting unless the answer is right: within five standard errors.
fn assert_agreement(who: &str, chance: f64, trials: f64, reference: Interval) {
    let noise = (reference.high * (1.0 - reference.low) / trials).sqrt();
    let allowed = 5.0 * noise.hypot((reference.high - reference.low) / 4.0) + 1e-9;
    assert!(
        (chance - reference.value).abs() <= allowed,
        "{who} got {chance}, against {reference:?}"
    );
}
