//! The d20 game of a squad against demons: checks, threat over time, and missions.

mod check;
pub mod events;
pub mod house;
mod mission;
mod rolls;
pub mod setup;
mod spiral;

/// A worst case worked out in 64 bits, as a var's bound. One that doesn't fit overflows
/// as it is recorded, and so the spec is refused as too large.
fn bound(worst: i64) -> i32 {
    i32::try_from(worst).unwrap_or(i32::MAX)
}
