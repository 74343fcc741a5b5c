//! Dice with several results, that are really thrown one by one.

use std::fmt;

use rand::Rng;

use crate::wording::Text;

/// For a trace, and for dice whose odds are too much work to find.
pub trait RealDice: fmt::Debug + Send + Sync {
    /// Plays `trials`, whose numbers lie end to end in `given`, and gives their results likewise.
    /// A trace asks for the `faces` of its one trial.
    fn throw(
        &self,
        trials: usize,
        given: &[i32],
        rng: &mut dyn Rng,
        faces: Option<&mut Text>,
    ) -> Vec<i32>;

    /// Equal for two casts that must give the same results.
    fn fingerprint(&self) -> u64;
}
