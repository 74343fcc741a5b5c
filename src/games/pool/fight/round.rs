//! Whose turn it is.

use super::Fight;
use crate::games::combat::who;
use crate::games::pool::setup::Spend;
use crate::program::{Flag, end_trial, tell, tick, when};

impl Fight<'_> {
    pub(super) fn play_turn(&self) {
        let state = &self.state;
        let begins = state.turn.begins_round.get();
        when(begins, || {
            tell!("Round ", state.round.get());
            self.spend_for_the_round();
            if self.roster.anyone(&|group| group.may_spend_on(Spend::Initiative)) {
                self.state.turn.give_to_first(&self.state);
            }
            state.turn.begins_round.set(false);
        });
        // As a step of its own, that decision adds to the ways that a turn can go, and does not
        // multiply them.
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
        self.take_turn(state.turn.actor.get());
        let is_over = state.standing.is_either_gone();
        when(!is_over, || when(state.turn.pass(state), || self.end_round()));
        when(is_over, || self.end_scene());
    }

    fn end_round(&self) {
        let (state, last) = (&self.state, self.spec.max_rounds);
        self.count_down_statuses();
        let was_last = state.round.get().is(last);
        when(was_last, || tell!("Time runs out with the fight unfinished."));
        // With one scene the engine's clock is the round, so exact states needn't hold it.
        when(was_last & (self.scenes > 1), end_trial);
        state.round.set((state.round.get() + 1).min(last));
        state.round_seen.set((state.round_seen.get() + 1).min(self.spec.last_round_seen()));
        tick();
    }
}
