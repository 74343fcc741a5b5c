//! What follows from a group's keys, before any die is thrown.

use indexmap::IndexSet;

use crate::games::combat::{Basis, Combatants};
use crate::games::pool::house::Numbers;
use crate::games::pool::setup::{Action, Changes, Group, Side, Spend, Tactic, Tactics, Weapon};
use crate::spec::Drawn;
use crate::text::Named;

impl Combatants for Group {
    fn name(&self) -> &str {
        &self.name
    }

    fn side(&self) -> Side {
        self.side
    }

    fn count(&self) -> usize {
        self.count
    }
}

impl Group {
    /// Whether its tactics could ever pick this action.
    pub fn may(&self, action: Action) -> bool {
        action == Action::Attack
            || match &self.tactics {
                Tactics::List(tactics) => {
                    tactics.iter().any(|tactic| tactic.built_in() == Some(action))
                }
                Tactics::Best(choices) => {
                    choices.as_ref().is_none_or(|choices| choices.contains(&action))
                }
            }
    }

    /// The cover that it begins a scene in. A barrier is some.
    pub(super) fn first_cover(&self) -> i32 {
        (self.cover as i32).max(i32::from(self.barrier > 0))
    }

    /// The user's actions that it could ever take.
    pub fn own_actions(&self) -> Vec<usize> {
        let listed = self.listed_tactics().iter().filter_map(|tactic| tactic.own);
        let all: IndexSet<usize> = listed.chain(self.own_choices.iter().copied()).collect();
        Vec::from_iter(all)
    }

    pub fn may_take(&self, own_action: usize) -> bool {
        self.own_actions().contains(&own_action)
    }

    /// In the order of [`super::state::State::stats`].
    pub fn stats_mut(&mut self) -> [&mut Drawn; 12] {
        let Self {
            hp,
            willpower,
            humanity,
            defense,
            violence,
            elegance,
            intelligence,
            initiative,
            speed,
            modifier,
            armour,
            shield,
            ..
        } = self;
        [
            hp,
            willpower,
            humanity,
            defense,
            violence,
            elegance,
            intelligence,
            initiative,
            speed,
            modifier,
            armour,
            shield,
        ]
    }

    /// How far pushes could move anyone. The exact engine shifts everyone along the line, so this
    /// is twice what they come to.
    pub fn drift(groups: &[Self], numbers: &Numbers, rounds: i32) -> i32 {
        let pushers = groups.iter().filter(|group| group.may(Action::Push));
        let pushes: i32 = pushers.map(|group| group.count as i32 * group.muster.attacks).sum();
        (2 * numbers.push_distance * pushes).saturating_mul(rounds).min(1 << 28)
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

    pub fn plays_best(&self) -> bool {
        matches!(self.tactics, Tactics::Best(_))
    }

    /// Empty under best play.
    pub fn listed_tactics(&self) -> &[Tactic] {
        if let Tactics::List(tactics) = &self.tactics { tactics } else { &[] }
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

    /// One of its stats, with what its merits add.
    pub fn with_merits<'a>(
        &self,
        drawn: &'a Drawn,
        gain: fn(&Changes) -> i32,
        floor: i32,
    ) -> Basis<'a> {
        Basis { drawn, gain: self.merits_add(gain), floor }
    }
}
