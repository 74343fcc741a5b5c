//! What follows from a group's keys, before any die is thrown.

use super::Roster;
use crate::games::combat::{self, Move};
use crate::games::pool::setup::{Action, Changes, Combatant, Group, PoolFight, Spend, Weapon};
use crate::spec::Drawn;
use crate::text::Named;

/// By one combatant in a round, on average, where its rules can `use` one. It is checked in play.
const MOST_USED_PUSHES: i32 = 50;

pub type Stat = combat::Stat<PoolFight>;

/// Declares the stats, each with what a merit adds to it and the least that a group can have.
macro_rules! stats {
    ($($name:ident: $gain:expr, $floor:expr;)+) => {
        /// What each row was made with.
        pub struct Stats {
            $(pub $name: Stat,)+
        }

        impl Stats {
            pub fn new(roster: &Roster) -> Self {
                Self { $($name: Stat::new(stringify!($name), roster, basis::$name),)+ }
            }

            pub fn all(&self) -> [&Stat; 12] {
                [$(&self.$name),+]
            }
        }

        impl Combatant {
            pub fn stats(&self) -> [&Drawn; 12] {
                [$(&self.$name),+]
            }

            pub fn stats_mut(&mut self) -> [&mut Drawn; 12] {
                [$(&mut self.$name),+]
            }
        }

        /// Each stat of a group, with what its merits add.
        pub mod basis {
            use super::Group;
            use crate::games::combat::Basis;

            $(pub fn $name(group: &Group) -> Basis<'_> {
                let floor: fn(&Group) -> i32 = $floor;
                Basis { drawn: &group.$name, gain: group.merits_add($gain), floor: floor(group) }
            })+
        }
    };
}

stats! {
    hp: |merit| merit.hp, |_| 1;
    willpower: |merit| merit.willpower, |_| 0;
    humanity: |_| 0, |_| 0;
    defense: |merit| merit.defense, |_| 0;
    violence: |merit| merit.violence, |_| 0;
    elegance: |merit| merit.elegance, |_| 0;
    intelligence: |merit| merit.intelligence, |_| 0;
    initiative: |merit| merit.initiative, |_| i32::MIN;
    speed: |merit| merit.speed, |_| 0;
    modifier: |_| 0, |_| i32::MIN;
    armour: |merit| merit.armour, |group| group.merits_floor(|merit| merit.natural_armour);
    shield: |merit| merit.shield, |_| 0;
}

impl PoolFight {
    /// The most metres that pushes could leave between two enemies. The exact engine shifts
    /// everyone along the line, so they count twice.
    pub fn widest_gap(&self, groups: &[Group], rounds: i32) -> i32 {
        let pushers = groups.iter().filter(|group| group.may(Action::Push));
        let in_a_round = |group: &Group| match group.used.contains(&Move::BuiltIn(Action::Push)) {
            true => MOST_USED_PUSHES,
            false => group.muster.attacks,
        };
        let pushes: i32 = pushers.map(|group| group.count() as i32 * in_a_round(group)).sum();
        let drift = (2 * self.rules.numbers.push_distance * pushes).saturating_mul(rounds);
        self.distance + drift.min(1 << 28)
    }
}

impl Group {
    /// Whether its tactics or its rules could ever take this action.
    pub fn may(&self, action: Action) -> bool {
        action == Action::Attack
            || self.tactics.list.iter().any(|tactic| tactic.is(action))
            || self.used.contains(&Move::BuiltIn(action))
    }

    /// The cover that it begins a scene in. A barrier is some.
    pub(super) fn first_cover(&self) -> i32 {
        (self.cover as i32).max(i32::from(self.barrier > 0))
    }

    /// Whether its tactics could ever pick a melee manoeuvre.
    pub(super) fn brawls(&self) -> bool {
        Action::ALL.iter().any(|&action| action.is_melee() && self.may(action))
    }

    pub(super) fn may_spend_on(&self, purpose: Spend) -> bool {
        let has_any = self.willpower != Drawn::Range(0, 0)
            || self.merits_add(|changes| changes.willpower) > 0;
        has_any && (self.spend == purpose || self.spend == Spend::Any)
    }

    pub(super) fn spends_for_the_round(&self) -> bool {
        self.may_spend_on(Spend::Defense) || self.may_spend_on(Spend::Initiative)
    }

    /// All that a member may carry.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.weapon.iter().map(|(weapon, _)| weapon).chain(&self.sidearm)
    }

    /// The same, and its bare hands.
    pub fn arms(&self) -> impl Iterator<Item = &Weapon> {
        self.weapons().chain([&self.unarmed])
    }

    /// The most that `ammo` can read.
    pub fn most_ammo(&self) -> i32 {
        self.arms().map(Weapon::full_ammo).fold(0, i32::max)
    }

    pub(super) fn merits_add(&self, change: fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).sum()
    }

    pub fn merits_floor(&self, change: fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).fold(0, i32::max)
    }
}
