//! How many trials a precision takes.
//!
//! Stopping as soon as an interval looks narrow enough favours the samples that look too sure.
//! So a pilot fixes the number of trials, and is then thrown away (Stein's two stages): the
//! published trials are fresh, and their intervals are those of any run of that length.

use super::evidence::normal_quantile;
use super::{Evidence, LEVEL, Outcome};

/// The pilot is this many times shorter than the longest that the run could be.
const PILOT_SHARE: u64 = 32;
/// A shorter pilot tells too little to save anything.
const SHORTEST_PILOT: u64 = 128;
/// How sure the pilot must be that it doesn't take a probability for rarer than it is.
const PILOT_LEVEL: f64 = 0.9999;

/// Each probability's interval must be at most this far on either side.
#[derive(Clone, Copy, Debug)]
pub struct Precision(pub f64);

impl Precision {
    /// Enough for any probability.
    pub fn most_trials(self) -> u64 {
        self.trials_for(0.5)
    }

    /// None if it is cheaper just to play [`Self::most_trials`].
    pub fn pilot_trials(self, cap: u64) -> Option<u64> {
        Some(self.most_trials().min(cap) / PILOT_SHARE).filter(|&trials| trials >= SHORTEST_PILOT)
    }

    /// Enough, all but surely, for the cell that gave this pilot.
    pub fn trials_after(self, pilot: &Outcome) -> u64 {
        let rarer_side = |evidence: Evidence| {
            let interval = evidence.interval_at(PILOT_LEVEL);
            interval.high.min(1.0 - interval.low)
        };
        let likeliest = probabilities(pilot).map(rarer_side).fold(0.0, f64::max);
        // The fresh estimate can stray by two precisions, and its interval reaches one further.
        self.trials_for((likeliest + 3.0 * self.0).min(0.5))
    }

    pub fn is_met(self, outcome: &Outcome) -> bool {
        probabilities(outcome).all(|evidence| evidence.interval().reach() <= self.0)
    }

    /// Solves `z √(p (1 - p) / n) + 1 / 2n = precision`, which is how far Wilson's interval
    /// reaches to an end at `p`.
    fn trials_for(self, p: f64) -> u64 {
        let spread = normal_quantile(LEVEL) * (p * (1.0 - p)).sqrt();
        let root = (spread + (spread * spread + 2.0 * self.0).sqrt()) / (2.0 * self.0);
        (root * root).ceil() as u64
    }
}

/// Chances, shares of a group such as `down.NAME`, and the rows of each distribution.
fn probabilities(outcome: &Outcome) -> impl Iterator<Item = Evidence> {
    let metrics =
        outcome.metrics.iter().map(|metric| metric.evidence).filter(|evidence| match *evidence {
            Evidence::Mean { least, most, trials, .. } => {
                least >= 0.0 && most <= 1.0 && trials == outcome.trials
            }
            _ => true,
        });
    let rows = outcome.distributions.iter().flat_map(|(_, distribution)| distribution.rows());
    metrics.chain(rows.flat_map(|row| [row.probability, row.at_least]))
}

#[cfg(test)]
#[path = "../../tests/internal/units/stats_stopping.rs"]
mod tests;
