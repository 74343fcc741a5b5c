//! Reads a tally as evidence.

use super::observe::Observed;
use super::tally::Sums;
use super::{Sampler, Tally};
use crate::engine::readout::{Totals, outcome};
use crate::stats::{Distribution, Evidence, Method, Outcome};

impl Sampler {
    /// What the tally, of one trial or more, shows.
    pub fn outcome(&self, tally: &Tally) -> Outcome {
        let (each_turn, at_end) = self.observed();
        let view = |observed, columns, skipped| Sampled {
            observed,
            columns,
            skipped,
            trials: tally.trials,
        };
        let steps: Vec<_> = tally.steps.iter().map(|step| view(each_turn, step, 1)).collect();
        let end = view(at_end, &tally.columns, 0);
        outcome(
            Method::Sample,
            tally.trials,
            (&self.entries, &end),
            (&self.watched, &steps),
            self.limit,
        )
    }
}

struct Sampled<'a> {
    observed: &'a [Observed],
    columns: &'a [Sums],
    /// How many of a distribution's first counts are of trials that it leaves out.
    skipped: u32,
    trials: u64,
}

impl Sampled<'_> {
    fn sums(&self, column: usize) -> (i128, i128) {
        let sums = &self.columns[column];
        let least = i128::from(self.observed[column].span.least);
        sums.counted().fold((sums.sum, sums.squares), |(sum, squares), (place, count)| {
            let value = least + i128::from(place);
            (sum + value * i128::from(count), squares + value * value * i128::from(count))
        })
    }

    fn hits(&self, flag: usize) -> u64 {
        self.sums(flag).0.unsigned_abs() as u64
    }
}

impl Totals for Sampled<'_> {
    fn chance(&self, column: usize) -> Evidence {
        Evidence::Proportion { hits: self.hits(column), trials: self.trials }
    }

    fn mean(&self, column: usize, per_unit: i32, given: Option<usize>) -> Option<Evidence> {
        let trials = given.map_or(self.trials, |flag| self.hits(flag));
        let ((sum, squares), unit) = (self.sums(column), f64::from(per_unit));
        // Measuring from near the mean keeps the variance clear of rounding.
        let centre = sum.checked_div(trials.into())?;
        let rest = (sum - centre * i128::from(trials)) as f64;
        let around = (squares - centre * (2 * sum - centre * i128::from(trials))) as f64;
        let (n, span) = (trials as f64, self.observed[column].span);
        Some(Evidence::Mean {
            mean: sum as f64 / (n * unit),
            variance: (around - rest * rest / n) / (n - 1.0).max(1.0) / (unit * unit),
            trials,
            least: f64::from(span.least) / unit,
            most: f64::from(span.most) / unit,
        })
    }

    fn total(&self, _: usize, _: i32) -> Evidence {
        unreachable!("a sampled counter is an ordinary column")
    }

    fn distribution(&self, column: usize, per_unit: i32) -> Distribution {
        let mut counts = self.columns[column].counted().filter(|&(place, _)| place >= self.skipped);
        Distribution::sampled(self.observed[column].span.least, per_unit, &mut counts, self.trials)
    }
}
