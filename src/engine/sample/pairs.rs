//! Rolls small fixed dice in every lane, two to a random word. See [`super::die`] for the method.
//!
//! An uneven word is dropped with the 15 beside it. That is as fair as dropping it alone, and
//! needs no branch.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::{cast, cast_slice_mut};
use fearless_simd::Simd;

use super::multiply::{FaceBytes, RandomWords, two_dice};
use super::random::Random;
use crate::machine::{LINES, Memory, dispatch};

/// Dice of one size, in columns that lie end to end. They share a loop, since its end can't be
/// predicted.
pub struct Pairs {
    sides: RandomWords,
    /// How many of the 65,536 words are uneven.
    uneven: u16,
    lines: Range<usize>,
}

impl Pairs {
    pub fn new(sides: u16, lines: Range<usize>) -> Self {
        Self { sides: [sides; _], uneven: (sides * sides).wrapping_neg() % (sides * sides), lines }
    }

    #[inline]
    pub fn roll(&self, memory: &mut Memory, random: &mut Random) {
        let lines = self.lines.start..self.lines.end - (LINES - memory.lines_in_use());
        let (level, runs) = (memory.level, cast_slice_mut(memory.lines_mut(lines)));
        dispatch!(level, simd => self.fill(simd, runs, random));
    }

    #[inline(always)]
    fn fill(&self, simd: impl Simd, runs: &mut [FaceBytes], random: &mut Random) {
        let (mut generators, mut filled) = (random.lend(simd), 0);
        let (sides, uneven) = (&self.sides, self.uneven);
        while let Some(run) = runs.get_mut(filled) {
            let [low, high] = cast(generators.line());
            filled += fill_run(simd, run, low, sides, uneven);
            let Some(run) = runs.get_mut(filled) else { break };
            filled += fill_run(simd, run, high, sides, uneven);
        }
        random.take_back(generators);
    }
}

/// Returns 1 if the faces can be kept, and else 0.
#[inline(always)]
fn fill_run(
    simd: impl Simd,
    run: &mut FaceBytes,
    words: RandomWords,
    sides: &RandomWords,
    uneven: u16,
) -> usize {
    // Unless the sides are loaded right here, the compiler widens the products to 32 bits,
    // at half the speed.
    let sides = *black_box(sides);
    let is_even;
    (*run, is_even) = two_dice(simd, words, sides, uneven);
    is_even.into()
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_pairs.rs"]
mod tests;
