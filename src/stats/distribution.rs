//! The probability of each outcome of one quantity.

use super::counts::Counts;
use super::{Evidence, Interval};

#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    first: i32,
    per_unit: i32,
    weights: Weights,
}

#[derive(Clone, Debug, PartialEq)]
enum Weights {
    Counted {
        counts: Counts,
        trials: u64,
    },
    /// Each may be off by `slack`.
    Solved {
        probabilities: Box<[f64]>,
        slack: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub outcome: f64,
    pub probability: Evidence,
    pub at_least: Evidence,
}

impl Distribution {
    /// `counts[i]` trials ended with the outcome `(first + i) / per_unit`.
    pub fn sampled(first: i32, per_unit: i32, counts: &[u64], trials: u64) -> Self {
        let (first, counts) = trimmed(first, counts);
        Self { first, per_unit, weights: Weights::Counted { counts: Counts::new(counts), trials } }
    }

    /// As [`Self::sampled`], for probabilities that may each be off by `slack`.
    pub fn exact(first: i32, per_unit: i32, probabilities: &[f64], slack: f64) -> Self {
        let (first, probabilities) = trimmed(first, probabilities);
        let weights = Weights::Solved { probabilities: probabilities.into(), slack };
        Self { first, per_unit, weights }
    }

    fn unpacked(&self) -> Vec<f64> {
        match &self.weights {
            Weights::Counted { counts, .. } => counts.iter().map(|count| count as f64).collect(),
            Weights::Solved { probabilities, .. } => probabilities.to_vec(),
        }
    }

    /// Every outcome from the lowest seen to the highest, in rising order. Half points
    /// are listed only if some trial ended on one.
    pub fn rows(&self) -> Vec<Row> {
        let is_whole = |index: usize| (self.first + index as i32) % self.per_unit == 0;
        let unpacked = self.unpacked();
        let weights = || unpacked.iter().copied().enumerate();
        let all_whole = weights().all(|(index, weight)| weight == 0.0 || is_whole(index));
        let mut above = 0.0;
        let mut rows = Vec::with_capacity(unpacked.len());
        for (index, weight) in weights().rev() {
            above += weight;
            if is_whole(index) || !all_whole {
                rows.push(Row {
                    outcome: f64::from(self.first + index as i32) / f64::from(self.per_unit),
                    probability: self.evidence(weight),
                    at_least: self.evidence(above),
                });
            }
        }
        rows.reverse();
        rows
    }

    /// Each outcome, before it is divided into units, with its count or probability.
    pub fn weights(&self) -> impl Iterator<Item = (i32, f64)> {
        (self.first..).zip(self.unpacked())
    }

    /// The lowest outcome that at least `share` of the weight lies at or below.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let weights = self.unpacked();
        let wanted = share * weights.iter().sum::<f64>();
        let mut below = 0.0;
        let index = weights.iter().position(|weight| {
            below += weight;
            below >= wanted
        })?;
        Some(f64::from(self.first + index as i32) / f64::from(self.per_unit))
    }

    /// The trials that it counts, or their probability.
    pub fn weight(&self) -> f64 {
        self.unpacked().iter().sum()
    }

    /// The mean among the trials that the distribution counts.
    pub fn mean(&self) -> Option<f64> {
        let weights = self.unpacked();
        let total: f64 = weights.iter().sum();
        let outcomes = (self.first..).map(f64::from);
        let sum: f64 = outcomes.zip(&weights).map(|(outcome, weight)| outcome * weight).sum();
        (total > 0.0).then(|| sum / total / f64::from(self.per_unit))
    }

    fn evidence(&self, weight: f64) -> Evidence {
        match self.weights {
            Weights::Counted { trials, .. } => Evidence::Proportion { hits: weight as u64, trials },
            Weights::Solved { slack, .. } => Evidence::Exact(Interval {
                value: weight.min(1.0),
                low: (weight - slack).clamp(0.0, 1.0),
                high: (weight + slack).min(1.0),
            }),
        }
    }
}

/// Without the zeros at either end, and with the outcome of the first that is left.
fn trimmed<T: Default + PartialOrd>(first: i32, weights: &[T]) -> (i32, &[T]) {
    let start = weights.iter().position(|weight| *weight > T::default()).unwrap_or(0);
    let end = weights.iter().rposition(|weight| *weight > T::default()).map_or(0, |last| last + 1);
    (first + start as i32, &weights[start..end])
}
