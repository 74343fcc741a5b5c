//! Keeps each lane's lowest row, and looks for another only when a write may have changed that.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::mirror::Mirror;
use super::{Shorts, WrittenRows};
use crate::machine::{Bits, CacheLine, Col, Memory, dispatch, each_lane, load};

pub struct Lowest {
    pub mirror: Mirror,
    /// The lanes that must be searched again.
    unsure: Bits,
    rows: Shorts,
    values: Shorts,
}

impl Lowest {
    pub fn new(columns: &[Col]) -> Self {
        Self { mirror: Mirror::new(columns, true), unsure: [0; _], rows: [0; _], values: [0; _] }
    }

    pub fn hear(&mut self, writes: &[WrittenRows]) {
        self.mirror.hear(writes, |&WrittenRows { lane, value, old, .. }, row| {
            // The lowest stays so if it goes lower, which is what most writes do.
            let stays = (row as i16 == self.rows[lane]) & (value > 0) & (value <= old);
            self.values[lane] = value as i16;
            self.unsure[lane / 64] |= u64::from(!stays) << (lane % 64);
        });
    }

    /// Each lane's row, and its value.
    pub fn search(&mut self, memory: &Memory) -> [&Shorts; 2] {
        let (mut unsure, fresh) = (std::mem::take(&mut self.unsure), self.mirror.refresh(memory));
        unsure.iter_mut().zip(fresh).for_each(|(unsure, fresh)| *unsure |= fresh);
        dispatch!(memory.level, simd => each_lane(&unsure, #[inline(always)] |lane| {
            (self.rows[lane], self.values[lane]) = find(simd, self.mirror.lines(lane));
        }));
        [&self.rows, &self.values]
    }
}

#[inline(always)]
fn find<S: Simd>(simd: S, lines: &[CacheLine]) -> (i16, i16) {
    // Less 1, a 0 wraps round to be the highest.
    let mut lowest = u8x64::splat(simd, u8::MAX);
    for line in lines {
        lowest = lowest.min(load::<S, u8x64<S>>(simd, line) - 1);
    }
    let (lowest, mut first) = (lowest.reduce_min().wrapping_add(1), 0);
    for nth in (0..lines.len()).rev() {
        let bits = load::<S, u8x64<S>>(simd, &lines[nth]).simd_eq(lowest).to_bitmask();
        let lane = 64 * nth + bits.trailing_zeros() as usize;
        first = std::hint::select_unpredictable(bits == 0, first, lane);
    }
    (first as i16, lowest.into())
}
