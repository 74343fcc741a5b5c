//! One combatant's turn.

use super::Fight;
use super::state::Out;
use super::strike::Blow;
use super::tactics::Plan;
use crate::games::combat::rules::Aim;
use crate::games::combat::{Lineup, Who};
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Action, Affinity, Stance};
use crate::program::{Flag, Local, Num, Word, tell, when};
use crate::text::{Label, Named, Phrase};

impl Fight<'_> {
    pub(super) fn take_turn(&self, actor: Who, blow: &Blow) {
        let state = &self.state;
        let is_first = !self.repeats();
        let lost = state.body.lost_actions.get(actor);
        when(lost.gt(0), || {
            tell!(
                "  {}{}",
                "  {}{}",
                self.roster.name(actor),
                Word::either(
                    state.body.prone.get(actor),
                    Label::new(" is getting up", " поднимается"),
                    Label::new(" loses its action", " теряет действие")
                )
            );
            state.body.lost_actions.set(actor, (lost - 1).max(0));
            when(lost.is(1), || state.body.prone.set(actor, false));
        });
        let faces_anyone = self.faces_anyone(actor);
        when(!faces_anyone, || {
            when(lost.is(0), || {
                self.tell_of(actor, Label::new("waits for an enemy", "ждёт противника"))
            })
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
        when(runs, || {
            self.move_closer(
                actor,
                outlook.run.min(outlook.nearest),
                Label::new("runs", "пробегает"),
            )
        });
        when(runs & outlook.run.is(0), || {
            self.tell_of(
                actor,
                Label::new(
                    "can neither reach an enemy nor move",
                    "не может ни достать противника, ни сдвинуться с места",
                ),
            )
        });
        when(is_stuck & !runs, || {
            self.tell_of(actor, Label::new("has nobody to shoot at", "не видит, в кого стрелять"))
        });
        self.act_otherwise(&plan);
        self.take_own_action(&plan, blow);
        when(plan.willpower & plan.has_no_roll(), || {
            self.state.will.guarded.set(actor, true);
            tell!("    and spends Willpower on Defense", "    и тратит Силу воли на Защиту");
        });
    }

    pub(super) fn tell_of(&self, actor: Who, deed: Label) {
        tell!("  {} {}", "  {} {}", self.roster.name(actor), deed);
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
            "  {}{}{}",
            "  {}{}{}",
            self.roster.name(actor),
            Word::either(cover.is(0), Label::new(" finds no cover", " не находит укрытия"), ""),
            Word::If(
                cover.gt(0),
                vec![
                    Word::either(
                        cover.is(before),
                        Label::new(" stays", " остаётся"),
                        Label::new(" gets", " оказывается")
                    ),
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
        let names = Affinity::ALL.iter().map(|one| Phrase::name(one.name()));
        tell!(
            "  {} tries to flee, with {}",
            "  {} пытается бежать, бросая {}",
            self.roster.name(actor),
            Word::OneOf(index.get(), names.collect())
        );
        let mut dice = DicePool::new(affinity.get(), Label::new("affinity", "склонность"));
        self.add_surroundings(&mut dice, actor);
        dice.willpower = plan.willpower;
        when(self.passes(dice), || {
            self.state.out.set(actor, Out::Fled as i32);
            self.leave(actor);
            tell!("    and gets away", "    и уходит");
        });
    }
}
