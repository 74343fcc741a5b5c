//! Makes a whole throw in every lane from one random byte each, or from a word where results are
//! wide. See [`crate::dice::ByteMap`] and [`AliasTable`].

use std::sync::Arc;

use bytemuck::{cast_ref, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64};
use rand::Rng;

use super::random::Random;
use super::thresholds::Thresholds;
use crate::dice::{AliasTable, Odds};
use crate::machine::{Ask, Bits, CacheLine, LANES, Memory, Width, dispatch, each_lane, load};

const LEFT_OVER: i8 = i8::MIN;

/// How a random byte becomes a result. The first two give the same one.
pub enum ThrowMethod {
    Thresholds(Box<Thresholds>),
    /// For each throw, the result of each byte.
    Tables(Vec<[i8; 256]>),
    /// For throws or results that don't fit a byte.
    Alias(Vec<AliasTable>),
}

impl ThrowMethod {
    pub fn new(ask: &Ask, throws: &[Arc<Odds>], level: Level) -> Self {
        let is_narrow = ask.to.width == Width::Byte && ask.args[0].width == Width::Byte;
        if !is_narrow || throws.iter().any(|odds| odds.least == i32::from(LEFT_OVER)) {
            return Self::Alias(
                throws.iter().map(|odds| AliasTable::new(&odds.probabilities, u32::BITS)).collect(),
            );
        }
        let table = |odds: &Arc<Odds>| {
            let mut results = [LEFT_OVER; 256];
            for (byte, &owner) in odds.bytes.owners.iter().enumerate() {
                results[byte ^ 0x80] = (odds.least + i32::from(owner)) as i8;
            }
            results
        };
        match Thresholds::new(throws, level) {
            Some(thresholds) => Self::Thresholds(thresholds.into()),
            None => Self::Tables(throws.iter().map(table).collect()),
        }
    }
}

pub fn throw(
    ask: &Ask,
    throws: &[Arc<Odds>],
    method: &ThrowMethod,
    memory: &mut Memory,
    random: &mut Random,
) {
    dispatch!(memory.level, simd => throw_with(simd, ask, throws, method, memory, random));
}

#[inline(always)]
fn throw_with<S: Simd>(
    simd: S,
    ask: &Ask,
    throws: &[Arc<Odds>],
    method: &ThrowMethod,
    memory: &mut Memory,
    random: &mut Random,
) {
    let lines = memory.lines_in_use();
    if let ThrowMethod::Alias(tables) = method {
        let mut words = [CacheLine([0; 64]); Width::Int.lines()];
        random.fill(simd, &mut words[..4 * lines]);
        return look_up_wide(ask, throws, tables, cast_ref(&words), memory, random);
    }
    random.fill(simd, &mut memory.column_mut(ask.to)[..lines]);
    let left_over = match method {
        ThrowMethod::Thresholds(thresholds) if throws.len() == 1 => {
            thresholds.apply::<S, false>(simd, ask, memory)
        }
        ThrowMethod::Thresholds(thresholds) => thresholds.apply::<S, true>(simd, ask, memory),
        ThrowMethod::Tables(tables) => look_up(simd, ask, tables, memory),
        ThrowMethod::Alias(_) => unreachable!("it takes words"),
    };
    each_lane(&memory.in_use(left_over), |lane| {
        let odds = &throws[memory.get(ask.args[0], lane) as usize];
        memory.set(ask.to, lane, odds.least + odds.bytes.settle(random.single.next_u64()) as i32);
    });
}

/// What [`Thresholds::apply`] does, lane by lane.
#[inline(always)]
fn look_up<S: Simd>(simd: S, ask: &Ask, tables: &[[i8; 256]], memory: &mut Memory) -> Bits {
    let mut left_over: Bits = [0; _];
    let Some(last) = tables.len().checked_sub(1) else { return left_over };
    for (line, bits) in left_over[..memory.lines_in_use()].iter_mut().enumerate() {
        let (which, live) = (memory.column(ask.args[0])[line], memory.column(ask.live)[line]);
        let to = &mut memory.column_mut(ask.to)[line];
        let results: &mut [i8] = cast_slice_mut(&mut to.0);
        for lane in 0..64 {
            results[lane] =
                tables[usize::from(which.0[lane]).min(last)][results[lane] as u8 as usize];
        }
        let unowned = load::<S, i8x64<S>>(simd, to).simd_eq(LEFT_OVER).to_vector();
        *bits = (unowned & load::<S, i8x64<S>>(simd, &live)).simd_lt(0).to_bitmask();
    }
    left_over
}

#[inline(never)]
fn look_up_wide(
    ask: &Ask,
    throws: &[Arc<Odds>],
    tables: &[AliasTable],
    words: &[u32; LANES],
    memory: &mut Memory,
    random: &mut Random,
) {
    let values = &mut [0; LANES][..memory.count()];
    let mut result = |odds: &Odds, table: &AliasTable, lane: usize| match table.look_up(words[lane])
    {
        // An idle lane may hold any choice of throw, which must not decide who gets the next bits.
        (_, true) if throws.len() == 1 || memory.get(ask.live, lane) != 0 => {
            odds.least + table.settle(words[lane], random.single.next_u64()) as i32
        }
        (index, _) => odds.least + index as i32,
    };
    if let ([odds], [table]) = (throws, tables) {
        values.iter_mut().enumerate().for_each(|(lane, value)| *value = result(odds, table, lane));
    } else {
        memory.read(ask.args[0], values);
        for (lane, value) in values.iter_mut().enumerate() {
            let which = (*value as usize).min(throws.len() - 1);
            *value = result(&throws[which], &tables[which], lane);
        }
    }
    memory.write(ask.to, values);
}
