//! The document of each study, and the parts that they share.

mod pinned;
mod rate;
#[cfg(feature = "native")]
mod roll;
mod run;
mod trace;
mod tune;
mod weigh;

pub use pinned::against_pinned;
pub use rate::rate;
pub use run::{run, smart_play};
pub use trace::trace;
pub use tune::tune;
pub use weigh::weigh;
#[cfg(feature = "native")]
pub use {roll::roll, run::RUN_FILE};

use super::digits::Estimate;
use super::document::{Content, Placing, Prose, Report};
use super::table::TableSet;
use super::words::Words;
use super::{assumptions, escape, stat_blocks};
use crate::spec::Experiment;
use crate::stats::Evidence;
use crate::text::{Text, Warning, text};

impl Report {
    /// Its title, description and `setup`, with nothing under them yet.
    fn on(experiment: &Experiment, stem: &'static str, setup: String) -> Self {
        let description = experiment.head.heading.description.replace('\r', "");
        let paragraphs = description.split("\n\n").map(escape::plain);
        Self {
            title: escape::plain(experiment.title()),
            description: paragraphs.filter(|paragraph| !paragraph.trim().is_empty()).collect(),
            setup,
            language: experiment.head.heading.language,
            stem,
            is_appendix: experiment.head.layout.is_appendix,
            ..Self::default()
        }
    }

    fn warn<'a>(&mut self, warnings: impl IntoIterator<Item = &'a Warning>) {
        let language = self.language;
        let said = |warning: &Warning| Content::Warning(escape::plain(&warning.say(language)));
        self.section(text!("Warnings"));
        self.add_all(Placing::Everywhere, warnings.into_iter().map(said));
    }

    /// `sentence` is given the unfinished `share` in figures, for a game that has one.
    fn unfinished(
        &mut self,
        placing: Placing,
        words: Words,
        share: Option<Evidence>,
        sentence: &dyn Fn(String) -> Text,
    ) {
        let figure = share.map(|share| words.number(&Estimate::chance(share).rounded()));
        self.add_all(placing, figure.map(|figure| words.say(&sentence(figure))));
    }

    /// Those that the spec asks for, if any. Their files are called `name`.
    fn stat_blocks(&mut self, experiment: &Experiment, name: &str, setup: &str) {
        let blocks = crate::study::stat_blocks::of(experiment);
        if !blocks.rows.is_empty() {
            let table = stat_blocks::table(&blocks, &experiment.axes, Words::labelled(experiment));
            self.section(text!("Stat blocks"));
            self.add(Placing::Detail, TableSet::one(name, setup, table));
        }
    }

    /// Begins what is said of one cell, unless there is no other.
    fn cell_heading(&mut self, placing: Placing, experiment: &Experiment, cell: usize) {
        if experiment.cells() == 1 {
            return self.section(text!("Results"));
        }
        let words = Words::labelled(experiment);
        let place = words.for_terminal().place(experiment, cell);
        let typed = Some(words.say(&text!("Cell {number}: {place}", number = cell + 1, place)));
        let title = Prose { words: words.cell(&experiment.axes, cell), typed };
        self.add(placing, Content::Heading(title));
    }

    /// What pages end with. `command` repeats the study, if it needs nothing but the spec.
    fn close(&mut self, experiment: &Experiment, command: Option<&str>) {
        let words = Words::labelled(experiment);
        let tables = assumptions::tables(&experiment.assumptions, words, self.is_appendix);
        self.section(text!("Assumptions"));
        if !tables.is_empty() {
            let name = format!("{}-assumptions", self.stem);
            self.add(Placing::Detail, TableSet::new(&name, move |_| tables.clone()));
        }
        let (version, seed) = (env!("CARGO_PKG_VERSION"), experiment.cell(0).plan.seed);
        let Some(command) = command.filter(|_| !self.is_appendix) else {
            let made = text!("Worked out by oddsmith {version}, with seed {seed}.", version, seed);
            self.section(Text::EMPTY);
            return self.add(Placing::Pages, Content::Aside(words.say(&made)));
        };
        let repeat = text!(
            "Made by oddsmith {version} with seed {seed}. To get the same numbers, save this spec as a .toml file and give it to “oddsmith {command}”.",
            version,
            seed,
            command
        );
        self.section(text!("Repeat this run"));
        self.add(Placing::Pages, words.say(&repeat));
        self.add(Placing::Pages, Content::Code(experiment.resolved.clone()));
    }
}
