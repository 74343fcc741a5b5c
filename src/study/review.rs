//! Looks over a run's cells for what the designer should be told.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Error;
use crate::engine::Played;
use crate::program::Scorecard;
use crate::spec::Experiment;
use crate::spec::claims::Claim;
use crate::stats::Name;
use crate::text::{Code, Warning, mistake, text};

/// A table or a chart shows a metric as chances or as means, and never as both.
pub fn check_alike(experiment: &Experiment, played: &[Played]) -> Result<(), Error> {
    let mut are_chances = FxHashMap::default();
    for (cell, Played { outcome, .. }) in played.iter().enumerate() {
        let Some(odd) = outcome.metrics.iter().find(|metric| {
            *are_chances.entry(&metric.name).or_insert(metric.is_chance) != metric.is_chance
        }) else {
            continue;
        };
        let (metric, place) = (&odd.name, experiment.place(cell));
        let cause = match odd.is_chance {
            true => text!("`{metric}` is a chance{place}, but a number in another", metric, place),
            false => text!("`{metric}` is a number{place}, but a chance in another", metric, place),
        };
        let remedy = text!("a report needs them apart: give each its own name, or its own run");
        return Err(experiment.refusal(Code::BadValue.because(cause).help(remedy)).into());
    }
    Ok(())
}

/// The spec's own, and then those about what was played.
pub fn warnings(experiment: &Experiment, played: &[Played]) -> Vec<Warning> {
    let mut warnings = experiment.warnings.clone();
    warnings.extend(capped(experiment, played));
    warnings.extend(idle_rules(played));
    let claims = experiment.head.claims.iter();
    warnings.extend(claims.filter_map(|claim| unmeasured(experiment, claim, played)));
    warnings
}

fn capped(experiment: &Experiment, played: &[Played]) -> Option<Warning> {
    let first = played.iter().position(|cell| cell.capped)?;
    let (cell, trials) = (experiment.describe(first), played[first].outcome.trials);
    let mistake = match played.iter().filter(|cell| cell.capped).count() {
        _ if experiment.axes.is_empty() => mistake!(
            Limit,
            "the run reached the cap of {trials} {trials|trial|trials} before the precision asked for",
            trials
        ),
        1 => mistake!(
            Limit,
            "the cell where {cell} reached the cap of {trials} {trials|trial|trials} before the precision asked for",
            cell,
            trials
        ),
        count => mistake!(
            Limit,
            "{count} {count|cell|cells}, first where {cell}, reached the cap of {trials} {trials|trial|trials} before the precision asked for",
            count,
            cell,
            trials
        ),
    };
    Some(mistake.help(text!("raise `trials`, or ask for a coarser `precision`")).warning())
}

/// About the first covered cell in which one of the claim's metrics has no value.
fn unmeasured(experiment: &Experiment, claim: &Claim, played: &[Played]) -> Option<Warning> {
    let names = &claim.condition.names;
    let (cell, metric) = (0..played.len()).filter(|&cell| claim.covers[cell]).find_map(|cell| {
        Some((cell, names.iter().find(|name| played[cell].outcome.metric(name).is_none())?))
    })?;
    let (says, place) = (&claim.says, experiment.place(cell));
    let mistake = mistake!(
        NoAnswer,
        "the claim \"{says}\" needs `{metric}`, which has no value{place}",
        "leave such cells out with `where`",
        says,
        metric,
        place
    );
    Some(mistake.warning())
}

fn idle_rules(played: &[Played]) -> Vec<Warning> {
    let mut fired: IndexMap<&Name, bool> = IndexMap::new();
    for (path, has_fired) in played.iter().flat_map(|cell| &cell.outcome.tactics) {
        *fired.entry(path).or_default() |= has_fired;
    }
    let mistake = |path: &Name| match path.meaning() {
        Some(meaning) if *meaning == Scorecard::ABILITY => mistake!(
            Idle,
            "the ability `{path}` never fired in the whole run",
            "check its `on` and `when`, and that a group lists it in `abilities`",
            path
        ),
        Some(meaning) if *meaning == Scorecard::WAVE => mistake!(
            Idle,
            "the wave `{path}` never fired in the whole run",
            "check its `when`",
            path
        ),
        _ => mistake!(
            Idle,
            "the tactic `{path}` never fired in the whole run",
            "check its `when`, and whether a tactic above it is always taken first",
            path
        ),
    };
    fired.retain(|_, has_fired| !*has_fired);
    fired.into_keys().map(|path| mistake(path).warning()).collect()
}
