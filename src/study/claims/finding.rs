//! What one cell says about a condition: it holds, it fails, or its intervals allow both.

use std::cmp::Ordering;

use crate::formula::{Comparison, Condition, Term};
use crate::stats::{Metric, Name};
use crate::study::gap::{self, Gap};
use crate::study::results::Verdict;

#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub verdict: Verdict,
    /// Of the comparison that settles it: see [`Gap::margin`].
    margin: f64,
    /// The metric in that comparison.
    pub metric: Option<&'a Metric>,
}

impl<'a> Finding<'a> {
    /// `and` is as strong as its weakest part, and `or` as its strongest.
    pub fn of(condition: &Condition<Name>, metrics: &'a [Metric], level: f64) -> Self {
        let part = |part| Self::of(part, metrics, level);
        let found = match condition {
            Condition::Compare(left, comparison, right) => {
                Self::compared([left, right], *comparison, metrics, level)
            }
            Condition::Is(name) => {
                let sides = [&Term::Name(name.clone()), &Term::Number(0.0)];
                Self::compared(sides, Comparison::Unequal, metrics, level)
            }
            Condition::Not(inner) => Some(part(inner).negated()),
            Condition::All(parts) => parts.iter().map(part).min_by(Self::strength),
            Condition::Any(parts) => parts.iter().map(part).max_by(Self::strength),
        };
        found.unwrap_or(Self { verdict: Verdict::Undecided, margin: 0.0, metric: None })
    }

    fn compared(
        sides: [&Term<Name>; 2],
        comparison: Comparison,
        metrics: &'a [Metric],
        level: f64,
    ) -> Option<Self> {
        let gap = Gap::between(sides, metrics, level)?;
        let metric =
            sides.into_iter().flat_map(Term::names).find_map(|name| gap::find(metrics, name));
        Some(Self { verdict: gap.verdict(comparison), margin: gap.margin(comparison), metric })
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
