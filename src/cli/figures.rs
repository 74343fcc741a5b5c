//! Numbers as `tune` and `weigh` print them.

use crate::stats::Interval;

/// An interval that reaches no further than this was solved.
const EXACT: f64 = 1e-8;

/// Such as `60.2% ±0.5`, with the digits that the interval needs. A change has a sign, and that
/// of a chance is in points.
pub fn measured(interval: Interval, is_chance: bool, is_change: bool) -> String {
    let scale = if is_chance { 100.0 } else { 1.0 };
    let (value, reach) = (interval.value * scale, interval.reach() * scale);
    let is_exact = interval.reach() <= EXACT;
    let usual = if is_chance { 2 } else { 3 };
    let decimals =
        if is_exact { usual } else { (-(reach / 3.0).log10().floor()).clamp(0.0, 4.0) as usize };
    let step = 10_f64.powi(-(decimals as i32));
    let number = match is_change {
        true if value.abs() < step / 2.0 => format!("{:.decimals$}", 0.0),
        true => format!("{value:+.decimals$}"),
        false => format!("{value:.decimals$}{}", if is_chance { "%" } else { "" }),
    };
    if is_exact {
        number
    } else {
        format!("{number} ±{:.decimals$}", (reach / step).ceil() * step)
    }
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
