//! What follows from a group's keys, before any die is thrown.

use crate::games::combat::{Basis, Combatants};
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
    pub(super) fn may(&self, action: Action) -> bool {
        action == Action::Attack
            || match &self.tactics {
                Tactics::List(tactics) => tactics.iter().any(|tactic| tactic.action == action),
                Tactics::Best(choices) => {
                    choices.as_ref().is_none_or(|choices| choices.contains(&action))
                }
            }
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

    pub(super) fn plays_best(&self) -> bool {
        matches!(self.tactics, Tactics::Best(_))
    }

    /// Empty under best play.
    pub(super) fn listed_tactics(&self) -> &[Tactic] {
        if let Tactics::List(tactics) = &self.tactics { tactics } else { &[] }
    }

    /// All that a member may carry.
    pub fn weapons(&self) -> impl Iterator<Item = &Weapon> {
        self.weapon.iter().map(|(weapon, _)| weapon).chain(&self.sidearm)
    }

    pub(super) fn merits_add(&self, change: fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).sum()
    }

    pub(super) fn merits_floor(&self, change: fn(&Changes) -> i32) -> i32 {
        self.merits.iter().map(|merit| change(&merit.changes)).fold(0, i32::max)
    }

    /// One of its stats, with what its merits add.
    pub(super) fn with_merits<'a>(
        &self,
        drawn: &'a Drawn,
        gain: fn(&Changes) -> i32,
        floor: i32,
    ) -> Basis<'a> {
        Basis { drawn, gain: self.merits_add(gain), floor }
    }
}
