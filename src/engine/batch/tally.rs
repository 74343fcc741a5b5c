//! Counts finished trials, in integers, so that the order of adding can't change a result.

use bytemuck::{Pod, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, i16x32, u8x64, u64x8};

use crate::engine::machine::{Bits, Col, LANES, Line, Memory, Width, each_lane, load};
use crate::lanes::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub(in crate::engine) trials: u64,
    pub(in crate::engine) columns: Vec<Sums>,
    /// The watched columns, at each step from 0.
    pub(in crate::engine) steps: Vec<Vec<Sums>>,
}

/// One column's values, as sums or as counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sums {
    pub sum: i128,
    pub squares: i128,
    /// For each value from the lowest possible. Empty unless the column has a histogram.
    pub counts: Vec<u64>,
}

impl Tally {
    pub fn trials(&self) -> u64 {
        self.trials
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.trials += other.trials;
        merge_each(&mut self.columns, other.columns, Sums::merge);
        merge_each(&mut self.steps, other.steps, |own, other| merge_each(own, other, Sums::merge));
        self
    }
}

fn merge_each<T: Default>(own: &mut Vec<T>, other: Vec<T>, merge: impl Fn(&mut T, T)) {
    own.resize_with(own.len().max(other.len()), T::default);
    own.iter_mut().zip(other).for_each(|(own, other)| merge(own, other));
}

impl Sums {
    fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        merge_each(&mut self.counts, other.counts, |own, other| *own += other);
    }
}

/// How one observed column is counted. It holds its lowest value in the lanes that don't count.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub col: Col,
    pub span: Span,
    pub histogram: bool,
}

impl Probe {
    /// Adds the column to `sums`. `counted` is the number of lanes that count.
    pub fn read(&self, memory: &Memory, counted: u32, sums: &mut Sums) {
        dispatch!(memory.level, simd => self.read_with(simd, memory, counted, sums));
    }

    #[inline(always)]
    fn read_with<S: Simd>(&self, simd: S, memory: &Memory, counted: u32, sums: &mut Sums) {
        let lines = memory.column(self.col);
        let column = Column { simd, lines, width: self.col.width };
        if self.histogram {
            return self.count(column, memory, counted, &mut sums.counts);
        }
        let small = self.span.least >= -2047 && self.span.most <= 2047;
        let (sum, squares) = match self.col.width {
            Width::Byte => small_sums::<i8>(lines),
            Width::Short if small => small_sums::<i16>(lines),
            _ => (0..LANES)
                .map(|lane| i128::from(memory.get(self.col, lane)))
                .fold((0, 0), |so_far, x| (so_far.0 + x, so_far.1 + x * x)),
        };
        let (idle, least) = (i128::from(LANES as u32 - counted), i128::from(self.span.least));
        sums.sum += sum - idle * least;
        sums.squares += squares - idle * least * least;
    }

    /// Counts the common values a column at a time, and the rest lane by lane.
    #[inline(always)]
    fn count<S: Simd>(
        &self,
        column: Column<S>,
        memory: &Memory,
        counted: u32,
        counts: &mut Vec<u64>,
    ) {
        /// A pass over a column of bytes takes about as long as this many single lanes.
        const PASS: u32 = 6;
        let (least, most) =
            (self.span.least, if self.span.width() > 1 { column.most() } else { self.span.most });
        if counts.len() <= most.abs_diff(least) as usize {
            counts.resize(most.abs_diff(least) as usize + 1, 0);
        }
        let (mut value, mut left) = (least, counted);
        let pass = PASS * column.width.bytes() as u32;
        while value < most && column.width != Width::Int && left >= most.abs_diff(value) * pass {
            let above = column.count_above(value);
            counts[value.abs_diff(least) as usize] += u64::from(left - above);
            (value, left) = (value + 1, above);
        }
        if value < most {
            each_lane(&column.above(value), |lane| {
                counts[memory.get(self.col, lane).abs_diff(least) as usize] += 1;
                left -= 1;
            });
        }
        counts[value.abs_diff(least) as usize] += u64::from(left);
    }
}

#[inline(always)]
fn small_sums<T: Pod + Into<i32>>(lines: &[Line]) -> (i128, i128) {
    let (mut sum, mut squares) = (0i32, 0i32);
    for &value in &cast_slice::<_, T>(lines)[..LANES] {
        let value: i32 = value.into();
        sum = sum.wrapping_add(value);
        squares = squares.wrapping_add(value.wrapping_mul(value));
    }
    (sum.into(), squares.into())
}

#[derive(Clone, Copy)]
struct Column<'a, S> {
    simd: S,
    lines: &'a [Line],
    width: Width,
}

impl<S: Simd> Column<'_, S> {
    #[inline(always)]
    fn most(self) -> i32 {
        macro_rules! most {
            ($lanes:ident, $width:expr) => {{
                let mut most: $lanes<S> = load(self.simd, &self.lines[0]);
                for line in &self.lines[1..$width.lines()] {
                    most = most.max(load::<S, $lanes<S>>(self.simd, line));
                }
                most.reduce_max().into()
            }};
        }
        match self.width {
            Width::Byte => most!(i8x64, Width::Byte),
            Width::Short => most!(i16x32, Width::Short),
            Width::Int => cast_slice::<_, i32>(self.lines).iter().copied().fold(i32::MIN, i32::max),
        }
    }

    /// Of bytes or shorts.
    #[inline(always)]
    fn count_above(self, value: i32) -> u32 {
        macro_rules! count {
            ($lanes:ident, $lane:ty, $width:expr) => {{
                let mut count = $lanes::splat(self.simd, 0);
                for line in &self.lines[..$width.lines()] {
                    count -=
                        load::<S, $lanes<S>>(self.simd, line).simd_gt(value as $lane).to_vector();
                }
                count.to_bytes()
            }};
        }
        let bytes: u8x64<S> = match self.width {
            Width::Byte => count!(i8x64, i8, Width::Byte),
            _ => count!(i16x32, i16, Width::Short),
        };
        // No byte passes 16, so eight of them add up without a carry.
        let bytes = bytes.bitcast::<u64x8<S>>().reduce_sum();
        let pairs = (bytes & 0x00ff_00ff_00ff_00ff) + (bytes >> 8 & 0x00ff_00ff_00ff_00ff);
        (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
    }

    #[inline(always)]
    fn above(self, value: i32) -> Bits {
        let mut bits = Bits::default();
        for (index, line) in self.lines.iter().enumerate() {
            let found = match self.width {
                Width::Byte => {
                    load::<S, i8x64<S>>(self.simd, line).simd_gt(value as i8).to_bitmask()
                }
                Width::Short => {
                    load::<S, i16x32<S>>(self.simd, line).simd_gt(value as i16).to_bitmask()
                }
                Width::Int => {
                    load::<S, fearless_simd::i32x16<S>>(self.simd, line).simd_gt(value).to_bitmask()
                }
            };
            let first = index * 64 >> self.width as usize;
            bits[first / 64] |= found << (first % 64);
        }
        bits
    }
}
