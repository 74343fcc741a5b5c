//! The longer effects of manoeuvres, and those that several share.

use crate::games::combat::{Lineup, Who};
use crate::games::pool::fight::Fight;
use crate::games::pool::fight::state::Out;
use crate::games::pool::fight::targeting::Outlook;
use crate::games::pool::setup::{Action, Group, Stance};
use crate::program::{Flag, odds, tell, when};
use crate::text::{Text, text};

impl Fight<'_> {
    pub(super) fn tell_effect(&self, target: Who, text: impl Into<Text>) {
        tell!("    {target} {text}", target = self.roster.name(target), text = text.into());
    }

    /// Whether one can run, with a gun or best play there to mind it. Elsewhere the rule that
    /// ends a run would only cost time, and change a seed's digits.
    fn running_matters(&self) -> bool {
        let anyone = |test: fn(&Group) -> bool| self.roster.anyone(&test);
        (self.spec.distance > 0 || anyone(|group| group.may(Action::Push)))
            && anyone(|group| group.plays_best() || group.weapons().any(|weapon| weapon.ranged))
    }

    pub(super) fn fall(&self, faller: Who) {
        let body = &self.state.body;
        body.prone.set(faller, true);
        if self.running_matters() {
            let was_running = self.state.has_stance(faller, Stance::Running);
            when(was_running, || body.stance.set(faller, Stance::None as i32));
        }
        self.lose_actions(faller);
        self.tell_effect(faller, text!("falls"));
    }

    /// This round's action, if it is still to come, and the next round's.
    pub(super) fn lose_actions(&self, loser: Who) {
        let (state, body) = (&self.state, &self.state.body);
        let lost = state.place(loser).gt(state.turn.place.get()).count() + self.numbers.fall_rounds;
        let lost = lost.max(body.lost_actions.get(loser));
        body.lost_actions.set(loser, lost);
        when(lost.is(0), || body.prone.set(loser, false));
    }

    pub(super) fn knock_out(&self, actor: Who, target: Who) {
        let works = odds(self.rules.knockout);
        tell!(
            "    {target}{note}",
            target = self.roster.name(target),
            note = Text::either(works, text!(" is knocked out"), text!(" shakes off the knockout"))
        );
        when(works, || {
            self.state.out.set(target, Out::Senseless as i32);
            self.leave(target);
            self.referee.fell(target, actor);
        });
    }

    pub(super) fn finish_off(&self, outlook: &Outlook) {
        let (state, actor, (_, victim)) = (&self.state, outlook.actor, self.helpless(outlook));
        self.move_closer(actor, self.gap(actor, victim), text!("moves"));
        self.break_cover(actor, Flag::TRUE);
        tell!(
            "  {who} finishes off {victim}",
            who = self.roster.name(actor),
            victim = self.roster.name(victim)
        );
        if let Some(ledger) = &self.ledger {
            ledger.dealt(&self.roster, actor, state.hp.get(victim));
        }
        state.hp.set(victim, 0);
        state.out.set(victim, Out::No as i32);
        when(!self.roster.is_foe(actor) & self.rules.humanity, || {
            state.dealt_aggravated.set(actor, true)
        });
        self.die(victim);
    }
}
