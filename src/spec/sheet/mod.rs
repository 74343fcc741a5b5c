//! A spreadsheet as presets: a row for each, under headings that are its keys.
//!
//! A file is read into a [`grid`] as it is included. What its headings mean depends on the spec's
//! game and stats, so [`rows`] makes presets of it only once all the files are in.

mod dates;
mod delimited;
mod grid;
mod headings;
mod keys;
mod request;
mod rows;
mod values;
mod workbook;

use std::path::Path;

pub use grid::CellAddress;
use grid::SheetGrid;
pub use keys::PresetKeys;
pub use request::SheetRequest;

use super::limits;
use super::load::decode;
use crate::text::{Mistake, Text, mistake, text};

pub struct Spreadsheet {
    request: SheetRequest,
    /// Its file, and its sheet if that has a name.
    name: Text,
    /// A text file has one for each separator that it might have.
    readings: Vec<SheetGrid>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SheetFormat {
    Delimited,
    Workbook,
    /// A spreadsheet that oddsmith can't read.
    Other,
}

impl SheetFormat {
    /// By the end of its name.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "csv" | "tsv" => Self::Delimited,
            "xlsx" | "xlsm" | "ods" => Self::Workbook,
            "xls" | "xlsb" | "fods" | "numbers" => Self::Other,
            _ => return None,
        })
    }

    pub fn most_bytes(self) -> usize {
        if self == Self::Delimited { limits::TOTAL_BYTES } else { limits::WORKBOOK_BYTES }
    }
}

impl Spreadsheet {
    /// With what the user should know of how it was read.
    pub fn read(
        request: SheetRequest,
        (path, format): (&Path, SheetFormat),
        bytes: &[u8],
    ) -> Result<(Self, Option<Mistake>), Mistake> {
        let file = path.display();
        if bytes.len() > format.most_bytes() {
            return Err(too_large(path, format.most_bytes()));
        }
        let (name, readings, doubt) = match format {
            SheetFormat::Other => {
                return Err(mistake!(
                    File,
                    "`{file}` is a kind of spreadsheet that oddsmith doesn't read",
                    "save it as .xlsx, .ods or .csv",
                    file
                ));
            }
            SheetFormat::Delimited if request.sheet.is_some() => {
                return Err(mistake!(
                    BadValue,
                    "`{file}` is a text file, which has only one sheet",
                    "remove `sheet`",
                    file
                ));
            }
            SheetFormat::Delimited => {
                let (text, doubt) = decode(bytes, path)?;
                (Text::verbatim(file), delimited::readings(&text), doubt)
            }
            SheetFormat::Workbook => {
                let (sheet, grid, doubt) = workbook::read(bytes, path, &request)?;
                (text!("{file}, sheet “{sheet}”", file, sheet), vec![grid], doubt)
            }
        };
        Ok((Self { request, name, readings }, doubt))
    }

    /// Of the text in its cells.
    pub fn bytes(&self) -> usize {
        self.readings.iter().map(|grid| grid.bytes).max().unwrap_or(0)
    }
}

fn too_large(path: &Path, most: usize) -> Mistake {
    mistake!(
        Limit,
        "`{name}` is larger than {most} MB",
        "save the sheet of monsters on its own, without pictures",
        name = path.display(),
        most = most >> 20
    )
}
