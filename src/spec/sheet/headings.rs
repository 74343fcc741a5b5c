//! Finds a sheet's row of headings, and the key of each column.

use super::SheetRequest;
use super::grid::{SheetCell, SheetGrid};
use super::keys::{ColumnKey, PresetKeys};
use crate::spec::write;
use crate::text::{self, Code, Diagnostic, Mistake, SourceSpan, Text, mistake, text};

/// The rows, other than empty ones, that may stand above the headings.
const MOST_ABOVE: usize = 30;

pub struct HeadingReader<'a> {
    pub keys: &'a PresetKeys<'a>,
    pub request: &'a SheetRequest,
}

impl HeadingReader<'_> {
    /// The reading and the row of it with the most headings that mean something. Where none does,
    /// it is the first of the longest rows.
    pub fn find<'g>(&self, readings: &'g [SheetGrid]) -> (&'g SheetGrid, usize) {
        let rows = readings
            .iter()
            .flat_map(|grid| (0..grid.rows.len().min(MOST_ABOVE + 1)).map(move |row| (grid, row)));
        let merit = |&(grid, row): &(&SheetGrid, usize)| {
            let cells = &grid.rows[row];
            let known = cells.iter().filter(|cell| self.key(&cell.text).is_some()).count();
            // A title can be a key's name, and a row of monsters can have more cells.
            let is_words = |cell: &&SheetCell| !cell.text.starts_with(char::is_numeric);
            (known.min(cells.len() - 1), cells.iter().filter(is_words).count())
        };
        let rows: Vec<_> = rows.collect();
        rows.into_iter().rev().max_by_key(merit).unwrap_or((&readings[0], 0))
    }

    fn is_same(&self, a: &str, b: &str) -> bool {
        self.keys.fold(a) == self.keys.fold(b)
    }

    fn renamed<'h>(&'h self, heading: &'h str) -> &'h str {
        let renaming = self.request.columns.iter().find(|(from, _)| self.is_same(from, heading));
        renaming.map_or(heading, |(_, to)| to)
    }

    pub fn key(&self, heading: &str) -> Option<ColumnKey> {
        let name = self.renamed(heading);
        let mut notes = self.request.notes.iter().chain(&self.keys.published);
        match notes.find(|note| self.is_same(note, name) || self.is_same(note, heading)) {
            Some(_) => {
                Some(ColumnKey::note(&name.split_whitespace().collect::<Vec<_>>().join(" ")))
            }
            None => self.keys.find(name),
        }
    }

    /// The key of each of `headings`, unless a mistake about it is among the `problems`.
    /// `name` is the heading of the names, if they have one.
    pub fn read(
        &self,
        name: Option<&SheetCell>,
        headings: &[(&SheetCell, SourceSpan)],
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Option<ColumnKey>> {
        let mut keys: Vec<_> = headings.iter().map(|(cell, _)| self.key(&cell.text)).collect();
        let unknown = headings.iter().zip(&keys).filter(|(_, key)| key.is_none());
        let unknown: Vec<_> = unknown.map(|((cell, at), _)| (&*cell.text, *at)).collect();
        let is_taken = |path: &str| keys.iter().flatten().any(|key| key.path.join(".") == path);
        problems.extend(self.unknown(&unknown, &is_taken));
        let paths: Vec<_> =
            keys.iter().map(|key| Some(self.keys.fold(&key.as_ref()?.path.join(".")))).collect();
        for (place, path) in paths.iter().enumerate().filter(|(_, path)| path.is_some()) {
            if let Some(first) = paths[..place].iter().position(|earlier| earlier == path) {
                let mistake = mistake!(
                    Repeated,
                    "this column and that of {cell} both give `{path}`",
                    "keep one, or give the other another heading",
                    cell = headings[first].0.address.to_string(),
                    path
                );
                problems.push(mistake.at(headings[place].1));
                keys[place] = None;
            }
        }
        let all: Vec<_> = headings.iter().map(|(cell, _)| *cell).chain(name).collect();
        problems.extend(self.absent(&all).map(|mistake| mistake.at(self.request.at)));
        keys
    }

    /// One mistake for them all, so that one line mends it.
    fn unknown(
        &self,
        headings: &[(&str, SourceSpan)],
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Option<Diagnostic> {
        let &(first, at) = headings.first()?;
        let names: Vec<&str> = headings.iter().map(|(heading, _)| self.renamed(heading)).collect();
        let list = Text::joined(names.iter().map(|name| format!("`{name}`")), ", ");
        let cause = match names.len() {
            1 => text!("unknown column {list}", list),
            _ => text!("unknown columns {list}", list),
        };
        let line = self.request.line(&names);
        let carry = text!("to carry a column into the tables as it is, write: {line}", line);
        let renaming = |heading: &str, key: &str| {
            format!("columns = {{ {} = {} }}", write::key(heading), write::string(key))
        };
        let slips = headings.iter().filter_map(|(heading, _)| {
            let key = self.keys.likeliest(self.renamed(heading), is_taken)?;
            Some(text!(
                "if `{heading}` is the key `{key}`, head it so, or add there: {renaming}",
                heading,
                key,
                renaming = renaming(heading, &key)
            ))
        });
        let mut hints: Vec<_> = [carry].into_iter().chain(slips).collect();
        if hints.len() == 1 {
            let renaming = renaming(first, "…");
            hints.push(text!("to make it one of a preset's keys, add there: {renaming}", renaming));
        }
        Some(Mistake { hints, ..Code::UnknownName.because(cause) }.at(at))
    }

    /// For each column that the spec names, and the sheet lacks.
    fn absent(&self, headings: &[&SheetCell]) -> impl Iterator<Item = Mistake> {
        let headings: Vec<&str> = headings.iter().map(|cell| &*cell.text).collect();
        let renamed = self.request.columns.iter().map(|(from, _)| from);
        let is_absent = |name: &&String| {
            let is_it = |it: &&str| self.is_same(name, it) || self.is_same(name, self.renamed(it));
            !headings.iter().any(is_it)
        };
        let absent: Vec<_> = renamed.chain(&self.request.notes).filter(is_absent).collect();
        let mistake = move |name: &String| {
            let unknown = Mistake::unknown(text!("the sheet has no column"), name, &headings);
            text::check_name(name).err().unwrap_or(unknown)
        };
        absent.into_iter().map(mistake)
    }
}
