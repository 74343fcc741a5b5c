//! Fights in games of the user's own.

mod both_kinds;
mod commands;
mod known_answers;
mod language;
mod language_mistakes;
mod language_writer;
mod mistakes;
mod random;
mod rules;
mod writer;

use oddsmith::{Engine, Options};

use crate::support::{Ran, assert_near, run_with};

/// Keys are parted by ` | `.
fn spec(keys: &str) -> String {
    format!("kind = 'fight'\n{}\n", keys.replace(" | ", "\n"))
}

#[track_caller]
fn solve(spec: &str) -> Ran {
    run_with(spec, Options::new().engine(Engine::Exact))
}

/// Each metric has its value, both exact and sampled.
#[track_caller]
fn assert_gives(spec: &str, within: f64, truths: &[(&str, f64)]) {
    let (exact, sampled) = (solve(spec), run_with(spec, Options::new().trials(60_000)));
    for &(metric, truth) in truths {
        let found = exact.value(metric);
        assert!((found - truth).abs() <= within, "`{metric}` is {found}, not {truth}, in:\n{spec}");
        assert_near(sampled.metric(metric), truth);
    }
}
