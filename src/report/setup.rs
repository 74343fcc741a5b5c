//! The setup that an answer rests on, in a few lines.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::selection::Selection;
use super::words::{Words, in_sentence, joined, sentences};
use crate::spec::layout::Layout;
use crate::spec::reader::Given;
use crate::spec::{Axis, Experiment, VARIANT};
use crate::study::results::RunResults;
use crate::study::setup::{self, Case, FixedKeys};
use crate::text::text;

/// Settings past this many are only counted.
const MOST_SETTINGS: usize = 30;
/// The names that a caption explains.
const MOST_CASES: usize = 6;

/// Less the `searched` paths.
pub fn of_experiment(experiment: &Experiment, searched: &[String]) -> String {
    let mut setup = setup::of(experiment);
    setup.retain(|path, _| !searched.iter().any(|key| setup::is_within(path, key)));
    let labels = labels(&experiment.head.layout, &experiment.axes);
    let words = Words::new(experiment.head.heading.language, experiment.kind);
    sentence(&setup, words.with(&labels))
}

pub fn of_run(results: &RunResults) -> String {
    let labels = labels(&results.layout, &results.axes);
    sentence(&results.setup, Words::new(results.language, results.kind).with(&labels))
}

/// The run's setup, and then what each name on show stands for, if that is soon said.
pub fn of_selection(selection: &Selection) -> String {
    let results = selection.results;
    let labels = labels(&results.layout, &results.axes);
    let words = Words::new(results.language, results.kind).with(&labels);
    let is_shown = |&&Case { axis, value, .. }: &&Case| match selection
        .view
        .averages
        .iter()
        .find(|average| average.axis == axis)
    {
        Some(average) => selection.seen[axis][value] && average.weights[value] > 0.0,
        None => selection.kept[axis].contains(&value),
    };
    let mut cases: Vec<_> =
        results.cases.iter().filter(is_shown).filter(|case| !case.setup.is_empty()).collect();
    let keys: usize = cases.iter().map(|case| case.setup.len()).sum();
    if cases.len() > MOST_CASES || keys > MOST_SETTINGS {
        cases.clear();
    }
    let case = |case: &&Case| {
        let name = selection.words.value(&results.axes[case.axis], case.value);
        let keys = settings(&case.setup, words);
        words.say(&text!("“{name}” — {keys}.", name, keys))
    };
    sentences([of_run(results)].into_iter().chain(cases.iter().map(case)))
}

/// The user's labels, but not those of variants, whose names a group or a preset may share.
fn labels(layout: &Layout, axes: &[Axis]) -> Vec<(String, String)> {
    let variants = axes.iter().filter(|axis| axis.path == VARIANT).flat_map(|axis| &axis.values);
    let variants: FxHashSet<_> = variants.map(|value| &value.label).collect();
    layout.labels.iter().filter(|(name, _)| !variants.contains(name)).cloned().collect()
}

/// Such as `Setup — turns = 10; hero: preset = starting, weapon = knife.` Empty if nothing is set.
fn sentence(setup: &FixedKeys, words: Words) -> String {
    match settings(setup, words) {
        text if text.is_empty() => text,
        text => words.say(&text!("Setup — {text}.", text)),
    }
}

fn settings(setup: &FixedKeys, words: Words) -> String {
    let owners = owners(setup, words);
    let all: usize = owners.values().map(IndexMap::len).sum();
    let mut room = MOST_SETTINGS;
    let mut parts = Vec::new();
    for (whose, keys) in &owners {
        let setting = |(what, entries): (&String, &IndexMap<&str, String>)| {
            format!("{} = {}", in_sentence(what), entries.values().join(" + "))
        };
        let settings: Vec<String> = keys.iter().take(room).map(setting).collect();
        room -= settings.len();
        if !settings.is_empty() {
            parts.push(joined([whose, &settings.join(", ")], ": "));
        }
    }
    if let more @ 1.. = all.saturating_sub(MOST_SETTINGS) {
        parts.push(words.say(&text!("{more} more in the spec", more)));
    }
    parts.join("; ")
}

/// What each key of one owner is called, and its value.
pub fn keys(setup: &FixedKeys, words: Words) -> Vec<(String, String)> {
    let keys = owners(setup, words).into_values().flatten();
    keys.map(|(what, entries)| (what, entries.values().join(", "))).collect()
}

/// By whose they are, then by key, then by the number of the entry in that key's list.
type Owners<'a> = IndexMap<String, IndexMap<String, IndexMap<&'a str, String>>>;

fn owners<'a>(setup: &'a FixedKeys, words: Words) -> Owners<'a> {
    let mut owners = Owners::from([Default::default()]);
    for (path, given) in setup {
        let parts: Vec<&str> = path.split('.').collect();
        let is_entry =
            |&at: &usize| parts[at].parse::<u32>().is_ok() && !words.is_group(&parts[..=at]);
        let (key, entry) = parts.split_at((1..parts.len()).find(is_entry).unwrap_or(parts.len()));
        let (what, whose) = words.key_and_owner(&key.join("."));
        let entries = owners.entry(whose.unwrap_or_default()).or_default().entry(what).or_default();
        let text = entries.entry(entry.first().unwrap_or(&"")).or_default();
        let value = value(given, words);
        let named = || {
            let key = entry[1..].join(".");
            let condition = words.condition(&key, &given.to_string());
            condition.unwrap_or_else(|| format!("{} {value}", in_sentence(&words.path(&key))))
        };
        // A name that begins an entry, such as an action, speaks for itself.
        match (entry.len() > 1, text.is_empty(), given) {
            (false, ..) | (_, true, Given::Word(_)) => *text = value,
            (_, true, _) => *text = named(),
            _ => *text += &format!(" ({})", named()),
        }
    }
    owners
}

pub fn value(given: &Given, words: Words) -> String {
    match given {
        Given::Whole(_) | Given::Number(_) => words.number(&given.to_string()),
        Given::Range(low @ 0.., high) => format!("{low}–{high}"),
        Given::OneOf(values) => {
            let value = |(number, weight): &(i32, u32)| format!("{number} ×{weight}");
            let or =
                |first: String, last: String| words.say(&text!("{first} or {last}", first, last));
            values.iter().map(value).reduce(or).unwrap_or_default()
        }
        Given::Words(names) if !names.is_empty() => words.names(names, " + "),
        other => words.name(&other.to_string()),
    }
}
