//! From a checked experiment, through the engines, to its results.

use std::sync::atomic::{AtomicU64, Ordering};

use indexmap::IndexMap;

use crate::Error;
use crate::analysis::claims;
use crate::engine::{self, Failure, Played};
use crate::results::Results;
use crate::spec::claims::Claim;
use crate::spec::{Experiment, Mistake};
use crate::stats::Outcome;

/// Progress is added up in whole numbers, this many to a cell.
const STEPS_IN_A_CELL: f64 = (1_u64 << 40) as f64;

/// `progress` hears what share of the whole is done, from any thread.
pub fn run(experiment: &Experiment, progress: &(dyn Fn(f64) + Sync)) -> Result<Results, Error> {
    let cells = experiment.cells();
    let advance = adding_up(cells, progress);
    let options = &experiment.options;
    let played = engine::with_threads(options.threads, || {
        engine::run_cells(cells, &|cell| experiment.cell(cell), options.simd, &advance)
    });
    let mut played = played.map_err(|(cell, cause)| failure(experiment, cell, &cause))?;

    let mut warnings = experiment.warnings.clone();
    warnings.extend(capped(experiment, &played));
    let best_play = played.iter_mut().filter_map(|cell| Some(*cell.best_play.take()?)).collect();
    let cells: Vec<_> = played.into_iter().map(|cell| cell.outcome).collect();
    warnings.extend(idle_tactics(&cells));
    let head = &experiment.head;
    warnings.extend(head.claims.iter().filter_map(|claim| unmeasured(experiment, claim, &cells)));
    let judge = |claim| claims::judge(claim, &experiment.axes, &cells);
    let rulings = head.claims.iter().flat_map(judge).collect();
    Ok(Results {
        kind: experiment.kind,
        title: experiment.title().to_owned(),
        description: head.heading.description.clone(),
        language: head.heading.language,
        seed: experiment.cell(0).plan.seed,
        axes: experiment.axes.clone(),
        cells,
        assumptions: experiment.assumptions.clone(),
        rulings,
        best_play,
        warnings,
        spec: experiment.resolved.clone(),
        layout: head.layout.clone(),
    })
}

/// `work` for each index below `count`, on the experiment's threads. Each tells of the shares
/// of itself that get done, and `progress` hears what share of the whole that makes.
pub fn each<T: Send>(
    experiment: &Experiment,
    count: usize,
    progress: &(dyn Fn(f64) + Sync),
    work: impl Fn(usize, &(dyn Fn(f64) + Sync)) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let advance = adding_up(count, progress);
    let all = || engine::in_parallel(count, |index| work(index, &advance));
    engine::with_threads(experiment.options.threads, all)
}

fn adding_up(cells: usize, progress: &(dyn Fn(f64) + Sync)) -> impl Fn(f64) + Sync {
    let done = AtomicU64::new(0);
    move |share_of_a_cell: f64| {
        let steps = (share_of_a_cell * STEPS_IN_A_CELL) as u64;
        let total = done.fetch_add(steps, Ordering::Relaxed) + steps;
        progress(total as f64 / STEPS_IN_A_CELL / cells as f64);
    }
}

/// An engine's failure in `cell`, as the user is told it.
pub fn failure(experiment: &Experiment, cell: usize, failure: &Failure) -> Error {
    failure_with(experiment, cell, "", failure)
}

/// As [`failure`], where `settings` were laid over the cell.
pub fn failure_with(
    experiment: &Experiment,
    cell: usize,
    settings: &str,
    failure: &Failure,
) -> Error {
    let mut mistake = Mistake::new(failure.to_string());
    if !experiment.axes.is_empty() {
        mistake = mistake.help(format!("this is{}", experiment.place(cell)));
    }
    if !settings.is_empty() {
        mistake = mistake.also(&format!("this is with {settings}"));
    }
    if failure.is_refusal() { experiment.refusal(mistake).into() } else { Error::fault(mistake) }
}

fn capped(experiment: &Experiment, played: &[Played]) -> Option<String> {
    let first = played.iter().position(|cell| cell.capped)?;
    let which = match played.iter().filter(|cell| cell.capped).count() {
        _ if experiment.axes.is_empty() => "the run".to_owned(),
        1 => format!("the cell where {}", experiment.describe(first)),
        count => format!("{count} cells, first where {},", experiment.describe(first)),
    };
    Some(format!(
        "{which} reached the cap of {} trials before the precision asked for; \
         raise `trials`, or ask for a coarser `precision`",
        played[first].outcome.trials
    ))
}

fn unmeasured(experiment: &Experiment, claim: &Claim, cells: &[Outcome]) -> Option<String> {
    let (cell, metric) = claims::unmeasured(claim, cells)?;
    Some(format!(
        "the claim \"{}\" needs `{metric}`, which has no value{}; \
         leave such cells out with `where`",
        claim.says,
        experiment.place(cell)
    ))
}

fn idle_tactics(cells: &[Outcome]) -> Vec<String> {
    let mut taken: IndexMap<&str, bool> = IndexMap::new();
    for (path, was_taken) in cells.iter().flat_map(|cell| &cell.tactics) {
        *taken.entry(path).or_default() |= was_taken;
    }
    let warning = |(path, _)| {
        format!(
            "the tactic `{path}` never fired in the whole run; check its `when`, \
             and whether a tactic above it is always taken first"
        )
    };
    taken.into_iter().filter(|(_, was_taken)| !was_taken).map(warning).collect()
}
