//! CSV, in which no text can run as a formula.

use std::io::{self, Write};

use crate::engine::in_parallel;
use crate::report::data::{Dataset, Datum, DatumKind, RowSink};
use crate::report::escape;
use crate::report::table::{ReportTable, TableCell};
use crate::spec::{Axis, Grid};

/// The subjects in one part of a long file. Memory follows this, and not the sweep's size.
const BATCH: usize = 64;

/// Numbers have decimal points and ASCII signs. Where there are several tables, each stands under
/// its caption, with an empty line before the next.
pub fn tables(tables: &[&ReportTable]) -> Vec<u8> {
    fn datum(cell: &TableCell) -> Datum<'_> {
        let text = cell.plain.as_deref().unwrap_or(&cell.text.words);
        Some(text).filter(|text| !text.is_empty()).into()
    }
    let one = |table: &&ReportTable| {
        let mut bytes = Vec::new();
        if tables.len() > 1 {
            append_row(&mut bytes, &[Datum::Text(&table.title), Datum::Text(&table.about)]);
        }
        for row in [&table.header].into_iter().chain(&table.rows) {
            append_row(&mut bytes, &row.iter().map(datum).collect::<Vec<_>>());
        }
        bytes
    };
    tables.iter().map(one).collect::<Vec<_>>().join(&b'\n')
}

/// A short data file, whose `rows` are all handed on at once.
pub fn data(axes: &[Axis], columns: &[&str], rows: impl Fn(RowSink) + Sync) -> Vec<u8> {
    // CSV has no kinds of column.
    let dataset = Dataset::new(axes, &[(DatumKind::Text, columns)], [()], |_, (), row| rows(row));
    let mut bytes = Vec::new();
    dataset.write_csv(&mut bytes).expect("memory can be written to");
    bytes
}

impl Dataset<'_> {
    /// An axis has its values as the spec does.
    pub(in crate::report) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (schema, mut header) = (self.schema(), Vec::new());
        let names: Vec<_> = schema.iter().map(|(name, _)| Datum::Text(name)).collect();
        append_row(&mut header, &names);
        out.write_all(&header)?;
        let firsts: Vec<_> = (0..self.subjects).step_by(BATCH).collect();
        for wave in firsts.chunks(rayon::current_num_threads() * 4) {
            let parts = in_parallel(wave.len(), |at| Ok::<_, io::Error>(self.batch(wave[at])))?;
            parts.iter().try_for_each(|part| out.write_all(part))?;
        }
        Ok(())
    }

    fn batch(&self, first: usize) -> Vec<u8> {
        let (grid, mut bytes) = (Grid::of(self.axes), Vec::new());
        // A cell has many rows, so its place is written out once.
        let (mut placed, mut place) = (None, Vec::new());
        let mut append = |cell: usize, data: &[Datum]| {
            if placed.replace(cell) != Some(cell) {
                place.clear();
                for (axis, at) in self.axes.iter().zip(grid.place(cell)) {
                    append_datum(&mut place, Datum::Text(&axis.values[at].label));
                }
            }
            let (before, after) = data.split_at(self.before_axes);
            before.iter().for_each(|&datum| append_datum(&mut bytes, datum));
            bytes.extend_from_slice(&place);
            append_row(&mut bytes, after);
        };
        (first..self.subjects.min(first + BATCH)).for_each(|at| (self.rows)(at, &mut append));
        bytes
    }
}

fn append_row(bytes: &mut Vec<u8>, row: &[Datum]) {
    row.iter().for_each(|&datum| append_datum(bytes, datum));
    bytes.pop();
    bytes.push(b'\n');
}

/// With a comma after it.
fn append_datum(bytes: &mut Vec<u8>, datum: Datum) {
    let mut append = |text: &str| bytes.extend_from_slice(text.as_bytes());
    match datum {
        Datum::Text(text) => {
            let text = escape::spreadsheet(text);
            if text.is_empty() || text.bytes().any(|byte| b",\"\r\n".contains(&byte)) {
                append(&format!("\"{}\"", text.replace('"', "\"\"")));
            } else {
                append(&text);
            }
        }
        Datum::Number(number) => append(zmij::Buffer::new().format(number)),
        Datum::Whole(whole) => append(itoa::Buffer::new().format(whole)),
        Datum::Count(count) => append(itoa::Buffer::new().format(count)),
        Datum::Score(score) if score == f64::from(score as i32) => {
            append(itoa::Buffer::new().format(score as i32))
        }
        Datum::Score(score) => append(&score.to_string()),
        Datum::Missing => {}
    }
    bytes.push(b',');
}
