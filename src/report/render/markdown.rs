//! Markdown, as a whole page or one table.

use itertools::Itertools;

use super::columns::{flat_header, rows};
use crate::report::document::{
    ClaimText, Content, ItemGroup, ItemList, Prose, Report, RunIn, StatCard,
};
use crate::report::escape::{markdown, markdown_paragraph, url};
use crate::report::formats::{Format, Formats};
use crate::report::table::{ReportTable, TableRoom};

/// It shows its charts by their files, if `formats` has any.
pub fn page(report: &Report, formats: Formats) -> String {
    let mut pieces = vec![format!("# {}\n", markdown(&report.title))];
    let opening = report.description.iter().chain([&report.setup]);
    pieces.extend(opening.filter(|text| !text.is_empty()).map(|text| paragraph(text)));
    for (heading, contents) in report.sections() {
        let under = contents.iter().flat_map(|content| piece(report, content, heading, formats));
        let under: Vec<_> = under.collect();
        if !heading.is_empty() && !under.is_empty() {
            pieces.push(format!("## {}\n", markdown(heading)));
        }
        pieces.extend(under);
    }
    pieces.join("\n")
}

fn piece(report: &Report, content: &Content, heading: &str, formats: Formats) -> Option<String> {
    Some(match content {
        Content::Paragraph(prose, hint) => paragraph(&report.hinted(prose, hint)),
        Content::Aside(text) => paragraph(text),
        Content::Warning(text) => format!("- {}", paragraph(text)),
        Content::Claim(claim) => verdicts(claim, report.is_appendix),
        Content::ItemList(listing) => list(listing),
        Content::Cards(cards) => cards.iter().map(card).join("\n"),
        Content::Entries(entries) => entries.iter().map(run_in).join("\n"),
        Content::Code(code) => fenced("toml", code),
        Content::Narrative(trial) => {
            let lines = trial.opening.iter().chain(&trial.lines);
            fenced("text", &lines.map(|line| format!("{}\n", line.words)).collect::<String>())
        }
        Content::Tables(set) => {
            let tables = set.fitted(TableRoom::Page).iter().map(|one| table(one, heading));
            tables.reduce(|above, next| above + "\n" + &next)?
        }
        Content::Picture(picture) => {
            let format = [Format::Png, Format::Svg].into_iter().find(|&one| formats.has(one))?;
            format!("![{}]({})\n", markdown(&picture.wide().title), url(&picture.file(format)))
        }
        Content::Heading(_) | Content::Offer(_) => return None,
    })
}

/// `heading` is that of the section that it stands in, if any.
pub fn table(table: &ReportTable, heading: &str) -> String {
    let words = |prose: &Prose| prose.words.clone();
    let line = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| markdown(cell)).join(" | "))
    };
    let rule = |column| if table.is_text(column) { " :-- |" } else { " --: |" };
    let mut body = line(&flat_header(table, &words));
    body += &format!("|{}\n", (0..table.header.len()).map(rule).collect::<String>());
    body.extend(rows(table, &words, false).iter().map(line));

    let ([title, about], note) = (table.caption(heading), table.notes_with_setup());
    let title = (!title.is_empty()).then(|| format!("### {}\n", markdown(title)));
    let [about, note] = [about, &note].map(|text| (!text.is_empty()).then(|| paragraph(text)));
    [title, about, Some(body), note].into_iter().flatten().join("\n")
}

fn paragraph(text: &str) -> String {
    markdown_paragraph(text) + "\n"
}

fn card(card: &StatCard) -> String {
    let about = card.about.iter().map(|text| format!("*{}*\n", markdown(text)));
    let stats = (!card.stats.is_empty()).then(|| table(&card.stat_table(), ""));
    let name = format!("### {}\n", markdown(&card.name));
    [name].into_iter().chain(about).chain(stats).chain(card.entries.iter().map(run_in)).join("\n")
}

fn run_in(RunIn { name, text }: &RunIn) -> String {
    if name.is_empty() {
        paragraph(text)
    } else {
        format!("**{}** {}\n", markdown(name), markdown(text))
    }
}

fn verdicts(claim: &ClaimText, is_appendix: bool) -> String {
    let mut text =
        format!("**{}**\n\n{}", markdown(&claim.says), markdown_paragraph(&claim.meaning));
    if !is_appendix {
        text += &format!(" ({})", markdown(&claim.expect));
    }
    text += "\n\n";
    for finding in &claim.findings {
        let dot = if finding.scope.is_empty() { "" } else { " · " };
        let (scope, details) = (markdown(&finding.scope), markdown(&finding.details.join(" ")));
        text += &format!("- **{}**{dot}{scope}. {details}\n", finding.label);
    }
    text
}

fn list(ItemList { title, groups, joint }: &ItemList) -> String {
    let line = |ItemGroup { name, items }: &ItemGroup| {
        let items: Vec<_> = items.iter().map(|item| &*item.words).collect();
        format!("- {}", paragraph(&format!("{} {}", name.words, items.join(&format!("{joint} ")))))
    };
    format!("{}\n{}", paragraph(title), groups.iter().map(line).collect::<String>())
}

/// The fence is longer than any run of backticks within.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", code.trim_end())
}
