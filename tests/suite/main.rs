//! Tests that use oddsmith as its users do. One binary, so that it is linked once.

mod book;
mod builds;
mod built_in_games;
mod bundled;
mod claims;
mod commands;
mod compat;
mod diff;
mod digests;
mod extremes;
mod families;
mod faults;
mod fight;
mod figures;
mod formulas;
mod long_fights;
/// The benchmarks' plain loops, which share no code with the engines.
#[path = "../../benches/plain"]
mod plain {
    pub mod d10;
    pub mod d20;
    pub mod firefight;
    pub mod melee;
    pub mod mission;
    pub mod pool5;
}
mod pool;
mod powers;
mod precision;
mod print;
mod progress;
mod publishing;
mod random;
mod rate;
mod repeats;
mod reports;
mod russian;
mod schema;
mod setups;
mod sheets;
mod sizes;
#[path = "../../benches/small_fights.rs"]
mod small_fights;
mod smart;
mod spec_cells;
mod spec_errors;
mod spec_forms;
mod spec_fuzz;
mod spec_hints;
mod spec_layers;
mod spec_limits;
mod structure;
mod studio;
mod support;
mod threat;
mod traces;
mod tune;
mod tune_goals;
mod tutorial;
mod weigh;
