//! A table as an Excel workbook, whose numbers are numbers in every locale.

use std::io;

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::digits::Estimate;
use super::sheet::TextTable;

/// The most letters that a spreadsheet's cell holds.
const LONGEST_TEXT: usize = 32_767;
/// In letters.
const WIDEST_COLUMN: usize = 40;
const LONGEST_WORD: usize = 100;

/// A cell's value at full precision, and the format that shows it as the table does.
#[derive(Clone, Debug)]
pub struct Number {
    pub value: f64,
    format: String,
}

impl Number {
    pub fn plain(value: f64) -> Self {
        Self { value, format: "General".to_owned() }
    }

    /// It shows with `word` after it, and is still a number.
    pub fn followed_by(self, word: &str) -> Self {
        // Excel allows a format 255 letters, and no quote within quotes.
        let word: String =
            word.chars().filter(|&letter| letter != '"').take(LONGEST_WORD).collect();
        Self { format: format!("{}\" {word}\"", self.format), ..self }
    }

    /// Without `decimals` it is next to an end of its scale, and shows as `text`, such as `<1%`.
    pub fn of(estimate: Estimate, decimals: Option<usize>, text: &str) -> Self {
        let Estimate { interval, is_chance, is_change } = estimate;
        let digits = decimals.map(|decimals| format!("{:.decimals$}", 0.0));
        let format = match digits {
            None => format!("\"{text}\""),
            Some(digits) if is_change => format!("+{digits};-{digits};{digits}"),
            Some(digits) if is_chance => digits + "%",
            Some(digits) => digits,
        };
        Self { value: interval.value * if is_chance && is_change { 100.0 } else { 1.0 }, format }
    }
}

/// `numbers` has the header and then each row. A cell with none is text, and never a formula.
pub fn write(table: &TextTable, numbers: &[Vec<Option<Number>>]) -> io::Result<Vec<u8>> {
    build(table, numbers).map_err(io::Error::other)
}

fn build(table: &TextTable, numbers: &[Vec<Option<Number>>]) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // With no date of its own, a repeated run gives the same file.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_creation_datetime(&date));
    let sheet = book.add_worksheet();
    let cut = |text: &str| text.chars().take(LONGEST_TEXT).collect::<String>();
    let (bold, aside) = (Format::new().set_bold(), Format::new().set_italic());
    let (labels, top) = (table.labels as u16, 3);
    sheet.write_string_with_format(0, 0, cut(&table.title), &bold)?;
    sheet.write_string_with_format(1, 0, cut(&table.about), &aside)?;
    sheet.write_string_with_format(2, labels, cut(&table.across), &aside)?;
    let lines = || [&table.header].into_iter().chain(&table.rows);
    for ((line, numbers), row) in lines().zip(numbers).zip(top..) {
        for ((text, number), column) in line.iter().zip(numbers).zip(0..) {
            let side =
                if table.is_text(column.into()) { FormatAlign::Left } else { FormatAlign::Right };
            let mut format = Format::new().set_align(side);
            if text.width() > WIDEST_COLUMN {
                format = format.set_text_wrap();
            }
            if row == top {
                format = format.set_bold().set_text_wrap().set_border_bottom(FormatBorder::Thin);
            }
            match number {
                Some(Number { value, format: shown }) => sheet.write_number_with_format(
                    row,
                    column,
                    *value,
                    &format.set_num_format(shown),
                ),
                None => sheet.write_string_with_format(row, column, cut(text), &format),
            }?;
        }
    }
    for column in 0..table.header.len() {
        let words = (0..table.rows.len()).filter_map(|row| table.band(row, column));
        let word = words.map(|band| band.text().width() + 1).max().unwrap_or(0);
        let widest = lines().map(|line| line[column].width()).max().unwrap_or(0) + word;
        sheet.set_column_width(column as u16, (widest.clamp(6, WIDEST_COLUMN) + 3) as f64)?;
    }
    for (text, row) in
        [&table.note, &table.setup].into_iter().zip(top + table.rows.len() as u32 + 2..)
    {
        sheet.write_string_with_format(row, 0, cut(text), &aside)?;
    }
    sheet.set_freeze_panes(top + 1, 0)?;
    book.save_to_buffer()
}
