//! A fight, one combatant's turn at a time, on the [`combat`] kit. HP is counted in halves.
//!
//! What a combatant can do is listed in [`manoeuvres`], and what can befall it in [`statuses`].

mod actions;
mod advice;
mod arena;
mod arms;
mod best;
mod ground;
mod group;
mod guns;
mod harm;
mod initiative;
mod manoeuvres;
mod measures;
mod one_attack;
mod own_actions;
mod round;
mod scenes;
mod situation;
mod state;
mod statuses;
mod story;
mod strike;
mod tactics;
mod targeting;
mod tidy;
mod willpower;

use std::cell::{Cell, RefCell};

use arms::Arms;
pub use manoeuvres::Action;
use state::State;

use super::house::{HouseRules, Numbers};
use super::setup::{Encounter, Group, Spend, Tactics};
use crate::games::combat::rules::{self, Referee};
use crate::games::combat::{self, Ledger, Who};
use crate::program::{Num, Oversize, Rules, Script, Var};
use crate::text::{Language, Text};

type Roster<'a> = combat::Roster<'a, Group>;
type Band<'a> = combat::Band<'a, Group>;

/// An action that is counted.
#[derive(Clone, Copy)]
enum Deed {
    BuiltIn(Action),
    Own(usize),
}

struct Fight<'a> {
    spec: &'a Encounter,
    rules: &'a HouseRules,
    numbers: &'a Numbers,
    roster: Roster<'a>,
    scenes: i32,
    arms: Arms<'a>,
    state: State,
    /// More points of damage than this change nothing.
    most_points: i32,
    /// None for a single attack, which keeps no totals and doesn't cap its damage.
    ledger: Option<Ledger<Deed>>,
    referee: Referee<'a>,
    /// While an attack is recorded: who makes it with which arm, and its blows so far.
    wielded: Cell<Option<(Who, Num)>>,
    blows: RefCell<Vec<rules::Blow>>,
    /// A `change` is being recorded.
    is_changing: Cell<bool>,
    /// What comes before a round's first turn is being recorded.
    is_opening: Cell<bool>,
    /// For a single attack: the half HP that the user's rules deal to its target.
    harm_to_target: Option<Var>,
}

impl<'a> Fight<'a> {
    fn new(spec: &'a Encounter, most_points: i32) -> Self {
        let roster = Roster::new(&spec.groups);
        let arms = Arms::new(&roster);
        let state = State::new(spec, &roster, &arms, most_points);
        let (rules, numbers, scenes) = (&spec.rules, &spec.rules.numbers, spec.scenes());
        Self {
            referee: Referee::new(&spec.book, &roster),
            wielded: Cell::default(),
            blows: RefCell::default(),
            is_changing: Cell::default(),
            is_opening: Cell::default(),
            harm_to_target: None,
            spec,
            rules,
            numbers,
            roster,
            scenes,
            arms,
            state,
            most_points,
            ledger: None,
        }
    }
}

impl Rules for Encounter {
    fn record(&self, script: &mut Script) {
        let mut fight = Fight::new(self, harm::points_to_fell_anyone(self));
        fight.ledger = Some(fight.open_ledger());
        script.setup(|| fight.begin());
        script.step(self.max_rounds * fight.scenes, || fight.play_turn());
        script.tidy(|| fight.tidy());
        script.situation(|| fight.tell_situation());
        script.finish(|sheet| fight.measure(sheet));
    }

    fn remedy(&self, too_large_for: Oversize) -> Option<Text> {
        self.advice(too_large_for)
    }

    fn readings(&self, language: Language) -> Vec<String> {
        let mut readings = self.rules.readings(language);
        for weapon in self.groups.iter().flat_map(|own| own.arms()) {
            let key = format!("{}.successes", weapon.name);
            let reading = weapon.successes.as_ref().map(|own| own.reading(&key, language));
            readings.extend(reading.filter(|own| !readings.contains(own)));
        }
        [readings, self.book.readings(language)].concat()
    }

    fn is_smart(&self) -> bool {
        self.groups.iter().any(|group| group.is_smart && group.count > 0)
    }

    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        self.groups.iter().find(|group| group.plays_best() && group.count > 0)?;
        let mut plain = self.clone();
        for group in plain.groups.iter_mut().filter(|group| group.plays_best()) {
            group.tactics = Tactics::List(Vec::new());
            group.own_choices.clear();
            if group.spend == Spend::Any {
                group.spend = Spend::Attack;
            }
        }
        Some(Box::new(plain))
    }
}
