//! What one cell says about a condition: it holds, it fails, or its intervals allow both.

use std::cmp::Ordering;

use crate::formula::{Condition, Joint, Operand, Relation};
use crate::stats::{Interval, Metric, Name, Rank};
use crate::study::gap::{self, Gap};
use crate::study::results::Verdict;

#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub verdict: Verdict,
    /// Of the comparison that settles it: see [`Gap::margin`].
    margin: f64,
    /// The first side of that comparison that is more than a number.
    side: Option<Quantity<'a>>,
}

#[derive(Clone, Copy)]
enum Quantity<'a> {
    Metric(&'a Metric),
    /// Arithmetic as it was written, and what it comes to.
    Worked(&'a str, Interval),
}

impl<'a> Finding<'a> {
    /// `and` is as strong as its weakest part, and `or` as its strongest.
    pub fn of(condition: &'a Condition<Name>, metrics: &'a [Metric], level: f64) -> Self {
        let mut each =
            |Relation { sides, comparison, .. }| match Gap::between(&sides, metrics, level) {
                Some(gap) => Self {
                    verdict: gap.verdict(comparison),
                    margin: gap.margin(comparison),
                    side: sides.iter().find_map(|side| Quantity::of(side, metrics, level)),
                },
                None => Self { verdict: Verdict::Undecided, margin: 0.0, side: None },
            };
        condition.fold(&mut each, &|joint, parts| {
            let mut parts = parts.into_iter();
            let found = match joint {
                Joint::Not => parts.next().map(Self::negated),
                Joint::All => parts.min_by(Self::strength),
                Joint::Any => parts.max_by(Self::strength),
            };
            found.expect("a joint has a part")
        })
    }

    /// What was held against the threshold, and its value. Failing that, the `objective`.
    pub fn measured(&self, objective: &Metric, level: f64) -> (Name, Interval) {
        match self.side.unwrap_or(Quantity::Metric(objective)) {
            Quantity::Metric(metric) => (metric.name.clone(), metric.evidence.bound_at(level)),
            Quantity::Worked(text, value) => (Name::custom(text, Rank::Main), value),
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
        self.verdict.cmp(&other.verdict).then(self.margin.total_cmp(&other.margin))
    }
}

impl<'a> Quantity<'a> {
    fn of(side: &Operand<'a, Name>, metrics: &'a [Metric], level: f64) -> Option<Self> {
        match side.name() {
            Some(name) => gap::find(metrics, name).map(Self::Metric),
            None if side.is_worked() => {
                Some(Self::Worked(side.text(), gap::interval(side, metrics, level)?))
            }
            None => None,
        }
    }
}
