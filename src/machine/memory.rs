//! The columns that a machine works on.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, i32x16, mask16x32, u8x64};

use super::by_lane::Indexes;
use super::store::Store;
use super::{Bits, Col, LANES, LaneSet, Width, dispatch};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct CacheLine(pub [u8; 64]);

/// A line of signed lanes.
pub trait Lanes<S: Simd>:
    SimdInt<S, Mask: SimdMask<S, Ints = Self>, ByteVector = u8x64<S>>
{
}
impl<S: Simd> Lanes<S> for i8x64<S> {}
impl<S: Simd> Lanes<S> for i16x32<S> {}
impl<S: Simd> Lanes<S> for i32x16<S> {}

pub struct Memory {
    pub level: Level,
    /// Only the interpreter can tell which check failed.
    pub may_fuse: bool,
    pub(super) lines: Store,
    pub(super) indexes: Indexes,
    /// Room for what a fused loop can't keep in registers.
    #[cfg(target_arch = "x86_64")]
    pub(super) spare: Vec<CacheLine>,
}

#[inline(always)]
pub fn load<S: Simd, V: Bytes<Bytes = u8x64<S>>>(simd: S, line: &CacheLine) -> V {
    V::from_bytes(u8x64::load_array_ref(simd, &line.0))
}

#[inline(always)]
pub fn store<S: Simd>(vector: impl Bytes<Bytes = u8x64<S>>) -> CacheLine {
    CacheLine(vector.to_bytes().to_array())
}

/// One bit for each lane of two lines of 16-bit flags. Taking the bits of each line on its
/// own needs an instruction that some processors take hundreds of cycles over.
#[inline(always)]
pub fn bits_of_shorts<S: Simd>(low: mask16x32<S>, high: mask16x32<S>) -> u64 {
    low.to_vector().saturating_narrow(high.to_vector()).simd_lt(0).to_bitmask()
}

impl Memory {
    #[inline(always)]
    pub fn column(&self, col: Col) -> &[CacheLine] {
        &self.lines[col.at as usize..][..col.width.lines()]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, col: Col) -> &mut [CacheLine] {
        &mut self.lines[col.at as usize..][..col.width.lines()]
    }

    #[inline(always)]
    pub fn lines_mut(&mut self, lines: Range<usize>) -> &mut [CacheLine] {
        &mut self.lines[lines]
    }

    /// Cells let one column be written while others are read.
    #[inline(always)]
    pub fn cells(&mut self) -> &[Cell<CacheLine>] {
        Cell::from_mut(&mut self.lines[..]).as_slice_of_cells()
    }

    #[inline(always)]
    pub fn get(&self, col: Col, lane: usize) -> i32 {
        let lines = self.column(col);
        match col.width {
            Width::Byte => cast_slice::<_, i8>(lines)[lane].into(),
            Width::Short => cast_slice::<_, i16>(lines)[lane].into(),
            Width::Int => cast_slice::<_, i32>(lines)[lane],
        }
    }

    /// The value is within the column's range.
    #[inline(always)]
    pub fn set(&mut self, col: Col, lane: usize, value: i32) {
        let lines = self.column_mut(col);
        match col.width {
            Width::Byte => cast_slice_mut(lines)[lane] = value as i8,
            Width::Short => cast_slice_mut(lines)[lane] = value as i16,
            Width::Int => cast_slice_mut(lines)[lane] = value,
        }
    }

    pub fn read(&self, col: Col, values: &mut [i32]) {
        fn widen<T: Pod + Into<i32>>(lines: &[CacheLine], values: &mut [i32]) {
            let lanes = cast_slice::<_, T>(lines);
            values.iter_mut().zip(lanes).for_each(|(value, &lane)| *value = lane.into());
        }
        match col.width {
            Width::Byte => widen::<i8>(self.column(col), values),
            Width::Short => widen::<i16>(self.column(col), values),
            Width::Int => widen::<i32>(self.column(col), values),
        }
    }

    /// Writes `values` to the first lanes, and repeats the first of them in the rest.
    pub fn write(&mut self, col: Col, values: &[i32]) {
        fn narrow<T: Pod>(lines: &mut [CacheLine], values: &[i32], cast: impl Fn(i32) -> T) {
            let (given, rest) = cast_slice_mut::<_, T>(lines).split_at_mut(values.len());
            given.iter_mut().zip(values).for_each(|(lane, &value)| *lane = cast(value));
            rest.fill(given[0]);
        }
        match col.width {
            Width::Byte => narrow(self.column_mut(col), values, |value| value as i8),
            Width::Short => narrow(self.column_mut(col), values, |value| value as i16),
            Width::Int => narrow(self.column_mut(col), values, |value| value),
        }
    }

    /// An index past the table, which only an idle lane has, gives its last entry.
    #[inline(never)]
    pub(super) fn look_up(&mut self, table: &[i32], index: Col, to: Col) {
        let mut values = [0; LANES];
        self.read(index, &mut values);
        values.iter_mut().for_each(|value| *value = table[(*value as usize).min(table.len() - 1)]);
        self.write(to, &values);
    }

    /// The lanes in which a column of flags is true.
    pub fn lanes(&self, flags: Col) -> LaneSet {
        #[inline(always)]
        fn gather<S: Simd>(simd: S, lines: &[CacheLine]) -> LaneSet {
            let mut bits: Bits = [0; _];
            for word in 0..bits.len() {
                bits[word] = load::<S, i8x64<S>>(simd, &lines[word]).simd_lt(0).to_bitmask();
            }
            LaneSet::new(bits)
        }
        dispatch!(self.level, simd => gather(simd, self.column(flags)))
    }

    pub fn set_lanes(&mut self, flags: Col, lanes: &LaneSet) {
        #[inline(always)]
        fn spread<S: Simd>(simd: S, lines: &mut [CacheLine], bits: &Bits) {
            for (&word, line) in bits.iter().zip(lines) {
                *line = store(fearless_simd::mask8x64::from_bitmask(simd, word).to_vector());
            }
        }
        dispatch!(self.level, simd => spread(simd, self.column_mut(flags), &lanes.bits));
    }
}
