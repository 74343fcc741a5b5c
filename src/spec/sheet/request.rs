//! An entry of `include` that names a spreadsheet.

use crate::spec::reader::{self, Mode, Reader};
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::spec::{Syntax, write};
use crate::text::{Diagnostic, SourceSpan};

#[derive(Clone)]
pub struct SheetRequest {
    pub file: String,
    pub sheet: Option<String>,
    /// Each heading, with the key that it stands for.
    pub columns: Vec<(String, String)>,
    /// The headings of the columns that are only carried into tables.
    pub notes: Vec<String>,
    pub at: SourceSpan,
    /// All the entries of its `include`, itself among them.
    pub(super) beside: Vec<SpecNode>,
}

impl SheetRequest {
    /// `entry` is a file's name, or a table.
    pub fn read(entry: &SpecNode, include: &SpecNode) -> Result<Self, Vec<Diagnostic>> {
        let (at, beside) = (entry.at, include.items());
        let named = Table::of(vec![Entry::new("file", at, entry.clone())]);
        let table = entry.as_table().unwrap_or(&named);
        let read = |top: &Reader| Self { at, beside: beside.to_vec(), ..Self::of_keys(top) };
        let reading = reader::read(table, at, &Syntax::PLAIN, Mode::Plain, &read);
        if reading.problems.is_empty() { Ok(reading.value) } else { Err(reading.problems) }
    }

    pub fn named(file: &str, columns: Vec<(String, String)>) -> Self {
        let (notes, beside) = Default::default();
        Self {
            file: file.to_owned(),
            sheet: None,
            columns,
            notes,
            at: SourceSpan::COMPUTED,
            beside,
        }
    }

    pub fn of_keys(top: &Reader) -> Self {
        let file = top.key("file", "A spreadsheet with a row for each preset");
        let sheet = top.key("sheet", "The name of the sheet to read, if not the first");
        let columns = top.table("columns", "Headings of the sheet that are not keys");
        let columns = columns.entries("The key that this column gives").into_iter();
        let notes = top.key("notes", "Columns that are only carried into the tables");
        Self {
            file: file.required("\"monsters.xlsx\"").text().unwrap_or_default(),
            sheet: sheet.text(),
            columns: columns.filter_map(|(name, key)| Some((name.into(), key.text()?))).collect(),
            notes: notes.items().iter().filter_map(|heading| heading.text()).collect(),
            at: SourceSpan::COMPUTED,
            beside: Vec::new(),
        }
    }

    pub fn is_only_a_name(&self) -> bool {
        self.sheet.is_none() && self.columns.is_empty() && self.notes.is_empty()
    }

    /// Its whole `include` as TOML, with `more` among its notes.
    pub fn line(&self, more: &[&str]) -> String {
        let entry = |key: &str, node| Entry::new(key, self.at, node);
        let text = |text: &str| SpecNode::text(text, self.at);
        let braces =
            |entries| SpecNode::table(Table { inline: true, ..Table::of(entries) }, self.at);
        let columns: Vec<_> =
            self.columns.iter().map(|(name, key)| entry(name, text(key))).collect();
        let notes = self.notes.iter().map(String::as_str).chain(more.iter().copied());
        let notes: Vec<_> = notes.map(text).collect();
        let entries = [
            Some(entry("file", text(&self.file))),
            self.sheet.as_ref().map(|sheet| entry("sheet", text(sheet))),
            (!columns.is_empty()).then(|| entry("columns", braces(columns))),
            (!notes.is_empty()).then(|| entry("notes", SpecNode::list(notes, self.at))),
        ];
        let mut value = braces(entries.into_iter().flatten().collect());
        if self.beside.len() > 1 {
            let each = |node: &SpecNode| if node.at == self.at { &value } else { node }.clone();
            value = SpecNode::list(self.beside.iter().map(each), self.at);
        }
        format!("include = {}", write::value(&value))
    }
}
