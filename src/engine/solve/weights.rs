//! The probability of each value of each observed column, read as evidence.

use std::ops::Range;

use crate::engine::readout::Totals;
use crate::program::{Program, Span, VarId};
use crate::stats::{Distribution, Evidence, Interval, LEAST_CHANCE, Tails};

/// More than floating-point rounding adds up to, as a share of the value.
const ROUNDING: f64 = 1e-12;
/// More than all the explosions that the tables of odds leave out.
const TAILS: f64 = 1e-18;

#[derive(Clone, Default)]
pub struct Masses {
    columns: Vec<(Span, Vec<f64>)>,
    /// Each counter with its mean total and its highest possible one, which is 0 if no move adds to it.
    pub counters: Vec<(VarId, f64, i32)>,
    /// The probability of the trials that were not followed to their end.
    pub cut_off: f64,
    /// The ways in which those trials might have ended.
    pub unfollowed: Option<Box<Self>>,
}

impl Masses {
    pub fn new(program: &Program) -> Self {
        let columns = program.observed.iter().map(|&value| (program.span(value), Vec::new()));
        Self { columns: columns.collect(), ..Self::default() }
    }

    pub fn gather<'a>(columns: impl Iterator<Item = (&'a Self, usize)>) -> Self {
        let columns = columns.map(|(weights, column)| weights.columns[column].clone());
        Self { columns: columns.collect(), ..Self::default() }
    }

    pub fn add(&mut self, column: usize, value: i32, weight: f64) {
        let (span, weights) = &mut self.columns[column];
        let index = value.abs_diff(span.least) as usize;
        if weights.len() <= index {
            weights.resize(index + 1, 0.0);
        }
        weights[index] += weight.max(LEAST_CHANCE);
    }

    pub fn sum(&self, column: usize) -> f64 {
        let (span, weights) = &self.columns[column];
        (span.least..).zip(weights).map(|(value, weight)| f64::from(value) * weight).sum()
    }

    /// The values that a column has had.
    fn seen(&self, column: usize) -> impl Iterator<Item = i32> {
        let (span, weights) = &self.columns[column];
        (span.least..).zip(weights).filter(|(_, weight)| **weight > 0.0).map(|(value, _)| value)
    }

    /// Bounds on a column's mean over trials of this total probability. A flag's true is -1, so
    /// its `sign` is too. Rounding never makes a certainty of a doubt, nor a doubt of a certainty.
    fn column_mean(&self, column: usize, sign: i32, among: f64, per_unit: i32) -> Evidence {
        let hull = |weights: &Self| {
            let values = weights.seen(column).map(|value| value * sign);
            values.map(|value| Span { least: value, most: value }).reduce(Span::hull)
        };
        let ends = [self.columns[column].0.least * sign, self.columns[column].0.most * sign];
        let span = Span { least: ends[0].min(ends[1]), most: ends[0].max(ends[1]) };
        let seen = hull(self).unwrap_or(span);
        let possible =
            self.unfollowed.as_deref().and_then(hull).map_or(seen, |span| span.hull(seen));
        let mean = self.sum(column) * f64::from(sign) / among;
        let mean = match seen.single() {
            _ if among < 1.0 => mean,
            Some(only) => only.into(),
            None => mean.min(f64::from(seen.most).next_down()),
        };
        let is_certain = possible.single().is_some();
        self.bounded(mean, among, if is_certain { possible } else { span }, per_unit)
    }

    /// Bounds on a mean over trials of this total probability, whose values lie within `span`.
    fn bounded(&self, mean: f64, among: f64, span: Span, per_unit: i32) -> Evidence {
        let (least, most) = (f64::from(span.least), f64::from(span.most));
        let value = mean.clamp(least, most) + 0.0;
        let tails = (TAILS / among).min(ROUNDING);
        let doubt = (self.cut_off / among + tails) * least.abs().max(most) * 2.0;
        let doubt = doubt + (ROUNDING * value.abs()).min(4e-10);
        let [value, low, high] = [value, (value - doubt).max(least), (value + doubt).min(most)]
            .map(|x| x / f64::from(per_unit));
        Evidence::Exact(Interval { value, low, high })
    }
}

impl Totals for Masses {
    fn chance(&self, column: usize) -> Evidence {
        self.column_mean(column, -1, 1.0, 1)
    }

    fn mean(&self, column: usize, per_unit: i32, given: Option<usize>) -> Option<Evidence> {
        let among = given.map_or(1.0, |flag| self.sum(flag).abs());
        (among > 0.0).then(|| self.column_mean(column, 1, among, per_unit))
    }

    fn total(&self, counter: VarId, per_unit: i32) -> Evidence {
        let found = self.counters.iter().find(|(var, ..)| *var == counter);
        let (total, most) = found.map_or((0.0, 0), |&(_, total, most)| (total, most));
        self.bounded(total, 1.0, Span { least: 0, most }, per_unit)
    }

    fn open_steps(&self, column: usize) -> Range<usize> {
        let steps = || self.seen(column).map(|step| step as usize);
        let may_never_happen = steps().next() == Some(0) || self.cut_off > 0.0;
        let end = if may_never_happen { usize::MAX } else { steps().last().unwrap_or(0) };
        steps().find(|&step| step > 0).unwrap_or(end)..end
    }

    fn distribution(&self, column: usize, per_unit: i32) -> Distribution {
        let (span, weights) = &self.columns[column];
        let found = Distribution::exact(span.least, per_unit, weights, self.cut_off, ROUNDING);
        let unfollowed = self.unfollowed.iter().flat_map(|masses| masses.seen(column));
        unfollowed
            .fold(found, |found, end| found.with(Tails { least: end, most: end, is_sure: true }))
    }
}
