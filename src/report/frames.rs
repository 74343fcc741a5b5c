//! A dataset as a polars frame.

use polars::prelude::*;

use super::data::{Dataset, Datum, DatumKind};
use crate::study::results::Results;

enum Builder {
    Texts(StringChunkedBuilder),
    Wholes(Vec<i64>),
    Counts(Vec<u64>),
    Numbers(Vec<f64>),
}

pub fn frame(dataset: Dataset) -> PolarsResult<DataFrame> {
    let schema = dataset.schema();
    let builder = |(name, kind): &(String, DatumKind)| match kind {
        DatumKind::Text => Builder::Texts(StringChunkedBuilder::new(name.into(), 0)),
        DatumKind::Whole => Builder::Wholes(Vec::new()),
        DatumKind::Count => Builder::Counts(Vec::new()),
        DatumKind::Number => Builder::Numbers(Vec::new()),
    };
    let mut builders: Vec<_> = schema.iter().map(builder).collect();
    dataset.each_row(&mut |row| {
        for pair in builders.iter_mut().zip(row.iter().copied()) {
            match pair {
                (Builder::Texts(texts), Datum::Text(text)) => texts.append_value(text),
                (Builder::Texts(texts), Datum::Missing) => texts.append_null(),
                (Builder::Wholes(wholes), Datum::Whole(whole)) => wholes.push(whole),
                (Builder::Counts(counts), Datum::Count(count)) => counts.push(count),
                (Builder::Numbers(all), Datum::Number(one) | Datum::Score(one)) => all.push(one),
                _ => unreachable!("a datum is of its column's kind"),
            }
        }
    });
    let column = |(builder, (name, _)): (Builder, (String, _))| match builder {
        Builder::Texts(texts) => texts.finish().into_column(),
        Builder::Wholes(wholes) => Int64Chunked::from_vec(name.into(), wholes).into_column(),
        Builder::Counts(counts) => UInt64Chunked::from_vec(name.into(), counts).into_column(),
        Builder::Numbers(numbers) => Float64Chunked::from_vec(name.into(), numbers).into_column(),
    };
    DataFrame::new_infer_height(builders.into_iter().zip(schema).map(column).collect())
}

pub fn long(results: &Results, of: &fn(&Results) -> Dataset) -> PolarsResult<DataFrame> {
    frame(of(results))
}

pub fn claims(results: &Results) -> PolarsResult<DataFrame> {
    frame(super::data::claims(results))
}

pub mod long {
    use super::{Dataset, Results};
    use crate::report::data;

    pub const SUMMARY: fn(&Results) -> Dataset = data::summary;
    pub const DISTRIBUTIONS: fn(&Results) -> Dataset = data::distributions;
    pub const TIMELINE: fn(&Results) -> Dataset = data::timeline;
}
