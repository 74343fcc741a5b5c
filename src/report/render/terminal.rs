//! What a command prints. Its warnings go elsewhere, since they are printed even when it is quiet.

use super::columns::{filled, lined_up};
use crate::report::document::{ClaimText, Content, ItemGroup, ItemList, Placing, Prose, Report};
use crate::report::escape::plain;
use crate::report::table::{ReportTable, TableCell, TableRoom, TableStyle};
use crate::report::words::{joined, sentences};

/// In letters.
const LINE: usize = 96;

impl Report {
    pub fn terminal(&self) -> String {
        let mut text = filled([&self.title], LINE, "");
        text += &filled(self.setup.split_inclusive([',', ';']), LINE, "  ");
        // Sentences follow a heading, and each other, with no empty line between.
        let (mut heading, mut is_running) = ("", true);
        for (_, content) in self.shown(&[Placing::Lead, Placing::Everywhere, Placing::Terminal]) {
            let is_prose = matches!(content, Content::Paragraph(..) | Content::Narrative(_));
            for piece in self.pieces(content, heading) {
                text += if text.is_empty() || is_running && is_prose { "" } else { "\n" };
                text += &piece;
                is_running = is_prose || matches!(content, Content::Heading(_));
            }
            if let Content::Heading(title) = content {
                heading = &title.words;
            }
        }
        text
    }

    fn pieces(&self, content: &Content, heading: &str) -> Vec<String> {
        vec![match content {
            Content::Heading(title) => line(title),
            Content::Paragraph(prose, hint) => {
                let hint = hint.iter().map(|hint| plain(&hint.naming_a_flag().say(self.language)));
                sentences([typed(prose)].into_iter().chain(hint)) + "\n"
            }
            Content::Aside(text) => format!("{text}\n"),
            Content::Code(code) => code.lines().map(|line| plain(line) + "\n").collect(),
            Content::Claim(claim) => verdicts(claim),
            Content::ItemList(listing) => list(listing),
            Content::Narrative(trial) => {
                let parts = [&trial.opening, &trial.lines];
                parts.map(|lines| lines.iter().map(line).collect::<String>()).join("\n")
            }
            Content::Tables(set) => {
                let tables = set.fitted(TableRoom::Terminal).iter();
                return tables.map(|one| table(one, heading)).collect();
            }
            Content::Warning(_)
            | Content::Picture(_)
            | Content::Cards(_)
            | Content::Entries(_)
            | Content::Offer(_) => return Vec::new(),
        }]
    }
}

fn typed(prose: &Prose) -> String {
    plain(prose.for_terminal())
}

fn line(prose: &Prose) -> String {
    typed(prose) + "\n"
}

fn table(table: &ReportTable, heading: &str) -> String {
    let body = match table.style {
        TableStyle::Situations => table.rows.iter().map(|row| situation(table, row)).collect(),
        _ => lined_up(table, &typed),
    };
    let [caption, notes] =
        [joined(table.caption(heading), " · "), table.notes()].map(|text| text + "\n");
    joined([caption, body, notes].into_iter().filter(|part| part != "\n"), "\n")
}

/// Its facts on one line, and on the next what to do, with the last of its numbers.
fn situation(table: &ReportTable, row: &[TableCell]) -> String {
    let named = |at: usize| format!("{}: {}", typed(&table.header[at].text), typed(&row[at].text));
    let facts: Vec<_> = (0..table.labels - 1).map(named).collect();
    let (advice, outcome) = (typed(&row[facts.len()].text), named(row.len() - 1));
    format!("  {}\n      {advice}  ({outcome})\n", facts.join(" · "))
}

fn verdicts(claim: &ClaimText) -> String {
    let mut text = format!("{}  [{}]\n", claim.says, claim.expect);
    for finding in &claim.findings {
        text += format!("  {}  {}", finding.label, finding.scope).trim_end();
        text.extend(finding.details.iter().map(|detail| format!("\n      {detail}")));
        text += "\n";
    }
    text
}

fn list(ItemList { title, groups, joint }: &ItemList) -> String {
    let group = |ItemGroup { name, items }: &ItemGroup| {
        let start = format!(" {}", if name.words.is_empty() { "" } else { " " }) + &typed(name);
        let items = items.iter().zip(1..).map(|(item, number)| {
            format!(" {}{}", typed(item), if number < items.len() { joint } else { "" })
        });
        filled([start].into_iter().chain(items), LINE + 2, "    ")
    };
    format!("{title}\n{}", groups.iter().map(group).collect::<String>())
}
