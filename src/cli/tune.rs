//! `oddsmith tune`: the settings nearest a goal.

use super::args::TuneArgs;
use super::publish::Publisher;
use super::{ExitStatus, console, progress};
use crate::report;
use crate::spec::LoadedSpec;
use crate::study::Error;
use crate::study::results::Verdict;
use crate::study::tune::{self, Search, Tuned, TunedRow};
use crate::text::{Warning, mistake, text};

pub fn tune(args: &TuneArgs) -> Result<ExitStatus, Error> {
    let (loaded, quiet) = (LoadedSpec::load(&args.spec, crate::games::ALL), args.output.quiet);
    console::speak(loaded.language(&args.changes.options()));
    let (dials, options) = tune::dials(&loaded, args.changes.options(), &args.vary, &args.slide)?;
    // The experiment's other warnings are about claims and tables, which play no part here.
    console::warn_all(&loaded.warnings);
    let experiment = progress::checking(loaded, &options, quiet)?;
    console::warn_all(&experiment.skipped);
    let search = Search::new(&experiment, dials, &args.goal)?;
    console::warn_all(&search.doubts);
    let publisher = Publisher::open(&experiment, &args.spec, &args.output)?;
    let cells = progress::working(&experiment, quiet, |monitor| search.run(monitor))?;

    let mut warnings = search.warnings(&cells);
    // Otherwise the answer says so.
    if quiet {
        warnings.extend(misses(&search, &cells));
    }
    let report = report::tune(&search, &args.goal, &cells);
    let written = publisher.publish("tune", [&report; 2], &warnings)?;
    let file = written.folder.join("tune.csv");
    console::tell_unless(quiet, text!("Every setting: {file}", file = file.display()))?;
    Ok(ExitStatus::Done)
}

fn misses(search: &Search, cells: &[Tuned]) -> Vec<Warning> {
    let is_missed = |best: &TunedRow| {
        best.reached == Verdict::Fails && search.goal.certainty(&best.metrics).is_none()
    };
    let warning = |cell| {
        let place = search.experiment.place(cell);
        mistake!(NoAnswer, "no setting reaches the goal{place}", place).warning()
    };
    (0..cells.len()).filter(|&cell| is_missed(&cells[cell].rows[0])).map(warning).collect()
}
