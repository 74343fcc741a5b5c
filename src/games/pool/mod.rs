//! nWoD micro: pools of d10s.

mod circumstances;
mod fight;
pub mod house;
mod roll;
pub mod setup;
mod simple;
mod words;
