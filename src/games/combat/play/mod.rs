//! The fight loop: its state, and who is in.

mod best;
mod harm;
mod measures;
mod order;
mod plan;
mod round;
mod scenes;
mod story;
mod targets;

use std::cell::Cell;
use std::ops::Range;

use derive_more::Deref;
use measures::Account;
pub use measures::{DEAD, LOSS, METRICS, SCENES_WON, UNFINISHED, WIN};
use order::TurnOrder;
pub use plan::Plan;
use plan::Repeat;
use round::Schedule;
pub use story::detail;

use super::muster::RollCall;
use super::rules::{Arena, Referee, Sort, Symbol, What};
use super::{Roster, Ruleset, Setup, Side, Who, who};
use crate::program::{Flag, Num, Script, Var, Vars, when};
use crate::text::Text;

/// Why one who may have HP left is out of the fight. The last two are down.
#[derive(Clone, Copy)]
pub enum Out {
    No,
    Fled,
    /// A drawn count left it out, or its game has sent it away.
    Left,
    /// Its scene has not begun.
    Waiting,
    /// By something else than its HP.
    Felled,
    /// Kept only where it matters after the scene.
    Dead,
}

/// A fight as it is recorded. It derefs to its game's state.
#[derive(Deref)]
pub struct Fight<'a, R: Ruleset> {
    pub spec: &'a Setup<R>,
    pub roster: Roster<'a, R>,
    pub referee: Referee<'a>,
    #[deref]
    pub game: R::State<'a>,
    pub scenes: i32,
    hp: Vars,
    out: Vars,
    /// How many of each side are in the fight, or yet to arrive.
    standing: [Var; 2],
    roll_call: RollCall,
    order: TurnOrder,
    schedule: Schedule,
    repeat: Repeat,
    round: Var,
    /// The round, up to the last that any rule can tell from the next.
    round_seen: Var,
    scene: Var,
    /// An account for each band, if totals are kept.
    ledger: Vec<Account<R::Action>>,
    /// What comes before a round's order is settled is being recorded.
    is_opening: Cell<bool>,
    /// A `change` is being recorded.
    is_changing: Cell<bool>,
}

impl<'a, R: Ruleset> Fight<'a, R> {
    pub(super) fn record(spec: &'a Setup<R>, script: &mut Script) {
        let mut fight = Self::new(spec);
        fight.ledger = fight.open_ledger();
        script.setup(|| fight.begin());
        script.step(spec.max_rounds * fight.scenes, || fight.step());
        script.tidy(|| fight.tidy());
        script.situation(|| fight.tell_situation());
        script.finish(|card| fight.measure(card));
    }

    /// It keeps no totals, so a setup can play a turn of it.
    pub fn new(spec: &'a Setup<R>) -> Self {
        let (roster, scenes) = (Roster::new(&spec.groups), spec.scenes());
        let size = |side| roster.side(side).len() as i32;
        let order = TurnOrder::new(spec, &roster);
        Self {
            spec,
            scenes,
            hp: roster.vars("hp_left", &|group| R::PER_HP * R::hp_range(group).most),
            out: roster.vars("out", &|_| Out::Dead as i32),
            game: R::declare(spec, &roster),
            standing: Side::BOTH.map(|side| Var::new("standing", 0..=size(side), size(side))),
            roll_call: RollCall::new(&roster),
            schedule: Schedule::new(spec, &roster, &order),
            order,
            repeat: Repeat::new(spec),
            round: Var::new("round", 1..=spec.max_rounds, 1),
            round_seen: Var::new("round_seen", 1..=last_round_seen(spec), 1),
            scene: Var::new("scene", 1..=scenes, 1),
            referee: Referee::new(&spec.book, &roster),
            ledger: Vec::new(),
            is_opening: Cell::default(),
            is_changing: Cell::default(),
            roster,
        }
    }

    pub fn name(&self, who: Who) -> Text {
        self.roster.name(who)
    }

    /// Whether its group's count reaches this row.
    pub fn exists(&self, row: usize) -> Flag {
        self.roll_call.exists(row)
    }

    pub fn is_out(&self, who: Who, how: Out) -> Flag {
        self.out.get(who).is(how as i32)
    }

    /// Its HP if it is in the fight or yet to arrive, and else 0.
    fn listed_hp(&self, who: Who) -> Num {
        self.hp.get(who).only_if(self.is_out(who, Out::No))
    }

    /// It has a place in the turn order.
    pub fn is_listed(&self, who: Who) -> Flag {
        self.listed_hp(who).gt(0)
    }

    /// Its HP if it is in the fight, and else 0.
    pub fn fighting_hp(&self, who: Who) -> Num {
        self.listed_hp(who).only_if(!self.roll_call.is_awaited(who))
    }

    /// How many of a side are in the fight, or yet to arrive.
    pub fn standing(&self, side: Side) -> Num {
        self.standing[side as usize].get()
    }

    /// The same without those who are yet to arrive.
    pub fn present(&self, side: Side) -> Num {
        let rows = self.roster.side(side).map(who);
        let late = rows.filter(|&row| self.roll_call.is_awaited(row).is_possible());
        let awaited = late.map(|row| self.roll_call.is_awaited(row) & self.is_listed(row));
        awaited.fold(self.standing(side), |left, is_awaited| (left - is_awaited.count()).max(0))
    }

    pub fn enemies_present(&self, who: Who) -> Num {
        self.roster.by_side(who, &|side| self.present(side.enemy()))
    }

    /// For one who is in a fight that goes on.
    pub fn faces_anyone(&self, who: Who) -> Flag {
        if self.has_latecomers() { self.enemies_present(who).gt(0) } else { Flag::TRUE }
    }

    pub fn has_latecomers(&self) -> bool {
        self.roll_call.has_latecomers()
    }

    /// If both sides go out together, the party has lost.
    fn is_won(&self) -> Flag {
        self.standing(Side::Foes).is(0) & !self.standing(Side::Party).is(0)
    }

    fn is_either_gone(&self) -> Flag {
        self.standing(Side::Party).min(self.standing(Side::Foes)).is(0)
    }

    /// What each ability adds to a term of `who`, who is dealing with `other`.
    pub fn changes(&self, term: &str, who: Who, other: Who) -> Vec<(&str, Num)> {
        // A change to one term may read another that has the first in it.
        if self.is_changing.replace(true) {
            return Vec::new();
        }
        let changes = self.referee.changes(self, term, who, other);
        self.is_changing.set(false);
        changes
    }

    /// A stat that is `value` by the spec, as abilities leave it.
    pub fn changed(&self, term: &str, value: Num, who: Who, other: Who) -> Num {
        let changes = self.changes(term, who, other).into_iter().map(|(_, change)| change);
        let Some(change) = changes.reduce(|sum, change| sum + change) else { return value };
        match self.spec.book.sort(self.spec.book.term(term)) {
            Sort::Stat { floor } => (value + change).max(floor),
            _ => value + change,
        }
    }

    /// Erases what can no longer matter, so that the exact engine has fewer states to tell apart.
    fn tidy(&self) {
        self.tidy_order();
        R::tidy(self);
        let kept = self.spec.game.kept_tracks();
        for (row, group) in self.roster.rows.iter().enumerate() {
            when(!self.is_listed(who(row)) & !self.is_out(who(row), Out::Waiting), || {
                self.referee.forget(row, &kept);
                R::forget(self, row, group.side == Side::Party && self.has_a_sequel());
            });
        }
    }

    /// What became of the party's members matters after a scene.
    fn has_a_sequel(&self) -> bool {
        self.scenes > 1 || self.spec.game.minds_the_fallen()
    }
}

fn last_round_seen<R: Ruleset>(spec: &Setup<R>) -> i32 {
    let round = Symbol { what: What::Round, of_target: false };
    let tests = spec.present().flat_map(|group| {
        let of_tactics = group.tactics.list.iter().flat_map(|tactic| [&tactic.when, &tactic.among]);
        of_tactics.flatten().chain(R::conditions(group))
    });
    let horizon = tests.map(|test| test.horizon(&round)).fold(spec.book.horizon(round), f64::max);
    (horizon + 1.0).min(spec.max_rounds.into()) as i32
}

impl<R: Ruleset> Arena for Fight<'_, R> {
    fn hp(&self, who: Who) -> Num {
        self.hp.get(who)
    }

    fn is_in(&self, who: Who) -> Flag {
        self.fighting_hp(who).gt(0)
    }

    fn is_down(&self, who: Who) -> Flag {
        self.hp.get(who).is(0) | self.out.get(who).ge(Out::Felled as i32)
    }

    fn read(&self, what: What, who: Who, other: Who) -> Num {
        match what {
            What::Hp => self.hp.get(who),
            What::MaxHp => R::max_hp(self, who),
            What::Round => self.round_seen.get(),
            What::Scene => self.scene.get(),
            What::Foes => self.enemies_present(who),
            What::Allies => {
                let side = self.roster.by_side(who, &|side| self.present(side));
                (side - self.is_in(who).count()).max(0)
            }
            What::Standing(group) => {
                self.roster.rows_of(group).map(|row| self.is_in(super::who(row)).count()).sum()
            }
            What::Track(track) => self.referee.track(track, who),
            What::Term(term) => (self.spec.terms[term].read)(self, who, other),
        }
    }

    fn write(&self, term: usize, source: Who, whom: Who, value: Num) {
        let write = self.spec.terms[term].write.expect("a step can change only such a term");
        write(self, source, whom, value);
    }

    fn harm(&self, source: Who, victim: Who, amount: Num) {
        R::harm(self, source, victim, amount);
    }

    fn heal(&self, who: Who, amount: Num) {
        self.hp.set(who, (self.hp.get(who) + amount).min(R::max_hp(self, who) * R::PER_HP));
        R::after_healing(self, who);
    }

    fn choose(&self, chooser: Who, is_ally: bool, fits: &dyn Fn(usize) -> Flag) -> Who {
        self.pick_by_rule(chooser, is_ally, &|group| group.target, fits)
    }

    fn in_turn_order(&self, rows: Range<usize>, is_met: &[Flag]) -> Vec<(Flag, Who)> {
        self.members_in_order(rows, is_met)
    }

    fn rank(&self, row: usize) -> Num {
        if self.roster.bands.iter().all(|band| self.is_in_order(band.group)) {
            return Num::from(1);
        }
        let (band, places) = (self.roster.band(row), 2 * self.roster.rows.len());
        self.place(who(row)) + (band.rows.start * places) as i32 + 1
    }

    fn is_in_force(&self, ability: usize, who: Who) -> Flag {
        R::is_in_force(self, ability, who)
    }

    fn after_step(&self, source: Who, whom: Who) {
        self.test_out(Some(source), Some(whom));
    }
}
