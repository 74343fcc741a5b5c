//! Whose turn it is.

use super::roster::who;
use super::state::last_round_seen;
use super::{Fight, Who};
use crate::games::pool::setup::Spend;
use crate::lanes::{Flag, Num, end_trial, first_after, tell, tick, when};

impl Fight<'_> {
    pub(super) fn play_turn(&self) {
        let state = &self.state;
        let begins = state.round_begins.get();
        when(begins, || {
            tell!("Round ", state.round.get());
            self.spend_for_the_round();
            if self.roster.anyone(|group| group.may_spend_on(Spend::Initiative)) {
                self.give_first_turn();
            }
            state.round_begins.set(false);
        });
        // As a step of its own, that decision adds to the ways a turn can go, and doesn't multiply them.
        when(!(begins & self.decides_for_the_round()), || self.finish_turn());
    }

    /// Whether best play has Willpower to spend as a round begins.
    pub(super) fn decides_for_the_round(&self) -> Flag {
        let spenders = self.roster.all().filter(|&row| {
            let group = self.roster.rows[row];
            group.plays_best()
                && (group.may_spend_on(Spend::Defense) || group.may_spend_on(Spend::Initiative))
        });
        Flag::any(spenders.map(|row| self.state.willpower.get(who(row)).gt(0)))
    }

    fn finish_turn(&self) {
        let state = &self.state;
        self.take_turn(state.actor.get());
        let is_over = state.standing[0].get().min(state.standing[1].get()).is(0);
        when(!is_over, || self.pass_turn());
        when(is_over, || self.end_scene());
    }

    pub(super) fn give_first_turn(&self) {
        let past_the_last =
            self.roster.all().map(|row| self.state.place(who(row)).span().most + 1).max();
        let past_the_last = past_the_last.unwrap_or(1);
        let (actor, place) = self.next_after(past_the_last.into());
        self.give_turn((actor, place.min(past_the_last - 1)));
    }

    /// The next in the turn order that is still in, going round to the first; and its place.
    pub(super) fn next_after(&self, place: Num) -> (Who, Num) {
        let rows = self.roster.all().map(who);
        first_after(place, rows.map(|row| (self.state.place(row), self.state.fighting_hp(row))))
    }

    fn give_turn(&self, (actor, place): (Who, Num)) {
        self.state.actor.set(actor);
        self.state.turn.set(place);
    }

    fn pass_turn(&self) {
        let state = &self.state;
        let turn = state.turn.get();
        self.give_turn(self.next_after(turn));
        let went_round = state.turn.get().lt(turn);
        state.round_begins.set(went_round);
        when(went_round, || self.end_round());
    }

    fn end_round(&self) {
        let (state, last) = (&self.state, self.spec.max_rounds);
        for row in self.roster.all() {
            state.dazed.row(row).set((state.dazed.row(row).get() - 1).max(0));
            state.braced.row(row).set(false);
            state.hasty.row(row).set(false);
        }
        let was_last = state.round.get().is(last);
        when(was_last, || tell!("Time runs out with the fight unfinished."));
        // With one scene the engine's clock is the round, and the exact engine's states needn't hold it.
        when(was_last & (self.roster.scenes > 1), end_trial);
        state.round.set((state.round.get() + 1).min(last));
        state.round_seen.set((state.round_seen.get() + 1).min(last_round_seen(self.spec)));
        tick();
    }
}
