//! The threat game, against answers worked out apart from the engines.

mod actions;
mod drill;
mod errors;
mod events;
mod known;
mod random;
mod squad;
mod travel;
mod turn;
