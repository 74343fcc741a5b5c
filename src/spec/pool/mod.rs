//! Reads the kinds of the pool game: `pool`, `contest`, `attack` and `encounter`.

pub(super) mod catalogue;
mod combatant;
mod fight;
mod house;
mod limits;
pub(super) mod listing;
mod merit;
mod modifier;
mod roll;
mod tactics;
mod usage;
mod weapon;

pub use listing::presets;

use super::Reader;
use crate::games::Kind;
use crate::lanes::Rules;

pub fn read(kind: Kind, top: &Reader) -> Option<Box<dyn Rules>> {
    Some(match kind {
        Kind::Pool => Box::new(roll::pool(top)?),
        Kind::Contest => Box::new(roll::contest(top)?),
        Kind::Attack => Box::new(fight::attack(top)?),
        _ => Box::new(fight::encounter(top)?),
    })
}

/// The commented spec that `oddsmith new` prints.
pub fn starter(kind: Kind) -> &'static str {
    match kind {
        Kind::Pool => include_str!("starters/pool.toml"),
        Kind::Contest => include_str!("starters/contest.toml"),
        Kind::Attack => include_str!("starters/attack.toml"),
        _ => include_str!("starters/encounter.toml"),
    }
}
