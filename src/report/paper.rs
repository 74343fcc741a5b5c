//! Fits a table to the width of a printed page, for a browser and a word processor alike.

use super::chart::Type;
use super::table::{ReportTable, TableCell, TableStyle};
use crate::spec::layout::Paper;

/// Lengths here are in points.
const PER_MM: f64 = 72.0 / 25.4;

/// At the sides, and above and below. page.css has the same.
pub const MARGINS: [f64; 2] = [16.0 * PER_MM, 18.0 * PER_MM];

/// The size of a table's type, and the room on either side of a cell's text.
#[derive(Clone, Copy)]
pub struct Typesetting {
    pub size: f64,
    pub padding: f64,
}

impl Typesetting {
    pub fn is_tight(self) -> bool {
        self.size < EASY.size
    }
}

const EASY: Typesetting = Typesetting { size: 9.0, padding: 5.0 };
const TIGHT: Typesetting = Typesetting { size: 7.5, padding: 2.5 };

/// In ems. A longer word is broken, and a column of sentences is never narrower.
const LONGEST_WORD: f64 = 12.0;
const NARROWEST_PROSE: f64 = 9.0;

/// The share of a page that the labels of a split table may take.
const MOST_FOR_LABELS: f64 = 0.5;

/// A table that fits, or one of the parts of one that doesn't.
pub struct PaperTable {
    pub table: ReportTable,
    pub widths: Vec<f64>,
    pub setting: Typesetting,
}

pub fn size(paper: Paper) -> [f64; 2] {
    match paper {
        Paper::A4 => [210.0 * PER_MM, 297.0 * PER_MM],
        Paper::Letter => [612.0, 792.0],
    }
}

/// The width and the height of the text on a page.
pub fn room(paper: Paper) -> [f64; 2] {
    [0, 1].map(|side| size(paper)[side] - 2.0 * MARGINS[side])
}

/// The least that a column needs, and what it takes with no line broken.
#[derive(Clone, Copy)]
struct ColumnNeed {
    least: f64,
    most: f64,
}

/// Text wraps first, and then the type shrinks. Past that, the columns are dealt out to several
/// tables, each with the labels.
pub fn fitted(table: &ReportTable, paper: Paper) -> Vec<PaperTable> {
    let [width, _] = room(paper);
    let all: Vec<_> = (0..table.header.len()).collect();
    let in_ems: Vec<_> = all.iter().map(|&column| need(table, column)).collect();
    let needs = |columns: &[usize],
                 Typesetting { size, padding }: Typesetting|
     -> Vec<ColumnNeed> {
        let length = |ems: f64| ems * size + 2.0 * padding + 1.0;
        let need =
            |ColumnNeed { least, most }| ColumnNeed { least: length(least), most: length(most) };
        columns.iter().map(|&column| need(in_ems[column])).collect()
    };
    let least =
        |columns: &[usize], setting| needs(columns, setting).iter().map(|it| it.least).sum::<f64>();
    let (labels, others) = all.split_at(table.labels.min(all.len()));
    let setting = if least(&all, EASY) <= width { EASY } else { TIGHT };
    let for_others = width - least(labels, setting).min(width * MOST_FOR_LABELS);
    let fits = |count: &usize| others.chunks(*count).all(|part| least(part, setting) <= for_others);
    let each = match least(&all, setting) <= width || others.len() <= labels.len() {
        true => others.len(),
        false => {
            (1..=others.len()).map(|parts| others.len().div_ceil(parts)).find(fits).unwrap_or(1)
        }
    };
    let parts: Vec<&[usize]> =
        if others.is_empty() { vec![&[]] } else { others.chunks(each).collect() };
    let part = |(nth, some): (usize, &&[usize])| {
        let columns = [labels, some].concat();
        let widths = shared_out(&needs(&columns, setting), width);
        PaperTable {
            table: part_of(table, &columns, nth == 0, nth + 1 == parts.len()),
            widths,
            setting,
        }
    };
    parts.iter().enumerate().map(part).collect()
}

/// In ems of the charts' font, which is wider than those that a page is likely to get.
fn need(table: &ReportTable, column: usize) -> ColumnNeed {
    let length = |text: &str, bold| Type { bold, ..Type::LABEL }.width(text) / Type::LABEL.size;
    let word =
        |text: &str, bold| text.split(' ').map(|word| length(word, bold)).fold(0.0, f64::max);
    let is_listed = matches!(table.style, TableStyle::Steps | TableStyle::Situations);
    let bold = column < table.labels && is_listed;
    let of_cell = |TableCell { text, band, .. }: &TableCell| {
        let whole = length(&text.words, bold);
        let most = band.iter().map(|band| length(&band.text(), false) * 0.8).fold(whole, f64::max);
        match table.is_text(column) {
            true => {
                ColumnNeed { least: word(&text.words, bold).max(most.min(NARROWEST_PROSE)), most }
            }
            false => ColumnNeed { least: most, most },
        }
    };
    let title = &table.header[column].text.words;
    let title =
        ColumnNeed { least: word(title, true), most: length(title, true).min(LONGEST_WORD) };
    let all = table
        .rows
        .iter()
        .map(|row| of_cell(&row[column]))
        .fold(title, |a, b| ColumnNeed { least: a.least.max(b.least), most: a.most.max(b.most) });
    ColumnNeed { least: all.least.min(LONGEST_WORD), most: all.most }
}

/// What is left over the least goes to those who could use it. Where even the least is too much,
/// all shrink alike.
fn shared_out(needs: &[ColumnNeed], width: f64) -> Vec<f64> {
    let least: f64 = needs.iter().map(|need| need.least).sum();
    if least > width {
        return needs.iter().map(|need| need.least * width / least).collect();
    }
    // One long cell must not starve the other columns.
    let wanted = |need: &ColumnNeed| (need.most.min(width) - need.least).max(0.0);
    let share = ((width - least) / needs.iter().map(wanted).sum::<f64>()).min(1.0);
    needs.iter().map(|need| need.least + wanted(need) * share).collect()
}

/// The first part has the words above the table, and the last those below.
fn part_of(table: &ReportTable, columns: &[usize], is_first: bool, is_last: bool) -> ReportTable {
    let some = |row: &Vec<TableCell>| columns.iter().map(|&column| row[column].clone()).collect();
    let kept = |text: &String, is_kept: bool| if is_kept { text.clone() } else { String::new() };
    ReportTable {
        title: kept(&table.title, is_first),
        about: kept(&table.about, is_first),
        across: table.across.clone(),
        header: some(&table.header),
        labels: table.labels,
        prose: columns.iter().filter(|&&column| column + table.prose >= table.header.len()).count(),
        rows: table.rows.iter().map(some).collect(),
        note: kept(&table.note, is_last),
        margins: kept(&table.margins, is_last),
        setup: kept(&table.setup, is_last),
        style: table.style,
        offers: Vec::new(),
    }
}
