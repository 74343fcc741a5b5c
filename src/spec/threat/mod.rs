//! Reads the kinds of the threat game: `check`, `threat` and `mission`.

mod character;
mod enemies;
mod events;
mod house;
mod limits;
mod listing;
mod mission;
mod squad;

pub use listing::presets;

use super::Reader;
use crate::games::Kind;
use crate::lanes::Rules;

pub fn read(kind: Kind, top: &Reader) -> Option<Box<dyn Rules>> {
    let rules: Box<dyn Rules> = match kind {
        Kind::Check => Box::new(character::check(top)?),
        Kind::Threat => Box::new(character::spiral(top)),
        _ => Box::new(mission::read(top)),
    };
    (!top.has_errors()).then_some(rules)
}

/// The commented spec that `oddsmith new` prints.
pub fn starter(kind: Kind) -> &'static str {
    match kind {
        Kind::Check => include_str!("starters/check.toml"),
        Kind::Threat => include_str!("starters/threat.toml"),
        _ => include_str!("starters/mission.toml"),
    }
}
