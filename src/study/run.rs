//! From a checked experiment, through the engines, to its results.

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::limit::{AlteredCell, outcome_of};
use super::results::RunResults;
use super::smart::{self, SmartPlay};
use super::{Error, claims, review, setup};
use crate::engine::crew::{in_shares, unaided};
use crate::engine::{self, Failure, Monitor, Played, SharedProgram, Task};
use crate::order::Order;
use crate::spec::{Experiment, Family, SharedCells};
use crate::stats::Outcome;
use crate::text::text;

/// With what the search found, if the cell is smart.
pub(super) type Searched = (Played, Option<Box<SmartPlay>>);

pub fn run(experiment: &Experiment, monitor: &Monitor) -> Result<RunResults, Error> {
    let (mut played, found): (Vec<_>, Vec<_>) =
        search_and_play(experiment, &|_| true, monitor)?.into_iter().flatten().unzip();
    let found = found.into_iter().enumerate();
    let smart_play: Vec<_> = found.filter_map(|(cell, play)| Some((cell, *play?))).collect();

    review::check_alike(experiment, &played)?;
    let warnings = review::warnings(experiment, &played);
    let best_play = played.iter_mut().map(|answer| answer.best_play.take()).enumerate();
    let best_play = best_play.filter_map(|(cell, best)| Some((cell, *best?))).collect();
    let cells: Vec<_> = played.into_iter().map(|cell| cell.outcome).collect();
    let head = &experiment.head;
    let judge = |claim| claims::judge(claim, &experiment.axes, &|cell| cells.get(cell));
    let judgements = head.claims.iter().flat_map(judge).collect();
    Ok(RunResults {
        kind: experiment.kind,
        title: experiment.title().to_owned(),
        language: head.heading.language,
        axes: experiment.axes.clone(),
        grid: experiment.grid.clone(),
        cells,
        setup: setup::of(experiment),
        cases: setup::cases(experiment),
        judgements,
        best_play,
        lists: smart::snippet(experiment, &smart_play),
        smart_play,
        warnings,
        spec: experiment.resolved.clone(),
        layout: head.layout.clone(),
    })
}

pub fn play(experiment: &Experiment, monitor: &Monitor) -> Result<Vec<Played>, Error> {
    let all = search_and_play(experiment, &|_| true, monitor)?;
    Ok(all.into_iter().flatten().map(|searched| searched.0).collect())
}

/// Says whether a cell is to be played.
type Due<'a> = &'a dyn Fn(usize) -> bool;

/// For each cell that `is_due`, the outcome that a run gives it.
pub(super) fn some(
    experiment: &Experiment,
    is_due: Due,
    monitor: &Monitor,
) -> Result<Vec<Option<Outcome>>, Error> {
    let all = search_and_play(experiment, is_due, monitor)?;
    Ok(all.into_iter().map(|searched| Some(searched?.0.outcome)).collect())
}

fn search_and_play(
    experiment: &Experiment,
    is_due: Due,
    monitor: &Monitor,
) -> Result<Vec<Option<Searched>>, Error> {
    let mut is_alone: Vec<_> = (0..experiment.cells()).map(is_due).collect();
    let due = is_alone.iter().filter(|&&is_due| is_due).count();
    let of_family =
        |family: &Family| family.cells.iter().copied().filter(|&it| is_due(it)).collect();
    let kin: Vec<Vec<usize>> = experiment.families.iter().map(of_family).collect();
    let mut families: Vec<&[usize]> =
        kin.iter().map(Vec::as_slice).filter(|it| !it.is_empty()).collect();
    families.iter().copied().flatten().for_each(|&cell| is_alone[cell] = false);
    let alone: Vec<usize> = (0..is_alone.len()).filter(|&cell| is_alone[cell]).collect();
    families.extend(alone.chunks(1));
    families.order_by_key(|cells| cells[0]);
    let task = monitor.task(experiment.options.simd).part(1.0 / due as f64);
    let all = || in_shares(families.len(), |at| play_family(experiment, families[at], task));
    let found = engine::with_threads(experiment.options.threads, all)?;
    #[cfg(target_family = "wasm")]
    let found = with_syntax(found, experiment);
    let mut played = vec![None; is_alone.len()];
    let cells = families.into_iter().flatten().zip(found.into_iter().flatten());
    cells.for_each(|(&cell, searched)| played[cell] = Some(searched));
    Ok(played)
}

/// A path that came from another worker has left its syntax behind.
#[cfg(target_family = "wasm")]
fn with_syntax(mut found: Vec<Vec<Searched>>, experiment: &Experiment) -> Vec<Vec<Searched>> {
    let plays = found.iter_mut().flatten().filter_map(|(_, play)| play.as_mut());
    plays.flat_map(|play| &mut play.changes).for_each(|it| it.path.read_by(experiment.syntax()));
    found
}

/// What the cells of a family share at one limit.
struct PreparedFamily {
    shared: Option<SharedCells>,
    program: Option<SharedProgram>,
}

impl PreparedFamily {
    fn new(experiment: &Experiment, cell: usize, lengthened: usize, task: Task) -> Self {
        let shared = experiment.shared(cell, lengthened);
        let has_program =
            |family: &&SharedCells| family.has_parameters() && !family.job.rules.is_smart();
        let program = shared.as_ref().filter(has_program);
        Self { program: program.and_then(|family| SharedProgram::new(&family.job, task)), shared }
    }

    fn play(
        &self,
        experiment: &Experiment,
        cell: &AlteredCell,
        task: Task,
    ) -> Result<Option<Played>, Failure> {
        match (&self.shared, &self.program) {
            (Some(shared), Some(program)) => {
                program.play(&shared.arguments(experiment, cell.index), task).map(Some)
            }
            (Some(shared), None) if !shared.has_parameters() => {
                engine::play(&shared.job, task).map(Some)
            }
            _ => cell.job().ok().map(|job| engine::play(&job, task)).transpose(),
        }
    }
}

/// `task` is that of one cell.
fn play_family(
    experiment: &Experiment,
    cells: &[usize],
    task: Task,
) -> Result<Vec<Searched>, Error> {
    let prepare = |lengthened| PreparedFamily::new(experiment, cells[0], lengthened, task);
    let (first, longer) = (prepare(0), Mutex::new(FxHashMap::default()));
    let replay = |cell: &AlteredCell| {
        let mut known = longer.lock().unwrap_or_else(PoisonError::into_inner);
        let family = known
            .entry(cell.lengthened)
            .or_insert_with(|| Arc::new(prepare(cell.lengthened)))
            .clone();
        drop(known);
        family.play(experiment, cell, task.part(0.0))
    };
    let play = |index: usize| {
        let shared = first.shared.as_ref().map(|shared| shared.job.rules.is_smart());
        if shared.unwrap_or_else(|| experiment.cell(index).rules.is_smart()) {
            return unaided(|| smart::play(experiment, index, task));
        }
        let cell = AlteredCell::new(experiment, index, Vec::new());
        let played =
            first.play(experiment, &cell, task)?.expect("every cell was checked on loading");
        Ok((cell.play_on(played, outcome_of, &replay, task)?, None))
    };
    in_shares(cells.len(), |at| {
        play(cells[at]).map_err(|cause| failure(experiment, cells[at], cause))
    })
}

/// How each formula was read. One changes only along an axis that is not a number.
pub fn readings(experiment: &Experiment) -> Vec<String> {
    let of = |cell| experiment.cell(cell).rules.readings(experiment.head.heading.language);
    let mut all: IndexSet<String> = of(0).into_iter().collect();
    let has_formulas = !all.is_empty();
    for (index, axis) in experiment.axes.iter().enumerate().filter(|_| has_formulas) {
        let worded = (1..axis.values.len()).filter(|&at| axis.values[at].number.is_none());
        all.extend(worded.flat_map(|at| of(experiment.grid.moved(0, index, at))));
    }
    all.into_iter().collect()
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
pub fn failure_with(experiment: &Experiment, cell: usize, settings: &str, cause: Failure) -> Error {
    let mut mistake = cause.mistake(&*experiment.cell(cell).rules);
    if !experiment.axes.is_empty() {
        mistake = mistake
            .also(text!("this is in the cell where {cell}", cell = experiment.describe(cell)));
    }
    if !settings.is_empty() {
        mistake = mistake.also(text!("this is with {settings}", settings));
    }
    if cause.is_refusal() { experiment.refusal(mistake).into() } else { Error::fault(mistake) }
}
