//! The threat game, against answers worked out apart from the engines.

mod actions;
mod drill;
mod errors;
mod events;
mod known;
pub mod random;
mod squad;
mod travel;
mod turn;
mod waves;
