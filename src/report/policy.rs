//! Best play's policy: what to do in the situations that come up most.

use polars::prelude::{DataFrame, PolarsResult};

use super::digits::Reading;
use super::frames::{Reader, axis_columns, frame, numbers, optional_texts};
use super::sheet::Sheet;
use super::words::{Words, capitalised, say};
use crate::results::{Advice, BestPlay, Results};

/// The situations that a table for people lists.
const SITUATIONS: usize = 15;
/// Those that the terminal lists.
const BRIEF: usize = 5;

type Part = fn(&Advice) -> &[(String, String)];
const SITUATION: Part = |advice| &advice.situation;
const DECISION: Part = |advice| &advice.decision;

/// Every piece of advice, as in `policy.csv`.
pub fn long(results: &Results) -> PolarsResult<DataFrame> {
    let rows: Vec<(usize, &Advice)> = (results.best_play.iter())
        .flat_map(|best| best.advice.iter().map(|advice| (best.cell, advice)))
        .collect();
    let all = || rows.iter().map(|row| row.1);
    let mut columns =
        axis_columns(&results.axes, rows.iter().map(|row| row.0), Reader::Spreadsheet);
    for (prefix, part) in [("when", SITUATION), ("do", DECISION)] {
        for name in names(all(), part) {
            let values = all().map(|advice| find(part(advice), name));
            columns.push(optional_texts(&format!("{prefix}.{name}"), values, Reader::Spreadsheet));
        }
    }
    columns.push(numbers("reached", all().map(|advice| advice.reached)));
    columns.push(numbers("win", all().map(|advice| advice.win)));
    frame(columns)
}

/// Tables for up to `most` cells: those where best play gains most, in the sweep's order.
pub fn sheets(results: &Results, most: usize) -> Vec<Sheet> {
    let mut chosen: Vec<_> =
        results.best_play.iter().filter(|one| !one.advice.is_empty()).collect();
    let is_partial = chosen.len() > most;
    chosen.sort_by(|a, b| (b.best_win - b.default_win).total_cmp(&(a.best_win - a.default_win)));
    chosen.truncate(most);
    chosen.sort_by_key(|best| best.cell);
    chosen.into_iter().map(|best| sheet(results, best, is_partial)).collect()
}

fn sheet(results: &Results, best: &BestPlay, is_partial: bool) -> Sheet {
    let words = Words::of(results);
    let shown = &best.advice[..best.advice.len().min(SITUATIONS)];
    let facts = names(shown.iter(), SITUATION);
    let chance = |value| words.number(&Reading::certain(value, true).rounded());
    let row = |advice: &Advice| {
        let fact = |name: &&str| {
            find(&advice.situation, name).map_or("–".into(), |fact| unbroken(&words.phrase(fact)))
        };
        let reached = words.number(&Reading::certain(advice.reached, false).rounded());
        facts
            .iter()
            .map(fact)
            .chain([decision(advice, words), reached, chance(advice.win)])
            .collect()
    };
    let mut header: Vec<String> = facts.iter().map(|name| words.path(name)).collect();
    header.extend([
        say!(words, "What to do", "Что делать"),
        say!(words, "Times a fight", "Раз за бой"),
        say!(words, "Win from here", "Победа отсюда"),
    ]);
    let (with, without) = (chance(best.best_win), chance(best.default_win));
    let mut note = say!(
        words,
        "Best play wins {with}, and the default tactics {without}. These are the situations that come up most.",
        "Победа при лучшей игре: {with}, при обычной тактике: {without}. Показаны самые частые ситуации.",
    );
    if is_partial {
        note +=
            &say!(words, " policy.csv has the other cases.", " Остальные случаи — в policy.csv.");
    }
    Sheet {
        title: say!(words, "How to play it", "Как играть"),
        about: words.cell(&results.axes, best.cell),
        labels: facts.len() + 1,
        rows: shown.iter().map(row).collect(),
        header,
        note,
        ..Sheet::default()
    }
}

/// Such as "all-out → thug 2, spend Willpower".
fn decision(advice: &Advice, words: Words) -> String {
    let mut text = String::new();
    for (question, answer) in advice.decision.iter().filter(|(_, answer)| answer != "no") {
        // Where several groups play best, a question ends with whose it is.
        let (topic, whose) = question.split_at(question.find(" (").unwrap_or(question.len()));
        let answer = unbroken(&words.phrase(answer));
        let (gap, part) = match topic {
            "action" => ("; ", answer),
            "target" => (" → ", answer),
            "willpower" => (", ", say!(words, "spend Willpower", "потратить Силу воли")),
            "willpower for the round" => {
                let on = capitalised(&answer);
                (", ", say!(words, "Willpower on {on}", "Сила воли: {on}"))
            }
            "draw" => (", ", words.name(topic)),
            _ => (", ", format!("{}: {answer}", words.path(topic).to_lowercase())),
        };
        text.extend([if text.is_empty() { "" } else { gap }, &part, whose]);
    }
    if text.is_empty() {
        say!(words, "spend nothing", "ничего не тратить")
    } else {
        text
    }
}

/// Ties each number to its words, so that a narrow column never parts "thug" from "2".
fn unbroken(text: &str) -> String {
    let tie =
        |text: String, next: char| text.replace(&format!(" {next}"), &format!("\u{a0}{next}"));
    ('0'..='9').fold(text.replace(" HP", "\u{a0}HP"), tie)
}

/// A table's first rows as a list, since its rows are too long for a terminal.
pub fn briefly(sheet: &Sheet) -> String {
    let (facts, heading) = (sheet.labels - 1, [sheet.title.as_str(), &sheet.about].join(" · "));
    let mut text = format!("{}\n\n", heading.trim_end_matches([' ', '·']));
    for row in sheet.rows.iter().take(BRIEF) {
        let pairs = sheet.header.iter().zip(row).map(|(name, value)| format!("{name}: {value}"));
        let pairs: Vec<String> = pairs.collect();
        let (situation, win) = (pairs[..facts].join(" · "), &pairs[pairs.len() - 1]);
        text += &format!("  {situation}\n      {}  ({win})\n", row[facts]);
    }
    text + "\n" + &sheet.note + "\n"
}

/// Every name that a part of any advice has, in the order first met.
fn names<'a>(advice: impl Iterator<Item = &'a Advice>, part: Part) -> Vec<&'a str> {
    let all = advice.flat_map(part).map(|(name, _)| name.as_str());
    all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

fn find<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    pairs.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
}
