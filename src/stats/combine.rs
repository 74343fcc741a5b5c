//! Evidence from several samples: their sum, and the difference between paired ones.

use super::evidence::{student_quantile, unseen_share};
use super::{Evidence, Interval, LEVEL, hypot};

impl Evidence {
    /// What two independent samples of one quantity show together.
    pub fn pooled(self, other: Self) -> Self {
        let trials = self.trials() + other.trials();
        match (self, other) {
            (Self::Proportion { hits, .. }, Self::Proportion { hits: more, .. }) => {
                Self::Proportion { hits: hits + more, trials }
            }
            (Self::Mean { variance: spread, .. }, Self::Mean { variance, .. }) => {
                // One may have been played with a longer limit.
                let (ours, theirs) = (self.bounds(), other.bounds());
                let (least, most) = (ours.0.min(theirs.0), ours.1.max(theirs.1));
                let [a, b, n] = [self.trials(), other.trials(), trials].map(|count| count as f64);
                let apart = other.value() - self.value();
                let squares = spread * (a - 1.0) + variance * (b - 1.0) + apart * apart * a * b / n;
                let mean = self.value() + apart * b / n;
                Self::Mean { mean, variance: squares / (n - 1.0), trials, least, most }
            }
            _ => unreachable!("samples of one metric are of one sort"),
        }
    }

    /// The square of its standard error.
    pub fn squared_error(self) -> f64 {
        match self {
            Self::Proportion { trials, .. } => self.value() * (1.0 - self.value()) / trials as f64,
            Self::Mean { variance, trials, .. } => variance.max(0.0) / trials as f64,
            Self::Exact(_) => 0.0,
        }
    }

    /// The least and the most that a sampled trial can give.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Mean { least, most, .. } => (least, most),
            _ => (0.0, 1.0),
        }
    }
}

/// The mean of `terms`, each with its weight. Cells play the same dice, so their errors needn't
/// cancel. However they go together, the mean's is no more than the mean of theirs.
pub fn weighted_mean(terms: &[(Interval, f64)]) -> Interval {
    let total: f64 = terms.iter().map(|term| term.1).sum();
    let mean = |part: fn(&Interval) -> f64| {
        let values = || terms.iter().map(|term| part(&term.0));
        let (least, most) =
            (values().fold(f64::INFINITY, f64::min), values().fold(f64::NEG_INFINITY, f64::max));
        let mean =
            terms.iter().map(|(evidence, weight)| part(evidence) * (weight / total)).sum::<f64>();
        // Rounding must not make a certainty of what is none, nor a doubt of a certainty.
        if least < most { mean.min(most.next_down()).max(least) } else { least }
    };
    Interval {
        value: mean(|interval| interval.value),
        low: mean(|interval| interval.low),
        high: mean(|interval| interval.high),
    }
}

/// The difference between two games that were played in blocks, in pairs on the same dice. The
/// trials of a pair are not independent, but the pairs are, so the interval comes from their spread.
#[derive(Clone, Copy)]
pub struct PairedDifference {
    /// With the least and the most that it could be.
    bounds: Interval,
    /// The standard error.
    error: f64,
    pairs: u64,
    trials: u64,
}

impl PairedDifference {
    /// A block lacks evidence if a conditional mean's condition never held in it.
    pub fn of(before: &[Option<Evidence>], after: &[Option<Evidence>]) -> Option<Self> {
        let whole =
            |blocks: &[Option<Evidence>]| blocks.iter().flatten().copied().reduce(Evidence::pooled);
        let (old, new) = (whole(before)?, whole(after)?);
        let (low, high) = (new.bounds().0 - old.bounds().1, new.bounds().1 - old.bounds().0);
        // How far a block moves the mean of all blocks.
        let pull = |block: &Option<Evidence>, all: Evidence| {
            block.map_or(0.0, |evidence| {
                (evidence.value() - all.value()) * evidence.trials() as f64 / all.trials() as f64
            })
        };
        let squares: f64 =
            before.iter().zip(after).map(|(a, b)| (pull(b, new) - pull(a, old)).powi(2)).sum();
        let pairs = before.len() as f64;
        Some(Self {
            bounds: Interval { value: new.value() - old.value(), low, high },
            error: (squares * pairs / (pairs - 1.0)).sqrt(),
            pairs: before.len() as u64,
            trials: old.trials().min(new.trials()),
        })
    }

    pub fn interval_at(self, level: f64) -> Interval {
        let Interval { value, low: least, high: most } = self.bounds;
        if self.pairs < 2 {
            return self.bounds;
        }
        let seen = student_quantile(level, self.pairs) * self.error;
        // As for a mean: a share of trials this small could differ without our having seen one.
        let unseen = unseen_share(level, self.trials);
        let low = value - hypot(seen, unseen * (value - least));
        let high = value + hypot(seen, unseen * (most - value));
        Interval { value, low: low.max(least), high: high.min(most) }
    }
}

/// `after` minus `before`, at the published level.
pub fn paired_difference(
    before: &[Option<Evidence>],
    after: &[Option<Evidence>],
) -> Option<Interval> {
    Some(PairedDifference::of(before, after)?.interval_at(LEVEL))
}

#[cfg(test)]
#[path = "../../tests/internal/units/stats_combine.rs"]
mod tests;
