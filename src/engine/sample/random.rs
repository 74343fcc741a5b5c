//! Random bits, a line at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;
use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::machine::{CacheLine, load, store};

/// A generator for the stream that these numbers name. Each is hashed in turn, so that
/// neighbouring seeds and blocks have nothing in common.
pub fn stream(name: &[u64]) -> Xoshiro256PlusPlus {
    let hash = |so_far: u64, part: &u64| SplitMix64::seed_from_u64(so_far ^ part).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(name.iter().fold(0, hash))
}

/// A number below `bound`, with no bias.
#[inline(always)]
pub fn below(random: &mut impl Rng, bound: u32) -> u32 {
    loop {
        let (product, bound) =
            (u128::from(random.next_u64()) * u128::from(bound), u64::from(bound));
        if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
            return (product >> 64) as u32;
        }
    }
}

/// Eight SFC64 generators side by side, and a xoshiro256++ for the odd lane. On vectors, SFC64
/// takes two thirds of the instructions that xoshiro does.
pub struct Random {
    /// Three words for each generator, and a counter that rules out periods below 2^64.
    state: [CacheLine; 4],
    pub single: Xoshiro256PlusPlus,
    key: u64,
}

impl Random {
    pub fn new(name: &[u64]) -> Self {
        let mut single = stream(name);
        let mut words = [1_u64; 32];
        for word in &mut words[..24] {
            *word = single.next_u64();
        }
        Self { state: bytemuck::cast(words), key: single.next_u64(), single }
    }

    /// A stream of its own for one roll in one lane, whatever else has been drawn.
    #[inline(always)]
    pub fn of_lane(&self, roll: usize, lane: u16) -> SplitMix64 {
        let name = self.key ^ (roll as u64) << 16 ^ u64::from(lane);
        SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(name).next_u64())
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, lines: &mut [CacheLine]) {
        let mut generators = self.lend(simd);
        for line in lines {
            *line = generators.line();
        }
        self.take_back(generators);
    }

    /// Nothing else may draw lines until they are taken back.
    #[inline(always)]
    pub fn lend<S: Simd>(&self, simd: S) -> Generators<S> {
        let [a, b, c, d] = &self.state;
        Generators([load(simd, a), load(simd, b), load(simd, c), load(simd, d)])
    }

    #[inline(always)]
    pub fn take_back<S: Simd>(&mut self, Generators([a, b, c, d]): Generators<S>) {
        self.state = [store(a), store(b), store(c), store(d)];
    }
}

/// The eight generators, in registers.
#[must_use = "their lines would come again unless they are taken back"]
pub struct Generators<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> Generators<S> {
    #[inline(always)]
    pub fn line(&mut self) -> CacheLine {
        let [a, b, c, counter] = &mut self.0;
        let words = *a + *b + *counter;
        *counter += 1;
        *a = *b ^ *b >> 11;
        *b = *c + (*c << 3);
        *c = (*c << 24 | *c >> 40) + words;
        store(words)
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_random.rs"]
mod tests;
