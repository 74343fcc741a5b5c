//! Rolls one plain die in every lane.
//!
//! A random 16-bit word times the sides has the face in its upper half (Lemire's method).
//! The few words that would make some faces likelier are rolled again.

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use rand::RngExt;

use super::random::Random;
use crate::engine::machine::{Ask, Bits, LANES, Line, Memory, Width, dispatch, each_lane, load};
use crate::lanes::Span;

pub fn roll(ask: &Ask, first: i32, sides: Span, memory: &mut Memory, random: &mut Random) {
    match ask.to.width {
        Width::Byte => {
            let (level, to) = (memory.level, memory.column_mut(ask.to));
            dispatch!(level, simd => in_pairs(simd, first as u16, sides.most as u16, to, random));
        }
        Width::Short => dispatch!(memory.level, simd => singly(simd, ask, first, memory, random)),
        Width::Int => each_lane(&memory.lanes(ask.live).bits, |lane| {
            let face = random.single.random_range(0..memory.get(ask.args[0], lane));
            memory.set(ask.to, lane, first + face);
        }),
    }
}

#[inline(always)]
fn upper(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

/// A word has room for two small dice: the lower half of one product makes the next.
#[inline(always)]
fn in_pairs<S: Simd>(simd: S, first: u16, sides: u16, to: &mut [Line], random: &mut Random) {
    let to = &mut to[..Width::Byte.lines()];
    random.fill(simd, to);
    let both = sides * sides;
    let (uneven, lowest) = (both.wrapping_neg() % both, first * 0x0101);
    let mut rejected = Bits::default();
    for (index, line) in to.iter().enumerate() {
        let bits = (load::<S, u16x32<S>>(simd, line) * both).simd_lt(uneven).to_bitmask();
        rejected[index / 2] |= bits << (index % 2 * 32);
    }
    let words = cast_slice_mut::<_, u16>(to);
    for word in words.iter_mut() {
        *word = (upper(*word, sides) | upper(word.wrapping_mul(sides), sides) << 8) + lowest;
    }
    each_lane(&rejected, |word| {
        let [low, high] = [(); 2].map(|()| random.single.random_range(0..sides));
        words[word] = (low | high << 8) + lowest;
    });
}

#[inline(always)]
fn singly<S: Simd>(simd: S, ask: &Ask, first: i32, memory: &mut Memory, random: &mut Random) {
    let mut lines = [Line([0; 64]); LANES / 32];
    random.fill(simd, &mut lines);
    let mut doubtful = Bits::default();
    for (index, (words, sides)) in lines.iter().zip(memory.column(ask.args[0])).enumerate() {
        let (words, sides): (u16x32<S>, u16x32<S>) = (load(simd, words), load(simd, sides));
        doubtful[index / 2] |= (words * sides).simd_lt(sides).to_bitmask() << (index % 2 * 32);
    }
    let words: [u16; LANES] = bytemuck::cast(lines);
    lines.copy_from_slice(memory.column(ask.args[0]));
    let sides: [u16; LANES] = bytemuck::cast(lines);
    let faces = &mut cast_slice_mut::<_, u16>(memory.column_mut(ask.to))[..LANES];
    for lane in 0..LANES {
        faces[lane] = upper(words[lane], sides[lane]).wrapping_add(first as u16);
    }
    each_lane(&doubtful, |lane| {
        let (word, sides) = (words[lane], sides[lane]);
        if memory.get(ask.live, lane) != 0
            && word.wrapping_mul(sides) < sides.wrapping_neg() % sides
        {
            memory.set(ask.to, lane, first + i32::from(random.single.random_range(0..sides)));
        }
    });
}
