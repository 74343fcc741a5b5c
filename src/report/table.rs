//! A finished table, whose numbers are still numbers.

use std::sync::OnceLock;

use serde::Serialize;

use super::bands::BandMark;
use super::digits::{Estimate, Rounded};
use super::document::Prose;
use super::offer::SpecOffer;
use super::words::{Words, sentences};

/// What stands for a value that there is none of.
pub const NOTHING: &str = "–";

/// How much of a long table there is room for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableRoom {
    Terminal,
    Page,
    File,
}

/// Tables that fit themselves to the room that they are given.
pub struct TableSet {
    /// The stem of their files. Sets of one name share their files.
    pub name: String,
    make: Box<dyn Fn(TableRoom) -> Vec<ReportTable> + Send + Sync>,
    made: [OnceLock<Vec<ReportTable>>; 3],
}

impl TableSet {
    pub fn new(
        name: &str,
        make: impl Fn(TableRoom) -> Vec<ReportTable> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), make: Box::new(make), made: Default::default() }
    }

    /// A table of one size. Only its files, which are read on their own, give its `setup`.
    pub fn one(name: &str, setup: &str, table: ReportTable) -> Self {
        let setup = setup.to_owned();
        Self::new(name, move |room| {
            let setup = if room == TableRoom::File { setup.clone() } else { String::new() };
            vec![ReportTable { setup, ..table.clone() }]
        })
    }

    pub fn fitted(&self, room: TableRoom) -> &[ReportTable] {
        self.made[room as usize].get_or_init(|| (self.make)(room))
    }
}

#[derive(Clone, Debug, Default)]
pub struct ReportTable {
    pub title: String,
    /// What the numbers are, and the settings that hold for all of them.
    pub about: String,
    /// What the columns of numbers run along.
    pub across: String,
    pub header: Vec<TableCell>,
    /// How many columns, from the left, hold labels and not numbers.
    pub labels: usize,
    /// How many columns, from the right, hold words and not numbers.
    pub prose: usize,
    pub rows: Vec<Vec<TableCell>>,
    pub note: String,
    /// What `±` means, if any cell has it. A spreadsheet shows none.
    pub margins: String,
    /// What the numbers rest on. A terminal and a screen leave it out.
    pub setup: String,
    pub style: TableStyle,
    /// One for each row, or none.
    pub offers: Vec<SpecOffer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TableStyle {
    #[default]
    Plain,
    /// Its rows fall into groups: a label that only repeats the one above is left blank.
    Grouped,
    /// Things to do, in order.
    Steps,
    /// Its labels are facts, and then what to do. Its rows are too long for a terminal's line.
    Situations,
    /// Sentences, with the keys that they are about.
    Keys,
    /// It is the whole answer, and needs no frame.
    Odds,
}

#[derive(Clone, Debug, Default)]
pub struct TableCell {
    pub text: Prose,
    /// What a CSV file has, if that is not the text.
    pub plain: Option<String>,
    pub quantity: Option<CellValue>,
    pub band: Option<BandMark>,
    /// The length of a bar that shows it, from 0 to 1.
    pub bar: Option<f64>,
}

/// A cell's number, at full precision.
#[derive(Clone, Copy, Debug)]
pub enum CellValue {
    Plain(f64),
    /// With the decimals shown; none if it shows as a bound, such as `<1%`.
    Rounded(Estimate, Option<usize>),
}

impl CellValue {
    /// A difference of chances is in percentage points, as it is shown.
    pub fn value(self) -> f64 {
        match self {
            Self::Plain(value) => value,
            Self::Rounded(Estimate { interval, is_chance, is_change }, _) => {
                interval.value * if is_chance && is_change { 100.0 } else { 1.0 }
            }
        }
    }
}

impl TableCell {
    pub fn text(text: impl Into<Prose>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn missing() -> Self {
        Self { plain: Some(String::new()), ..Self::text(NOTHING.to_owned()) }
    }

    /// A label or a count, which is a number too if it has a `value`.
    pub fn number(text: impl Into<Prose>, value: Option<f64>) -> Self {
        let plain = value.map(|value| value.to_string());
        Self { plain, quantity: value.map(CellValue::Plain), ..Self::text(text) }
    }

    pub fn rounded(words: Words, rounded: Rounded) -> Self {
        let Rounded { estimate, decimals, digits, margin } = rounded;
        Self {
            quantity: Some(CellValue::Rounded(estimate, decimals)),
            plain: Some(digits.trim_start_matches('+').to_owned()),
            ..Self::text(words.number(&(digits + &margin)))
        }
    }

    /// With the usual decimals, and no margin.
    pub fn estimate(words: Words, estimate: Estimate) -> Self {
        let rounded = estimate.to_decimals(estimate.usual_decimals(), estimate.usual_decimals());
        Self::rounded(words, Rounded { margin: String::new(), ..rounded })
    }

    /// Such as `60.2% ±0.5`, with the digits that its margin needs.
    pub fn measured(words: Words, estimate: Estimate) -> Self {
        let text = words.prose(|words| words.measured(estimate));
        Self { text, ..Self::rounded(words, estimate.to_margin()) }
    }
}

impl ReportTable {
    pub fn is_text(&self, column: usize) -> bool {
        column < self.labels || column + self.prose >= self.header.len()
    }

    /// Whether a label is left blank, since the row above has it too.
    pub fn is_repeat(&self, row: usize, column: usize) -> bool {
        let is_same = |at: usize| self.rows[row][at].text == self.rows[row - 1][at].text;
        self.style == TableStyle::Grouped
            && row > 0
            && column + 1 < self.labels
            && (0..=column).all(is_same)
    }

    /// Its title and what it is about, less either that the `heading` above it has said.
    pub fn caption(&self, heading: &str) -> [&str; 2] {
        [&self.title, &self.about].map(|text| if text == heading { "" } else { text })
    }

    pub fn notes(&self) -> String {
        sentences([&self.note, &self.margins])
    }

    pub fn notes_with_setup(&self) -> String {
        sentences([&self.note, &self.margins, &self.setup])
    }
}
