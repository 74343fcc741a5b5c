//! How many of a group turn up, when they do, and how often they attack.

use std::ops::Range;

use super::stat::draw;
use super::{MOST_COMBATANTS, MOST_ROUNDS, Roster, Ruleset, Side, Who};
use crate::dice::{Dice, Throw};
use crate::program::{Flag, Num, Var, pick, throw};
use crate::spec::definitions::Definition;
use crate::spec::{Drawn, Field, Role};
use crate::text::text;

const MOST_ATTACKS: i32 = 20;
const MOST_SCENES: i32 = 100;

#[derive(Clone, Debug, PartialEq)]
enum Headcount {
    Drawn(Drawn),
    Dice(Dice),
    /// Of this preset.
    Minions(usize, Vec<Summoner>),
}

/// A group that has minions.
#[derive(Clone, Debug, PartialEq)]
pub struct Summoner {
    group: usize,
    /// For each of its members.
    each: i32,
    scene: i32,
    ends: (i32, i32),
}

impl Summoner {
    pub fn new(group: usize, muster: &Muster, each: i32) -> Self {
        let (least, most) = muster.ends();
        Self { group, each, scene: muster.scene, ends: (least * each, most * each) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Muster {
    count: Headcount,
    /// The scene in which foes are met, from 1. The party is in all of them.
    pub scene: i32,
    /// The round as which it enters.
    pub arrives: i32,
    /// How often an action that attacks is made.
    pub attacks: i32,
}

impl Muster {
    pub const ONE: Self =
        Self { count: Headcount::Drawn(Drawn::Range(1, 1)), scene: 1, arrives: 1, attacks: 1 };

    /// A preset on its own has no `side`.
    pub fn read(table: &Definition, side: Option<Side>, has_scenes: bool) -> Self {
        let count = table.key("count", "How many there are: a number, a range or dice");
        let is_dice = count.is_present() && !count.is_numeric() && !count.is_table();
        let number = |key, about, most| {
            let field = table.key(key, about);
            if field.is_present() { field.role(Role::Stat) } else { field }.whole_or(1, 1..=most)
        };
        let mut muster = Self {
            scene: 1,
            count: match is_dice {
                true => count.dice(0..=MOST_COMBATANTS).map_or(Self::ONE.count, Headcount::Dice),
                false => Headcount::Drawn(count.drawn_or(1, 0..=MOST_COMBATANTS)),
            },
            arrives: number("arrives", "The round in which it enters the fight", MOST_ROUNDS),
            attacks: number("attacks", "How often an action that attacks is made", MOST_ATTACKS),
        };
        if has_scenes {
            let field = table.key("scene", "The scene in which these foes are met");
            match (field.whole_or(1, 1..=MOST_SCENES), side) {
                (2.., Some(Side::Party)) => refuse_for_the_party(&field),
                // A count of 0 takes a group out, and its scene with it.
                (scene, _) if muster.most() > 0 => muster.scene = scene,
                _ => {}
            }
        }
        muster
    }

    pub fn of_minions(preset: usize, mut summoners: Vec<Summoner>, attacks: i32) -> Self {
        summoners.retain(|summoner| summoner.ends.1 > 0);
        let scene = summoners.iter().map(|summoner| summoner.scene).min().unwrap_or(1);
        Self { count: Headcount::Minions(preset, summoners), scene, arrives: 1, attacks }
    }

    /// The preset that its members are minions of.
    pub fn minions_of(&self) -> Option<usize> {
        if let Headcount::Minions(preset, _) = self.count { Some(preset) } else { None }
    }

    pub fn are_minions(&self) -> bool {
        self.minions_of().is_some()
    }

    fn summoners(&self) -> &[Summoner] {
        if let Headcount::Minions(_, summoners) = &self.count { summoners } else { &[] }
    }

    /// Minions are met wherever their summoners are.
    pub fn is_met_in(&self, scene: i32) -> bool {
        self.scene == scene || self.summoners().iter().any(|summoner| summoner.scene == scene)
    }

    pub fn has_several_scenes(&self) -> bool {
        self.summoners().iter().any(|summoner| summoner.scene != self.scene)
    }

    fn ends(&self) -> (i32, i32) {
        match &self.count {
            Headcount::Drawn(drawn) => drawn.ends(),
            Headcount::Dice(dice) => (dice.least(), dice.most()),
            Headcount::Minions(_, summoners) => {
                let ends = summoners.iter().map(|summoner| summoner.ends);
                ends.fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1))
            }
        }
    }

    pub fn least(&self) -> usize {
        self.ends().0 as usize
    }

    /// The rows that the group needs.
    pub fn most(&self) -> usize {
        self.ends().1 as usize
    }

    /// It is the last of its rows that stay empty.
    pub fn is_drawn(&self) -> bool {
        self.least() < self.most()
    }
}

/// For a key that is about a group's scene.
pub fn refuse_for_the_party(field: &Field) {
    field.error(text!("the party is in every scene"), text!("move this line to a group of foes"));
}

struct Attendance {
    group: usize,
    muster: Muster,
    rows: Range<usize>,
    size: Var,
    /// Rounds that must yet begin before it is here.
    due: Var,
}

/// Who has turned up. One who is awaited keeps its place in the turn order, does nothing with it,
/// and counts as standing. A band goes by any of its rows.
pub struct RollCall(Vec<Attendance>);

impl RollCall {
    pub fn new<R: Ruleset>(roster: &Roster<R>) -> Self {
        let entries = roster.bands.iter().map(|band| {
            let muster = band.group.muster.clone();
            let (least, most) = muster.ends();
            let due = if muster.arrives > 1 { muster.arrives } else { 0 };
            let (size, due) = (Var::new("count", least..=most, least), Var::new("due", 0..=due, 0));
            Attendance { group: band.index, muster, rows: band.rows.clone(), size, due }
        });
        Self(entries.collect())
    }

    /// Draws each count that is not fixed. Minions follow their summoners.
    pub fn draw(&self) {
        for entry in self.0.iter().filter(|entry| entry.muster.is_drawn()) {
            entry.size.set(match &entry.muster.count {
                Headcount::Drawn(drawn) => draw(drawn),
                Headcount::Dice(dice) => throw(Throw::Sum(*dice)),
                Headcount::Minions(..) => self.minions_before(entry, i32::MAX),
            });
        }
    }

    fn minions_before(&self, minions: &Attendance, scene: i32) -> Num {
        let earlier = minions.muster.summoners().iter().filter(|summoner| summoner.scene < scene);
        let of = |summoner: &Summoner| {
            let entry = self.0.iter().find(|entry| entry.group == summoner.group);
            entry.expect("it has members").size.get() * summoner.each
        };
        earlier.map(of).sum()
    }

    /// Whether a minion's summoner is met in this scene. Its group's rows go scene by scene.
    pub fn serves_in(&self, row: usize, scene: i32) -> Flag {
        let entry = self.entry(row);
        let [from, to] = [scene, scene + 1].map(|scene| self.minions_before(entry, scene));
        let nth = (row - entry.rows.start) as i32;
        from.le(nth) & to.gt(nth)
    }

    pub fn size(&self, row: usize) -> Num {
        self.entry(row).size.get()
    }

    fn entry(&self, row: usize) -> &Attendance {
        &self.0[self.0.partition_point(|entry| entry.rows.end <= row)]
    }

    /// Whether the drawn count reaches this row.
    pub fn exists(&self, row: usize) -> Flag {
        let entry = self.entry(row);
        entry.size.get().gt((row - entry.rows.start) as i32)
    }

    pub fn has_latecomers(&self) -> bool {
        self.0.iter().any(|entry| entry.muster.arrives > 1)
    }

    /// Starts the wait for a band, before the first round.
    pub fn expect(&self, row: usize) {
        let entry = self.entry(row);
        if entry.muster.arrives > 1 {
            entry.due.set(entry.muster.arrives);
        }
    }

    /// Rounds that must yet begin before it is here.
    pub fn due(&self, who: Who) -> Num {
        let of_rows = |entry: &Attendance| vec![entry.due.get(); entry.rows.len()];
        match who.fixed() {
            _ if !self.has_latecomers() => Num::ZERO,
            Some(row) => self.entry(row as usize).due.get(),
            None => pick(who, self.0.iter().flat_map(of_rows)),
        }
    }

    pub fn is_awaited(&self, who: Who) -> Flag {
        self.due(who).gt(0)
    }

    /// Says for each row whether this is the round of its band's arrival.
    pub fn begin_round(&self) -> Vec<Flag> {
        let each = self.0.iter().flat_map(|entry| {
            let due = entry.due.get();
            entry.due.set((due - 1).max(0));
            vec![due.is(1); entry.rows.len()]
        });
        each.collect()
    }
}
