//! The user's rules for a fight: `[tracks]`, `[abilities]` and `[actions]`.
//!
//! They are taken in three stages.
//!
//! 1. [`Draft::read`] reads the three tables against a game's [`Symbols`]. Its groups then pick
//!    their abilities and actions from the draft, and their tactics use its names.
//! 2. [`Draft::finish`] checks each formula against what the groups' numbers can be, and gives
//!    the [`Rulebook`] that a cell keeps.
//! 3. While it is recorded, the fight is an [`Arena`]. It tells a [`Referee`] of each event, and
//!    the referee plays the rules.
//!
//! [`Derived`] stands apart: it works out the stats that are written as formulas.

mod book;
mod check;
mod derived;
mod events;
mod names;
mod reach;
mod read;
mod referee;
mod routine;
mod steps;
mod words;

use std::ops::Range;

pub use book::{Aim, Rulebook, Trigger};
pub use check::Holder;
pub use derived::{Derived, StatKey};
pub use events::Blow;
pub use names::{Sort, Symbol, Symbols, What};
pub use read::Draft;
pub use referee::Referee;
pub use steps::check_word;

use super::Who;
use crate::program::{Flag, Num};

/// Common abilities and actions, for any game that plays the user's rules.
pub const LIBRARY: crate::spec::Bundled =
    crate::spec::Bundled { name: "abilities", text: include_str!("abilities.toml") };

/// A fight, as the user's rules see it. HP is in the game's units.
pub trait Arena {
    fn hp(&self, who: Who) -> Num;

    /// It has arrived, and is neither down nor gone.
    fn is_in(&self, who: Who) -> Flag;

    fn is_down(&self, who: Who) -> Flag;

    /// A name's value for `who`, who is dealing with `other`.
    fn read(&self, what: What, who: Who, other: Who) -> Num;

    /// Sets a [`Sort::Gauge`] of one who is in, or deals it so much of a [`Sort::Harm`].
    fn write(&self, term: usize, source: Who, whom: Who, value: Num);

    /// Harms one who is in by an `amount` of 0 or more, which may be more than it has.
    fn harm(&self, source: Who, victim: Who, amount: Num);

    fn heal(&self, who: Who, amount: Num);

    /// One of `chooser`'s allies or enemies that is in and `fits`, by its target rule. There is one.
    fn choose(&self, chooser: Who, is_ally: bool, fits: &dyn Fn(usize) -> Flag) -> Who;

    /// The members of one group that are met, in turn order, each with the trials that have it.
    fn in_turn_order(&self, rows: Range<usize>, is_met: &[Flag]) -> Vec<(Flag, Who)>;

    /// A number from 1 that never falls from group to group, nor along a group's turn order.
    fn rank(&self, row: usize) -> Num;

    /// Whether an ability that `who`'s group lists applies now.
    fn is_in_force(&self, ability: usize, who: Who) -> Flag;

    /// A step of `source`'s has changed something of `whom`'s.
    fn after_step(&self, source: Who, whom: Who);
}
