//! `oddsmith validate`: all that `run` does before it plays or solves anything.

use super::args::ValidateArgs;
use super::specs::{self, Found};
use super::{Ending, ExitStatus, console, progress};
use crate::engine;
use crate::spec::{Options, Rated};
use crate::study::run;
use crate::text::text;

pub fn validate(args: &ValidateArgs) -> ExitStatus {
    let found = specs::find(&args.specs, args.quiet);
    let statuses = found.specs.into_iter().map(|spec| ExitStatus::of(check(spec, args)));
    statuses.max().unwrap_or(ExitStatus::Done)
}

fn check(spec: Found, args: &ValidateArgs) -> Ending {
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
