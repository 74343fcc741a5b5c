//! Running totals for each group, which tell why a fight went as it did.

use super::roster::Roster;
use super::tactics::Plan;
use super::{Fight, Who};
use crate::games::Named;
use crate::games::pool::house::Ammunition;
use crate::games::pool::setup::{Action, Group, Side, Tactic, Tactics};
use crate::lanes::{Counter, Flag, Num};

#[derive(Clone)]
pub struct Account {
    pub dead: Counter,
    /// Half HP taken off its enemies.
    pub damage: Counter,
    pub actions: Vec<(Action, Counter)>,
    pub tactics: Vec<Counter>,
}

/// An account for each band.
#[derive(Clone)]
pub struct Ledger(pub Vec<Account>);

impl Ledger {
    pub fn new(fight: &Fight) -> Self {
        let (roster, spec) = (&fight.roster, fight.spec);
        let accounts = roster.bands.iter().map(|band| {
            let group = band.group;
            let turns = group.count as i32
                * spec.max_rounds
                * if group.side == Side::Party { roster.scenes } else { 1 };
            let enemy_hp = roster
                .side(group.side.enemy())
                .map(|row| 2 * fight.state.full_hp.range(roster.rows[row]).end());
            let reloads =
                spec.rules.ammunition != Ammunition::Unlimited && fight.arms.most_ammo(group) > 0;
            let actions = Action::ALL
                .iter()
                .filter(|&&action| group.may(action) || (action == Action::Reload && reloads));
            Account {
                dead: Counter::new(group.count as i32),
                damage: Counter::new(enemy_hp.sum()),
                actions: actions.map(|&action| (action, Counter::new(turns))).collect(),
                tactics: listed(group).iter().map(|_| Counter::new(2 * turns)).collect(),
            }
        });
        Self(accounts.collect())
    }

    pub fn dealt(&self, roster: &Roster, source: Who, damage: Num) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            account.damage.add(damage.only_if(roster.is_in_band(source, band)));
        }
    }

    pub fn died(&self, roster: &Roster, victim: Who) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            account.dead.add(roster.is_in_band(victim, band).count());
        }
    }

    pub fn acted(&self, roster: &Roster, plan: &Plan) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            let is_theirs = roster.is_in_band(plan.outlook.actor, band);
            account
                .actions
                .iter()
                .for_each(|(action, uses)| uses.add((is_theirs & plan.is(*action)).count()));
        }
    }

    pub fn took_tactic(&self, band: usize, tactic: usize, taken: Flag) {
        self.0[band].tactics[tactic].add(taken.count());
    }
}

fn listed(group: &Group) -> &[Tactic] {
    if let Tactics::List(tactics) = &group.tactics { tactics } else { &[] }
}
