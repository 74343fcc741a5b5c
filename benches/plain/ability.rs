//! 4d6 without the lowest, with the whole histogram.

use std::hint::black_box;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

/// The mean.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut histogram = [0_u64; 32];
    for _ in 0..trials {
        let [a, b, c, d] = [(); 4].map(|()| below(&mut rng, 6) + 1);
        histogram[(a + b + c + d - a.min(b).min(c.min(d))) as usize % 32] += 1;
    }
    (0..).zip(black_box(histogram)).map(|(sum, count): (u64, _)| sum * count).sum::<u64>() as f64
        / trials as f64
}
