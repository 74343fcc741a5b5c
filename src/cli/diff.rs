//! `oddsmith diff`: two specs, or each spec of one folder against its namesake in another.

use std::path::{Path, PathBuf};

use super::args::DiffArgs;
use super::publish::Publisher;
use super::specs::{self, Found, FoundSpecs};
use super::{Ending, ExitStatus, console, progress};
use crate::engine::Monitor;
use crate::order::Order;
use crate::report::{self, Unmatched};
use crate::spec::Experiment;
use crate::study::Error;
use crate::study::diff::{self, EditEffects, Revision};
use crate::text::{mistake, text};

const NAME: &str = "diff";

pub fn diff(args: &DiffArgs) -> Ending {
    let (output, options) = (&args.output, args.changes.options());
    let (mut unmatched, mut status) = (Unmatched::default(), ExitStatus::Done);
    let pairs = paired([&args.old, &args.new].map(|place| found(place)), &mut unmatched)?;
    let mut failed = |name: &str, error: Error| {
        status = status.max(ExitStatus::of(Err(error)));
        unmatched.failed.push(name.to_owned());
    };
    let mut versions = Vec::new();
    for pair in pairs {
        let name = pair[1].stem.clone().unwrap_or_default();
        let load = |spec: Found| Ok(progress::studies(spec.loaded?, &options, output.quiet)?);
        let [old, new] = pair;
        match load(old).and_then(|old| alike(old, load(new)?)) {
            Ok(alike) => versions.extend(alike),
            Err(error) => failed(&name, error),
        }
    }
    // The folder is that of whatever was last compared, so the place of reports stands for a spec.
    let publisher = Publisher::named(NAME, &options, &output.out, output)?;
    let mut replayed = Vec::new();
    for [old, new] in &versions {
        console::speak(new.head.heading.language);
        console::warn_all(&new.warnings);
        let replay = |monitor: &Monitor| diff::replay(Revision { old, new }, monitor);
        match progress::working(new, output.quiet, replay) {
            Ok(found) => replayed.push(found),
            Err(error) => failed(&new.stem, error),
        }
    }
    let (level, mut all) = (diff::level(&replayed), Vec::new());
    for found in replayed {
        let new = found.revision().new;
        match progress::working(new, output.quiet, |monitor| found.conclude(level, monitor)) {
            Ok(effects) => all.push(effects),
            Err(error) => failed(&new.stem, error),
        }
    }
    // If every pair failed, the earlier report stays.
    if all.is_empty() && status != ExitStatus::Done {
        return Ok(status);
    }
    let places = [&args.old, &args.new].map(|place| place.display().to_string());
    publisher.publish(NAME, [&report::diff(&all, &unmatched, places); 2], &[])?;
    Ok(status.max(if args.strict { judge(&all) } else { ExitStatus::Done }))
}

/// A folder of reports stands for the specs that they were made from.
fn found(place: &Path) -> FoundSpecs {
    let inside = place.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut reports: Vec<PathBuf> = inside.filter(|folder| specs::is_report(folder)).collect();
    reports.order();
    match specs::files_of(place).is_err() && !reports.is_empty() {
        true => FoundSpecs { has_folder: true, ..specs::find(&reports, true) },
        false => specs::find(&[place.to_owned()], true),
    }
}

/// Two single specs are a pair whatever their names.
fn paired(
    [old, new]: [FoundSpecs; 2],
    unmatched: &mut Unmatched,
) -> Result<Vec<[Found; 2]>, Error> {
    let goes_by_name = old.has_folder || new.has_folder;
    for spec in old.specs.iter().chain(&new.specs).filter(|spec| spec.stem.is_none()) {
        spec.loaded.as_ref().map_err(Clone::clone)?;
    }
    let name = |spec: &Found| spec.stem.as_ref().map(|stem| stem.to_lowercase());
    let (mut earlier, mut pairs, mut alone) = (old.specs, Vec::new(), Vec::new());
    for spec in new.specs {
        match earlier.iter().position(|twin| !goes_by_name || name(twin) == name(&spec)) {
            Some(at) => pairs.push([earlier.remove(at), spec]),
            None => alone.push(spec),
        }
    }
    // A spec that can't be read may be one that isn't there, and that is a slip.
    let is_readable = |spec: &&Found| spec.loaded.as_ref().is_ok_and(|it| it.is_readable());
    if pairs.is_empty() {
        for spec in earlier.iter().chain(&alone).filter(|spec| !is_readable(spec)) {
            progress::checking(spec.loaded.clone()?, &Default::default(), true)?;
        }
        return Err(mistake!(
            File,
            "no spec has a namesake on the other side",
            "give two specs, or two folders whose specs have the same file names"
        )
        .into());
    }
    // One spec against a folder is about that spec alone.
    for (side, (specs, other_is_folder)) in
        [(earlier, new.has_folder), (alone, old.has_folder)].into_iter().enumerate()
    {
        let names = specs.into_iter().filter_map(|spec| spec.stem);
        unmatched.alone[side].extend(names.filter(|_| other_is_folder));
    }
    Ok(pairs)
}

/// A spec's own fight against the other's, and its rating against the other's.
fn alike(mut old: Vec<Experiment>, new: Vec<Experiment>) -> Result<Vec<[Experiment; 2]>, Error> {
    let refusal = new[0].refusal(mistake!(
        BadValue,
        "one version is only rated and the other only played, so they can't be compared",
        "give both a [rating], or both their opponents"
    ));
    let twin = |new: Experiment| {
        let at = old.iter().position(|it| it.bestiary.is_some() == new.bestiary.is_some())?;
        Some([old.remove(at), new])
    };
    let pairs: Vec<_> = new.into_iter().filter_map(twin).collect();
    if pairs.is_empty() { Err(refusal.into()) } else { Ok(pairs) }
}

fn judge(all: &[EditEffects]) -> ExitStatus {
    let mut status = ExitStatus::Done;
    for effects in all {
        for flip in effects.flips.iter().filter(|flip| flip.is_broken) {
            let (says, axes) = (report::plain(&flip.says), &effects.revision.new.axes);
            console::note(match flip.by.map(|(axis, at)| &axes[axis].values[at].label) {
                None => text!("--strict: the claim \"{says}\" no longer holds", says),
                Some(by) => {
                    text!("--strict: the claim \"{says}\" no longer holds for {by}", says, by)
                }
            });
            status = ExitStatus::ClaimUnmet;
        }
    }
    status
}
