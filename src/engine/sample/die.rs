//! Rolls one plain die in every lane, with faces from 0.
//!
//! A random 16-bit word times the sides has the face in its upper half (Lemire's method).
//! The few words that would make some faces likelier are not used.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::multiply::upper;
use super::random::{Random, below};
use crate::machine::{Ask, Bits, LANES, Memory, Width, bits_of_shorts, dispatch, each_lane, load};

pub fn roll(ask: &Ask, memory: &mut Memory, random: &mut Random) {
    match ask.to.width {
        Width::Short => dispatch!(memory.level, simd => singly(simd, ask, memory, random)),
        _ => roll_in(&memory.lanes(ask.live).bits, ask, memory, random),
    }
}

/// Rolls in these lanes alone, one at a time.
fn roll_in(lanes: &Bits, ask: &Ask, memory: &mut Memory, random: &mut Random) {
    each_lane(lanes, |lane| {
        let face = below(&mut random.single, memory.get(ask.args[0], lane) as u32);
        memory.set(ask.to, lane, face as i32);
    });
}

#[inline(always)]
fn singly<S: Simd>(simd: S, ask: &Ask, memory: &mut Memory, random: &mut Random) {
    let lines = memory.lines_in_use();
    random.fill(simd, &mut memory.column_mut(ask.to)[..2 * lines]);
    let (words, sides) = (memory.column(ask.to), memory.column(ask.args[0]));
    let mut doubtful = [0; LANES / 64];
    for (pair, bits) in doubtful[..lines].iter_mut().enumerate() {
        let (low, high): (u16x32<S>, u16x32<S>) =
            (load(simd, &sides[2 * pair]), load(simd, &sides[2 * pair + 1]));
        let (a, b): (u16x32<S>, u16x32<S>) =
            (load(simd, &words[2 * pair]), load(simd, &words[2 * pair + 1]));
        *bits = bits_of_shorts((a * low).simd_lt(low), (b * high).simd_lt(high));
    }
    let mut rejected = [0; LANES / 64];
    each_lane(&memory.in_use(doubtful), |lane| {
        let [word, sides, live] =
            [ask.to, ask.args[0], ask.live].map(|col| memory.get(col, lane) as u16);
        let is_uneven = live != 0 && word.wrapping_mul(sides) < sides.wrapping_neg() % sides;
        rejected[lane / 64] |= u64::from(is_uneven) << (lane % 64);
    });
    for line in 0..2 * lines {
        let sides = memory.column(ask.args[0])[line];
        let to = &mut memory.column_mut(ask.to)[line];
        *to = upper(simd, *to, sides);
    }
    roll_in(&rejected, ask, memory, random);
}
