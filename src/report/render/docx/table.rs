//! A table in a Word document, with the widths that fit it to the page.

use super::{DocxBody, paragraph, run, twips};
use crate::report::chart::table_shade;
use crate::report::paper::{self, PaperTable};
use crate::report::table::ReportTable;

/// A longer table may run over to the next page, where its headings stand again.
const MOST_KEPT_TOGETHER: usize = 20;

impl DocxBody<'_> {
    pub(super) fn table(&mut self, table: &ReportTable, heading: &str) {
        let ([title, about], note) = (table.caption(heading), table.notes_with_setup());
        self.text("Caption", title);
        self.text("Lead-in", about);
        self.grid(table, false, !note.is_empty());
        self.text("Note", &note);
    }

    /// Its cells alone. It `is_followed` by something that belongs on the same page.
    pub(super) fn grid(&mut self, table: &ReportTable, is_stats: bool, is_followed: bool) {
        for part in paper::fitted(table, self.report.paper) {
            // With nothing between them, two tables would be taken for one.
            if self.xml.ends_with("</w:tbl>") {
                self.xml += &paragraph("TableGap", "", "");
            }
            self.xml += &TableWriter { part: &part, is_stats }.whole(is_followed);
        }
    }
}

struct TableWriter<'a> {
    part: &'a PaperTable,
    is_stats: bool,
}

impl TableWriter<'_> {
    fn whole(&self, is_followed: bool) -> String {
        let PaperTable { table, widths, setting } = self.part;
        let style = if self.is_stats { "StatBlockTable" } else { "ReportTable" };
        let (total, padding) = (self.width(0..widths.len()), twips(setting.padding));
        let mut xml = format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{total}" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="{padding}" w:type="dxa"/><w:right w:w="{padding}" w:type="dxa"/></w:tblCellMar><w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>"#
        );
        let columns = 0..widths.len();
        xml.extend(
            columns.clone().map(|at| format!(r#"<w:gridCol w:w="{}"/>"#, self.width(at..at + 1))),
        );
        xml += "</w:tblGrid>";
        let heading = |at: usize, text: &str| {
            self.cell(at..at + 1, "", &self.text(at, true, true, &run("", text)))
        };
        if !table.across.is_empty() && table.labels < widths.len() {
            let across = paragraph("TableSpanner", "", &run("", &table.across));
            let corner: String = (0..table.labels).map(|at| heading(at, "")).collect();
            xml += &row(true, &(corner + &self.cell(table.labels..widths.len(), "", &across)));
        }
        xml += &row(
            true,
            &columns
                .clone()
                .map(|at| heading(at, &table.header[at].text.words))
                .collect::<String>(),
        );
        for nth in 0..table.rows.len() {
            let keeps = match nth + 1 == table.rows.len() {
                true => is_followed,
                false => table.rows.len() <= MOST_KEPT_TOGETHER,
            };
            xml += &row(
                false,
                &columns.clone().map(|at| self.entry(nth, at, keeps)).collect::<String>(),
            );
        }
        xml + "</w:tbl>"
    }

    /// Rounded down, so that all of them keep within the page.
    fn width(&self, columns: std::ops::Range<usize>) -> u32 {
        self.part.widths[columns].iter().map(|width| (width * super::TWIPS) as u32).sum()
    }

    fn entry(&self, row: usize, column: usize, keeps: bool) -> String {
        let table = &self.part.table;
        let cell = &table.rows[row][column];
        let mut runs = run("", if table.is_repeat(row, column) { "" } else { &cell.text.words });
        let mut shade = String::new();
        if let Some(band) = &cell.band {
            runs += &format!("<w:r><w:br/></w:r>{}", run("Band", &band.text()));
            let fill = table_shade(band.depth).replace('#', "");
            shade = format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>"#);
        }
        self.cell(column..column + 1, &shade, &self.text(column, false, keeps, &runs))
    }

    /// It `keeps` to the page of what follows.
    fn text(&self, column: usize, is_heading: bool, keeps: bool, runs: &str) -> String {
        let style = if is_heading { "TableHeading" } else { "TableText" };
        let size = if self.part.setting.is_tight() { "Small" } else { "" };
        let side = match self.part.table.is_text(column) {
            _ if self.is_stats => r#"<w:jc w:val="center"/>"#,
            true => "",
            false => r#"<w:jc w:val="right"/>"#,
        };
        let keep = if keeps { "<w:keepNext/>" } else { "" };
        paragraph(&[style, size].concat(), &[keep, side].concat(), runs)
    }

    fn cell(&self, columns: std::ops::Range<usize>, shade: &str, content: &str) -> String {
        let span = match columns.len() {
            1 => String::new(),
            count => format!(r#"<w:gridSpan w:val="{count}"/>"#),
        };
        let width = self.width(columns);
        format!(
            r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{span}{shade}</w:tcPr>{content}</w:tc>"#
        )
    }
}

fn row(is_heading: bool, cells: &str) -> String {
    let repeats = if is_heading { "<w:tblHeader/>" } else { "" };
    format!("<w:tr><w:trPr><w:cantSplit/>{repeats}</w:trPr>{cells}</w:tr>")
}
