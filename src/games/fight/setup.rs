//! A game of the user's, as its spec describes it.

use super::results::UserMetrics;
use crate::games::combat::{self, BuiltIn, Downfall};
use crate::spec::Drawn;
use crate::text::named;

pub type Setup = combat::Setup<UserGame>;
pub type Group = combat::Group<UserGame>;

#[derive(Clone, Default)]
pub struct UserGame {
    /// These two are among the book's formulas. With no order, it is as listed.
    pub order: Option<usize>,
    pub danger: Option<usize>,
    pub downfall: Downfall,
    pub reorders: bool,
    pub results: UserMetrics,
}

/// The one stat that is not the user's.
#[derive(Clone)]
pub struct HitPoints {
    pub hp: Drawn,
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
