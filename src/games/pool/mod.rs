//! nWoD micro: pools of d10s.

pub mod house;
pub mod setup;
