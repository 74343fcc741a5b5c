//! The formula language, `kind = "roll"` and `oddsmith roll`.

mod as_typed;
mod brute_force;
mod command;
mod conditions;
mod cookbook;
mod forms;
mod functions;
mod fuzz;
mod impossible;
mod kind;
mod known_answers;
mod misreadings;
mod mistakes;
mod traces;

use oddsmith::Interval;

use crate::support::run;

/// A spec with one formula, and `keys` after it.
fn spec(formula: &str, keys: &str) -> String {
    format!("kind = 'roll'\nroll = \"{formula}\"\n{keys}")
}

#[track_caller]
fn exact(formula: &str) -> Interval {
    run(&spec(formula, "engine = 'exact'")).metric("result")
}

/// `written` is good to its last digit.
#[track_caller]
fn assert_digits(formula: &str, found: f64, written: &str) {
    let decimals = written.split_once('.').map_or(9, |(_, decimals)| decimals.len());
    let error = (found - written.parse::<f64>().unwrap()).abs();
    assert!(error <= 0.51 * 0.1_f64.powi(decimals as i32), "`{formula}` is {found}, not {written}");
}
