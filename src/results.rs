//! What a finished run hands to the reports.

use crate::games::{Kind, Source};
use crate::spec::layout::Layout;
use crate::stats::{Interval, Outcome};

/// One swept key, or `variant`.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub path: String,
    pub values: Vec<AxisValue>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AxisValue {
    /// The value as a CSV cell shows it: `3`, `knife`, `3..5`, `tough+rock`.
    pub label: String,
    /// Set when the value is a plain number.
    pub number: Option<f64>,
}

/// Where cell `index` lies on each axis. The last axis varies fastest.
pub fn coordinates(axes: &[Axis], mut index: usize) -> Vec<usize> {
    let mut place = vec![0; axes.len()];
    for (slot, axis) in place.iter_mut().zip(axes).rev() {
        *slot = index % axis.values.len();
        index /= axis.values.len();
    }
    place
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

/// A ruling or assumed number that the results rest on.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    /// The spec key that changes it.
    pub path: String,
    pub value: String,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Holds,
    Fails,
    Undecided,
}

/// The verdict on one claim, or on one value of its `by` axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub says: String,
    pub expect: String,
    /// The `by` axis and the value on it, as indices.
    pub by: Option<(usize, usize)>,
    pub verdict: Verdict,
    pub cells: usize,
    pub holding: usize,
    pub failing: usize,
    /// The cell that decides the verdict: the worst failure, or else the closest call.
    pub deciding_cell: usize,
    /// The metric that settles it there, at the level that allows for all its cells.
    pub metric: String,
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

/// Best play in one cell, beside what the default tactics achieve.
#[derive(Clone, Debug, PartialEq)]
pub struct BestPlay {
    pub cell: usize,
    pub best_win: f64,
    pub default_win: f64,
    /// The most often reached situations first.
    pub advice: Vec<Advice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// What the player sees, as (fact, value): `("hp", "5")`, `("foes", "2, 4")`.
    pub situation: Vec<(String, String)>,
    /// What to do, as (part, value): `("action", "all-out")`, `("willpower", "yes")`.
    pub decision: Vec<(String, String)>,
    /// How many times this comes up in a fight, on average.
    pub reached: f64,
    /// The chance to win from here.
    pub win: f64,
}

#[derive(Clone, Debug)]
pub struct Results {
    pub kind: Kind,
    pub title: String,
    pub description: String,
    pub language: Language,
    pub seed: u64,
    pub axes: Vec<Axis>,
    /// One for each cell, in the order of [`coordinates`].
    pub cells: Vec<Outcome>,
    pub assumptions: Vec<Assumption>,
    pub rulings: Vec<Ruling>,
    pub best_play: Vec<BestPlay>,
    pub layout: Layout,
    pub warnings: Vec<String>,
    /// The resolved spec as TOML: with the seed, enough to repeat the run.
    pub spec: String,
}
