//! Who is in a fight, and on which side.

use std::iter::repeat_n;
use std::ops::Range;

use super::{Group, Ruleset};
use crate::program::{Flag, Num, Value, Var, Vars, pick};
use crate::text::{Text, named};

named! {
    pub enum Side {
        Party = "party",
        Foes = "foes",
    }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Party, Self::Foes];

    pub fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A row that can differ between trials, such as the one whose turn it is.
pub type Who = Num;

pub fn who(row: usize) -> Who {
    Num::from(row as i32)
}

/// A group that has members, and their rows.
pub struct Band<'a, R: Ruleset> {
    /// Among the spec's groups.
    pub index: usize,
    pub group: &'a Group<R>,
    pub rows: Range<usize>,
}

impl<R: Ruleset> Band<'_, R> {
    pub fn has(&self, who: Who) -> Flag {
        match self.rows.len() {
            1 => who.is(self.rows.start as i32),
            _ => who.ge(self.rows.start as i32) & who.lt(self.rows.end as i32),
        }
    }
}

pub struct Roster<'a, R: Ruleset> {
    pub bands: Vec<Band<'a, R>>,
    /// Each row's group.
    pub rows: Vec<&'a Group<R>>,
    first_foe: usize,
}

impl<'a, R: Ruleset> Roster<'a, R> {
    pub fn new(groups: &'a [Group<R>]) -> Self {
        let (mut bands, mut rows) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            let present = groups.iter().enumerate().filter(|(_, group)| group.count() > 0);
            for (index, group) in present.filter(|(_, group)| group.side == side) {
                bands.push(Band { index, group, rows: rows.len()..rows.len() + group.count() });
                rows.extend(repeat_n(group, group.count()));
            }
        }
        let first_foe = rows.partition_point(|group| group.side == Side::Party);
        Self { bands, rows, first_foe }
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

    pub fn bands_of(&self, side: Side) -> impl Iterator<Item = &Band<'a, R>> {
        self.bands.iter().filter(move |band| band.group.side == side)
    }

    pub fn bands_in(&self, scene: i32) -> impl Iterator<Item = &Band<'a, R>> {
        self.bands.iter().filter(move |band| band.group.is_in_scene(scene))
    }

    /// Those of the spec's group at this index.
    pub fn rows_of(&self, group: usize) -> Range<usize> {
        self.bands.iter().find(|band| band.index == group).map_or(0..0, |band| band.rows.clone())
    }

    /// The one that a row is in.
    pub fn band(&self, row: usize) -> &Band<'a, R> {
        &self.bands[self.bands.partition_point(|band| band.rows.end <= row)]
    }

    pub fn are_enemies(&self, one: Who, other: Who) -> Flag {
        let other = self.is_foe(other);
        self.is_foe(one).either(!other, other)
    }

    pub fn is_foe(&self, who: Who) -> Flag {
        who.ge(self.first_foe as i32)
    }

    /// What `of` gives for the side that `who` is on.
    pub fn by_side<T: Value>(&self, who: Who, of: &dyn Fn(Side) -> T) -> T {
        let is_foe = self.is_foe(who);
        match (is_foe.is_possible(), (!is_foe).is_possible()) {
            (true, true) => is_foe.either(of(Side::Foes), of(Side::Party)),
            (true, false) => of(Side::Foes),
            (false, _) => of(Side::Party),
        }
    }

    /// What `of` gives for the group that `who` is in.
    pub fn number(&self, who: Who, of: &dyn Fn(&Group<R>) -> i32) -> Num {
        self.by_group(who, &|group| Num::from(of(group)))
    }

    pub fn flag(&self, who: Who, of: &dyn Fn(&Group<R>) -> bool) -> Flag {
        self.by_group(who, &|group| Flag::from(of(group)))
    }

    fn by_group<T: Value>(&self, who: Who, of: &dyn Fn(&Group<R>) -> T) -> T {
        let first = of(self.bands[0].group);
        if self.bands[1..].iter().all(|band| of(band.group).operand() == first.operand()) {
            return first;
        }
        pick(who, self.bands.iter().flat_map(|band| repeat_n(of(band.group), band.rows.len())))
    }

    /// A var for each row, which starts at 0.
    pub fn vars(&self, name: &'static str, most: &dyn Fn(&Group<R>) -> i32) -> Vars {
        self.rows.iter().map(|group| Var::new(name, 0..=most(group), 0)).collect()
    }

    /// `who`, for a rule that only some groups come to, so that it needn't allow for the others.
    pub fn among(&self, who: Who, test: &dyn Fn(&Group<R>) -> bool) -> Who {
        let rows = || self.bands.iter().filter(|band| test(band.group)).map(|band| &band.rows);
        let ends = rows().next().zip(rows().next_back());
        ends.map_or(who, |(first, last)| who.clamp(first.start as i32, last.end as i32 - 1))
    }

    pub fn anyone(&self, test: &dyn Fn(&Group<R>) -> bool) -> bool {
        self.bands.iter().any(|band| test(band.group))
    }

    /// For each row, such as `thug 2`.
    pub fn names(&self) -> Vec<Text> {
        let name = |group: &Group<R>, member: i32| match group.count() {
            1 => Text::name(&group.name),
            _ => Text::name(&group.name) + " " + member,
        };
        let members = |band: &Band<'a, R>| repeat_n(band.group, band.rows.len()).zip(1..);
        self.bands.iter().flat_map(members).map(|(group, member)| name(group, member)).collect()
    }

    pub fn name(&self, who: Who) -> Text {
        Text::one_of(who, self.names())
    }
}
