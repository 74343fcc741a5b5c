//! `oddsmith weigh`: what each stat, merit and ruling is worth.

use super::args::WeighArgs;
use super::publish::Publisher;
use super::{ExitStatus, console, progress};
use crate::report;
use crate::spec::LoadedSpec;
use crate::study::Error;
use crate::study::weigh::Scope;
use crate::text::text;

pub fn weigh(args: &WeighArgs) -> Result<ExitStatus, Error> {
    let (loaded, quiet) = (LoadedSpec::load(&args.spec, crate::games::ALL), args.output.quiet);
    console::speak(loaded.language(&args.changes.options()));
    console::warn_all(&loaded.warnings);
    let experiment = progress::checking(loaded, &args.changes.options(), quiet)?;
    let scope = Scope::new(&experiment, args.cell, args.metric.as_deref(), &args.only)?;
    let publisher = Publisher::open(&experiment, &args.spec, &args.output)?;
    let weighed = progress::working(&experiment, quiet, |monitor| scope.weigh(monitor))?;

    let warnings: Vec<_> = weighed.iter().flat_map(|cell| cell.warnings.clone()).collect();
    let written = publisher.publish("weigh", [&report::weigh(&scope, &weighed); 2], &warnings)?;
    let file = written.folder.join("weights.csv");
    console::tell_unless(quiet, text!("Every change: {file}", file = file.display()))?;
    Ok(ExitStatus::Done)
}
