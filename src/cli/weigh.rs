//! `oddsmith weigh`: what each stat, merit and ruling is worth.

use super::args::Weigh;
use super::{Status, console, interrupt, progress};
use crate::program::Cancel;
use crate::report::{Folder, Weights, weighing};
use crate::spec::Document;
use crate::study::Error;
use crate::study::weigh::Scope;
use crate::text::text;

pub fn weigh(args: &Weigh) -> Result<Status, Error> {
    let (document, quiet) = (Document::load(&args.spec, crate::games::ALL), args.output.quiet);
    console::speak(document.language(&args.changes.options()));
    console::warn_all(&document.warnings);
    let experiment = progress::checking(document, &args.changes.options(), quiet)?;
    let scope = Scope::new(&experiment, args.cell, args.metric.as_deref(), &args.only)?;
    let folder = Folder::open(&args.output.out, &experiment.stem, &args.spec)?;
    let weighed = progress::shown(&experiment.stem, quiet, Cancel::default(), |monitor| {
        scope.weigh(monitor)
    })?;

    let printed = console::print_unless(quiet, &weighing::terminal(&scope, &weighed));
    weighed.iter().for_each(|cell| console::warn_all(&cell.warnings));
    let weights = Weights::new(&scope, &weighed);
    let written = interrupt::shielded(|| folder.write_weights(&weights, args.output.formats()))?;
    console::warn_all(&written.warnings);
    printed?;
    let file = written.folder.join("weights.csv");
    console::tell_unless(quiet, text!("Every change: {file}\n", file = file.display()))?;
    Ok(Status::Done)
}
