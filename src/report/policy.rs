//! Best play's policy: what to do in the situations that come up most.

use indexmap::IndexSet;

use super::data::{Dataset, Datum, DatumKind};
use super::digits::Estimate;
use super::table::{ReportTable, TableCell, TableRoom, TableStyle};
use super::words::{Words, sentences};
use crate::engine::{Advice, BestPlay};
use crate::order::Order;
use crate::program::Topic;
use crate::study::results::RunResults;
use crate::text::{Text, text};

/// Every piece of advice, as in `policy.csv`.
pub fn dataset(results: &RunResults) -> Dataset<'_> {
    let all = || results.best_play.iter().flat_map(|(_, best)| &best.advice);
    let topics = topics(all());
    let decisions = all().flat_map(|advice| &advice.decision);
    let questions: IndexSet<_> = decisions.map(|(question, _)| &question.name).collect();
    let names = topics.iter().map(|topic| format!("when.{}", topic.name));
    let names: Vec<_> = names.chain(questions.iter().map(|name| format!("do.{name}"))).collect();
    let columns: [(_, &[&str]); _] = [
        (DatumKind::Text, &names.iter().map(String::as_str).collect::<Vec<_>>()),
        (DatumKind::Number, &["reached", &results.cells[0].objective().name]),
    ];
    Dataset::new(&results.axes, &columns, &results.best_play, move |_, (cell, best), row| {
        for advice in &best.advice {
            let facts: Vec<_> =
                topics.iter().map(|topic| fact_on(advice, topic).map(Text::english)).collect();
            let answers = questions.iter().map(|&name| {
                let (question, taken) =
                    advice.decision.iter().find(|(asked, _)| asked.name == *name)?;
                Some(&*question.options[*taken].name)
            });
            let texts = facts.iter().map(Option::as_deref).chain(answers).map(Datum::from);
            let numbers = [advice.reached, advice.win].map(Datum::Number);
            row(*cell, &texts.chain(numbers).collect::<Vec<_>>());
        }
    })
}

/// Tables for the cells where best play gains most, in the sweep's order.
pub fn tables(results: &RunResults, room: TableRoom) -> Vec<ReportTable> {
    let (cells, situations) = if room == TableRoom::Terminal { (1, 5) } else { (4, 15) };
    let mut chosen: Vec<_> =
        results.best_play.iter().filter(|(_, best)| !best.advice.is_empty()).collect();
    let is_partial = chosen.len() > cells;
    let gain = |best: &BestPlay| best.best_win - best.default_win;
    chosen.order_by(|a, b| gain(&b.1).total_cmp(&gain(&a.1)));
    chosen.truncate(cells);
    chosen.order_by_key(|(cell, _)| *cell);
    let table =
        |(cell, best): &(usize, BestPlay)| table(results, *cell, best, situations, is_partial);
    chosen.into_iter().map(table).collect()
}

fn table(
    results: &RunResults,
    cell: usize,
    best: &BestPlay,
    most: usize,
    is_partial: bool,
) -> ReportTable {
    let words = Words::of(results);
    let shown = &best.advice[..best.advice.len().min(most)];
    let facts = topics(shown.iter());
    let row = |advice: &Advice| {
        let fact = |topic: &Topic| match fact_on(advice, topic) {
            Some(fact) => TableCell::text(unbroken(fact, words)),
            None => TableCell::missing(),
        };
        let numbers = [Estimate::certain(advice.reached, false), Estimate::unbounded(advice.win)];
        let labels = facts.iter().map(fact).chain([TableCell::text(decision(advice, words))]);
        labels.chain(numbers.map(|number| TableCell::estimate(words, number))).collect()
    };
    let mut header: Vec<_> = facts.iter().map(|topic| topic.label.clone()).collect();
    header.extend([text!("What to do"), text!("Times a fight"), text!("Win from here")]);
    let [with, without] = [best.best_win, best.default_win]
        .map(|chance| words.number(&Estimate::unbounded(chance).rounded()));
    let note = text!(
        "Best play wins {with}, and the default tactics {without}. These are the situations that come up most.",
        with,
        without
    );
    let elsewhere = words.say_if(is_partial, &text!("policy.csv has the other cases."));
    ReportTable {
        title: words.say(&text!("How to play it")),
        about: words.cell(&results.axes, cell),
        header: words.header(&header),
        labels: facts.len() + 1,
        rows: shown.iter().map(row).collect(),
        note: sentences([words.say(&note), elsewhere]),
        setup: super::setup::of_run(results),
        style: TableStyle::Situations,
        ..ReportTable::default()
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
fn unbroken(fact: &Text, words: Words) -> String {
    let (mut text, mut is_after_number) = (String::new(), false);
    words.spell(fact, &mut |piece, said| {
        let is_number = matches!(piece, Text::Number { .. });
        if is_number && text.ends_with(' ') {
            text.replace_range(text.len() - 1.., "\u{a0}");
        }
        match said.strip_prefix(' ').filter(|_| is_after_number) {
            Some(rest) => text.extend(["\u{a0}", rest]),
            None => text += said,
        }
        is_after_number = is_number;
    });
    text
}

/// What any of the advice has a fact on, in the order first met.
fn topics<'a>(advice: impl Iterator<Item = &'a Advice>) -> IndexSet<Topic> {
    advice.flat_map(|advice| &advice.situation).map(|(topic, _)| *topic).collect()
}

fn fact_on<'a>(advice: &'a Advice, wanted: &Topic) -> Option<&'a Text> {
    advice.situation.iter().find(|(topic, _)| topic == wanted).map(|(_, fact)| fact)
}
