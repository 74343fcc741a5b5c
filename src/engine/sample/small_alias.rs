//! Makes a throw of up to 16 results from two random bytes, a vector at a time.
//!
//! Its [`AliasTable`] fits byte shuffles, so the cost doesn't grow with the results. One word in
//! 4,096 ties, where a single byte would be left over up to 15 times in 256.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x64};
use rand::Rng;

use super::random::Random;
use crate::dice::{AliasTable, Odds, Throw};
use crate::machine::{
    Ask, Bits, CacheLine, Col, LINES, Memory, Width, dispatch, each_lane, load, store,
};

const SLOTS: usize = 16;
/// With no more results than this, thresholds on one byte are as fast.
const FEW_RESULTS: usize = 3;

pub struct SmallAlias {
    table: AliasTable,
    least: i32,
    /// For each slot, the two bytes of the word that ties. Bytes count from -128.
    high: CacheLine,
    low: CacheLine,
    aliases: CacheLine,
}

impl SmallAlias {
    /// Only for a formula's throw: the games' own keep the digits that their seeds have given.
    pub fn new(ask: &Ask, throws: &[Arc<Odds>]) -> Option<Self> {
        let [odds] = throws else { return None };
        let fits = (FEW_RESULTS + 1..=SLOTS).contains(&odds.probabilities.len());
        (fits && ask.to.width == Width::Byte && matches!(odds.throw, Throw::Listed(..)))
            .then(|| Self::of(odds.least, &odds.probabilities))
    }

    fn of(least: i32, probabilities: &[f64]) -> Self {
        let mut padded = probabilities.to_vec();
        padded.resize(SLOTS, 0.0);
        let table = AliasTable::new(&padded, u16::BITS);
        let line = |entry: &dyn Fn((u32, u32)) -> u32| {
            CacheLine(std::array::from_fn(|at| entry(table.slot(at % SLOTS)) as u8))
        };
        let (high, low) = (line(&|(tie, _)| tie >> 8 ^ 0x80), line(&|(tie, _)| tie ^ 0x80));
        Self { least, high, low, aliases: line(&|(_, alias)| alias), table }
    }

    pub fn throw(&self, to: Col, memory: &mut Memory, random: &mut Random) {
        let mut ties: Bits = [0; _];
        let has_ties = dispatch!(memory.level, simd => {
            let lines = &mut memory.column_mut(to)[..LINES];
            let (mut generators, mut any) = (random.lend(simd), 0);
            for at in 0..LINES {
                (lines[at], ties[at]) = self.look_up(simd, &generators.line(), &generators.line());
                any |= ties[at];
            }
            random.take_back(generators);
            any != 0
        });
        if has_ties {
            each_lane(&ties, |lane| {
                let slot = (memory.get(to, lane) - self.least) as i8 as u32;
                let result = self.table.settle(slot, random.single.next_u64());
                memory.set(to, lane, self.least + result as i32);
            });
        }
    }

    /// The results, and the lanes that tie. Each of those holds its slot's own result.
    #[inline(always)]
    fn look_up<S: Simd>(&self, simd: S, high: &CacheLine, low: &CacheLine) -> (CacheLine, u64) {
        let slot = load::<S, u8x64<S>>(simd, low) & (SLOTS as u8 - 1);
        let (high, low): (i8x64<S>, i8x64<S>) = (load(simd, high), load(simd, low));
        let tie_high = load::<S, i8x64<S>>(simd, &self.high).swizzle_dyn_within_blocks(slot);
        let tie_low = load::<S, i8x64<S>>(simd, &self.low).swizzle_dyn_within_blocks(slot);
        let alias = load::<S, u8x64<S>>(simd, &self.aliases).swizzle_dyn_within_blocks(slot);
        let is_near = high.simd_eq(tie_high);
        let is_above = high.simd_gt(tie_high) | (is_near & low.simd_gt(tie_low));
        let result = is_above.select(alias, slot) + self.least as u8;
        (store(result), (is_near & low.simd_eq(tie_low)).to_bitmask())
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_small_alias.rs"]
mod tests;
