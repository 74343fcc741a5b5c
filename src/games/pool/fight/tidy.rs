//! Erases what can no longer matter, so that the exact engine has fewer states to tell apart.

use super::Fight;
use super::state::Out;
use crate::games::combat::{Lineup, close_up, who};
use crate::games::pool::setup::{Action, Side, Spend};
use crate::program::{Flag, Num, Var, when};

impl Fight<'_> {
    pub(super) fn tidy(&self) {
        let state = &self.state;
        // A foe who is knocked out lies where it fell in later scenes too, whose line starts anew.
        let leaves_bodies = self.scenes > 1
            && self
                .roster
                .anyone(&|group| group.side == Side::Party && group.may(Action::Knockout));
        let keeps_line = leaves_bodies || state.roll_call.has_latecomers();
        if self.roster.anyone(&|group| group.may(Action::Push)) && !keeps_line {
            self.bring_front_to_zero();
        }
        self.close_up_turn_order();
        let may_be_overtaken = self.roster.anyone(&|group| group.may_spend_on(Spend::Initiative));
        let is_looked_at = self.roster.anyone(&|group| group.may_spend_on(Spend::Defense));
        let is_unsure = state.turn.begins_round.get() & (may_be_overtaken || is_looked_at);
        when(!is_unsure & !state.opens_round.get() & !self.is_mid_turn(), || {
            self.drop_stance(state.turn.actor.get())
        });
        for (row, group) in self.roster.rows.iter().enumerate() {
            let me = who(row);
            let has_a_sequel =
                group.side == Side::Party && (self.scenes > 1 || self.rules.humanity);
            when(!state.is_listed(me) & !state.is_out(me, Out::Waiting), || {
                self.shake_off(row);
                self.referee.forget(row, &[]);
                [&state.weapon, &state.spare, &state.ammo, &state.cover]
                    .iter()
                    .for_each(|vars| vars.row(row).forget());
                when(!state.is_out(me, Out::Senseless), || state.advance.row(row).set(0));
                if !has_a_sequel {
                    state.stats().iter().for_each(|stat| stat.vars.row(row).forget());
                    [&state.willpower, &state.main_weapon]
                        .iter()
                        .for_each(|vars| vars.row(row).forget());
                }
            });
            when(state.gun.aim.get(me).is(0), || state.gun.aimed_shots.row(row).set(0));
        }
    }

    /// Pushing moves a fight along the line, but only the distances within it matter.
    fn bring_front_to_zero(&self) {
        let (state, shift) = (
            &self.state,
            self.front(Side::Party).only_if(self.state.standing.of(Side::Party).gt(0)),
        );
        for (row, group) in self.roster.rows.iter().enumerate() {
            let (me, advance) = (who(row), state.advance.row(row));
            let is_on_the_line = state.is_in(me) | state.is_out(me, Out::Senseless);
            when(is_on_the_line, || {
                advance.set(if group.side == Side::Party {
                    advance.get() - shift
                } else {
                    advance.get() + shift
                })
            });
        }
    }

    fn close_up_turn_order(&self) {
        let state = &self.state;
        let lasts = !(state.opens_round.get() & self.spec.reorders());
        let mut tickets: Vec<(Var, Num, Flag)> = Vec::new();
        for (row, group) in self.roster.rows.iter().enumerate() {
            let (me, [plain, hasty]) = (who(row), [0, 1].map(|which| state.places[which].row(row)));
            tickets.push((plain, plain.get(), state.is_listed(me) & lasts));
            if group.may_spend_on(Spend::Initiative) {
                tickets.push((
                    hasty,
                    hasty.get(),
                    state.is_listed(me)
                        & lasts
                        & (state.willpower.get(me).gt(0) | state.will.hasty.get(me)),
                ));
            }
        }
        close_up(&tickets);
        when(!lasts, || state.turn.actor.forget());
        state.turn.place.set(state.place(state.turn.actor.get()));
    }
}
