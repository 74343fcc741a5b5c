//! From results to what users see: frames, tables, charts and pages, in a report folder.
//!
//! Tables and charts both read a `cube::Cube`, which addresses the results along dimensions.

mod chart;
mod csv;
mod cube;
mod defaults;
mod digits;
mod error;
mod escape;
mod folder;
mod formats;
pub mod frames;
mod index;
mod pages;
mod parallel;
mod policy;
mod publish;
#[cfg(test)]
mod sample;
mod sheet;
mod side;
mod studies;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod verdicts;
mod words;

pub use error::ReportError;
pub use escape::plain;
pub use folder::{Folder, Written};
pub use formats::Formats;
pub use index::{IndexEntry, write_index};
pub use sheet::aligned;
pub use studies::{Candidate, PER_DOT, Tuning, Weight, Weights};
pub use terminal::terminal;

use crate::stats::Interval;
use digits::Reading;

/// A value with only the digits that its interval supports, such as `61.3%` or `2.80`.
pub fn rounded(interval: Interval, is_chance: bool) -> String {
    Reading::new(interval, is_chance).rounded()
}

/// As [`rounded`], for a difference: `+3.2`. That of two chances is in percentage points.
pub fn rounded_change(interval: Interval, is_chance: bool) -> String {
    Reading { interval, is_chance, is_change: true }.rounded()
}
