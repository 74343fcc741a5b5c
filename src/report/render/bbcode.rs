//! Tables for forums.

use super::columns::{filled, flat_header, lined_up, rows};
use crate::report::document::Prose;
use crate::report::escape::bbcode;
use crate::report::table::ReportTable;

/// In letters. A forum doesn't wrap the lines of `[code]`.
const CODE_LINE: usize = 80;

fn escaped(prose: &Prose) -> String {
    bbcode(&prose.words)
}

/// Headings are bold cells, since many forums have no `[th]`.
pub fn table(table: &ReportTable) -> String {
    let line = |cells: &[String], bold: usize| {
        let cell = |(column, text): (usize, &String)| match column < bold && !text.is_empty() {
            true => format!("[td][b]{text}[/b][/td]"),
            false => format!("[td]{text}[/td]"),
        };
        format!("[tr]{}[/tr]\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let aside = |text: &str| match text {
        "" => String::new(),
        _ => format!("[i]{}[/i]\n", bbcode(text)),
    };
    let mut text = format!("[b]{}[/b]\n{}", bbcode(&table.title), aside(&table.about));
    text += &format!("[table]\n{}", line(&flat_header(table, &escaped), usize::MAX));
    text.extend(rows(table, &escaped, false).iter().map(|row| line(row, table.labels)));
    text + "[/table]\n" + &aside(&table.notes_with_setup())
}

/// Aligned text for a forum's `[code]`, which no bracket of the user's can close.
pub fn for_code(table: &ReportTable) -> String {
    let [title, about, note] =
        [&table.title, &table.about, &table.notes_with_setup()].map(|text| {
            let text = bbcode(text);
            let words = text.split(' ').filter(|word| !word.is_empty()).enumerate();
            let spaced = words.map(|(at, word)| [if at == 0 { "" } else { " " }, word].concat());
            filled(spaced, CODE_LINE, "")
        });
    let gap = if note.is_empty() { "" } else { "\n" };
    format!("{title}{about}\n{}{gap}{note}", lined_up(table, &escaped))
}
