//! A trial in words.

use super::escape::plain;
use super::words::{Words, say};
use crate::spec::Experiment;
use crate::study::smart;
use crate::study::trace::Trace;
use crate::text::Phrase;

pub fn terminal(experiment: &Experiment, trace: &Trace) -> String {
    let words = Words::for_terminal(experiment);
    let mut lines = vec![plain(experiment.title())];
    if !experiment.axes.is_empty() {
        let (number, cells) = (trace.cell + 1, experiment.cells());
        let place = words.place(experiment, trace.cell);
        lines.push(say!(
            words,
            "Cell {number} of {cells}: {place}",
            "Ячейка {number} из {cells}: {place}"
        ));
    }
    lines.extend(opening(trace, words));
    lines.push(String::new());
    lines.extend(story(trace, words));
    lines.join("\n") + "\n"
}

pub fn opening(Trace { lists, trial, seed, .. }: &Trace, words: Words) -> Vec<String> {
    let mut lines = Vec::new();
    if !lists.is_empty() {
        lines.push(say!(words, "Smart tactics:", "Умная тактика:"));
        lines.extend(smart::as_keys(lists).lines().map(|own| plain(&format!("  {own}"))));
    }
    lines.push(say!(
        words,
        "Trial {trial}, seed {seed}",
        "Испытание {trial}, зерно генератора {seed}"
    ));
    lines
}

pub fn story(trace: &Trace, words: Words) -> Vec<String> {
    let line =
        |own: &Phrase| if words.keeps_keys { plain(&own.to_string()) } else { words.phrase(own) };
    trace.story.lines.iter().map(line).collect()
}
