//! Writes frames as CSV. polars' own writer would start a pool of threads for any file.

use std::io::{self, Write};
use std::sync::Arc;

use polars::prelude::{CsvSerializer, DataFrame, SerializeOptions, csv_header};

use super::error::from_polars;
use super::escape;
use super::frames::{Audience, Batch};
use crate::engine::in_parallel;
use crate::study::results::Results;

/// The cells in one frame of a long file. Memory follows this, and not the sweep's size.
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

pub fn write_long(file: &mut impl Write, results: &Results, batch: Batch) -> io::Result<()> {
    let cells = results.cells.len();
    let starts: Vec<usize> = (0..cells).step_by(BATCH_CELLS).collect();
    for wave in starts.chunks(rayon::current_num_threads() * 4) {
        let parts = in_parallel(wave.len(), |at| {
            let start = wave[at];
            let range = start..cells.min(start + BATCH_CELLS);
            let frame = batch(results, range, Audience::Spreadsheet).map_err(from_polars)?;
            if start == 0 { text(&frame) } else { append_rows(Vec::new(), &frame) }
        })?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
    }
    Ok(())
}

fn append_rows(mut bytes: Vec<u8>, frame: &DataFrame) -> io::Result<Vec<u8>> {
    let options = Arc::new(SerializeOptions::default());
    CsvSerializer::new(frame.schema().clone(), options)
        .and_then(|mut serializer| serializer.serialize_to_csv(frame, &mut bytes))
        .map_err(from_polars)?;
    Ok(bytes)
}
