//! Handfuls of dice: how each is thrown die by die, its exact odds, and how it is sampled.

mod alias;
mod bytes;
mod cast;
mod odds;
mod throw;

pub use alias::AliasTable;
pub use bytes::ByteMap;
pub use cast::Cast;
pub use odds::Odds;
pub use throw::{Dice, Handful, Throw, Thrown};
