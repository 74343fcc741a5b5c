//! `oddsmith run`: each spec in turn, whatever became of the one before.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::args::RunArgs;
use super::folder::WrittenFiles;
use super::publish::Publisher;
use super::specs::{self, Found, FoundSpecs};
use super::{Ending, ExitStatus, console, folder, progress, studies};
use crate::program::Cancel;
use crate::report::{self, IndexEntry, Report};
use crate::spec::Experiment;
use crate::study::results::{RunResults, Verdict};
use crate::study::{self, Error};
use crate::text::{Text, text};

pub fn run(args: &RunArgs) -> Ending {
    let found = specs::find(&args.specs, args.output.quiet);
    SpecRunner::new(args).run(found, |_| true, &Cancel::default())
}

/// The runs of one command. Under `--watch` it lasts, so the index keeps the unchanged specs.
pub struct SpecRunner<'a> {
    args: &'a RunArgs,
    entries: HashMap<PathBuf, Vec<IndexEntry>>,
}

impl<'a> SpecRunner<'a> {
    pub fn new(args: &'a RunArgs) -> Self {
        Self { args, entries: HashMap::new() }
    }

    pub fn run(
        &mut self,
        found: FoundSpecs,
        is_due: impl Fn(&Found) -> bool,
        cancel: &Cancel,
    ) -> Ending {
        let mut status = ExitStatus::Done;
        let mut index = Vec::new();
        for spec in found.specs {
            let (path, stem) = (spec.path.clone(), spec.stem.clone());
            if is_due(&spec) {
                self.entries.remove(&path);
                let ending = self.run_one(spec, cancel);
                if cancel.is_requested() {
                    return Ok(status);
                }
                status = status.max(ExitStatus::of(ending));
            }
            let failed = || Some(vec![IndexEntry::failed(&stem?)]);
            index.extend(self.entries.get(&path).cloned().or_else(failed).unwrap_or_default());
        }
        let output = &self.args.output;
        // If every spec failed, the earlier index stays as it was, like the earlier reports.
        if found.has_folder && !self.entries.is_empty() {
            let page =
                folder::write_index(&output.out, &index, output.formats.unwrap_or_default())?;
            console::tell_unless(output.quiet, text!("Index: {page}", page = page.display()))?;
        }
        Ok(status)
    }

    fn run_one(&mut self, spec: Found, cancel: &Cancel) -> Ending {
        let RunArgs { changes, output, .. } = self.args;
        let mut status = ExitStatus::Done;
        let all = progress::studies(spec.loaded?, &changes.options(), output.quiet)?;
        for (nth, experiment) in all.iter().enumerate() {
            let publisher = Publisher::open(experiment, &spec.path, output)?;
            let (report, written) = match &experiment.bestiary {
                None => self.play(experiment, &publisher, cancel, &mut status)?,
                Some(_) => {
                    match studies::rate_and_publish(experiment, &publisher, output.quiet, cancel) {
                        Err(error) if nth > 0 && error.is_bad_input() && !cancel.is_requested() => {
                            progress::warn_unrated(error.message());
                            continue;
                        }
                        rated => rated?,
                    }
                }
            };
            let entry = IndexEntry::new(&report, &experiment.stem, &written.files);
            self.entries.entry(spec.path.clone()).or_default().push(entry);
            console::print_unless(output.quiet, "\n")?;
        }
        Ok(status)
    }

    /// Under `--strict`, its claims give the `status`.
    fn play(
        &self,
        experiment: &Experiment,
        publisher: &Publisher,
        cancel: &Cancel,
        status: &mut ExitStatus,
    ) -> Result<(Report, WrittenFiles), Error> {
        let (quiet, label) = (self.args.output.quiet, Text::verbatim(&experiment.stem));
        let mut results = progress::shown(label, quiet, cancel.clone(), |monitor| {
            study::run::run(experiment, monitor)
        })?;
        if !results.best_play.is_empty() {
            let label = text!("{stem}: a list for best play", stem = experiment.stem);
            progress::shown(label, quiet, cancel.clone(), |monitor| {
                study::smart::sum_up_best_play(experiment, &mut results, monitor)
            })?;
        }
        let results = Arc::new(results);
        let report = report::run(experiment, &results);
        let written = publisher.publish("run", [&report; 2], &results.warnings)?;
        if self.args.strict {
            *status = judge(&results);
        }
        Ok((report, written))
    }
}

fn judge(results: &RunResults) -> ExitStatus {
    let mut status = ExitStatus::Done;
    for judgement in &results.judgements {
        let says = &judgement.says;
        let by = judgement.by.map(|(axis, value)| &results.axes[axis].values[value].label);
        console::note(match (judgement.verdict, by) {
            (Verdict::Holds, _) => continue,
            (Verdict::Fails, None) => text!("--strict: the claim \"{says}\" fails", says),
            (Verdict::Fails, Some(by)) => {
                text!("--strict: the claim \"{says}\" fails for {by}", says, by)
            }
            (_, None) => text!("--strict: the claim \"{says}\" is undecided", says),
            (_, Some(by)) => {
                text!("--strict: the claim \"{says}\" is undecided for {by}", says, by)
            }
        });
        status = ExitStatus::ClaimUnmet;
    }
    status
}
