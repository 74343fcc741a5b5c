//! A dataset as a polars frame.

use polars::prelude::*;

use crate::report::data::{Dataset, Datum, DatumKind};

enum ColumnBuilder {
    Texts(StringChunkedBuilder),
    Wholes(Vec<i64>),
    Counts(Vec<u64>),
    Numbers(Vec<f64>),
}

pub fn frame(dataset: Dataset) -> PolarsResult<DataFrame> {
    let schema = dataset.schema();
    let builder = |(name, kind): &(String, DatumKind)| match kind {
        DatumKind::Text => ColumnBuilder::Texts(StringChunkedBuilder::new(name.into(), 0)),
        DatumKind::Whole => ColumnBuilder::Wholes(Vec::new()),
        DatumKind::Count => ColumnBuilder::Counts(Vec::new()),
        DatumKind::Number => ColumnBuilder::Numbers(Vec::new()),
    };
    let mut builders: Vec<_> = schema.iter().map(builder).collect();
    dataset.each_row(&mut |row| {
        for pair in builders.iter_mut().zip(row.iter().copied()) {
            match pair {
                (ColumnBuilder::Texts(texts), Datum::Text(text)) => texts.append_value(text),
                (ColumnBuilder::Texts(texts), Datum::Missing) => texts.append_null(),
                (ColumnBuilder::Wholes(wholes), Datum::Whole(whole)) => wholes.push(whole),
                (ColumnBuilder::Counts(counts), Datum::Count(count)) => counts.push(count),
                (ColumnBuilder::Numbers(all), Datum::Number(one) | Datum::Score(one)) => {
                    all.push(one)
                }
                _ => unreachable!("a datum is of its column's kind"),
            }
        }
    });
    let column = |(builder, (name, _)): (ColumnBuilder, (String, _))| match builder {
        ColumnBuilder::Texts(texts) => texts.finish().into_column(),
        ColumnBuilder::Wholes(wholes) => Int64Chunked::from_vec(name.into(), wholes).into_column(),
        ColumnBuilder::Counts(counts) => UInt64Chunked::from_vec(name.into(), counts).into_column(),
        ColumnBuilder::Numbers(numbers) => {
            Float64Chunked::from_vec(name.into(), numbers).into_column()
        }
    };
    DataFrame::new_infer_height(builders.into_iter().zip(schema).map(column).collect())
}
