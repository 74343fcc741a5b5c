//! Reads `[[table]]` and `[[chart]]`.

use std::ops::RangeInclusive;

use super::subject::Subject;
use super::{
    Average, Banding, Bands, Chart, ChartType, Dimension, Layout, Measure, StatBlockChoice,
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
    let bands = match bands::read(&top.key("bands", bands::ABOUT), None) {
        Banding::Custom(bands) => Some(bands),
        Banding::Shared | Banding::Off => None,
    };
    let (stat_blocks, shared) = (stat_blocks::read(top, outline), bands.as_ref());
    let kept = Vec::from_iter((stat_blocks != StatBlockChoice::Nobody).then_some(STAT_BLOCKS));
    let appendix = top.key("appendix", "The pages leave out keys and the spec, to be printed");
    Layout {
        tables: read_all(&tables, "table", &kept, |table, name| {
            read_table(table, name, outline, shared)
        }),
        charts: read_all(&charts, "chart", &[], |chart, name| {
            read_chart(chart, name, outline, shared)
        }),
        labels: labels::read(top, outline),
        bands,
        stat_blocks,
        is_appendix: appendix.flag_or(false),
    }
}

fn read_all<T>(
    list: &Field,
    what: &str,
    kept: &[&str],
    read: impl Fn(&Reader, String) -> Option<T>,
) -> Vec<T> {
    let (items, mut taken) = (list.items(), Vec::new());
    if let Some(extra) = items.get(MOST) {
        extra.error(
            text!("a spec can have {most} {what}s at most", most = MOST, what),
            text!("split it into several specs"),
        );
    }
    let read_one = |(item, number): (&Field, usize)| {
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
        read(&table, name)
    };
    items.iter().zip(1..).filter_map(read_one).collect()
}

/// Only letters, digits, `-` and `_`, so that no name can lead out of the folder.
fn file_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_NAME).collect()
}

fn read_table(
    table: &Reader,
    name: String,
    outline: &Outline,
    bands: Option<&Bands>,
) -> Option<TableSpec> {
    let about = "Axes, \"metric\", \"round\" or \"turn\", or a distribution for its outcomes";
    let mut subject = Subject::new(outline);
    let rows = subject.dimensions(&table.key("rows", about));
    let columns = subject.dimensions(&table.key("columns", about));
    let averages = digest::averages(table, &mut subject, outline);
    let mut measure = subject.measure(&metric(table), Some(ChartType::Line), true);
    if measure == Measure::default()
        && rows.iter().chain(&columns).any(|&one| one == Dimension::Metric)
    {
        measure = main_metrics(outline, |_| true);
    }
    let digits = table.key("digits", "The most decimals to show, if the interval supports them");
    let digits = digits.whole(0..=9).map(|digits| digits as usize);
    let is_axis = |one: &Dimension| matches!(one, Dimension::Axis(_));
    let is_free = |one: Dimension| !columns.contains(&one);
    let has_axis = rows.iter().all(is_axis) && unaveraged(outline, &averages).any(is_free);
    let ranking = digest::ranking(table, outline, has_axis);
    let baseline = read_baseline(table, &averages, outline);
    digest::check_averages(table, &averages, &measure, None);
    let bands = read_bands(&table.key("bands", bands::ABOUT), &measure, outline, bands);
    let view =
        View { bands, baseline, averages, ranking, ..read_view(table, name, measure, outline)? };
    Some(TableSpec { view, rows, columns, digits })
}

fn read_chart(
    chart: &Reader,
    name: String,
    outline: &Outline,
    bands: Option<&Bands>,
) -> Option<Chart> {
    let form = chart.key("type", "The kind of chart").choice::<ChartType>();
    let mut subject = Subject::new(outline);
    let x_field =
        chart.key("x", "An axis, \"round\" or \"turn\", or a distribution for its outcomes");
    let series_field = chart.key("series", "What tells lines or bars apart; a heatmap's rows");
    let (x, series) = (subject.dimension(&x_field), subject.dimension(&series_field));
    let facets =
        subject.dimensions(&chart.key("facet", "The axes that get a panel for each value"));
    let averages = digest::averages(chart, &mut subject, outline);
    let metric = metric(chart);
    let mut measure = subject.measure(&metric, form, series_field.is_present());
    let by_metric =
        [x, series].iter().flatten().chain(&facets).any(|&one| one == Dimension::Metric);
    if measure == Measure::default() && by_metric && form != Some(ChartType::Stacked) {
        measure = main_metrics(outline, |is_chance| is_chance);
    }
    check_scale(&metric, &measure, outline);
    match (form, x) {
        (Some(ChartType::Histogram), Some(x)) if x != Dimension::Outcome => {
            x_field.error(
                text!("a histogram has outcomes along x"),
                text!("use `facet` or `series` for this"),
            );
        }
        (Some(ChartType::Survival | ChartType::Fan), Some(x)) if x != Dimension::Step => {
            x_field.error(
                text!("this chart has rounds or turns along x"),
                text!("use `facet` for this"),
            );
        }
        _ => {}
    }
    if let (Some(ChartType::Fan), Some(_))
    | (Some(ChartType::Stacked), Some(Dimension::Axis(_) | Dimension::Step)) = (form, series)
    {
        series_field
            .error(text!("this chart's colours are taken already"), text!("use `facet` for this"));
    }
    let field = chart.key("bands", bands::ABOUT);
    let bands = read_bands(&field, &measure, outline, bands);
    let has_several = matches!(&measure, Measure::Metrics(names) if names.len() > 1);
    if matches!(bands, Banding::Custom(_)) && (form != Some(ChartType::Heatmap) || has_several) {
        field.error(
            text!("only a heatmap of one metric has bands"),
            text!("make it one, or remove this line"),
        );
    }
    let ranking = digest::ranking(chart, outline, unaveraged(outline, &averages).next().is_some());
    let baseline = read_baseline(chart, &averages, outline);
    digest::check_averages(chart, &averages, &measure, form);
    let is_whole = matches!(form, Some(ChartType::Stacked | ChartType::Fan))
        || matches!(measure, Measure::Spread(_));
    if baseline.is_some() && is_whole {
        chart.key("baseline", "").error(
            text!("this chart can't show differences"),
            text!("use bars or lines, or remove this line"),
        );
    } else if baseline.is_some() && matches!(bands, Banding::Custom(_)) {
        field.error(text!("differences have no bands"), text!("remove this line, or `baseline`"));
    }
    let view =
        View { bands, baseline, averages, ranking, ..read_view(chart, name, measure, outline)? };
    Some(Chart { view, form, x, series, facets })
}

/// The `shared` bands name the objective. A table or chart of one other chance can have its own.
fn read_bands(
    field: &Field,
    measure: &Measure,
    outline: &Outline,
    shared: Option<&Bands>,
) -> Banding {
    let bands = bands::read(field, shared);
    let (Banding::Custom(_), Some((objective, _))) =
        (&bands, outline.metrics.get(outline.objective()))
    else {
        return bands;
    };
    let named = match measure {
        Measure::Metrics(names) if names.is_empty() || names.contains(objective) => Some(objective),
        Measure::Metrics(names) if names.len() == 1 && field.is_table() => names.first(),
        _ => None,
    };
    if !named.is_some_and(|name| name.is_share() || outline.metrics.contains(&(name.clone(), true)))
    {
        let remedy = text!(
            "show `{objective}`, or one other chance with its own, as in `bands = {{ grim = 0.5, safe = 0 }}`",
            objective
        );
        field.error(text!("there is no chance here for these bands to name"), remedy);
    }
    bands
}

fn unaveraged(outline: &Outline, averages: &[Average]) -> impl Iterator<Item = Dimension> {
    let axes = 0..outline.axes.len();
    axes.filter(|&axis| averages.iter().all(|average| average.axis != axis)).map(Dimension::Axis)
}

fn metric<'a>(owner: &Reader<'a>) -> Field<'a> {
    owner.key("metric", "One metric or several; for outcomes, \"at_least\" or \"probability\"")
}

fn main_metrics(outline: &Outline, wanted: fn(bool) -> bool) -> Measure {
    let main = outline
        .metrics
        .iter()
        .filter(|(name, is_chance)| name.qualifiers().is_empty() && wanted(*is_chance));
    Measure::Metrics(main.map(|(name, _)| name.clone()).collect())
}

/// A chart has one scale and few colours.
fn check_scale(metric: &Field, measure: &Measure, outline: &Outline) {
    let Measure::Metrics(names) = measure else { return };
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
fn read_view(owner: &Reader, name: String, measure: Measure, outline: &Outline) -> Option<View> {
    let title = owner.key("title", "Its heading").text();
    let labels = labels::read(owner, outline);
    let outcomes =
        read_outcomes(&owner.key("outcomes", "The outcomes to show, such as \"1..5\""), &measure);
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
                "`{name}` is left out, since with --set its `where` matches no cell",
                name
            ));
        }
        return None;
    }
    Some(View { name, title, measure, labels, cells, outcomes, ..View::default() })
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
fn read_baseline(
    owner: &Reader,
    averages: &[Average],
    outline: &Outline,
) -> Option<(usize, usize)> {
    let field =
        owner.key("baseline", "A variant, or a value of another axis, to show differences from");
    let word = field.text()?;
    let mut axes: Vec<_> = outline.axes.iter().enumerate().collect();
    axes.order_by_key(|(_, axis)| axis.path != VARIANT);
    let places = axes.iter().filter_map(|(index, axis)| {
        Some((*index, field.syntax().find(&word, axis.values.iter().map(|value| &value.label))?))
    });
    match places.collect::<Vec<_>>()[..] {
        [(first, _), _, ..] if outline.axes[first].path != VARIANT => {
            field.error(
                text!("several axes have the value `{word}`", word),
                text!("use a variant as the baseline"),
            );
        }
        [(axis, _), ..] if averages.iter().any(|average| average.axis == axis) => {
            field.error(
                text!("`{word}` is on an axis that is averaged over", word),
                text!("choose a value of another axis"),
            );
        }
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
