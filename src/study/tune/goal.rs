//! What `tune` aims at, and how far a setting is from it.
//!
//! `win = 0.6` is a target, to come as near to as can be. `rounds <= 5` is a limit: a setting
//! that keeps every limit beats any that doesn't. `max win` and `min rounds` are extremes, to go as
//! far towards as can be.

use crate::formula::{self, Comparison, Condition, Quoted, Term};
use crate::spec::{Outline, SpecError, claims};
use crate::stats::{Interval, Metric, Name};
use crate::study::gap::{self, Gap};
use crate::study::results::Verdict;
use crate::text::{Mistake, Spelling, mistake, text};

pub struct Goal {
    pub condition: Condition<Name>,
    /// In the order written.
    pub metrics: Vec<Name>,
    first: [Term<Name>; 2],
    extreme: Option<Extreme>,
}

/// A metric to make as high or as low as can be.
#[derive(Clone)]
pub struct Extreme {
    pub metric: Name,
    pub is_highest: bool,
}

impl Extreme {
    /// Takes `max` or `min` off the front of a goal, and says if it was `max`.
    fn split(text: &str) -> (Option<bool>, &str) {
        let (word, rest) = text.trim_start().split_once(char::is_whitespace).unwrap_or_default();
        match &*word.to_lowercase() {
            "max" | "maximum" | "макс" | "максимум" => (Some(true), rest),
            "min" | "minimum" | "мин" | "минимум" => (Some(false), rest),
            _ => (None, text),
        }
    }

    /// At best, as measured, and at worst. Past 1 they are logarithms, so that a mean's distances
    /// are relative, like those from a threshold.
    fn distances(&self, metrics: &[Metric], level: f64) -> Option<[f64; 3]> {
        let Interval { value, low, high } =
            gap::find(metrics, &self.metric)?.evidence.bound_at(level);
        let ends = if self.is_highest { [-high, -value, -low] } else { [low, value, high] };
        Some(ends.map(|end| {
            if end.abs() > 1.0 { (1.0 + libm::log(end.abs())).copysign(end) } else { end }
        }))
    }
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
    /// Under an extreme, another setting may always be better.
    has_extreme: bool,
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
        !self.has_extreme && self.at_worst == Miss::default()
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
    pub fn parse(text: &str, outline: &Outline, spelling: Spelling) -> Result<Self, SpecError> {
        let in_goal = |mistake: Mistake| mistake.within(text!("in --goal"));
        let (is_highest, text) = Extreme::split(text);
        let mut condition =
            formula::parse(text, &outline.metric_names(), Quoted::Refused, spelling)
                .map_err(|slip| SpecError::in_flag("--goal", text, slip))?;
        let metrics = claims::metrics(&condition);
        let first = claims::sides(&condition).into_iter().next();
        let extreme = is_highest.and_then(|is_highest| {
            Some(Extreme { metric: take_first_name(&mut condition)?, is_highest })
        });
        let is_sound = !metrics.is_empty()
            && !has_bare_name(&condition)
            && extreme.is_some() == is_highest.is_some();
        let Some(first) = first.filter(|_| is_sound) else {
            let name = &outline.metrics[outline.objective()].0;
            return Err(in_goal(
                mistake!(BadValue, "each part must compare a metric with something, but for one at the start after `max` or `min`"),
            )
            .help(text!("write \"{name}=0.6\", \"{name}>=0.5\" or \"max {name}\"", name)).into());
        };
        Ok(Self { condition, metrics, first, extreme })
    }

    pub fn extreme(&self) -> Option<&Extreme> {
        self.extreme.as_ref()
    }

    /// The extreme that a goal such as `win=1` comes to, since a chance can go no further.
    pub fn certainty(&self, metrics: &[Metric]) -> Option<Extreme> {
        let ([Term::Name(name), Term::Number(end)] | [Term::Number(end), Term::Name(name)]) =
            &self.first
        else {
            return None;
        };
        let is_target = matches!(self.condition, Condition::Compare(_, Comparison::Equal, _));
        (is_target && gap::find(metrics, name)?.is_chance && [0.0, 1.0].contains(end))
            .then(|| Extreme { metric: name.clone(), is_highest: *end == 1.0 })
    }

    pub fn score(&self, metrics: &[Metric], level: f64) -> Score {
        let mut all = misses(&self.condition, false, metrics, level);
        let distances = self.extreme.as_ref().and_then(|extreme| extreme.distances(metrics, level));
        for (miss, distance) in all.iter_mut().zip(distances.unwrap_or_default()) {
            miss.distance += if miss.breaks_a_limit { 0.0 } else { distance };
        }
        let [at_best, measured, at_worst] = all;
        let room = Gap::between(self.first.each_ref(), metrics, level).map_or([0.0; 3], |gap| {
            let [low, nearest, high] = gap.extremes().map(f64::abs);
            [nearest, gap.0.value.abs(), low.max(high)]
        });
        Score { at_best, measured, at_worst, room, has_extreme: self.extreme.is_some() }
    }
}

/// Takes the bare name off the front of `win` or `win and …`.
fn take_first_name(condition: &mut Condition<Name>) -> Option<Name> {
    let first = match condition {
        Condition::All(parts) => parts.first_mut()?,
        whole => whole,
    };
    let Condition::Is(name) = first.clone() else { return None };
    *first = Condition::All(Vec::new());
    Some(name)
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
        Condition::All(parts) if parts.is_empty() => Some(Default::default()),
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
