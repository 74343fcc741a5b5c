//! Turns the spreadsheets among a spec's files into keys, once its game is known.

use std::path::Path;

use super::{Layer, LoadedSpec};
use crate::spec::bestiary::{PRESETS, RATING};
use crate::spec::published::PUBLISHED;
use crate::spec::sheet::{PresetKeys, SheetFormat, SheetRequest, Spreadsheet};
use crate::spec::tree::Table;
use crate::spec::{Games, Options, SpecError, Syntax, schema};

impl LoadedSpec {
    /// Gives the syntax of the spec's game.
    pub(in crate::spec) fn read_sheets(
        &mut self,
        games: Games,
        options: &Options,
    ) -> &'static Syntax {
        let Some((kind, keys)) = self.kind(games, options) else { return &Syntax::PLAIN };
        let is_published = keys.table(RATING).is_some_and(|it| it.entry(PUBLISHED).is_some());
        if let Some(mut root) = self.root.take_if(|root| is_published || root.has_sheets()) {
            let schema = schema::undeclared(kind);
            root.read_sheets(&PresetKeys::new(kind, &schema, &keys), self);
            self.root = Some(root);
        }
        kind.game.syntax()
    }
}

/// A table that is pasted or imported.
pub struct GivenTable<'a> {
    pub path: &'a Path,
    pub bytes: &'a [u8],
    /// Each heading that is no key, with the key that the user gives it.
    pub columns: Vec<(String, String)>,
}

impl LoadedSpec {
    /// The presets in `table`, and the headings that mean nothing here, whose columns are notes.
    pub fn read_table(
        mut self,
        games: Games,
        table: GivenTable,
    ) -> Result<(Table, Vec<String>), SpecError> {
        let Some((kind, root)) = self.kind(games, &Options::new()) else {
            return Err(self.error());
        };
        let GivenTable { path, bytes, columns } = table;
        let request = SheetRequest::named(&path.to_string_lossy(), columns);
        let format = SheetFormat::of(path).unwrap_or(SheetFormat::Delimited);
        let (mut sheet, _) = Spreadsheet::read(request, (path, format), bytes)?;
        let schema = schema::undeclared(kind);
        let keys = PresetKeys::new(kind, &schema, &root);
        let unknown = sheet.note_unknown_columns(&keys);
        self.problems.clear();
        let presets = sheet.presets(&keys, &mut self).table(PRESETS).cloned().unwrap_or_default();
        if self.problems.is_empty() { Ok((presets, unknown)) } else { Err(self.error()) }
    }
}

impl Layer {
    fn has_sheets(&self) -> bool {
        self.sheet.is_some() || self.included.iter().any(Self::has_sheets)
    }

    fn read_sheets(&mut self, keys: &PresetKeys, spec: &mut LoadedSpec) {
        match self.sheet.take() {
            Some(sheet) => self.keys = sheet.presets(keys, spec),
            None => keys.note_published(&mut self.keys),
        }
        self.included.iter_mut().for_each(|layer| layer.read_sheets(keys, spec));
    }
}
