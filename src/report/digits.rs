//! Numbers for people: only the digits that an interval supports.

use crate::order::Order;
use crate::stats::{Evidence, Interval, Metric, hypot};

/// An interval this narrow comes from an exact solution.
const EXACT_WIDTH: f64 = 1e-8;

/// A value this near a half, in units of its last digit, is one that floating point has nudged.
const NUDGE: f64 = 1e-6;

/// A number as a table or chart shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub interval: Interval,
    /// Shown as a percentage.
    pub is_chance: bool,
    /// A difference between two values, shown with its sign. That of chances is in points.
    pub is_change: bool,
}

/// An estimate in digits, with a decimal point and an ASCII sign.
pub struct Rounded {
    pub estimate: Estimate,
    /// None if it is written as a bound, such as `<1%`.
    pub decimals: Option<usize>,
    pub digits: String,
    /// What follows the digits, such as ` ±7`, if anything does.
    pub margin: String,
}

impl Estimate {
    pub fn new(interval: Interval, is_chance: bool) -> Self {
        Self { interval, is_chance, is_change: false }
    }

    pub fn of(metric: &Metric) -> Self {
        Self::new(metric.evidence.interval(), metric.is_chance)
    }

    pub fn chance(evidence: Evidence) -> Self {
        Self::new(evidence.interval(), true)
    }

    pub fn change(interval: Interval, is_chance: bool) -> Self {
        Self { interval, is_chance, is_change: true }
    }

    pub fn certain(value: f64, is_chance: bool) -> Self {
        Self::new(Interval { value, low: value, high: value }, is_chance)
    }

    /// A chance that was solved without bounds, and so can't tell certainty from rounding.
    pub fn unbounded(value: f64) -> Self {
        Self::new(Interval { value, low: value.min(1_f64.next_down()), high: value }, true)
    }

    /// The difference from `baseline`. Its interval takes the two as independent.
    pub fn minus(self, baseline: Self) -> Self {
        let (a, b) = (self.interval, baseline.interval);
        let value = a.value - b.value;
        let low = value - hypot(a.value - a.low, b.high - b.value);
        let high = value + hypot(a.high - a.value, b.value - b.low);
        Self::change(Interval { value, low, high }, self.is_chance)
    }

    pub fn is_exact(self) -> bool {
        self.interval.high - self.interval.low <= EXACT_WIDTH
    }

    /// The decimals shown when the user doesn't say.
    pub fn usual_decimals(self) -> usize {
        if self.is_chance { 1 } else { 2 }
    }

    /// The most decimals, up to `most`, whose last is off by no more than one.
    pub fn supported_decimals(self, most: usize) -> usize {
        (1..=most).rev().find(|&decimals| self.error() <= unit(decimals)).unwrap_or(0)
    }

    pub fn rounded(self) -> String {
        self.text(self.usual_decimals(), self.usual_decimals())
    }

    /// With `decimals` decimals or fewer. It takes up to `most` where fewer would round a chance
    /// to never or always, or leave a mean or a coarse chance with one significant digit.
    pub fn text(self, decimals: usize, most: usize) -> String {
        match self.places(decimals, most) {
            Some(decimals) => self.plain(decimals),
            None if self.is_chance => self.extreme(most),
            None => format!("<{:.most$}", unit(most)),
        }
    }

    /// What follows [`Self::text`] if its last digit may be off by more than one: ` ±7`.
    pub fn margin(self, decimals: usize, most: usize) -> String {
        let places = self.places(decimals, most).filter(|&places| self.error() > unit(places));
        places.map(|decimals| self.plus_or_minus(decimals)).unwrap_or_default()
    }

    /// [`Self::text`] and [`Self::margin`].
    pub fn to_decimals(self, decimals: usize, most: usize) -> Rounded {
        let (digits, margin) = (self.text(decimals, most), self.margin(decimals, most));
        Rounded { estimate: self, decimals: self.places(decimals, most), digits, margin }
    }

    /// Such as `60.2% ±0.5`, with the digits that the margin needs.
    pub fn to_margin(self) -> Rounded {
        let decimals = match self.is_exact() {
            true => self.usual_decimals() + 1,
            false => (-libm::log10(self.error() / 3.0).floor()).clamp(0.0, 4.0) as usize,
        };
        let decimals = decimals.max(self.significant_decimals(self.usual_decimals()));
        if self.is_next_to_an_end(decimals) {
            return Rounded { margin: String::new(), ..self.to_decimals(decimals, decimals) };
        }
        let margin = if self.is_exact() { String::new() } else { self.plus_or_minus(decimals) };
        Rounded { estimate: self, decimals: Some(decimals), digits: self.plain(decimals), margin }
    }

    /// How far the interval reaches, in the units shown.
    pub fn error(self) -> f64 {
        self.interval.reach() * self.scale()
    }

    fn plus_or_minus(self, decimals: usize) -> String {
        format!(" ±{:.decimals$}", (self.error() / unit(decimals)).ceil() * unit(decimals))
    }

    /// The decimals of [`Self::text`]; none if it is written as being near an end of its scale.
    fn places(self, decimals: usize, most: usize) -> Option<usize> {
        let supported = self.supported_decimals(decimals);
        let decimals = supported.max(self.significant_decimals(most));
        let judged_at = if self.is_chance { supported } else { decimals };
        (!self.is_next_to_an_end(judged_at)).then_some(decimals)
    }

    /// The decimals, up to `most`, that give a mean or a coarse chance two significant digits.
    fn significant_decimals(self, most: usize) -> usize {
        let shown = self.interval.value.abs() * self.scale();
        if self.is_change || shown == 0.0 || self.is_chance && self.error() <= 1.0 {
            return 0;
        }
        (0..most).find(|&decimals| shown >= 9.95 * unit(decimals)).unwrap_or(most)
    }

    fn is_next_to_an_end(self, decimals: usize) -> bool {
        let Interval { value, low, high } = self.interval;
        match (self.is_change, self.is_chance) {
            (true, _) => false,
            (_, true) => value.min(1.0 - value) * 100.0 < unit(decimals) * (1.0 - 1e-9),
            _ => value > 0.0 && low >= 0.0 && high < unit(decimals) && value < unit(decimals) / 2.0,
        }
    }

    fn plain(self, decimals: usize) -> String {
        let shown = rounded(self.interval.value * self.scale(), decimals);
        let sign = if self.is_change && shown > 0.0 { "+" } else { "" };
        let percent = if self.is_chance && !self.is_change { "%" } else { "" };
        format!("{sign}{shown:.decimals$}{percent}")
    }

    /// As short as it can be, for a crowded chart: a whole percentage, or as a rule one decimal.
    pub fn coarse(self) -> String {
        let value = self.interval.value;
        match self.is_chance {
            true if value.min(1.0 - value) < 0.01 && !self.is_change => self.extreme(0),
            true => self.text(0, 0),
            false => self.text(1, 2),
        }
    }

    /// As [`Self::rounded`], but with the digits of [`Self::range`] if it would lie outside that.
    pub fn beside_range(self) -> String {
        let decimals = self.supported_decimals(self.usual_decimals());
        let shown = self.interval.value * self.scale();
        let rounded = rounded(shown, decimals);
        let [low, high] = self.ends(decimals + 1);
        let is_extreme = self.is_chance && shown.min(100.0 - shown) < unit(decimals);
        if is_extreme || self.is_exact() || (low - 1e-9..=high + 1e-9).contains(&rounded) {
            return self.rounded();
        }
        let interval = Self::certain(self.interval.value, self.is_chance).interval;
        Self { interval, ..self }.text(decimals + 1, decimals + 1)
    }

    fn ends(self, decimals: usize) -> [f64; 2] {
        let step = unit(decimals);
        let low = (self.interval.low * self.scale() / step + 1e-6).floor() * step;
        [low, (self.interval.high * self.scale() / step - 1e-6).ceil() * step + 0.0]
    }

    /// The interval's ends, rounded outwards.
    pub fn range(self) -> String {
        let decimals = self.supported_decimals(self.usual_decimals()) + 1;
        let [low, high] = self.ends(decimals);
        let dash = if low < 0.0 { " … " } else { "–" };
        let percent = if self.is_chance && !self.is_change { "%" } else { "" };
        format!("{low:.decimals$}{dash}{high:.decimals$}{percent}")
    }

    /// A chance next to 0 or 1. Only the impossible is never, and only the certain is always.
    fn extreme(self, most: usize) -> String {
        let Interval { value, low, high } = self.interval;
        let is_rare = value < 0.5;
        if high <= 0.0 || low >= 1.0 {
            return if is_rare { "0%" } else { "100%" }.to_owned();
        }
        let (margin, bound) = if is_rare { (value, high) } else { (1.0 - value, 1.0 - low) };
        let (margin, bound) = (margin * 100.0, bound * 100.0);
        let decimals = self.supported_decimals(most);
        let unit = unit(decimals);
        // Where "less than one unit" can't be promised, the nearest unit says more than a bound.
        if margin >= unit * (1.0 - 1e-9)
            || bound > unit && margin > unit * 0.51 && self.error() <= unit
        {
            return self.plain(decimals);
        }
        let bound = (bound / unit - 1e-9).ceil().max(1.0) * unit;
        if is_rare {
            format!("<{bound:.decimals$}%")
        } else {
            format!(">{:.decimals$}%", 100.0 - bound)
        }
    }

    fn scale(self) -> f64 {
        if self.is_chance { 100.0 } else { 1.0 }
    }
}

/// The one rule for halves: away from zero, as at school.
pub fn rounded(value: f64, decimals: usize) -> f64 {
    let steps = value / unit(decimals);
    (steps + NUDGE.copysign(steps)).round() * unit(decimals) + 0.0
}

fn unit(decimals: usize) -> f64 {
    10f64.powi(-(decimals as i32))
}

/// The decimals that most of `readings` support, so that a table's column looks even.
pub fn common_decimals(readings: impl Iterator<Item = Estimate>, most: Option<usize>) -> usize {
    let supported = |reading: Estimate| {
        reading.supported_decimals(most.unwrap_or_else(|| reading.usual_decimals()))
    };
    let mut decimals: Vec<usize> = readings.map(supported).collect();
    decimals.order();
    decimals.get(decimals.len() / 5).copied().unwrap_or(0)
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_digits.rs"]
mod tests;
