//! Counts the values in one observed column.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::tally::Sums;
use crate::engine::machine::{
    Bits, Col, LANES, Lanes, Line, Memory, Width, bits_of_shorts, dispatch, each_lane, load, store,
};
use crate::lanes::Span;

/// A pass over a column of bytes takes about as long as counting this many lanes one by one.
const PASS: u32 = LANES as u32 / 72;
/// A byte of a running count gains up to one for each line of a reading.
const READINGS: u32 = 255 / (LANES as u32 / 64);

/// The most values that a block's histograms may span between them.
pub const MOST_VALUES: usize = 1 << 24;

/// An observed column. It holds its lowest value in the lanes that don't count.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub col: Col,
    pub span: Span,
    pub histogram: bool,
}

/// What has been read of a column so far.
pub struct Reading {
    probe: Probe,
    sums: Sums,
    counted: u64,
    /// For each value from the lowest, a running count in each lane of the values above it.
    above: Vec<Line>,
    readings: u32,
    is_too_wide: bool,
}

impl Reading {
    pub fn new(&probe: &Probe) -> Self {
        Self {
            probe,
            sums: Sums::default(),
            counted: 0,
            above: Vec::new(),
            readings: 0,
            is_too_wide: false,
        }
    }

    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, memory: &Memory, counted: u32) {
        let Probe { col, span, histogram } = self.probe;
        self.counted += u64::from(counted);
        if span.least == span.most {
            return;
        }
        let lines = memory.column(col);
        if !histogram {
            return self.add_up(simd, memory, counted);
        }
        let most = if span.width() > 2 { highest(simd, lines, col.width) } else { span.most };
        let passes = most.abs_diff(span.least);
        let is_common = passes <= 2 || passes * PASS * col.width.bytes() as u32 <= counted;
        match col.width {
            Width::Byte if is_common => self.pass::<S, i8x64<S>>(
                simd,
                &lines[..LANES / 64],
                passes,
                i8x64::splat(simd, span.least as i8),
            ),
            Width::Short if is_common => self.pass::<S, i16x32<S>>(
                simd,
                &lines[..LANES / 32],
                passes,
                i16x32::splat(simd, span.least as i16),
            ),
            _ if passes as usize > MOST_VALUES => self.is_too_wide = true,
            _ => {
                let counts = self.counts(passes as usize + 1);
                each_lane(&above(simd, lines, col.width, span.least), |lane| {
                    counts[memory.get(col, lane).abs_diff(span.least) as usize] += 1;
                });
            }
        }
    }

    #[inline(always)]
    fn pass<S: Simd, V: Lanes<S>>(&mut self, simd: S, lines: &[Line], passes: u32, mut value: V) {
        if self.above.len() < passes as usize {
            self.above.resize(passes as usize, Line([0; 64]));
        }
        let minus_one: V = load(simd, &Line([0xff; 64]));
        for running in &mut self.above[..passes as usize] {
            let mut count: V = load(simd, running);
            for line in lines {
                count -= load::<S, V>(simd, line).simd_gt(value).to_vector();
            }
            *running = store(count);
            value -= minus_one;
        }
        self.readings += 1;
        if self.readings == READINGS {
            self.flush();
        }
    }

    /// Moves the running counts into the histogram, before they can overflow.
    #[inline(always)]
    fn flush(&mut self) {
        let mut higher = 0;
        for value in (0..self.above.len()).rev() {
            let line = std::mem::replace(&mut self.above[value], Line([0; 64]));
            let mut above = 0u32;
            match self.probe.col.width {
                Width::Byte => line.0.iter().for_each(|&count| above += u32::from(count)),
                _ => bytemuck::cast::<_, [u16; 32]>(line)
                    .iter()
                    .for_each(|&count| above += u32::from(count)),
            }
            if above > higher {
                self.counts(value + 2)[value + 1] += u64::from(above - higher);
            }
            higher = above;
        }
        self.readings = 0;
    }

    #[inline(always)]
    fn counts(&mut self, values: usize) -> &mut [u64] {
        if self.sums.counts.len() < values {
            self.sums.counts.resize(values, 0);
        }
        &mut self.sums.counts
    }

    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S, memory: &Memory, counted: u32) {
        let Probe { col, span, .. } = self.probe;
        // A column of these has a sum that fits 16-bit lanes, and squares that fit 31 bits.
        let is_small = span.least > -1024 && span.most < 1024;
        let (mut sum, mut squares) = (0i128, 0i128);
        if is_small {
            let (mut sums, mut products) = (i16x32::splat(simd, 0), i32x16::splat(simd, 0));
            for line in memory.column(col) {
                if col.width == Width::Byte {
                    let (low, high) = load::<S, i8x64<S>>(simd, line).widen();
                    sums += low + high;
                    products += low.pairwise_dot_product(low) + high.pairwise_dot_product(high);
                } else {
                    let values: i16x32<S> = load(simd, line);
                    sums += values;
                    products += values.pairwise_dot_product(values);
                }
            }
            (sum, squares) =
                (sums.pairwise_widening_add().reduce_sum().into(), products.reduce_sum().into());
        } else {
            for lane in 0..LANES {
                let value = i64::from(memory.get(col, lane));
                (sum, squares) = (sum + i128::from(value), squares + i128::from(value * value));
            }
        }
        let (idle, least) = (i128::from(LANES as u32 - counted), i128::from(span.least));
        self.sums.sum += sum - idle * least;
        self.sums.squares += squares - idle * least * least;
    }

    /// The values that its histogram spans so far.
    pub fn size(&self) -> usize {
        if self.is_too_wide { MOST_VALUES + 1 } else { self.sums.counts.len() }
    }

    pub fn into_sums(mut self) -> Sums {
        if self.probe.histogram {
            self.flush();
            let counted = self.counted;
            let counts = self.counts(1);
            counts[0] = counted - counts[1..].iter().sum::<u64>();
        }
        self.sums
    }
}

/// Reads each column, in which `counted` gives the number of lanes that count. Returns how
/// many values their histograms grew by.
pub fn read_all(
    readings: &mut [Reading],
    probes: &[Probe],
    memory: &Memory,
    counted: &dyn Fn(usize) -> u32,
) -> usize {
    let mut grown = 0;
    dispatch!(memory.level, simd => for (index, reading) in readings.iter_mut().enumerate() {
        let before = reading.size();
        reading.probe = probes[index];
        reading.read(simd, memory, counted(index));
        grown += reading.size() - before;
    });
    grown
}

#[inline(always)]
fn highest<S: Simd>(simd: S, lines: &[Line], width: Width) -> i32 {
    macro_rules! highest {
        ($lanes:ident) => {{
            let mut most: $lanes<S> = load(simd, &lines[0]);
            for line in &lines[1..] {
                most = most.max(load::<S, $lanes<S>>(simd, line));
            }
            most.reduce_max().into()
        }};
    }
    match width {
        Width::Byte => highest!(i8x64),
        Width::Short => highest!(i16x32),
        Width::Int => highest!(i32x16),
    }
}

#[inline(always)]
fn above<S: Simd>(simd: S, lines: &[Line], width: Width, value: i32) -> Bits {
    let mut bits = Bits::default();
    for (word, lines) in bits.iter_mut().zip(lines.chunks_exact(width.bytes())) {
        *word = match width {
            Width::Byte => load::<S, i8x64<S>>(simd, &lines[0]).simd_gt(value as i8).to_bitmask(),
            Width::Short => {
                let (low, high): (i16x32<S>, i16x32<S>) =
                    (load(simd, &lines[0]), load(simd, &lines[1]));
                bits_of_shorts(low.simd_gt(value as i16), high.simd_gt(value as i16))
            }
            Width::Int => {
                let lanes = (0..).zip(bytemuck::cast_slice::<_, i32>(lines));
                lanes.map(|(lane, &own)| u64::from(own > value) << lane).sum()
            }
        };
    }
    bits
}
