//! `oddsmith run`: each spec in turn, whatever became of the one before.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::args::RunArgs;
use super::publish::Publisher;
use super::specs::{self, Found, FoundSpecs};
use super::{Ending, ExitStatus, console, folder, progress};
use crate::program::Cancel;
use crate::report::{self, IndexEntry};

use crate::study;
use crate::study::results::{RunResults, Verdict};
use crate::text::{Text, text};

pub fn run(args: &RunArgs) -> Ending {
    let found = specs::find(&args.specs, args.output.quiet);
    SpecRunner::new(args).run(found, |_| true, &Cancel::default())
}

/// The runs of one command. Under `--watch` it lasts, so the index keeps the unchanged specs.
pub struct SpecRunner<'a> {
    args: &'a RunArgs,
    entries: HashMap<PathBuf, IndexEntry>,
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
            let failed = || Some(IndexEntry::failed(&stem?));
            index.extend(self.entries.get(&path).cloned().or_else(failed));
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
        let RunArgs { changes, output, strict, .. } = self.args;
        let options = changes.options();
        let experiment = progress::checking(spec.loaded?, &options, output.quiet)?;
        let publisher = Publisher::open(&experiment, &spec.path, output)?;
        let mut results = progress::shown(
            Text::verbatim(&experiment.stem),
            output.quiet,
            cancel.clone(),
            |monitor| study::run::run(&experiment, monitor),
        )?;
        if !results.best_play.is_empty() {
            let label = text!("{stem}: a list for best play", stem = experiment.stem);
            progress::shown(label, output.quiet, cancel.clone(), |monitor| {
                study::smart::sum_up_best_play(&experiment, &mut results, monitor)
            })?;
        }
        let results = Arc::new(results);
        let report = report::run(&experiment, &results);
        let written = publisher.publish("run", [&report; 2], &results.warnings)?;
        self.entries.insert(spec.path, IndexEntry::new(&report, &experiment.stem, &written.files));
        console::print_unless(output.quiet, "\n")?;
        Ok(if *strict { judge(&results) } else { ExitStatus::Done })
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
