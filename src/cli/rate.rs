//! `oddsmith rate`: points for each monster, and a budget for each party.

use super::args::RateArgs;
use super::publish::Publisher;
use super::{ExitStatus, progress};
use crate::report;
use crate::spec::{LoadedSpec, Options, Rated};
use crate::study::{Error, rate};

pub fn rate(args: &RateArgs) -> Result<ExitStatus, Error> {
    let (output, mut options) = (&args.output, args.changes.options());
    if !args.monsters.is_empty() {
        let names = args.monsters.iter().map(|monster| toml::Value::from(monster.trim()));
        let list = toml::Value::Array(names.collect());
        options = options.flag("--monsters", "rating.monsters", Some(list));
    }
    let options = Options { rated: Rated::Always, ..options };
    let experiment = progress::checking(
        LoadedSpec::load(&args.spec, crate::games::ALL),
        &options,
        output.quiet,
    )?;
    let bestiary = experiment.bestiary.as_ref().expect("it was loaded to be rated");
    let publisher = Publisher::open(&experiment, &args.spec, output)?;
    let ratings = progress::working(&experiment, output.quiet, |monitor| {
        rate::rate(&experiment, bestiary, monitor)
    })?;

    let report = report::rate(&experiment, bestiary, &ratings);
    publisher.publish("rate", [&report; 2], &ratings.warnings).map(|_| ExitStatus::Done)
}
