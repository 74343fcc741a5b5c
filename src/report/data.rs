//! Data for programs: a column for each axis, and a row for each number.

use crate::spec::Axis;
use crate::stats::Interval;
use crate::study::results::RunResults;
use crate::text::Named;

/// The quantiles of a spread that timelines list and fan charts draw, in percent.
pub(super) const QUANTILES: [u8; 5] = [10, 25, 50, 75, 90];

#[derive(Clone, Copy)]
pub enum Datum<'a> {
    Text(&'a str),
    Whole(i64),
    Count(u64),
    Number(f64),
    /// A number that a trial came to. A whole one is written without decimals.
    Score(f64),
    Missing,
}

/// What a column holds. That of scores is `Number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatumKind {
    Text,
    Whole,
    Count,
    Number,
}

/// Takes a row: its cell, and its data apart from the axes.
pub(super) type RowSink<'a> = &'a mut dyn FnMut(usize, &[Datum]);

/// A sweep has millions of rows, so they are made as they are read.
pub struct Dataset<'a> {
    pub(super) axes: &'a [Axis],
    /// How many columns stand before the axes.
    pub(super) before_axes: usize,
    columns: Vec<(String, DatumKind)>,
    /// How many things, such as cells, the rows are about.
    pub(super) subjects: usize,
    /// Hands on the rows of one of those.
    pub(super) rows: Box<dyn Fn(usize, RowSink) + Sync + 'a>,
}

impl<'a> Dataset<'a> {
    /// `columns` are in runs of one kind.
    pub(super) fn new<T: Sync + 'a>(
        axes: &'a [Axis],
        columns: &[(DatumKind, &[&str])],
        subjects: impl AsRef<[T]> + Sync + 'a,
        rows: impl Fn(usize, &T, RowSink) + Sync + 'a,
    ) -> Self {
        let columns = (columns.iter())
            .flat_map(|&(kind, names)| names.iter().map(move |name| (name.to_string(), kind)));
        Self {
            axes,
            before_axes: 0,
            columns: columns.collect(),
            subjects: subjects.as_ref().len(),
            rows: Box::new(move |at, sink| rows(at, &subjects.as_ref()[at], sink)),
        }
    }

    /// An axis that has the name of a later column, such as `trials`, gives way to it.
    pub fn schema(&self) -> Vec<(String, DatumKind)> {
        let axes = self.axes.iter().map(|axis| (axis.path.clone(), kind_of(axis)));
        let mut columns = self.columns.clone();
        columns.splice(self.before_axes..self.before_axes, axes);
        for at in 0..columns.len() {
            if columns[at + 1..].iter().any(|later| later.0 == columns[at].0) {
                columns[at].0.insert_str(0, "sweep.");
            }
        }
        columns
    }

    /// Each row as [`Self::schema`] has it. Text is as the user typed it.
    #[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for polars"))]
    pub fn each_row(&self, take: &mut dyn FnMut(&[Datum])) {
        let grid = crate::spec::Grid::of(self.axes);
        let kinds: Vec<_> = self.axes.iter().map(kind_of).collect();
        let mut with_axes = |cell: usize, data: &[Datum]| {
            let place = self.axes.iter().enumerate().map(|(at, axis)| {
                let value = &axis.values[grid.position(cell, at)];
                match (kinds[at], value.number) {
                    (DatumKind::Whole, Some(number)) => Datum::Whole(number as i64),
                    (DatumKind::Number, Some(number)) => Datum::Number(number),
                    _ => Datum::Text(&value.label),
                }
            });
            let mut row = smallvec::SmallVec::<[Datum; 16]>::from_slice(data);
            row.insert_many(self.before_axes, place);
            take(&row);
        };
        (0..self.subjects).for_each(|subject| (self.rows)(subject, &mut with_axes));
    }
}

fn kind_of(axis: &Axis) -> DatumKind {
    let all = |test: fn(f64) -> bool| axis.values.iter().all(|one| one.number.is_some_and(test));
    match (all(|_| true), all(|number| number.fract() == 0.0)) {
        (_, true) => DatumKind::Whole,
        (true, _) => DatumKind::Number,
        _ => DatumKind::Text,
    }
}

/// Its value, low and high.
pub(super) fn ends(interval: Interval) -> [Datum<'static>; 3] {
    [interval.value, interval.low, interval.high].map(Datum::Number)
}

impl<'a> From<Option<&'a str>> for Datum<'a> {
    fn from(text: Option<&'a str>) -> Self {
        text.map_or(Self::Missing, Self::Text)
    }
}

/// A row for each cell and metric.
pub fn summary(results: &RunResults) -> Dataset<'_> {
    let columns: [(_, &[_]); _] = [
        (DatumKind::Text, &["metric"]),
        (DatumKind::Number, &["value", "low", "high"]),
        (DatumKind::Count, &["trials"]),
        (DatumKind::Text, &["method"]),
    ];
    Dataset::new(&results.axes, &columns, &results.cells, |cell, outcome, row| {
        let method = Datum::Text(outcome.method.name());
        for metric in &outcome.metrics {
            let [value, low, high] = ends(metric.evidence.interval());
            let trials = Datum::Count(metric.evidence.trials());
            row(cell, &[Datum::Text(&metric.name), value, low, high, trials, method]);
        }
    })
}

/// A row for each cell, distribution and outcome.
pub fn distributions(results: &RunResults) -> Dataset<'_> {
    let columns: [(_, &[_]); _] = [
        (DatumKind::Text, &["distribution"]),
        (DatumKind::Number, &["outcome", "probability", "at_least", "low", "high"]),
    ];
    Dataset::new(&results.axes, &columns, &results.cells, |cell, outcome, row| {
        for (name, distribution) in &outcome.distributions {
            for odds in distribution.rows() {
                let [value, low, high] = ends(odds.probability.interval());
                let (score, at_least) =
                    (Datum::Score(odds.outcome), Datum::Number(odds.at_least.value()));
                row(cell, &[Datum::Text(name), score, value, at_least, low, high]);
            }
        }
    })
}

/// A row for each cell, step and metric.
pub fn timeline(results: &RunResults) -> Dataset<'_> {
    let columns: [(_, &[_]); _] = [
        (DatumKind::Count, &["step"]),
        (DatumKind::Text, &["metric"]),
        (DatumKind::Number, &["value"]),
    ];
    Dataset::new(&results.axes, &columns, &results.cells, |cell, outcome, row| {
        let mut series = |name: &str, values: &mut dyn Iterator<Item = Option<f64>>| {
            for (step, value) in (0..).zip(values) {
                if let Some(value) = value {
                    row(cell, &[Datum::Count(step), Datum::Text(name), Datum::Number(value)]);
                }
            }
        };
        for curve in &outcome.curves {
            series(&curve.name, &mut curve.values.iter().copied().map(Some));
        }
        for spread in &outcome.spreads {
            let steps = || spread.steps.iter();
            series(&format!("{}_mean", spread.name), &mut steps().map(|step| step.mean()));
            for percent in QUANTILES {
                let mut values = steps().map(|step| step.quantile(f64::from(percent) / 100.0));
                series(&format!("{}_p{percent}", spread.name), &mut values);
            }
        }
    })
}

/// A row for each verdict.
pub fn claims(results: &RunResults) -> Dataset<'_> {
    let columns: [(_, &[_]); _] = [
        (DatumKind::Text, &["claim", "verdict", "metric"]),
        (DatumKind::Number, &["value", "low", "high"]),
        (DatumKind::Text, &["expect", "by"]),
        (DatumKind::Count, &["cells", "holding", "failing"]),
        (DatumKind::Text, &["breakpoint"]),
    ];
    let setting = |axis: usize, sign: &str, value: usize| {
        let axis = &results.axes[axis];
        format!("{} {sign} {}", axis.path, axis.values[value].label)
    };
    let claims =
        Dataset::new(&results.axes, &columns, &results.judgements, move |_, judged, row| {
            let by = judged.by.map(|(axis, value)| setting(axis, "==", value));
            let breakpoint = (judged.breakpoint.as_ref()).map(|point| {
                setting(point.axis, if point.upwards { ">=" } else { "<=" }, point.value)
            });
            let counts = [judged.cells, judged.holding, judged.failing];
            let data: [&[Datum]; _] = [
                &[&*judged.says, judged.verdict.name(), &judged.metric].map(Datum::Text),
                &ends(judged.measured),
                &[Datum::Text(&judged.expect), by.as_deref().into()],
                &counts.map(|count| Datum::Count(count as u64)),
                &[breakpoint.as_deref().into()],
            ];
            row(judged.deciding_cell, &data.concat());
        });
    Dataset { before_axes: 2, ..claims }
}
