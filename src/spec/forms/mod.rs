//! The ways in which people write names, numbers, ranges, dice and durations.

mod names;
mod numbers;
mod quantities;

pub use names::{check_name, find, flag, fold, nearest};
pub use numbers::{number, range, whole};
pub use quantities::{Dice, dice, minutes};
