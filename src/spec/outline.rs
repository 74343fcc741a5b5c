//! What an experiment's results will hold, for checking its claims, tables and charts.

use std::cell::RefCell;

use super::condition::{self, Words};
use super::{Field, Mistake, forms};
use crate::games::condition::{Comparison, Condition, Term};
use crate::lanes::{Measure, Purpose, Recording, Rules};
use crate::results::{Axis, AxisValue, coordinates};
use crate::stats::Name;

/// A name is listed if any variant has it.
#[derive(Default)]
pub struct Outline {
    pub axes: Vec<Axis>,
    /// The axes that `--set` has dropped, each with its one value. A spec may still name them.
    pub pinned: Vec<Axis>,
    /// With whether each is a probability. The headline metric comes first.
    pub metrics: Vec<(Name, bool)>,
    pub distributions: Vec<Name>,
    pub curves: Vec<Name>,
    pub spreads: Vec<Name>,
    pub(super) warnings: RefCell<Vec<String>>,
}

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl Outline {
    /// Adds the names that one cell reports.
    pub fn include(&mut self, rules: &dyn Rules) -> Result<(), Mistake> {
        let fixed = rules.without_best_play();
        let game = Recording::new(fixed.as_deref().unwrap_or(rules), Purpose::Sample)
            .map_err(|cause| Mistake::new(format!("this can't be played: {cause}")))?;
        for entry in game.entries {
            match entry.measure {
                Measure::Chance { .. } => add(&mut self.metrics, (entry.name, true)),
                Measure::Mean { .. } | Measure::Total { .. } => {
                    add(&mut self.metrics, (entry.name, false))
                }
                Measure::Distribution { .. } => add(&mut self.distributions, entry.name),
                Measure::Curve { .. } => add(&mut self.curves, entry.name),
                Measure::Tactic(_) => {}
            }
        }
        for entry in game.watched {
            let is_spread = matches!(entry.measure, Measure::Distribution { .. });
            add(if is_spread { &mut self.spreads } else { &mut self.curves }, entry.name);
        }
        Ok(())
    }

    /// The names that a condition on metrics may use.
    pub fn metric_names(&self) -> Vec<(Name, Name)> {
        self.metrics.iter().map(|(name, _)| (name.clone(), name.clone())).collect()
    }

    pub fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    /// For each cell, whether the condition on axes in `field` lets it in.
    pub fn cells_where(&self, field: &Field) -> Option<Vec<bool>> {
        let axes: Vec<&Axis> = self.axes.iter().chain(&self.pinned).collect();
        let names: Vec<_> = axes.iter().enumerate().map(|(at, axis)| (&axis.path, at)).collect();
        let condition = field.condition_among(&names, Words::Allowed)?;
        self.check(&condition, &axes).map_err(|mistake| field.report(mistake)).ok()?;
        let lets_in = |cell| {
            let place = coordinates(&self.axes, cell);
            condition::judge(&condition, &|left, comparison, right| {
                compare(Side::of(left, &place, &axes), comparison, Side::of(right, &place, &axes))
            })
        };
        Some((0..self.axes.iter().map(|axis| axis.values.len()).product()).map(lets_in).collect())
    }

    /// A word that its axis never takes is a slip, and words have no order.
    fn check(&self, condition: &Condition<usize>, axes: &[&Axis]) -> Result<(), Mistake> {
        match condition {
            Condition::Not(inner) => self.check(inner, axes),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().try_for_each(|part| self.check(part, axes))
            }
            Condition::Compare(Term::Name(axis), comparison, Term::Word(word))
            | Condition::Compare(Term::Word(word), comparison, Term::Name(axis))
                if forms::number(word).is_err() =>
            {
                let Axis { path, values } = axes[*axis];
                let labels: Vec<_> = values.iter().map(|value| &value.label).collect();
                if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
                    Err(Mistake::new(format!("'{word}' is a word, which is neither more nor less"))
                        .help("compare words with `==` or `!=`"))
                } else if *axis < self.axes.len() && forms::find(word, &labels).is_none() {
                    Err(Mistake::unknown(&format!("value of `{path}`:"), word, &labels))
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}

/// One side of a comparison, as a number if it is one, and as a word if it is one.
struct Side<'a>(Option<f64>, Option<&'a str>);

impl<'a> Side<'a> {
    fn of(term: &'a Term<usize>, place: &[usize], axes: &[&'a Axis]) -> Self {
        let number =
            |word: &str| forms::number(word).ok().or(word.parse::<bool>().ok().map(f64::from));
        match term {
            Term::Number(number) => Self(Some(*number), None),
            Term::Word(word) => Self(number(word), Some(word)),
            Term::Name(axis) => {
                let AxisValue { label, number: own } =
                    &axes[*axis].values[place.get(*axis).copied().unwrap_or(0)];
                Self(own.or_else(|| number(label)), Some(label))
            }
        }
    }
}

fn compare(left: Side, comparison: Comparison, right: Side) -> bool {
    match (left, right) {
        (Side(Some(left), _), Side(Some(right), _)) => comparison.holds(left, right),
        (Side(_, Some(left)), Side(_, Some(right))) if forms::fold(left) == forms::fold(right) => {
            comparison.holds(0, 0)
        }
        _ => comparison == Comparison::Unequal,
    }
}
