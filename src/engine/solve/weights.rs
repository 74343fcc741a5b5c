//! The probability of each value of each observed column, read as evidence.

use crate::engine::readout::Totals;
use crate::program::{Program, Span, VarId};
use crate::stats::{Distribution, Evidence, Interval};

/// More than floating-point rounding adds up to, as a share of the value.
const ROUNDING: f64 = 1e-12;
/// More than all the explosions that the tables of odds leave out.
const TAILS: f64 = 1e-18;
/// A distribution's highest outcomes are not listed if together they are rarer than this.
const UNLISTED: f64 = 1e-16;

#[derive(Clone, Default)]
pub struct Masses {
    columns: Vec<(Span, Vec<f64>)>,
    /// Each counter with its mean total and its highest possible one.
    pub counters: Vec<(VarId, f64, i32)>,
    /// The probability of the trials that were not followed to their end.
    pub cut_off: f64,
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
        weights[index] += weight;
    }

    pub fn sum(&self, column: usize) -> f64 {
        let (span, weights) = &self.columns[column];
        (span.least..).zip(weights).map(|(value, weight)| f64::from(value) * weight).sum()
    }

    /// Span on a mean over trials of this total probability, whose values lie within `span`.
    fn bounded(&self, sum: f64, among: f64, span: Span, per_unit: i32) -> Evidence {
        let (least, most) = (f64::from(span.least), f64::from(span.most));
        let value = (sum / among).clamp(least, most) + 0.0;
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
        let flag = self.columns[column].0;
        self.bounded(self.sum(column).abs(), 1.0, Span { least: -flag.most, most: -flag.least }, 1)
    }

    fn mean(&self, column: usize, per_unit: i32, given: Option<usize>) -> Option<Evidence> {
        let among = given.map_or(1.0, |flag| self.sum(flag).abs());
        (among > 0.0)
            .then(|| self.bounded(self.sum(column), among, self.columns[column].0, per_unit))
    }

    fn total(&self, counter: VarId, per_unit: i32) -> Evidence {
        let found = self.counters.iter().find(|(var, ..)| *var == counter);
        let (total, most) = found.map_or((0.0, 0), |&(_, total, most)| (total, most));
        self.bounded(total, 1.0, Span { least: 0, most }, per_unit)
    }

    fn distribution(&self, column: usize, per_unit: i32) -> Distribution {
        let (span, weights) = &self.columns[column];
        let mut tail = 0.0;
        let rare = weights.iter().rev().take_while(|&weight| {
            tail += weight;
            tail < UNLISTED
        });
        let listed = &weights[..weights.len() - rare.count()];
        Distribution::exact(span.least, per_unit, listed, self.cut_off + UNLISTED + ROUNDING)
    }
}
