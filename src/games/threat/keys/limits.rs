//! The most that a spec of the threat game may ask for.

use std::ops::RangeInclusive;

pub const TURNS: RangeInclusive<i32> = 1..=1000;
pub const BLOCKS: RangeInclusive<i32> = 1..=1000;
pub const SOLDIERS: i32 = 100;
pub const GROUPS: usize = 100;
pub const TACTICS: usize = 32;
pub const ENEMY_KINDS: usize = 32;
/// Of one kind at the start, and in one event.
pub const ENEMIES: RangeInclusive<i32> = 0..=100_000;
pub const ARRIVALS: RangeInclusive<i32> = 0..=1000;

pub const BONUS: RangeInclusive<i32> = -100..=100;
pub const DIFFICULTY: RangeInclusive<i32> = -100..=200;
pub const THREAT: RangeInclusive<i32> = 0..=1000;
pub const THREAT_CHANGE: RangeInclusive<i32> = -100..=100;
pub const HP: RangeInclusive<i32> = 1..=100_000;
pub const DAMAGE: RangeInclusive<i32> = 0..=10_000;
pub const PRESSURE: RangeInclusive<i32> = 0..=100;
pub const ROUNDS: RangeInclusive<i32> = 0..=100_000;
pub const ROUNDS_FOR_AN_ACTION: RangeInclusive<i32> = 0..=1000;
pub const GRENADES: RangeInclusive<i32> = 0..=100;
pub const SUPPORT: RangeInclusive<i32> = 0..=100;
pub const FACTOR: RangeInclusive<i32> = 0..=100;
