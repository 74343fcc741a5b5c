//! Plain loops, each written for one workload. They share no code with oddsmith.

pub mod ability;
mod d10;
pub mod d20;
pub mod firefight;
pub mod melee;
pub mod mission;
pub mod pool5;
pub mod threat;
