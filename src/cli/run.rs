//! `oddsmith run`: each spec in turn, whatever became of the one before.

use std::collections::HashMap;
use std::path::PathBuf;

use super::args::Run;
use super::specs::{self, Found, FoundSpecs, ReportOwners};
use super::{Status, console, interrupt, progress};
use crate::engine::with_threads;

use crate::program::Cancel;
use crate::report::{self, Folder, Formats, IndexEntry, Written};
use crate::spec::{Experiment, RunRecord};
use crate::study::Error;
use crate::study::results::{Results, Verdict};
use crate::text::text;

pub fn run(args: &Run) -> Result<Status, Error> {
    let found = specs::find(&args.specs);
    found.tell_skipped(args.output.quiet);
    Runner::new(args).run(found, |_| true, &Cancel::default())
}

/// The runs of one command. Under `--watch` it lasts, so the index keeps the unchanged specs.
pub struct Runner<'a> {
    args: &'a Run,
    entries: HashMap<PathBuf, IndexEntry>,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a Run) -> Self {
        Self { args, entries: HashMap::new() }
    }

    pub fn run(
        &mut self,
        found: FoundSpecs,
        is_due: impl Fn(&Found) -> bool,
        cancel: &Cancel,
    ) -> Result<Status, Error> {
        let mut status = Status::Done;
        let mut owners = ReportOwners::default();
        let mut index = Vec::new();
        for mut spec in found.specs {
            let (path, is_due) = (spec.path.clone(), is_due(&spec));
            let stem = spec.document.as_ref().map(|document| document.stem.clone()).ok();
            owners.claim(&mut spec);
            if is_due {
                self.entries.remove(&path);
                let ending = self.run_one(spec, cancel);
                if cancel.is_requested() {
                    return Ok(status);
                }
                status = status.max(Status::of(ending));
            }
            index.extend(
                self.entries.get(&path).cloned().or(stem.map(|own| IndexEntry::failed(&own))),
            );
        }
        let output = &self.args.output;
        // If every spec failed, the earlier index stays as it was, like the earlier reports.
        if found.has_folder && !self.entries.is_empty() {
            let page = report::write_index(&output.out, &index, output.formats())?;
            console::tell_unless(output.quiet, text!("Index: {page}\n", page = page.display()))?;
        }
        Ok(status)
    }

    fn run_one(&mut self, spec: Found, cancel: &Cancel) -> Result<Status, Error> {
        let Run { changes, output, strict, .. } = self.args;
        let options = changes.options();
        let experiment = progress::checking(spec.document?, &options, output.quiet)?;
        let folder = Folder::open(&output.out, &experiment.stem, &spec.path)?;
        let mut results =
            progress::shown(&experiment.stem, output.quiet, cancel.clone(), |monitor| {
                crate::study::run::run(&experiment, monitor)
            })?;
        if !results.best_play.is_empty() {
            let work = text!("a list for best play").say(results.language);
            let label = format!("{}: {work}", experiment.stem);
            progress::shown(&label, output.quiet, cancel.clone(), |monitor| {
                crate::study::smart::sum_up_best_play(&experiment, &mut results, monitor)
            })?;
        }
        // The answer is worth having even if the disk turns out to be full.
        let answer = || progress::writing(&experiment.stem, false, || report::terminal(&results));
        let printed = if output.quiet { Ok(()) } else { console::print(&answer()) };
        console::warn_all(&results.warnings);
        let written = write(&experiment, &results, &folder, output.formats(), output.quiet)?;
        self.entries.insert(spec.path, IndexEntry::new(&results, &written));
        printed?;
        console::tell_unless(
            output.quiet,
            text!("\nReport: {folder}\n\n", folder = written.folder.display()),
        )?;
        Ok(if *strict { judge(&results) } else { Status::Done })
    }
}

pub fn write(
    experiment: &Experiment,
    results: &Results,
    folder: &Folder,
    formats: Formats,
    quiet: bool,
) -> Result<Written, Error> {
    let record = RunRecord::new(&experiment.stem, results.seed, &results.spec).to_json();
    let write =
        || with_threads(experiment.options.threads, || folder.write_run(results, formats, &record));
    let written = interrupt::shielded(|| progress::writing(&experiment.stem, quiet, write))?;
    console::warn_all(&written.warnings);
    Ok(written)
}

fn judge(results: &Results) -> Status {
    let mut status = Status::Done;
    for judgement in &results.judgements {
        let verdict = match judgement.verdict {
            Verdict::Holds => continue,
            Verdict::Fails => text!("fails"),
            Verdict::Undecided => text!("is undecided"),
        };
        let label = |(axis, value): (usize, usize)| &results.axes[axis].values[value].label;
        let by =
            judgement.by.map(|by| text!(" for {label}", label = label(by))).unwrap_or_default();
        console::note(text!(
            "--strict: the claim \"{says}\" {verdict}{by}",
            says = judgement.says,
            verdict,
            by
        ));
        status = Status::ClaimUnmet;
    }
    status
}
