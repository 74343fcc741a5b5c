//! The products that turn random words into dice.
//!
//! x86 has one instruction for the upper half of a product, and the compiler doesn't find it.
//! In WebAssembly, it would use no vectors at all.

#[cfg(not(any(target_arch = "x86_64", target_arch = "wasm32")))]
pub use plain::{two_dice, upper};
#[cfg(target_arch = "wasm32")]
pub use wasm::{two_dice, upper};
#[cfg(target_arch = "x86_64")]
pub use x86::{two_dice, upper};

pub type RandomWords = [u16; 16];
pub type FaceBytes = [u8; 32];

#[cfg(any(test, not(any(target_arch = "x86_64", target_arch = "wasm32"))))]
mod plain {
    use bytemuck::cast;
    use fearless_simd::Simd;

    use super::{FaceBytes, RandomWords};
    use crate::machine::CacheLine;

    /// The upper half of each product of 16-bit words.
    #[inline(always)]
    pub fn upper(_: impl Simd, a: CacheLine, b: CacheLine) -> CacheLine {
        let [mut a, b]: [[u16; 32]; 2] = cast([a, b]);
        for lane in 0..a.len() {
            a[lane] = ((u32::from(a[lane]) * u32::from(b[lane])) >> 16) as u16;
        }
        cast(a)
    }

    /// Two dice from each word: the lower half of one product makes the next. Also whether
    /// the lower half of every second product is `uneven` or more.
    #[inline(always)]
    pub fn two_dice(
        _: impl Simd,
        words: RandomWords,
        sides: RandomWords,
        uneven: u16,
    ) -> (FaceBytes, bool) {
        let (mut faces, mut least) = ([0; 32], u16::MAX);
        for half in 0..2 {
            for lane in 0..8 {
                let sides = u32::from(sides[8 * half + lane]);
                let first = u32::from(words[8 * half + lane]) * sides;
                let second = (first & 0xffff) * sides;
                faces[16 * half + lane] = (first >> 16) as u8;
                faces[16 * half + 8 + lane] = (second >> 16) as u8;
                least = least.min(second as u16);
            }
        }
        (faces, least >= uneven)
    }
}

#[cfg(target_arch = "wasm32")]
mod wasm {
    use std::arch::wasm32::*;

    use bytemuck::cast;
    use fearless_simd::Simd;

    use super::{FaceBytes, RandomWords};
    use crate::machine::CacheLine;

    #[inline(always)]
    fn high(a: v128, b: v128) -> v128 {
        let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
        u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high)
    }

    #[inline(always)]
    pub fn upper(_: impl Simd, a: CacheLine, b: CacheLine) -> CacheLine {
        let [a, b]: [[v128; 4]; 2] = cast([a, b]);
        cast([high(a[0], b[0]), high(a[1], b[1]), high(a[2], b[2]), high(a[3], b[3])])
    }

    /// The faces, and the lower half of each second product.
    #[inline(always)]
    fn dice(words: v128, sides: v128) -> (v128, v128) {
        let rest = u16x8_mul(words, sides);
        (u8x16_narrow_i16x8(high(words, sides), high(rest, sides)), u16x8_mul(rest, sides))
    }

    #[inline(always)]
    pub fn two_dice(
        _: impl Simd,
        words: RandomWords,
        sides: RandomWords,
        uneven: u16,
    ) -> (FaceBytes, bool) {
        let [words, sides]: [[v128; 2]; 2] = cast([words, sides]);
        let (low, high) = (dice(words[0], sides[0]), dice(words[1], sides[1]));
        let short_by = u16x8_sub_sat(u16x8_splat(uneven), u16x8_min(low.1, high.1));
        (cast([low.0, high.0]), !v128_any_true(short_by))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;
    use fearless_simd::{Simd, kernel};

    use super::{FaceBytes, RandomWords};
    use crate::machine::CacheLine;

    kernel!(
        #[inline(always)]
        fn upper_wide(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
            _mm256_mulhi_epu16(a, b)
        }
    );

    kernel!(
        #[inline(always)]
        fn upper_narrow(sse2: Sse2, a: __m128i, b: __m128i) -> __m128i {
            _mm_mulhi_epu16(a, b)
        }
    );

    kernel!(
        #[inline(always)]
        fn dice_wide(avx2: Avx2, words: __m256i, sides: __m256i, uneven: u16) -> (__m256i, bool) {
            let rest = _mm256_mullo_epi16(words, sides);
            let (one, other) = (_mm256_mulhi_epu16(words, sides), _mm256_mulhi_epu16(rest, sides));
            let last = _mm256_mullo_epi16(rest, sides);
            let short_by = _mm256_subs_epu16(_mm256_set1_epi16(uneven as i16), last);
            (_mm256_packus_epi16(one, other), _mm256_testz_si256(short_by, short_by) != 0)
        }
    );

    kernel!(
        #[inline(always)]
        fn dice_narrow(sse2: Sse2, words: __m128i, sides: __m128i, uneven: u16) -> (__m128i, bool) {
            let rest = _mm_mullo_epi16(words, sides);
            let (one, other) = (_mm_mulhi_epu16(words, sides), _mm_mulhi_epu16(rest, sides));
            let short_by =
                _mm_subs_epu16(_mm_set1_epi16(uneven as i16), _mm_mullo_epi16(rest, sides));
            let is_even =
                _mm_movemask_epi8(_mm_cmpeq_epi8(short_by, _mm_setzero_si128())) == 0xffff;
            (_mm_packus_epi16(one, other), is_even)
        }
    );

    #[inline(always)]
    pub fn upper(simd: impl Simd, a: CacheLine, b: CacheLine) -> CacheLine {
        if let Some(avx2) = simd.level().as_avx2() {
            let [[a0, a1], [b0, b1]]: [[__m256i; 2]; 2] = cast([a, b]);
            return cast([upper_wide(avx2, a0, b0), upper_wide(avx2, a1, b1)]);
        }
        let sse2 = simd.level().as_sse2().expect("every x86-64 processor has SSE2");
        let [mut a, b]: [[__m128i; 4]; 2] = cast([a, b]);
        for part in 0..4 {
            a[part] = upper_narrow(sse2, a[part], b[part]);
        }
        cast(a)
    }

    #[inline(always)]
    pub fn two_dice(
        simd: impl Simd,
        words: RandomWords,
        sides: RandomWords,
        uneven: u16,
    ) -> (FaceBytes, bool) {
        if let Some(avx2) = simd.level().as_avx2() {
            let (faces, is_even) = dice_wide(avx2, cast(words), cast(sides), uneven);
            return (cast(faces), is_even);
        }
        let sse2 = simd.level().as_sse2().expect("every x86-64 processor has SSE2");
        let [[low, high], [low_sides, high_sides]] = cast([words, sides]);
        let low = dice_narrow(sse2, low, low_sides, uneven);
        let high = dice_narrow(sse2, high, high_sides, uneven);
        (cast([low.0, high.0]), low.1 & high.1)
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_multiply.rs"]
mod tests;
