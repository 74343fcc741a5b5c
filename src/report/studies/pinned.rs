//! An answer set against an earlier one, as if the two were the values of one more axis.

use std::sync::Arc;

use super::run::{picture, pivoted, run};
use crate::report::defaults;
use crate::report::document::{Content, Passage, Placing, Report};
use crate::report::words::Words;
use crate::spec::layout::{Chart, Dimension, Measure, TableSpec, View};
use crate::spec::{Axis, AxisValue, Experiment, Grid};
use crate::stats::Outcome;
use crate::study::results::RunResults;
use crate::study::setup::{Case, FixedKeys};
use crate::text::text;

/// The document of a run, led by its differences from `pinned`.
pub fn against_pinned(
    experiment: &Experiment,
    now: &Arc<RunResults>,
    pinned: &RunResults,
) -> Report {
    let apart = text!(
        "This answer can't be set against the pinned one: they share no case, or measure different things."
    );
    let warning = || vec![Content::Warning(Words::of(now).say(&apart))];
    let differences = differences(now, pinned).unwrap_or_else(warning);
    let mut report = run(experiment, now);
    let lead = differences.into_iter().map(|content| Passage { placing: Placing::Lead, content });
    report.passages.splice(0..0, lead);
    report
}

/// A table of them, and a chart if there are several.
/// None if no cell of `now` has its like in `pinned`.
fn differences(now: &RunResults, pinned: &RunResults) -> Option<Vec<Content>> {
    let twins: Vec<_> = (0..now.cells.len()).map(|cell| twin(now, cell, pinned)).collect();
    twins.iter().flatten().next()?;

    let (words, last) = (Words::of(now), now.axes.len());
    let names = [words.say(&text!("Pinned")), words.say(&text!("Now"))];
    let values = names.map(|name| AxisValue::new(name, None)).into();
    let axes = [&now.axes[..], &[Axis { path: words.say(&text!("Answer")), values }]].concat();
    let pair = |(outcome, twin): (&Outcome, &Option<&Outcome>)| {
        [twin.unwrap_or(outcome).clone(), outcome.clone()]
    };
    let mut both = RunResults {
        grid: Grid::of(&axes),
        axes,
        cells: now.cells.iter().zip(&twins).flat_map(pair).collect(),
        judgements: Vec::new(),
        best_play: Vec::new(),
        smart_play: Vec::new(),
        ..now.clone()
    };
    both.setup.retain(|path, given| pinned.setup.get(path) == Some(given));
    for (value, results) in [pinned, now].into_iter().enumerate() {
        let mut setup: FixedKeys = results.setup.clone();
        setup.retain(|path, _| !both.setup.contains_key(path));
        both.cases.push(Case { axis: last, value, setup });
    }

    let (is_swept, is_shared) = (now.cells.len() > 1, || twins.iter().map(Option::is_some));
    let view = |has_pinned: bool| View {
        name: "difference".to_owned(),
        title: Some(words.say(&text!("Against the pinned answer"))),
        measure: match is_swept {
            true => Measure::Metrics(vec![defaults::leading(now)]),
            false => defaults::summary(now).measure,
        },
        cells: Some(is_shared().flat_map(|shared| [has_pinned && shared, shared]).collect()),
        baseline: Some((last, 0)),
        ..View::default()
    };
    let columns = if now.axes.len() > 1 { Vec::new() } else { vec![Dimension::Axis(last)] };
    let both = Arc::new(both);
    let table = pivoted(&both, TableSpec { columns, ..defaults::table(view(true)) });
    let chart = is_swept.then(|| picture(&both, Chart { view: view(false), ..Chart::default() }));
    Some([table.into()].into_iter().chain(chart.map(Content::from)).collect())
}

/// The pinned cell with the same values. Where `now` has fixed an axis, its setting counts.
fn twin<'a>(now: &RunResults, cell: usize, pinned: &'a RunResults) -> Option<&'a Outcome> {
    let position = |axis: &Axis| {
        let label = match now.axes.iter().position(|swept| swept.path == axis.path) {
            Some(at) => now.axes[at].values[now.grid.position(cell, at)].label.clone(),
            None => now.setup.get(&axis.path)?.to_string(),
        };
        axis.values.iter().position(|value| value.label == label)
    };
    let place = pinned.axes.iter().map(position).collect::<Option<Vec<_>>>()?;
    let (outcome, twin) = (&now.cells[cell], &pinned.cells[pinned.grid.cell_at(place)]);
    let mut shared = outcome.metrics.iter().filter_map(|one| Some((one, twin.metric(&one.name)?)));
    let is_alike = now.kind.name == pinned.kind.name
        && twin.metric(&defaults::leading(now)).is_some()
        && shared.all(|(one, other)| one.is_chance == other.is_chance);
    is_alike.then_some(twin)
}
