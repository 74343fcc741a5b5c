//! Who is in the fight, and what the spec fixes about each.

use std::ops::Range;

use super::Who;
use crate::games::pool::setup::{Action, Changes, Encounter, Group, Side, Tactics};
use crate::lanes::{Flag, Num, Value, Word, pick};

/// A group that has members, and their rows.
pub struct Band<'a> {
    pub group: &'a Group,
    pub rows: Range<usize>,
}

pub struct Roster<'a> {
    pub bands: Vec<Band<'a>>,
    /// Each row's group.
    pub rows: Vec<&'a Group>,
    pub scenes: i32,
    first_foe: usize,
}

pub fn who(row: usize) -> Who {
    Num::from(row as i32)
}

impl<'a> Roster<'a> {
    pub fn new(spec: &'a Encounter) -> Self {
        let (mut bands, mut rows) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            for group in spec.groups.iter().filter(|group| group.side == side && group.count > 0) {
                bands.push(Band { group, rows: rows.len()..rows.len() + group.count });
                rows.extend(std::iter::repeat_n(group, group.count));
            }
        }
        let first_foe = rows.partition_point(|group| group.side == Side::Party);
        let scenes = rows[first_foe..].iter().map(|group| group.scene).max().unwrap_or(1);
        Self { bands, rows, scenes, first_foe }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.rows.len()
    }

    pub fn side(&self, side: Side) -> Range<usize> {
        match side {
            Side::Party => 0..self.first_foe,
            Side::Foes => self.first_foe..self.rows.len(),
        }
    }

    pub fn bands_of(&self, side: Side) -> impl Iterator<Item = &Band<'a>> {
        self.bands.iter().filter(move |band| band.group.side == side)
    }

    pub fn bands_in(&self, scene: i32) -> impl Iterator<Item = &Band<'a>> {
        self.bands
            .iter()
            .filter(move |band| band.group.side == Side::Party || band.group.scene == scene)
    }

    pub fn is_foe(&self, who: Who) -> Flag {
        who.ge(self.first_foe as i32)
    }

    pub fn is_in_band(&self, who: Who, band: &Band) -> Flag {
        who.ge(band.rows.start as i32) & who.lt(band.rows.end as i32)
    }

    /// What `of` gives for the side that `who` is on.
    pub fn by_side<T: Value>(&self, who: Who, of: impl Fn(Side) -> T) -> T {
        let is_foe = self.is_foe(who);
        match (is_foe.is_possible(), (!is_foe).is_possible()) {
            (true, true) => is_foe.either(of(Side::Foes), of(Side::Party)),
            (true, false) => of(Side::Foes),
            (false, _) => of(Side::Party),
        }
    }

    /// What `of` gives for the group that `who` is in.
    pub fn by_group<T: Value>(&self, who: Who, of: impl Fn(&Group) -> T) -> T {
        pick(
            who,
            self.bands.iter().flat_map(|band| std::iter::repeat_n(of(band.group), band.rows.len())),
        )
    }

    pub fn number(&self, who: Who, of: impl Fn(&Group) -> i32) -> Num {
        self.by_group(who, |group| of(group).into())
    }

    pub fn flag(&self, who: Who, of: impl Fn(&Group) -> bool) -> Flag {
        self.by_group(who, |group| of(group).into())
    }

    pub fn anyone(&self, test: impl Fn(&Group) -> bool) -> bool {
        self.bands.iter().any(|band| test(band.group))
    }

    pub fn names(&self) -> Vec<String> {
        let name = |group: &Group, member: usize| match group.count {
            1 => group.name.clone(),
            _ => format!("{} {member}", group.name),
        };
        self.bands
            .iter()
            .flat_map(|band| (1..=band.rows.len()).map(|member| name(band.group, member)))
            .collect()
    }

    pub fn name(&self, who: Who) -> Word {
        Word::OneOf(who, self.names())
    }
}

impl Group {
    /// Whether its tactics could ever pick this action.
    pub(super) fn may(&self, action: Action) -> bool {
        action == Action::Attack
            || match &self.tactics {
                Tactics::List(tactics) => tactics.iter().any(|tactic| tactic.action == action),
                Tactics::Best(choices) => {
                    choices.as_ref().is_none_or(|choices| choices.contains(&action))
                }
            }
    }

    pub(super) fn plays_best(&self) -> bool {
        matches!(self.tactics, Tactics::Best(_))
    }

    pub(super) fn merits_add(&self, change: impl Fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).sum()
    }

    pub(super) fn merits_floor(&self, change: impl Fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).fold(0, i32::max)
    }
}
