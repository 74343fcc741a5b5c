//! What `tune` aims at, and how far a setting is from it.
//!
//! `win = 0.6` is a target, to come as near to as can be. `rounds <= 5` is a limit: a setting
//! that keeps every limit beats any that doesn't.

use crate::formula::{self, Comparison, Condition, Quoted, Term};
use crate::spec::{Outline, claims};
use crate::stats::{Metric, Name};
use crate::study::gap::Gap;
use crate::study::results::Verdict;
use crate::text::{Code, Mistake, Spelling};

pub struct Goal {
    pub condition: Condition<Name>,
    /// In the order written.
    pub metrics: Vec<Name>,
    first: [Term<Name>; 2],
}

/// Ordered from the nearest to the furthest.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Miss {
    pub breaks_a_limit: bool,
    /// From each target and each broken limit, added up.
    pub distance: f64,
    /// The largest of those distances.
    furthest: f64,
}

/// A setting's miss, at both ends of what its intervals allow and as it was measured.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub at_best: Miss,
    pub measured: Miss,
    pub at_worst: Miss,
    /// From the goal's first threshold: at the least, as measured, and at the most.
    pub room: [f64; 3],
}

impl Miss {
    pub const UNMEASURED: Self =
        Self { breaks_a_limit: true, distance: f64::INFINITY, furthest: f64::INFINITY };

    fn of(gap: f64, comparison: Comparison) -> Self {
        if comparison.holds(gap, 0.0) {
            return Self::default();
        }
        let breaks_a_limit = comparison != Comparison::Equal;
        Self { breaks_a_limit, distance: gap.abs(), furthest: gap.abs() }
    }

    fn and(self, other: Self) -> Self {
        Self {
            breaks_a_limit: self.breaks_a_limit || other.breaks_a_limit,
            distance: self.distance + other.distance,
            furthest: self.furthest.max(other.furthest),
        }
    }

    pub fn nearer(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn further(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl Score {
    pub fn surely_meets_the_goal(&self) -> bool {
        self.at_worst == Miss::default()
    }

    /// Whether it keeps every limit, and is within `precision` of every target.
    pub fn verdict(&self, precision: f64) -> Verdict {
        if self.at_best.breaks_a_limit || self.at_best.furthest > precision {
            Verdict::Fails
        } else if self.at_worst.breaks_a_limit || self.measured.furthest > precision {
            Verdict::Undecided
        } else {
            Verdict::Holds
        }
    }
}

impl Goal {
    pub fn parse(text: &str, outline: &Outline, spelling: Spelling) -> Result<Self, Mistake> {
        let in_goal = |own: Mistake| own.within("in --goal");
        let condition = formula::parse(text, &outline.metric_names(), Quoted::Refused, spelling)
            .map_err(in_goal)?;
        let metrics = claims::metrics(&condition);
        if metrics.is_empty() || has_bare_name(&condition) {
            let name = &outline.metrics[outline.objective()].0;
            return Err(in_goal(
                Code::BadValue.because("each part must compare a metric with something"),
            )
            .help(format!(
                "write \"{name}=0.6\" or \"{name}>=0.5\"; \"{name}=1\" finds the highest"
            )));
        }
        let first = claims::sides(&condition).swap_remove(0);
        Ok(Self { condition, metrics, first })
    }

    pub fn score(&self, metrics: &[Metric], level: f64) -> Score {
        let [at_best, measured, at_worst] = misses(&self.condition, false, metrics, level);
        let room = Gap::between(self.first.each_ref(), metrics, level).map_or([0.0; 3], |gap| {
            let [low, nearest, high] = gap.extremes().map(f64::abs);
            [nearest, gap.0.value.abs(), low.max(high)]
        });
        Score { at_best, measured, at_worst, room }
    }
}

fn has_bare_name(condition: &Condition<Name>) -> bool {
    match condition {
        Condition::Is(_) => true,
        Condition::Compare(..) => false,
        Condition::Not(inner) => has_bare_name(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(has_bare_name),
    }
}

/// At best, as measured, and at worst.
fn misses(condition: &Condition<Name>, negated: bool, metrics: &[Metric], level: f64) -> [Miss; 3] {
    let joined = |parts: &[Condition<Name>], all: bool| {
        let join = if all { Miss::and } else { Miss::nearer };
        let each = parts.iter().map(|part| misses(part, negated, metrics, level));
        each.reduce(|a, b| std::array::from_fn(|at| join(a[at], b[at])))
    };
    let found = match condition {
        Condition::Compare(left, comparison, right) => {
            let comparison = if negated { opposite(*comparison) } else { *comparison };
            Gap::between([left, right], metrics, level).map(|gap| {
                let [a, b, c] = gap.extremes().map(|gap| Miss::of(gap, comparison));
                [a.nearer(b).nearer(c), Miss::of(gap.0.value, comparison), a.further(b).further(c)]
            })
        }
        Condition::Not(inner) => Some(misses(inner, !negated, metrics, level)),
        Condition::All(parts) => joined(parts, !negated),
        Condition::Any(parts) => joined(parts, negated),
        Condition::Is(_) => None,
    };
    found.unwrap_or([Miss::UNMEASURED; 3])
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
    }
}
