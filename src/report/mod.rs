//! From results to what users see: frames, tables, charts and pages, in a report folder.
//!
//! Tables and charts both read a `selection::Selection`, which addresses the results along dimensions.

mod assumptions;
mod bands;
mod chart;
mod csv;
mod defaults;
mod digest;
mod digits;
mod error;
mod escape;
mod figures;
mod folder;
mod formats;
pub mod frames;
mod index;
pub mod long;
mod pages;
mod policy;
mod publish;
mod ratings;
pub mod screen;
mod selection;
mod setup;
mod sheet;
mod smart;
mod stat_blocks;
mod studies;
mod table;
mod terminal;
#[cfg(test)]
#[path = "../../tests/internal/reports.rs"]
mod tests;
mod ticks;
pub mod trace;
pub mod tuning;
mod verdicts;
pub mod weighing;
mod words;
mod workbook;

pub use assumptions::sentence as assumption;
pub use digits::{Estimate, rounded};
pub use error::ReportError;
pub use escape::{plain, url as escape_url};
pub use folder::{Folder, Written};
pub use formats::Formats;
pub use index::{IndexEntry, write_index};
pub use ratings::Appendix;
pub use studies::{Candidate, Tuning, Weights};
pub use terminal::terminal;
pub use words::Words;
