//! `oddsmith run --watch`. Files are polled, which works alike on every system and with
//! editors that save by replacing the file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::thread::{scope, sleep};
use std::time::{Duration, SystemTime};

use super::args::RunArgs;
use super::run::SpecRunner;
use super::specs::{self, Found};
use super::{Ending, ExitStatus, console};
use crate::program::Cancel;
use crate::text::text;

const POLL: Duration = Duration::from_millis(100);

/// When each file was saved and how long it was, if it exists.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Ends only when it is interrupted.
pub fn watch(args: &RunArgs) -> Ending {
    let mut runner = SpecRunner::new(args);
    let mut seen = Stamps::new();
    loop {
        // Stamped before they are loaded for the run, so that no save can go unnoticed.
        let found = specs::find(&args.specs, true).specs;
        let watched: Vec<_> = found.into_iter().flat_map(|spec| spec.files).collect();
        let stamp = || stamps(&args.specs, &watched);
        let now = stamp();
        let has_changed = |file: &PathBuf| seen.is_empty() || seen.get(file) != now.get(file);
        let is_due = |spec: &Found| spec.files.iter().any(has_changed);
        let cancel = Cancel::default();
        let is_finished = scope(|threads| {
            threads.spawn(|| {
                wait_for_change(&now, stamp);
                cancel.request();
            });
            ExitStatus::of(runner.run(specs::find(&args.specs, true), is_due, &cancel));
            let is_finished = !cancel.is_requested();
            if is_finished && !args.output.quiet {
                console::note(text!("Watching for changes. Press Ctrl-C to stop."));
            }
            is_finished
        });
        // If a save cut the run short, what was due is due again.
        if is_finished {
            seen = now;
        }
    }
}

/// Folders are listed afresh, so that a new spec in one is noticed.
fn stamps(arguments: &[PathBuf], watched: &[PathBuf]) -> Stamps {
    let listed =
        arguments.iter().flat_map(|argument| specs::files_of(argument).unwrap_or_default());
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok().filter(|metadata| metadata.is_file());
        (path, file.and_then(|file| Some((file.modified().ok()?, file.len()))))
    };
    listed.chain(watched.iter().cloned()).map(stamp).collect()
}

/// Returns once the files have changed and then held still, since a save can take several writes.
fn wait_for_change(before: &Stamps, stamp: impl Fn() -> Stamps) {
    let mut last = before.clone();
    loop {
        sleep(POLL);
        let now = stamp();
        if now != *before && now == last {
            return;
        }
        last = now;
    }
}
