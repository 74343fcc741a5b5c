//! Random bits, a line at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::engine::machine::{Line, load, store};

/// A generator for the stream that these numbers name. Each is hashed in turn, so that
/// neighbouring seeds and blocks have nothing in common.
pub fn stream(name: &[u64]) -> Xoshiro256PlusPlus {
    let hash = |so_far: u64, part: &u64| SplitMix64::seed_from_u64(so_far ^ part).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(name.iter().fold(0, hash))
}

/// Eight xoshiro256++ generators side by side, and one more for the odd lane.
pub struct Random {
    state: [Line; 4],
    pub single: Xoshiro256PlusPlus,
}

impl Random {
    pub fn new(name: &[u64]) -> Self {
        let mut single = stream(name);
        let mut seeder = SplitMix64::seed_from_u64(single.next_u64());
        let state = [(); 4].map(|()| bytemuck::cast([(); 8].map(|()| seeder.next_u64())));
        Self { state, single }
    }

    /// A number below `bound`, with no bias.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let (product, bound) =
                (u128::from(self.single.next_u64()) * u128::from(bound), u64::from(bound));
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u32;
            }
        }
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, lines: &mut [Line]) {
        let [a, b, c, d] = &self.state;
        let (mut a, mut b): (u64x8<S>, u64x8<S>) = (load(simd, a), load(simd, b));
        let (mut c, mut d): (u64x8<S>, u64x8<S>) = (load(simd, c), load(simd, d));
        for line in lines {
            *line = store(rotate(a + d, 23) + a);
            let shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = rotate(d, 45);
        }
        self.state = [store(a), store(b), store(c), store(d)];
    }
}

#[inline(always)]
fn rotate<S: Simd>(words: u64x8<S>, by: u32) -> u64x8<S> {
    words << by | words >> (64 - by)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::engine::machine::dispatch;

    #[test]
    fn each_lane_is_the_reference_generator() {
        for level in [Level::new(), Level::baseline()] {
            let mut random = Random::new(&[1, 2]);
            let state: [[u64; 8]; 4] = bytemuck::cast(random.state);
            let mut lines = [Line([0; 64]); 5];
            dispatch!(level, simd => random.fill(simd, &mut lines));
            let words: [[u64; 8]; 5] = bytemuck::cast(lines);
            for lane in 0..8 {
                let seed = state.map(|part| part[lane].to_le_bytes());
                let mut reference = Xoshiro256PlusPlus::from_seed(bytemuck::cast(seed));
                assert_eq!(words.map(|line| line[lane]), [(); 5].map(|()| reference.next_u64()));
            }
        }
    }
}
