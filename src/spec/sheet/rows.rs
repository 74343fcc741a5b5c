//! Makes a preset of each row below the headings.

use rustc_hash::FxHashMap;

use super::Spreadsheet;
use super::dates::DAY_NUMBERS;
use super::grid::{CellAddress, SheetCell, SheetGrid};
use super::headings::HeadingReader;
use super::keys::{ColumnKey, PresetKeys};
use super::values::check_stored;
use crate::order::Order;
use crate::spec::bestiary::PRESETS;
use crate::spec::diagnostics::SourceText;
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::spec::{KeyPath, LoadedSpec, Override, Syntax};
use crate::text::{self, Mistake, SourceSpan, Text, mistake, text};

/// A cell, with its place in the text that errors show.
type Placed<'a> = (&'a SheetCell, SourceSpan);

impl Spreadsheet {
    /// The keys of a file that has its presets. The sheet becomes one of the spec's sources.
    pub(in crate::spec) fn presets(&self, keys: &PresetKeys, spec: &mut LoadedSpec) -> Table {
        let reader = HeadingReader { keys, request: &self.request };
        let (grid, header) = reader.find(&self.readings);
        let rows = self.add_source(grid, spec);
        let empty = || {
            mistake!(
                File,
                "there is no table here",
                "give it a row of headings, with the names first, and a row for each preset"
            )
        };
        let has_table = rows.len() > header + 1 && rows[header].len() + rows[header + 1].len() > 2;
        if let Some(flaw) = grid.flaw.clone().or_else(|| (!has_table).then(empty)) {
            spec.problems.push(flaw.within(self.name.clone()).at(self.request.at));
            return Table::default();
        }
        let (headings, body) = (&rows[header][..], &rows[header + 1..]);
        let at = headings[0].1;
        let file = |presets| Table::of(vec![Entry::new(PRESETS, at, SpecNode::table(presets, at))]);
        // The kind's own reader says what is wrong with having presets.
        if keys.is_empty() {
            return file(Table::default());
        }
        let first = rows[header..].iter().map(|row| row[0].0.address.column).min().unwrap_or(0);
        let named = headings.first().map(|it| it.0).filter(|cell| cell.address.column == first);
        let others = &headings[usize::from(named.is_some())..];
        let found = reader.read(named, others, &mut spec.problems);
        let columns = others.iter().map(|(cell, _)| cell.address.column).zip(found).collect();
        let syntax = keys.kind.game.syntax();
        let names = FxHashMap::default();
        let mut reader = RowReader { sheet: &self.name, syntax, first, columns, names, spec };
        // A long table may have its headings again on each page.
        let texts = |row: &[Placed]| row.iter().map(|it| it.0.text.clone()).collect::<Vec<_>>();
        let is_repeat =
            |row: &[Placed]| row[0].0.text == headings[0].0.text && texts(row) == texts(headings);
        let presets =
            body.iter().filter(|row| !is_repeat(row)).filter_map(|row| reader.preset(row));
        file(Table::of(presets.collect()))
    }

    /// Makes a note of each column whose heading is no key, and gives those headings.
    pub(in crate::spec) fn note_unknown_columns(&mut self, keys: &PresetKeys) -> Vec<String> {
        let reader = HeadingReader { keys, request: &self.request };
        let (grid, header) = reader.find(&self.readings);
        let first = grid.rows.iter().skip(header).map(|row| row[0].address.column).min();
        let headings = grid.rows.get(header).into_iter().flatten();
        let unknown = headings
            .filter(|cell| Some(cell.address.column) != first && reader.key(&cell.text).is_none());
        let unknown: Vec<_> = unknown.map(|cell| cell.text.clone()).collect();
        self.request.notes.extend(unknown.iter().cloned());
        unknown
    }

    /// A line for each row.
    fn add_source<'g>(&self, grid: &'g SheetGrid, spec: &mut LoadedSpec) -> Vec<Vec<Placed<'g>>> {
        let (mut text, mut starts, source) = (String::new(), Vec::new(), spec.sources.len());
        let mut line = |row: &'g Vec<SheetCell>| {
            let place = |(nth, cell): (usize, &'g SheetCell)| {
                text += if nth == 0 { "" } else { " │ " };
                let start = text.len();
                starts.push((start, cell.address));
                text += &cell.text.replace(|letter: char| letter.is_ascii_control(), " ");
                (cell, SourceSpan::new(source, start..text.len()))
            };
            let placed = row.iter().enumerate().map(place).collect();
            text.push('\n');
            placed
        };
        let rows = grid.rows.iter().map(&mut line).collect();
        let (name, text, cells) = (self.name.clone(), text.into(), starts.into());
        spec.sources.push(SourceText { name, text, cells });
        rows
    }
}

struct RowReader<'a> {
    sheet: &'a Text,
    syntax: &'static Syntax,
    /// The column of the names.
    first: u32,
    /// With no key if a mistake has been reported about it.
    columns: FxHashMap<u32, Option<ColumnKey>>,
    /// Those so far, folded.
    names: FxHashMap<String, CellAddress>,
    spec: &'a mut LoadedSpec,
}

impl RowReader<'_> {
    fn preset(&mut self, row: &[Placed]) -> Option<Entry> {
        let (cell, at) = row[0];
        if row.len() == 1 && cell.address.column == self.first {
            let name = &cell.text;
            let left_out =
                mistake!(Idle, "`{name}` is left out, since its row has nothing else", name);
            self.warn(cell, left_out);
            return None;
        }
        let name =
            self.name(cell).map_err(|mistake| self.spec.problems.push(mistake.at(at))).ok()?;
        let mut changes: Vec<_> = row[1..].iter().filter_map(|&cell| self.change(cell)).collect();
        // A thing must be in place before a part of it is changed.
        changes.order_by_key(|change| change.path.segments().len());
        let mut keys = Table::default();
        self.spec.problems.extend(changes.iter().filter_map(|it| it.apply(&mut keys).err()));
        Some(Entry::new(&name, at, SpecNode::table(keys, at)))
    }

    fn name(&mut self, cell: &SheetCell) -> Result<String, Mistake> {
        if cell.address.column != self.first {
            return Err(mistake!(
                MissingKey,
                "this row has no name",
                "type one in {cell}, or clear the row",
                cell = CellAddress { column: self.first, ..cell.address }.to_string()
            ));
        }
        check_stored(cell, false)?;
        let name = cell.text.split_whitespace().collect::<Vec<_>>().join(" ");
        text::check_name(&name)?;
        let folded = self.syntax.spelling.fold(&name).into_owned();
        match *self.names.entry(folded).or_insert(cell.address) {
            earlier if earlier == cell.address => Ok(name),
            earlier => Err(mistake!(
                Repeated,
                "`{name}` is the name in {cell} too",
                "give each row a name of its own",
                name,
                cell = earlier.to_string()
            )),
        }
    }

    fn change(&mut self, (cell, at): Placed) -> Option<Override> {
        let key = self.columns.entry(cell.address.column).or_insert_with(|| {
            let mistake = mistake!(
                BadValue,
                "this cell's column has no heading",
                "give it one, or clear the cell; in a CSV file, put text with a separator in quotes"
            );
            self.spec.problems.push(mistake.at(at));
            None
        });
        let ColumnKey { path, form } = key.as_ref()?;
        let node = form.read(cell, at, self.syntax.spelling);
        let node = node.map_err(|problem| self.spec.problems.push(problem)).ok()??;
        let path = KeyPath::written(path, at, self.syntax);
        if matches!(node.value, SpecValue::Whole(number) if DAY_NUMBERS.contains(&number)) {
            let mistake = mistake!(
                Doubtful,
                "{number} may be a date, which is what a spreadsheet makes of a range such as 3-5",
                "type a range with two dots, as in 3..5",
                number = cell.text
            );
            self.warn(cell, mistake);
        }
        Some(Override { path, node })
    }

    fn warn(&mut self, cell: &SheetCell, mistake: Mistake) {
        let cell = cell.address.to_string();
        let place = text!("{sheet}, cell {cell}", sheet = self.sheet, cell);
        self.spec.warnings.push(mistake.within(place).warning());
    }
}
