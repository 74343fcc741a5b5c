//! What a cell's trials showed, and how sure that is.

mod combine;
mod counts;
mod distribution;
mod evidence;
mod name;
mod outcome;
mod portable;
mod stopping;

pub use combine::{PairedDifference, paired_difference, weighted_mean};
pub use distribution::{Distribution, DistributionRow, Tails};
pub use evidence::{Evidence, Interval, LEAST_CHANCE, LEVEL};
pub use name::{Ending, Meaning, Name, Rank};
pub use outcome::{Curve, Method, Metric, Outcome, Spread};
pub use portable::hypot;
pub use stopping::Precision;
