//! What adds a set amount to a soldier's threat. The rules and their bound both read it here.

use crate::games::threat::house::MissionRules;
use crate::games::threat::setup::{Group, Mission};
use crate::text::named;

named! {
    pub enum Strain {
        Overheat = "overheat",
        Noticed = "noticed",
        Open = "open",
        Wound = "wound",
        HeavyWound = "heavy wound",
        Burning = "burning",
        Detonation = "detonation",
    }
}

impl Strain {
    pub fn threat(self, MissionRules { numbers, .. }: &MissionRules) -> i32 {
        match self {
            Self::Overheat => numbers.overheat_threat,
            Self::Noticed => numbers.noticed_threat,
            Self::Open => numbers.open_threat,
            Self::Wound => numbers.wound_threat,
            Self::HeavyWound => numbers.heavy_wound_threat,
            Self::Burning => numbers.burning_threat,
            Self::Detonation => numbers.detonation_threat,
        }
    }

    /// The most that it adds to the threat of one of `group` in the whole mission.
    pub fn most(self, mission: &Mission, group: &Group) -> i32 {
        let (each, turns) = (self.threat(&mission.rules), mission.turns);
        match self {
            Self::Overheat => each * turns * group.most_actions(),
            // By each fumbled action, and by trouble.
            Self::Noticed => each * turns * (group.most_actions() + 1),
            Self::Open | Self::Wound | Self::Burning => each * turns,
            // It takes the place of an ordinary wound.
            Self::HeavyWound => (each - Self::Wound.threat(&mission.rules)).max(0) * turns,
            Self::Detonation => each * mission.total(|_| 1),
        }
    }
}
