//! What `tune` found, in words.

use super::escape::plain;
use super::sheet::{TextTable, aligned};
use super::words::Words;
use super::{Candidate, Tuning, setup};
use crate::study::results::Verdict;
use crate::study::tune::{Extreme, Goal, Rank, Row, Search, Tuned};
use crate::text::{Text, text};

fn rank_name(rank: Rank) -> Text {
    match rank {
        Rank::Best => text!("best"),
        Rank::Tied => text!("tied"),
        Rank::Worse => text!("worse"),
    }
}

impl Tuning {
    pub fn new(search: &Search, cells: &[Tuned]) -> Self {
        let rows = cells
            .iter()
            .enumerate()
            .flat_map(|(cell, own)| own.rows.iter().map(move |row| (cell, row)));
        let candidates = rows.map(|(cell, row)| Candidate {
            cell,
            settings: row.labels.clone(),
            measured: row.metrics[0].evidence.interval(),
            verdict: rank_name(row.rank).english(),
        });
        let (axes, varied) = (search.experiment.axes.clone(), search.paths.clone());
        Self { axes, varied, candidates: candidates.collect() }
    }
}

pub fn terminal(search: &Search, typed_goal: &str, cells: &[Tuned]) -> String {
    let (experiment, words) = (search.experiment, Words::for_terminal(search.experiment));
    let (goal, precision) = (plain(typed_goal), words.number(&search.precision.to_string()));
    let mut text = setup::heading(experiment, &search.paths);
    text += &words.say(&text!("Goal: {goal}, to a precision of {precision}\n\n", goal, precision));
    for (tuned, number) in cells.iter().zip(1..) {
        if !experiment.axes.is_empty() {
            let place = words.place(experiment, number - 1);
            text += &words.say(&text!("Cell {number}: {place}\n\n", number, place));
        }
        let TextTable { header, rows, labels, .. } = table(search, tuned, words);
        let (table, preset) = (aligned(&header, &rows, labels), tuned.preset.say(words.language()));
        text += &format!("{table}\n{}\n\n{preset}\n", conclusion(&search.goal, &tuned.rows, words));
    }
    text + &effort(cells, words)
}

pub fn effort(cells: &[Tuned], words: Words) -> String {
    let total = |count: fn(&Tuned) -> u64| cells.iter().map(count).sum::<u64>();
    let (all, solved) = (total(|own| own.rows.len() as u64), total(|own| own.solved as u64));
    let mut text = String::new();
    if solved > 0 {
        let settings = Text::count(solved);
        text += &words
            .say(&text!("Solved {settings} {settings|setting|settings} exactly.\n", settings));
    }
    if solved < all {
        let trials = Text::count(total(|own| own.trials));
        let settings = Text::count(all - solved);
        text += &words.say(&text!(
            "Played {trials} {trials|trial|trials} on {settings} {settings|setting|settings}.\n",
            trials,
            settings
        ));
    }
    text
}

/// A row for each of the shortlist.
pub fn table(search: &Search, tuned: &Tuned, words: Words) -> TextTable {
    let paths = search.paths.iter().map(|own| words.or_key(own, || words.path(own)));
    let metrics =
        tuned.rows[0].metrics.iter().map(|own| words.or_key(&own.name, || words.metric(&own.name)));
    let line = |row: &Row| {
        let labels = row.labels.iter().map(|own| {
            words.or_key(own, || {
                own.split('+').map(|name| words.name(name)).collect::<Vec<_>>().join("+")
            })
        });
        let values = row
            .metrics
            .iter()
            .map(|own| words.measured(own.evidence.interval(), own.is_chance, false));
        labels.chain(values).chain([words.say(&rank_name(row.rank))]).collect()
    };
    TextTable {
        header: paths.chain(metrics).chain([words.say(&text!("verdict"))]).collect(),
        rows: tuned.shortlist.iter().map(|(at, _)| line(&tuned.rows[*at])).collect(),
        labels: search.paths.len(),
        ..TextTable::default()
    }
}

pub fn conclusion(goal: &Goal, rows: &[Row], words: Words) -> String {
    let best = &rows[0];
    let furthest = |Extreme { metric, is_highest }: &Extreme| {
        let name = Text::glossed(
            format_args!("`{}`", plain(metric)),
            text!("“{name}”", name = words.metric(metric)),
        );
        let end =
            if *is_highest { words.say(&text!("highest")) } else { words.say(&text!("lowest")) };
        words.say(&text!("The best setting has the {end} {name}", end, name))
    };
    let mut text = match (goal.certainty(&best.metrics), goal.extreme(), best.reached) {
        (Some(own), ..)
            if best.metrics[0].evidence.interval().reach() > 0.0
                || best.reached == Verdict::Fails =>
        {
            let (what, word) = match own.is_highest {
                true => (words.say(&text!("certain")), "max"),
                false => (words.say(&text!("impossible")), "min"),
            };
            let metric = plain(&own.metric);
            furthest(&own)
                + &words.say(&text!(", but none is shown to make it {what}.\n--goal \"{word} {metric}\" asks for just that.", what, word, metric))
        }
        (_, Some(own), Verdict::Holds) if goal.metrics.len() == 1 => furthest(own) + ".",
        (_, Some(own), Verdict::Holds) => {
            furthest(own) + &words.say(&text!(" that the rest of the goal allows."))
        }
        (.., Verdict::Holds) => words.say(&text!("The best setting reaches the goal.")),
        (.., Verdict::Fails) => {
            words.say(&text!("No setting reaches the goal. The best is the nearest."))
        }
        (.., Verdict::Undecided) => words.say(&text!(
            "The best setting is on the edge of the goal; a finer --precision may settle it."
        )),
    };
    let ties = || rows.iter().filter(|row| row.rank == Rank::Tied);
    if let count @ 1.. = ties().count() {
        let others = Text::count(count as u64);
        text += &words.say(&text!(" It ties with {others} {others|other|others}.", others));
    }
    let on_the_edge = ties().filter(|row| row.reached == Verdict::Undecided).count();
    if best.reached == Verdict::Holds && on_the_edge > 0 {
        text += &words.say(&text!(
            "\nOn the edge of the goal: {on_the_edge} of those. A finer --precision may settle it.",
            on_the_edge
        ));
    }
    text
}
