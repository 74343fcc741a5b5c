//! A measured value with what is needed to put an interval on it at any level.

use std::sync::LazyLock;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::portable::{hypot, settled};

/// The confidence level of every published interval.
pub const LEVEL: f64 = 0.95;

/// What a possible event's probability is raised to, where it would round to nothing.
pub const LEAST_CHANCE: f64 = 1e-300;

/// From this many trials on, a series for Student's quantile is as good as inverting it.
const MANY_TRIALS: u64 = 200;

static PUBLISHED_Z: LazyLock<f64> = LazyLock::new(|| two_sided(&Normal::standard(), LEVEL));

/// A value with its 95% interval or, if it was solved, with bounds that are sure to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Interval {
    /// The estimate. A probability is a fraction from 0 to 1.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// All that the difference can be, however the two go together.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            low: self.low - other.high,
            high: self.high - other.low,
        }
    }

    /// The distance from the value to the further end.
    pub(crate) fn reach(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Evidence {
    /// Something happened in `hits` of the trials.
    Proportion { hits: u64, trials: u64 },
    /// The mean of a quantity that the rules keep within `least..=most`.
    Mean { mean: f64, variance: f64, trials: u64, least: f64, most: f64 },
    /// A solved value. Its bounds allow for all probability that was cut off.
    Exact(Interval),
}

impl Evidence {
    pub fn value(&self) -> f64 {
        match *self {
            Self::Proportion { hits, trials } => hits as f64 / trials as f64,
            Self::Mean { mean, .. } => mean,
            Self::Exact(interval) => interval.value,
        }
    }

    /// The trials behind the value; none when it was solved.
    pub fn trials(&self) -> u64 {
        match *self {
            Self::Proportion { trials, .. } | Self::Mean { trials, .. } => trials,
            Self::Exact(_) => 0,
        }
    }

    /// The published 95% interval.
    pub fn interval(&self) -> Interval {
        self.interval_at(LEVEL)
    }

    pub fn interval_at(&self, level: f64) -> Interval {
        let value = self.value();
        match *self {
            Self::Proportion { hits, trials } => {
                let z = normal_quantile(level);
                let low = wilson_low(hits, trials, z);
                let high = 1.0 - wilson_low(trials - hits, trials, z);
                Interval { value, low, high }
            }
            Self::Mean { variance, trials, least, most, .. } => {
                if trials < 2 {
                    return Interval { value, low: least, high: most };
                }
                let n = trials as f64;
                let seen = student_quantile(level, trials) * (variance / n).sqrt();
                // If the sample never varied, unseen trials could lie anywhere in the range; else
                // take them to stray twice as far as rare ones did.
                let unseen = unseen_share(level, trials);
                let usual_stray = variance / (value - least).min(most - value);
                let reach = if variance > 0.0 { 2.0 * usual_stray.max(1.0) } else { f64::INFINITY };
                let low = value - hypot(seen, unseen * reach.min(value - least));
                let high = value + hypot(seen, unseen * reach.min(most - value));
                Interval { value, low: low.max(least), high: high.min(most) }
            }
            Self::Exact(interval) => interval,
        }
    }

    /// The interval that a verdict rests on. Student's trusts the sample to be typical, which a
    /// rare long trial defeats. So a mean gets Maurer and Pontil's empirical Bernstein bound,
    /// which holds for any distribution within the range.
    pub fn bound_at(&self, level: f64) -> Interval {
        let Self::Mean { mean: value, variance, trials: trials @ 2.., least, most } = *self else {
            return self.interval_at(level);
        };
        let (n, log) = (trials as f64, libm::log(4.0 / (1.0 - level)));
        let seen = (2.0 * variance.max(0.0) * log / n).sqrt();
        let reach = seen + 7.0 * (most - least) * log / (3.0 * (n - 1.0));
        Interval { value, low: (value - reach).max(least), high: (value + reach).min(most) }
    }
}

/// The lower end of Wilson's score interval. The continuity correction keeps its
/// coverage at the stated level for rare events too.
fn wilson_low(hits: u64, trials: u64, z: f64) -> f64 {
    if hits == 0 {
        return 0.0;
    }
    let (k, n) = (hits as f64 - 0.5, trials as f64);
    let spread = z * (z * z / 4.0 + k * (n - k) / n).sqrt();
    ((k + z * z / 2.0 - spread) / (n + z * z)).max(0.0)
}

fn two_sided(distribution: &impl ContinuousCDF<f64, f64>, level: f64) -> f64 {
    settled(-distribution.inverse_cdf((1.0 - level) / 2.0))
}

pub(super) fn normal_quantile(level: f64) -> f64 {
    if level == LEVEL { *PUBLISHED_Z } else { two_sided(&Normal::standard(), level) }
}

pub(super) fn student_quantile(level: f64, trials: u64) -> f64 {
    let freedom = (trials - 1) as f64;
    if trials >= MANY_TRIALS {
        let z = normal_quantile(level);
        return z + (z * z * z + z) / (4.0 * freedom);
    }
    let student = StudentsT::new(0.0, 1.0, freedom).expect("there are two trials or more");
    two_sided(&student, level)
}

/// The largest share of all trials that a sample this big could have missed.
pub(super) fn unseen_share(level: f64, trials: u64) -> f64 {
    -libm::expm1(libm::log((1.0 - level) / 2.0) / trials as f64)
}

#[cfg(test)]
#[path = "../../tests/internal/units/stats_evidence.rs"]
mod tests;
