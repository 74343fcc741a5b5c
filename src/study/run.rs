//! From a checked experiment, through the engines, to its results.

use indexmap::IndexMap;

use super::results::Results;
use super::{Error, claims, setup};
use crate::engine::{self, Failure, Monitor, Played, PreparedCell, Task};
use crate::spec::Experiment;
use crate::spec::claims::Claim;
use crate::stats::Outcome;
use crate::text::{Code, Warning};

pub fn run(experiment: &Experiment, monitor: &Monitor) -> Result<Results, Error> {
    let mut played = each(experiment, experiment.cells(), monitor, |cell, task| {
        let prepared = PreparedCell::new(&experiment.cell(cell), task);
        prepared.and_then(|own| own.finish(task)).map_err(|cause| failure(experiment, cell, cause))
    })?;

    let mut warnings = experiment.warnings.clone();
    warnings.extend(capped(experiment, &played));
    let best_play = played
        .iter_mut()
        .enumerate()
        .filter_map(|(cell, own)| Some((cell, *own.best_play.take()?)))
        .collect();
    let cells: Vec<_> = played.into_iter().map(|cell| cell.outcome).collect();
    warnings.extend(idle_tactics(&cells));
    let head = &experiment.head;
    warnings.extend(head.claims.iter().filter_map(|claim| unmeasured(experiment, claim, &cells)));
    let judge = |claim| claims::judge(claim, &experiment.axes, &cells);
    let judgements = head.claims.iter().flat_map(judge).collect();
    Ok(Results {
        kind: experiment.kind,
        title: experiment.title().to_owned(),
        description: head.heading.description.clone(),
        language: head.heading.language,
        seed: experiment.cell(0).plan.seed,
        axes: experiment.axes.clone(),
        grid: experiment.grid.clone(),
        cells,
        setup: setup::of(experiment),
        assumptions: experiment.assumptions.clone(),
        judgements,
        best_play,
        warnings,
        spec: experiment.resolved.clone(),
        layout: head.layout.clone(),
    })
}

/// `work` for each index below `count`, on the experiment's threads, each an equal task.
pub fn each<T: Send>(
    experiment: &Experiment,
    count: usize,
    monitor: &Monitor,
    work: impl Fn(usize, Task) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let task = monitor.task(experiment.options.simd).part(1.0 / count as f64);
    let all = || engine::in_parallel(count, |index| work(index, task));
    engine::with_threads(experiment.options.threads, all)
}

/// An engine's failure in `cell`, as the user is told it.
pub fn failure(experiment: &Experiment, cell: usize, failure: Failure) -> Error {
    failure_with(experiment, cell, "", failure)
}

/// As [`failure`], where `settings` were laid over the cell.
pub fn failure_with(
    experiment: &Experiment,
    cell: usize,
    settings: &str,
    failure: Failure,
) -> Error {
    let mut mistake = failure.mistake(&*experiment.cell(cell).rules);
    if !experiment.axes.is_empty() {
        mistake = mistake.also(&format!("this is{}", experiment.place(cell)));
    }
    if !settings.is_empty() {
        mistake = mistake.also(&format!("this is with {settings}"));
    }
    if failure.is_refusal() { experiment.refusal(mistake).into() } else { Error::fault(mistake) }
}

fn capped(experiment: &Experiment, played: &[Played]) -> Option<Warning> {
    let first = played.iter().position(|cell| cell.capped)?;
    let which = match played.iter().filter(|cell| cell.capped).count() {
        _ if experiment.axes.is_empty() => "the run".to_owned(),
        1 => format!("the cell where {}", experiment.describe(first)),
        count => format!("{count} cells, first where {},", experiment.describe(first)),
    };
    let trials = played[first].outcome.trials;
    let cause =
        format!("{which} reached the cap of {trials} trials before the precision asked for");
    Some(
        Code::Limit
            .because(cause)
            .help("raise `trials`, or ask for a coarser `precision`")
            .warning(),
    )
}

fn unmeasured(experiment: &Experiment, claim: &Claim, cells: &[Outcome]) -> Option<Warning> {
    let (cell, metric) = claims::unmeasured(claim, cells)?;
    let (says, place) = (&claim.says, experiment.place(cell));
    let cause = format!("the claim \"{says}\" needs `{metric}`, which has no value{place}");
    Some(Code::NoAnswer.because(cause).help("leave such cells out with `where`").warning())
}

fn idle_tactics(cells: &[Outcome]) -> Vec<Warning> {
    let mut taken: IndexMap<&str, bool> = IndexMap::new();
    for (path, was_taken) in cells.iter().flat_map(|cell| &cell.tactics) {
        *taken.entry(path).or_default() |= was_taken;
    }
    let warning = |(path, _)| {
        Code::Idle
            .because(format!("the tactic `{path}` never fired in the whole run"))
            .help("check its `when`, and whether a tactic above it is always taken first")
            .warning()
    };
    taken.into_iter().filter(|(_, was_taken)| !was_taken).map(warning).collect()
}
