//! Handfuls of dice: how each is thrown die by die, its exact odds, and how it is sampled.

mod bytes;
mod odds;

mod throw;

pub use bytes::ByteMap;
pub use odds::Odds;
pub use throw::{Dice, Handful, Throw, Thrown};
