//! From a study's results to what users see.
//!
//! Each of `studies` gives one [`Report`], and each of `render` turns any report into one format.
//! Tables and charts both read a `selection::Selection`, which addresses results along dimensions.
//! Nothing here touches a disk or a terminal.

mod assumptions;
mod bands;
mod chart;
pub mod data;
mod defaults;
mod digest;
mod digits;
mod document;
mod escape;
mod files;
mod formats;
#[cfg(feature = "native")]
mod index;
mod offer;
mod paper;
mod pivot;
mod policy;
mod render;
mod selection;
mod setup;
mod smart;
mod stat_blocks;
mod studies;
mod table;
#[cfg(test)]
#[path = "../../tests/internal/reports.rs"]
mod tests;
mod ticks;
mod verdicts;
mod words;

pub use assumptions::sentence as assumption;
pub use document::Report;
pub use formats::Formats;
#[cfg(feature = "native")]
pub use index::{INDEX_SIGNATURE, IndexEntry, index};
pub use render::screen::{Screen, ScreenWidth};
#[cfg(feature = "native")]
pub use studies::{RUN_FILE, Unmatched, diff};
pub use studies::{rate, roll, run, since_pinned, smart_play, trace, tune, weigh};
pub use words::Words;
#[cfg(feature = "native")]
pub use {escape::plain, escape::url as escape_url, formats::Format};
