//! Works out which numbers a table or chart shows, from its `metric` and what it runs along.

use itertools::Itertools;

use super::{ChartType, Dimension, Measure, View};
use crate::spec::{Field, Outline, Reader};
use crate::stats::Name;
use crate::text::{self, Mistake, Text, mistake, text};

const AT_LEAST: &str = "at_least";
const PROBABILITY: &str = "probability";

/// Reads one table or chart, key by key.
pub struct ViewReader<'a> {
    pub owner: Reader<'a>,
    pub outline: &'a Outline,
    /// As far as it has been read.
    pub view: View,
    /// Each dimension named so far, with the value that named it.
    named: Vec<(Dimension, Field<'a>)>,
    /// The distribution whose outcomes were named.
    outcomes_of: Option<Name>,
    /// What `metric` names.
    quantities: Vec<(String, Field<'a>)>,
}

impl<'a> ViewReader<'a> {
    pub fn new(owner: Reader<'a>, name: String, outline: &'a Outline) -> Self {
        let view = View { name, ..View::default() };
        Self { owner, outline, view, named: Vec::new(), outcomes_of: None, quantities: Vec::new() }
    }

    pub fn metric(&self) -> Field<'a> {
        let about = "One metric or several; for outcomes, \"at_least\" or \"probability\"";
        self.owner.key("metric", about)
    }

    pub fn dimensions(&mut self, key: &'static str, about: &'static str) -> Vec<Dimension> {
        self.owner.key(key, about).items().iter().filter_map(|item| self.dimension(item)).collect()
    }

    /// Gives nothing for an axis that `--set` has dropped.
    pub fn dimension(&mut self, field: &Field<'a>) -> Option<Dimension> {
        let (word, choices) = (field.text()?, self.choices());
        let names: Vec<&String> = choices.iter().map(|(name, ..)| name).collect();
        let Some(found) = field.spelling().find(&word, &names) else {
            let plain: Vec<_> = names.iter().filter(|name| !name.starts_with("outcome.")).collect();
            return field.fail(Mistake::unknown(text!("unknown axis"), &word, &plain));
        };
        let (_, dimension, outcomes_of) = choices.into_iter().nth(found)?;
        if self.has(dimension?) {
            let remedy = text!("name it in one place only");
            return field.fail(mistake!(BadValue, "`{word}` is laid out twice", word).help(remedy));
        }
        self.outcomes_of = outcomes_of.or(self.outcomes_of.take());
        self.named.push((dimension?, field.clone()));
        dimension
    }

    /// Axes come first, so an axis `threat` hides the outcomes of `threat` but not `outcome.threat`.
    fn choices(&self) -> Vec<(String, Option<Dimension>, Option<Name>)> {
        let Outline { axes, pinned, distributions, curves, spreads, .. } = self.outline;
        let along = |index| (index < axes.len()).then_some(Dimension::Axis(index));
        let axes = axes.iter().chain(pinned).enumerate();
        let mut choices: Vec<_> =
            axes.map(|(at, axis)| (axis.path.clone(), along(at), None)).collect();
        let mut words = vec![("metric", Dimension::Metric), ("outcome", Dimension::Outcome)];
        if !curves.is_empty() || !spreads.is_empty() {
            words.extend([("round", Dimension::Step), ("turn", Dimension::Step)]);
        }
        choices.extend(words.into_iter().map(|(word, named)| (word.into(), Some(named), None)));
        let other_spreads = spreads.iter().filter(|name| !distributions.contains(name));
        for name in distributions.iter().chain(other_spreads) {
            let words = [name.to_string(), format!("outcome.{name}")];
            choices.extend(words.map(|word| (word, Some(Dimension::Outcome), Some(name.clone()))));
        }
        choices
    }

    pub fn has(&self, dimension: Dimension) -> bool {
        self.named.iter().any(|(named, _)| *named == dimension)
    }

    /// `form` is a chart's type; a table's numbers are chosen as a line chart's are.
    pub fn measure(&mut self, form: Option<ChartType>, has_series: bool) -> Measure {
        let metric = self.metric();
        let mut names: Vec<(String, Field)> =
            metric.items().into_iter().filter_map(|item| Some((item.text()?, item))).collect();
        let mode = |(word, _): &(String, Field)| text::find(word, [PROBABILITY, AT_LEAST]);
        let at_least = names.iter().find_map(mode).map(|mode| mode == 1);
        names.retain(|name| mode(name).is_none());
        self.quantities = names;

        let outline = self.outline;
        let alone = self.quantities.iter().map(|(word, _)| word).exactly_one().ok();
        let alone = alone.filter(|word| text::find(word, self.metric_names()).is_none());
        let is_only_in = |list: &[Name]| alone.is_some_and(|word| text::find(word, list).is_some());
        let wants_outcomes = self.has(Dimension::Outcome)
            || form == Some(ChartType::Histogram)
            || at_least.is_some();
        let wants_steps =
            self.has(Dimension::Step) || matches!(form, Some(ChartType::Survival | ChartType::Fan));
        let measure = if wants_steps {
            let is_spread = wants_outcomes || form == Some(ChartType::Heatmap) && !has_series;
            if at_least == Some(true) {
                metric.error(
                    text!("`at_least` is not kept turn by turn"),
                    text!("name what to count"),
                );
            }
            self.timeline(form, is_spread)
        } else if wants_outcomes || is_only_in(&outline.distributions) {
            let name = self.one_of(text!("unknown distribution"), &outline.distributions);
            let at_least = at_least.unwrap_or(form == Some(ChartType::Line));
            Measure::Distribution { name, at_least }
        } else if is_only_in(&outline.curves) || is_only_in(&outline.spreads) {
            self.timeline(form, false)
        } else {
            return self.metrics();
        };
        for (_, field) in self.named.iter().filter(|(named, _)| *named == Dimension::Metric) {
            field.error(
                text!("metrics can't be laid out beside outcomes or turns"),
                text!("make a second table or chart"),
            );
        }
        measure
    }

    fn metrics(&self) -> Measure {
        let known: Vec<&Name> = self.metric_names().collect();
        let find =
            |(word, field): &(String, Field)| field.find(word, &known, text!("unknown metric"));
        let found = self.quantities.iter().filter_map(find);
        Measure::Metrics(found.map(|at| known[at].clone()).collect())
    }

    fn timeline(&self, form: Option<ChartType>, is_spread: bool) -> Measure {
        let Outline { curves, spreads, .. } = self.outline;
        let is_fan = form == Some(ChartType::Fan);
        if is_fan || self.has(Dimension::Outcome) {
            let name = self.one_of(text!("unknown quantity that is counted each turn"), spreads);
            return if is_fan { Measure::Timeline(name) } else { Measure::Spread(name) };
        }
        let known =
            if is_spread { [&spreads[..], curves] } else { [&curves[..], spreads] }.concat();

        let name = self.one_of(text!("unknown timeline"), &known);
        let is_spread = is_spread && spreads.contains(&name);
        if is_spread { Measure::Spread(name) } else { Measure::Timeline(name) }
    }

    /// The one of `known` that the outcomes or `metric` name, or else the first.
    fn one_of(&self, what: Text, known: &[Name]) -> Name {
        let outcomes = self.named.iter().find(|(named, _)| *named == Dimension::Outcome);
        let outcomes = self.outcomes_of.as_deref().zip(outcomes.map(|(_, field)| field));
        let mut wanted = outcomes
            .into_iter()
            .chain(self.quantities.iter().map(|(word, field)| (&**word, field)));
        let first = wanted.next();
        let is_other = |(word, _): &(&str, &Field)| {
            first.is_some_and(|(earlier, _)| text::fold(earlier) != text::fold(word))
        };
        if let Some((word, field)) = wanted.find(is_other) {
            let cause =
                text!("`{word}` doesn't belong here, since this shows only one quantity", word);
            field.error(cause, text!("give it a table or chart of its own"));
        }
        let found = match first {
            _ if known.is_empty() => self.metric().fail(mistake!(
                BadValue,
                "this kind of experiment has nothing that can be shown so",
                "choose another `type`"
            )),
            Some((word, field)) => field.find(word, known, what),
            None => Some(0),
        };
        found.map(|at| known[at].clone()).unwrap_or_else(|| Name::plain(""))
    }

    fn metric_names(&self) -> impl Iterator<Item = &'a Name> + Clone {
        self.outline.metrics.iter().map(|(name, _)| name)
    }
}
