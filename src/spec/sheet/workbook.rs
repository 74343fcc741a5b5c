//! One sheet of an Excel or OpenDocument workbook, with the values that its formulas last gave.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::dates::SheetDate;
use super::grid::{CellAddress, SheetGrid, Stored, too_many_cells};
use super::{SheetRequest, too_large};
use crate::spec::limits;
use crate::text::{self, Mistake, Text, mistake, text};

/// The cells, empty ones too, that all the sheets of an OpenDocument file may span. Its reader
/// makes every one of them, and a few bytes can stand for a million.
const MOST_SPANNED: u64 = 2_000_000;

/// The part of an OpenDocument file that has its sheets.
const CONTENT: &str = "content.xml";

enum OpenWorkbook<'a> {
    Excel(Box<Xlsx<Cursor<&'a [u8]>>>),
    Open(Box<Ods<Cursor<&'a [u8]>>>),
}

/// It says whether it wants more.
type CellSink<'a> = &'a mut dyn FnMut(CellAddress, &str, Stored) -> bool;

/// The sheet's name and cells, and a doubt if the choice of it was ours.
pub fn read(
    bytes: &[u8],
    path: &Path,
    request: &SheetRequest,
) -> Result<(String, SheetGrid, Option<Mistake>), Mistake> {
    let mut book = OpenWorkbook::new(bytes, path)?;
    let sheets = match &book {
        OpenWorkbook::Excel(book) => book.sheets_metadata().to_vec(),
        OpenWorkbook::Open(book) => book.sheets_metadata().to_vec(),
    };
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut names = Vec::new();
    if let Some(wanted) = &request.sheet {
        let all: Vec<_> = sheets.map(|sheet| &sheet.name).collect();
        let unknown = || Mistake::unknown(text!("unknown sheet"), wanted, &all);
        names.push(all[text::find(wanted, &all).ok_or_else(unknown)?]);
    } else {
        for sheet in sheets.filter(|sheet| sheet.visible == SheetVisible::Visible) {
            let mut is_empty = true;
            book.each_cell(&sheet.name, path, &mut |_, text, _| {
                is_empty = text.trim().is_empty();
                is_empty
            })?;
            names.extend((!is_empty).then_some(&sheet.name));
        }
    }
    let (file, mut grid) = (path.display(), SheetGrid::default());
    let &sheet = names.first().ok_or_else(|| {
        mistake!(File, "`{file}` has nothing in it", "check that it is the right file", file)
    })?;
    book.each_cell(sheet, path, &mut |address, text, stored| grid.add(address, text, stored))?;
    let doubt = (names.len() > 1).then(|| {
        mistake!(
            Doubtful,
            "`{file}` has the sheets {sheets}, and only the first is read",
            "name each that you want, as in: {line}",
            file,
            sheets = Text::joined(names.iter().map(|name| text!("“{name}”", name)), ", "),
            line = SheetRequest { sheet: Some(sheet.clone()), ..request.clone() }.line(&[])
        )
    });
    Ok((sheet.clone(), grid, doubt))
}

fn damaged(path: &Path, error: impl Display) -> Mistake {
    mistake!(
        File,
        "`{file}` can't be read as a workbook: {error}",
        "open it in Excel or LibreOffice, and save it as .xlsx or .ods with no password",
        file = path.display(),
        error = Text::glossed(error, text!("it is damaged, or laid out otherwise"))
    )
}

impl<'a> OpenWorkbook<'a> {
    fn new(bytes: &'a [u8], path: &Path) -> Result<Self, Mistake> {
        let content = unpacked(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => too_large(path, limits::WORKBOOK_BYTES),
            _ => damaged(path, error),
        })?;
        let Some(content) = content else {
            let book = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?;
            return Ok(Self::Excel(book.into()));
        };
        if spanned(&content).map_err(|error| damaged(path, error))? > MOST_SPANNED {
            return Err(too_many_cells().within(Text::verbatim(path.display())));
        }
        Ok(Self::Open(Ods::new(Cursor::new(bytes)).map_err(|error| damaged(path, error))?.into()))
    }

    fn each_cell(&mut self, sheet: &str, path: &Path, take: CellSink) -> Result<(), Mistake> {
        match self {
            Self::Excel(book) => {
                let failed = |error| damaged(path, error);
                let mut cells = book.worksheet_cells_reader(sheet).map_err(failed)?;
                while let Some(cell) = cells.next_cell_with_formula().map_err(failed)? {
                    let (text, stored) = match (cell.value.into(), cell.formula) {
                        (Data::Empty, Some(formula)) => (format!("={formula}"), Stored::Formula),
                        (value, _) => shown(&value),
                    };
                    if !take(CellAddress { row: cell.pos.0, column: cell.pos.1 }, &text, stored) {
                        break;
                    }
                }
            }
            Self::Open(book) => {
                let range = book.worksheet_range(sheet).map_err(|error| damaged(path, error))?;
                let (top, left) = range.start().unwrap_or_default();
                for (row, column, value) in range.used_cells() {
                    let (row, column) = (top + row as u32, left + column as u32);
                    let (text, stored) = shown(value);
                    if !take(CellAddress { row, column }, &text, stored) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

fn shown(value: &Data) -> (String, Stored) {
    match value {
        // A spreadsheet shows 15 digits, so its 0.1 * 30 is 3.
        Data::Float(number) => {
            let rounded = format!("{number:.14e}").parse().unwrap_or(*number);
            ((rounded + 0.0).to_string(), Stored::Plainly)
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            let stored = Stored::Date(SheetDate(month.into(), day.into()));
            (format!("{year}-{month:02}-{day:02}"), stored)
        }
        Data::Error(failure) => (failure.to_string(), Stored::Failure),
        other => (other.to_string(), Stored::Plainly),
    }
}

/// Unpacks all but its pictures, to see that they keep within the limit, whatever sizes the file
/// claims. Gives the sheets of an OpenDocument file.
fn unpacked(bytes: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut room, mut content) = (limits::WORKBOOK_BYTES, None);
    for index in 0..archive.len() {
        let (part, mut text) = (archive.by_index(index)?, Vec::new());
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        if [".png", ".jpg", ".jpeg"].iter().any(|picture| name.ends_with(picture)) {
            continue;
        }
        let length = part.take(room as u64 + 1).read_to_end(&mut text)?;
        room = room.checked_sub(length).ok_or(io::ErrorKind::FileTooLarge)?;
        if name == CONTENT {
            content = Some(text);
        }
    }
    Ok(content)
}

/// The cells from A1 to the last that has something in it, in all sheets together.
fn spanned(content: &[u8]) -> Result<u64, quick_xml::Error> {
    let attribute = |tag: &BytesStart, name: &str| {
        Some(tag.try_get_attribute(name).ok()??.value.parse::<u32>().unwrap_or(u32::MAX))
    };
    let mut reader = quick_xml::Reader::from_reader(content);
    let [mut earlier, mut row, mut column, mut height, mut width] = [0_u64; 5];
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(earlier.saturating_add(height.saturating_mul(width))),
            _ => continue,
        };
        let repeats = |name| u64::from(attribute(&tag, name).unwrap_or(1));
        match tag.name().0 {
            "table:table" => {
                earlier = earlier.saturating_add(height.saturating_mul(width));
                (row, height, width) = (0, 0, 0);
            }
            "table:table-row" => (row, column) = (row + repeats("table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                column += repeats("table:number-columns-repeated");
                let is_content = |key: &str| key.starts_with("office:") || key == "table:formula";
                if tag.attributes().flatten().any(|attribute| is_content(attribute.key.0)) {
                    (height, width) = (row, width.max(column));
                }
            }
            _ => {}
        }
    }
}
