//! Writes frames as CSV. polars' own writer would start a pool of threads for any file.

use std::io::{self, Write};
use std::sync::Arc;

use polars::prelude::{CsvSerializer, DataFrame, SerializeOptions, csv_header};

use super::error::from_polars;
use super::escape;
use super::frames;
use super::long::{Field, Long};
use crate::engine::in_parallel;
use crate::stats::Outcome;
use crate::study::results::Results;

/// The cells in one part of a long file. Memory follows this, and not the sweep's size.
const BATCH_CELLS: usize = 64;

pub fn text(frame: &DataFrame) -> io::Result<Vec<u8>> {
    with_header(frame.get_column_names().into_iter().map(|name| name.as_str()), frame)
}

pub fn with_header<'a>(
    names: impl Iterator<Item = &'a str>,
    frame: &DataFrame,
) -> io::Result<Vec<u8>> {
    let names: Vec<_> = names.map(escape::spreadsheet).collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let header = csv_header(&names, &SerializeOptions::default()).map_err(from_polars)?;
    append_rows(header, frame)
}

/// A sweep has millions of these rows, so they are written as they are made, with no frame.
pub fn write_long(file: &mut impl Write, results: &Results, long: &Long) -> io::Result<()> {
    let axes = results.axes.iter().map(|axis| axis.path.as_str());
    let names =
        frames::distinct(&axes.chain(long.columns.iter().map(|own| own.0)).collect::<Vec<_>>());
    let mut header = Vec::new();
    append_row(&mut header, &names.iter().map(|name| Field::Text(name)).collect::<Vec<_>>());
    file.write_all(&header)?;
    let batches: Vec<_> = results.cells.chunks(BATCH_CELLS).enumerate().collect();
    for wave in batches.chunks(rayon::current_num_threads() * 4) {
        let parts = in_parallel(wave.len(), |at| {
            let (nth, cells) = wave[at];
            Ok::<_, io::Error>(rows(results, nth * BATCH_CELLS, cells, long))
        })?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
    }
    Ok(())
}

fn rows(results: &Results, first: usize, cells: &[Outcome], long: &Long) -> Vec<u8> {
    let (mut bytes, mut place) = (Vec::new(), Vec::new());
    for (cell, outcome) in (first..).zip(cells) {
        place.clear();
        for (index, axis) in results.axes.iter().enumerate() {
            let value = &axis.values[results.grid.position(cell, index)];
            append_field(&mut place, Field::Text(&value.label));
        }
        (long.rows)(outcome, &mut |row| {
            bytes.extend_from_slice(&place);
            append_row(&mut bytes, row);
        });
    }
    bytes
}

fn append_row(bytes: &mut Vec<u8>, row: &[Field]) {
    row.iter().for_each(|&field| append_field(bytes, field));
    bytes.pop();
    bytes.push(b'\n');
}

/// With a comma after it.
fn append_field(bytes: &mut Vec<u8>, field: Field) {
    let mut append = |text: &str| bytes.extend_from_slice(text.as_bytes());
    match field {
        Field::Text(text) => {
            let text = escape::spreadsheet(text);
            if text.is_empty() || text.bytes().any(|byte| b",\"\r\n".contains(&byte)) {
                append(&format!("\"{}\"", text.replace('"', "\"\"")));
            } else {
                append(&text);
            }
        }
        Field::Number(number) => append(zmij::Buffer::new().format(number)),
        Field::Count(count) => append(itoa::Buffer::new().format(count)),
        Field::Score(score) if score == f64::from(score as i32) => {
            append(itoa::Buffer::new().format(score as i32))
        }
        Field::Score(score) => append(&score.to_string()),
    }
    bytes.push(b',');
}

fn append_rows(mut bytes: Vec<u8>, frame: &DataFrame) -> io::Result<Vec<u8>> {
    let options = Arc::new(SerializeOptions::default());
    CsvSerializer::new(frame.schema().clone(), options)
        .and_then(|mut serializer| serializer.serialize_to_csv(frame, &mut bytes))
        .map_err(from_polars)?;
    Ok(bytes)
}
