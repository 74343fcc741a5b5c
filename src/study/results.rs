//! What a finished run hands to the reports.

use super::setup::{Case, FixedKeys};
use super::smart::SmartPlay;
use crate::engine::BestPlay;
use crate::formula::Condition;
use crate::spec::layout::Layout;
use crate::spec::{Axis, Grid, Kind};
use crate::stats::{Interval, Name, Outcome};
use crate::text::{Language, Warning, named};

named! {
    /// From the weakest. The names are those of claims.csv.
    pub enum Verdict {
        Fails = "fails",
        Undecided = "undecided",
        Holds = "holds",
    }
}

/// The verdict on one claim, or on one value of its `by` axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub says: String,
    pub expect: String,
    pub condition: Condition<Name>,
    /// The `by` axis and the value on it, as indices.
    pub by: Option<(usize, usize)>,
    pub verdict: Verdict,
    pub cells: usize,
    pub holding: usize,
    pub failing: usize,
    /// The cell that decides the verdict: the worst failure, or else the closest call.
    pub deciding_cell: usize,
    /// The metric that settles it there, or the arithmetic on metrics as it was written, at the
    /// level that allows for all its cells.
    pub metric: Name,
    pub measured: Interval,
    pub breakpoint: Option<Breakpoint>,
}

/// Along a numeric axis, the value at which a claim begins or ceases to hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub axis: usize,
    pub value: usize,
    /// It holds from `value` upwards; otherwise up to and including `value`.
    pub upwards: bool,
}

#[derive(Clone, Debug)]
pub struct RunResults {
    pub kind: &'static Kind,
    pub title: String,
    pub language: Language,
    pub axes: Vec<Axis>,
    pub grid: Grid,
    /// One for each cell, in the grid's order.
    pub cells: Vec<Outcome>,
    pub setup: FixedKeys,
    pub cases: Vec<Case>,
    pub judgements: Vec<Judgement>,
    /// With the index of its cell.
    pub best_play: Vec<(usize, BestPlay)>,
    /// The same for each cell that is smart, and for some that play best.
    pub smart_play: Vec<(usize, SmartPlay)>,
    /// Their lists, as TOML to paste.
    pub lists: Option<String>,
    pub layout: Layout,
    pub warnings: Vec<Warning>,
    /// The resolved spec as TOML: with the seed, enough to repeat the run.
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for the library"))]
    pub spec: String,
}
