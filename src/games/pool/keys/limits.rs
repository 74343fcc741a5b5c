//! The most that a spec of the pool game may ask for.

use std::ops::RangeInclusive;

/// In a pool, and for each stat that feeds one.
pub const DICE: i32 = 1000;
pub const STAT: RangeInclusive<i32> = 0..=DICE;
pub const CHANGE: RangeInclusive<i32> = -DICE..=DICE;
/// A face that a die can be asked to reach. Every die reaches 1.
pub const FACE: RangeInclusive<i32> = 2..=10;
pub const HP: i32 = 100_000;
pub const HUMANITY: i32 = 10;
pub const METRES: i32 = 100_000;
pub const MAGAZINE: i32 = 10_000;
pub const RELOAD: i32 = 100;
pub const DOTS: i32 = 100;
pub const ROLLS: i32 = 1000;
pub const HELPERS: usize = 20;
