//! `oddsmith rate`: points for each monster, and a budget for each party.

use super::args::Rate;
use super::{Status, console, interrupt, progress};
use crate::program::Cancel;
use crate::report::{Appendix, Folder};
use crate::spec::{Document, Options, Rated};
use crate::study::{Error, rate};
use crate::text::text;

pub fn rate(args: &Rate) -> Result<Status, Error> {
    let (output, mut options) = (&args.output, args.changes.options());
    if !args.monsters.is_empty() {
        let names = args.monsters.iter().map(|own| toml::Value::from(own.trim()));
        let list = toml::Value::Array(names.collect());
        options = options.flag("--monsters", "rating.monsters", Some(list));
    }
    let options = Options { rated: Rated::Always, ..options };
    let experiment =
        progress::checking(Document::load(&args.spec, crate::games::ALL), &options, output.quiet)?;
    let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
    let folder = Folder::open(&output.out, &experiment.stem, &args.spec)?;
    let ratings = progress::shown(&experiment.stem, output.quiet, Cancel::default(), |monitor| {
        rate::rate(&experiment, bestiary, monitor)
    })?;

    let appendix = Appendix::new(&experiment, bestiary, &ratings);
    let printed = console::print_unless(output.quiet, &appendix.terminal());
    console::warn_all(&ratings.warnings);
    let written = interrupt::shielded(|| folder.write_ratings(&appendix, output.formats()))?;
    console::warn_all(&written.warnings);
    printed?;
    console::tell_unless(
        output.quiet,
        text!("\nReport: {folder}\n", folder = written.folder.display()),
    )?;
    Ok(Status::Done)
}
