//! A combatant's stats, which may be drawn anew in each trial.

use super::{Group, Roster, Ruleset, Who};
use crate::program::{Num, Span, Var, Vars, pick, uniform, weighted};
use crate::spec::Drawn;

/// What a group's stat is made from: `drawn` plus `gain`, and never less than `floor`.
pub struct Basis<'a> {
    pub drawn: &'a Drawn,
    pub gain: i32,
    pub floor: i32,
}

impl Basis<'_> {
    pub fn span(&self) -> Span {
        let (least, most) = self.drawn.ends();
        let [least, most] = [least, most].map(|end| (end + self.gain).max(self.floor));
        Span { least, most }
    }
}

pub struct Stat<R: Ruleset> {
    /// As formulas know it.
    pub name: &'static str,
    basis: fn(&Group<R>) -> Basis,
    pub vars: Vars,
}

impl<R: Ruleset> Stat<R> {
    pub fn new(name: &'static str, roster: &Roster<R>, basis: fn(&Group<R>) -> Basis) -> Self {
        let spans = roster.rows.iter().map(|group| basis(group).span());
        let vars = spans.map(|Span { least, most }| Var::new(name, least..=most, least)).collect();
        Self { name, basis, vars }
    }

    pub fn span(&self, group: &Group<R>) -> Span {
        (self.basis)(group).span()
    }

    /// The stat of each member, unless they can differ.
    pub fn common(&self, group: &Group<R>) -> Option<Num> {
        let Basis { drawn, gain, floor } = (self.basis)(group);
        match drawn {
            Drawn::Parameter(parameter) => Some((parameter.get() + gain).max(floor)),
            _ => self.span(group).single().map(Num::from),
        }
    }

    /// Gives what was drawn, without the gain.
    pub fn draw(&self, row: usize, group: &Group<R>) -> Num {
        let value = draw((self.basis)(group).drawn);
        self.give(row, group, value);
        value
    }

    /// As if `value` had been drawn.
    pub fn give(&self, row: usize, group: &Group<R>, value: Num) {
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
