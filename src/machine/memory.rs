//! The columns that a machine works on.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x32, i32x16, mask16x32, u8x64};

use super::by_lane::Indexes;
use super::regions::Regions;
use super::store::Store;
use super::{Bits, Col, LANES, LINES, LaneSet, Width, dispatch};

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
    pub(super) regions: Regions,
    /// Room for what a fused loop can't keep in registers.
    #[cfg(any(target_arch = "x86_64", target_family = "wasm"))]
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
    /// Another with the same map, and the same in each column.
    pub fn like(&self) -> Self {
        let mut like = Self::new(self.lines.len(), self.level);
        like.lines.copy_from_slice(&self.lines);
        Self { may_fuse: self.may_fuse, ..like }
    }

    pub(super) fn new(lines: usize, level: Level) -> Self {
        Self {
            level,
            may_fuse: true,
            indexes: Indexes::default(),
            regions: Regions::default(),
            lines: Store::zeroed(lines),
            #[cfg(any(target_arch = "x86_64", target_family = "wasm"))]
            spare: Vec::new(),
        }
    }

    /// How many lanes are being worked on: all, or in a region its own, which are the first.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.regions.count
    }

    /// The lines that those take up in a column of bytes.
    #[inline(always)]
    pub fn lines_in_use(&self) -> usize {
        self.count().div_ceil(64).min(LINES)
    }

    /// Those of `bits` that are being worked on.
    #[inline(always)]
    pub fn in_use(&self, mut bits: Bits) -> Bits {
        if let Some(word) = bits.get_mut(self.count() / 64) {
            *word &= (1 << (self.count() % 64)) - 1;
        }
        bits
    }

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
        let entry = |index: i32| table[(index as usize).min(table.len() - 1)];
        if self.count() < LANES {
            return (0..self.count())
                .for_each(|lane| self.set(to, lane, entry(self.get(index, lane))));
        }
        let mut values = [0; LANES];
        self.read(index, &mut values);
        values.iter_mut().for_each(|value| *value = entry(*value));
        self.write(to, &values);
    }

    /// The lanes in use in which a column of flags is true.
    pub fn lanes(&self, flags: Col) -> LaneSet {
        #[inline(always)]
        fn gather<S: Simd>(simd: S, memory: &Memory, flags: Col) -> LaneSet {
            let mut bits: Bits = [0; _];
            for (word, line) in bits.iter_mut().zip(&memory.column(flags)[..memory.lines_in_use()])
            {
                *word = load::<S, i8x64<S>>(simd, line).simd_lt(0).to_bitmask();
            }
            LaneSet::new(memory.in_use(bits))
        }
        dispatch!(self.level, simd => gather(simd, self, flags))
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
