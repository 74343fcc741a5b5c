//! Statuses: what a combatant has for a time, such as being dazed.

use super::Who;
use crate::program::{Flag, Num, Value, Var, Vars};

/// When a status ends by itself. None outlasts its scene.
#[derive(Clone, Copy, PartialEq)]
pub enum Lasts {
    /// As its bearer's next turn begins.
    UntilItsTurn,
    /// As each round ends a number falls by 1, and a flag is cleared.
    Rounds,
    Scene,
}

/// A status's value for every row.
#[derive(Clone, Copy)]
pub enum Held<'a> {
    Flags(&'a Vars<Flag>),
    /// With the number that means having none.
    Numbers(&'a Vars, i32),
}

impl Held<'_> {
    pub fn has(self, who: Who) -> Flag {
        match self {
            Self::Flags(vars) => vars.get(who),
            Self::Numbers(vars, none) => vars.get(who).gt(none),
        }
    }

    /// Whether it has this much of it. A flag counts as 1.
    pub fn is_at(self, who: Who, level: i32) -> Flag {
        match self {
            Self::Flags(vars) => vars.get(who).count().is(level),
            Self::Numbers(vars, _) => vars.get(who).is(level),
        }
    }

    pub fn end(self, who: Who) {
        match self {
            Self::Flags(vars) => vars.set(who, false),
            Self::Numbers(vars, none) => vars.set(who, none),
        }
    }

    /// As [`Self::end`], with less to record, for a row that is the same in every trial.
    pub fn end_row(self, row: usize) {
        match self {
            Self::Flags(vars) => vars.row(row).set(false),
            Self::Numbers(vars, none) => vars.row(row).set(none),
        }
    }

    pub fn count_down(self, row: usize) {
        match self {
            Self::Flags(_) => self.end_row(row),
            Self::Numbers(vars, none) => vars.row(row).set((vars.row(row).get() - 1).max(none)),
        }
    }
}

/// What a status can be kept as: a [`Flag`] or a [`Num`].
pub trait Holdable: Value {
    /// A var that starts with `none`, and costs nothing if that is also the `most`.
    fn declare(name: &'static str, none: i32, most: i32) -> Var<Self>;

    fn held(vars: &Vars<Self>, none: i32) -> Held<'_>;
}

impl Holdable for Flag {
    fn declare(name: &'static str, none: i32, most: i32) -> Var<Self> {
        Var::flag_if(name, most > none)
    }

    fn held(vars: &Vars<Self>, _: i32) -> Held<'_> {
        Held::Flags(vars)
    }
}

impl Holdable for Num {
    fn declare(name: &'static str, none: i32, most: i32) -> Var<Self> {
        Var::new(name, none..=most, none)
    }

    fn held(vars: &Vars<Self>, none: i32) -> Held<'_> {
        Held::Numbers(vars, none)
    }
}
