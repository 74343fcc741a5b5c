//! A table as rows of text, for the formats that have nothing else.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::report::document::Prose;
use crate::report::table::{ReportTable, TableCell, TableStyle};

const GAP: &str = "  ";
/// The letters that a table's bars take between them.
const BARS: usize = 40;

/// How a format writes a cell's words.
pub type Say<'a> = &'a dyn Fn(&Prose) -> String;

/// The rows, with each band's word after its number. `Padded`, the numbers stay in line.
pub fn rows(table: &ReportTable, say: Say, padded: bool) -> Vec<Vec<String>> {
    let band = |cell: &TableCell| {
        let word = cell.band.as_ref().map(|band| format!(" {}", say(&band.text().into())));
        word.unwrap_or_default()
    };
    let widest = |column: usize| table.rows.iter().map(|row| band(&row[column]).width()).max();
    let widths: Vec<_> = (0..table.header.len()).map(|at| padded.then(|| widest(at))?).collect();
    let text = |row: usize, column: usize| {
        let cell = &table.rows[row][column];
        let word = band(cell);
        let padding = " ".repeat(widths[column].map_or(0, |width| width - word.width()));
        let is_repeat = table.is_repeat(row, column);
        if is_repeat { String::new() } else { say(&cell.text) + &word + &padding }
    };
    let row = |row| (0..table.header.len()).map(|column| text(row, column)).collect();
    (0..table.rows.len()).map(row).collect()
}

/// The header in one row, with what the columns run along in its corner.
pub fn flat_header(table: &ReportTable, say: Say) -> Vec<String> {
    let mut header: Vec<_> = table.header.iter().map(|cell| say(&cell.text)).collect();
    let across = say(&table.across.clone().into());
    match table.labels.checked_sub(1) {
        _ if across.is_empty() => {}
        Some(corner) if header[corner].is_empty() => header[corner] = format!("{across} →"),
        Some(corner) => header[corner] = format!("{} ↓ {across} →", header[corner]),
        None => header[0] = format!("{across}: {}", header[0]),
    }
    header
}

/// Words to the left and numbers to the right. A column that is empty throughout takes no room.
pub fn lined_up(table: &ReportTable, say: Say) -> String {
    let mut lines = vec![table.header.iter().map(|cell| say(&cell.text)).collect::<Vec<_>>()];
    lines.extend(rows(table, say, true));
    let mut is_left: Vec<_> = (0..table.header.len()).map(|at| table.is_text(at)).collect();
    add_bars(table, &mut lines, &mut is_left);

    let widest = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..is_left.len()).map(widest).collect();
    let is_framed = table.style != TableStyle::Odds;
    if is_framed {
        lines.insert(1, widths.iter().map(|&width| "─".repeat(width)).collect());
    }
    let line = |cells: &Vec<String>| {
        let mut padded = (0..cells.len()).filter(|&column| widths[column] > 0).map(|column| {
            let (cell, room) = (&cells[column], " ".repeat(widths[column] - cells[column].width()));
            if is_left[column] { format!("{cell}{room}") } else { format!("{room}{cell}") }
        });
        let margin = if is_framed { GAP } else { "" };
        format!("{margin}{}", padded.join(GAP)).trim_end().to_owned() + "\n"
    };
    let mut text = String::new();
    if !table.across.is_empty() {
        let indent: usize = widths[..table.labels].iter().map(|width| width + GAP.len()).sum();
        text = format!("{GAP}{:indent$}{}\n", "", say(&table.across.clone().into()));
    }
    text + &lines.iter().map(line).collect::<String>()
}

/// Each column's bars stand beside it, or after all the numbers if only one column has any.
fn add_bars(table: &ReportTable, lines: &mut [Vec<String>], is_left: &mut Vec<bool>) {
    let has_bars = |&column: &usize| table.rows.iter().any(|row| row[column].bar.is_some());
    let barred: Vec<_> = (0..table.header.len()).filter(has_bars).collect();
    for &column in barred.iter().rev() {
        let place = if barred.len() == 1 { table.header.len() - table.prose } else { column + 1 };
        let cells = [&table.header].into_iter().chain(&table.rows).map(|row| &row[column]);
        for (line, cell) in lines.iter_mut().zip(cells) {
            let length = cell.bar.unwrap_or(0.0) * (BARS / barred.len()) as f64;
            let eighths = (length * 8.0).round() as usize;
            let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            line.insert(place, "█".repeat(eighths / 8) + tip);
        }
        is_left.insert(place, true);
    }
}

/// `parts` on lines of up to `width` letters. Only one that begins with a space begins a line.
pub fn filled(parts: impl IntoIterator<Item: AsRef<str>>, width: usize, indent: &str) -> String {
    let (mut text, mut line) = (String::new(), String::new());
    for part in parts {
        let part = part.as_ref();
        let is_full = !line.trim().is_empty() && line.width() + part.width() > width;
        match part.strip_prefix(' ').filter(|_| is_full) {
            Some(word) => text += &(std::mem::replace(&mut line, [indent, word].concat()) + "\n"),
            None => line += part,
        }
    }
    if line.is_empty() { text } else { text + &line + "\n" }
}
