//! Whose turn it is.

use super::Fight;
use super::strike::Blow;
use crate::games::combat::rules::Event;
use crate::games::combat::{Lineup, Who, who};
use crate::games::pool::setup::{Group, Side, Spend};
use crate::program::{Flag, Num, Purpose, end_trial, purpose, tell, tick, when};

impl Fight<'_> {
    pub(super) fn play_turn(&self) {
        let opens = self.state.opens_round.get();
        self.is_opening.set(true);
        when(opens, || self.open_round());
        self.is_opening.set(false);
        when(!(opens & self.is_staged()), || self.go_on());
    }

    /// Whether what comes before an action is a step of its own. The solver needs that to keep
    /// the ways that a step can go few, and a player to see it before deciding.
    pub(super) fn is_staged(&self) -> bool {
        purpose() == Purpose::Solve || self.roster.anyone(&Group::plays_best)
    }

    fn open_round(&self) {
        let state = &self.state;
        tell!("Round {round}", round = state.round.get());
        state.opens_round.set(false);
        let is_first = state.opens_scene.get();
        state.opens_scene.set(false);
        self.welcome(&state.roll_call.begin_round());
        self.referee.reset_tracks();
        when(is_first, || self.referee.fire_for_all(self, Event::FightStart));
        self.referee.fire_for_all(self, Event::RoundStart);
        let rolls = (is_first | self.spec.reorders()) & self.spec.rolls_late();
        for scene in 1..=self.scenes {
            when(rolls & state.scene.get().is(scene), || self.roll_initiative(scene));
        }
        if self.spec.rolls_late() || self.spec.has_round_events() {
            state.turn.give_to_first(state);
        }
        when(rolls, || self.tell_initiative());
    }

    pub(super) fn expect_new_round(&self) {
        if self.spec.opens_rounds() {
            self.state.opens_round.set(true);
        }
    }

    /// How many of a side are in the fight, without those who are yet to arrive.
    pub(super) fn present(&self, side: Side) -> Num {
        let state = &self.state;
        let rows = self.roster.side(side).map(who);
        let late = rows.filter(|&row| state.roll_call.is_awaited(row).is_possible());
        let awaited = late.map(|row| state.roll_call.is_awaited(row) & state.is_listed(row));
        awaited.fold(state.standing.of(side), |left, own| (left - own.count()).max(0))
    }

    pub(super) fn faces_anyone(&self, actor: Who) -> Flag {
        match self.state.roll_call.has_latecomers() {
            true => self.roster.by_side(actor, &|side| self.present(side.enemy()).gt(0)),
            false => Flag::TRUE,
        }
    }

    fn go_on(&self) {
        let state = &self.state;
        let is_on = if self.spec.has_round_events() {
            !state.standing.is_either_gone()
        } else {
            Flag::TRUE
        };
        let begins = state.turn.begins_round.get() & is_on;
        when(begins, || {
            if !self.spec.opens_rounds() {
                tell!("Round {round}", round = state.round.get());
            }
            self.spend_for_the_round();
            if self.roster.anyone(&|group| group.may_spend_on(Spend::Initiative)) {
                self.state.turn.give_to_first(&self.state);
            }
            state.turn.begins_round.set(false);
        });
        // As a step of its own, that decision adds to the ways that a turn can go, and does not
        // multiply them.
        when(!(begins & self.decides_for_the_round()), || self.finish_turn(is_on));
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

    /// The fight `is_on` unless the opening of the round has ended it.
    fn finish_turn(&self, is_on: Flag) {
        let state = &self.state;
        let actor = state.turn.actor.get();
        when(is_on & !state.roll_call.is_awaited(actor), || _ = self.play_actor(actor));
        let mut is_over = state.standing.is_either_gone();
        when(!is_over & !self.is_mid_turn(), || {
            when(state.turn.pass(state), || {
                self.referee.fire_for_all(self, Event::RoundEnd);
                when(self.goes_on_after(Event::RoundEnd), || self.end_round());
            })
        });
        is_over |= !self.goes_on_after(Event::RoundEnd);
        when(is_over, || self.end_scene());
    }

    fn goes_on_after(&self, event: Event) -> Flag {
        if self.has_event(event) { !self.state.standing.is_either_gone() } else { Flag::TRUE }
    }

    /// The actor's turn has begun in an earlier step, or goes on in the next.
    pub(super) fn is_mid_turn(&self) -> Flag {
        self.repeats() | self.state.has_begun.get()
    }

    /// Its action, between the events of its turn.
    pub(super) fn play_actor(&self, actor: Who) -> Blow {
        let (state, blow) = (&self.state, Blow::new());
        let (begins, mut acts) = (!self.is_mid_turn(), Flag::TRUE);
        when(begins, || {
            self.drop_stance(actor);
            self.referee.fire(self, Event::TurnStart, actor);
        });
        if self.has_event(Event::TurnStart) {
            acts = state.is_in(actor) & self.goes_on_after(Event::TurnStart);
            // A player decides with what those dice did in view.
            let pauses = begins & acts & self.roster.flag(actor, &Group::plays_best);
            state.has_begun.set(pauses);
            acts &= !pauses;
        }
        when(acts, || self.take_turn(actor, &blow));
        if self.has_own_rules() || !self.spec.book.tracks.is_empty() {
            when(!self.is_mid_turn() & !state.standing.is_either_gone(), || {
                self.referee.fire(self, Event::TurnEnd, actor);
                self.referee.fade_tracks(actor);
            });
        }
        blow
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
        self.expect_new_round();
        tick();
    }
}
