//! The cells of a sheet that have something in them, whatever file they came from.

use std::fmt;

use super::dates::SheetDate;
use crate::spec::limits;
use crate::text::{Mistake, mistake};

/// Both count from 0. It displays as a spreadsheet names it, such as `C5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellAddress {
    pub row: u32,
    pub column: u32,
}

impl fmt::Display for CellAddress {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rests = std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<_> = rests.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        write!(out, "{}{}", String::from_iter(letters.iter().rev()), u64::from(self.row) + 1)
    }
}

/// What a workbook says of a cell, beyond its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stored {
    Plainly,
    Date(SheetDate),
    /// What a formula gives when it fails.
    Failure,
    /// A formula that has never been worked out.
    Formula,
}

pub struct SheetCell {
    pub address: CellAddress,
    pub text: String,
    pub stored: Stored,
}

#[derive(Default)]
pub struct SheetGrid {
    /// None is empty.
    pub rows: Vec<Vec<SheetCell>>,
    pub bytes: usize,
    /// Why it was not read to its end.
    pub flaw: Option<Mistake>,
}

impl SheetGrid {
    /// Takes the next cell, and says whether there is room for more.
    pub fn add(&mut self, address: CellAddress, text: &str, stored: Stored) -> bool {
        let text = text.trim_matches(is_blank).replace("\r\n", "\n");
        if text.is_empty() {
            return true;
        }
        if self.rows.last().is_none_or(|row| row[0].address.row != address.row) {
            self.rows.push(Vec::new());
        }
        self.bytes += text.len();
        let rows = self.rows.len();
        self.rows[rows - 1].push(SheetCell { address, text, stored });
        if rows > limits::SHEET_ROWS
            || self.rows[rows - 1].len() > limits::SHEET_COLUMNS
            || self.bytes > limits::TOTAL_BYTES
        {
            self.flaw = Some(too_many_cells());
        }
        self.flaw.is_none()
    }
}

pub fn too_many_cells() -> Mistake {
    mistake!(
        Limit,
        "a sheet may have {rows} rows, {columns} columns and {most} MB of text, and this has more",
        "clear any stray cells far from the table, or keep only the monsters that this spec needs",
        rows = limits::SHEET_ROWS,
        columns = limits::SHEET_COLUMNS,
        most = limits::TOTAL_BYTES >> 20
    )
}

/// Text that is pasted from a page brings spaces of no width with it.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{1a}' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}
