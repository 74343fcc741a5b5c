//! What manoeuvres add to the roll, and what they do in place of damage.

use super::state::Out;
use super::tactics::Plan;
use super::targeting::Outlook;
use super::{Fight, Who};
use crate::games::pool::roll::Dice;
use crate::games::pool::setup::{Action, Cover, Effect};
use crate::lanes::{Flag, Word, odds, tell, when};

impl Fight<'_> {
    pub(super) fn add_manoeuvre(&self, dice: &mut Dice, plan: &Plan) {
        let numbers = self.numbers;
        let is_called = plan.is_any(|action| {
            matches!(action, Action::Maim | Action::Shock | Action::Knockout | Action::CalledShot)
        });
        dice.add(plan.is(Action::AllOut).then(numbers.all_out_dice), "all-out");
        dice.add(plan.is(Action::Evasive).then(numbers.evasive_dice), "evasive");
        dice.add(is_called.then(numbers.called_dice), "called");
    }

    pub(super) fn apply_manoeuvre(&self, plan: &Plan, hit: Flag) {
        let (state, actor, target) = (&self.state, plan.outlook.actor, plan.target);
        let say = |text: &str| tell!("    ", self.roster.name(target), format!(" {text}"));
        let is_in = state.is_in(target);
        when(plan.is(Action::Charge), || {
            self.fall(actor);
            when(is_in, || self.fall(target));
        });
        let lands = |does: Flag, effect: &dyn Fn()| when(does & hit & is_in, effect);
        lands(plan.is(Action::Trip), &|| self.fall(target));
        lands(plan.is(Action::Push), &|| {
            state.advance.set(target, state.advance.get(target) - self.numbers.push_distance);
            state.cover.set(target, Cover::None as i32);
            self.release(target);
            say("is pushed back");
        });
        lands(plan.is(Action::Clinch) & !state.is_clinched(target), &|| {
            state.clinch.set(actor, target);
            state.clinch.set(target, actor);
            say("is held in a clinch");
        });
        lands(plan.is(Action::BreakFree), &|| {
            self.release(actor);
            say("loses its hold");
        });
        lands(plan.is(Action::Disarm) & self.is_armed(target), &|| {
            self.take_in_hand(target, self.roster.number(target, |group| self.arms.hands(group)));
            say("is disarmed");
        });
        lands(plan.is(Action::Daze), &|| {
            state.dazed.set(target, self.numbers.daze_rounds + 1);
            say("is dazed, and has no Defense");
        });
        lands(plan.inflicts(Effect::Maim), &|| {
            state.maimed.set(target, true);
            say("is maimed, and slowed");
        });
        lands(plan.inflicts(Effect::Shock), &|| {
            self.lose_actions(target);
            say("is in shock");
        });
        lands(plan.inflicts(Effect::Knockout), &|| {
            let works = odds(self.rules.knockout);
            tell!(
                "    ",
                self.roster.name(target),
                Word::either(works, " is knocked out", " shakes off the knockout")
            );
            when(works, || {
                state.out.set(target, Out::Senseless as i32);
                self.leave(target);
            });
        });
    }

    fn fall(&self, faller: Who) {
        self.state.prone.set(faller, true);
        self.lose_actions(faller);
        tell!("    ", self.roster.name(faller), " falls");
    }

    /// This round's action, if it is still to come, and the next round's.
    fn lose_actions(&self, loser: Who) {
        let state = &self.state;
        let lost = state.place(loser).gt(state.turn.get()).count() + self.numbers.fall_rounds;
        let lost = lost.max(state.lost_actions.get(loser));
        state.lost_actions.set(loser, lost);
        when(lost.is(0), || state.prone.set(loser, false));
    }

    /// Ends its clinch, if it is in one.
    pub(super) fn release(&self, held: Who) {
        let other = self.state.clinch.get(held);
        when(other.ge(0), || {
            self.state.clinch.set(other, -1);
            self.state.clinch.set(held, -1);
        });
    }

    pub(super) fn finish_off(&self, outlook: &Outlook) {
        let (state, actor, (_, victim)) = (&self.state, outlook.actor, self.helpless(outlook));
        self.move_closer(actor, self.gap(actor, victim), "moves");
        tell!("  ", self.roster.name(actor), " finishes off ", self.roster.name(victim));
        self.ledger
            .iter()
            .for_each(|ledger| ledger.dealt(&self.roster, actor, state.hp.get(victim)));
        state.hp.set(victim, 0);
        state.out.set(victim, Out::No as i32);
        when(!self.roster.is_foe(actor) & self.rules.humanity, || {
            state.dealt_aggravated.set(actor, true)
        });
        self.die(victim);
    }
}
