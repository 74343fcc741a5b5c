//! `oddsmith trace`: one trial, die by die.

use super::args::TraceArgs;
use super::{ExitStatus, console, progress};
use crate::report;
use crate::spec::LoadedSpec;
use crate::study::trace::Wanted;
use crate::study::{self, Error};

pub fn trace(args: &TraceArgs) -> Result<ExitStatus, Error> {
    let loaded = LoadedSpec::load(&args.spec, crate::games::ALL);
    let experiment = progress::checking(loaded, &args.changes.options(), false)?;
    console::warn_all(&experiment.warnings);
    let cell = experiment.numbered(args.cell)?;
    let wanted = Wanted { cell, trial: args.trial, ending: args.wanted.as_deref() };
    let trace = progress::working(&experiment, false, |monitor| {
        study::trace::trace(&experiment, wanted, monitor)
    })?;
    console::print(&report::trace(&experiment, &trace).terminal()).map(|()| ExitStatus::Done)
}
