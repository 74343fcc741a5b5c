//! A combatant's stats, which may be drawn anew in each trial.

use std::ops::RangeInclusive;

use super::roster::Roster;
use crate::games::pool::setup::{Changes, Group, Stat};
use crate::lanes::{Num, Var, Vars, pick, uniform, weighted};

/// One of a combatant's stats, with what its merits add.
pub struct Trait {
    of: fn(&Group) -> &Stat,
    gain: fn(&Changes) -> i32,
    floor: fn(&Group) -> i32,
    pub vars: Vars,
}

impl Stat {
    pub(super) fn ends(&self) -> (i32, i32) {
        match self {
            Self::Range(least, most) => (*least, *most),
            Self::OneOf(values) => {
                values.iter().fold((i32::MAX, i32::MIN), |(least, most), &(value, _)| {
                    (least.min(value), most.max(value))
                })
            }
        }
    }
}

impl Trait {
    pub fn new(
        roster: &Roster,
        of: fn(&Group) -> &Stat,
        gain: fn(&Changes) -> i32,
        floor: fn(&Group) -> i32,
    ) -> Self {
        let mut stat = Self { of, gain, floor, vars: Vars::from_iter([]) };
        stat.vars = roster
            .rows
            .iter()
            .map(|group| stat.range(group))
            .map(|range| Var::new(range.clone(), *range.start()))
            .collect();
        stat
    }

    pub fn range(&self, group: &Group) -> RangeInclusive<i32> {
        let (least, most) = (self.of)(group).ends();
        let adjusted = |value: i32| (value + group.merits_add(self.gain)).max((self.floor)(group));
        adjusted(least)..=adjusted(most)
    }

    pub fn draw(&self, row: usize, group: &Group) {
        let value = match (self.of)(group) {
            Stat::Range(least, most) => uniform(most - least + 1) + *least,
            Stat::OneOf(values) => {
                let drawn = weighted(values.iter().map(|&(_, weight)| weight.into()));
                pick(drawn, values.iter().map(|&(value, _)| Num::from(value)))
            }
        };
        self.vars.row(row).set((value + group.merits_add(self.gain)).max((self.floor)(group)));
    }

    pub fn get(&self, who: Num) -> Num {
        self.vars.get(who)
    }
}
