//! `oddsmith run`: each spec in turn, whatever became of the one before.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::args::Run;
use super::progress::Bar;
use super::specs::{self, Findings, Found};
use super::{Status, console, interrupt};
use crate::Error;
use crate::report::{self, Folder, IndexEntry};
use crate::results::{Results, Verdict};
use crate::spec::{Experiment, Mistake, RunRecord};

pub fn run(args: &Run) -> Result<Status, Error> {
    let found = specs::find(&args.specs);
    found.tell_skipped(args.output.quiet);
    Session::new(args).run(found, |_| true)
}

/// The runs of one command. Under `--watch` it lasts, so the index keeps the unchanged specs.
pub struct Session<'a> {
    args: &'a Run,
    entries: HashMap<PathBuf, IndexEntry>,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Run) -> Self {
        Self { args, entries: HashMap::new() }
    }

    pub fn run(
        &mut self,
        found: Findings,
        is_due: impl Fn(&Found) -> bool,
    ) -> Result<Status, Error> {
        let mut status = Status::Done;
        let mut owners = HashMap::new();
        let mut index = Vec::new();
        for mut spec in found.specs {
            let (path, is_due) = (spec.path.clone(), is_due(&spec));
            let stem = spec.document.as_ref().map(|document| document.stem.clone()).ok();
            if let Some(stem) = &stem {
                // Some file systems don't tell letter cases apart.
                let owner = owners.entry(stem.to_lowercase()).or_insert_with(|| path.clone());
                if *owner != path {
                    spec.document = Err(same_name(owner, &path));
                }
            }
            if is_due {
                self.entries.remove(&path);
                status = status.max(Status::of(self.run_one(spec)));
            }
            index.extend(
                self.entries.get(&path).cloned().or(stem.map(|own| IndexEntry::failed(&own))),
            );
        }
        let output = &self.args.output;
        // If every spec failed, the earlier index stays as it was, like the earlier reports.
        if found.has_folder && !self.entries.is_empty() {
            let page = report::write_index(&output.out, &index, output.formats())?;
            self.tell(&format!("Index: {}\n", page.display()))?;
        }
        Ok(status)
    }

    fn run_one(&mut self, spec: Found) -> Result<Status, Error> {
        let Run { changes, output, strict, .. } = self.args;
        let options = changes.options();
        let experiment = Experiment::new(spec.document?, &options)?;
        let folder = Folder::open(&output.out, &experiment.stem, &spec.path)?;
        let bar = Bar::new(&experiment.stem, output.quiet);
        let results = crate::run::run(&experiment, &|share| bar.show(share));
        drop(bar);
        let results = results?;
        // The answer is worth having even if the disk turns out to be full.
        let printed =
            if output.quiet { Ok(()) } else { console::print(&report::terminal(&results)) };
        console::warn_all(&results.warnings);
        let record = RunRecord::new(&experiment.stem, results.seed, &results.spec).to_json();
        let written = interrupt::shielded(|| {
            folder.write_run(&results, output.formats(), &record, options.thread_count())
        })?;
        console::warn_all(&written.warnings);
        self.entries.insert(spec.path, IndexEntry::new(&results, &written));
        printed?;
        self.tell(&format!("\nReport: {}\n\n", written.folder.display()))?;
        Ok(if *strict { judge(&results) } else { Status::Done })
    }

    fn tell(&self, text: &str) -> Result<(), Error> {
        if self.args.output.quiet { Ok(()) } else { console::print(text) }
    }
}

fn judge(results: &Results) -> Status {
    let mut status = Status::Done;
    for ruling in &results.rulings {
        let verdict = match ruling.verdict {
            Verdict::Holds => continue,
            Verdict::Fails => "fails",
            Verdict::Undecided => "is undecided",
        };
        let label = |(axis, value): (usize, usize)| &results.axes[axis].values[value].label;
        let by = ruling.by.map(|by| format!(" for {}", label(by))).unwrap_or_default();
        console::note(&format!("--strict: the claim \"{}\" {verdict}{by}", ruling.says));
        status = Status::ClaimUnmet;
    }
    status
}

fn same_name(first: &Path, second: &Path) -> Mistake {
    let (first, second) = (first.display(), second.display());
    Mistake::new(format!(
        "`{second}` would overwrite the report of `{first}`, which has the same name"
    ))
    .help("rename one of them, or run it on its own with another --out")
}
