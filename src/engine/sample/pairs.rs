//! Rolls small fixed dice in every lane, two to a random word. See [`super::die`] for the method.
//!
//! An uneven word is dropped with the 15 beside it. That is as fair as dropping it alone, and
//! needs no branch.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::{cast, cast_slice_mut};
use fearless_simd::Simd;

use super::multiply::{Faces, Words, two_dice};
use super::random::Random;
use crate::machine::{Memory, dispatch};

/// Dice of one size, in columns that lie end to end. They share a loop, since its end can't be
/// predicted.
pub struct Pairs {
    sides: Words,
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
        let (level, runs) = (memory.level, cast_slice_mut(memory.lines_mut(self.lines.clone())));
        dispatch!(level, simd => self.fill(simd, runs, random));
    }

    #[inline(always)]
    fn fill(&self, simd: impl Simd, runs: &mut [Faces], random: &mut Random) {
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
fn fill_run(simd: impl Simd, run: &mut Faces, words: Words, sides: &Words, uneven: u16) -> usize {
    // Unless the sides are loaded right here, the compiler widens the products to 32 bits,
    // at half the speed.
    let sides = *black_box(sides);
    let is_even;
    (*run, is_even) = two_dice(simd, words, sides, uneven);
    is_even.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{CacheLine, MemoryMap, Simd};
    use crate::program::Span;

    #[test]
    fn just_the_runs_with_no_uneven_word_are_kept() {
        // 65,536 is 163 × 20 × 20 + 336, and so on.
        for (sides, uneven, simd) in
            [(20, 336, Simd::Auto), (29, 779, Simd::Off), (2, 0, Simd::Auto)]
        {
            let mut layout = MemoryMap::new(&[Span { least: 0, most: 1 << 20 }], simd);
            let (col, mut memory) = (layout.var(0), layout.memory());
            let mut lines = vec![CacheLine([0; 64]); 2 * col.lines().len()];
            dispatch!(memory.level, simd => Random::new(&[1]).fill(simd, &mut lines));
            let products = |words: &Words| words.map(|word| u32::from(word) * sides * sides);
            let runs = bytemuck::cast_slice(&lines).iter().map(products);
            let kept = runs.filter(|run| run.iter().all(|product| product % 65_536 >= uneven));

            Pairs::new(sides as u16, col.lines()).roll(&mut memory, &mut Random::new(&[1]));
            let found = bytemuck::cast_slice::<_, Faces>(memory.column(col)).iter().map(|faces| {
                let face =
                    |word: usize, die: usize| u32::from(faces[word / 8 * 16 + die * 8 + word % 8]);
                std::array::from_fn(|word| face(word, 0) * sides + face(word, 1))
            });
            assert!(kept.map(|run| run.map(|product| product >> 16)).take(found.len()).eq(found));
        }
    }
}
