//! The tables and charts of a spec that asks for none, chosen from its kind and its sweep.

use indexmap::IndexMap;

use super::selection::{BEST_PLAY, Selection};
use super::words::Words;
use crate::order::Order;
use crate::spec::Highlights;
use crate::spec::layout::{Chart, ChartType, Dimension, Measure, TableSpec, View};
use crate::stats::{Ending, Name, Rank};
use crate::study::results::RunResults;
use crate::text::text;

/// With more cells than this, a column for each is too wide to read.
const FEW_CELLS: usize = 8;

/// The spec's tables, or else the default ones.
pub fn tables(results: &RunResults) -> Vec<TableSpec> {
    if !results.layout.tables.is_empty() {
        return results.layout.tables.clone();
    }
    let words = Words::of(results);
    let mut tables = vec![table(summary(results))];
    if varying(results).len() > 1 {
        // The first answers the experiment's question.
        tables.insert(0, table(metric_view(&leading(results))));
    }
    if let Some(name) = distribution(results, None).filter(|_| results.kind.highlights.at_least) {
        let measure = Measure::Distribution { name: name.clone(), at_least: true };
        tables.push(table(view(&format!("{name}-at-least"), measure)));
    }
    let details = metrics(results, &|name| !is_main(name));
    if !details.is_empty() && results.cells.len() <= FEW_CELLS {
        let title = Some(words.say(&text!("Details")));
        let view = View { title, ..view("details", Measure::Metrics(details)) };
        let (rows, columns) = (vec![Dimension::Metric], varying(results));
        tables.push(TableSpec { rows, columns, ..table(view) });
    }
    tables
}

/// The metric to show first.
pub fn leading(results: &RunResults) -> Name {
    let cell = &results.cells[0];
    let highlighted = results.kind.highlights.leading.and_then(|name| cell.metric(name));
    highlighted.unwrap_or(cell.objective()).name.clone()
}

/// The spec's charts, or else the default ones. The first is titled with the question.
pub fn charts(results: &RunResults) -> Vec<Chart> {
    let asked = &results.layout.charts;
    let mut charts = if asked.is_empty() { usual_charts(results) } else { asked.clone() };
    if let Some(first) = charts.first_mut() {
        first.view.title.get_or_insert_with(|| results.title.clone());
    }
    charts
}

fn usual_charts(results: &RunResults) -> Vec<Chart> {
    let highlights = &results.kind.highlights;
    let mut charts = if highlights.stacks_endings { stacks(results) } else { Vec::new() };
    charts.extend(metric_charts(results));
    charts.extend(timelines(results));
    let counted = distribution(results, highlights.histogram)
        .filter(|_| !highlights.stacks_endings || results.cells.len() == 1);
    charts.extend(counted.map(|name| {
        let measure = Measure::Distribution { name: name.clone(), at_least: false };
        chart(&format!("{name}-histogram"), ChartType::Histogram, measure)
    }));
    charts
}

/// The endings that happened at all, best first.
pub fn seen_endings(results: &RunResults) -> Vec<Name> {
    let mut endings = metrics(results, &|name| name.ending().is_some());
    endings.order_by_key(Name::ending);
    endings
}

pub fn summary(results: &RunResults) -> View {
    let title = Some(Words::of(results).say(&text!("Results")));
    View { title, ..view("summary", Measure::Metrics(metrics(results, &is_main))) }
}

pub fn best_play(results: &RunResults) -> Option<View> {
    let words = Words::of(results);
    let mut cells = vec![false; results.cells.len()];
    for (cell, _) in &results.best_play {
        cells[*cell] = true;
    }
    (!results.best_play.is_empty()).then(|| View {
        title: Some(words.say(&text!("Best play against the default tactics"))),
        cells: Some(cells),
        ..view("best-play", Measure::Metrics(BEST_PLAY.map(Name::from).into()))
    })
}

/// The endings, stacked along each numeric axis.
fn stacks(results: &RunResults) -> Vec<Chart> {
    let stacked = |name: &str| chart(name, ChartType::Stacked, Measure::default());
    let whole = View::default();
    let selection = Selection::new(results, &whole);
    let along = |axis: usize| {
        let name = format!("outcomes-by-{}", results.axes[axis].path);
        let x = Dimension::Axis(axis);
        selection.is_numeric(x).then(|| Chart { x: Some(x), ..stacked(&file_name(&name)) })
    };
    let charts: Vec<Chart> = selection.axes().into_iter().filter_map(along).collect();
    if charts.is_empty() { vec![stacked("outcomes")] } else { charts }
}

fn metric_charts(results: &RunResults) -> Vec<Chart> {
    let (name, axes) = (&leading(results), varying(results).len());
    let Highlights { stacks_endings, second, .. } = results.kind.highlights;
    if axes == 0 {
        let is_chance = |name: &str| results.cells[0].metric(name).is_some_and(|one| one.is_chance);
        let chances = metrics(results, &|name| is_main(name) && is_chance(name));
        let is_shown = !stacks_endings && !chances.is_empty();
        let odds = chart("odds", ChartType::Bar, Measure::Metrics(chances));
        return Vec::from_iter(is_shown.then_some(odds));
    }
    let mut charts = vec![Chart { view: metric_view(name), ..Chart::default() }];
    if axes > 1 {
        let measure = metric_view(name).measure;
        charts.push(chart(&format!("{name}-heatmap"), ChartType::Heatmap, measure));
    }
    if !stacks_endings && seen_endings(results).len() > 2 && is_eventful(results) {
        charts.push(chart("outcomes", ChartType::Stacked, Measure::default()));
    }

    let seen = metrics(results, &|name| Some(&**name) == second);
    charts.extend(seen.iter().map(|name| Chart { view: metric_view(name), ..Chart::default() }));
    charts
}

/// Whether enough trials end in something other than the best or the worst to show in a chart.
fn is_eventful(results: &RunResults) -> bool {
    let mut metrics = results.cells.iter().flat_map(|cell| &cell.metrics);
    metrics.any(|one| {
        matches!(one.name.ending(), Some(Ending::Fair | Ending::Open))
            && one.evidence.value() > 0.01
    })
}

fn timelines(results: &RunResults) -> Vec<Chart> {
    let (first, step) = (&results.cells[0], results.kind.highlights.step.english().to_lowercase());
    let mut charts = Vec::new();
    for name in first.curves.iter().map(|curve| &curve.name).filter(|name| is_main(name)) {
        let measure = Measure::Timeline(name.clone());
        charts.push(chart(&format!("{name}-by-{step}"), ChartType::Survival, measure));
    }
    for name in first.spreads.iter().map(|spread| &spread.name) {
        if is_main(name) {
            let measure = Measure::Spread(name.clone());
            charts.push(chart(&format!("{name}-by-{step}"), ChartType::Heatmap, measure));
        }
        charts.push(chart(&format!("{name}-fan"), ChartType::Fan, Measure::Timeline(name.clone())));
    }
    charts
}

/// The objective if it is `wanted`, and the other wanted metrics that are ever not zero.
fn metrics(results: &RunResults, wanted: &dyn Fn(&Name) -> bool) -> Vec<Name> {
    let mut seen: IndexMap<&Name, bool, rustc_hash::FxBuildHasher> = IndexMap::default();
    for metric in results.cells.iter().flat_map(|cell| &cell.metrics) {
        *seen.entry(&metric.name).or_default() |= metric.evidence.value().abs() > 1e-9;
    }
    // One that the user has named is an answer even if it is zero.
    let is_asked = |name: &Name| name.rank() == Rank::Objective || name.meaning().is_none();
    let is_shown = |&(name, seen): &(&Name, bool)| wanted(name) && (seen || is_asked(name));
    seen.into_iter().filter(is_shown).map(|(name, _)| name.clone()).collect()
}

fn is_main(name: &Name) -> bool {
    name.rank() != Rank::Detail
}

/// The distribution of this name, or else the first.
fn distribution(results: &RunResults, wanted: Option<&str>) -> Option<Name> {
    let mut names = results.cells[0].distributions.iter().map(|(name, _)| name);
    names.find(|name| wanted.is_none_or(|wanted| ***name == *wanted)).cloned()
}

fn varying(results: &RunResults) -> Vec<Dimension> {
    let axes = 0..results.axes.len();
    axes.filter(|&axis| results.axes[axis].values.len() > 1).map(Dimension::Axis).collect()
}

fn file_name(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphanumeric(), "-")
}

fn view(name: &str, measure: Measure) -> View {
    View { name: name.to_owned(), measure, ..View::default() }
}

fn metric_view(name: &Name) -> View {
    view(name, Measure::Metrics(vec![name.clone()]))
}

pub fn table(view: View) -> TableSpec {
    TableSpec { view, ..TableSpec::default() }
}

fn chart(name: &str, form: ChartType, measure: Measure) -> Chart {
    Chart { view: view(name, measure), form: Some(form), ..Chart::default() }
}
