//! A cell's text as the value of its key.

use std::ops::Range;

use super::dates::SheetDate;
use super::grid::{SheetCell, Stored};
use crate::spec::reader::{ANY_NAME, Shape};
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::spec::{KeyTree, value_of};
use crate::text::{self, Diagnostic, Mistake, SourceSpan, Spelling, mistake};

/// How the cells of a column are read. All but `Words` take TOML in braces or brackets too.
#[derive(Clone, PartialEq)]
pub enum CellForm {
    /// As they are typed.
    Words,
    /// A number, a range, a name or a formula.
    Plain,
    Flag,
    List,
    /// Names with a number for each, such as `3 × rat, bat`.
    Counts,
    /// What is no number goes under this key of a table.
    Within(String),
}

impl CellForm {
    pub fn of(key: &KeyTree) -> Self {
        let shapes = || key.settings.iter().map(|setting| &setting.shape);
        match () {
            () if shapes().any(|shape| matches!(shape, Shape::List | Shape::Choices(_))) => {
                Self::List
            }
            () if shapes().all(|shape| *shape == Shape::Text) => Self::Words,
            () if shapes().any(|shape| *shape == Shape::Flag) => Self::Flag,
            () if key.inner.keys().eq([&ANY_NAME]) => Self::Counts,
            () => Self::Plain,
        }
    }

    /// For a stat of the spec's own, which has this `default`.
    pub fn like(default: &SpecNode) -> Self {
        match default.as_table().map(|table| &table.entries[..]) {
            Some([only]) if *only.folded != *"one_of" => Self::Within(only.name().to_owned()),
            _ if default.is_list() => Self::List,
            _ => Self::Plain,
        }
    }

    /// None for a lone dash, which is how a table says that it has nothing.
    pub fn read(
        &self,
        cell: &SheetCell,
        at: SourceSpan,
        spelling: Spelling,
    ) -> Result<Option<SpecNode>, Diagnostic> {
        let piece = CellPiece { text: &cell.text, at, spelling };
        if ["-", "–", "—"].contains(&piece.text) {
            return Ok(None);
        }
        check_stored(cell, *self == Self::Words).map_err(|mistake| mistake.at(at))?;
        let value = |value| SpecNode { value, at };
        let braces = |entries| SpecNode::table(Table { inline: true, ..Table::of(entries) }, at);
        Ok(Some(match (self, &piece.items()[..]) {
            (Self::Words, _) => SpecNode::text(piece.text, at),
            (Self::Flag, _) if let Some(flag) = flag(piece.text) => value(SpecValue::Flag(flag)),
            (Self::List, items @ [_, _, ..]) if text::whole(piece.text).is_err() => SpecNode::list(
                items.iter().map(|it| it.value()).collect::<Result<Vec<_>, _>>()?,
                at,
            ),
            (Self::List, [only]) => only.value()?,
            (Self::Counts, items) if !piece.is_toml() => {
                braces(items.iter().map(|item| item.counted()).collect::<Result<_, _>>()?)
            }
            (Self::Within(key), _) => match piece.value()? {
                plain if plain.as_text().is_some() => braces(vec![Entry::new(key, at, plain)]),
                other => other,
            },
            _ => piece.value()?,
        }))
    }
}

/// Refuses what a spreadsheet has put in the place of what was typed.
pub fn check_stored(cell: &SheetCell, takes_dates: bool) -> Result<(), Mistake> {
    let shown = &cell.text;
    // A text file has only the words: `#DIV/0!`, `#ИМЯ?`, `#N/A` or `Err:502`.
    let is_failure =
        shown.strip_prefix('#').is_some_and(|name| {
            (name.ends_with(['!', '?']) || name.contains('/'))
                && !name.contains(|letter: char| letter.is_lowercase() || letter == ' ')
        }) || shown.strip_prefix("Err:").is_some_and(|code| code.parse::<u32>().is_ok());
    match cell.stored {
        Stored::Formula => Err(mistake!(
            BadValue,
            "the file has no value for this formula",
            "open it in Excel or LibreOffice, and save it again"
        )),
        stored if stored == Stored::Failure || is_failure => Err(mistake!(
            BadValue,
            "this cell's formula gives the error {shown}",
            "mend it in the spreadsheet",
            shown
        )),
        _ if takes_dates => Ok(()),
        Stored::Date(date) => Err(date.mistake(shown)),
        _ => SheetDate::parse(shown).map_or(Ok(()), |date| Err(date.mistake(shown))),
    }
}

/// With the words that a Russian spreadsheet has for true and false, and the marks that people use.
fn flag(text: &str) -> Option<bool> {
    match &*text.to_lowercase() {
        "1" | "x" | "х" | "+" | "✓" | "истина" => Some(true),
        "0" | "ложь" => Some(false),
        _ => text::flag(text),
    }
}

/// A cell's text, or a part of it.
#[derive(Clone, Copy)]
struct CellPiece<'a> {
    text: &'a str,
    at: SourceSpan,
    spelling: Spelling,
}

impl CellPiece<'_> {
    fn part(self, range: Range<usize>) -> Self {
        let untrimmed = &self.text[range.clone()];
        let start = self.at.start + range.end - untrimmed.trim_start().len();
        let text = untrimmed.trim();
        Self { text, at: SourceSpan::new(self.at.source, start..start + text.len()), ..self }
    }

    /// What lies between the commas, semicolons and line breaks that no bracket holds.
    fn items(self) -> Vec<Self> {
        let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
        for (at, letter) in self.text.char_indices() {
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            if depth == 0 && ",;\n".contains(letter) {
                items.push(self.part(start..at));
                start = at + 1;
            }
        }
        items.push(self.part(start..self.text.len()));
        items.retain(|item| !item.text.is_empty());
        items
    }

    /// A formula may begin with a brace too, as `{4d6}kh3` does.
    fn is_toml(self) -> bool {
        self.text.starts_with(['[', '"']) || self.text.starts_with('{') && self.text.ends_with('}')
    }

    fn value(self) -> Result<SpecNode, Diagnostic> {
        if self.is_toml() {
            return value_of(&self.text.replace('\n', " "), self.at, self.spelling);
        }
        // An apostrophe is how one tells a spreadsheet to leave a cell alone.
        let text = self.text.strip_prefix('\'').map_or(self.text, |it| it.trim_end_matches('\''));
        let value = match (text::whole(text), text::number(text)) {
            (Ok(whole), _) => SpecValue::Whole(whole),
            (_, Ok(number)) => SpecValue::Number(number),
            _ => SpecValue::Text(text.into()),
        };
        Ok(SpecNode { value, at: self.at })
    }

    /// Reads `3 × rat`, `3 rat`, `rat × 3`, `rat = 3`, or `rat` for one.
    fn counted(self) -> Result<Entry, Diagnostic> {
        let around = |(at, mark): (usize, &str)| {
            (self.part(0..at), self.part(at + mark.len()..self.text.len()))
        };
        let is_count = |piece: &Self| text::whole(piece.text).is_ok();
        let marks = ["×", "*", "=", ":", " x ", " х "];
        let mut splits = marks.iter().flat_map(|mark| self.text.match_indices(mark)).map(around);
        // A name may end with a number, as `guard 2` does.
        let spaced = self.text.match_indices(' ').take(1).map(around).find(|(a, _)| is_count(a));
        let (name, count) = match splits.find(|(a, b)| is_count(a) || is_count(b)).or(spaced) {
            Some((count, name)) if is_count(&count) => (name, count),
            Some(name_first) => name_first,
            None => return Ok(Entry::whole(self.text, 1, self.at)),
        };
        Ok(Entry::new(name.text, name.at, count.value()?))
    }
}
