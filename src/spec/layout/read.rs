//! Reads `[[table]]` and `[[chart]]`.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::subject::ViewReader;
use super::{
    Banding, Bands, Chart, ChartType, Dimension, Layout, Measure, Paper, StatBlockChoice,
    TableSpec, View, bands, digest, labels, stat_blocks,
};
use crate::order::Order;
use crate::spec::{Field, Outline, Reader, VARIANT};
use crate::stats::Name;
use crate::text::{self, Mistake, mistake, text};

/// The most tables, and the most charts, in one spec.
const MOST: usize = 100;
/// The most metrics that a chart has colours for.
const MOST_COLOURS: usize = 8;
/// In letters, which keeps a name within any file system's limit.
const LONGEST_NAME: usize = 60;
/// Files that a report may add to the user's own.
const RESERVED: [&str; 3] = ["best-play", "policy", "weights"];

/// The name of that table, which is kept only in a spec that asks for it.
pub const STAT_BLOCKS: &str = "stat-blocks";

pub fn read(top: &Reader, outline: &Outline) -> Layout {
    let tables =
        top.key("table", "A wide table for print and forums. Without any, you get the usual ones");
    let charts = top.key("chart", "A chart. Without any, you get those that suit the sweep");
    let bands = bands::read(&top.key("bands", bands::ABOUT), None);
    let bands = if let Banding::Custom(bands) = bands { Some(bands) } else { None };
    let (stat_blocks, shared) = (stat_blocks::read(top, outline), bands.as_ref());
    let kept = Vec::from_iter((stat_blocks != StatBlockChoice::Nobody).then_some(STAT_BLOCKS));
    let appendix = top.key("appendix", "The pages leave out keys and the spec, to be printed");
    let (tables, charts) = (open(&tables, "table", &kept), open(&charts, "chart", &[]));
    let reader = |(owner, name)| ViewReader::new(owner, name, outline);
    Layout {
        tables: tables.into_iter().filter_map(|table| read_table(reader(table), shared)).collect(),
        charts: charts.into_iter().filter_map(|chart| read_chart(reader(chart), shared)).collect(),
        labels: labels::read(top, outline),
        bands,
        stat_blocks,
        is_appendix: appendix.flag_or(false),
        paper: top.key("paper", "The size of the printed pages").choice_or(Paper::A4),
    }
}

/// Each entry of `list`, with the name of its files.
fn open<'a>(list: &Field<'a>, what: &str, kept: &[&str]) -> Vec<(Reader<'a>, String)> {
    let (items, mut taken) = (list.items(), Vec::new());
    if let Some(extra) = items.get(MOST) {
        extra.error(
            text!("a spec can have {most} {what}s at most", most = MOST, what),
            text!("split it into several specs"),
        );
    }
    let open_one = |(item, number): (&Field<'a>, usize)| {
        let table = item.table();
        let field = table.key("name", "What its files are called");
        let name = field.text().map(|name| file_name(&name)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("{what}-{number}"));
        let folded = name.to_lowercase();
        let stem = folded.strip_prefix("weights-").filter(|rest| rest.parse::<u32>().is_ok());
        if RESERVED.iter().chain(kept).any(|taken| *taken == folded) || stem.is_some() {
            field.error(
                text!("the file name `{name}` is kept for another use", name),
                text!("choose another `name`"),
            );
        } else if taken.contains(&folded) {
            field.error(
                text!("two {what}s would be written to `{name}`", what, name),
                text!("give each its own `name`"),
            );
        }
        taken.push(folded);
        (table, name)
    };
    items.iter().zip(1..).map(open_one).collect()
}

/// Only letters, digits, `-` and `_`, so that no name can lead out of the folder.
fn file_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).join("-").chars().take(LONGEST_NAME).collect()
}

fn read_table(mut table: ViewReader, bands: Option<&Bands>) -> Option<TableSpec> {
    let about = "Axes, \"metric\", \"round\" or \"turn\", or a distribution for its outcomes";
    let rows = table.dimensions("rows", about);
    let columns = table.dimensions("columns", about);
    let by_metric = table.has(Dimension::Metric);
    digest::read_averages(&mut table);
    table.view.measure = table.measure(Some(ChartType::Line), true);
    if table.view.measure == Measure::default() && by_metric {
        table.view.measure = main_metrics(table.outline, |_| true);
    }
    let digits =
        table.owner.key("digits", "The most decimals to show, if the interval supports them");
    let digits = digits.whole(0..=9).map(|digits| digits as usize);
    let is_axis = |one: &Dimension| matches!(one, Dimension::Axis(_));
    let is_free = |one: Dimension| !columns.contains(&one);
    let has_axis = rows.iter().all(is_axis) && unaveraged(&table).any(is_free);
    table.view.ranking = digest::ranking(&table, has_axis);
    table.view.baseline = read_baseline(&table);
    digest::check_averages(&table, None);
    table.view.bands = read_bands(&table, bands);
    Some(TableSpec { view: finish(table)?, rows, columns, digits })
}

fn read_chart(mut chart: ViewReader, bands: Option<&Bands>) -> Option<Chart> {
    let owner = chart.owner.clone();
    let form = owner.key("type", "The kind of chart").choice::<ChartType>();
    let x_field =
        owner.key("x", "An axis, \"round\" or \"turn\", or a distribution for its outcomes");
    let series_field = owner.key("series", "What tells lines or bars apart; a heatmap's rows");
    let (x, series) = (chart.dimension(&x_field), chart.dimension(&series_field));
    let facets = chart.dimensions("facet", "The axes that get a panel for each value");
    let by_metric = chart.has(Dimension::Metric);
    digest::read_averages(&mut chart);
    chart.view.measure = chart.measure(form, series_field.is_present());
    if chart.view.measure == Measure::default() && by_metric && form != Some(ChartType::Stacked) {
        chart.view.measure = main_metrics(chart.outline, |is_chance| is_chance);
    }
    check_scale(&chart);
    match (form, x) {
        (Some(ChartType::Histogram), Some(x)) if x != Dimension::Outcome => x_field.error(
            text!("a histogram has outcomes along x"),
            text!("use `facet` or `series` for this"),
        ),
        (Some(ChartType::Survival | ChartType::Fan), Some(x)) if x != Dimension::Step => x_field
            .error(text!("this chart has rounds or turns along x"), text!("use `facet` for this")),
        _ => {}
    }
    if let (Some(ChartType::Fan), Some(_))
    | (Some(ChartType::Stacked), Some(Dimension::Axis(_) | Dimension::Step)) = (form, series)
    {
        series_field
            .error(text!("this chart's colours are taken already"), text!("use `facet` for this"));
    }
    chart.view.bands = read_bands(&chart, bands);
    let (field, has_bands) =
        (owner.key("bands", ""), matches!(chart.view.bands, Banding::Custom(_)));
    let has_several = matches!(&chart.view.measure, Measure::Metrics(names) if names.len() > 1);
    if has_bands && (form != Some(ChartType::Heatmap) || has_several) {
        field.error(
            text!("only a heatmap of one metric has bands"),
            text!("make it one, or remove this line"),
        );
    }
    let has_axis = unaveraged(&chart).next().is_some();
    chart.view.ranking = digest::ranking(&chart, has_axis);
    chart.view.baseline = read_baseline(&chart);
    digest::check_averages(&chart, form);
    let is_whole = matches!(form, Some(ChartType::Stacked | ChartType::Fan))
        || matches!(chart.view.measure, Measure::Spread(_));
    if chart.view.baseline.is_some() && is_whole {
        owner.key("baseline", "").error(
            text!("this chart can't show differences"),
            text!("use bars or lines, or remove this line"),
        );
    } else if chart.view.baseline.is_some() && has_bands {
        field.error(text!("differences have no bands"), text!("remove this line, or `baseline`"));
    }
    Some(Chart { view: finish(chart)?, form, x, series, facets })
}

/// The `shared` bands name the objective. A table or chart of one other chance can have its own.
fn read_bands(reader: &ViewReader, shared: Option<&Bands>) -> Banding {
    let (field, outline) = (reader.owner.key("bands", bands::ABOUT), reader.outline);
    let bands = bands::read(&field, shared);
    let (Banding::Custom(_), Some((objective, _))) =
        (&bands, outline.metrics.get(outline.objective()))
    else {
        return bands;
    };
    let named = match &reader.view.measure {
        Measure::Metrics(names) if names.is_empty() || names.contains(objective) => Some(objective),
        Measure::Metrics(names) if names.len() == 1 && field.is_table() => names.first(),
        _ => None,
    };
    if !named.is_some_and(|name| name.is_share() || outline.is_chance(name)) {
        let remedy = text!(
            "show `{objective}`, or one other chance with its own, as in `bands = {{ grim = 0.5, safe = 0 }}`",
            objective
        );
        field.error(text!("there is no chance here for these bands to name"), remedy);
    }
    bands
}

fn unaveraged(reader: &ViewReader) -> impl Iterator<Item = Dimension> {
    let is_kept = |&axis: &usize| reader.view.averages.iter().all(|average| average.axis != axis);
    (0..reader.outline.axes.len()).filter(is_kept).map(Dimension::Axis)
}

fn main_metrics(outline: &Outline, wanted: fn(bool) -> bool) -> Measure {
    let main = outline.metrics.iter().filter(|(name, _)| name.qualifiers().is_empty());
    let names = main.filter(|(_, is_chance)| wanted(*is_chance)).map(|(name, _)| name.clone());
    Measure::Metrics(names.collect())
}

/// A chart has one scale and few colours.
fn check_scale(chart: &ViewReader) {
    let (metric, outline) = (chart.metric(), chart.outline);
    let Measure::Metrics(names) = &chart.view.measure else { return };
    let first = |wanted: bool| {
        let is_so = |name: &&Name| outline.metrics.contains(&(Name::clone(name), wanted));
        names.iter().find(is_so)
    };
    if let (Some(chance), Some(mean)) = (first(true), first(false)) {
        let cause = text!(
            "`{chance}` is a chance and `{mean}` is a mean, so they can't share a scale",
            chance,
            mean
        );
        metric.error(cause, text!("give each a chart of its own"));
    } else if names.len() > MOST_COLOURS {
        metric.error(
            text!("a chart can show {most_colours} metrics at most", most_colours = MOST_COLOURS),
            text!("split it in two"),
        );
    }
}

/// Gives nothing if `--set` has left it no cell.
fn finish(ViewReader { owner, outline, view, .. }: ViewReader) -> Option<View> {
    let title = owner.key("title", "Its heading").text();
    let labels = labels::read(&owner, outline);
    let outcomes = owner.key("outcomes", "The outcomes to show, such as \"1..5\"");
    let outcomes = read_outcomes(&outcomes, &view.measure);
    let field = owner.key("where", "Shows only the cells that meet this condition on axes");
    let cells = outline.cells_where(&field);
    if cells.as_ref().is_some_and(|cells| !cells.contains(&true)) {
        if outline.pinned.is_empty() {
            field.error(
                text!("this matches no cell"),
                text!("loosen it, or sweep the values that it needs"),
            );
        } else {
            field.warn(mistake!(
                Idle,
                "`{name}` is left out, since no cell of this run is in its `where`",
                name = view.name
            ));
        }
        return None;
    }
    Some(View { title, labels, cells, outcomes, ..view })
}

fn read_outcomes(field: &Field, measure: &Measure) -> Option<RangeInclusive<i64>> {
    let text = field.text()?;
    if !matches!(measure, Measure::Distribution { .. } | Measure::Spread(_)) {
        field.error(
            text!("no outcomes are shown here"),
            text!("lay out a distribution, as in `columns = \"successes\"`"),
        );
    }
    let ends = text::range(&text).unwrap_or_else(|| text::whole(&text).map(|one| (one, one)));
    let (low, high) = ends.map_err(|mistake| field.report(mistake)).ok()?;
    match (i32::try_from(low), i32::try_from(high)) {
        (Ok(low), Ok(high)) => Some(low.into()..=high.into()),
        _ => field.refuse_values(text!("a range such as \"1..5\""), false),
    }
}

/// A variant, or else a value of any other axis.
fn read_baseline(ViewReader { owner, outline, view, .. }: &ViewReader) -> Option<(usize, usize)> {
    let field =
        owner.key("baseline", "A variant, or a value of another axis, to show differences from");
    let word = field.text()?;
    let mut axes: Vec<_> = outline.axes.iter().enumerate().collect();
    axes.order_by_key(|(_, axis)| axis.path != VARIANT);
    let places = axes.iter().filter_map(|(index, axis)| {
        Some((*index, field.syntax().find(&word, axis.values.iter().map(|value| &value.label))?))
    });
    match places.collect::<Vec<_>>()[..] {
        [(first, _), _, ..] if outline.axes[first].path != VARIANT => field.error(
            text!("several axes have the value `{word}`", word),
            text!("use a variant as the baseline"),
        ),
        [(axis, _), ..] if view.averages.iter().any(|average| average.axis == axis) => field.error(
            text!("`{word}` is on an axis that is averaged over", word),
            text!("choose a value of another axis"),
        ),
        [place, ..] => return Some(place),
        [] if !outline.pinned.is_empty() => {}
        [] => {
            let values =
                axes.iter().flat_map(|(_, axis)| &axis.values).filter(|one| one.number.is_none());
            let names: Vec<&String> = values.map(|value| &value.label).collect();
            field.report(Mistake::unknown(text!("unknown variant"), &word, &names));
        }
    }
    None
}
