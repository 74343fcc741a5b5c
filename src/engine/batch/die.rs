//! Rolls one plain die in every lane.
//!
//! A random 16-bit word times the sides has the face in its upper half (Lemire's method).
//! The few words that would make some faces likelier are rolled again.

use bytemuck::cast_slice_mut;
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

/// The upper half of each product.
#[inline(always)]
fn upper<S: Simd>(simd: S, a: u16x32<S>, b: u16x32<S>) -> u16x32<S> {
    #[cfg(target_arch = "x86_64")]
    return load(simd, &x86::upper(simd.level(), store(a), store(b)));
    #[cfg(not(target_arch = "x86_64"))]
    return u16x32::from_fn(simd, |lane| ((u32::from(a[lane]) * u32::from(b[lane])) >> 16) as u16);
}

/// There is one instruction for it here, and the compiler doesn't find it.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, __m256i, _mm_mulhi_epu16, _mm256_mulhi_epu16};

    use bytemuck::cast;
    use fearless_simd::{Level, kernel};

    use super::Line;

    kernel!(
        #[inline(always)]
        fn wide(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
            _mm256_mulhi_epu16(a, b)
        }
    );

    kernel!(
        #[inline(always)]
        fn narrow(sse2: Sse2, a: __m128i, b: __m128i) -> __m128i {
            _mm_mulhi_epu16(a, b)
        }
    );

    #[inline(always)]
    pub fn upper(level: Level, a: Line, b: Line) -> Line {
        if let Some(avx2) = level.as_avx2() {
            let [[a0, a1], [b0, b1]]: [[__m256i; 2]; 2] = cast([a, b]);
            return cast([wide(avx2, a0, b0), wide(avx2, a1, b1)]);
        }
        let sse2 = level.as_sse2().expect("every x86-64 processor has SSE2");
        let [mut a, b]: [[__m128i; 4]; 2] = cast([a, b]);
        for part in 0..4 {
            a[part] = narrow(sse2, a[part], b[part]);
        }
        cast(a)
    }
}

/// A word has room for two small dice: the lower half of one product makes the next.
#[inline(always)]
fn in_pairs<S: Simd>(simd: S, first: u16, sides: u16, to: &mut [Line], random: &mut Random) {
    let to = &mut to[..LANES / 64];
    random.fill(simd, to);
    let (both, by) = (sides * sides, u16x32::splat(simd, sides));
    let (uneven, lowest) = (both.wrapping_neg() % both, first * 0x0101);
    let mut rejected = Bits::default();
    for (lines, bits) in to.as_chunks_mut::<2>().0.iter_mut().zip(&mut rejected) {
        let (a, b): (u16x32<S>, u16x32<S>) = (load(simd, &lines[0]), load(simd, &lines[1]));
        *bits = bits_of_shorts((a * both).simd_lt(uneven), (b * both).simd_lt(uneven));
        lines[0] = store((upper(simd, a, by) | upper(simd, a * by, by) << 8) + lowest);
        lines[1] = store((upper(simd, b, by) | upper(simd, b * by, by) << 8) + lowest);
    }
    let pairs = cast_slice_mut::<_, u16>(to);
    each_lane(&rejected, |pair| {
        let (one, other) = (random.below(sides.into()), random.below(sides.into()));
        pairs[pair] = (one | other << 8) as u16 + lowest;
    });
}

#[inline(always)]
fn singly<S: Simd>(simd: S, ask: &Ask, first: i32, memory: &mut Memory, random: &mut Random) {
    random.fill(simd, memory.column_mut(ask.to));
    let (words, sides) = (memory.column(ask.to), memory.column(ask.args[0]));
    let mut doubtful = Bits::default();
    for (pair, bits) in doubtful.iter_mut().enumerate() {
        let (low, high): (u16x32<S>, u16x32<S>) =
            (load(simd, &sides[2 * pair]), load(simd, &sides[2 * pair + 1]));
        let (a, b): (u16x32<S>, u16x32<S>) =
            (load(simd, &words[2 * pair]), load(simd, &words[2 * pair + 1]));
        *bits = bits_of_shorts((a * low).simd_lt(low), (b * high).simd_lt(high));
    }
    let mut rejected = Bits::default();
    each_lane(&doubtful, |lane| {
        let [word, sides, live] =
            [ask.to, ask.args[0], ask.live].map(|col| memory.get(col, lane) as u16);
        let is_uneven = live != 0 && word.wrapping_mul(sides) < sides.wrapping_neg() % sides;
        rejected[lane / 64] |= u64::from(is_uneven) << (lane % 64);
    });
    for line in 0..Width::Short.lines() {
        let sides = load(simd, &memory.column(ask.args[0])[line]);
        let to = &mut memory.column_mut(ask.to)[line];
        *to = store(upper(simd, load(simd, to), sides) + first as u16);
    }
    roll_in(&rejected, ask, first, memory, random);
}
