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
