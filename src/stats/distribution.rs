//! The probability of each outcome of one quantity.

use super::counts::Counts;
use super::{Evidence, Interval, LEAST_CHANCE};

/// A longer run of outcomes that never occurred gets no rows.
const LONGEST_GAP: usize = 20;
/// The highest outcomes that were solved get no rows if together they are rarer than this.
const UNLISTED: f64 = 1e-16;
/// Where dice were cut short, the last outcome is rarer than this.
const FADED: f64 = 1e-18;

/// How far outcomes may go past those that were solved, since dice were cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tails {
    pub least: i32,
    pub most: i32,
    /// If not, they go on only at an end where the odds have faded away.
    pub is_sure: bool,
}

impl Tails {
    pub const NONE: Self = Self { least: i32::MAX, most: i32::MIN, is_sure: false };
    pub const UPWARD: Self = Self { most: i32::MAX, ..Self::NONE };
    pub const BOTH: Self = Self { least: i32::MIN, ..Self::UPWARD };
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Distribution {
    first: i32,
    per_unit: i32,
    weights: Weights,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
enum Weights {
    Counted {
        counts: Counts,
        trials: u64,
    },
    Solved {
        probabilities: Box<[f64]>,
        /// How many of them get rows.
        listed: usize,
        /// The lowest and highest that can happen. All that lie past `probabilities` can.
        ends: [i32; 2],
        /// The probability of the trials that were not followed.
        cut_off: f64,
        /// Each may be off by this much more.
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

    /// The probability of each outcome from `first` on, which may be off by `cut_off` and `rounding`.
    pub fn exact(
        first: i32,
        per_unit: i32,
        probabilities: &[f64],
        cut_off: f64,
        rounding: f64,
    ) -> Self {
        let ((first, all), mut tail) = (trimmed(first, probabilities), 0.0);
        let rare = all.iter().rev().take_while(|&weight| {
            tail += weight;
            tail < UNLISTED
        });
        let (listed, ends) = (all.len() - rare.count(), [first, first + all.len() as i32 - 1]);
        let (probabilities, slack) = (all.into(), UNLISTED + rounding);
        Self {
            first,
            per_unit,
            weights: Weights::Solved { probabilities, listed, ends, cut_off, slack },
        }
    }

    pub fn with(mut self, tails: Tails) -> Self {
        if let Weights::Solved { probabilities, ends: [least, most], .. } = &mut self.weights {
            let goes_on = |end: Option<&f64>| tails.is_sure || end.is_some_and(|&it| it < FADED);
            *least = if goes_on(probabilities.first()) { tails.least.min(*least) } else { *least };
            *most = if goes_on(probabilities.last()) { tails.most.max(*most) } else { *most };
        }
        self
    }

    /// For one that was solved, whether an outcome from one number to below another can happen.
    fn can_be(&self, [from, below]: [f64; 2]) -> bool {
        let Weights::Solved { probabilities, ends: [least, most], .. } = &self.weights else {
            return false;
        };
        let [from, last] = [from, below]
            .map(|end| (end * f64::from(self.per_unit) - 1e-6).ceil() - f64::from(self.first));
        let endless = |end: i32| {
            if end.unsigned_abs() >= i32::MAX as u32 {
                f64::from(end) * f64::INFINITY
            } else {
                f64::from(end) - f64::from(self.first)
            }
        };
        let [from, last] = [from.max(endless(*least)), (last - 1.0).min(endless(*most))];
        let is_real = from <= last && from < f64::INFINITY && last > f64::NEG_INFINITY;
        is_real
            && (from < 0.0
                || last >= probabilities.len() as f64
                || probabilities[from as usize..=last as usize].iter().any(|&weight| weight > 0.0))
    }

    /// A `share` that was solved for the outcomes from one number to below another: exactly 0 or 1
    /// if that is the truth, and never otherwise.
    pub fn settled(&self, share: f64, [from, below]: [f64; 2]) -> f64 {
        let others = [[f64::NEG_INFINITY, from], [below, f64::INFINITY]];
        match (self.can_be([from, below]), others.into_iter().any(|range| self.can_be(range))) {
            (true, true) => share.clamp(LEAST_CHANCE, 1_f64.next_down()),
            (is_certain, _) => f64::from(is_certain),
        }
    }

    fn settle(&self, row: &mut DistributionRow) {
        let ends = [self.just_above(row.outcome), f64::INFINITY];
        for (evidence, below) in [&mut row.probability, &mut row.at_least].into_iter().zip(ends) {
            // Only what is nearly certain can be mistaken for it.
            if let Evidence::Exact(Interval { value, low, high: 1.0 }) = evidence {
                *value = self.settled(*value, [row.outcome, below]);
                *low = if *value == 1.0 { 1.0 } else { *low };
            }
        }
    }

    /// Past an outcome, and short of the next.
    pub fn just_above(&self, outcome: f64) -> f64 {
        outcome + 0.5 / f64::from(self.per_unit)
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
        // A distribution among some of the trials has less than all the weight.
        if let Weights::Solved { cut_off, slack, .. } = self.weights
            && (above - 1.0).abs() <= cut_off + slack
        {
            rows.iter_mut().for_each(|row| self.settle(row));
        }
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
            Weights::Solved { probabilities, listed, .. } => {
                let weights = (self.first..).zip(probabilities[..*listed].iter().copied());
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
            Weights::Solved { cut_off, slack, .. } => {
                let slack = cut_off + if weight > 0.0 { slack } else { 0.0 };
                Evidence::Exact(Interval {
                    value: weight.min(1.0),
                    low: (weight - slack).clamp(0.0, 1.0),
                    high: (weight + slack).min(1.0),
                })
            }
        }
    }
}

/// Without the zeros at either end, and with the outcome of the first that is left.
fn trimmed(first: i32, weights: &[f64]) -> (i32, &[f64]) {
    let start = weights.iter().position(|weight| *weight > 0.0).unwrap_or(0);
    let end = weights.iter().rposition(|weight| *weight > 0.0).map_or(0, |last| last + 1);
    (first + start as i32, &weights[start..end])
}
