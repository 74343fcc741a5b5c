//! A trial in words.

use super::escape::plain;
use super::words::Words;
use crate::spec::Experiment;
use crate::study::smart;
use crate::study::trace::Trace;
use crate::text::{Text, text};

pub fn terminal(experiment: &Experiment, trace: &Trace) -> String {
    let words = Words::for_terminal(experiment);
    let mut lines = vec![plain(experiment.title())];
    if !experiment.axes.is_empty() {
        let (number, cells) = (trace.cell + 1, experiment.cells());
        let place = words.place(experiment, trace.cell);
        lines.push(words.say(&text!("Cell {number} of {cells}: {place}", number, cells, place)));
    }
    lines.extend(opening(trace, words));
    lines.push(String::new());
    lines.extend(story(trace, words));
    lines.join("\n") + "\n"
}

pub fn opening(Trace { lists, trial, seed, .. }: &Trace, words: Words) -> Vec<String> {
    let mut lines = Vec::new();
    if !lists.is_empty() {
        lines.push(words.say(&text!("Smart tactics:")));
        lines.extend(smart::as_keys(lists).lines().map(|own| plain(&format!("  {own}"))));
    }
    lines.push(words.say(&text!("Trial {trial}, seed {seed}", trial, seed)));
    lines
}

pub fn story(trace: &Trace, words: Words) -> Vec<String> {
    let line = |own: &Text| if words.keeps_keys { plain(&own.english()) } else { words.say(own) };
    trace.story.lines.iter().map(line).collect()
}
