//! What one cell says about a condition: it holds, it fails, or its intervals allow both.

use std::cmp::Ordering;

use crate::formula::{Comparison, Condition, Term};
use crate::stats::{Interval, Metric, Name, Rank};
use crate::study::gap::{self, Gap};
use crate::study::results::Verdict;

#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub verdict: Verdict,
    /// Of the comparison that settles it: see [`Gap::margin`].
    margin: f64,
    /// The first side of that comparison that is more than a number.
    side: Option<Side<'a>>,
}

#[derive(Clone, Copy)]
enum Side<'a> {
    Metric(&'a Metric),
    /// Arithmetic as it was written, and what it comes to.
    Worked(&'a str, Interval),
}

impl<'a> Finding<'a> {
    /// `and` is as strong as its weakest part, and `or` as its strongest.
    pub fn of(condition: &'a Condition<Name>, metrics: &'a [Metric], level: f64) -> Self {
        let part = |part| Self::of(part, metrics, level);
        let found = match condition {
            Condition::Compare(left, comparison, right) => {
                let side = Side::of(left, metrics, level).or(Side::of(right, metrics, level));
                Self::compared([left, right], *comparison, metrics, level, side)
            }
            Condition::Is(name) => {
                let sides = [&Term::Name(name.clone()), &Term::Number(0.0)];
                let side = gap::find(metrics, name).map(Side::Metric);
                Self::compared(sides, Comparison::Unequal, metrics, level, side)
            }
            Condition::Not(inner) => Some(part(inner).negated()),
            Condition::All(parts) => parts.iter().map(part).min_by(Self::strength),
            Condition::Any(parts) => parts.iter().map(part).max_by(Self::strength),
        };
        found.unwrap_or(Self { verdict: Verdict::Undecided, margin: 0.0, side: None })
    }

    fn compared(
        sides: [&Term<Name>; 2],
        comparison: Comparison,
        metrics: &'a [Metric],
        level: f64,
        side: Option<Side<'a>>,
    ) -> Option<Self> {
        let gap = Gap::between(sides, metrics, level)?;
        Some(Self { verdict: gap.verdict(comparison), margin: gap.margin(comparison), side })
    }

    /// What was held against the threshold, and its value. Failing that, the `objective`.
    pub fn measured(&self, objective: &Metric, level: f64) -> (Name, Interval) {
        match self.side.unwrap_or(Side::Metric(objective)) {
            Side::Metric(metric) => (metric.name.clone(), metric.evidence.bound_at(level)),
            Side::Worked(text, value) => (Name::own(text, Rank::Main), value),
        }
    }

    fn negated(self) -> Self {
        let verdict = match self.verdict {
            Verdict::Holds => Verdict::Fails,
            Verdict::Fails => Verdict::Holds,
            Verdict::Undecided => Verdict::Undecided,
        };
        Self { verdict, margin: -self.margin, ..self }
    }

    /// Orders from the worst failure to the safest truth.
    pub fn strength(&self, other: &Self) -> Ordering {
        let rank = |finding: &Self| match finding.verdict {
            Verdict::Fails => 0,
            Verdict::Undecided => 1,
            Verdict::Holds => 2,
        };
        rank(self).cmp(&rank(other)).then(self.margin.total_cmp(&other.margin))
    }
}

impl<'a> Side<'a> {
    fn of(term: &'a Term<Name>, metrics: &'a [Metric], level: f64) -> Option<Self> {
        match term {
            Term::Name(name) => gap::find(metrics, name).map(Self::Metric),
            Term::Worked(worked) => {
                Some(Self::Worked(&worked.text, gap::interval(term, metrics, level)?))
            }
            Term::Number(_) | Term::Word(_) => None,
        }
    }
}
