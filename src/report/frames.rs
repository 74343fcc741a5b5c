//! The results as long polars frames: a column for each axis, and a row for each number.

use std::borrow::Cow;
use std::ops::Range;

use polars::prelude::*;

use super::{escape, verdicts};
use crate::spec::{Axis, Grid};
use crate::stats::Interval;
use crate::study::results::Results;

/// The quantiles of a spread that timelines list and fan charts draw, in percent.
pub(super) const QUANTILES: [u8; 5] = [10, 25, 50, 75, 90];

/// Who a frame is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// Numeric axes and outcomes are numbers, and text is as the user typed it.
    Program,
    /// They are written as the spec has them, and no text can run as a formula.
    Spreadsheet,
}

/// Builds the rows of a long frame for a range of cells.
pub(super) type Batch = fn(&Results, Range<usize>, Audience) -> PolarsResult<DataFrame>;

/// A row for each cell and metric, as in `summary.csv`.
pub fn summary(results: &Results) -> PolarsResult<DataFrame> {
    summary_batch(results, 0..results.cells.len(), Audience::Program)
}

/// A row for each cell, distribution and outcome, as in `distributions.csv`.
pub fn distributions(results: &Results) -> PolarsResult<DataFrame> {
    distributions_batch(results, 0..results.cells.len(), Audience::Program)
}

/// A row for each cell, step and metric, as in `timeline.csv`.
pub fn timeline(results: &Results) -> PolarsResult<DataFrame> {
    timeline_batch(results, 0..results.cells.len(), Audience::Program)
}

/// A row for each verdict, as in `claims.csv`.
pub fn claims(results: &Results) -> PolarsResult<DataFrame> {
    claims_for(results, Audience::Program)
}

pub(super) fn summary_batch(
    results: &Results,
    cells: Range<usize>,
    audience: Audience,
) -> PolarsResult<DataFrame> {
    let rows: Vec<_> = cells
        .flat_map(|cell| results.cells[cell].metrics.iter().map(move |metric| (cell, metric)))
        .collect();
    let intervals: Vec<_> = rows.iter().map(|(_, metric)| metric.evidence.interval()).collect();
    let mut columns = axis_columns(&results.axes, rows.iter().map(|row| row.0), audience);
    columns.push(texts("metric", rows.iter().map(|(_, metric)| &*metric.name), audience));
    columns.extend(interval_columns("value", &intervals));
    columns.push(counts("trials", rows.iter().map(|(_, metric)| metric.evidence.trials())));
    let methods = rows.iter().map(|&(cell, _)| results.cells[cell].method.name());
    columns.push(texts("method", methods, audience));
    frame(columns)
}

pub(super) fn distributions_batch(
    results: &Results,
    cells: Range<usize>,
    audience: Audience,
) -> PolarsResult<DataFrame> {
    let mut rows = Vec::new();
    for cell in cells {
        for (name, distribution) in &results.cells[cell].distributions {
            rows.extend(distribution.rows().into_iter().map(|row| (cell, &**name, row)));
        }
    }
    let intervals: Vec<_> = rows.iter().map(|(.., row)| row.probability.interval()).collect();
    let [probability, low, high] = interval_columns("probability", &intervals);
    let outcomes = rows.iter().map(|(.., row)| row.outcome);
    let mut columns = axis_columns(&results.axes, rows.iter().map(|row| row.0), audience);
    columns.extend([
        texts("distribution", rows.iter().map(|row| row.1), audience),
        match audience {
            Audience::Program => numbers("outcome", outcomes),
            Audience::Spreadsheet => texts("outcome", outcomes.map(|x| x.to_string()), audience),
        },
        probability,
        numbers("at_least", rows.iter().map(|(.., row)| row.at_least.value())),
        low,
        high,
    ]);
    frame(columns)
}

pub(super) fn timeline_batch(
    results: &Results,
    cells: Range<usize>,
    audience: Audience,
) -> PolarsResult<DataFrame> {
    let mut names: Vec<Cow<str>> = Vec::new();
    // Cell, step, place in `names`, value.
    let mut rows: Vec<(usize, usize, usize, f64)> = Vec::new();
    for cell in cells {
        let mut add = |name, values: &mut dyn Iterator<Item = Option<f64>>| {
            let row = |(step, value): (usize, Option<f64>)| Some((cell, step, names.len(), value?));
            rows.extend(values.enumerate().filter_map(row));
            names.push(name);
        };
        for curve in &results.cells[cell].curves {
            add(Cow::from(&*curve.name), &mut curve.values.iter().copied().map(Some));
        }
        for spread in &results.cells[cell].spreads {
            let steps = || spread.steps.iter();
            add(format!("{}_mean", spread.name).into(), &mut steps().map(|step| step.mean()));
            for percent in QUANTILES {
                let mut values = steps().map(|step| step.quantile(f64::from(percent) / 100.0));
                add(format!("{}_p{percent}", spread.name).into(), &mut values);
            }
        }
    }
    let mut columns = axis_columns(&results.axes, rows.iter().map(|row| row.0), audience);
    columns.extend([
        counts("step", rows.iter().map(|row| row.1 as u64)),
        texts("metric", rows.iter().map(|row| &names[row.2]), audience),
        numbers("value", rows.iter().map(|row| row.3)),
    ]);
    frame(columns)
}

pub(super) fn claims_for(results: &Results, audience: Audience) -> PolarsResult<DataFrame> {
    let judgements = || results.judgements.iter();
    let setting = |axis: usize, sign: &str, value: usize| {
        let axis = &results.axes[axis];
        format!("{} {sign} {}", axis.path, axis.values[value].label)
    };
    let by =
        judgements().map(|judgement| judgement.by.map(|(axis, value)| setting(axis, "==", value)));
    let breakpoints = judgements().map(|judgement| {
        let point = judgement.breakpoint.as_ref()?;
        Some(setting(point.axis, if point.upwards { ">=" } else { "<=" }, point.value))
    });
    let measured: Vec<_> = judgements().map(|judgement| judgement.measured).collect();
    let mut columns = vec![
        texts("claim", judgements().map(|judgement| &judgement.says), audience),
        texts("verdict", judgements().map(|judgement| verdicts::name(judgement.verdict)), audience),
    ];
    columns.extend(axis_columns(
        &results.axes,
        judgements().map(|one| one.deciding_cell),
        audience,
    ));
    columns.push(texts("metric", judgements().map(|judgement| &judgement.metric), audience));
    columns.extend(interval_columns("value", &measured));
    columns.extend([
        texts("expect", judgements().map(|judgement| &judgement.expect), audience),
        optional_texts("by", by, audience),
        counts("cells", judgements().map(|judgement| judgement.cells as u64)),
        counts("holding", judgements().map(|judgement| judgement.holding as u64)),
        counts("failing", judgements().map(|judgement| judgement.failing as u64)),
        optional_texts("breakpoint", breakpoints, audience),
    ]);
    frame(columns)
}

/// A column for each axis, with its value in each of `cells`.
pub(super) fn axis_columns(
    axes: &[Axis],
    cells: impl Iterator<Item = usize> + Clone,
    audience: Audience,
) -> Vec<Column> {
    let grid = Grid::of(axes);
    let column = |(index, axis): (usize, &Axis)| {
        let values = cells.clone().map(|cell| &axis.values[grid.position(cell, index)]);
        let all = |test: fn(f64) -> bool| {
            audience == Audience::Program
                && axis.values.iter().all(|one| one.number.is_some_and(test))
        };
        if all(|number| number.fract() == 0.0) {
            let whole = values.filter_map(|value| value.number).map(|number| number as i64);
            Int64Chunked::from_vec(axis.path.as_str().into(), whole.collect()).into_column()
        } else if all(|_| true) {
            numbers(&axis.path, values.filter_map(|value| value.number))
        } else {
            texts(&axis.path, values.map(|value| &value.label), audience)
        }
    };
    axes.iter().enumerate().map(column).collect()
}

pub(super) fn interval_columns(value: &str, intervals: &[Interval]) -> [Column; 3] {
    [
        numbers(value, intervals.iter().map(|interval| interval.value)),
        numbers("low", intervals.iter().map(|interval| interval.low)),
        numbers("high", intervals.iter().map(|interval| interval.high)),
    ]
}

pub(super) fn texts(
    name: &str,
    values: impl Iterator<Item = impl AsRef<str>>,
    audience: Audience,
) -> Column {
    optional_texts(name, values.map(Some), audience)
}

pub(super) fn optional_texts(
    name: &str,
    values: impl Iterator<Item = Option<impl AsRef<str>>>,
    audience: Audience,
) -> Column {
    let mut column = StringChunkedBuilder::new(name.into(), values.size_hint().0);
    for value in values {
        match (value, audience) {
            (Some(text), Audience::Program) => column.append_value(text),
            (Some(text), Audience::Spreadsheet) => {
                column.append_value(escape::spreadsheet(text.as_ref()));
            }
            (None, _) => column.append_null(),
        }
    }
    column.finish().into_column()
}

pub(super) fn numbers(name: &str, values: impl Iterator<Item = f64>) -> Column {
    Float64Chunked::from_vec(name.into(), values.collect()).into_column()
}

fn counts(name: &str, values: impl Iterator<Item = u64>) -> Column {
    UInt64Chunked::from_vec(name.into(), values.collect()).into_column()
}

/// An axis that has the name of a later column, such as `trials`, gives way to it.
pub(super) fn frame(mut columns: Vec<Column>) -> PolarsResult<DataFrame> {
    for index in 0..columns.len() {
        let name = columns[index].name().clone();
        if columns[index + 1..].iter().any(|later| *later.name() == name) {
            columns[index].rename(format!("sweep.{name}").into());
        }
    }
    DataFrame::new_infer_height(columns)
}
