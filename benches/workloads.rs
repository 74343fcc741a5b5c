//! The workloads that speed is measured on, each with its spec and its plain loop.

use oddsmith::{Experiment, Interval, Options, Results};

use crate::plain::melee::{self, Fight};
use crate::plain::{
    dungeon, firefight, mission, modifier_deck, pool5, rules_light, threat, wargame,
};

pub struct Workload {
    /// Its spec is `benches/specs/NAME.toml`.
    pub name: &'static str,
    /// The metric that the plain loop works out.
    pub metric: &'static str,
    /// Takes the trials and the seed.
    pub plain: fn(u64, u64) -> f64,
    /// Enough to keep the plain loop busy for about a tenth of a second, or for a crowd to fill the
    /// engine's lanes many times.
    pub trials: u64,
}

const fn workload(
    name: &'static str,
    metric: &'static str,
    trials: u64,
    plain: fn(u64, u64) -> f64,
) -> Workload {
    Workload { name, metric, plain, trials }
}

pub const WORKLOADS: [Workload; 15] = [
    workload("pool5", "success", 6_000_000, pool5::run),
    workload("1v3", "win", 400_000, |trials, seed| melee::run(Fight::OneOnThree, trials, seed)),
    workload("4v8", "win", 65_536, |trials, seed| melee::run(Fight::FourOnEight, trials, seed)),
    workload("firefight", "win", 20_000, firefight::run),
    workload("4v40", "win", 6_000, |trials, seed| melee::run(Fight::FourOnForty, trials, seed)),
    workload("40v80", "win", 6_000, |trials, seed| melee::run(Fight::FortyOnEighty, trials, seed)),
    workload("40v400", "win", 2_000, |trials, seed| {
        melee::run(Fight::FortyOnFourHundred, trials, seed)
    }),
    workload("100v400", "win", 4_000, |trials, seed| {
        melee::run(Fight::HundredOnFourHundred, trials, seed)
    }),
    workload("threat", "survival", 2_000_000, threat::run),
    workload("mission", "win", 65_536, mission::run),
    workload("dungeon", "win", 40_000, dungeon::run::<1>),
    workload("dungeon-crowd", "win", 2_000, dungeon::run::<10>),
    workload("wargame", "win", 150_000, wargame::run),
    workload("modifier-deck", "win", 150_000, modifier_deck::run),
    workload("rules-light", "win", 150_000, rules_light::run),
];

pub fn spec_path(name: &str) -> String {
    format!("{}/benches/specs/{name}.toml", env!("CARGO_MANIFEST_DIR"))
}

impl Workload {
    pub fn path(&self) -> String {
        spec_path(self.name)
    }

    pub fn experiment(&self, options: &Options) -> Experiment {
        Experiment::load(self.path(), options).expect("the spec is valid")
    }

    /// Enough to keep the engine busy for about as long.
    pub fn engine_trials(&self) -> u64 {
        8 * self.trials
    }

    pub fn headline(&self, results: &Results) -> Interval {
        results.metric(0, self.metric).expect("the kind has this metric")
    }
}
