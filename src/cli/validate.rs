//! `oddsmith validate`: all that `run` does before it plays or solves anything.

use super::args::Validate;
use super::specs::{self, Found, ReportOwners};
use super::{Status, console, progress};
use crate::engine;
use crate::program::Cancel;
use crate::spec::{Options, Rated};
use crate::study::{Error, run};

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
    if !args.quiet {
        let noun = if cells == 1 { "cell" } else { "cells" };
        let only = if experiment.bestiary.is_some() { " for `oddsmith rate`" } else { "" };
        console::print(&format!("{}: valid{only}, {cells} {noun}\n", spec.path.display()))?;
    }
    Ok(Status::Done)
}
