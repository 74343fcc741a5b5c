//! The results as long polars frames: a column for each axis, and a row for each number.

use polars::prelude::*;

use super::long::{Field, Long};
use super::{escape, verdicts};
use crate::spec::{Axis, Grid};
use crate::stats::Interval;
use crate::study::results::Results;

/// Who a frame is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// Numeric axes and outcomes are numbers, and text is as the user typed it.
    Program,
    /// They are written as the spec has them, and no text can run as a formula.
    Spreadsheet,
}

/// One of the long files, whole.
pub fn long(results: &Results, long: &Long) -> PolarsResult<DataFrame> {
    let (mut cells, mut fields) = (Vec::new(), vec![Fields::default(); long.columns.len()]);
    for (cell, outcome) in results.cells.iter().enumerate() {
        (long.rows)(outcome, &mut |row| {
            cells.push(cell);
            fields.iter_mut().zip(row).for_each(|(column, field)| match *field {
                Field::Text(text) => column.texts.push(text.into()),
                Field::Number(number) | Field::Score(number) => column.numbers.push(number),
                Field::Count(count) => column.counts.push(count),
            });
        });
    }
    let mut columns = axis_columns(&results.axes, cells.into_iter(), Audience::Program);
    columns.extend(long.columns.iter().zip(fields).map(|((name, sort), own)| match sort {
        Field::Text(_) => texts(name, own.texts.into_iter(), Audience::Program),
        Field::Number(_) | Field::Score(_) => numbers(name, own.numbers.into_iter()),
        Field::Count(_) => counts(name, own.counts.into_iter()),
    }));
    frame(columns)
}

/// Those of one column, which are all of one type.
#[derive(Clone, Default)]
struct Fields {
    texts: Vec<PlSmallStr>,
    numbers: Vec<f64>,
    counts: Vec<u64>,
}

/// A row for each verdict, as in `claims.csv`.
pub fn claims(results: &Results) -> PolarsResult<DataFrame> {
    claims_for(results, Audience::Program)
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

pub(super) fn frame(mut columns: Vec<Column>) -> PolarsResult<DataFrame> {
    let names = distinct(&columns.iter().map(|own| own.name().as_str()).collect::<Vec<_>>());
    columns.iter_mut().zip(names).for_each(|(column, name)| column.rename(name.into()));
    DataFrame::new_infer_height(columns)
}

/// An axis that has the name of a later column, such as `trials`, gives way to it.
pub(super) fn distinct(names: &[&str]) -> Vec<String> {
    let own = |(at, name): (usize, &&str)| match names[at + 1..].contains(name) {
        true => format!("sweep.{name}"),
        false => name.to_string(),
    };
    names.iter().enumerate().map(own).collect()
}
