//! What `weigh` found, in words.

use indexmap::IndexMap;

use super::chart::change_name;
use super::sheet::{TextTable, aligned};
use super::words::Words;
use super::{Weights, setup};
use crate::order::Order;
use crate::study::weigh::{NO_EFFECT, Scope, Weighed, Worth};
use crate::text::{Text, text};

const LINE_LENGTH: usize = 100;

impl Weights {
    pub fn new(scope: &Scope, weighed: &[Weighed]) -> Self {
        let experiment = scope.experiment;
        Self {
            title: experiment.title().to_owned(),
            setup: setup::of_experiment(experiment, &[]),
            kind: experiment.kind,
            language: experiment.head.heading.language,
            metric: scope.metric.clone(),
            is_chance: scope.is_chance,
            axes: scope.axes.clone(),
            worths: weighed.iter().map(|own| own.worths.clone()).collect(),
        }
    }
}

pub fn terminal(scope: &Scope, weighed: &[Weighed]) -> String {
    let (experiment, words) = (scope.experiment, Words::for_terminal(scope.experiment));
    let mut text = setup::heading(experiment, &[]) + "\n";
    for (&cell, weighed) in scope.cells.iter().zip(weighed) {
        if !experiment.axes.is_empty() {
            let (number, place) = (cell + 1, words.place(experiment, cell));
            text += &words.say(&text!("Cell {number}: {place}\n", number, place));
        }
        text += &(opening(scope, weighed, words) + "\n\n");
        let TextTable { header, rows, labels, .. } = table(scope, weighed, words);
        if !rows.is_empty() {
            text += &(aligned(&header, &rows, labels) + "\n");
        }
        let unseen = weighed.worths.iter().filter(|own| own.delta.value == 0.0);
        let (idle, unseen): (Vec<_>, Vec<_>) = unseen.partition(|own| own.delta == NO_EFFECT);
        text += &listing(&words.say(&text!("These have no effect:")), &idle, words);
        let heading = words.say(&text!("These showed no effect in the trials played:"));
        text += &(listing(&heading, &unseen, words) + &effort(weighed, words) + "\n\n");
    }
    text
}

pub fn opening(scope: &Scope, weighed: &Weighed, words: Words) -> String {
    let base = words.measured(weighed.base.interval(), scope.is_chance, false);
    let metric = words.or_key(&scope.metric, || words.metric(&scope.metric));
    let unit = words.say(&text!(" Changes are in percentage points."));
    words.say(&text!("As it stands, {metric} is {base}.", metric, base))
        + if scope.is_chance { &unit } else { "" }
}

pub fn effort(weighed: &Weighed, words: Words) -> String {
    let trials = text!("{trials} {trials|trial|trials}", trials = Text::count(weighed.trials));
    match weighed.trials {
        0 => words.say(&text!("Solved exactly.")),
        _ => words.say(&text!("Played {trials}; ± is a 95% interval.", trials)),
    }
}

/// The places of the changes that showed an effect: the weightiest factor's first, and together.
pub fn ranked(worths: &[Worth]) -> Vec<usize> {
    let mut factors: IndexMap<String, Vec<usize>> = IndexMap::new();
    for (at, worth) in worths.iter().enumerate().filter(|own| own.1.delta.value != 0.0) {
        factors.entry(worth.factor()).or_default().push(at);
    }
    let weight =
        |own: &[usize]| own.iter().map(|&at| worths[at].delta.value.abs()).fold(0.0, f64::max);
    let mut factors: Vec<_> = factors.into_values().collect();
    factors.order_by(|a, b| weight(b).total_cmp(&weight(a)));
    factors.concat()
}

/// A row for each of the [`ranked`].
pub fn table(scope: &Scope, weighed: &Weighed, words: Words) -> TextTable {
    let worths: Vec<_> =
        ranked(&weighed.worths).into_iter().map(|at| &weighed.worths[at]).collect();
    let unit = worths.iter().find_map(|worth| Some(words.say(&worth.purchase()?.unit)));
    let line = |worth: &&Worth| {
        let (factor, figure) =
            (worth.factor(), |delta| words.measured(delta, scope.is_chance, true));
        let for_each_unit =
            worth.for_each_unit().map(|(delta, _)| figure(delta)).unwrap_or_default();
        let line = [
            words.or_key(&factor, || words.path(&factor)),
            change(worth, words),
            figure(worth.delta),
        ];
        line.into_iter().chain(unit.is_some().then_some(for_each_unit)).collect()
    };
    let metric = words.or_key(&scope.metric, || words.metric(&scope.metric));
    let mut header = vec![words.say(&text!("factor")), words.say(&text!("change")), metric];
    header.extend(unit.as_ref().map(|unit| words.say(&text!("per {unit}", unit))));
    TextTable { header, rows: worths.iter().map(line).collect(), labels: 2, ..TextTable::default() }
}

fn change(worth: &Worth, words: Words) -> String {
    words.or_key(&worth.change.to_string(), || change_name(&worth.change, words))
}

/// A line for each stat or rule, and a paragraph for each character's purchases.
fn listing(heading: &str, worths: &[&Worth], words: Words) -> String {
    let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
    for worth in worths {
        let name = worth.purchase().map(|own| words.or_key(&own.name, || words.name(&own.name)));
        groups.entry(&worth.path).or_default().push(name.unwrap_or_else(|| change(worth, words)));
    }
    let mut text = String::new();
    for (group, items) in groups {
        let mut line = format!("  {}:", words.or_key(group, || words.path(group)));
        for item in items {
            if line.chars().count() + item.chars().count() + 2 > LINE_LENGTH {
                text += &(std::mem::replace(&mut line, "     ".to_owned()) + "\n");
            }
            line += &format!(" {item},");
        }
        text += &format!("{}\n", line.trim_end_matches(','));
    }
    if text.is_empty() { text } else { format!("{heading}\n{text}\n") }
}
