//! A finished table of text, and how each text format lays one out.

use std::collections::BTreeMap;

use minijinja::{Value, context};
use unicode_width::UnicodeWidthStr;

use super::bands::Band;
use super::{chart, escape};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextTable {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// What the numbers are, and the settings that hold for all of them.
    pub about: String,
    /// What the columns of numbers run along.
    pub across: String,
    pub header: Vec<String>,
    /// How many columns, from the left, hold labels and not numbers.
    pub labels: usize,
    /// How many columns, from the right, hold words and not numbers.
    pub prose: usize,
    pub rows: Vec<Vec<String>>,
    /// By row, and by column from the first number on. It may end early.
    pub bands: Vec<Vec<Option<Band>>>,
    pub note: String,
    /// What the numbers rest on. The terminal gives it once, for all of its tables.
    pub setup: String,
}

impl TextTable {
    /// Blanks the labels that only repeat the row above, so that rows fall into groups.
    pub fn grouped(mut self) -> Self {
        for row in (1..self.rows.len()).rev() {
            let outer = 0..self.labels.saturating_sub(1);
            let same = outer.take_while(|&at| self.rows[row][at] == self.rows[row - 1][at]).count();
            self.rows[row][..same].iter_mut().for_each(String::clear);
        }
        self
    }

    pub fn markdown(&self) -> String {
        let line = |cells: &[String]| {
            let cells: Vec<String> = cells.iter().map(|cell| escape::markdown(cell)).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        let rule = |column| if self.is_text(column) { " :-- |" } else { " --: |" };
        let mut text = String::new();
        if !self.title.is_empty() {
            text += &format!("### {}\n\n", escape::markdown(&self.title));
        }
        if !self.about.is_empty() {
            text += &format!("{}\n\n", escape::markdown_paragraph(&self.about));
        }
        text += &line(&self.flat_header());
        text += &format!("|{}\n", (0..self.header.len()).map(rule).collect::<String>());
        text.extend(self.worded(false).iter().map(|row| line(row)));
        if !self.notes().is_empty() {
            text += &format!("\n{}\n", escape::markdown_paragraph(&self.notes()));
        }
        text
    }

    /// Headings are bold cells, since many forums have no `[th]`.
    pub fn bbcode(&self) -> String {
        let line = |cells: &[String], bold: usize| {
            let cell = |(column, cell): (usize, &String)| match escape::bbcode(cell) {
                text if column < bold && !text.is_empty() => format!("[td][b]{text}[/b][/td]"),
                text => format!("[td]{text}[/td]"),
            };
            format!("[tr]{}[/tr]\n", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let aside = |text: &str| match text {
            "" => String::new(),
            _ => format!("[i]{}[/i]\n", escape::bbcode(text)),
        };
        let mut text = format!("[b]{}[/b]\n{}", escape::bbcode(&self.title), aside(&self.about));
        text += &format!("[table]\n{}", line(&self.flat_header(), usize::MAX));
        text.extend(self.worded(false).iter().map(|row| line(row, self.labels)));
        text + "[/table]\n" + &aside(&self.notes())
    }

    /// Aligned text for a forum's `[code]`, which no bracket of the user's can close.
    pub fn text(&self) -> String {
        let all = |texts: &Vec<String>| texts.iter().map(|text| escape::bbcode(text)).collect();
        let safe = Self {
            across: escape::bbcode(&self.across),
            header: all(&self.header),
            rows: self.worded(true).iter().map(all).collect(),
            bands: Vec::new(),
            ..self.clone()
        };
        let [title, about, note] =
            [&self.title, &self.about, &self.notes()].map(|text| wrapped(&escape::bbcode(text)));
        format!(
            "{title}{about}\n{}{}{note}",
            safe.columns(),
            if note.is_empty() { "" } else { "\n" }
        )
    }

    pub fn terminal(&self) -> String {
        let heading = [self.title.as_str(), &self.about].into_iter().filter(|one| !one.is_empty());
        let mut text = heading.collect::<Vec<_>>().join(" · ") + "\n\n" + &self.columns();
        if !self.note.is_empty() {
            text += &format!("\n{}\n", self.note);
        }
        text
    }

    pub fn is_text(&self, column: usize) -> bool {
        column < self.labels || column + self.prose >= self.header.len()
    }

    pub fn notes(&self) -> String {
        format!("{} {}", self.note, self.setup).trim().to_owned()
    }

    pub fn band(&self, row: usize, column: usize) -> Option<&Band> {
        self.bands.get(row)?.get(column.checked_sub(self.labels)?)?.as_ref()
    }

    /// The rows with each band's word after its number. `Padded`, the numbers stay in line.
    fn worded(&self, padded: bool) -> Vec<Vec<String>> {
        let mut rows = self.rows.clone();
        for column in self.labels..self.header.len() {
            let word = |row| self.band(row, column).map(|band| format!(" {}", band.text()));
            let words: Vec<_> = (0..rows.len()).map(|row| word(row).unwrap_or_default()).collect();
            let widest = words.iter().map(|word| word.width()).max().filter(|_| padded);
            for (row, word) in rows.iter_mut().zip(words) {
                row[column]
                    .extend([&*word, &" ".repeat(widest.map_or(0, |own| own - word.width()))]);
            }
        }
        rows
    }

    fn columns(&self) -> String {
        let (mut text, rows) = (String::new(), self.worded(true));
        if !self.across.is_empty() {
            let widths = widths(&self.header, &rows);
            let indent: usize = widths[..self.labels].iter().map(|width| width + GAP.len()).sum();
            text += &format!("{GAP}{:indent$}{}\n", "", self.across);
        }
        text + &lined_up(&self.header, &rows, &|column| self.is_text(column))
    }

    /// For the HTML templates.
    pub fn value(&self) -> Value {
        let texts = |texts: &[String]| texts.iter().collect::<Value>();
        let cell = |row: usize, column: usize| {
            let band = self.band(row, column);
            let shade = band.map(|band| chart::table_shade(band.depth));
            let (text, is_text) = (&self.rows[row][column], self.is_text(column));
            context! { text, is_text, band => band.map(Band::text), shade }
        };
        let cells = |row| (0..self.header.len()).map(|column| cell(row, column)).collect::<Value>();
        Value::from(BTreeMap::from([
            ("title", Value::from(&self.title)),
            ("about", Value::from(&self.about)),
            ("across", Value::from(&self.across)),
            ("header", texts(&self.header)),
            ("labels", Value::from(self.labels)),
            ("rows", (0..self.rows.len()).map(cells).collect()),
            ("prose", Value::from(self.prose)),
            ("note", Value::from(self.notes())),
        ]))
    }

    /// The header in one row, with what the columns run along in its corner.
    fn flat_header(&self) -> Vec<String> {
        let mut header = self.header.clone();
        match self.labels.checked_sub(1) {
            _ if self.across.is_empty() => {}
            Some(corner) if header[corner].is_empty() => {
                header[corner] = format!("{} →", self.across)
            }
            Some(corner) => header[corner] = format!("{} ↓ {} →", header[corner], self.across),
            None => header[0] = format!("{}: {}", self.across, header[0]),
        }
        header
    }
}

const GAP: &str = "  ";
/// In letters. A forum doesn't wrap the lines of `[code]`.
const CODE_LINE: usize = 80;

pub fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < CODE_LINE => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Columns for a terminal: the first `labels` to the left, and the numbers to the right.
pub fn aligned(header: &[String], rows: &[Vec<String>], labels: usize) -> String {
    lined_up(header, rows, &|column| column < labels)
}

fn lined_up(header: &[String], rows: &[Vec<String>], is_text: &dyn Fn(usize) -> bool) -> String {
    let widths = widths(header, rows);
    let line = |cells: &[String]| {
        let mut line = String::new();
        for (column, (cell, width)) in cells.iter().zip(&widths).enumerate() {
            let cell = escape::plain(cell);
            let padding = " ".repeat(width - cell.width());
            let parts = if is_text(column) { [&cell, &padding] } else { [&padding, &cell] };
            line.extend([GAP, parts[0], parts[1]]);
        }
        line.trim_end().to_owned() + "\n"
    };
    let rule: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
    [header, &rule].into_iter().chain(rows.iter().map(Vec::as_slice)).map(line).collect()
}

fn widths(header: &[String], rows: &[Vec<String>]) -> Vec<usize> {
    let widest = |(column, title): (usize, &String)| {
        let cells = rows.iter().filter_map(|row| row.get(column)).chain([title]);
        cells.map(|cell| escape::plain(cell).width()).max().unwrap_or(0)
    };
    header.iter().enumerate().map(widest).collect()
}
