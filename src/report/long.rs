//! The rows of the three long files, which have the same few for every cell.

use Field::{Count, Number, Score, Text};

use crate::stats::Outcome;

/// The quantiles of a spread that timelines list and fan charts draw, in percent.
pub(super) const QUANTILES: [u8; 5] = [10, 25, 50, 75, 90];

#[derive(Clone, Copy)]
pub enum Field<'a> {
    Text(&'a str),
    Number(f64),
    Count(u64),
    /// What a trial came to. A whole one is written without decimals.
    Score(f64),
}

/// Takes one row at a time.
type Writer<'a> = &'a mut dyn FnMut(&[Field]);

pub struct Long {
    pub file: &'static str,
    /// Those after the axes, each with a field of its type.
    pub columns: &'static [(&'static str, Field<'static>)],
    /// Hands on each of a cell's rows.
    pub rows: fn(&Outcome, Writer),
}

const TEXT: Field = Text("");
const NUMBER: Field = Number(0.0);

/// A row for each metric.
pub const SUMMARY: Long = Long {
    file: "summary.csv",
    columns: &[
        ("metric", TEXT),
        ("value", NUMBER),
        ("low", NUMBER),
        ("high", NUMBER),
        ("trials", Count(0)),
        ("method", TEXT),
    ],
    rows: summary,
};

/// A row for each distribution and outcome.
pub const DISTRIBUTIONS: Long = Long {
    file: "distributions.csv",
    columns: &[
        ("distribution", TEXT),
        ("outcome", Score(0.0)),
        ("probability", NUMBER),
        ("at_least", NUMBER),
        ("low", NUMBER),
        ("high", NUMBER),
    ],
    rows: distributions,
};

/// A row for each step and metric.
pub const TIMELINE: Long = Long {
    file: "timeline.csv",
    columns: &[("step", Count(0)), ("metric", TEXT), ("value", NUMBER)],
    rows: timeline,
};

fn summary(cell: &Outcome, row: Writer) {
    for metric in &cell.metrics {
        let interval = metric.evidence.interval();
        let [value, low, high] = [interval.value, interval.low, interval.high].map(Number);
        let (trials, method) = (Count(metric.evidence.trials()), Text(cell.method.name()));
        row(&[Text(&metric.name), value, low, high, trials, method]);
    }
}

fn distributions(cell: &Outcome, row: Writer) {
    for (name, distribution) in &cell.distributions {
        for own in distribution.rows() {
            let interval = own.probability.interval();
            let [value, low, high] = [interval.value, interval.low, interval.high].map(Number);
            row(&[Text(name), Score(own.outcome), value, Number(own.at_least.value()), low, high]);
        }
    }
}

fn timeline(cell: &Outcome, row: Writer) {
    let mut series = |name: &str, values: &mut dyn Iterator<Item = Option<f64>>| {
        for (step, value) in (0..).zip(values) {
            value.into_iter().for_each(|value| row(&[Count(step), Text(name), Number(value)]));
        }
    };
    for curve in &cell.curves {
        series(&curve.name, &mut curve.values.iter().copied().map(Some));
    }
    for spread in &cell.spreads {
        let steps = || spread.steps.iter();
        series(&format!("{}_mean", spread.name), &mut steps().map(|step| step.mean()));
        for percent in QUANTILES {
            let mut values = steps().map(|step| step.quantile(f64::from(percent) / 100.0));
            series(&format!("{}_p{percent}", spread.name), &mut values);
        }
    }
}
