//! What an experiment's results will hold, for checking its claims, tables and charts.

use itertools::Itertools;

use super::reader::{Setting, Shape};
use super::tree::Table;
use super::{Axis, AxisValue, Field, Grid, Syntax};
use crate::engine::Failure;
use crate::formula::{Comparison, Operand, Quoted, Relation};
use crate::program::{Cancel, Purpose, Recording, Rules, Statistic};
use crate::stats::{Name, Rank};
use crate::text::{self, Language, Mistake, mistake, text};

/// A name is listed if any variant has it.
#[derive(Default)]
pub struct Outline {
    pub axes: Vec<Axis>,
    /// The axes that `--set` has dropped, each with its one value. A spec may still name them.
    pub pinned: Vec<Axis>,
    /// With whether each is a probability.
    pub metrics: Vec<(Name, bool)>,
    pub distributions: Vec<Name>,
    pub curves: Vec<Name>,
    pub spreads: Vec<Name>,
    /// All who take part, the presets that they could start from, and the spec's own stats.
    pub groups: Vec<String>,
    pub presets: Vec<String>,
    pub stats: Vec<String>,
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
        let game =
            Recording::new(fixed.as_deref().unwrap_or(rules), Purpose::Sample, &Cancel::default())
                .map_err(|cause| Failure::from(cause).mistake(rules))?;
        for entry in game.entries {
            match entry.measure {
                Statistic::Chance { .. } => add(&mut self.metrics, (entry.name, true)),
                Statistic::Mean { .. } | Statistic::Total { .. } => {
                    add(&mut self.metrics, (entry.name, false))
                }
                Statistic::Distribution { .. } => add(&mut self.distributions, entry.name),
                Statistic::Curve { .. } => add(&mut self.curves, entry.name),
                Statistic::Tactic(_) => {}
            }
        }
        for entry in game.watched {
            let is_spread = matches!(entry.measure, Statistic::Distribution { .. });
            add(if is_spread { &mut self.spreads } else { &mut self.curves }, entry.name);
        }
        Ok(())
    }

    /// Adds the names in a cell's `keys`, which were read as `settings`.
    pub fn include_participants(&mut self, keys: &Table, settings: &[Setting], syntax: &Syntax) {
        let members = syntax.participants(keys, settings);
        members.into_iter().for_each(|member| add(&mut self.groups, member.name));
        syntax.custom_stats(keys).for_each(|name| add(&mut self.stats, name.to_owned()));
        let is_base = |setting: &&Setting| {
            setting.path.starts_with("presets.") || syntax.is_participant(&setting.path)
        };
        let base =
            settings.iter().filter(|setting| setting.path.ends_with(".preset")).find(is_base);
        if let Some(Shape::Choice(names)) = base.map(|setting| &setting.shape) {
            names.iter().for_each(|name| add(&mut self.presets, name.clone()));
        }
    }

    /// The index in `metrics` of the one that answers the question.
    pub fn objective(&self) -> usize {
        self.metrics.iter().position(|(name, _)| name.rank() == Rank::Objective).unwrap_or(0)
    }

    pub fn is_chance(&self, name: &Name) -> bool {
        self.metrics.contains(&(name.clone(), true))
    }

    /// The names that a condition on metrics may use. If its `text` has Russian, they include the
    /// headings of a Russian report.
    pub fn metric_names(&self, text: &str) -> Vec<(String, Name)> {
        let names = || self.metrics.iter().map(|(name, _)| name);
        let heading = |name: &Name| {
            let label =
                name.meaning()?.label.say(Language::Russian).to_lowercase().replace(' ', "_");
            Some(([label].iter().chain(name.qualifiers()).join("."), name.clone()))
        };
        let headings = names().filter(|_| !text.is_ascii()).filter_map(heading);
        names().map(|name| (name.to_string(), name.clone())).chain(headings).collect()
    }

    /// For each cell, whether the condition on axes in `field` lets it in.
    pub fn cells_where(&self, field: &Field) -> Option<Vec<bool>> {
        let axes: Vec<&Axis> = self.axes.iter().chain(&self.pinned).collect();
        let names: Vec<_> = axes.iter().enumerate().map(|(at, axis)| (&axis.path, at)).collect();
        let condition = field.condition_among(&names, Quoted::Allowed)?;
        let (grid, spelling) = (Grid::of(&self.axes), field.spelling());
        let relations = condition.relations();
        let meant = relations.iter().map(|relation| self.check(relation, &axes, field.syntax()));
        let meant: Vec<_> =
            meant.collect::<Result<_, _>>().map_err(|mistake| field.report(mistake)).ok()?;
        let is_same = |a: &str, b: &str| spelling.fold(a) == spelling.fold(b);
        let lets_in = |cell| {
            let (place, mut meant) = (grid.place(cell), meant.iter());
            condition.judge(&mut |Relation { sides, comparison, .. }| {
                let label = meant.next().copied().flatten();
                match sides.map(|side| compared(&side, label, &place, &axes)) {
                    [(Some(left), _), (Some(right), _)] => comparison.holds(left, right),
                    [(_, Some(left)), (_, Some(right))] if is_same(left, right) => {
                        comparison.holds(0, 0)
                    }
                    _ => comparison == Comparison::Unequal,
                }
            })
        };
        Some((0..grid.cells()).map(lets_in).collect())
    }

    /// A word that its axis never takes is a slip, and words have no order. Gives the value that
    /// its word stands for, since that may be in Russian.
    fn check<'a>(
        &self,
        relation: &Relation<usize>,
        axes: &[&'a Axis],
        syntax: &Syntax,
    ) -> Result<Option<&'a str>, Mistake> {
        let remedy = text!("compare words with `==` or `!=`");
        let worded = relation.name_against(Operand::word);
        let Some((&axis, word)) = worded.filter(|(_, word)| text::number(word).is_err()) else {
            let worked = relation.sides.iter().filter(|side| side.is_worked());
            let has_words =
                |axis: &&Axis| axis.values.iter().any(|value| number_of(value).is_none());
            return match worked.flat_map(Operand::names).map(|&axis| axes[axis]).find(has_words) {
                Some(Axis { path, .. }) => Err(mistake!(
                    BadValue,
                    "`{path}` holds words, which can't be reckoned with",
                    path
                )
                .help(remedy)),
                None => Ok(None),
            };
        };
        if !matches!(relation.comparison, Comparison::Equal | Comparison::Unequal) {
            return Err(mistake!(
                BadValue,
                "'{word}' is a word, which is neither more nor less",
                word
            )
            .help(remedy));
        }
        let Axis { path, values } = axes[axis];
        let labels: Vec<_> = values.iter().map(|value| &*value.label).collect();
        match syntax.find(word, &labels) {
            None if axis < self.axes.len() => {
                Err(syntax.unknown(text!("unknown value of `{path}`:", path), word, &labels))
            }
            found => Ok(found.map(|at| labels[at])),
        }
    }
}

/// One side of a comparison, as a number if it is one, and as a word if it is one.
fn compared<'a>(
    side: &Operand<'a, usize>,
    meant: Option<&'a str>,
    place: &[usize],
    axes: &[&'a Axis],
) -> (Option<f64>, Option<&'a str>) {
    let value = |axis: usize| &axes[axis].values[place.get(axis).copied().unwrap_or(0)];
    if let Some(word) = side.word().map(|typed| meant.unwrap_or(typed)) {
        return (as_number(word), Some(word));
    }
    let label = side.name().map(|&axis| &*value(axis).label);
    (side.number(&|&axis| number_of(value(axis))), label)
}

fn as_number(word: &str) -> Option<f64> {
    text::number(word).ok().or(word.parse::<bool>().ok().map(f64::from))
}

fn number_of(value: &AxisValue) -> Option<f64> {
    value.number.or_else(|| as_number(&value.label))
}
