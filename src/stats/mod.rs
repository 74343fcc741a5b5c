//! What a cell's trials showed, and how sure that is.

mod distribution;
mod evidence;
mod outcome;
mod stopping;

pub use distribution::{Distribution, Row};
pub use evidence::{Evidence, Interval, LEVEL};
pub use outcome::{Method, Metric, Name, Outcome, Series, Spread};
pub use stopping::Precision;
