//! What `tune` aims at, and how far a setting is from it.
//!
//! `win = 0.6` is a target, to come as near to as can be. `rounds <= 5` is a limit: a setting
//! that keeps every limit beats any that doesn't. `max win` and `min rounds` are extremes, to go as
//! far towards as can be.

use crate::formula::{Comparison, Condition, Joint, Operand, Quoted, Relation};
use crate::spec::{Outline, SpecError};
use crate::stats::{Interval, Metric, Name};
use crate::study::gap::{self, Gap};
use crate::study::results::Verdict;
use crate::text::{Mistake, Spelling, mistake, text};

pub struct TuningGoal {
    pub condition: Condition<Name>,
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

impl TuningGoal {
    pub fn parse(text: &str, outline: &Outline, spelling: Spelling) -> Result<Self, SpecError> {
        let in_goal =
            |mistake: Mistake| mistake.within(text!("in --goal").on_a_page(text!("in the goal")));
        let (is_highest, text) = Extreme::split(text);
        let condition =
            Condition::parse(text, &outline.metric_names(text), Quoted::Refused, spelling)
                .map_err(|placed| SpecError::in_flag("--goal", text, placed))?;
        let relations = condition.relations();
        let first = relations[0].sides[0].name().filter(|_| relations[0].is_bare).cloned();
        let extreme =
            first.zip(is_highest).map(|(metric, is_highest)| Extreme { metric, is_highest });
        // The extreme must stand alone, or be joined to the rest by `and`.
        let depth = condition
            .fold(&mut |_| 0, &|joint, depths| depths[0] + if joint == Joint::All { 1 } else { 2 });
        let is_sound = !condition.names.is_empty()
            && relations.iter().filter(|relation| relation.is_bare).count()
                == usize::from(is_highest.is_some())
            && (is_highest.is_none() || extreme.is_some() && depth <= 1);
        if !is_sound {
            let name = &outline.metrics[outline.objective()].0;
            return Err(in_goal(
                mistake!(BadValue, "each part must compare a metric with something, but for one at the start after `max` or `min`"),
            )
            .help(text!("write \"{name}=0.6\", \"{name}>=0.5\" or \"max {name}\"", name)).into());
        }
        Ok(Self { condition, extreme })
    }

    /// In the order written.
    pub fn metrics(&self) -> &[Name] {
        &self.condition.names
    }

    pub fn extreme(&self) -> Option<&Extreme> {
        self.extreme.as_ref()
    }

    /// The extreme that a goal such as `win=1` comes to, since a chance can go no further.
    pub fn certainty(&self, metrics: &[Metric]) -> Option<Extreme> {
        let is_alone = self.condition.fold(&mut |_| true, &|_, _| false);
        let first = self.condition.relations().remove(0);
        let (name, end) = first.name_against(Operand::constant)?;
        let is_target = is_alone && first.comparison == Comparison::Equal;
        (is_target && gap::find(metrics, name)?.is_chance && [0.0, 1.0].contains(&end))
            .then(|| Extreme { metric: name.clone(), is_highest: end == 1.0 })
    }

    pub fn score(&self, metrics: &[Metric], level: f64) -> Score {
        let mut all = misses(&self.condition, metrics, level);
        let distances = self.extreme.as_ref().and_then(|extreme| extreme.distances(metrics, level));
        for (miss, distance) in all.iter_mut().zip(distances.unwrap_or_default()) {
            miss.distance += if miss.breaks_a_limit { 0.0 } else { distance };
        }
        let [at_best, measured, at_worst] = all;
        let first = self.condition.relations().remove(0);
        let room = Gap::between(&first.sides, metrics, level).map_or([0.0; 3], |gap| {
            let [low, nearest, high] = gap.extremes().map(f64::abs);
            [nearest, gap.0.value.abs(), low.max(high)]
        });
        Score { at_best, measured, at_worst, room, has_extreme: self.extreme.is_some() }
    }
}

/// At best, as measured, and at worst. The bare name of an extreme misses nothing.
fn misses(condition: &Condition<Name>, metrics: &[Metric], level: f64) -> [Miss; 3] {
    // Each part gives its own misses, and those of its denial.
    let mut each = |Relation { sides, comparison, is_bare }| {
        let gap = Gap::between(&sides, metrics, level);
        [comparison, opposite(comparison)].map(|comparison| match gap {
            _ if is_bare => Default::default(),
            Some(gap) => {
                let [a, b, c] = gap.extremes().map(|gap| Miss::of(gap, comparison));
                [a.nearer(b).nearer(c), Miss::of(gap.0.value, comparison), a.further(b).further(c)]
            }
            None => [Miss::UNMEASURED; 3],
        })
    };
    let [misses, _] = condition.fold(&mut each, &|joint, parts| {
        let joined = |side: usize, join: fn(Miss, Miss) -> Miss| {
            let pair = |a: [Miss; 3], b: [Miss; 3]| std::array::from_fn(|at| join(a[at], b[at]));
            parts[1..].iter().map(|part| part[side]).fold(parts[0][side], pair)
        };
        match joint {
            Joint::Not => [parts[0][1], parts[0][0]],
            Joint::All => [joined(0, Miss::and), joined(1, Miss::nearer)],
            Joint::Any => [joined(0, Miss::nearer), joined(1, Miss::and)],
        }
    });
    misses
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
