//! One combatant's turn.

use super::targeting::Outlook;
use super::turn::Turn;
use super::{Band, Fight};
use crate::games::combat::{Arena, Plan, Who, who};
use crate::games::pool::roll::DicePool;
use crate::games::pool::setup::{Action, Affinity, PoolFight, Stance, WeaponOption};
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

impl Fight<'_> {
    pub(super) fn keeps_its_action(&self, actor: Who) -> Flag {
        let (body, lost) = (&self.body, self.body.lost_actions.get(actor));
        when(lost.gt(0), || {
            let (who, is_prone) = (|| self.name(actor), body.prone.get(actor));
            when(is_prone, || tell!("  {who} is getting up", who = who()));
            when(!is_prone, || tell!("  {who} loses its action", who = who()));
            body.lost_actions.set(actor, (lost - 1).max(0));
            when(lost.is(1), || body.prone.set(actor, false));
        });
        when(lost.gt(0) | !self.faces_anyone(actor), || self.gun.flash_blind.set(actor, false));
        lost.is(0)
    }

    /// Changing to a mounted weapon takes no action, so that comes before the other tactics.
    pub(super) fn change_to_mounted(&self, actor: Who) {
        let has_one = self.arms.has(self.weapon.get(actor), WeaponOption::Mounted);
        when(has_one & self.spare.get(actor).ge(0) & !self.has_acted(), || {
            let (outlook, wants) = (self.look(actor, false), Local::<Flag>::new(false));
            for band in self.roster.bands.iter().filter(|band| band.group.may(Action::Draw)) {
                when(band.has(actor), || wants.set(self.wants_to_draw(band, &outlook)));
            }
            when(wants.get(), || self.draw(actor));
        });
    }

    fn wants_to_draw(&self, band: &Band, outlook: &Outlook) -> Flag {
        if band.group.plays_best() {
            return self.choose_to_draw(band.group);
        }
        let tactics = band.group.tactics.list.iter().enumerate();
        Flag::any(tactics.filter(|(_, tactic)| tactic.is(Action::Draw)).map(|(place, tactic)| {
            let holds = self.would_take(band.group, outlook.actor, outlook, tactic);
            self.count_tactic(band, place, holds);
            holds
        }))
    }

    pub(super) fn take_turn(&self, plan: &mut Plan<PoolFight>) {
        let (mut turn, actor) = (self.turn_of(plan), plan.actor);
        let is_stuck = turn.is(Action::Attack) & !turn.strikes() & !turn.shoots();
        let goes_ahead = self.brave_covering_fire(&turn) & !(!self.may_move() & is_stuck);
        turn.narrow(goes_ahead);
        plan.narrow(goes_ahead);
        self.act(&mut turn);
        let tally = self.one_attack.as_ref().map(|result| (result.hit, self.hp(who(1))));
        self.carry_out(plan, &|_, _| {});
        if let Some((hit, hp_before)) = tally {
            when(self.hp(who(1)).lt(hp_before), || hit.set(true));
        }
        when(turn.willpower & turn.has_no_roll(), || {
            self.will.guarded.set(actor, true);
            tell!("    and spends Willpower on Defense");
        });
        let flashed = turn.flashed.get();
        when(!self.repeats() | flashed, || self.gun.flash_blind.set(actor, flashed));
        plan.may_repeat = !is_stuck
            & !turn.is_any(Action::hits_an_area)
            & self.body.lost_actions.get(actor).is(0);
    }

    fn act(&self, turn: &mut Turn) {
        let (outlook, actor) = (turn.outlook, turn.outlook.actor);
        let attacks = turn.strikes() | turn.shoots();
        let is_useful = attacks | turn.is_any(Action::is_test) | turn.has_no_roll();
        turn.willpower = self.spend(actor, turn.willpower & is_useful);
        let is_stuck = turn.is(Action::Attack) & !attacks;
        let runs = is_stuck & !outlook.is_in_range();
        self.take_stance(turn, runs & outlook.run.gt(0));

        when(attacks, || self.attack(turn));
        when(runs, || self.move_closer(actor, outlook.run.min(outlook.nearest), true));
        when(runs & outlook.run.is(0), || {
            tell!("  {who} can neither reach an enemy nor move", who = self.name(actor))
        });
        when(is_stuck & !runs, || tell!("  {who} has nobody to shoot at", who = self.name(actor)));
        self.act_otherwise(turn);
    }

    fn take_stance(&self, turn: &Turn, runs: Flag) {
        let taken =
            Action::ALL.iter().filter_map(|&action| Some((turn.is(action), action.stance()?)));
        let stances = taken.chain([(runs, Stance::Running)]);
        let stance =
            stances.map(|(takes, stance)| takes.then(stance as i32)).fold(Num::ZERO, Num::max);
        when(stance.gt(0), || self.body.stance.set(turn.outlook.actor, stance));
    }

    pub(super) fn cover_nearby(&self, actor: Who) -> Num {
        self.roster.number(actor, &|group| group.cover_nearby as i32)
    }

    pub(super) fn take_cover(&self, actor: Who) {
        let before = self.cover.get(actor);
        let cover = before.max(self.cover_nearby(actor));
        self.cover.set(actor, cover);
        let (who, shelter) = (|| self.name(actor), || self.shelter(actor));
        when(cover.is(0), || tell!("  {who} finds no cover", who = who()));
        let stays = cover.gt(0) & cover.is(before);
        when(stays, || tell!("  {who} stays {shelter}", who = who(), shelter = shelter()));
        when(cover.gt(before), || {
            tell!("  {who} gets {shelter}", who = who(), shelter = shelter())
        });
    }

    pub(super) fn try_to_flee(&self, turn: &Turn) {
        let actor = turn.outlook.actor;
        let (affinity, index) = (Local::<Num>::new(0), Local::<Num>::new(0));
        for (&with, &one) in turn.flees_with.iter().zip(Affinity::ALL) {
            when(with, || {
                affinity.set(self.affinity(actor, one));
                index.set(one as i32);
            });
        }
        let names = Affinity::ALL.iter().map(|one| Text::name(one.name()));
        let with = Text::one_of(index.get(), names.collect());
        tell!("  {who} tries to flee, with {affinity}", who = self.name(actor), affinity = with);
        let mut dice = DicePool::new(affinity.get(), text!("affinity"));
        self.add_surroundings(&mut dice, actor);
        dice.willpower = turn.willpower;
        when(self.passes(dice), || {
            self.run_away(actor);
            tell!("    and gets away");
        });
    }
}
