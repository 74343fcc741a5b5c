//! Counts how often each value comes up in a column.

use bytemuck::{Pod, cast, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16, u8x64};
use rustc_hash::FxHashMap;

use super::tally::Sums;
use crate::machine::{CacheLine, LINES, Width, load, shuffles, store};
use crate::order::Order;
use crate::program::Span;

/// The most values that a cell's histograms may have room for between them.
pub const MOST_VALUES: usize = 1 << 24;
/// Values this far above the lowest take room only if they come up, and then as much as two.
const FAR: u32 = 1 << 12;
pub const FAR_SIZE: usize = 2;

/// Counting lane by lane takes about as long as this many passes over a column of bytes.
const MOST_PASSES: usize = 96;
/// A byte of a running count gains up to one for each line of a reading.
const READINGS: usize = 255 / LINES;

/// On x86, an index past a table's end goes round it, and a negative one gives 0.
const TABLES_WRAP: bool = cfg!(target_arch = "x86_64");
/// The lowest that a table can be asked for.
const LOWEST_INDEX: i32 = if TABLES_WRAP { -1 } else { 0 };
const INDICES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// For each value from -1, a table of whether each of 0 to 15 is above it, with whether it is
/// above the next in the upper half of each byte.
static ABOVE: [CacheLine; 16] = {
    let (mut tables, mut at) = ([CacheLine([0; 64]); 16], 0);
    while at < 16 * 64 {
        let (table, entry) = (at / 64, at % 16);
        tables[table].0[at % 64] = (entry >= table) as u8 | ((entry > table) as u8) << 4;
        at += 1;
    }
    tables
};

#[derive(Default)]
pub struct Histogram {
    /// For each value from the lowest possible, whose own count is not kept.
    counts: Vec<u64>,
    /// For each value from the lowest, a running count in each lane of the values above it.
    above: Vec<CacheLine>,
    readings: usize,
    /// The highest possible value has come up since the last flush, so it isn't looked for.
    is_topped: bool,
    far: FxHashMap<u32, u32>,
}

impl Histogram {
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, lines: &[CacheLine], width: Width, span: Span) {
        let is_known = self.is_topped || span.width() <= 2;
        let most = if is_known { span.most } else { highest(simd, lines, width) };
        let (least, passes) = (span.least, most.abs_diff(span.least) as usize);
        let mut narrowed;
        let (lines, least) = match width {
            Width::Byte if passes <= MOST_PASSES => (&lines[..LINES], least),
            Width::Short if passes <= MOST_PASSES => {
                narrowed = [CacheLine([0; 64]); LINES];
                for (line, [low, high]) in narrowed.iter_mut().zip(lines.as_chunks().0) {
                    let (low, high): (i16x32<S>, i16x32<S>) = (load(simd, low), load(simd, high));
                    *line = store((low - least as i16).saturating_narrow(high - least as i16));
                }
                (&narrowed[..], 0)
            }
            Width::Byte => return self.count_singly::<i8>(lines, least, passes),
            Width::Short => return self.count_singly::<i16>(lines, least, passes),
            Width::Int => return self.count_singly::<i32>(lines, least, passes),
        };
        let in_pairs = passes > 1 && shuffles(simd.level());
        if in_pairs && least >= LOWEST_INDEX && least + (passes as i32) < 16 {
            self.pass_in_pairs(simd, lines, &ABOVE[(least + 1) as usize..], passes, 0);
        } else if in_pairs && TABLES_WRAP && least > 0 && passes < 16 {
            self.pass_in_pairs(simd, lines, &ABOVE[1..], passes, least as u8);
        } else {
            self.pass(simd, lines, passes, least as i8);
        }
        (self.readings, self.is_topped) = (self.readings + 1, most == span.most);
        if self.readings == READINGS {
            self.flush();
        }
    }

    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S, lines: &[CacheLine], passes: usize, least: i8) {
        for (nth, running) in at_least(&mut self.above, passes).iter_mut().enumerate() {
            let value = i8x64::splat(simd, least + nth as i8);
            let mut count: i8x64<S> = load(simd, running);
            for line in &lines[..LINES] {
                count -= load::<S, i8x64<S>>(simd, line).simd_gt(value).to_vector();
            }
            *running = store(count);
        }
    }

    /// Two passes in one. Half a byte can't count to 16, so each takes half of the lines at a time.
    /// The tables are turned so that their first entry is that of the value `first`.
    #[inline(always)]
    fn pass_in_pairs<S: Simd>(
        &mut self,
        simd: S,
        lines: &[CacheLine],
        tables: &[CacheLine],
        passes: usize,
        first: u8,
    ) {
        let turned = (load::<S, u8x64<S>>(simd, &cast([INDICES; 4])) - first) & 15;
        let pairs = at_least(&mut self.above, passes.next_multiple_of(2)).as_chunks_mut().0;
        for (pair, [one, next]) in pairs.iter_mut().enumerate() {
            let table =
                load::<S, u8x64<S>>(simd, &tables[2 * pair]).swizzle_dyn_within_blocks(turned);
            let (mut low, mut high): (u8x64<S>, u8x64<S>) = (load(simd, one), load(simd, next));
            for eight in lines.as_chunks::<8>().0 {
                let mut both = u8x64::splat(simd, 0);
                for line in eight {
                    both += table.swizzle_dyn_within_blocks(load::<S, u8x64<S>>(simd, line));
                }
                (low, high) = (low + (both & 15), high + (both >> 4));
            }
            (*one, *next) = (store(low), store(high));
        }
    }

    fn count_singly<T: Pod + Into<i32>>(
        &mut self,
        lines: &[CacheLine],
        least: i32,
        highest: usize,
    ) {
        let counts = at_least(&mut self.counts, (highest + 1).min(FAR as usize));
        for &value in cast_slice::<_, T>(lines) {
            let place = value.into().wrapping_sub(least) as u32;
            match counts.get_mut(place as usize) {
                Some(count) => *count += 1,
                None => *self.far.entry(place).or_default() += 1,
            }
        }
    }

    /// Moves the running counts into the histogram, before they can overflow.
    #[inline(always)]
    fn flush(&mut self) {
        let mut higher = 0;
        for value in (0..self.above.len()).rev() {
            let line = std::mem::replace(&mut self.above[value], CacheLine([0; 64]));
            let above = sum(line);
            if above > higher {
                at_least(&mut self.counts, value + 2)[value + 1] += u64::from(above - higher);
            }
            higher = above;
        }
        (self.readings, self.is_topped) = (0, false);
    }

    /// The values that it has room for so far.
    #[inline]
    pub fn size(&self) -> usize {
        self.counts.len() + FAR_SIZE * self.far.len()
    }

    /// The lowest value gets all of `trials` that no other has.
    pub fn into_sums(mut self, trials: u64) -> Sums {
        self.flush();
        at_least(&mut self.counts, 1)[0] = 0;
        let mut sums = Sums { counts: self.counts, ..Sums::default() };
        if !self.far.is_empty() {
            sums.far.extend(self.far.into_iter().map(|(place, count)| (place, u64::from(count))));
            sums.far.order();
        }
        sums.counts[0] = trials - sums.counted().map(|(_, count)| count).sum::<u64>();
        sums
    }
}

/// The first `length` items, with zeros added if there are fewer.
#[inline(always)]
fn at_least<T: Pod>(items: &mut Vec<T>, length: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Pod>(items: &mut Vec<T>, length: usize) {
        items.reserve(length.max(16) - items.len());
        items.resize(length, T::zeroed());
    }
    if items.len() < length {
        grow(items, length);
    }
    &mut items[..length]
}

/// Running counts have no more than [`READINGS`] columns in them, so their sum fits 16 bits.
#[inline(always)]
fn sum(line: CacheLine) -> u32 {
    let mut sum = 0;
    for &pair in bytemuck::cast_ref::<_, [u16; 32]>(&line) {
        sum += (pair & 255) + (pair >> 8);
    }
    sum.into()
}

#[inline(always)]
fn highest<S: Simd>(simd: S, lines: &[CacheLine], width: Width) -> i32 {
    macro_rules! highest {
        ($lanes:ident, $width:ident) => {{
            let mut most: $lanes<S> = load(simd, &lines[0]);
            for line in &lines[1..Width::$width.lines()] {
                most = most.max(load::<S, $lanes<S>>(simd, line));
            }
            most.reduce_max().into()
        }};
    }
    match width {
        Width::Byte => highest!(i8x64, Byte),
        Width::Short => highest!(i16x32, Short),
        Width::Int => highest!(i32x16, Int),
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/engine_sample_histogram.rs"]
mod tests;
