//! Reads a spec's keys into the setup of a `pool`, a `contest`, an `attack` or an `encounter`.

mod catalogue;
mod combatant;
mod fight;
mod house;
pub mod limits;
#[cfg(feature = "native")]
mod listing;
mod merit;
mod modifier;
mod roll;
mod smart;
mod stats;
mod syntax;
mod tactics;
mod usage;
mod weapon;

pub use fight::{attack, encounter};
#[cfg(feature = "native")]
pub use listing::presets;
pub use merit::offers;
pub use roll::{contest, pool};
pub use smart::repertoire;
pub use syntax::{SYNTAX, explain_key};
pub use tactics::manner;
