//! The commands that put a question to one spec.

use super::args::{RateArgs, TraceArgs, TuneArgs, WeighArgs};
use super::folder::WrittenFiles;
use super::publish::Publisher;
use super::{Ending, ExitStatus, console, progress};
use crate::program::Cancel;
use crate::report::Report;
use crate::spec::{Experiment, LoadedSpec, Options, Rated};
use crate::study::results::Verdict;
use crate::study::trace::{self, Wanted};
use crate::study::tune::{self, Search, Tuned, TunedRow};
use crate::study::weigh::Scope;
use crate::study::{Error, rate};
use crate::text::{Text, Warning, mistake, text};
use crate::{games, report};

/// One trial, die by die.
pub fn trace(args: &TraceArgs) -> Ending {
    let loaded = LoadedSpec::load(&args.spec, games::ALL);
    let experiment = progress::checking(loaded, &args.changes.options(), false)?;
    console::warn_all(&experiment.warnings);
    let cell = experiment.numbered(args.cell)?;
    let wanted = Wanted { cell, trial: args.trial, ending: args.wanted.as_deref() };
    let trace = progress::working(&experiment, false, |monitor| {
        trace::trace(&experiment, wanted, monitor)
    })?;
    console::print(&report::trace(&experiment, &trace).terminal()).map(|()| ExitStatus::Done)
}

/// The settings nearest a goal.
pub fn tune(args: &TuneArgs) -> Ending {
    let (loaded, quiet) = (LoadedSpec::load(&args.spec, games::ALL), args.output.quiet);
    console::speak(loaded.language(&args.changes.options()));
    let (dials, options) = tune::dials(&loaded, args.changes.options(), &args.vary, &args.slide)?;
    // The experiment's other warnings are about claims and tables, which play no part here.
    console::warn_all(&loaded.warnings);
    let experiment = progress::checking(loaded, &options, quiet)?;
    console::warn_all(&experiment.skipped);
    let search = Search::new(&experiment, dials, &args.goal)?;
    console::warn_all(&search.doubts);
    let publisher = Publisher::open(&experiment, &args.spec, &args.output)?;
    let cells = publisher.working(|monitor| search.run(monitor))?;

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

/// What each stat, merit and ruling is worth.
pub fn weigh(args: &WeighArgs) -> Ending {
    let (loaded, quiet) = (LoadedSpec::load(&args.spec, games::ALL), args.output.quiet);
    console::speak(loaded.language(&args.changes.options()));
    console::warn_all(&loaded.warnings);
    let experiment = progress::checking(loaded, &args.changes.options(), quiet)?;
    let scope = Scope::new(&experiment, args.cell, args.metric.as_deref(), &args.only)?;
    let publisher = Publisher::open(&experiment, &args.spec, &args.output)?;
    let weighed = publisher.working(|monitor| scope.weigh(monitor))?;

    let warnings: Vec<_> = weighed.iter().flat_map(|cell| cell.warnings.clone()).collect();
    let written = publisher.publish("weigh", [&report::weigh(&scope, &weighed); 2], &warnings)?;
    let file = written.folder.join("weights.csv");
    console::tell_unless(quiet, text!("Every change: {file}", file = file.display()))?;
    Ok(ExitStatus::Done)
}

/// Points for each monster, and a budget for each party.
pub fn rate(args: &RateArgs) -> Ending {
    let (output, mut options) = (&args.output, args.changes.options());
    if !args.monsters.is_empty() {
        let names = args.monsters.iter().map(|monster| toml::Value::from(monster.trim()));
        let list = toml::Value::Array(names.collect());
        options = options.flag("--monsters", "rating.monsters", Some(list));
    }
    let options = Options { rated: Rated::Always, ..options };
    let loaded = LoadedSpec::load(&args.spec, games::ALL);
    let experiment = progress::checking(loaded, &options, output.quiet)?;
    let publisher = Publisher::open(&experiment, &args.spec, output)?;
    rate_and_publish(&experiment, &publisher, output.quiet, &Cancel::default())
        .map(|_| ExitStatus::Done)
}

pub fn rate_and_publish(
    experiment: &Experiment,
    publisher: &Publisher,
    quiet: bool,
    cancel: &Cancel,
) -> Result<(Report, WrittenFiles), Error> {
    let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
    let ratings =
        progress::shown(Text::verbatim(&experiment.stem), quiet, cancel.clone(), |monitor| {
            rate::rate(experiment, bestiary, monitor)
        })?;
    let report = report::rate(experiment, bestiary, &ratings);
    let written = publisher.publish("rate", [&report; 2], &ratings.warnings)?;
    Ok((report, written))
}
