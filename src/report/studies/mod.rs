//! The document of each study, and the parts that they share.

mod diff;
mod rate;
mod roll;
mod run;
mod trace;
mod tune;
mod weigh;

pub use diff::since_pinned;
#[cfg(feature = "native")]
pub use diff::{Unmatched, diff};
pub use rate::rate;
pub use roll::roll;
pub use run::{run, smart_play};
pub use trace::trace;
pub use tune::tune;
pub use weigh::weigh;

use super::digits::Estimate;
use super::document::{Content, Placing, Prose, Report, RunIn};
use super::stat_blocks::{BlockWriter, other_rules};
use super::table::{ReportTable, TableRoom, TableSet};
use super::words::Words;
use super::{assumptions, escape};
use crate::spec::{Experiment, RunRecord};
use crate::stats::Evidence;
use crate::study::stat_blocks::{self, StatBlock};
use crate::text::{Text, Warning, text};

pub const RUN_FILE: &str = "run.json";

impl Report {
    /// Its title, description and `setup`, with nothing under them yet.
    fn on(experiment: &Experiment, stem: &'static str, setup: String) -> Self {
        Self {
            title: escape::plain(experiment.title()),
            description: escape::paragraphs(&experiment.head.heading.description),
            setup,
            language: experiment.head.heading.language,
            stem,
            is_appendix: experiment.head.layout.is_appendix,
            paper: experiment.head.layout.paper,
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

    /// The stat blocks that the spec asks for, whose files are called `name`, and then the rules
    /// that those don't give. `more` is a further stat of the study's own.
    fn characters(
        &mut self,
        experiment: &Experiment,
        [name, setup]: [&str; 2],
        more: &dyn Fn(&StatBlock) -> Option<RunIn>,
    ) {
        let (blocks, words) = (stat_blocks::of(experiment), Words::labelled(experiment));
        if !blocks.rows.is_empty() {
            let writer = BlockWriter { blocks: &blocks, axes: &experiment.axes, words };
            let brief = writer.table(false);
            let whole = ReportTable { setup: setup.to_owned(), ..writer.table(true) };
            let table =
                move |room| vec![if room == TableRoom::File { &whole } else { &brief }.clone()];
            let card = |row| {
                let mut card = writer.card(row);
                card.stats.extend(more(row));
                card
            };
            self.section(text!("Stat blocks"));
            self.add(Placing::Detail, TableSet::new(name, table));
            self.add(Placing::Detail, Content::Cards(blocks.rows.iter().map(card).collect()));
        }
        let rules = other_rules(&stat_blocks::in_force(experiment), &blocks, words);
        if !rules.is_empty() {
            self.add(Placing::Detail, Content::Heading(words.say(&text!("Rules")).into()));
            self.add(Placing::Detail, Content::Entries(rules));
        }
    }

    /// With this, `oddsmith run` repeats the study.
    fn attach_record(&mut self, experiment: &Experiment) {
        let seed = experiment.cell(0).plan.seed;
        let record = RunRecord::new(&experiment.stem, seed, &experiment.resolved);
        self.attach(RUN_FILE, record.to_json().into());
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
