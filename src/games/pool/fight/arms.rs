//! The weapons in a fight. A combatant holds an index into one list of them.

use super::{Fight, Roster};
use crate::games::combat::Who;
use crate::games::pool::house::Numbers;
use crate::games::pool::setup::{Bulk, Group, Weapon, WeaponOption};
use crate::games::pool::successes::Successes;
use crate::program::{Flag, Num, pick};
use crate::text::Text;

#[derive(Clone, Copy, PartialEq)]
enum Carried {
    Main,
    Sidearm,
    Hands,
}

#[derive(PartialEq)]
pub struct Arm<'a> {
    pub weapon: &'a Weapon,
    role: Carried,
    pub is_unarmed: bool,
    /// What merits add.
    extra_damage: i32,
}

/// Main weapons come first, so that the rest cost nothing while nobody can come to hold them.
pub struct Arms<'a>(Vec<Arm<'a>>);

impl<'a> Arm<'a> {
    fn new(group: &'a Group, weapon: &'a Weapon, role: Carried) -> Self {
        let is_unarmed = weapon.name == group.unarmed.name;
        let extra_damage =
            if is_unarmed { group.merits_add(|changes| changes.unarmed_damage) } else { 0 };
        Self { weapon, role, is_unarmed, extra_damage }
    }

    pub fn is_main(&self) -> bool {
        self.role == Carried::Main
    }

    pub fn has(&self, option: WeaponOption) -> bool {
        self.weapon.options.contains(&option)
    }

    pub fn damage(&self, numbers: &Numbers) -> i32 {
        let silenced = if self.has(WeaponOption::Silencer) { numbers.silencer_damage } else { 0 };
        self.weapon.damage + self.extra_damage + silenced
    }

    /// 0 if it never runs out.
    pub fn magazine(&self) -> i32 {
        self.weapon.magazine.filter(|_| self.weapon.ranged).unwrap_or(0)
    }

    /// Where the short, medium, long and extreme bands end.
    pub fn bands(&self, numbers: &Numbers) -> [i32; 4] {
        let stocked = self.weapon.short_barrel && self.has(WeaponOption::Stock);
        let percent = i64::from(100 + if stocked { numbers.stock_range } else { 0 });
        let scope =
            if self.has(WeaponOption::SniperScope) { numbers.scope_range_factor } else { 1 };
        let (long, extreme) = (numbers.long_range * scope, numbers.extreme_range * scope);
        [1, numbers.medium_range, long, extreme].map(|factor| {
            let metres = i64::from(self.weapon.range) * i64::from(factor) * percent / 100;
            metres.min(i32::MAX.into()) as i32
        })
    }
}

impl Weapon {
    /// What `ammo` reads when it is loaded.
    pub fn full_ammo(&self) -> i32 {
        const ENDLESS: i32 = 1000;
        if self.ranged { self.magazine.unwrap_or(ENDLESS) } else { 0 }
    }

    /// What its bulk adds to Initiative.
    pub(super) fn handling(&self, numbers: &Numbers) -> i32 {
        if self.options.contains(&WeaponOption::Grip) {
            return 0;
        }
        let size = match self.bulk {
            Bulk::Light => 0,
            Bulk::Heavy => numbers.heavy_initiative,
            Bulk::Huge => numbers.huge_initiative,
        };
        size + self.options.len() as i32 * numbers.option_initiative
    }
}

impl<'a> Arms<'a> {
    pub fn new(roster: &Roster<'a>) -> Self {
        let groups = || roster.bands.iter().map(|band| band.group);
        let mains = groups().flat_map(|group| {
            group.weapon.iter().map(move |(weapon, _)| Arm::new(group, weapon, Carried::Main))
        });
        let sidearms = groups()
            .filter_map(|group| Some(Arm::new(group, group.sidearm.as_ref()?, Carried::Sidearm)));
        let hands = groups().map(|group| Arm::new(group, &group.unarmed, Carried::Hands));
        let mut arms = Vec::new();
        for arm in mains.chain(sidearms).chain(hands) {
            if !arms.contains(&arm) {
                arms.push(arm);
            }
        }
        Self(arms)
    }

    fn index(&self, wanted: &Arm) -> i32 {
        self.0.iter().position(|arm| arm == wanted).expect("every weapon is listed") as i32
    }

    pub fn mains(&self, group: &Group) -> Vec<i32> {
        let mains = group.weapon.iter().map(|(weapon, _)| Arm::new(group, weapon, Carried::Main));
        mains.map(|arm| self.index(&arm)).collect()
    }

    pub fn sidearm(&self, group: &Group) -> Option<i32> {
        Some(self.index(&Arm::new(group, group.sidearm.as_ref()?, Carried::Sidearm)))
    }

    pub fn hands(&self, group: &Group) -> i32 {
        self.index(&Arm::new(group, &group.unarmed, Carried::Hands))
    }

    pub fn last(&self) -> i32 {
        self.0.len() as i32 - 1
    }

    /// The largest magazine that this group may carry.
    pub fn most_ammo(&self, group: &Group) -> i32 {
        let carried = self.mains(group).into_iter().chain(self.sidearm(group));
        carried.map(|index| self.0[index as usize].magazine()).fold(0, i32::max)
    }

    pub fn number(&self, arm: Num, of: &dyn Fn(&Arm) -> i32) -> Num {
        pick(arm, self.0.iter().map(|arm| Num::from(of(arm))))
    }

    pub fn flag(&self, arm: Num, of: &dyn Fn(&Arm) -> bool) -> Flag {
        pick(arm, self.0.iter().map(|arm| Flag::from(of(arm))))
    }

    pub fn is_ranged(&self, arm: Num) -> Flag {
        self.flag(arm, &|arm| arm.weapon.ranged)
    }

    pub fn is_lethal(&self, arm: Num) -> Flag {
        self.flag(arm, &|arm| arm.weapon.lethal)
    }

    pub fn has(&self, arm: Num, option: WeaponOption) -> Flag {
        self.flag(arm, &|arm| arm.has(option))
    }

    /// The weapons' own formulas for successes, each with where `arm` has it.
    pub fn formulas(&self, arm: Num) -> Vec<(Flag, Successes)> {
        let mut formulas: Vec<(Flag, Successes)> = Vec::new();
        for formula in self.0.iter().filter_map(|arm| arm.weapon.successes.as_ref()) {
            if !formulas.iter().any(|(_, known)| known == formula) {
                let has_it = self.flag(arm, &|arm| arm.weapon.successes.as_ref() == Some(formula));
                formulas.push((has_it, formula.clone()));
            }
        }
        formulas
    }

    pub fn name(&self, arm: Num) -> Text {
        Text::one_of(arm, self.0.iter().map(|arm| Text::name(&arm.weapon.name)).collect())
    }
}

impl Fight<'_> {
    pub(super) fn is_armed(&self, holder: Who) -> Flag {
        self.arms.flag(self.weapon.get(holder), &|arm| !arm.is_unarmed)
    }
}
