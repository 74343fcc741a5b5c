//! Losing HP, and leaving the fight.

use super::{Fight, Out};
use crate::games::combat::rules::Arena;
use crate::games::combat::{Ruleset, Side, Who, who};
use crate::program::{Flag, Num, tell, when};
use crate::text::{Text, text};

impl<R: Ruleset> Fight<'_, R> {
    /// Takes up to `damage` units of HP, and gives those that were lost and those that are left.
    /// They count for `source` where it `is_hostile`.
    pub fn lose_hp(&self, source: Who, victim: Who, damage: Num, is_hostile: Flag) -> (Num, Num) {
        let before = self.hp.get(victim);
        let (lost, left) = (damage.min(before), (before - damage).max(0));
        self.hp.set(victim, left);
        self.count_damage(source, lost.only_if(is_hostile));
        (lost, left)
    }

    /// Plain harm, which kills at 0 HP.
    pub fn hurt(&self, source: Who, victim: Who, amount: Num) {
        let (lost, left) =
            self.lose_hp(source, victim, amount, self.roster.are_enemies(source, victim));
        tell!(self.harm_in_words(victim, amount, lost, left));
        when(left.is(0), || self.go_down(source, victim, Flag::TRUE));
    }

    fn harm_in_words(&self, victim: Who, amount: Num, lost: Num, left: Num) -> Text {
        let (who, is_hurt, is_down) = (self.name(victim), amount.gt(0), left.is(0));
        let [amount, before, left] =
            [amount, lost + left, left].map(|hp| Text::parts(hp, R::PER_HP));
        let lines = vec![
            text!("    {who} loses no HP", who),
            text!(
                "    {who} takes {amount}: from {before} to {left} HP",
                who,
                amount,
                before,
                left
            ),
            text!(
                "    {who} takes {amount}: from {before} to 0 HP, and is down",
                who,
                amount,
                before
            ),
        ];
        Text::one_of(is_down.select(2, is_hurt.count()), lines)
    }

    /// For one who was in, and has no HP left.
    pub fn go_down(&self, source: Who, victim: Who, is_dead: Flag) {
        when(is_dead, || self.die(victim));
        self.leave(victim);
        self.referee.fell(victim, source);
    }

    /// The same for one who keeps its HP.
    pub fn fell(&self, source: Who, victim: Who, is_dead: Flag) {
        self.out.set(victim, Out::Felled as i32);
        self.go_down(source, victim, is_dead);
    }

    /// Kills one who was felled and lives.
    pub fn finish_off(&self, source: Who, victim: Who) {
        self.lose_hp(source, victim, self.hp.get(victim), Flag::TRUE);
        self.out.set(victim, Out::No as i32);
        self.die(victim);
    }

    pub fn flee(&self, who: Who) {
        self.out.set(who, Out::Fled as i32);
        self.leave(who);
        self.test_out_now(Some(who));
    }

    /// As a scene ends: it takes no part in any other.
    pub fn dismiss(&self, who: Who) {
        self.out.set(who, Out::Left as i32);
    }

    fn die(&self, victim: Who) {
        self.count_death(victim);
        let is_missed = !self.roster.is_foe(victim) & self.has_a_sequel();
        when(is_missed, || self.out.set(victim, Out::Dead as i32));
    }

    fn leave(&self, leaver: Who) {
        let is_foe = self.roster.is_foe(leaver);
        for (side, loses) in [(Side::Party, !is_foe), (Side::Foes, is_foe)] {
            when(loses, || self.standing[side as usize].set((self.standing(side) - 1).max(0)));
        }
        R::after_leaving(self, leaver);
    }

    /// Takes down those of whom the game's `out` now holds. With `changed`, only that one's
    /// numbers can be new.
    pub(super) fn test_out(&self, source: Option<Who>, changed: Option<Who>) {
        let Some(out) = self.spec.game.out() else { return };
        let test = |victim: Who| {
            when(self.is_in(victim), || {
                when(self.referee.reckon(self, out, victim).gt(0), || {
                    tell!("    {who} is down", who = self.name(victim));
                    self.fell(source.unwrap_or(victim), victim, Flag::TRUE);
                });
            });
        };
        let book = &self.spec.book;
        if !book.names_in(out).any(|what| book.follows_others(what)) {
            return changed.map_or_else(|| self.roster.all().map(who).for_each(test), test);
        }
        for band in &self.roster.bands {
            let everyone = vec![Flag::TRUE; band.rows.len()];
            for (is_found, member) in self.members_in_order(band.rows.clone(), &everyone) {
                when(is_found, || test(member));
            }
        }
    }

    /// The same after a change that no step made, with the events that follow.
    pub(super) fn test_out_now(&self, changed: Option<Who>) {
        if self.spec.game.out().is_some() {
            self.test_out(None, changed);
            self.referee.settle(self, self.roster.rows.len());
        }
    }
}
