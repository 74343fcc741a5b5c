//! Every key that a spec could have, found by asking the readers.

use itertools::Itertools;

use super::experiment::{read_cell, read_head};
use super::reader::{self, ANY_ITEM, Mode, Reader, Setting, Shape};
use super::tree::Table;
use super::{Kind, Outline, Syntax};
use crate::text::SourceSpan;

#[cfg(feature = "native")]
pub use super::json_schema::json;

/// Every key that `read` could ask for.
fn possible(syntax: &'static Syntax, declares: bool, read: &dyn Fn(&Reader)) -> Vec<Setting> {
    let settings = |tables| {
        reader::read(
            &Table::default(),
            SourceSpan::NOWHERE,
            syntax,
            Mode::Schema { tables, declares },
            read,
        )
        .settings
    };
    [settings(false), settings(true)].concat()
}

/// Every key that a cell of this kind takes.
pub fn of_kind(kind: &Kind) -> Vec<Setting> {
    possible(kind.game.syntax(), true, &|top| drop(read_cell(kind, top)))
}

/// The path of each key that a new table must give, with a value that would do.
pub fn needed(kind: &Kind) -> Vec<(String, String)> {
    let mode = Mode::Schema { tables: true, declares: true };
    let read = |top: &Reader| drop(read_cell(kind, top));
    reader::read(&Table::default(), SourceSpan::NOWHERE, kind.game.syntax(), mode, &read).needed
}

/// Those of its keys that it takes where a spec declares no keys of its own.
pub fn undeclared(kind: &Kind) -> Vec<Setting> {
    possible(kind.game.syntax(), false, &|top| drop(read_cell(kind, top)))
}

/// Every key that is about an experiment as a whole.
pub fn of_head() -> Vec<Setting> {
    possible(&Syntax::PLAIN, true, &|top| drop(read_head(top, &Outline::default())))
}

/// The keys of an entry of `include` that names a spreadsheet.
#[cfg(feature = "native")]
pub fn of_sheet() -> Vec<Setting> {
    possible(&Syntax::PLAIN, true, &|top| drop(super::sheet::SheetRequest::of_keys(top)))
}

/// The built-in names that any key called `key` takes.
pub fn choices(kind: &Kind, key: &str) -> Vec<String> {
    let is_key =
        |setting: &Setting| setting.path.split('.').rfind(|name| *name != ANY_ITEM) == Some(key);
    let settings = of_kind(kind);
    let shapes = settings.iter().filter(|setting| is_key(setting)).map(|setting| &setting.shape);
    shapes.flat_map(Shape::names).unique().map(str::to_owned).collect()
}
