//! A fight, one combatant's turn at a time.
//!
//! Combatants are rows: the party's first, then the foes'. A `Who` is a row that differs
//! between trials, such as the one whose turn it is. HP is counted in halves.

mod actions;
mod arms;
mod best;
mod ground;
mod guns;
mod harm;
mod initiative;
mod ledger;
mod manoeuvres;
mod measures;
mod one_attack;
mod roster;
mod round;
mod scenes;
mod situation;
mod state;
mod strike;
mod tactics;
mod targeting;
mod tidy;
mod traits;
mod willpower;

use super::house::{HouseRules, Numbers};
use super::setup::{Encounter, Side, Spend, Tactics};
use crate::lanes::{Num, Rules, Script};
use arms::Arms;
use ledger::Ledger;
use roster::Roster;
use state::State;

type Who = Num;

struct Fight<'a> {
    spec: &'a Encounter,
    rules: &'a HouseRules,
    numbers: &'a Numbers,
    roster: Roster<'a>,
    arms: Arms<'a>,
    state: State,
    /// More points of damage than this change nothing.
    most_points: i32,
    /// None for a single attack, which keeps no totals and doesn't cap its damage.
    ledger: Option<Ledger>,
}

impl<'a> Fight<'a> {
    fn new(spec: &'a Encounter, most_points: i32) -> Self {
        let roster = Roster::new(spec);
        let arms = Arms::new(&roster);
        let state = State::new(spec, &roster, &arms, most_points);
        Self {
            spec,
            rules: &spec.rules,
            numbers: &spec.rules.numbers,
            roster,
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
        let ledger = Ledger::new(&fight);
        fight.ledger = Some(ledger.clone());
        script.setup(|| fight.begin());
        script.step(self.max_rounds * fight.roster.scenes, || fight.play_turn());
        script.tidy(|| fight.tidy());
        script.situation(|| fight.tell_situation());
        script.finish(|sheet| fight.measure(&ledger, sheet));
    }

    fn without_best_play(&self) -> Option<Box<dyn Rules>> {
        let is_best = |tactics: &Tactics| matches!(tactics, Tactics::Best(_));
        self.groups.iter().find(|group| is_best(&group.tactics) && group.count > 0)?;
        let mut plain = self.clone();
        for group in plain.groups.iter_mut().filter(|group| is_best(&group.tactics)) {
            group.tactics = Tactics::List(Vec::new());
            if group.spend == Spend::Any {
                group.spend = Spend::Attack;
            }
        }
        Some(Box::new(plain))
    }
}

impl Side {
    const BOTH: [Self; 2] = [Self::Party, Self::Foes];

    fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
