//! What each kind measures, and what a report calls it.

use super::events::News;
use crate::stats::{Ending, Meaning};
use crate::text::{Named, text};

// A check.
pub const SUCCESS: Meaning =
    Meaning::new("success", &text!("Success")).titled(&text!("Chance of success")).objective();
pub const CONFIDENT: Meaning = Meaning::new("confident", &text!("Confident success"))
    .titled(&text!("Chance of a confident success"))
    .ending(Ending::Good);
pub const PLAIN: Meaning = Meaning::new("plain", &text!("Plain success")).ending(Ending::Fair);
pub const FAILURE: Meaning = Meaning::new("failure", &text!("Failure"))
    .titled(&text!("Chance of failure"))
    .ending(Ending::Poor);
pub const FUMBLE: Meaning = Meaning::new("fumble", &text!("Fumble"))
    .titled(&text!("Chance of a fumble"))
    .ending(Ending::Bad);
pub const RESULT: Meaning = Meaning::new("result", &text!("Result of the roll"));

// One character.
pub const SURVIVAL: Meaning =
    Meaning::new("survival", &text!("Survival")).titled(&text!("Chance to survive"));
pub const TROUBLES: Meaning = Meaning::new("troubles", &text!("Trouble rolls"));
pub const HARMS: Meaning = Meaning::new("harms", &text!("Ordinary harms"));
pub const CHECKS_PASSED: Meaning = Meaning::new("successes", &text!("Checks passed"));
pub const THREAT: Meaning = Meaning::new("threat", &text!("Threat"));
pub const TURNS: Meaning = Meaning::new("turns", &text!("Turns"));

// A mission.
pub use crate::games::combat::{LOSS, UNFINISHED, WIN};
pub const SQUAD_SURVIVAL: Meaning = SURVIVAL.titled(&text!("Chance that someone still stands"));
pub const STANDING: Meaning = Meaning::new("standing", &text!("Soldiers standing"))
    .titled(&text!("Share of the squad standing"));
pub const TOP_THREAT: Meaning = Meaning::new("threat", &text!("Highest threat"));
pub const ENEMIES: Meaning = Meaning::new("enemies", &text!("Enemies")).detail();
pub const DEAD: Meaning = Meaning::new("dead", &text!("soldiers" | "Dead"));
/// For each soldier of a group, so it is a share and no longer a count.
pub const DEAD_IN_GROUP: Meaning = crate::games::combat::DEAD;
pub const WOUNDED: Meaning = Meaning::new("wounded", &text!("Wounded"));
pub const KILLS: Meaning = Meaning::new("kills", &text!("Enemies killed"));
pub const AMMO_LEFT: Meaning = Meaning::new("ammo_left", &text!("Ammunition left"));

impl News {
    pub fn metric(self) -> Meaning {
        let label = match self {
            Self::SectorSuccess => &text!("Successes in other sectors"),
            Self::SectorProblem => &text!("Problems in other sectors"),
            Self::RadioMessage => &text!("Radio messages"),
        };
        Meaning::new(self.name(), label).detail()
    }
}
