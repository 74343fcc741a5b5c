//! Tables as an Excel workbook, whose numbers are numbers in every locale.

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use crate::report::table::{CellValue, ReportTable, TableCell};

/// The most letters that a spreadsheet's cell holds.
const LONGEST_TEXT: usize = 32_767;
/// In letters.
const WIDEST_COLUMN: usize = 40;
const LONGEST_WORD: usize = 100;
/// The rows that stand above a table's header.
const CAPTION_ROWS: u32 = 3;

/// One sheet, with each table under the last. A cell with no number is text, and never a formula.
pub fn workbook(tables: &[&ReportTable]) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // With no date of its own, a repeated run gives the same file.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_creation_datetime(&date));
    let sheet = book.add_worksheet();
    tables.iter().try_fold(0, |top, table| write(sheet, top, table))?;
    for column in 0..tables.iter().map(|table| table.header.len()).max().unwrap_or(0) {
        let cells = tables.iter().flat_map(|table| lines(table)).filter_map(|row| row.get(column));
        let band = |cell: &TableCell| Some(cell.band.as_ref()?.text().width() + 1);
        let widest = cells.clone().map(|cell| cell.text.words.width()).max().unwrap_or(0)
            + cells.filter_map(band).max().unwrap_or(0);
        sheet.set_column_width(column as u16, (widest.clamp(6, WIDEST_COLUMN) + 3) as f64)?;
    }
    if tables.len() == 1 {
        sheet.set_freeze_panes(CAPTION_ROWS + 1, 0)?;
    }
    book.save_to_buffer()
}

fn lines(table: &ReportTable) -> impl Iterator<Item = &Vec<TableCell>> + Clone {
    [&table.header].into_iter().chain(&table.rows)
}

/// Gives the row at which another table can begin.
fn write(sheet: &mut Worksheet, top: u32, table: &ReportTable) -> Result<u32, XlsxError> {
    let cut = |text: &str| text.chars().take(LONGEST_TEXT).collect::<String>();
    let (bold, aside) = (Format::new().set_bold(), Format::new().set_italic());
    sheet.write_string_with_format(top, 0, cut(&table.title), &bold)?;
    sheet.write_string_with_format(top + 1, 0, cut(&table.about), &aside)?;
    sheet.write_string_with_format(top + 2, table.labels as u16, cut(&table.across), &aside)?;
    let header = top + CAPTION_ROWS;
    for (line, row) in lines(table).zip(header..) {
        for (cell, column) in line.iter().zip(0..) {
            let side =
                if table.is_text(column.into()) { FormatAlign::Left } else { FormatAlign::Right };
            let mut format = Format::new().set_align(side);
            if cell.text.words.width() > WIDEST_COLUMN {
                format = format.set_text_wrap();
            }
            if row == header {
                format = format.set_bold().set_text_wrap().set_border_bottom(FormatBorder::Thin);
            }
            match cell.quantity {
                Some(quantity) => {
                    let format = format.set_num_format(number_format(quantity, cell));
                    sheet.write_number_with_format(row, column, quantity.value(), &format)
                }
                None => sheet.write_string_with_format(row, column, cut(&cell.text.words), &format),
            }?;
        }
    }
    let notes = header + table.rows.len() as u32 + 2;
    sheet.write_string_with_format(notes, 0, cut(&table.note), &aside)?;
    sheet.write_string_with_format(notes + 1, 0, cut(&table.setup), &aside)?;
    Ok(notes + 3)
}

/// It shows the number as the table does, with its band's word.
fn number_format(quantity: CellValue, cell: &TableCell) -> String {
    let format = match quantity {
        CellValue::Plain(_) => "General".to_owned(),
        CellValue::Rounded(_, None) => format!("\"{}\"", cell.text.words),
        CellValue::Rounded(estimate, Some(decimals)) => match format!("{:.decimals$}", 0.0) {
            digits if estimate.is_change => format!("+{digits};-{digits};{digits}"),
            digits if estimate.is_chance => digits + "%",
            digits => digits,
        },
    };
    let Some(band) = &cell.band else { return format };
    // Excel allows a format 255 letters, and no quote within quotes.
    let word: String = band.text().replace('"', "").chars().take(LONGEST_WORD).collect();
    format!("{format}\" {word}\"")
}
