//! Running totals for each group, which tell why a fight went as it did.

use super::{Roster, Who, who};
use crate::program::{Counter, Flag, Num, Var, when};

/// One group's totals, in a game whose actions are `A`.
pub struct Account<A> {
    pub(super) dead: Counter,
    /// HP taken off its enemies.
    pub(super) damage: Counter,
    pub(super) actions: Vec<(A, Counter)>,
    pub(super) tactics: Vec<Counter>,
    /// Where the count is drawn: that, and whether the first member is dead.
    pub(super) drawn: Option<(Var, Var<Flag>)>,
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
            drawn: None,
        }
    }

    /// For a group whose size may be drawn.
    pub fn of_size(self, drawn: Option<Var>) -> Self {
        Self { drawn: drawn.map(|size| (size, Var::flag("first_is_dead", false))), ..self }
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
            match account.drawn {
                Some((_, is_dead)) => when(victim.is(who(band.rows.start)), || is_dead.set(true)),
                None => account.dead.add(band.has(victim).count()),
            }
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
