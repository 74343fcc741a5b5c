//! The settings that differ, as a table.

use indexmap::IndexMap;
use itertools::Itertools;

use super::ChangeLog;
use crate::report::document::Prose;
use crate::report::table::{NOTHING, ReportTable, TableCell, TableSet};
use crate::report::words::Words;
use crate::report::{escape, setup};
use crate::spec::PRESETS;
use crate::spec::reader::NOTES;
use crate::study::diff::{SettingChange, SettingValue};
use crate::text::text;

/// The letters of a value that a terminal and a page show, and of what the two values begin with.
const IN_A_TERMINAL: usize = 36;
const ON_A_PAGE: usize = 400;
const LEAD_IN: usize = 12;

impl ChangeLog<'_> {
    /// An edit to a file that several specs include is given once.
    pub(super) fn settings(&self) -> Option<TableSet> {
        let mut changes: IndexMap<_, (Vec<TableCell>, Vec<String>)> = IndexMap::new();
        for effects in self.all {
            let words = self.words(effects.revision.new);
            for SettingChange { path, values } in &effects.settings {
                let said =
                    values.each_ref().map(|it| it.as_ref().map(|value| worded(value, words)));
                let said = said.map(|text| text.unwrap_or(NOTHING.to_owned()));
                let row = || {
                    let values = [0, 1].map(|side| shortened(&said[side], &said[1 - side]));
                    (
                        [TableCell::text(name(path, words))].into_iter().chain(values).collect(),
                        Vec::new(),
                    )
                };
                let key = (path.clone(), said.clone());
                changes.entry(key).or_insert_with(row).1.push(self.spec(effects).text.words);
            }
        }
        let all = self.all.iter().map(|effects| &effects.revision.new.stem).unique().count();
        let row = |(cells, specs): (Vec<TableCell>, Vec<String>)| {
            let specs = match specs.iter().unique().count() {
                _ if all == 1 => String::new(),
                count if count == all => self.say(&text!("specs" | "all")),
                _ => specs.iter().unique().join(", "),
            };
            [TableCell::text(specs)].into_iter().chain(cells).collect()
        };
        let titles = [text!("Spec"), text!("Setting")].into_iter().chain(self.versions.clone());
        let table = ReportTable {
            title: self.say(&text!("Settings that differ")),
            header: self.titles(titles),
            labels: 2,
            prose: 2,
            rows: changes.into_values().map(row).collect(),
            ..ReportTable::default()
        };
        self.filed("settings", table)
    }
}

/// A character's key is put into words. Any other is best known as it is typed.
fn name(path: &[String], words: Words) -> Prose {
    let typed = escape::plain(&path.join("."));
    let table = words.syntax().spelling.fold(&path[0]);
    let is_someones = table == PRESETS || words.syntax().group_table(&table).is_some();
    match path {
        [_, owner] if is_someones => words.keyed(&typed, words.name(owner)),
        [_, owner, notes, note] if is_someones && notes == NOTES => {
            words.keyed(&typed, format!("{} ({})", escape::plain(note), words.name(owner)))
        }
        [_, _, _, ..] if is_someones => words.keyed(&typed, words.path(&path.join("."))),
        _ => typed.into(),
    }
}

fn worded(value: &SettingValue, words: Words) -> String {
    match value {
        SettingValue::Read(given) => setup::value(given, words),
        SettingValue::List(items) if items.is_empty() => words.name("none"),
        SettingValue::List(items) => items.iter().map(|item| worded(item, words)).join(", "),
        SettingValue::Written(text) => escape::plain(text),
    }
}

/// A long `text` is shown from where it parts from the `other`.
fn shortened(text: &str, other: &str) -> TableCell {
    let letters = text.chars().collect_vec();
    let shared = text.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let within = |most: usize| {
        let is_long = letters.len().max(other.chars().count()) > most;
        let start = if is_long { shared.saturating_sub(LEAD_IN) } else { 0 };
        let end = letters.len().min(start + most);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        [dots(start > 0), &String::from_iter(&letters[start..end]), dots(end < letters.len())]
            .concat()
    };
    let prose = Prose { words: within(ON_A_PAGE), typed: Some(within(IN_A_TERMINAL)) };
    TableCell { plain: Some(text.to_owned()), ..TableCell::text(prose) }
}
