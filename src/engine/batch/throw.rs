//! Makes a whole throw in every lane from one random byte each. See [`crate::dice::ByteMap`].

use std::sync::Arc;

use bytemuck::cast_slice;
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, u8x64};
use rand::Rng;

use super::random::Random;
use crate::dice::Odds;
use crate::engine::machine::{
    Ask, Bits, LANES, Line, Memory, Width, dispatch, each_lane, load, shuffles, store,
};

const LINES: usize = LANES / 64;
/// With more steps than this, looking each lane up is faster.
const MOST_STEPS: usize = 24;

/// Up to 16 throws as staircases: a result is the number of steps that the byte is above.
/// Each line is a table with an entry for each throw. Bytes count from -128.
pub struct Stairs {
    lowest: Line,
    steps: Vec<Line>,
    last_owned: Line,
}

impl Stairs {
    /// None if the throws are not small enough, or the processor can't shuffle bytes.
    pub fn new(ask: &Ask, throws: &[Arc<Odds>], level: Level) -> Option<Self> {
        if throws.len() > 16
            || ask.to.width != Width::Byte
            || (throws.len() > 1 && !shuffles(level))
        {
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
    fn climb<S: Simd, const MANY: bool>(&self, simd: S, ask: &Ask, memory: &mut Memory) -> Bits {
        let cells = memory.cells();
        let [to, which, live] =
            [ask.to, ask.args[0], ask.live].map(|col| &cells[col.at as usize..][..LINES]);
        let mut left_over = Bits::default();
        for line in 0..LINES {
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
fn entry<S: Simd, const MANY: bool>(simd: S, table: &Line, which: u8x64<S>) -> i8x64<S> {
    let table: i8x64<S> = load(simd, table);
    if MANY { table.swizzle_dyn_within_blocks(which) } else { table }
}

pub fn throw(
    ask: &Ask,
    throws: &[Arc<Odds>],
    stairs: Option<&Stairs>,
    memory: &mut Memory,
    random: &mut Random,
) {
    dispatch!(memory.level, simd => throw_with(simd, ask, throws, stairs, memory, random));
}

#[inline(always)]
fn throw_with<S: Simd>(
    simd: S,
    ask: &Ask,
    throws: &[Arc<Odds>],
    stairs: Option<&Stairs>,
    memory: &mut Memory,
    random: &mut Random,
) {
    let left_over = if let Some(stairs) = stairs {
        random.fill(simd, memory.column_mut(ask.to));
        match throws.len() {
            1 => stairs.climb::<S, false>(simd, ask, memory),
            _ => stairs.climb::<S, true>(simd, ask, memory),
        }
    } else {
        let mut bytes = [Line([0; 64]); LINES];
        random.fill(simd, &mut bytes);
        look_up(ask, throws, cast_slice(&bytes), memory)
    };
    each_lane(&left_over, |lane| {
        let odds = &throws[memory.get(ask.args[0], lane) as usize];
        memory.set(ask.to, lane, odds.least + odds.bytes.settle(random.single.next_u64()) as i32);
    });
}

/// Throws in these lanes alone, one at a time.
pub fn throw_in(
    lanes: &Bits,
    ask: &Ask,
    throws: &[Arc<Odds>],
    memory: &mut Memory,
    random: &mut Random,
) {
    each_lane(lanes, |lane| {
        let odds = &throws[memory.get(ask.args[0], lane) as usize];
        let result = match odds.bytes.owners.get((random.single.next_u64() >> 56) as usize) {
            Some(&owner) => usize::from(owner),
            None => odds.bytes.settle(random.single.next_u64()),
        };
        memory.set(ask.to, lane, odds.least + result as i32);
    });
}

/// What [`Stairs::climb`] does, lane by lane.
fn look_up(ask: &Ask, throws: &[Arc<Odds>], bytes: &[u8], memory: &mut Memory) -> Bits {
    let live = memory.lanes(ask.live).bits;
    let mut values = [0; LANES];
    memory.read(ask.args[0], &mut values);
    let mut left_over = Bits::default();
    for (lane, (value, byte)) in values.iter_mut().zip(bytes).enumerate() {
        let odds = &throws[(*value as usize).min(throws.len() - 1)];
        match odds.bytes.owners.get(usize::from(byte ^ 0x80)) {
            Some(&owner) => *value = odds.least + i32::from(owner),
            None => left_over[lane / 64] |= live[lane / 64] & 1 << (lane % 64),
        }
    }
    memory.write(ask.to, &values);
    left_over
}
