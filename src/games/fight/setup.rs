//! A game of the user's, as its spec describes it.

use super::results::UserMetrics;
use crate::games::combat::rules::Derived;
use crate::games::combat::{self, BuiltIn};
use crate::spec::Drawn;
use crate::text::named;

pub type Setup = combat::Setup<UserGame>;
pub type Group = combat::Group<UserGame>;

/// The index of `hp` among a group's stats. The user's follow it, and are the game's terms.
pub const HP: usize = 0;

#[derive(Clone, Default)]
pub struct UserGame {
    /// Each name, from `hp` on, and whether it holds dice.
    pub stats: Vec<(String, bool)>,
    /// These three are among the book's formulas. With no order, it is as listed.
    pub order: Option<usize>,
    pub out: Option<usize>,
    pub danger: Option<usize>,
    pub reorders: bool,
    pub results: UserMetrics,
}

#[derive(Clone)]
pub struct GroupStats {
    /// One that holds dice is the index of its roll.
    pub stats: Vec<Drawn>,
    pub derived: Derived,
}

named! {
    pub enum Basic {
        Wait = "wait",
        Flee = "flee",
    }
}

impl BuiltIn for Basic {
    fn is_attack(self) -> bool {
        false
    }

    fn is_always_possible(self) -> bool {
        true
    }

    fn is_usual(self) -> bool {
        self == Self::Wait
    }
}
