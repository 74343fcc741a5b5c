//! `oddsmith tune`: the settings nearest a goal.

use super::args::Tune;
use super::{Status, console, interrupt, progress};
use crate::program::Cancel;
use crate::report::{Folder, Tuning, tuning};
use crate::spec::Document;
use crate::study::Error;
use crate::study::results::Verdict;
use crate::study::tune::{self, Row, Search, Tuned};
use crate::text::{Warning, mistake, text};

pub fn tune(args: &Tune) -> Result<Status, Error> {
    let (document, quiet) = (Document::load(&args.spec, crate::games::ALL), args.output.quiet);
    console::speak(document.language(&args.changes.options()));
    let (dials, options) = tune::dials(&document, args.changes.options(), &args.vary, &args.slide)?;
    // The experiment's other warnings are about claims and tables, which play no part here.
    console::warn_all(&document.warnings);
    let experiment = progress::checking(document, &options, quiet)?;
    console::warn_all(&experiment.skipped);
    let search = Search::new(&experiment, dials, &args.goal)?;
    console::warn_all(&search.doubts);
    let folder = Folder::open(&args.output.out, &experiment.stem, &args.spec)?;
    let cells =
        progress::shown(&experiment.stem, quiet, Cancel::default(), |monitor| search.run(monitor))?;

    let printed = console::print_unless(quiet, &tuning::terminal(&search, &args.goal, &cells));
    console::warn_all(&search.warnings(&cells));
    // Otherwise the answer says so.
    if quiet {
        console::warn_all(&misses(&search, &cells));
    }
    let write = || folder.write_tuning(&Tuning::new(&search, &cells));
    let written = interrupt::shielded(|| progress::writing(&experiment.stem, quiet, write))?;
    console::warn_all(&written.warnings);
    printed?;
    let file = written.folder.join("tune.csv");
    console::tell_unless(quiet, text!("Every setting: {file}\n", file = file.display()))?;
    Ok(Status::Done)
}

fn misses(search: &Search, cells: &[Tuned]) -> Vec<Warning> {
    let is_missed = |best: &Row| {
        best.reached == Verdict::Fails && search.goal.certainty(&best.metrics).is_none()
    };
    let warning = |cell| {
        let place = search.experiment.place(cell);
        mistake!(NoAnswer, "no setting reaches the goal{place}", place).warning()
    };
    (0..cells.len()).filter(|&cell| is_missed(&cells[cell].rows[0])).map(warning).collect()
}
