//! A set of its enemies for each combatant, kept as bits.
//!
//! With a var for each pair, a step would go through all the pairs.

use super::{Group, Roster, Ruleset, Side, Who, who};
use crate::program::{Flag, Num, Vars, pick};

/// Those of a byte that is never negative.
const BITS: usize = 7;

pub struct EnemySets {
    /// Each has the next few places of the other side.
    words: Vec<Vars>,
    /// Each row's side, and its place in that.
    places: Vec<(Side, usize)>,
}

impl EnemySets {
    /// They start empty, and stay so unless the group `has_one`.
    pub fn new<R: Ruleset>(
        name: &'static str,
        roster: &Roster<R>,
        has_one: &dyn Fn(&Group<R>) -> bool,
    ) -> Self {
        let size = |group: &Group<R>| {
            if has_one(group) { roster.side(group.side.enemy()).len() } else { 0 }
        };
        let largest = roster.bands.iter().map(|band| size(band.group)).max().unwrap_or(0);
        let word = |first: usize| {
            roster.vars(name, &|group| (1 << size(group).saturating_sub(first).min(BITS)) - 1)
        };
        let places = |side| (0..roster.side(side).len()).map(move |place| (side, place));
        Self {
            words: (0..largest).step_by(BITS).map(word).collect(),
            places: Side::BOTH.into_iter().flat_map(places).collect(),
        }
    }

    /// Each word, with the bit that `other` has in it for `owner`. One of its own side has none.
    fn bits(&self, owner: Who, other: Who) -> impl Iterator<Item = (&Vars, Num)> {
        let is_foe = |one| pick(one, self.places.iter().map(|it| Flag::from(it.0 == Side::Foes)));
        self.words.iter().enumerate().map(move |(nth, word)| {
            let bit = |&(_, at): &(_, usize)| Num::from(i32::from(at / BITS == nth) << (at % BITS));
            let are_enemies = is_foe(owner).either(!is_foe(other), is_foe(other));
            (word, pick(other, self.places.iter().map(bit)).only_if(are_enemies))
        })
    }

    pub fn has(&self, owner: Who, other: Who) -> Flag {
        Flag::any(self.bits(owner, other).map(|(word, bit)| word.get(owner).common_bits(bit).gt(0)))
    }

    pub fn add(&self, owner: Who, other: Who) {
        for (word, bit) in self.bits(owner, other) {
            word.set(owner, word.get(owner).with_bits(bit));
        }
    }

    pub fn clear(&self, owner: Who) {
        self.words.iter().for_each(|word| word.set(owner, 0));
    }

    /// Empties its own, and takes it out of all others.
    pub fn forget(&self, row: usize) {
        self.clear(who(row));
        let (side, place) = self.places[row];
        let Some(word) = self.words.get(place / BITS) else { return };
        for (owner, _) in self.places.iter().enumerate().filter(|(_, it)| it.0 != side) {
            let others = (1 << BITS) - 1 - (1 << (place % BITS));
            word.row(owner).set(word.row(owner).get().common_bits(others));
        }
    }
}
