//! Turns random bytes into the results of small throws, a vector at a time.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, u8x64};

use crate::dice::Odds;
use crate::machine::{Ask, Bits, CacheLine, Col, LINES, Memory, load, shuffles, store};

/// With more steps than this, looking each lane up is faster.
const MOST_STEPS: usize = 24;

/// Up to 16 throws as staircases: a result is the number of steps that the byte is above.
/// Each line is a table with an entry for each throw. Bytes count from -128.
pub struct Thresholds {
    lowest: CacheLine,
    steps: Vec<CacheLine>,
    last_owned: CacheLine,
}

impl Thresholds {
    /// None if the throws are not small enough, or the processor can't shuffle bytes.
    pub fn new(throws: &[Arc<Odds>], level: Level) -> Option<Self> {
        if throws.len() > 16 || (throws.len() > 1 && !shuffles(level)) {
            return None;
        }
        let rise = |odds: &Arc<Odds>| Some(odds.bytes.owners.last()? - odds.bytes.owners[0]);
        let steps = throws.iter().map(rise).try_fold(0, |most, rise| Some(rise?.max(most)))?;
        let table = |entry: &dyn Fn(&Odds, &[u16]) -> i32| {
            let entries: [u8; 16] = std::array::from_fn(|index| {
                let odds = &throws[index % throws.len()];
                entry(odds, &odds.bytes.owners) as u8
            });
            bytemuck::cast([entries; 4])
        };
        let step = |step: u16| {
            table(&|_, owners| match owners.partition_point(|&owner| owner <= owners[0] + step) {
                below if below == owners.len() => 127,
                below => below as i32 - 129,
            })
        };
        (usize::from(steps) <= MOST_STEPS).then(|| Self {
            lowest: table(&|odds, owners| odds.least + i32::from(owners[0])),
            steps: (0..steps).map(step).collect(),
            last_owned: table(&|_, owners| owners.len() as i32 - 129),
        })
    }

    /// Turns each byte into its result, and returns the lanes whose byte was left over.
    #[inline(always)]
    pub fn apply<S: Simd, const MANY: bool>(
        &self,
        simd: S,
        ask: &Ask,
        memory: &mut Memory,
    ) -> Bits {
        let (lines, cells) = (memory.lines_in_use(), memory.cells());
        let column = |col: Col| &cells[col.at as usize..][..LINES];
        let (to, which, live) = (column(ask.to), column(ask.args[0]), column(ask.live));
        let mut left_over: Bits = [0; _];
        for line in 0..lines {
            let byte: i8x64<S> = load(simd, &to[line].get());
            let which: u8x64<S> = load(simd, &which[line].get());
            let mut result = entry::<S, MANY>(simd, &self.lowest, which);
            for step in &self.steps {
                result -= byte.simd_gt(entry::<S, MANY>(simd, step, which)).to_vector();
            }
            to[line].set(store(result));
            let unowned = byte.simd_gt(entry::<S, MANY>(simd, &self.last_owned, which)).to_vector();
            left_over[line] =
                (unowned & load::<S, i8x64<S>>(simd, &live[line].get())).simd_lt(0).to_bitmask();
        }
        left_over
    }
}

#[inline(always)]
fn entry<S: Simd, const MANY: bool>(simd: S, table: &CacheLine, which: u8x64<S>) -> i8x64<S> {
    let table: i8x64<S> = load(simd, table);
    if MANY { table.swizzle_dyn_within_blocks(which) } else { table }
}
