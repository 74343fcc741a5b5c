//! `oddsmith validate`: all that `run` does before it plays or solves anything.

use super::args::ValidateArgs;
use super::specs::{self, Found, ReportOwners};
use super::{ExitStatus, console, progress};
use crate::engine;
use crate::spec::{Options, Rated};
use crate::study::{Error, run};
use crate::text::text;

pub fn validate(args: &ValidateArgs) -> ExitStatus {
    let found = specs::find(&args.specs);
    found.tell_skipped(args.quiet);
    let (mut status, mut owners) = (ExitStatus::Done, ReportOwners::default());
    for mut spec in found.specs {
        owners.claim(&mut spec);
        status = status.max(ExitStatus::of(check(spec, args)));
    }
    status
}

fn check(spec: Found, args: &ValidateArgs) -> Result<ExitStatus, Error> {
    let options = Options { rated: Rated::IfUnopposed, ..args.changes.options() };
    let experiment = progress::checking(spec.loaded?, &options, args.quiet)?;
    let cells = experiment.cells();
    progress::working(&experiment, args.quiet, |monitor| {
        run::each(&experiment, cells, monitor, |cell, task| {
            let admitted = engine::admit(&experiment.cell(cell), task);
            admitted.map_err(|cause| run::failure(&experiment, cell, cause))
        })
    })?;
    console::warn_all(&experiment.warnings);
    let path = spec.path.display();
    let verdict = match experiment.bestiary {
        Some(_) => {
            text!("{path}: valid for `oddsmith rate`, {cells} {cells|cell|cells}", path, cells)
        }
        None => text!("{path}: valid, {cells} {cells|cell|cells}", path, cells),
    };
    console::tell_unless(args.quiet, verdict).map(|()| ExitStatus::Done)
}
