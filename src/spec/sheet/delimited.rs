//! CSV and its kin, whose separator depends on the country and the program.

use super::grid::{CellAddress, SheetGrid, Stored};
use crate::text::mistake;

/// The likelier comes first where two fit as well: a comma is common within cells too.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// One for each separator that `text` has. Its line ends are `\n`.
pub fn readings(text: &str) -> Vec<SheetGrid> {
    // Excel takes such a first line, and doesn't show it as a row.
    let is_stated = |separator: char| {
        let first = text.lines().next().unwrap_or_default();
        first.trim_matches('"').eq_ignore_ascii_case(&format!("sep={separator}"))
    };
    if let Some(separator) = SEPARATORS.into_iter().find(|&separator| is_stated(separator)) {
        return vec![read(text.split_once('\n').unwrap_or_default().1, separator)];
    }
    let present = SEPARATORS.into_iter().filter(|&one| one == ',' || text.contains(one));
    present.map(|separator| read(text, separator)).collect()
}

fn read(text: &str, separator: char) -> SheetGrid {
    let (text, is_open) = tightened(text, separator);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let (mut grid, mut row) = (SheetGrid::default(), 0);
    for record in builder.from_reader(text.as_bytes()).into_records() {
        let record = record.expect("the text is UTF-8, and rows may differ in length");
        // The reader passes over empty lines, and a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += text.bytes().skip(start).take_while(|&byte| byte == b'\n').count() as u32;
        for (cell, column) in record.iter().zip(0..) {
            if !grid.add(CellAddress { row, column }, cell, Stored::Plainly) {
                return grid;
            }
        }
        row += 1;
    }
    grid.flaw = is_open.then(|| {
        mistake!(
            Syntax,
            "a quote in row {row} is never closed, so it takes in all the rows below",
            "close it, or double it if it is a part of the text",
            row
        )
    });
    grid
}

/// Without the spaces before a cell's opening quote, which would make it a part of the text.
/// It says too whether the last quote is left open.
fn tightened(text: &str, separator: char) -> (String, bool) {
    let mut tight = String::with_capacity(text.len());
    let (mut may_open, mut is_first, mut is_open) = (true, true, false);
    for letter in text.chars() {
        let ends_cell = !is_open && (letter == separator || letter == '\n');
        if is_first && !ends_cell && letter.is_whitespace() {
            continue;
        }
        tight.push(letter);
        let is_quote = letter == '"' && (is_open || may_open);
        is_open ^= is_quote;
        // A quote straight after a closing one is a doubled quote.
        (may_open, is_first) = (ends_cell || is_quote, ends_cell);
    }
    (tight, is_open)
}
