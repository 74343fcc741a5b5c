//! The rulings and assumed values that a run rests on, in words.

use super::escape;
use super::sheet::TextTable;
use super::words::Words;
use crate::spec::{Assumption, Source};
use crate::text::text;

/// A table of our rulings, and one of our assumed values.
pub fn sheets(assumptions: &[Assumption], words: Words, is_appendix: bool) -> Vec<TextTable> {
    let sheet = |source: Source| {
        let own = assumptions.iter().filter(|one| one.source == source);
        let (title, about) = match source {
            Source::Ruling => {
                (words.say(&text!("Rulings")), words.say(&text!("The book is unclear on these.")))
            }
            _ => (
                words.say(&text!("Assumed values")),
                words.say(&text!("The book doesn't give these.")),
            ),
        };
        let remedy = words.say(&text!("A spec can change each by its key."));
        let row = |one: &Assumption| {
            vec![sentence(words, one), escape::plain(&one.path), escape::plain(&one.value())]
        };
        let mut sheet = TextTable {
            title: title.to_owned(),
            about: format!("{about} {remedy}"),
            header: vec![
                words.say(&text!("What is taken")),
                words.say(&text!("Key")),
                words.say(&text!("Value")),
            ],
            labels: 3,
            rows: own.map(row).collect(),
            ..TextTable::default()
        };
        if is_appendix {
            sheet.rows.iter_mut().chain([&mut sheet.header]).for_each(|row| row.truncate(1));
            (sheet.about, sheet.labels) = (about.to_owned(), 1);
        }
        sheet
    };
    let sheets = [Source::Ruling, Source::Assumed].into_iter().map(sheet);
    sheets.filter(|sheet| !sheet.rows.is_empty()).collect()
}

/// The game's own sentence, or else the key's label with its value.
pub fn sentence(words: Words, assumption: &Assumption) -> String {
    let Assumption { path, values, phrase, .. } = assumption;
    let said = |value: &str| {
        let mut rulings = words.kind.game.rulings().iter();
        let (.., sentence) = rulings.find(|ruling| (ruling.0, ruling.1) == (path, value))?;
        Some(words.say(&sentence(&assumption.value())))
    };
    if let Some(sentence) = said("*") {
        return sentence;
    }
    if let Some(each) = values.iter().map(|value| said(value)).collect::<Option<Vec<_>>>() {
        return each.join(&words.say(&text!(" In other cases: ")));
    }
    let shown = match &values[..] {
        [_] if let Some(phrase) = phrase => words.say(phrase),
        [only] if only.parse::<f64>().is_ok() => words.number(only),
        [_] | [_, _] => values.iter().map(|own| words.name(own)).collect::<Vec<_>>().join(" / "),
        _ => escape::plain(&assumption.value()),
    };
    format!("{}: {shown}.", words.path(path))
}
