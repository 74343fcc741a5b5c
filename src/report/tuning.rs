//! What `tune` found, in words.

use super::escape::plain;
use super::figures::TRIALS;
use super::sheet::{TextTable, aligned};
use super::words::{Words, say};
use super::{Candidate, Tuning, setup};
use crate::study::results::Verdict;
use crate::study::tune::{Extreme, Goal, Rank, Row, Search, Tuned};
use crate::text::{Label, Noun};

const SETTINGS: Noun = Noun(["setting", "settings"], ["сочетание", "сочетания", "сочетаний"]);
const OTHERS: Noun = Noun(["other", "others"], SETTINGS.1);

fn rank_name(rank: Rank) -> Label {
    match rank {
        Rank::Best => Label::new("best", "лучшее"),
        Rank::Tied => Label::new("tied", "наравне"),
        Rank::Worse => Label::new("worse", "хуже"),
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
            verdict: rank_name(row.rank).english,
        });
        let (axes, varied) = (search.experiment.axes.clone(), search.paths.clone());
        Self { axes, varied, candidates: candidates.collect() }
    }
}

pub fn terminal(search: &Search, typed_goal: &str, cells: &[Tuned]) -> String {
    let (experiment, words) = (search.experiment, Words::for_terminal(search.experiment));
    let (goal, precision) = (plain(typed_goal), words.number(&search.precision.to_string()));
    let mut text = setup::heading(experiment, &search.paths);
    text += &say!(
        words,
        "Goal: {goal}, to a precision of {precision}\n\n",
        "Цель: `{goal}`, с точностью {precision}\n\n"
    );
    for (tuned, number) in cells.iter().zip(1..) {
        if !experiment.axes.is_empty() {
            let place = words.place(experiment, number - 1);
            text += &say!(words, "Cell {number}: {place}\n\n", "Ячейка {number}: {place}\n\n");
        }
        let TextTable { header, rows, labels, .. } = table(search, tuned, words);
        let (table, preset) =
            (aligned(&header, &rows, labels), tuned.preset.text(words.language()));
        text += &format!("{table}\n{}\n\n{preset}\n", conclusion(&search.goal, &tuned.rows, words));
    }
    text + &effort(cells, words)
}

pub fn effort(cells: &[Tuned], words: Words) -> String {
    let total = |count: fn(&Tuned) -> u64| cells.iter().map(count).sum::<u64>();
    let (all, solved) = (total(|own| own.rows.len() as u64), total(|own| own.solved as u64));
    let mut text = String::new();
    if solved > 0 {
        let settings = words.counted(solved, SETTINGS);
        text += &say!(words, "Solved {settings} exactly.\n", "Решено точно: {settings}.\n");
    }
    if solved < all {
        let trials = words.counted(total(|own| own.trials), TRIALS);
        let settings = words.counted(all - solved, SETTINGS);
        text +=
            &say!(words, "Played {trials} on {settings}.\n", "Сыграно: {trials} на {settings}.\n");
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
        labels.chain(values).chain([words.label(rank_name(row.rank))]).collect()
    };
    TextTable {
        header: paths.chain(metrics).chain([say!(words, "verdict", "итог")]).collect(),
        rows: tuned.shortlist.iter().map(|(at, _)| line(&tuned.rows[*at])).collect(),
        labels: search.paths.len(),
        ..TextTable::default()
    }
}

pub fn conclusion(goal: &Goal, rows: &[Row], words: Words) -> String {
    let best = &rows[0];
    let furthest = |Extreme { metric, is_highest }: &Extreme| {
        let (key, name) = (plain(metric), words.metric(metric));
        let end = if *is_highest {
            words.pick("highest", "наибольшее")
        } else {
            words.pick("lowest", "наименьшее")
        };
        say!(
            words,
            "The best setting has the {end} `{key}`",
            "У лучшего сочетания {end} значение «{name}»"
        )
    };
    let mut text = match (goal.certainty(&best.metrics), goal.extreme(), best.reached) {
        (Some(own), ..)
            if best.metrics[0].evidence.interval().reach() > 0.0
                || best.reached == Verdict::Fails =>
        {
            let (what, word) = match own.is_highest {
                true => (words.pick("certain", "неизбежным"), "max"),
                false => (words.pick("impossible", "невозможным"), "min"),
            };
            let metric = plain(&own.metric);
            furthest(&own)
                + &say!(
                    words,
                    ", but none is shown to make it {what}.\n--goal \"{word} {metric}\" asks for just that.",
                    ", но не доказано, что хоть одно делает этот исход {what}.\nИменно такое сочетание ищет `--goal \"{word} {metric}\"`.",
                )
        }
        (_, Some(own), Verdict::Holds) if goal.metrics.len() == 1 => furthest(own) + ".",
        (_, Some(own), Verdict::Holds) => {
            furthest(own)
                + words.pick(
                    " that the rest of the goal allows.",
                    " из тех, что допускает остальная часть цели.",
                )
        }
        (.., Verdict::Holds) => {
            say!(words, "The best setting reaches the goal.", "Лучшее сочетание достигает цели.")
        }
        (.., Verdict::Fails) => say!(
            words,
            "No setting reaches the goal. The best is the nearest.",
            "Ни одно сочетание не достигает цели. Лучшее ближе всех к ней.",
        ),
        (.., Verdict::Undecided) => say!(
            words,
            "The best setting is on the edge of the goal; a finer --precision may settle it.",
            "Лучшее сочетание на грани цели; вопрос может решить меньшее значение --precision.",
        ),
    };
    let ties = || rows.iter().filter(|row| row.rank == Rank::Tied);
    if let count @ 1.. = ties().count() {
        let others = words.counted(count as u64, OTHERS);
        text += &say!(words, " It ties with {others}.", " Наравне с ним ещё {others}.");
    }
    let on_the_edge = ties().filter(|row| row.reached == Verdict::Undecided).count();
    if best.reached == Verdict::Holds && on_the_edge > 0 {
        text += &say!(
            words,
            "\nOn the edge of the goal: {on_the_edge} of those. A finer --precision may settle it.",
            "\nИз них на грани цели: {on_the_edge}. Вопрос может решить меньшее значение --precision.",
        );
    }
    text
}
