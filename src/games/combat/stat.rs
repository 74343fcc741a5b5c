//! A combatant's stats, which may be drawn anew in each trial.

use std::ops::RangeInclusive;

use super::{Roster, Who};
use crate::program::{Num, Var, Vars, pick, uniform, weighted};
use crate::spec::Drawn;

/// What a group's stat is made from: `drawn` plus `gain`, and never less than `floor`.
pub struct Basis<'a> {
    pub drawn: &'a Drawn,
    pub gain: i32,
    pub floor: i32,
}

impl Basis<'_> {
    pub fn range(&self) -> RangeInclusive<i32> {
        let (least, most) = self.drawn.ends();
        (least + self.gain).max(self.floor)..=(most + self.gain).max(self.floor)
    }
}

pub struct Stat<G> {
    basis: fn(&G) -> Basis,
    pub vars: Vars,
}

impl<G> Stat<G> {
    pub fn new(name: &'static str, roster: &Roster<G>, basis: fn(&G) -> Basis) -> Self {
        let ranges = roster.rows.iter().map(|group| basis(group).range());
        let vars = ranges.map(|range| Var::new(name, range.clone(), *range.start())).collect();
        Self { basis, vars }
    }

    pub fn range(&self, group: &G) -> RangeInclusive<i32> {
        (self.basis)(group).range()
    }

    /// The stat of each member, unless they can differ.
    pub fn common(&self, group: &G) -> Option<Num> {
        let (Basis { drawn, gain, floor }, range) = ((self.basis)(group), self.range(group));
        match drawn {
            Drawn::Parameter(parameter) => Some((parameter.get() + gain).max(floor)),
            _ => (range.start() == range.end()).then(|| Num::from(*range.start())),
        }
    }

    /// Gives what was drawn, without the gain.
    pub fn draw(&self, row: usize, group: &G) -> Num {
        let value = draw((self.basis)(group).drawn);
        self.give(row, group, value);
        value
    }

    /// As if `value` had been drawn.
    pub fn give(&self, row: usize, group: &G, value: Num) {
        let Basis { gain, floor, .. } = (self.basis)(group);
        self.vars.row(row).set((value + gain).max(floor));
    }

    pub fn get(&self, who: Who) -> Num {
        self.vars.get(who)
    }
}

pub fn draw(drawn: &Drawn) -> Num {
    match drawn {
        Drawn::Range(least, most) => uniform(most - least + 1) + *least,
        Drawn::Parameter(parameter) => parameter.get(),
        Drawn::OneOf(values) => {
            let lot = weighted(values.iter().map(|&(_, weight)| weight.into()));
            pick(lot, values.iter().map(|&(value, _)| Num::from(value)))
        }
    }
}
