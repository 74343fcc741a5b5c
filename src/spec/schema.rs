//! Every key that a spec could have, found by asking the readers.

use indexmap::IndexSet;

use super::experiment::{read_cell, read_head};
use super::reader::{self, ANY_ITEM, ANY_NAME, Mode, Reader, Setting, Shape};
use super::tree::Table;
use super::{Kind, Outline, Syntax};
use crate::text::SourceSpan;

#[cfg(feature = "native")]
pub use super::json_schema::json;

/// Every key that `read` could ask for.
fn possible(syntax: &'static Syntax, read: &dyn Fn(&Reader)) -> Vec<Setting> {
    let settings = |tables| {
        reader::read(&Table::default(), SourceSpan::NOWHERE, syntax, Mode::Schema { tables }, read)
            .settings
    };
    [settings(false), settings(true)].concat()
}

/// Every key that a cell of this kind takes.
pub fn of_kind(kind: &Kind) -> Vec<Setting> {
    possible(kind.game.syntax(), &|top| drop(read_cell(kind, top)))
}

/// Every key that is about an experiment as a whole.
pub fn of_head() -> Vec<Setting> {
    possible(&Syntax::PLAIN, &|top| drop(read_head(top, &Outline::default())))
}

/// The built-in names that any key called `key` takes.
pub fn choices(kind: &Kind, key: &str) -> Vec<String> {
    let is_key =
        |setting: &Setting| setting.path.split('.').rfind(|name| *name != ANY_ITEM) == Some(key);
    let lists =
        of_kind(kind).into_iter().filter(is_key).filter_map(|setting| match setting.shape {
            Shape::Choice(names) | Shape::Choices(names) => Some(names.to_vec()),
            _ => None,
        });
    let names: IndexSet<_> = lists.flatten().filter(|name| name != ANY_NAME).collect();
    names.into_iter().collect()
}
