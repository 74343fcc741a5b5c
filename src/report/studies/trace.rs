//! The document of `trace`: a trial in words.

use crate::report::document::{Content, Narrative, Placing, Prose, Report};
use crate::report::escape::plain;
use crate::report::words::Words;
use crate::spec::Experiment;
use crate::study::smart;
use crate::study::trace::Trace;
use crate::text::{Text, text};

pub fn trace(experiment: &Experiment, trace: &Trace) -> Report {
    let (words, &Trace { cell, trial, seed, .. }) = (Words::labelled(experiment), trace);
    let mut opening: Vec<Prose> = Vec::new();
    if let cells @ 2.. = experiment.cells() {
        opening.push(words.prose(|words| {
            let (number, place) = (cell + 1, words.place(experiment, cell));
            words.say(&text!("Cell {number} of {cells}: {place}", number, cells, place))
        }));
    }
    if !trace.lists.is_empty() {
        opening.push(words.say(&text!("Smart tactics:")).into());
        let lists = smart::as_keys(&trace.lists);
        opening.extend(lists.lines().map(|line| plain(&format!("  {line}")).into()));
    }
    opening.push(words.say(&text!("Trial {trial}, seed {seed}", trial, seed)).into());
    let line = |line: &Text| words.prose(|words| words.or_key(&line.english(), || words.say(line)));
    let lines = trace.story.lines.iter().map(line).collect();

    let mut report = Report::on(experiment, "trace", String::new());
    report.add(Placing::Everywhere, Content::Narrative(Narrative { trial, opening, lines }));
    report.unfinished(Placing::Everywhere, words, trace.unfinished, &|share| {
        text!("Trials left unfinished: {share}.", share)
    });
    report
}
