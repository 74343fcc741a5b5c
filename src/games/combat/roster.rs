//! Who is in a fight, and on which side.

use std::iter::repeat_n;
use std::ops::Range;

use crate::program::{Flag, Num, Value, Var, pick, when};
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

/// A group of like combatants, as a spec describes it.
pub trait Combatants {
    fn name(&self) -> &str;
    fn side(&self) -> Side;
    fn count(&self) -> usize;
}

/// A group that has members, and their rows.
pub struct Band<'a, G> {
    pub group: &'a G,
    pub rows: Range<usize>,
}

impl<G> Band<'_, G> {
    pub fn has(&self, who: Who) -> Flag {
        who.ge(self.rows.start as i32) & who.lt(self.rows.end as i32)
    }
}

pub struct Roster<'a, G> {
    pub bands: Vec<Band<'a, G>>,
    /// Each row's group.
    pub rows: Vec<&'a G>,
    first_foe: usize,
}

impl<'a, G: Combatants> Roster<'a, G> {
    pub fn new(groups: &'a [G]) -> Self {
        let (mut bands, mut rows) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            for group in groups.iter().filter(|group| group.side() == side && group.count() > 0) {
                bands.push(Band { group, rows: rows.len()..rows.len() + group.count() });
                rows.extend(repeat_n(group, group.count()));
            }
        }
        let first_foe = rows.partition_point(|group| group.side() == Side::Party);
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

    pub fn bands_of(&self, side: Side) -> impl Iterator<Item = &Band<'a, G>> {
        self.bands.iter().filter(move |band| band.group.side() == side)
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
    pub fn number(&self, who: Who, of: &dyn Fn(&G) -> i32) -> Num {
        pick(
            who,
            self.bands.iter().flat_map(|band| repeat_n(of(band.group).into(), band.rows.len())),
        )
    }

    pub fn flag(&self, who: Who, of: &dyn Fn(&G) -> bool) -> Flag {
        pick(
            who,
            self.bands.iter().flat_map(|band| repeat_n(of(band.group).into(), band.rows.len())),
        )
    }

    /// `who`, for a rule that only some groups come to, so that it needn't allow for the others.
    pub fn among(&self, who: Who, test: &dyn Fn(&G) -> bool) -> Who {
        let rows = || self.bands.iter().filter(|band| test(band.group)).map(|band| &band.rows);
        let ends = rows().next().zip(rows().next_back());
        ends.map_or(who, |(first, last)| who.clamp(first.start as i32, last.end as i32 - 1))
    }

    pub fn anyone(&self, test: &dyn Fn(&G) -> bool) -> bool {
        self.bands.iter().any(|band| test(band.group))
    }

    /// For each row, such as `thug 2`.
    pub fn names(&self) -> Vec<Text> {
        let name = |group: &G, member: i32| match group.count() {
            1 => Text::name(group.name()),
            _ => Text::name(group.name()) + " " + member,
        };
        let members = |band: &Band<'a, G>| repeat_n(band.group, band.rows.len()).zip(1..);
        self.bands.iter().flat_map(members).map(|(group, member)| name(group, member)).collect()
    }

    pub fn name(&self, who: Who) -> Text {
        Text::one_of(who, self.names())
    }
}

/// How many of each side are in the fight.
pub struct Standing([Var; 2]);

impl Standing {
    pub fn new(roster: &Roster<impl Combatants>) -> Self {
        let size = |side| roster.side(side).len() as i32;
        Self(Side::BOTH.map(|side| Var::new("standing", 0..=size(side), size(side))))
    }

    pub fn of(&self, side: Side) -> Num {
        self.0[side as usize].get()
    }

    pub fn set(&self, side: Side, count: Num) {
        self.0[side as usize].set(count);
    }

    pub fn total(&self) -> Num {
        self.of(Side::Party) + self.of(Side::Foes)
    }

    pub fn is_either_gone(&self) -> Flag {
        self.of(Side::Party).min(self.of(Side::Foes)).is(0)
    }

    pub fn lose_one(&self, is_foe: Flag) {
        for (side, left) in [(Side::Party, !is_foe), (Side::Foes, is_foe)] {
            when(left, || self.set(side, (self.of(side) - 1).max(0)));
        }
    }
}
