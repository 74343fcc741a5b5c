//! One combatant's turn.

use super::Fight;
use super::state::Out;
use super::strike::Blow;
use super::tactics::Plan;
use crate::games::combat::rules::Aim;
use crate::games::combat::{Lineup, Who};
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Action, Affinity, Stance};
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    pub(super) fn take_turn(&self, actor: Who, blow: &Blow) {
        let state = &self.state;
        let is_first = !self.repeats();
        let lost = state.body.lost_actions.get(actor);
        when(lost.gt(0), || {
            tell!(
                "  {who}{note}",
                who = self.roster.name(actor),
                note = Text::either(
                    state.body.prone.get(actor),
                    text!(" is getting up"),
                    text!(" loses its action")
                )
            );
            state.body.lost_actions.set(actor, (lost - 1).max(0));
            when(lost.is(1), || state.body.prone.set(actor, false));
        });
        let faces_anyone = self.faces_anyone(actor);
        when(!faces_anyone, || {
            when(lost.is(0), || self.tell_of(actor, text!("waits for an enemy")))
        });
        when(lost.is(0) & faces_anyone, || {
            when(is_first, || self.change_to_mounted(actor));
            let plan = self.plan(actor);
            let mut goes_ahead = self.brave_covering_fire(&plan);
            when(!is_first, || goes_ahead &= is_first | self.is_attack(&plan));
            let plan = plan.only_if(goes_ahead);
            self.ledger
                .iter()
                .for_each(|ledger| ledger.acted(&self.roster, actor, &|own| plan.does(own)));
            self.act(plan.clone(), blow);
            self.count_attack(&plan);
        });
        let flashed = blow.flashed.get();
        when(is_first | flashed, || state.gun.flash_blind.set(actor, flashed));
    }

    fn is_attack(&self, plan: &Plan) -> Flag {
        plan.strikes() | plan.shoots() | self.takes_own(plan, Aim::is_hostile)
    }

    /// Whether this step is a further attack of a turn that has begun.
    pub(super) fn repeats(&self) -> Flag {
        self.state.attacks_made.get().gt(0)
    }

    /// Each further attack is a step of its own.
    fn count_attack(&self, plan: &Plan) {
        if !self.roster.anyone(&|group| group.muster.attacks > 1) {
            return;
        }
        let (state, actor) = (&self.state, plan.outlook.actor);
        let allowed = self.roster.number(actor, &|group| group.muster.attacks);
        let made = state.attacks_made.get() + 1;
        let has_more = self.is_attack(plan)
            & !plan.is_any(Action::hits_an_area)
            & made.lt(allowed)
            & state.is_in(actor)
            & state.body.lost_actions.get(actor).is(0)
            & self.roster.by_side(actor, &|side| self.present(side.enemy()).gt(0));
        state.attacks_made.set(made.min(allowed - 1).only_if(has_more));
        state.repeated.set(plan.entry.only_if(has_more));
    }

    fn act(&self, mut plan: Plan, blow: &Blow) {
        let (outlook, actor) = (plan.outlook, plan.outlook.actor);
        let attacks = plan.strikes() | plan.shoots();
        let is_useful = attacks | plan.is_any(Action::is_test) | plan.has_no_roll();
        plan.willpower = self.spend(actor, plan.willpower & is_useful);
        let is_stuck = plan.is(Action::Attack) & !attacks;
        let runs = is_stuck & !outlook.is_in_range();
        self.take_stance(&plan, runs & outlook.run.gt(0));

        when(attacks, || self.attack(&plan, blow));
        when(runs, || self.move_closer(actor, outlook.run.min(outlook.nearest), text!("runs")));
        when(runs & outlook.run.is(0), || {
            self.tell_of(actor, text!("can neither reach an enemy nor move"))
        });
        when(is_stuck & !runs, || self.tell_of(actor, text!("has nobody to shoot at")));
        self.act_otherwise(&plan);
        self.take_own_action(&plan, blow);
        when(plan.willpower & plan.has_no_roll(), || {
            self.state.will.guarded.set(actor, true);
            tell!("    and spends Willpower on Defense");
        });
    }

    pub(super) fn tell_of(&self, actor: Who, deed: Text) {
        tell!("  {who} {deed}", who = self.roster.name(actor), deed);
    }

    fn take_stance(&self, plan: &Plan, runs: Flag) {
        let taken = Action::ALL.iter().filter_map(|&own| Some((plan.is(own), own.stance()?)));
        let stances = taken.chain([(runs, Stance::Running)]);
        let stance = stances.map(|(takes, own)| takes.then(own as i32)).fold(Num::ZERO, Num::max);
        when(stance.gt(0), || self.state.body.stance.set(plan.outlook.actor, stance));
    }

    pub(super) fn cover_nearby(&self, actor: Who) -> Num {
        self.roster.number(actor, &|group| group.cover_nearby as i32)
    }

    pub(super) fn take_cover(&self, actor: Who) {
        let before = self.state.cover.get(actor);
        let cover = before.max(self.cover_nearby(actor));
        self.state.cover.set(actor, cover);
        tell!(
            "  {who}{note}{note2}",
            who = self.roster.name(actor),
            note = Text::either(cover.is(0), text!(" finds no cover"), ""),
            note2 = Text::when(
                cover.gt(0),
                vec![
                    Text::either(cover.is(before), text!(" stays"), text!(" gets")),
                    self.shelter(actor)
                ]
            )
        );
    }

    pub(super) fn flee(&self, plan: &Plan) {
        let actor = plan.outlook.actor;
        let (affinity, index) = (Local::<Num>::new(0), Local::<Num>::new(0));
        for (&with, &one) in plan.flees_with.iter().zip(Affinity::ALL) {
            when(with, || {
                affinity.set(self.affinity(actor, one));
                index.set(one as i32);
            });
        }
        let names = Affinity::ALL.iter().map(|one| Text::name(one.name()));
        tell!(
            "  {who} tries to flee, with {index}",
            who = self.roster.name(actor),
            index = Text::one_of(index.get(), names.collect())
        );
        let mut dice = DicePool::new(affinity.get(), text!("affinity"));
        self.add_surroundings(&mut dice, actor);
        dice.willpower = plan.willpower;
        when(self.passes(dice), || {
            self.state.out.set(actor, Out::Fled as i32);
            self.leave(actor);
            tell!("    and gets away");
        });
    }
}
