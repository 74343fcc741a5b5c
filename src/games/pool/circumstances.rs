//! What named modifiers do to a pool.

use super::house::Numbers;
use super::roll::DicePool;
use super::setup::{Circumstance, Merit, Perk};
use crate::program::Flag;
use crate::text::{Named, Text};

const GROUNDS: [(Circumstance, Perk); 4] = [
    (Circumstance::Forest, Perk::Woodcraft),
    (Circumstance::City, Perk::Parkour),
    (Circumstance::Desert, Perk::DesertBorn),
    (Circumstance::Arctic, Perk::SnowBorn),
];

pub fn has(merits: &[Merit], perk: Perk) -> bool {
    merits.iter().any(|merit| merit.perk == Some(perk))
}

impl Circumstance {
    pub fn dice(self, numbers: &Numbers) -> i32 {
        match self {
            Self::FitForTask => numbers.fit_for_task,
            Self::BestForTask => numbers.best_for_task,
            Self::Drawback | Self::Forest | Self::City | Self::Desert | Self::Arctic => {
                numbers.drawback
            }
            Self::BadIdea => numbers.bad_idea,
            Self::BadWeather => numbers.bad_weather,
            Self::DimLight => numbers.dim_light,
            Self::Dazzle => numbers.dazzle,
            Self::Smoke => numbers.smoke,
            Self::DenseTerrain => numbers.dense_terrain,
            Self::Specialisation => numbers.specialisation,
            Self::Expertise => numbers.expertise,
            Self::DangerSense => numbers.danger_sense,
            Self::Camouflage => numbers.camouflage,
            Self::Intimidation => numbers.intimidation,
            Self::GoodLooks => numbers.good_looks,
            Self::Rhetoric => numbers.rhetoric,
            Self::Entheogens => numbers.entheogens,
            Self::Blind | Self::Dark | Self::HardTerrain => 0,
        }
    }

    pub fn hides_the_view(self) -> bool {
        matches!(self, Self::BadWeather | Self::DimLight | Self::Dazzle | Self::Smoke)
    }

    /// Applies it to the pools where it `applies`.
    pub fn affect(self, dice: &mut DicePool, applies: Flag, numbers: &Numbers) {
        dice.add(applies.then(self.dice(numbers)), Text::name(self.name()));
        dice.chance_if(applies & matches!(self, Self::Blind | Self::Dark), Text::name(self.name()));
    }
}

/// Those of `all` that matter to someone with these merits. On its own ground, neither that
/// nor rough terrain hinders it; and expertise takes the place of a specialisation.
pub fn felt(all: &[Circumstance], merits: &[Merit]) -> Vec<Circumstance> {
    let is_home = |one| GROUNDS.iter().any(|&(ground, perk)| ground == one && has(merits, perk));
    let at_home = all.iter().any(|&one| is_home(one));
    let matters = |&one: &Circumstance| match one {
        Circumstance::HardTerrain | Circumstance::DenseTerrain => !at_home,
        Circumstance::Specialisation => !all.contains(&Circumstance::Expertise),
        _ => !is_home(one),
    };
    all.iter().copied().filter(matters).collect()
}

/// `named`, and the skill that these merits bring to a roll in their field.
pub fn with_skill(named: &[Circumstance], merits: &[Merit]) -> Vec<Circumstance> {
    let skills = [
        (Perk::Specialisation, Circumstance::Specialisation),
        (Perk::Expertise, Circumstance::Expertise),
    ];
    let gained =
        skills.into_iter().filter(|(perk, skill)| has(merits, *perk) && !named.contains(skill));
    named.iter().copied().chain(gained.map(|(_, skill)| skill)).collect()
}
