//! The probability of each outcome of one quantity.

use super::counts::Counts;
use super::{Evidence, Interval};

/// A longer run of outcomes that never occurred gets no rows.
const LONGEST_GAP: usize = 20;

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
pub struct DistributionRow {
    pub outcome: f64,
    pub probability: Evidence,
    pub at_least: Evidence,
}

impl Distribution {
    /// Takes each `i` in rising order, with how many trials ended with `(first + i) / per_unit`.
    pub fn sampled(
        first: i32,
        per_unit: i32,
        counts: &mut dyn Iterator<Item = (u32, u64)>,
        trials: u64,
    ) -> Self {
        Self { first, per_unit, weights: Weights::Counted { counts: Counts::new(counts), trials } }
    }

    /// The probability of each outcome from `first` on, which may be off by `slack`.
    pub fn exact(first: i32, per_unit: i32, probabilities: &[f64], slack: f64) -> Self {
        let (first, probabilities) = trimmed(first, probabilities);
        let weights = Weights::Solved { probabilities: probabilities.into(), slack };
        Self { first, per_unit, weights }
    }

    /// The outcomes from the lowest seen to the highest, without any long run that never
    /// occurred. Half points are listed only if some trial ended on one.
    pub fn rows(&self) -> Vec<DistributionRow> {
        let seen = self.weights();
        let all_whole = seen.iter().all(|(outcome, _)| outcome % self.per_unit == 0);
        let step = if all_whole { self.per_unit as usize } else { 1 };
        let (mut rows, mut above) = (Vec::with_capacity(seen.len()), 0.0);
        let mut add = |outcome, weight| {
            above += weight;
            let (probability, at_least) = (self.evidence(weight), self.evidence(above));
            rows.push(DistributionRow { outcome: self.in_units(outcome), probability, at_least });
        };
        for (at, &(outcome, weight)) in seen.iter().enumerate().rev() {
            add(outcome, weight);
            let gap = (seen[at.saturating_sub(1)].0..outcome).step_by(step).skip(1);
            if gap.len() <= LONGEST_GAP {
                gap.rev().for_each(|unseen| add(unseen, 0.0));
            }
        }
        rows.reverse();
        rows
    }

    /// Each outcome that occurred, before it is divided into units, with its count or probability.
    pub fn weights(&self) -> Vec<(i32, f64)> {
        match &self.weights {
            Weights::Counted { counts, .. } => {
                let weight =
                    |(place, count)| (self.first.wrapping_add_unsigned(place), count as f64);
                counts.iter().map(weight).collect()
            }
            Weights::Solved { probabilities, .. } => {
                let weights = (self.first..).zip(probabilities.iter().copied());
                weights.filter(|&(_, weight)| weight > 0.0).collect()
            }
        }
    }

    fn in_units(&self, outcome: i32) -> f64 {
        f64::from(outcome) / f64::from(self.per_unit)
    }

    /// The lowest outcome that at least `share` of the weight lies at or below.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let (wanted, mut below) = (share * self.weight(), 0.0);
        let (outcome, _) = self.weights().into_iter().find(|(_, weight)| {
            below += weight;
            below >= wanted
        })?;
        Some(self.in_units(outcome))
    }

    /// The trials that it counts, or their probability.
    pub fn weight(&self) -> f64 {
        self.weights().iter().map(|(_, weight)| weight).sum()
    }

    /// The mean among the trials that the distribution counts.
    pub fn mean(&self) -> Option<f64> {
        let total = self.weight();
        let sum: f64 =
            self.weights().iter().map(|&(outcome, weight)| f64::from(outcome) * weight).sum();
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
fn trimmed(first: i32, weights: &[f64]) -> (i32, &[f64]) {
    let start = weights.iter().position(|weight| *weight > 0.0).unwrap_or(0);
    let end = weights.iter().rposition(|weight| *weight > 0.0).map_or(0, |last| last + 1);
    (first + start as i32, &weights[start..end])
}
