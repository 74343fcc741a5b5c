//! `oddsmith run --watch`. Files are polled, which works alike on every system and with
//! editors that save by replacing the file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::args::Run;
use super::run::Session;
use super::specs::{self, Found};
use super::{Status, console};
use crate::Error;

const POLL: Duration = Duration::from_millis(100);

/// When each file was saved and how long it was, if it exists.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Ends only when it is interrupted.
pub fn watch(args: &Run) -> Result<Status, Error> {
    let mut session = Session::new(args);
    let mut seen = Stamps::new();
    loop {
        // Stamped before they are loaded for the run, so that no save can go unnoticed.
        let watched: Vec<_> = specs::find(&args.specs).specs.iter().flat_map(files).collect();
        let stamp = || stamps(&args.specs, &watched);
        let now = stamp();
        let has_changed = |file: PathBuf| seen.is_empty() || seen.get(&file) != now.get(&file);
        let is_due = |spec: &Found| files(spec).into_iter().any(has_changed);
        Status::of(session.run(specs::find(&args.specs), is_due));
        if !args.output.quiet {
            console::note("Watching for changes. Press Ctrl-C to stop.");
        }
        wait_for_change(&now, stamp);
        seen = now;
    }
}

fn files(spec: &Found) -> Vec<PathBuf> {
    spec.document.as_ref().map_or_else(|_| vec![spec.path.clone()], |own| own.files.clone())
}

/// Folders are listed afresh, so that a new spec in one is noticed.
fn stamps(arguments: &[PathBuf], watched: &[PathBuf]) -> Stamps {
    let listed =
        arguments.iter().flat_map(|argument| specs::files_of(argument).unwrap_or_default());
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok().filter(|own| own.is_file());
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
