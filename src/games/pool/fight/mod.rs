//! A fight, one combatant's turn at a time, on the [`combat`] kit. HP is counted in halves.
//!
//! What a combatant can do is listed in [`manoeuvres`], and what can befall it in [`statuses`].

mod actions;
mod advice;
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

use arms::Arms;
pub use manoeuvres::Action;
use state::State;

use super::house::{HouseRules, Numbers};
use super::setup::{Encounter, Group, Spend, Tactics};
use crate::games::combat::{self, Ledger};
use crate::program::{Oversize, Rules, Script};

type Roster<'a> = combat::Roster<'a, Group>;
type Band<'a> = combat::Band<'a, Group>;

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
    ledger: Option<Ledger<Action>>,
}

impl<'a> Fight<'a> {
    fn new(spec: &'a Encounter, most_points: i32) -> Self {
        let roster = Roster::new(&spec.groups);
        let arms = Arms::new(&roster);
        let state = State::new(spec, &roster, &arms, most_points);
        let (rules, numbers, scenes) = (&spec.rules, &spec.rules.numbers, spec.scenes());
        Self { spec, rules, numbers, roster, scenes, arms, state, most_points, ledger: None }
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

    fn remedy(&self, too_large_for: Oversize) -> Option<String> {
        self.advice(too_large_for)
    }

    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        self.groups.iter().find(|group| group.plays_best() && group.count > 0)?;
        let mut plain = self.clone();
        for group in plain.groups.iter_mut().filter(|group| group.plays_best()) {
            group.tactics = Tactics::List(Vec::new());
            if group.spend == Spend::Any {
                group.spend = Spend::Attack;
            }
        }
        Some(Box::new(plain))
    }
}
