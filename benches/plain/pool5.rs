//! Five dice, with the whole histogram of their successes.

use std::hint::black_box;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::successes;

/// The chance of at least one success.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut histogram = [0_u64; 64];
    for _ in 0..trials {
        histogram[(successes(&mut rng, 5) as usize).min(63)] += 1;
    }
    1.0 - black_box(histogram)[0] as f64 / trials as f64
}
