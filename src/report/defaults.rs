//! The tables and charts of a spec that asks for none, chosen from its kind and its sweep.

use indexmap::IndexMap;

use super::cube::{BEST_PLAY, Cube, curve, headline};
use super::words::{Words, say};
use crate::games::Kind;
use crate::results::Results;
use crate::spec::layout::{Chart, Dimension, Form, Measure, Table, View};

/// With more cells than this, a column for each is too wide to read.
const FEW_CELLS: usize = 8;

/// The spec's tables, or else the default ones.
pub fn tables(results: &Results) -> Vec<Table> {
    if !results.layout.tables.is_empty() {
        return results.layout.tables.clone();
    }
    let words = Words::of(results);
    let mut tables = vec![answer(results)];
    if varying(results).len() > 1 {
        tables.push(summary(results));
    }
    if let (Kind::Pool | Kind::Contest | Kind::Attack, Some(name)) =
        (results.kind, first_distribution(results))
    {
        let measure = Measure::Distribution { name: name.to_owned(), at_least: true };
        tables.push(Table { view: view(&format!("{name}-at-least"), measure), ..Table::default() });
    }
    let details = metrics(results, |name| !is_main(name));
    if !details.is_empty() && results.cells.len() <= FEW_CELLS {
        let title = Some(say!(words, "Details", "Подробности"));
        tables.push(Table {
            view: View { title, ..view("details", Measure::Metrics(details)) },
            rows: vec![Dimension::Metric],
            columns: varying(results),
            ..Table::default()
        });
    }
    tables
}

/// The one table that answers the experiment's question.
pub fn answer(results: &Results) -> Table {
    if let Some(own) = results.layout.tables.first() {
        own.clone()
    } else if varying(results).len() > 1 {
        Table { view: metric_view(leading(results)), ..Table::default() }
    } else {
        summary(results)
    }
}

/// The metric to show first. An attack's chance to hit is blind to weapons and armour.
fn leading(results: &Results) -> &str {
    if results.kind == Kind::Attack { "damage" } else { headline(results) }
}

pub fn best_play_table(results: &Results) -> Option<Table> {
    Some(Table { view: best_play(results)?, ..Table::default() })
}

pub fn best_play_chart(results: &Results) -> Option<Chart> {
    Some(Chart { view: best_play(results)?, form: Some(Form::Bar), ..Chart::default() })
}

/// The spec's charts, or else the default ones. The first is titled with the question.
pub fn charts(results: &Results) -> Vec<Chart> {
    let own = &results.layout.charts;
    let mut charts = if own.is_empty() { usual_charts(results) } else { own.clone() };
    if let Some(first) = charts.first_mut() {
        first.view.title.get_or_insert_with(|| results.title.clone());
    }
    charts
}

fn usual_charts(results: &Results) -> Vec<Chart> {
    let mut charts = if results.kind == Kind::Check { checks(results) } else { Vec::new() };
    charts.extend(metric_charts(results));
    charts.extend(timelines(results));
    let counted = match results.kind {
        Kind::Check if results.cells.len() > 1 => None,
        Kind::Threat => Some("turns"),
        _ => first_distribution(results),
    };
    charts.extend(counted.map(|name| {
        let measure = Measure::Distribution { name: name.to_owned(), at_least: false };
        chart(&format!("{name}-histogram"), Form::Histogram, measure)
    }));
    charts
}

/// The outcomes of a kind that exclude each other and add up to 1, from best to worst.
pub fn outcomes(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Check => &["confident", "plain", "failure", "fumble"],
        Kind::Encounter => &["win", "fled", "unfinished", "loss"],
        Kind::Mission => &["win", "unfinished", "loss"],
        Kind::Pool | Kind::Contest | Kind::Attack | Kind::Threat => &[],
    }
}

/// Those of a kind's outcomes that happened at all.
pub fn seen_outcomes(results: &Results) -> Vec<String> {
    let seen = metrics(results, |_| true);
    let names = outcomes(results.kind).iter().map(|&name| name.to_owned());
    names.filter(|name| seen.contains(name)).collect()
}

fn summary(results: &Results) -> Table {
    let names = metrics(results, is_main);
    let title = Some(say!(Words::of(results), "Results", "Результаты"));
    Table { view: View { title, ..view("summary", Measure::Metrics(names)) }, ..Table::default() }
}

fn best_play(results: &Results) -> Option<View> {
    let words = Words::of(results);
    let mut cells = vec![false; results.cells.len()];
    for best in &results.best_play {
        cells[best.cell] = true;
    }
    (!results.best_play.is_empty()).then(|| View {
        title: Some(say!(
            words,
            "Best play against the default tactics",
            "Лучшая игра и обычная тактика"
        )),
        cells: Some(cells),
        ..view("best-play", Measure::Metrics(BEST_PLAY.map(str::to_owned).into()))
    })
}

/// A check's four outcomes, stacked along each numeric axis.
fn checks(results: &Results) -> Vec<Chart> {
    let stacked = |name: &str| chart(name, Form::Stacked, Measure::default());
    let whole = View::default();
    let cube = Cube::new(results, &whole);
    let along = |axis: usize| {
        let name = format!("outcomes-by-{}", results.axes[axis].path);
        let x = Dimension::Axis(axis);
        cube.is_numeric(x).then(|| Chart { x: Some(x), ..stacked(&file_name(&name)) })
    };
    let charts: Vec<Chart> = cube.axes().into_iter().filter_map(along).collect();
    if charts.is_empty() { vec![stacked("outcomes")] } else { charts }
}

fn metric_charts(results: &Results) -> Vec<Chart> {
    let (name, axes) = (leading(results), varying(results).len());
    if axes == 0 {
        let is_chance = |name: &str| results.cells[0].metric(name).is_some_and(|one| one.is_chance);
        let chances = metrics(results, |name| is_main(name) && is_chance(name));
        let odds = chart("odds", Form::Bar, Measure::Metrics(chances));
        return if results.kind == Kind::Check { Vec::new() } else { vec![odds] };
    }
    let mut charts = vec![Chart { view: metric_view(name), ..Chart::default() }];
    if axes > 1 {
        charts.push(chart(&format!("{name}-heatmap"), Form::Heatmap, metric_view(name).measure));
    }
    if results.kind != Kind::Check && seen_outcomes(results).len() > 2 && is_eventful(results) {
        charts.push(chart("outcomes", Form::Stacked, Measure::default()));
    }
    let second = match results.kind {
        Kind::Attack => "hit",
        Kind::Threat => "successes",
        Kind::Mission => "dead",
        _ => return charts,
    };
    let seen = metrics(results, |name| name == second);
    charts.extend(seen.iter().map(|name| Chart { view: metric_view(name), ..Chart::default() }));
    charts
}

/// Whether enough trials end in something other than a win or a loss to show in a chart.
fn is_eventful(results: &Results) -> bool {
    let mut metrics = results.cells.iter().flat_map(|cell| &cell.metrics);
    metrics.any(|one| matches!(&*one.name, "fled" | "unfinished") && one.evidence.value() > 0.01)
}

fn timelines(results: &Results) -> Vec<Chart> {
    let Some(first) = results.cells.first() else { return Vec::new() };
    let step = if results.kind == Kind::Encounter { "round" } else { "turn" };
    let mut charts = Vec::new();
    for name in ["survival", "standing"].into_iter().filter(|name| curve(first, name).is_some()) {
        let measure = Measure::Timeline(name.to_owned());
        charts.push(chart(&format!("{name}-by-{step}"), Form::Survival, measure));
    }
    for name in first.spreads.iter().map(|spread| spread.name.to_string()) {
        if name == "threat" {
            charts.push(chart("threat-by-turn", Form::Heatmap, Measure::Spread(name.clone())));
        }
        charts.push(chart(&format!("{name}-fan"), Form::Fan, Measure::Timeline(name)));
    }
    charts
}

/// The headline metric if it is `wanted`, and the other wanted ones that are ever not zero.
fn metrics(results: &Results, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut seen: IndexMap<&str, bool, rustc_hash::FxBuildHasher> = IndexMap::default();
    for metric in results.cells.iter().flat_map(|cell| &cell.metrics) {
        *seen.entry(&metric.name).or_default() |= metric.evidence.value().abs() > 1e-9;
    }
    let is_shown =
        |&(name, seen): &(&str, bool)| wanted(name) && (seen || name == headline(results));
    seen.into_iter().filter(is_shown).map(|(name, _)| name.to_owned()).collect()
}

/// The metrics of single groups, and the counts of events that change nothing, are details.
fn is_main(metric: &str) -> bool {
    !metric.contains('.')
        && !matches!(metric, "sector_successes" | "sector_problems" | "radio_messages")
}

fn first_distribution(results: &Results) -> Option<&str> {
    results.cells.first()?.distributions.first().map(|(name, _)| &**name)
}

fn varying(results: &Results) -> Vec<Dimension> {
    let axes = 0..results.axes.len();
    axes.filter(|&axis| results.axes[axis].values.len() > 1).map(Dimension::Axis).collect()
}

fn file_name(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphanumeric(), "-")
}

fn view(name: &str, measure: Measure) -> View {
    View { name: name.to_owned(), measure, ..View::default() }
}

fn metric_view(name: &str) -> View {
    view(name, Measure::Metrics(vec![name.to_owned()]))
}

fn chart(name: &str, form: Form, measure: Measure) -> Chart {
    Chart { view: view(name, measure), form: Some(form), ..Chart::default() }
}
