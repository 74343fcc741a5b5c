//! Tests that need the crate's private parts. Those that need one module's are declared there.

mod cells;
mod formulas;
mod labels;
mod programs;
mod shortcuts;
mod toy_game;
pub mod traced_rules;
mod turn_order;
#[path = "../suite/pool/writer.rs"]
pub mod writer;

use crate::engine::{Monitor, Task};
use crate::machine::Simd;
use crate::program::{Cancel, Program, Purpose, Recording, Rules};
use crate::spec::{Experiment, LoadedSpec, Options};
use crate::stats::Meaning;
use crate::study::results::RunResults;
use crate::text::text;

/// An objective for rules that are made up to test an engine.
pub const AIM: Meaning = Meaning::new("aim", &text!("toy" | "Aim")).objective();

pub fn task(simd: Simd) -> Task<'static> {
    Box::leak(Box::<Monitor>::default()).task(simd)
}

pub fn recorded(rules: &dyn Rules) -> Recording {
    Recording::new(rules, Purpose::Sample, &Cancel::default()).unwrap()
}

pub fn flattened(rules: &dyn Rules) -> Recording {
    recorded(rules).flattened(&Cancel::default()).unwrap()
}

/// `is_region` is asked of each branch in turn.
pub fn with_regions(rules: &dyn Rules, mut is_region: impl FnMut() -> bool) -> Recording {
    let mut game = recorded(rules);
    let branches = game.step.as_ref().map(Program::branches).unwrap_or_default();
    let regions: Vec<bool> = branches.0.iter().map(|_| is_region()).collect();
    game.flatten(&branches, &regions, &Cancel::default()).unwrap();
    game
}

#[track_caller]
pub fn experiment(spec: &str) -> Experiment {
    Experiment::new(LoadedSpec::parse(spec, crate::games::ALL), crate::games::ALL, &Options::new())
        .unwrap()
}

#[track_caller]
pub fn results(spec: &str) -> RunResults {
    crate::study::run::run(&experiment(spec), &Monitor::default()).unwrap()
}

/// A hero with a knife against a thug, with `more` keys after theirs.
pub fn duel(more: &str) -> String {
    let sides = "party.hero = { preset = 'starting', weapon = 'knife' }\n\
                 foes.thug = { preset = 'dangerous', weapon = 'knife' }";
    format!("kind = 'encounter'\n{sides}\n{more}")
}

/// A few riflemen against infantry, with `more` keys after theirs.
pub fn mission(more: &str) -> String {
    let sides = "squad.men = { preset = 'rifleman', count = 3 }\nenemies.infantry.count = 20";
    format!("kind = 'mission'\ntrials = 2000\n{sides}\n{more}")
}
