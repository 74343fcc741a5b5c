//! Adds up the values in the observed columns.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, i32x16};

use super::histogram::Histogram;
use super::tally::Sums;
use crate::machine::{Col, LANES, Memory, Width, dispatch, load};
use crate::program::Span;

/// An observed column. It holds its lowest value in the lanes that don't count.
#[derive(Clone, Copy, Debug)]
pub struct Observed {
    pub col: Col,
    pub span: Span,
    pub histogram: bool,
}

/// What has been read of a column so far.
#[derive(Default)]
pub struct Accumulator {
    sums: Sums,
    histogram: Histogram,
}

impl Accumulator {
    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S, column: &Observed, memory: &Memory, counted: u32) {
        let Observed { col, span, .. } = *column;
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
        } else if col.width == Width::Short {
            let (mut sums, mut products) = (0, 0);
            for &value in bytemuck::cast_slice::<_, i16>(memory.column(col)) {
                sums += i32::from(value);
                products += u64::from((i32::from(value) * i32::from(value)) as u32);
            }
            (sum, squares) = (sums.into(), products.into());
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

    pub fn into_sums(self, column: &Observed, trials: u64) -> Sums {
        if column.histogram { self.histogram.into_sums(trials) } else { self.sums }
    }
}

/// Reads each column, in which `counted` lanes count. Returns how many values their histograms
/// grew by.
#[inline]
pub fn read_all(
    accumulators: &mut [Accumulator],
    observed: &[Observed],
    memory: &Memory,
    counted: u32,
) -> usize {
    let mut grown = 0;
    dispatch!(memory.level, simd => for index in 0..observed.len() {
        let (column, accumulator) = (&observed[index], &mut accumulators[index]);
        if !column.histogram {
            accumulator.add_up(simd, column, memory, counted);
        } else if column.span.least < column.span.most {
            let before = accumulator.histogram.size();
            accumulator.histogram.read(simd, memory.column(column.col), column.col.width, column.span);
            grown += accumulator.histogram.size() - before;
        }
    });
    grown
}
