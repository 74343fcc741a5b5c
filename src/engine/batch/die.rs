//! Rolls one plain die in every lane.
//!
//! A random 16-bit word times the sides has the face in its upper half (Lemire's method).
//! The few words that would make some faces likelier are rolled again.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::random::Random;
use crate::engine::machine::{
    Ask, Bits, LANES, Line, Memory, Width, bits_of_shorts, dispatch, each_lane, load, store,
};
use crate::lanes::Span;

pub fn roll(ask: &Ask, first: i32, sides: Span, memory: &mut Memory, random: &mut Random) {
    match ask.to.width {
        Width::Byte => {
            let (level, to) = (memory.level, memory.column_mut(ask.to));
            dispatch!(level, simd => in_pairs(simd, first as u16, sides.most as u16, to, random));
        }
        Width::Short => dispatch!(memory.level, simd => singly(simd, ask, first, memory, random)),
        Width::Int => roll_in(&memory.lanes(ask.live).bits, ask, first, memory, random),
    }
}

/// Rolls in these lanes alone, one at a time.
pub fn roll_in(lanes: &Bits, ask: &Ask, first: i32, memory: &mut Memory, random: &mut Random) {
    each_lane(lanes, |lane| {
        let face = random.below(memory.get(ask.args[0], lane) as u32);
        memory.set(ask.to, lane, first + face as i32);
    });
}

/// Replaces each word with the upper half of its product. As a plain loop, this becomes one
/// instruction for each vector.
#[inline(always)]
fn scale(words: &mut [Line], by: impl Fn(usize) -> u16) {
    let words = &mut cast_slice_mut::<_, u16>(words)[..LANES];
    for (lane, word) in words.iter_mut().enumerate() {
        *word = ((u32::from(*word) * u32::from(by(lane))) >> 16) as u16;
    }
}

/// A word has room for two small dice: the lower half of one product makes the next.
#[inline(always)]
fn in_pairs<S: Simd>(simd: S, first: u16, sides: u16, to: &mut [Line], random: &mut Random) {
    const LINES: usize = LANES / 64;
    let mut words = std::mem::take(&mut random.words);
    random.fill(simd, &mut words[..LINES]);
    let both = sides * sides;
    let (uneven, lowest) = (both.wrapping_neg() % both, first * 0x0101);
    let mut rejected = Bits::default();
    for pair in 0..LINES / 2 {
        let low = load::<S, u16x32<S>>(simd, &words[2 * pair]) * sides;
        let high = load::<S, u16x32<S>>(simd, &words[2 * pair + 1]) * sides;
        (words[LINES + 2 * pair], words[LINES + 2 * pair + 1]) = (store(low), store(high));
        rejected[pair] =
            bits_of_shorts((low * sides).simd_lt(uneven), (high * sides).simd_lt(uneven));
    }
    scale(&mut words, |_| sides);
    for line in 0..LINES {
        let (one, other): (u16x32<S>, u16x32<S>) =
            (load(simd, &words[line]), load(simd, &words[LINES + line]));
        to[line] = store((one | other << 8) + lowest);
    }
    random.words = words;
    let pairs = cast_slice_mut::<_, u16>(to);
    each_lane(&rejected, |pair| {
        let (one, other) = (random.below(sides.into()), random.below(sides.into()));
        pairs[pair] = (one | other << 8) as u16 + lowest;
    });
}

#[inline(always)]
fn singly<S: Simd>(simd: S, ask: &Ask, first: i32, memory: &mut Memory, random: &mut Random) {
    let mut words = std::mem::take(&mut random.words);
    random.fill(simd, &mut words);
    let sides = memory.column(ask.args[0]);
    let mut doubtful = Bits::default();
    for (pair, bits) in doubtful.iter_mut().enumerate() {
        let (low, high): (u16x32<S>, u16x32<S>) =
            (load(simd, &sides[2 * pair]), load(simd, &sides[2 * pair + 1]));
        let (a, b): (u16x32<S>, u16x32<S>) =
            (load(simd, &words[2 * pair]), load(simd, &words[2 * pair + 1]));
        *bits = bits_of_shorts((a * low).simd_lt(low), (b * high).simd_lt(high));
    }
    let (sides, mut rejected) = (&cast_slice::<_, u16>(sides)[..LANES], Bits::default());
    each_lane(&doubtful, |lane| {
        let (word, sides) = (cast_slice::<_, u16>(&words)[lane], sides[lane]);
        let is_uneven = memory.get(ask.live, lane) != 0
            && word.wrapping_mul(sides) < sides.wrapping_neg() % sides;
        rejected[lane / 64] |= u64::from(is_uneven) << (lane % 64);
    });
    scale(&mut words, |lane| sides[lane]);
    for (to, faces) in memory.column_mut(ask.to).iter_mut().zip(&words) {
        *to = store(load::<S, u16x32<S>>(simd, faces) + first as u16);
    }
    random.words = words;
    roll_in(&rejected, ask, first, memory, random);
}
