//! Handfuls of dice: how each is thrown die by die, its exact odds, and how it is sampled.

mod alias;
mod bytes;
mod odds;
mod real_dice;
mod throw;

pub use alias::AliasTable;
pub use bytes::ByteMap;
pub use odds::Odds;
pub use real_dice::RealDice;
pub use throw::{Dice, Handful, Throw, Thrown};
