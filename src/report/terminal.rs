//! What a run prints: its answer, and the verdicts.

use indexmap::IndexMap;

use super::setup::{self, LINE};
use super::table::{Room, Wide};
use super::words::{Words, say};
use super::{defaults, escape, policy, verdicts};
use crate::spec::Assumption;
use crate::study::results::Results;

pub fn terminal(results: &Results) -> String {
    let words = Words::of(results);
    let mut parts = vec![setup::lines(&results.title, &setup::of_run(results))];
    let readings: String = results.readings.iter().map(|line| escape::plain(line) + "\n").collect();
    parts.extend((!readings.is_empty()).then_some(readings));
    for table in
        [Some(defaults::answer(results)), defaults::best_play_table(results)].iter().flatten()
    {
        parts.push(match Wide::new(results, table, Room::TERMINAL) {
            Ok(wide) => wide.sheet().grouped().terminal(),
            Err(error) => format!("The table can't be shown: {error}\n"),
        });
    }
    parts.extend(policy::sheets(results, 1).iter().map(policy::briefly));
    parts.extend(super::smart::terminal(results));
    for claim in verdicts::claims(results) {
        let mut text = format!("{}  [{}]\n", claim.says, claim.expect);
        for finding in claim.findings {
            let heading =
                format!("  {}  {}", verdicts::label(finding.verdict, words), finding.scope);
            text += &format!("{}\n", heading.trim_end());
            text.extend(finding.details.iter().map(|detail| format!("      {detail}\n")));
        }
        parts.push(text);
    }
    if results.kind.highlights.lists_assumptions {
        parts.push(assumptions(results, words));
    }
    parts.join("\n")
}

/// The keys of each table on a line or two, since there may be dozens.
fn assumptions(results: &Results, words: Words) -> String {
    let mut tables: IndexMap<&str, Vec<String>> = IndexMap::new();
    for Assumption { path, value, .. } in &results.assumptions {
        let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
        tables.entry(table).or_default().push(escape::plain(&format!("{key} = {value}")));
    }
    let mut text =
        say!(words, "Rulings and assumed values in force:", "Действующие трактовки и допущения:");
    for (table, keys) in tables {
        let mut line = if table.is_empty() { " ".to_owned() } else { format!("  [{table}]") };
        for key in keys {
            if line.chars().count() + key.chars().count() > LINE {
                text += &format!("\n{}", std::mem::replace(&mut line, "   ".to_owned()));
            }
            line += &format!(" {key},");
        }
        text += &format!("\n{}", line.trim_end_matches(','));
    }
    text + "\n"
}
