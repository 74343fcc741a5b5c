//! The order in which a loop comes to those whom it has chosen.

use crate::games::combat::queue::sort;
use crate::games::combat::{Who, who};
use crate::program::{Flag, Num, Span, first_after, pick};

/// For more passes than this, sorting all is less work than searching for each.
const MOST_SEARCHED: i32 = 4;
/// Up to this many are each compared with all the others.
const MOST_COMPARED: usize = 6;

pub struct LoopQueue<'a> {
    /// Each row that may be chosen, where it is, and its key.
    chosen: &'a [(usize, Flag, Num)],
    place: &'a dyn Fn(usize) -> Num,
    /// The most who can be chosen at once, since a circle is all on one side.
    most: i32,
}

impl<'a> LoopQueue<'a> {
    pub fn new(
        chosen: &'a [(usize, Flag, Num)],
        place: &'a dyn Fn(usize) -> Num,
        first_foe: usize,
    ) -> Self {
        let of_party = chosen.partition_point(|&(row, ..)| row < first_foe);
        Self { chosen, place, most: of_party.max(chosen.len() - of_party) as i32 }
    }

    /// Above 0, by the keys and then the turn order.
    fn ranks(&self) -> Vec<Num> {
        let places: Vec<Num> = self.chosen.iter().map(|&(row, ..)| (self.place)(row)).collect();
        let room = places.iter().map(|place| place.span().most + 1).max().unwrap_or(1);
        let least = self.chosen.iter().map(|(.., key)| key.span().least).min().unwrap_or(0);
        let each = self.chosen.iter().zip(places);
        each.map(|(&(.., key), place)| (key - least) * room + place + 1).collect()
    }

    fn row(&self, index: Num) -> Who {
        pick(index, self.chosen.iter().map(|&(row, ..)| who(row)))
    }

    /// The `first` of them, each with the trials that have it.
    pub fn in_order(&self, first: Option<Num>) -> Vec<(Flag, Who)> {
        let passes = first.map_or(self.most, |first| first.span().most.min(self.most));
        let ranks = self.ranks();
        let found = self.sorted(&ranks, passes).unwrap_or_else(|| self.searched(&ranks, passes));
        let is_among = |nth| first.map_or(Flag::TRUE, |first| first.gt(nth));
        (0..)
            .zip(found)
            .map(|(nth, (is_found, index))| (is_found & is_among(nth), self.row(index)))
            .collect()
    }

    /// The same where the passes can't tell their order.
    pub fn in_any_order(&self, first: Option<Num>) -> Vec<(Flag, Who)> {
        let all = self.chosen.iter().map(|&(row, is_chosen, _)| (is_chosen, who(row)));
        let Some(first) = first else { return all.collect() };
        if self.chosen.len() > MOST_COMPARED {
            return self.in_order(Some(first));
        }
        let ranks = self.ranks();
        let ahead_of = |rank: Num| {
            let others = self.chosen.iter().zip(&ranks);
            others
                .map(|(&(_, is_chosen, _), other)| (is_chosen & other.lt(rank)).count())
                .sum::<Num>()
        };
        all.zip(&ranks)
            .map(|((is_chosen, row), &rank)| (is_chosen & ahead_of(rank).lt(first), row))
            .collect()
    }

    fn searched(&self, ranks: &[Num], passes: i32) -> Vec<(Flag, Num)> {
        let keys = ranks.iter().zip(self.chosen).map(|(&rank, chosen)| (rank, chosen.1.count()));
        let (keys, mut before) = (Vec::from_iter(keys), Num::ZERO);
        let next = |_| {
            let (index, key) = first_after(before, keys.iter().copied());
            let is_found = key.gt(before);
            before = key.max(before);
            (is_found, index)
        };
        (0..passes).map(next).collect()
    }

    /// None if that is more work, or a rank is too large to carry its index.
    fn sorted(&self, ranks: &[Num], passes: i32) -> Option<Vec<(Flag, Num)>> {
        let room = ranks.len().next_power_of_two() as i32;
        let spans = ranks.iter().map(|rank| rank.span()).filter(|_| passes > MOST_SEARCHED);
        let none = spans.reduce(Span::hull)?.most.checked_add(1)?.checked_mul(room)?;
        let each = (0..).zip(ranks).zip(self.chosen);
        let mut tickets: Vec<Num> = each
            .map(|((index, &rank), chosen)| chosen.1.select(rank * room + index, none))
            .collect();
        sort(&mut tickets, |a, b| [a.min(b), a.max(b)]);
        let index =
            |ticket: Num| (ticket - ticket / room * room).known_within(0, ranks.len() as i32 - 1);
        Some(tickets[..passes as usize].iter().map(|&it| (it.lt(none), index(it))).collect())
    }
}
