//! The user's own rules for a fight: `[tracks]`, `[abilities]` and `[actions]`.
//!
//! A game takes them in three stages.
//!
//! 1. It lists its own names in a [`Lexicon`], and [`Draft::read`] reads the three tables. Its
//!    groups then pick their abilities and actions from the draft, and their tactics use its names.
//! 2. [`Draft::finish`] checks each formula against what the groups' numbers can be, and gives
//!    the [`Rulebook`] that a cell keeps.
//! 3. While it is recorded, the game's state is an [`Arena`]. It tells a [`Referee`] of each event,
//!    and the referee plays the rules.
//!
//! [`Derived`] stands apart: it works out the stats that are written as formulas.

mod book;
mod derived;
mod events;
mod names;
mod read;
mod referee;
mod routine;
mod steps;
mod words;

pub use book::{Aim, Event, Rulebook};
pub use derived::{Derived, StatKey};
pub use events::Blow;
pub use names::{Lexicon, Name, Sort, Term, What};
pub use read::{Draft, Holder};
pub use referee::Referee;
pub use steps::check_word;
pub use words::key_label;

use super::Who;
use crate::program::{Flag, Num};

/// Common abilities and actions, for any game that plays the user's rules.
pub const LIBRARY: crate::spec::Bundled =
    crate::spec::Bundled { name: "abilities", text: include_str!("abilities.toml") };

/// A game's state, as the user's rules see it. A term is an index in [`Lexicon::terms`], and HP is
/// in units, of which [`Lexicon::per_hp`] make a point.
pub trait Arena {
    fn hp(&self, who: Who) -> Num;

    /// In whole points.
    fn max_hp(&self, who: Who) -> Num;

    /// It has arrived, and is neither down nor gone.
    fn is_in(&self, who: Who) -> Flag;

    fn is_down(&self, who: Who) -> Flag;

    /// A term's value for `who`, who is dealing with `other`. Where a `change` can alter the term,
    /// the game adds [`Referee::change`] to it, here and in its own rules.
    fn read(&self, term: usize, who: Who, other: Who) -> Num;

    /// Sets a [`Sort::Gauge`] of one who is in. The game keeps it within its range.
    fn write(&self, _term: usize, _who: Who, _value: Num) {}

    /// Harms one who is in by an `amount` of 0 or more, which may be more than it has: so many
    /// units of HP, or so many of the [`Sort::Harm`] named by `term`. `source` may be a friend, or
    /// the victim itself. The game tells it in the trace.
    ///
    /// Whenever someone goes down, here or by its own rules, the game calls [`Referee::fell`].
    fn harm(&self, source: Who, victim: Who, amount: Num, term: Option<usize>);

    /// Gives one who is in these units of HP, which are no more than it has lost.
    fn heal(&self, who: Who, amount: Num);

    /// One of `chooser`'s allies or enemies that are in and fit, by its target rule. Some row does.
    fn choose(&self, chooser: Who, is_ally: bool, fits: &dyn Fn(usize) -> Flag) -> Who;

    /// Whether an ability that `who`'s group lists applies now. A weapon's needs it to be in hand.
    fn is_in_force(&self, _ability: usize, _who: Who) -> Flag {
        Flag::TRUE
    }

    /// A step of `source`'s has changed something of `whom`'s. See [`Lexicon::any_step_fells`].
    fn after_step(&self, _source: Who, _whom: Who) {}
}
