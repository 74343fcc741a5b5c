//! Deciding what to do with a turn.

use super::targeting::Outlook;
use super::{Band, Deed, Fight};
use crate::games::combat::{Who, follow_priorities};
use crate::games::pool::setup::{Action, Effect, Spend, Tactic, Tactics, WeaponOption};
use crate::program::{Flag, Local, Num, when};
use crate::text::Named;

/// What the one whose turn it is will do.
#[derive(Clone)]
pub struct Plan {
    pub outlook: Outlook,
    pub target: Who,
    actions: Vec<Flag>,
    /// The user's actions, each with a tactic that has it and the trials that take that.
    pub own: Vec<(usize, Tactic, Flag)>,
    effects: [Flag; 3],
    /// What it would flee with, for each affinity.
    pub flees_with: [Flag; 3],
    /// It wants to spend a point on this action; and once it acts, it has.
    pub willpower: Flag,
    /// Which of its tactics or choices it is, from 1, if anyone may repeat one.
    pub entry: Num,
}

impl Plan {
    pub fn is(&self, action: Action) -> Flag {
        self.actions[action as usize]
    }

    pub fn is_any(&self, test: fn(Action) -> bool) -> Flag {
        Flag::any(Action::ALL.iter().filter(|&&action| test(action)).map(|&action| self.is(action)))
    }

    pub fn takes(&self, own_action: usize) -> Flag {
        Flag::any(self.own.iter().filter(|own| own.0 == own_action).map(|own| own.2))
    }

    pub(super) fn does(&self, deed: Deed) -> Flag {
        match deed {
            Deed::BuiltIn(action) => self.is(action),
            Deed::Own(action) => self.takes(action),
        }
    }

    /// It rolls no pool, so Willpower that is spent with it goes on Defense.
    pub fn has_no_roll(&self) -> Flag {
        self.is_any(Action::has_no_roll) | Flag::any(self.own.iter().map(|own| own.2))
    }

    /// It takes this action, or a called shot to the same effect.
    pub fn has_effect_of(&self, action: Action) -> Flag {
        effect_of(action).map_or(self.is(action), |effect| self.effects[effect as usize])
    }

    /// Its action is a melee roll, and can be carried out.
    pub fn strikes(&self) -> Flag {
        self.is_any(Action::is_melee)
            | self.is(Action::Attack) & !self.outlook.ranged & self.outlook.can_strike()
    }

    pub fn shoots(&self) -> Flag {
        self.is_any(Action::is_shot) | self.is(Action::Attack) & self.outlook.can_shoot
    }

    pub fn add(&mut self, tactic: &Tactic, taken: Flag) {
        if let Some(action) = tactic.own {
            return self.own.push((action, tactic.clone(), taken));
        }
        self.actions[tactic.action as usize] |= taken;
        self.flees_with[tactic.with as usize] |= taken & (tactic.action == Action::Flee);
        let called = (tactic.action == Action::CalledShot).then_some(tactic.effect);
        if let Some(effect) = called.or(effect_of(tactic.action)) {
            self.effects[effect as usize] |= taken;
        }
    }

    /// The same plan, in the trials where it `goes_ahead`.
    pub fn only_if(mut self, goes_ahead: Flag) -> Self {
        self.actions.iter_mut().chain(&mut self.effects).for_each(|flag| *flag &= goes_ahead);
        self.own.iter_mut().for_each(|own| own.2 &= goes_ahead);
        self
    }
}

impl Tactic {
    /// It doesn't go by its group's usual target.
    pub(super) fn aims_anew(&self) -> bool {
        self.own.is_some() || self.target.is_some() || self.among.is_some()
    }
}

/// The effect that a called shot can borrow from a strike.
fn effect_of(strike: Action) -> Option<Effect> {
    match strike {
        Action::Maim => Some(Effect::Maim),
        Action::Shock => Some(Effect::Shock),
        Action::Knockout => Some(Effect::Knockout),
        _ => None,
    }
}

impl Fight<'_> {
    pub(super) fn plan(&self, actor: Who) -> Plan {
        let outlook = self.look(actor, true);
        let (actions, none) = (vec![Flag::FALSE; Action::ALL.len()], [Flag::FALSE; 3]);
        let mut plan = Plan {
            outlook,
            target: outlook.target,
            actions,
            own: Vec::new(),
            effects: none,
            flees_with: none,
            willpower: Flag::FALSE,
            entry: Num::ZERO,
        };
        let must_reload = self.must_reload(&outlook);
        plan.add(&Action::Reload.into(), must_reload);
        let (mut decided, mut has_own_say) = (must_reload, Flag::FALSE);
        let (repeats, mut aimed) = (self.repeats(), Vec::new());
        for (index, band) in self.roster.bands.iter().enumerate() {
            let undecided = band.has(actor) & !must_reload;
            let Tactics::List(tactics) = &band.group.tactics else {
                decided |= self.choose_action(band, undecided, &mut plan);
                continue;
            };
            let mut entry = 0;
            follow_priorities(
                tactics,
                self.account(index),
                undecided,
                &mut decided,
                &mut |tactic, open| {
                    entry += 1;
                    let (own, found) = self.aim(band.group, tactic, &outlook, open);
                    let is_repeated = self.state.repeated.get().is(entry);
                    let taken = open
                        & found
                        & repeats.either(is_repeated, self.calls_for(tactic, &own))
                        & self.is_possible(tactic.action, &own);
                    plan.add(tactic, taken);
                    if band.group.muster.attacks > 1 {
                        plan.entry = taken.select(entry, plan.entry);
                    }
                    if tactic.aims_anew() {
                        aimed.push((taken, own.target));
                    }
                    plan.willpower |= taken & (tactic.willpower == Some(true));
                    has_own_say |= taken & tactic.willpower.is_some();
                    taken
                },
            );
        }
        plan.add(&Action::Attack.into(), !decided);
        let by_habit =
            self.roster.flag(actor, &|group| group.spend == Spend::Attack && !group.plays_best());
        plan.willpower |= by_habit & !has_own_say & (plan.strikes() | plan.shoots());
        plan.target = plan.is_any(Action::is_melee).select(outlook.melee_target, outlook.target);
        plan.target =
            aimed.iter().fold(plan.target, |usual, &(taken, own)| taken.select(own, usual));
        self.choose_details(&mut plan);
        plan.willpower &= !repeats;
        plan.target = plan
            .is(Action::BreakFree)
            .select(self.target_of(Action::BreakFree, &outlook), plan.target);
        plan
    }

    /// Changing to a mounted weapon takes no action, so that comes before the other tactics.
    pub(super) fn change_to_mounted(&self, actor: Who) {
        let has_one = self.arms.has(self.state.weapon.get(actor), WeaponOption::Mounted);
        when(has_one & self.state.spare.get(actor).ge(0), || {
            let (outlook, wants) = (self.look(actor, false), Local::<Flag>::new(false));
            for (index, band) in self
                .roster
                .bands
                .iter()
                .enumerate()
                .filter(|(_, band)| band.group.may(Action::Draw))
            {
                when(band.has(actor), || wants.set(self.wants_to_draw(index, band, &outlook)));
            }
            when(wants.get(), || self.draw(actor));
        });
    }

    fn wants_to_draw(&self, index: usize, band: &Band, outlook: &Outlook) -> Flag {
        let Tactics::List(tactics) = &band.group.tactics else { return self.choose_to_draw(band) };
        let draws = tactics.iter().enumerate().filter(|(_, tactic)| tactic.action == Action::Draw);
        Flag::any(draws.map(|(number, tactic)| {
            let (own, found) = self.aim(band.group, tactic, outlook, Flag::FALSE);
            let holds = found & self.calls_for(tactic, &own);
            self.account(index).iter().for_each(|account| account.took_tactic(number, holds));
            holds
        }))
    }

    pub(super) fn is_armed(&self, holder: Who) -> Flag {
        self.arms.flag(self.state.weapon.get(holder), &|arm| !arm.is_unarmed)
    }

    pub(super) fn calls_for(&self, tactic: &Tactic, outlook: &Outlook) -> Flag {
        self.holds(&tactic.when, outlook.actor, self.target_of(tactic.action, outlook))
    }
}
