//! `oddsmith validate`: all that `run` does before it plays or solves anything.

use super::args::Validate;
use super::specs::{self, Found, ReportOwners};
use super::{Status, console, progress};
use crate::engine;
use crate::program::Cancel;
use crate::spec::{Options, Rated};
use crate::study::{Error, run};
use crate::text::text;

pub fn validate(args: &Validate) -> Status {
    let found = specs::find(&args.specs);
    found.tell_skipped(args.quiet);
    let (mut status, mut owners) = (Status::Done, ReportOwners::default());
    for mut spec in found.specs {
        owners.claim(&mut spec);
        status = status.max(Status::of(check(spec, args)));
    }
    status
}

fn check(spec: Found, args: &Validate) -> Result<Status, Error> {
    let options = Options { rated: Rated::IfUnopposed, ..args.changes.options() };
    let experiment = progress::checking(spec.document?, &options, args.quiet)?;
    let cells = experiment.cells();
    progress::shown(&experiment.stem, args.quiet, Cancel::default(), |monitor| {
        run::each(&experiment, cells, monitor, |cell, task| {
            let admitted = engine::admit(&experiment.cell(cell), task);
            admitted.map_err(|cause| run::failure(&experiment, cell, cause))
        })
    })?;
    console::warn_all(&experiment.warnings);
    let only = experiment.bestiary.as_ref().map(|_| text!(" for `oddsmith rate`"));
    let (path, only) = (spec.path.display(), only.unwrap_or_default());
    let verdict = text!("{path}: valid{only}, {cells} {cells|cell|cells}\n", path, only, cells);
    console::tell_unless(args.quiet, verdict).map(|()| Status::Done)
}
