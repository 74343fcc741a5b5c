//! How a soldier chooses his action, and the one roll that all his tactics share.

use super::horde::Preference;
use super::soldier::Soldier;
use super::turn::Turn;
use crate::formula::Amount;
use crate::games::threat::house::MissionRules;
use crate::games::threat::rolls::{Grade, Roll};
use crate::games::threat::setup::{Action, Against, Fact, Sight, SoldierTactic};
use crate::program::{Flag, Local, Num, tell, when};
use crate::text::{Named, Text, text};

/// Tactics, each with the trials that take it. No trial takes two.
struct TacticsTaken<'a>(Vec<(&'a SoldierTactic, Flag)>);

impl TacticsTaken<'_> {
    fn among(&self, keeps: impl Fn(Action) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|(tactic, _)| keeps(tactic.action)).collect())
    }

    fn is_made(&self) -> Flag {
        Flag::any(self.0.iter().map(|(_, taken)| *taken))
    }

    fn is(&self, action: Action) -> Flag {
        self.among(|chosen| chosen == action).is_made()
    }

    /// Something about the tactic taken. It means nothing where none is.
    fn of(&self, number: impl Fn(&SoldierTactic) -> Num) -> Num {
        let mut tactics = self.0.iter();
        let first = tactics.next().map_or(Num::ZERO, |(tactic, _)| number(tactic));
        tactics.fold(first, |other, (tactic, taken)| taken.select(number(tactic), other))
    }

    fn for_each(&self, rule: impl Fn(Action)) {
        for &action in Action::ALL {
            when(self.is(action), || rule(action));
        }
    }
}

impl Turn<'_> {
    pub fn act(&self, soldier: &Soldier) {
        let (standing, fallen) = (soldier.is_standing(), soldier.is_heavily_wounded());
        let (burning, jammed) = (soldier.burning.get(), soldier.jammed.get());
        let goes_on = fallen & soldier.group.uses(Action::SelfDestruct);
        when(standing | goes_on, || {
            let [burning, jammed] = [burning, jammed].map(|hindrance| hindrance & !goes_on);
            when(burning, || tell!("  {soldier} puts out the fire", soldier = soldier.name));
            when(!goes_on, || soldier.burning.set(false));
            when(!burning, || {
                when(jammed, || tell!("  {soldier} clears the jam", soldier = soldier.name));
                when(!goes_on, || soldier.jammed.set(false));
                when(!jammed, || {
                    let acts_again = self.follow_tactics(soldier, goes_on);
                    when(acts_again, || {
                        self.wheel_taken.set(false);
                        self.follow_tactics(soldier, Flag::FALSE);
                    });
                });
            });
        });
    }

    /// Takes one action, and says whether it turned out to be free.
    fn follow_tactics(&self, soldier: &Soldier, fallen: Flag) -> Flag {
        let aim = self.horde.aim(soldier.group.target);
        let choice = self.choose(soldier, fallen, &aim);
        when(!choice.is_made() & !fallen, || {
            let name = &soldier.name;
            let panics = text!("  {name} is in panic and waits", name);
            let waits = text!("  {name} has no tactic to use and waits", name);
            tell!(Text::either(soldier.panicking.get(), panics, waits));
        });
        choice.for_each(|action| {
            let (name, is_aimed) = (&soldier.name, action.against() == Some(Against::Enemy));
            let action = Text::name(action.name());
            tell!(match is_aimed {
                true => text!("  {name}: {action} at {target}", name, action, target = aim.name()),
                false => text!("  {name}: {action}", name, action),
            });
        });
        choice
            .among(|action| action.against().is_none())
            .for_each(|action| self.simply(action, soldier, &aim));

        let (rolled, free) = (choice.among(|action| action.against().is_some()), Local::new(false));
        when(rolled.is_made(), || {
            let grade = self.roll(soldier, &rolled, &aim);
            free.set(rolled.is(Action::Drive) & !self.vehicle.running.get() & grade.confident);
            rolled.for_each(|action| self.resolve(action, soldier, &aim, grade));
            when(grade.fumble & self.rules.fumble_harm, || self.harm(soldier));
        });
        free.get()
    }

    fn choose<'s>(
        &self,
        soldier: &Soldier<'s>,
        fallen: Flag,
        aim: &Preference,
    ) -> TacticsTaken<'s> {
        let read = |sight: &Sight| self.see(*sight, soldier, aim);
        let (mut choice, mut undecided) = (Vec::new(), Flag::TRUE);
        for tactic in &soldier.group.tactics {
            let action = tactic.action;
            let able = (!soldier.panicking.get() | (action == Action::Encourage))
                & (!fallen | (action == Action::SelfDestruct))
                & self.can(action, soldier, aim);
            let wanted = tactic.when.as_ref().map_or(Flag::TRUE, |when| when.in_play(&read));
            let taken = undecided & able & wanted;
            undecided &= !taken;
            if let Some(path) = &tactic.path {
                self.taken[path.as_str()].add(taken.count());
            }
            choice.extend(taken.is_possible().then_some((tactic, taken)));
        }
        TacticsTaken(choice)
    }

    fn roll(&self, soldier: &Soldier, choice: &TacticsTaken, aim: &Preference) -> Grade {
        let MissionRules { checks, numbers, .. } = self.rules;
        let risk = choice.of(|tactic| tactic.risk.into());
        soldier.threat.take_risk(risk);
        let difficulty = choice.of(|tactic| match tactic.action.against() {
            Some(Against::Enemy) => aim.of(|pack| pack.kind.difficulty.into()),
            _ => self.omen.danger,
        });
        let limps = choice.is(Action::Drive)
            & self.vehicle.running.get()
            & self.vehicle.wheels_damaged.get();
        let roll = Roll {
            penalty: soldier.depressed.get().then(numbers.depression_penalty)
                + limps.then(numbers.wheels_penalty),
            ..checks.roll(choice.of(|tactic| self.bonus(tactic.action, soldier.group)))
        };
        let carries = choice.is(Action::Carry);
        let grade =
            checks.check(self.with_partner(roll, carries), difficulty, risk, soldier.threat.get());
        when(carries, || self.await_partner(roll, grade));
        grade
    }

    pub fn see(&self, sight: Sight, soldier: &Soldier, aim: &Preference) -> Amount {
        let standing_and =
            |state: fn(&Soldier) -> Flag| self.count(|one| one.is_standing() & state(one));
        let fact = match sight {
            Sight::Enemies(kind) => return self.horde.count(kind).into(),
            Sight::Fact(fact) => fact,
        };
        match fact {
            Fact::Turn => self.turn.get().into(),
            Fact::Danger => self.omen.danger.into(),
            Fact::Threat => soldier.threat.get().into(),
            Fact::Ammo => soldier.ammo().into(),
            Fact::Grenades => soldier.grenades.get().into(),
            Fact::Armed => soldier.armed.get().into(),
            Fact::Prone => soldier.prone.get().into(),
            Fact::IsWounded => soldier.is_wounded().into(),
            Fact::IsHeavilyWounded => soldier.is_heavily_wounded().into(),
            Fact::IsDepressed => soldier.depressed.get().into(),
            Fact::Standing => self.standing().into(),
            Fact::Allies => (self.standing() - soldier.is_standing().count()).into(),
            Fact::Wounded => self.count(Soldier::is_wounded).into(),
            Fact::HeavilyWounded => self.count(Soldier::is_heavily_wounded).into(),
            Fact::Depressed => standing_and(|one| one.depressed.get()).into(),
            Fact::Panicking => standing_and(|one| one.panicking.get()).into(),
            Fact::Dead => self.count(Soldier::is_dead).into(),
            Fact::TopThreat => self.top_threat().into(),
            Fact::Enemies => self.horde.total().into(),
            Fact::Pressure => self.horde.pressure().into(),
            Fact::TargetHp => aim.of(|pack| pack.front_hp()).only_if(aim.is_found()).into(),
            Fact::Support => self.stores.support.get().into(),
            Fact::BlocksLeft => self.place.blocks_left.get().into(),
            Fact::InOpen => self.place.in_open.get().into(),
            Fact::InVehicle => self.place.in_vehicle.get().into(),
            Fact::EngineRunning => self.vehicle.running.get().into(),
            Fact::WheelsDamaged => self.vehicle.wheels_damaged.get().into(),
        }
    }
}
