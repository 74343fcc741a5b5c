//! The table of actions: what each needs, its bonus, and what it does.

use super::horde::{Overkill, Preference, total_of};
use super::soldier::Soldier;
use super::turn::Turn;
use crate::games::threat::rolls::Grade;
use crate::games::threat::setup::Action::{self, *};
use crate::games::threat::setup::{SoldierGroup, Weapon};
use crate::program::{Flag, Local, Num, tell, when};

impl Turn<'_> {
    /// Whether the action can be carried out now.
    pub fn can(&self, action: Action, soldier: &Soldier, aim: &Preference) -> Flag {
        let in_open = self.place.in_open.get();
        let may_blast = || {
            let civilians = self.omen.brings(|event| event.civilians) & self.rules.spare_civilians;
            aim.is_found() & !civilians
        };
        match action {
            Single | Burst | Suppress | Snipe => {
                aim.is_found() & soldier.armed.get() & soldier.ammo().ge(self.cost(action))
            }
            Apc762 | Apc145 => {
                let manned = self.place.in_vehicle.get() & !self.gun_taken(action).get();
                aim.is_found() & manned & self.vehicle.ammo.get().ge(self.cost(action))
            }
            Grenade => may_blast() & soldier.grenades.get().gt(0),
            Melee => aim.is_found(),
            Scare => aim.is_found() & aim.of(|pack| i32::from(pack.kind.melee).into()).is(1),
            Drive => self.can_drive(),
            Breakthrough => self.can_march(),
            Rally => soldier.group.commander.into(),
            Carry => self.can_carry(),
            Aid => self.anyone(Soldier::is_wounded),
            Move => self.can_cross() | soldier.prone.get(),
            Enter => self.can_enter(),
            Leave => !self.moved.get() & !in_open,
            GoProne => in_open & !soldier.prone.get(),
            CallSupport => {
                let heard = !self.omen.brings(|event| event.no_radio) & soldier.group.radio;
                may_blast() & heard & self.stores.support.get().gt(0)
            }
            Restock => self.stores.crate_rounds.get().gt(0) & self.room(soldier).gt(0),
            Loot => self.can_loot(soldier),
            Encourage | Wait | SelfDestruct => Flag::TRUE,
        }
    }

    pub fn bonus(&self, action: Action, group: &SoldierGroup) -> Num {
        match action {
            Single | Burst | Suppress | Snipe => {
                group.accuracy.get()
                    + group.sights.get()
                    + i32::from(group.braced) * self.rules.numbers.braced_bonus
            }
            Grenade | Melee | Scare | Breakthrough => group.strength.get(),
            Drive => group.driving.get(),
            Carry => group.strength.get() + group.endurance.get(),
            Aid => group.medicine.get(),
            _ => Num::ZERO,
        }
    }

    /// Carries out an action that has been rolled for.
    pub fn resolve(&self, action: Action, soldier: &Soldier, aim: &Preference, grade: Grade) {
        let numbers = &self.rules.numbers;
        self.pay_for(action, soldier);
        let confident = grade.confident;
        let relieve = |plain: i32, sure: i32| self.relieve_all(confident.select(sure, plain));
        when(grade.success, || match action {
            Single | Snipe | Melee => aim.strike(self.damage(action, confident), Overkill::One),
            Burst | Apc762 | Apc145 => aim.strike(self.damage(action, confident), Overkill::Kind),
            Grenade => aim.strike(self.damage(action, confident), Overkill::Block),
            Suppress => relieve(numbers.suppress_relief, numbers.confident_suppress_relief),
            Scare => relieve(numbers.scare_relief, numbers.confident_scare_relief),
            Drive => self.drive(confident),
            Breakthrough => self.march(),
            Rally => self.rally(),
            Encourage => self.encourage(soldier),
            Carry => self.carry(),
            Aid => self.aid(confident),
            _ => unreachable!("{action:?} takes no roll"),
        });
        // One who starts without a weapon can only have looted the squad's usual one.
        if action == Burst && soldier.group.weapon != Weapon::Rifle {
            soldier.threat.change(self.rules.numbers.overheat_threat);
            tell!("    the AK-74 overheats: threat is {threat}", threat = soldier.threat.get());
        }
    }

    /// Carries out an action that takes no roll.
    pub fn simply(&self, action: Action, soldier: &Soldier, aim: &Preference) {
        match action {
            Move => self.dash(soldier),
            Enter => self.enter(),
            Leave => self.leave(),
            GoProne => soldier.prone.set(true),
            CallSupport => self.call_support(soldier, aim),
            Restock => self.restock(soldier),
            Loot => self.loot(soldier),
            Wait => {}
            SelfDestruct => self.self_destruct(soldier, aim),
            _ => unreachable!("{action:?} takes a roll"),
        }
    }

    /// What an action uses up, hit or miss.
    fn pay_for(&self, action: Action, soldier: &Soldier) {
        match action {
            Single | Burst | Suppress | Snipe => {
                soldier.spent.add(self.cost(action));
                tell!("    rounds left: {ammo}", ammo = soldier.ammo());
            }
            Apc762 | Apc145 => {
                self.gun_taken(action).set(true);
                self.vehicle.ammo.add(-self.cost(action));
                tell!("    rounds left in the vehicle: {ammo}", ammo = self.vehicle.ammo.get());
            }
            Grenade => {
                soldier.grenades.add(-1);
                tell!("    grenades left: {grenades}", grenades = soldier.grenades.get());
            }
            Drive => self.wheel_taken.set(true),
            _ => {}
        }
    }

    fn cost(&self, action: Action) -> Num {
        self.omen.number(|event| event.shooting_cost * self.rules.of(action).rounds)
    }

    fn gun_taken(&self, action: Action) -> &Local<Flag> {
        if action == Apc762 { &self.light_gun_taken } else { &self.heavy_gun_taken }
    }

    fn damage(&self, action: Action, confident: Flag) -> Num {
        let numbers = self.rules.of(action);
        let plain = total_of(numbers.damage);
        let extra = if action == Grenade { self.rules.numbers.confident_grenade_damage } else { 0 };
        confident.select(plain * numbers.confident_factor + extra, plain)
    }

    fn call_support(&self, soldier: &Soldier, aim: &Preference) {
        let detuned = soldier.radio_detuned.get();
        when(detuned, || {
            tell!("    he has to tune the radio first, which takes the action");
            soldier.radio_detuned.set(false);
        });
        when(!detuned, || {
            self.stores.support.add(-1);
            aim.strike(self.damage(CallSupport, Flag::FALSE), Overkill::Block);
        });
    }

    fn self_destruct(&self, soldier: &Soldier, aim: &Preference) {
        let grenades = soldier.grenades.get();
        when(grenades.gt(0), || {
            aim.strike(self.damage(Grenade, Flag::FALSE) * grenades, Overkill::Block);
        });
        self.detonate(soldier);
        self.kill(soldier);
    }
}
