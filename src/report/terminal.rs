//! What a run prints: its answer, and the verdicts.

use indexmap::IndexMap;

use super::setup::{self, LINE};
use super::table::{Room, Wide};
use super::words::Words;
use super::{assumptions, defaults, escape, policy, verdicts};
use crate::study::results::Results;
use crate::text::text;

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
            Err(error) => words.say(&text!("The table can't be shown: {error}\n", error)),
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
    let mut text = words.say(&text!("Rulings and assumed values in force:"));
    if words.is_russian() {
        // Keys are English words.
        let said =
            results.assumptions.iter().map(|own| format!(" {}", assumptions::sentence(words, own)));
        return format!("{text}\n{}", wrapped(" ", said));
    }
    let mut tables: IndexMap<&str, Vec<String>> = IndexMap::new();
    for assumption in &results.assumptions {
        let (path, value) = (&assumption.path, assumption.value());
        let (table, key) = path.rsplit_once('.').unwrap_or(("", path));
        tables.entry(table).or_default().push(escape::plain(&format!("{key} = {value}")));
    }
    for (table, keys) in tables {
        let start = if table.is_empty() { " ".to_owned() } else { format!("  [{table}]") };
        let lines = wrapped(&start, keys.iter().map(|key| format!(" {key},")));
        text += &format!("\n{}", lines.trim_end_matches([',', '\n']));
    }
    text + "\n"
}

/// Each part has a space before it and a mark after, which don't count towards a line's length.
fn wrapped(start: &str, parts: impl Iterator<Item = String>) -> String {
    let (mut text, mut line) = (String::new(), start.to_owned());
    for part in parts {
        if !line.trim().is_empty() && line.chars().count() + part.chars().count() > LINE + 2 {
            text += &(std::mem::replace(&mut line, "   ".to_owned()) + "\n");
        }
        line += &part;
    }
    text + &line + "\n"
}
