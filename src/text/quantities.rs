//! Dice and durations written as text.

use super::numbers::{is_dash, number, whole};
use super::{Mistake, mistake, text};
use crate::dice::Dice;

/// Ten years, in minutes.
const LONGEST: f64 = 10.0 * 365.0 * 24.0 * 60.0;

/// Reads `2d6+1`, `2к6+1`, `d20` or a plain number.
pub fn dice(text: &str) -> Option<Dice> {
    let small = |text: &str| i32::try_from(whole(text).ok()?).ok();
    let lower = text.trim().to_lowercase();
    let Some((count, rest)) = lower.split_once(['d', 'к', 'д', 'k']) else {
        return Some(Dice { count: 0, sides: 1, plus: small(text)? });
    };
    let (sides, plus) = rest.split_at(rest.find(|c| c == '+' || is_dash(c)).unwrap_or(rest.len()));
    let dice = Dice {
        count: if count.is_empty() { 1 } else { small(count)? },
        sides: small(sides)?,
        plus: if plus.is_empty() { 0 } else { small(plus)? },
    };
    (dice.count >= 0 && dice.sides >= 1).then_some(dice)
}

/// Reads `30m`, `2d`, `1h 30m` or `2 дня` as minutes. A plain number is minutes already.
pub fn minutes(text: &str) -> Result<i64, Mistake> {
    let total = number(text).ok().or_else(|| sum_of_units(&text.trim().to_lowercase()));
    let mistake = match total {
        None => mistake!(BadValue, "\"{text}\" is not a duration", text),
        Some(total) if !(0.0..=LONGEST).contains(&total) => {
            mistake!(BadValue, "\"{text}\" is not between no time and ten years", text)
        }
        Some(total) if (total - total.round()).abs() > 1e-6 => {
            mistake!(BadValue, "\"{text}\" is not a whole number of minutes", text)
        }
        Some(total) => return Ok(total.round() as i64),
    };
    Err(mistake
        .help(text!("write minutes, hours, days or weeks, such as \"30m\", \"8h\" or \"2d\"")))
}

fn sum_of_units(mut rest: &str) -> Option<f64> {
    let mut total = 0.0;
    loop {
        let (amount, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) =
            after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        total += number(amount).ok().filter(|amount| *amount >= 0.0)? * minutes_in(unit)?;
        rest = after;
        if rest.is_empty() {
            return Some(total);
        }
    }
}

fn minutes_in(unit: &str) -> Option<f64> {
    Some(match unit {
        "m" | "min" | "mins" | "minute" | "minutes" => 1.0,
        "м" | "мин" | "минута" | "минуты" | "минут" => 1.0,
        "h" | "hr" | "hrs" | "hour" | "hours" | "ч" | "час" | "часа" | "часов" => 60.0,
        "d" | "day" | "days" | "д" | "дн" | "день" | "дня" | "дней" => 1440.0,
        "w" | "week" | "weeks" | "нед" | "неделя" | "недели" | "недель" => {
            10_080.0
        }
        _ => return None,
    })
}

#[cfg(test)]
#[path = "../../tests/internal/units/text_quantities.rs"]
mod tests;
