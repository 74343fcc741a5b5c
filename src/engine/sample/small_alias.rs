//! Makes a throw of up to 64 results from two random bytes, a vector at a time.
//!
//! Its [`AliasTable`] fits byte shuffles, so the cost grows little with the results. With 16, one
//! word in 4,096 ties, where a single byte would be left over up to 15 times in 256.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64};
use rand::Rng;

use super::random::Random;
use crate::dice::{AliasTable, Odds, Throw};
use crate::machine::{
    Ask, Bits, CacheLine, Col, LINES, Memory, Width, dispatch, each_lane, load, store,
};

/// The slots of one shuffle, and the most shuffles.
const PART: usize = 16;
const MOST_PARTS: usize = 4;
/// With no more results than this, thresholds on one byte are as fast.
const FEW_RESULTS: usize = 3;

pub struct SmallAlias {
    table: AliasTable,
    least: i32,
    /// For each slot: the two bytes of the word that ties, which count from -128, and the alias.
    parts: Vec<[CacheLine; 3]>,
}

impl SmallAlias {
    /// Only for a formula's throw. A pool's likely results are few, and thresholds suit it.
    pub fn new(ask: &Ask, throws: &[Arc<Odds>]) -> Option<Self> {
        let [odds] = throws else { return None };
        let fits = (FEW_RESULTS + 1..=PART * MOST_PARTS).contains(&odds.probabilities.len());
        (fits && ask.to.width == Width::Byte && matches!(odds.throw, Throw::Listed(..)))
            .then(|| Self::of(odds.least, &odds.probabilities))
    }

    fn of(least: i32, probabilities: &[f64]) -> Self {
        let mut padded = probabilities.to_vec();
        padded.resize(padded.len().next_power_of_two().max(PART), 0.0);
        let table = AliasTable::new(&padded, u16::BITS);
        let part = |first: usize| {
            let line = |entry: &dyn Fn((u32, u32)) -> u32| {
                CacheLine(std::array::from_fn(|at| entry(table.slot(first + at % PART)) as u8))
            };
            [line(&|(tie, _)| tie >> 8 ^ 0x80), line(&|(tie, _)| tie ^ 0x80), line(&|it| it.1)]
        };
        Self { least, parts: (0..padded.len()).step_by(PART).map(part).collect(), table }
    }

    pub fn throw(&self, to: Col, memory: &mut Memory, random: &mut Random) {
        let (mut ties, count, level): (Bits, _, _) = ([0; _], memory.lines_in_use(), memory.level);
        let lines = &mut memory.column_mut(to)[..count.min(LINES)];
        let has_ties = dispatch!(level, simd => match &self.parts[..] {
            // A copy that nothing else can change stays in registers.
            &[only] => self.fill(simd, &[only], lines, &mut ties, random),
            parts => self.fill(simd, parts, lines, &mut ties, random),
        });
        if has_ties {
            each_lane(&memory.in_use(ties), |lane| {
                let slot = (memory.get(to, lane) - self.least) as u8;
                let result = self.table.settle(slot.into(), random.single.next_u64());
                memory.set(to, lane, self.least + result as i32);
            });
        }
    }

    /// Says whether any lane ties.
    #[inline(always)]
    fn fill<S: Simd>(
        &self,
        simd: S,
        parts: &[[CacheLine; 3]],
        lines: &mut [CacheLine],
        ties: &mut Bits,
        random: &mut Random,
    ) -> bool {
        let (mut generators, mut any) = (random.lend(simd), 0);
        for at in 0..lines.len() {
            (lines[at], ties[at]) =
                self.look_up(simd, parts, &[generators.line(), generators.line()]);
            any |= ties[at];
        }
        random.take_back(generators);
        any != 0
    }

    /// The results, and the lanes that tie. Each of those holds its slot's own result.
    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        parts: &[[CacheLine; 3]],
        [high, low]: &[CacheLine; 2],
    ) -> (CacheLine, u64) {
        let (high, low): (i8x64<S>, i8x64<S>) = (load(simd, high), load(simd, low));
        let slot = low & ((parts.len() * PART - 1) as i8);
        let within: u8x64<S> = (low & (PART as i8 - 1)).to_bytes();
        macro_rules! entry {
            ($part:expr, $nth:literal) => {
                load::<S, i8x64<S>>(simd, &parts[$part][$nth]).swizzle_dyn_within_blocks(within)
            };
        }
        let (mut tie_high, mut tie_low, mut alias) = (entry!(0, 0), entry!(0, 1), entry!(0, 2));
        #[expect(clippy::needless_range_loop, reason = "an adapter might not be inlined")]
        for part in 1..parts.len() {
            let is_reached = slot.simd_gt((part * PART - 1) as i8);
            tie_high = is_reached.select(entry!(part, 0), tie_high);
            tie_low = is_reached.select(entry!(part, 1), tie_low);
            alias = is_reached.select(entry!(part, 2), alias);
        }
        let is_near = high.simd_eq(tie_high);
        let is_above = high.simd_gt(tie_high) | (is_near & low.simd_gt(tie_low));
        let result = is_above.select(alias, slot) + self.least as i8;
        (store(result), (is_near & low.simd_eq(tie_low)).to_bitmask())
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_small_alias.rs"]
mod tests;
