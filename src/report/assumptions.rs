//! The rulings and assumed values that a run rests on, in words.

use indexmap::IndexMap;

use super::document::{ItemGroup, ItemList, Prose};
use super::escape::plain;
use super::table::{ReportTable, TableCell, TableStyle};
use super::words::{Words, sentences};
use crate::spec::{Assumption, NumberSource};
use crate::text::text;

/// A table of our rulings, and one of our assumed values. An appendix leaves out their keys.
pub fn tables(assumptions: &[Assumption], words: Words, is_appendix: bool) -> Vec<ReportTable> {
    let columns = if is_appendix { 1 } else { 3 };
    let row = |assumption: &Assumption| {
        let texts =
            [sentence(words, assumption), plain(&assumption.path), plain(&assumption.value())];
        texts.into_iter().take(columns).map(TableCell::text).collect()
    };
    let remedy = words.say_if(!is_appendix, &text!("A spec can change each by its key."));
    let tables = [
        (NumberSource::Ruling, text!("Rulings"), text!("The book is unclear on these.")),
        (NumberSource::Assumed, text!("Assumed values"), text!("The book doesn't give these.")),
    ];
    let tables = tables.map(|(source, title, about)| ReportTable {
        title: words.say(&title),
        about: sentences([&words.say(&about), &remedy]),
        header: words.header(&[text!("What is taken"), text!("Key"), text!("Value")][..columns]),
        labels: columns,
        rows: assumptions.iter().filter(|assumed| assumed.source == source).map(row).collect(),
        style: TableStyle::Keys,
        ..ReportTable::default()
    });
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

/// For a terminal: the keys of each table on a line or two, since there may be dozens.
pub fn listing(assumptions: &[Assumption], words: Words) -> ItemList {
    let keeps_keys = words.for_terminal().keeps_keys;
    let mut tables: IndexMap<String, Vec<Prose>> = IndexMap::new();
    for assumption @ Assumption { path, .. } in assumptions {
        let (table, item) = match path.rsplit_once('.') {
            _ if !keeps_keys => (String::new(), sentence(words, assumption)),
            Some((table, key)) => (format!("[{table}]"), format!("{key} = {}", assumption.value())),
            None => (String::new(), format!("{path} = {}", assumption.value())),
        };
        tables.entry(table).or_default().push(item.into());
    }
    let groups = tables.into_iter().map(|(table, items)| ItemGroup { name: table.into(), items });
    let title = words.say(&text!("Rulings and assumed values in force:"));
    ItemList { title, groups: groups.collect(), joint: if keeps_keys { "," } else { "" } }
}

/// The game's own sentence, or else the key's label with its value.
pub fn sentence(words: Words, assumption: &Assumption) -> String {
    let Assumption { path, values, phrase, .. } = assumption;
    let said = |value: &str| {
        let mut rulings = words.kind.game.rulings().iter();
        let (.., sentence) = rulings.find(|ruling| (ruling.0, ruling.1) == (path, value))?;
        Some(sentence(&assumption.value()))
    };
    let of_each = || {
        let each = values.iter().map(|value| said(value)).collect::<Option<Vec<_>>>()?;
        each.into_iter()
            .reduce(|usual, other| text!("{usual} In other cases: {other}", usual, other))
    };
    if let Some(sentence) = said("*").or_else(of_each) {
        return words.say(&sentence);
    }
    let shown = match &values[..] {
        [_] if let Some(phrase) = phrase => words.say(phrase),
        [only] if only.parse::<f64>().is_ok() => words.number(only),
        [_] | [_, _] => words.names(values, " / "),
        _ => plain(&assumption.value()),
    };
    format!("{}: {shown}.", words.path(path))
}
