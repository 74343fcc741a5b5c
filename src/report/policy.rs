//! Best play's policy: what to do in the situations that come up most.

use indexmap::IndexSet;
use polars::prelude::{DataFrame, PolarsResult};

use super::digits::Estimate;
use super::frames::{Audience, axis_columns, frame, numbers, optional_texts};
use super::sheet::TextTable;
use super::words::Words;
use crate::engine::{Advice, BestPlay};
use crate::order::Order;
use crate::program::Topic;
use crate::study::results::Results;
use crate::text::{Text, text};

/// The situations that a table for people lists.
const SITUATIONS: usize = 15;
/// Those that the terminal lists.
const BRIEF: usize = 5;

/// Every piece of advice, as in `policy.csv`.
pub fn long(results: &Results) -> PolarsResult<DataFrame> {
    let rows: Vec<(usize, &Advice)> = (results.best_play.iter())
        .flat_map(|(cell, best)| best.advice.iter().map(|advice| (*cell, advice)))
        .collect();
    let all = || rows.iter().map(|row| row.1);
    let mut columns =
        axis_columns(&results.axes, rows.iter().map(|row| row.0), Audience::Spreadsheet);
    for topic in topics(all()) {
        let facts = all().map(|advice| fact_on(advice, &topic).map(Text::english));
        columns.push(optional_texts(&format!("when.{}", topic.name), facts, Audience::Spreadsheet));
    }
    let questions = all().flat_map(|advice| &advice.decision).map(|(question, _)| &question.name);
    for name in questions.collect::<IndexSet<_>>() {
        let answers = all().map(|advice| {
            let (question, taken) = advice.decision.iter().find(|(own, _)| own.name == *name)?;
            Some(&question.options[*taken].name)
        });
        columns.push(optional_texts(&format!("do.{name}"), answers, Audience::Spreadsheet));
    }
    columns.push(numbers("reached", all().map(|advice| advice.reached)));
    columns.push(numbers(&results.cells[0].objective().name, all().map(|advice| advice.win)));
    frame(columns)
}

/// Tables for up to `most` cells: those where best play gains most, in the sweep's order.
pub fn sheets(results: &Results, most: usize) -> Vec<TextTable> {
    let mut chosen: Vec<_> =
        results.best_play.iter().filter(|(_, one)| !one.advice.is_empty()).collect();
    let is_partial = chosen.len() > most;
    chosen.order_by(|(_, a), (_, b)| {
        (b.best_win - b.default_win).total_cmp(&(a.best_win - a.default_win))
    });
    chosen.truncate(most);
    chosen.order_by_key(|(cell, _)| *cell);
    chosen.into_iter().map(|(cell, best)| sheet(results, *cell, best, is_partial)).collect()
}

fn sheet(results: &Results, cell: usize, best: &BestPlay, is_partial: bool) -> TextTable {
    let words = Words::of(results);
    let shown = &best.advice[..best.advice.len().min(SITUATIONS)];
    let facts = topics(shown.iter());
    let chance = |value| words.number(&Estimate::unbounded(value).rounded());
    let row = |advice: &Advice| {
        let fact = |topic: &Topic| {
            fact_on(advice, topic).map_or("–".into(), |fact| unbroken(fact, words))
        };
        let reached = words.number(&Estimate::certain(advice.reached, false).rounded());
        facts
            .iter()
            .map(fact)
            .chain([decision(advice, words), reached, chance(advice.win)])
            .collect()
    };
    let mut header: Vec<String> = facts.iter().map(|topic| words.say(topic.label)).collect();
    header.extend([
        words.say(&text!("What to do")),
        words.say(&text!("Times a fight")),
        words.say(&text!("Win from here")),
    ]);
    let (with, without) = (chance(best.best_win), chance(best.default_win));
    let mut note = words.say(&text!("Best play wins {with}, and the default tactics {without}. These are the situations that come up most.", with, without));
    if is_partial {
        note += &words.say(&text!(" policy.csv has the other cases."));
    }
    TextTable {
        title: words.say(&text!("How to play it")),
        about: words.cell(&results.axes, cell),
        labels: facts.len() + 1,
        rows: shown.iter().map(row).collect(),
        header,
        note,
        setup: super::setup::of_run(results),
        ..TextTable::default()
    }
}

/// Such as "all-out → thug 2, spend Willpower".
fn decision(advice: &Advice, words: Words) -> String {
    let answers =
        advice.decision.iter().map(|(question, taken)| (question, &question.options[*taken]));
    let mut text = String::new();
    for (question, answer) in answers.clone().filter(|(_, answer)| !answer.is_idle) {
        text += if text.is_empty() { "" } else { question.joiner };
        text += &unbroken(&answer.advice, words);
        text.extend(question.whose.iter().map(|whose| format!(" ({})", words.say(whose))));
    }
    match answers.clone().next() {
        Some((_, idle)) if text.is_empty() => words.say(&idle.advice),
        _ => text,
    }
}

/// Ties each number to its words, so that a narrow column never parts "thug" from "2".
fn unbroken(phrase: &Text, words: Words) -> String {
    let (mut text, mut is_after_number) = (String::new(), false);
    words.spell(phrase, &mut |piece, said| {
        let (mut own, is_number) = (said.to_owned(), matches!(piece, Text::Number { .. }));
        if is_number && text.ends_with(' ') {
            text.pop();
            text.push('\u{a0}');
        } else if is_after_number && own.starts_with(' ') {
            own = own.replacen(' ', "\u{a0}", 1);
        }
        text += &own;
        is_after_number = is_number;
    });
    text
}

/// What any of the advice has a fact on, in the order first met.
fn topics<'a>(advice: impl Iterator<Item = &'a Advice>) -> IndexSet<Topic> {
    advice.flat_map(|own| &own.situation).map(|(topic, _)| *topic).collect()
}

fn fact_on<'a>(advice: &'a Advice, topic: &Topic) -> Option<&'a Text> {
    advice.situation.iter().find(|(own, _)| own == topic).map(|(_, fact)| fact)
}

/// A table's first rows as a list, since its rows are too long for a terminal.
pub fn briefly(sheet: &TextTable) -> String {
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
