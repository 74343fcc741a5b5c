//! The games. Each folder holds all of one: its rules, keys, presets, starters and labels.

pub mod combat;
pub mod fight;
pub mod pool;
pub mod roll;
pub mod threat;

use crate::spec::Games;

pub static ALL: Games = &[&pool::PoolGame, &threat::ThreatGame, &roll::RollGame, &fight::FightGame];
