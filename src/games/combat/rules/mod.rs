//! The user's rules for a fight: `[tracks]`, `[abilities]`, `[actions]` and `[decks]`.
//!
//! They are taken in three stages.
//!
//! 1. [`Draft::read`] reads the tables against a game's [`Symbols`]. Its groups then pick their
//!    abilities and actions from the draft, and their tactics use its names.
//! 2. [`Draft::finish`] checks each formula against what the groups' numbers can be, and gives
//!    the [`Rulebook`] that a cell keeps.
//! 3. While it is recorded, the fight is an [`Arena`]. It tells a [`Referee`] of each event, and
//!    the referee plays the rules.
//!
//! [`Derived`] stands apart: it works out the stats that are written as formulas.

mod actions;
mod book;
mod check;
mod compile;
mod decks;
mod derived;
mod draft;
mod evaluation;
mod events;
mod falls;
mod grammar;
mod idle;
mod loops;
mod names;
mod phrases;
mod playing;
mod reach;
mod read;
mod referee;
mod routine;
mod scope;
mod source;
mod steps;
mod words;
mod writes;

use std::ops::Range;

pub use actions::{Aftermath, Blow};
pub use book::{Aim, Resets, Rulebook, Track, Trigger};
pub use check::Holder;
pub use derived::{Derived, StatKey};
pub use draft::Draft;
pub use names::{GameRoll, Party, Sort, Symbol, Symbols, What};
pub use referee::Referee;
pub use routine::Reckoning;
pub use scope::check_word;
pub use steps::Circle;

use super::Who;
use crate::program::{Flag, Num, Span};
use crate::spec::Bundled;

/// Common abilities and actions, for any game that plays the user's rules.
pub static LIBRARY: [Bundled; 2] = [
    Bundled { name: "abilities", text: include_str!("abilities.toml") },
    Bundled { name: "powers", text: include_str!("powers.toml") },
];

/// A fight, as the user's rules see it. HP is in the game's units.
pub trait Arena {
    fn hp(&self, who: Who) -> Num;

    /// It has arrived, and is neither down nor gone.
    fn is_in(&self, who: Who) -> Flag;

    fn is_down(&self, who: Who) -> Flag;

    /// It is down and not dead, in a fight that keeps the fallen.
    fn lies(&self, who: Who) -> Flag;

    /// A name's value for `who`, who is dealing with `other`.
    fn read(&self, what: What, who: Who, other: Who) -> Num;

    /// How many of a preset wait to be summoned on `who`'s side.
    fn reserve(&self, who: Who, preset: usize) -> Num;

    /// Throws the game's [`GameRoll`].
    fn roll(&self, number: Num) -> Num;

    /// Sets a [`Sort::Gauge`], or deals so much of a [`Sort::Harm`].
    fn write(&self, term: usize, source: Who, whom: Who, value: Num);

    fn can_be_harmed(&self, who: Who) -> Flag;

    /// A plain loss of 0 or more, which may be more than it has.
    fn harm(&self, source: Who, victim: Who, amount: Num);

    /// The kind of damage that is dealt with none named.
    fn usual_kind(&self) -> Num;

    /// Takes the HP that so many points of a kind of damage come to, and gives the excess.
    fn wound(&self, source: Who, victim: Who, points: Num, kind: Num) -> Num;

    /// It `is_rescue` where its own `wounded` or `down` ability does it.
    fn can_be_healed(&self, who: Who, is_rescue: Flag) -> Flag;

    /// It calls `tell` once the HP is back, and before anything follows from that.
    fn heal(&self, who: Who, amount: Num, tell: &dyn Fn());

    /// Makes a step's `change` to something of the second of `pair`, and tests who is down by it.
    fn changing(&self, pair: [Who; 2], what: What, is_rescue: Flag, change: &dyn Fn());

    /// Whether a change to it can bring anyone down or up.
    fn heeds_track(&self, track: usize) -> bool;

    /// Settles the falls that no `down` listens for, where the fight keeps those itself.
    fn end_quiet_falls(&self, rows: Span);

    /// How many falls, flights and deaths have been recorded so far.
    fn exits(&self) -> usize;

    /// Its `down` abilities are over, and it is still down.
    fn after_falling(&self, who: Who);

    /// For one who is in.
    fn flee(&self, who: Who);

    /// Brings in one of a preset, or else of any that `summoner` has as minions.
    fn summon(&self, summoner: Who, preset: Option<usize>);

    /// One in a circle of `chooser`'s that `fits`, by its target rule. There is one.
    fn choose(&self, chooser: Who, circle: Circle, fits: &dyn Fn(usize) -> Flag) -> Who;

    /// The step `use`, for the game's action at this index and one who is in.
    fn take_built_in(&self, action: usize, actor: Who, target: Option<Who>, may_move: Flag);

    /// The step `use` has taken one of the user's actions.
    fn count_use(&self, action: usize, actor: Who);

    /// Its place in this round's turn order.
    fn place(&self, who: Who) -> Num;

    /// The members of one group that are met, in turn order, each with the trials that have it.
    fn in_turn_order(&self, rows: Range<usize>, is_met: &[Flag]) -> Vec<(Flag, Who)>;

    /// A number from 1 that never falls from group to group, nor along a group's turn order.
    fn rank(&self, row: usize) -> Num;

    /// Whether an ability that `who`'s group lists applies now.
    fn is_in_force(&self, ability: usize, who: Who) -> Flag;
}
