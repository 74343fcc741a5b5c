//! Numbers as `tune` and `weigh` print them.

use crate::report::Estimate;
use crate::stats::Interval;

/// Such as `60.2% ±0.5`. A change has a sign, and that of a chance is in points.
pub fn measured(interval: Interval, is_chance: bool, is_change: bool) -> String {
    Estimate { interval, is_chance, is_change }.with_margin()
}

/// Such as `1,250,000 trials`.
pub fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
#[path = "../../tests/internal/units/cli_figures.rs"]
mod tests;
