//! The rules of both games, in their own words. No files, threads or formats.

pub mod condition;
pub mod pool;
pub mod threat;
mod vocabulary;

pub use vocabulary::{Named, RuleNumber, Source};
pub(crate) use vocabulary::{named, rule_numbers};

named! {
    /// What an experiment plays.
    pub enum Kind {
        Pool = "pool",
        Contest = "contest",
        Attack = "attack",
        Encounter = "encounter",
        Check = "check",
        Threat = "threat",
        Mission = "mission",
    }
}
