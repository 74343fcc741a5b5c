//! The tables and charts that a spec asks for. What it leaves open, the report chooses.

mod bands;
mod digest;
mod labels;
mod read;
mod stat_blocks;
mod subject;
#[cfg(test)]
#[path = "../../../tests/internal/layout.rs"]
mod tests;

use std::ops::RangeInclusive;

pub use bands::{Banding, Bands};
pub use digest::{Average, Ranking};
pub use read::{STAT_BLOCKS, read};
pub use stat_blocks::{StatBlockChoice, changes_participants, show_the_described};

use crate::stats::Name;
use crate::text::named;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub tables: Vec<TableSpec>,
    pub charts: Vec<Chart>,
    pub labels: Labels,
    pub bands: Option<Bands>,
    pub stat_blocks: StatBlockChoice,
    /// The pages are for a book, and leave out keys and the spec.
    pub is_appendix: bool,
    pub paper: Paper,
}

named! {
    /// What pages are printed on.
    #[derive(Default)]
    pub enum Paper {
        #[default]
        A4 = "a4",
        Letter = "letter",
    }
}

/// The user's own words for axes, their values and metrics, as (name, words).
pub type Labels = Vec<(String, String)>;

/// What tables and charts have in common: which numbers they show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The stem of its files.
    pub name: String,
    pub title: Option<String>,
    pub measure: Measure,
    pub labels: Labels,
    /// For each cell, whether `where` lets it in.
    pub cells: Option<Vec<bool>>,
    pub outcomes: Option<RangeInclusive<i64>>,
    pub bands: Banding,
    /// The axis and the value on it that the others are shown as differences from.
    pub baseline: Option<(usize, usize)>,
    pub averages: Vec<Average>,
    pub ranking: Option<Ranking>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    /// None stands for the objective.
    Metrics(Vec<Name>),
    /// The chance of each outcome, or of that outcome and all above it.
    Distribution { name: Name, at_least: bool },
    /// A curve, or the mean of a spread, at each round or turn.
    Timeline(Name),
    /// The chance of each outcome of a spread, at each round or turn.
    Spread(Name),
}

impl Default for Measure {
    fn default() -> Self {
        Self::Metrics(Vec::new())
    }
}

/// Something that rows, columns, a chart's axis, its series or its panels can run along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Axis(usize),
    Metric,
    Outcome,
    Step,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableSpec {
    pub view: View,
    pub rows: Vec<Dimension>,
    pub columns: Vec<Dimension>,
    /// The most decimals to show.
    pub digits: Option<usize>,
}

named! {
    /// A chart's `type`.
    pub enum ChartType {
        Line = "line",
        Bar = "bar",
        Heatmap = "heatmap",
        Stacked = "stacked",
        Histogram = "histogram",
        Survival = "survival",
        Fan = "fan",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub view: View,
    pub form: Option<ChartType>,
    pub x: Option<Dimension>,
    /// What tells lines or bars apart; a heatmap's rows.
    pub series: Option<Dimension>,
    pub facets: Vec<Dimension>,
}
