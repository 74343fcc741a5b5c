//! Numbers for people: only the digits that an interval supports.

use crate::order::Order;
use crate::stats::Interval;

/// An interval this narrow comes from an exact solution.
const EXACT_WIDTH: f64 = 1e-8;

/// A number as a table or chart shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub interval: Interval,
    /// Shown as a percentage.
    pub is_chance: bool,
    /// A difference between two values, shown with its sign. That of chances is in points.
    pub is_change: bool,
}

impl Estimate {
    pub fn new(interval: Interval, is_chance: bool) -> Self {
        Self { interval, is_chance, is_change: false }
    }

    pub fn certain(value: f64, is_chance: bool) -> Self {
        Self::new(Interval { value, low: value, high: value }, is_chance)
    }

    /// The difference from `baseline`. Its interval takes the two as independent.
    pub fn minus(self, baseline: Self) -> Self {
        let (a, b) = (self.interval, baseline.interval);
        let value = a.value - b.value;
        let low = value - (a.value - a.low).hypot(b.high - b.value);
        let high = value + (a.high - a.value).hypot(b.value - b.low);
        Self { interval: Interval { value, low, high }, is_change: true, ..self }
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
        let Interval { value, low, high } = self.interval;
        let error = (value - low).max(high - value) * self.scale();
        (1..=most).rev().find(|&decimals| error <= unit(decimals)).unwrap_or(0)
    }

    pub fn rounded(self) -> String {
        self.text(self.usual_decimals(), self.usual_decimals())
    }

    /// With up to `decimals` decimals, or up to `most` where fewer would round a chance
    /// to never or always.
    pub fn text(self, decimals: usize, most: usize) -> String {
        let decimals = self.supported_decimals(decimals);
        let shown = self.interval.value * self.scale();
        let vanishes = shown.abs() < unit(decimals) / 2.0;
        if self.is_change {
            return if vanishes {
                format!("{:.decimals$}", 0.0)
            } else {
                format!("{shown:+.decimals$}")
            };
        }
        if !self.is_chance && vanishes && shown > EXACT_WIDTH && self.interval.high < unit(decimals)
        {
            return format!("<{:.decimals$}", unit(decimals));
        }
        if !self.is_chance {
            return format!("{:.decimals$}", if vanishes { 0.0 } else { shown });
        }
        let margin = shown.min(100.0 - shown);
        if margin >= unit(decimals) * (1.0 - 1e-9) {
            format!("{shown:.decimals$}%")
        } else {
            self.extreme(most.max(1))
        }
    }

    /// As short as it can be, for a crowded chart: a whole percentage, or one decimal.
    pub fn coarse(self) -> String {
        let value = self.interval.value;
        match self.is_chance {
            true if value.min(1.0 - value) < 0.01 => self.extreme(0),
            true => self.text(0, 0),
            false => self.text(1, 1),
        }
    }

    /// As [`Self::rounded`], but with the digits of [`Self::range`] if it would lie outside that.
    pub fn beside_range(self) -> String {
        let decimals = self.supported_decimals(self.usual_decimals());
        let shown = self.interval.value * self.scale();
        let rounded = (shown / unit(decimals)).round() * unit(decimals);
        let [low, high] = self.ends(decimals + 1);
        let is_extreme = self.is_chance && shown.min(100.0 - shown) < unit(decimals);
        if is_extreme || self.is_exact() || (low - 1e-9..=high + 1e-9).contains(&rounded) {
            return self.rounded();
        }
        let interval =
            Interval { low: self.interval.value, high: self.interval.value, ..self.interval };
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

    /// A chance next to 0 or 1. Only an exact solution can say never or always.
    fn extreme(self, most: usize) -> String {
        let Interval { value, low, high } = self.interval;
        let is_rare = value < 0.5;
        if self.is_exact() && (value <= 0.0 || high >= 1.0 - 1e-13) {
            return if is_rare { "0%" } else { "100%" }.to_owned();
        }
        let (margin, bound) = if is_rare { (value, high) } else { (1.0 - value, 1.0 - low) };
        let (margin, bound) = (margin * 100.0, bound * 100.0);
        let decimals = self.supported_decimals(most);
        let unit = unit(decimals);
        // Where "less than one unit" can't be promised, the nearest unit says more than a bound.
        if margin >= unit * (1.0 - 1e-9) || bound > unit && margin > unit * 0.51 {
            return format!("{:.decimals$}%", value * 100.0);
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
