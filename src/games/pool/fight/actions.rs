//! One combatant's turn.

use super::state::Out;
use super::strike::Blow;
use super::tactics::Plan;
use super::{Fight, Who};
use crate::games::Named;
use crate::games::pool::roll::Dice;
use crate::games::pool::setup::{Action, Affinity, Stance};
use crate::lanes::{Flag, Local, Num, Word, tell, when};

impl Fight<'_> {
    pub(super) fn take_turn(&self, actor: Who) -> Blow {
        let state = &self.state;
        self.drop_stance(actor);
        let (blow, lost) = (Blow::new(), state.lost_actions.get(actor));
        when(lost.gt(0), || {
            tell!(
                "  ",
                self.roster.name(actor),
                Word::either(state.prone.get(actor), " is getting up", " loses its action")
            );
            state.lost_actions.set(actor, (lost - 1).max(0));
            when(lost.is(1), || state.prone.set(actor, false));
        });
        when(lost.is(0), || {
            self.change_to_mounted(actor);
            let plan = self.plan(actor);
            let goes_ahead = self.brave_covering_fire(&plan);
            let plan = plan.only_if(goes_ahead);
            self.ledger.iter().for_each(|ledger| ledger.acted(&self.roster, &plan));
            self.act(&plan, &blow);
        });
        state.flash_blind.set(actor, blow.flashed.get());
        blow
    }

    /// Ends what lasts until its next turn.
    pub(super) fn drop_stance(&self, actor: Who) {
        let state = &self.state;
        state.stance.set(actor, Stance::None as i32);
        state.guarded.set(actor, false);
        state.covering.set(actor, false);
        state.covering_points.set(actor, 0);
    }

    fn act(&self, plan: &Plan, blow: &Blow) {
        let (state, outlook, actor) = (&self.state, &plan.outlook, plan.outlook.actor);
        let name = || self.roster.name(actor);
        let attacks = plan.strikes() | plan.shoots();
        let spends = self.spend(
            actor,
            plan.willpower & (attacks | plan.is(Action::Flee) | plan.is_any(Action::has_no_roll)),
        );
        let is_stuck = plan.is(Action::Attack) & !attacks;
        let runs = is_stuck & !outlook.is_in_range();
        self.take_stance(plan, runs & outlook.run.gt(0));

        when(attacks, || self.attack(plan, spends, blow));
        when(runs, || self.move_closer(actor, outlook.run.min(outlook.nearest), "runs"));
        when(is_stuck & !runs, || tell!("  ", name(), " has nobody to shoot at"));
        when(plan.is(Action::Wait), || tell!("  ", name(), " waits"));
        when(plan.is(Action::Dodge), || tell!("  ", name(), " dodges"));
        when(plan.is(Action::Aim), || self.take_aim(outlook));
        when(plan.is(Action::Reload), || self.reload(outlook));
        when(plan.is(Action::Draw), || self.draw(actor));
        when(plan.is(Action::TakeCover), || self.take_cover(actor));
        when(plan.is(Action::Finish), || self.finish_off(outlook));
        when(plan.is(Action::Flee), || self.flee(plan, spends));
        when(spends & plan.is_any(Action::has_no_roll), || {
            state.guarded.set(actor, true);
            tell!("    and spends Willpower on Defense");
        });
    }

    fn take_stance(&self, plan: &Plan, runs: Flag) {
        let stances = [
            (plan.is(Action::AllOut), Stance::AllOut),
            (plan.is(Action::Evasive), Stance::Evasive),
            (plan.is(Action::Dodge), Stance::Dodge),
            (runs, Stance::Running),
        ];
        let stance: Num = stances
            .iter()
            .map(|&(takes, stance)| takes.then(stance as i32))
            .fold(Num::ZERO, Num::max);
        when(stance.gt(0), || self.state.stance.set(plan.outlook.actor, stance));
    }

    pub(super) fn take_cover(&self, actor: Who) {
        let cover = self
            .state
            .cover
            .get(actor)
            .max(self.roster.number(actor, |group| group.cover_nearby as i32));
        self.state.cover.set(actor, cover);
        tell!(
            "  ",
            self.roster.name(actor),
            Word::OneOf(
                cover,
                [" finds no cover", " takes partial cover", " takes full cover"]
                    .map(String::from)
                    .into()
            )
        );
    }

    fn flee(&self, plan: &Plan, willpower: Flag) {
        let actor = plan.outlook.actor;
        let (affinity, index) = (Local::<Num>::new(0), Local::<Num>::new(0));
        for (&with, &one) in plan.flees_with.iter().zip(Affinity::ALL) {
            when(with, || {
                affinity.set(self.affinity(actor, one));
                index.set(one as i32);
            });
        }
        let names = Affinity::ALL.iter().map(|one| one.name().to_owned());
        tell!(
            "  ",
            self.roster.name(actor),
            " tries to flee, with ",
            Word::OneOf(index.get(), names.collect())
        );
        let mut dice = Dice::new(affinity.get(), "affinity");
        self.add_surroundings(&mut dice, actor);
        dice.willpower = willpower;
        when(self.passes(dice), || {
            self.state.out.set(actor, Out::Fled as i32);
            self.leave(actor);
            tell!("    and gets away");
        });
    }
}
