//! How far apart the two sides of a comparison are, and what that says about it.

use super::results::Verdict;
use crate::formula::{Comparison, Operand};
use crate::stats::{Evidence, Interval, Metric, Name};

/// Exact values this close are equal, but for the impossible and the certain.
pub const EQUAL_WITHIN: f64 = 1e-9;

pub fn find<'a>(metrics: &'a [Metric], name: &str) -> Option<&'a Metric> {
    metrics.iter().find(|metric| &*metric.name == name)
}

/// All that one side of a comparison can be. None if it has no value here.
pub fn interval(side: &Operand<Name>, metrics: &[Metric], level: f64) -> Option<Interval> {
    let measured = || side.interval(&|name| Some(find(metrics, name)?.evidence.bound_at(level)));
    side.constant().map(|value| Interval { value, low: value, high: value }).or_else(measured)
}

/// What a metric's distances are measured in: all of a chance, or the size of a mean.
/// That lets one precision serve `win` and `ammo_left` alike.
pub fn unit(size: f64, is_chance: bool) -> f64 {
    if is_chance { 1.0 } else { size.abs().max(1.0) }
}

/// The left side of a comparison minus its right side, in its [`unit`].
#[derive(Clone, Copy, Debug)]
pub struct Gap(pub Interval);

impl Gap {
    /// None if a side is a metric that has no value here.
    pub fn between(sides: &[Operand<Name>; 2], metrics: &[Metric], level: f64) -> Option<Self> {
        let read = |side: &Operand<Name>| {
            let interval = interval(side, metrics, level)?;
            let is_chance =
                |name: &Name| find(metrics, name).is_some_and(|metric| metric.is_chance);
            // Arithmetic can take a chance out of its range.
            let is_scaled = side.is_worked() && interval.value.abs() > 1.0;
            Some((interval, side.names().all(is_chance) && !is_scaled))
        };
        let ((left, left_is_chance), (right, right_is_chance)) =
            (read(&sides[0])?, read(&sides[1])?);
        let mut read = sides.iter().flat_map(Operand::names).filter_map(|name| find(metrics, name));
        // A solved quotient has no bounds if its divisor may be 0.
        let is_bounded = (left.reach() + right.reach()).is_finite();
        let is_solved =
            is_bounded && read.all(|metric| matches!(metric.evidence, Evidence::Exact(_)));
        let mut value = left.value - right.value;
        let (mut low, mut high) = (left.low - right.high, left.high - right.low);
        if is_solved {
            let is_extreme = is_extreme(left, right) || is_extreme(right, left);
            value = if !is_extreme && value.abs() <= EQUAL_WITHIN { 0.0 } else { value };
            // A solved value is at an extreme only if nothing else was met. Its bounds then say
            // whether something else might lie in what was cut off.
            if !is_extreme || value != 0.0 {
                (low, high) = (value, value);
            }
        }
        let threshold = if sides[0].constant().is_some() { left } else { right };
        let unit = unit(threshold.value, left_is_chance && right_is_chance);
        Some(Self(Interval { value: value / unit, low: low / unit, high: high / unit }))
    }

    /// The values at which a comparison can differ: both ends, and the nearest to zero.
    pub fn extremes(self) -> [f64; 3] {
        let Interval { low, high, .. } = self.0;
        [low, 0_f64.max(low).min(high), high]
    }

    pub fn verdict(self, comparison: Comparison) -> Verdict {
        match self.extremes().map(|gap| comparison.holds(gap, 0.0)) {
            [true, true, true] => Verdict::Holds,
            [false, false, false] => Verdict::Fails,
            _ => Verdict::Undecided,
        }
    }

    /// How much room the comparison has to spare; below zero, how far it is from holding.
    pub fn margin(self, comparison: Comparison) -> f64 {
        let gap = self.0.value;
        match comparison {
            Comparison::Less | Comparison::AtMost => -gap,
            Comparison::Greater | Comparison::AtLeast => gap,
            Comparison::Equal => -gap.abs(),
            Comparison::Unequal => gap.abs(),
        }
    }
}

/// Whether `threshold` is never or always: a 0 that `solved` can't be below, or a 1 that it can't
/// be above.
fn is_extreme(threshold: Interval, solved: Interval) -> bool {
    (threshold.low, threshold.high) == (0.0, 0.0) && solved.low >= 0.0
        || (threshold.low, threshold.high) == (1.0, 1.0) && solved.high <= 1.0
}
