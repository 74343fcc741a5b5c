//! Plain loops, each written for one workload. They share no code with oddsmith.

pub mod ability;
mod d10;
pub mod d20;
pub mod dungeon;
pub mod firefight;
pub mod melee;
pub mod mission;
pub mod modifier_deck;
pub mod pool5;
pub mod rules_light;
pub mod threat;
pub mod wargame;
