//! Running totals for each group, which tell why a fight went as it did.

use super::{Roster, Who};
use crate::program::{Counter, Flag, Num};

/// One group's totals, in a game whose actions are `A`.
pub struct Account<A> {
    pub(super) dead: Counter,
    /// HP taken off its enemies.
    pub(super) damage: Counter,
    pub(super) actions: Vec<(A, Counter)>,
    pub(super) tactics: Vec<Counter>,
}

impl<A> Account<A> {
    /// `turns` and `damage` are the most that its members can come to between them.
    pub fn new(members: i32, turns: i32, damage: i32, actions: Vec<A>, tactics: usize) -> Self {
        Self {
            dead: Counter::new("dead", members),
            damage: Counter::new("damage_by", damage),
            actions: actions.into_iter().map(|own| (own, Counter::new("used", turns))).collect(),
            // One that takes no action can be followed by another in the same turn.
            tactics: (0..tactics).map(|_| Counter::new("tactic", 2 * turns)).collect(),
        }
    }

    pub fn took_tactic(&self, number: usize, taken: Flag) {
        self.tactics[number].add(taken.count());
    }
}

/// An account for each band of the roster.
pub struct Ledger<A>(pub Vec<Account<A>>);

impl<A: Copy> Ledger<A> {
    pub fn dealt<G>(&self, roster: &Roster<G>, source: Who, damage: Num) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            account.damage.add(damage.only_if(band.has(source)));
        }
    }

    pub fn died<G>(&self, roster: &Roster<G>, victim: Who) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            account.dead.add(band.has(victim).count());
        }
    }

    pub fn acted<G>(&self, roster: &Roster<G>, actor: Who, takes: &dyn Fn(A) -> Flag) {
        for (account, band) in self.0.iter().zip(&roster.bands) {
            let is_theirs = band.has(actor);
            for &(action, uses) in &account.actions {
                uses.add((is_theirs & takes(action)).count());
            }
        }
    }
}
