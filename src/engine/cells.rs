//! Plays the cells of an experiment on all threads, each with the engine that it asks for.

use rayon::prelude::*;

use super::{Budget, Failure, Sampler, Simd, solve};
use crate::games::named;
use crate::lanes::Rules;
use crate::results::BestPlay;
use crate::stats::{Outcome, Precision};

/// A pilot's blocks start here, far from those of any published trial.
const PILOT_BLOCKS: u64 = 1 << 62;

named! {
    /// How a cell's answers are found.
    #[non_exhaustive]
    pub enum Engine {
        /// Play trials.
        Sample = "sample",
        /// Solve it, or refuse if that would take too long.
        Exact = "exact",
        /// Solve it if that is quick, and otherwise play trials.
        Auto = "auto",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub engine: Engine,
    /// With `precision`, only a cap.
    pub trials: u64,
    pub precision: Option<f64>,
    pub seed: u64,
}

pub struct Job {
    pub rules: Box<dyn Rules>,
    pub plan: Plan,
}

#[derive(Debug)]
pub struct Played {
    pub outcome: Outcome,
    pub best_play: Option<Box<BestPlay>>,
    /// It reached its cap of trials before its precision.
    pub capped: bool,
}

/// Runs `work`, and whatever it plays, on this many threads, or else on one for each core.
pub fn with_threads<T: Send>(threads: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
    // If no such threads can be had, the default ones give the same results.
    match threads.map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build()) {
        Some(Ok(pool)) => pool.install(work),
        _ => work(),
    }
}

/// `work` for each index below `count`, on all threads. It stops at the first failure.
pub fn in_parallel<T: Send, E: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    // Neighbouring cells cost about the same, so a long stretch of them could hold up the run.
    (0..count).into_par_iter().with_max_len(count / 256 + 1).map(&work).collect()
}

/// Plays the job of each cell. `progress` hears of each share of a cell that gets done.
/// A failure comes with the index of its cell.
pub fn run_cells(
    count: usize,
    job: &(dyn Fn(usize) -> Job + Sync),
    simd: Simd,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Played>, (usize, Failure)> {
    in_parallel(count, |cell| {
        let mut played = play(&job(cell), simd, progress).map_err(|failure| (cell, failure))?;
        played.best_play.iter_mut().for_each(|best| best.cell = cell);
        Ok(played)
    })
}

/// The exact answer, or None if the game is to be sampled.
pub fn try_solve(rules: &dyn Rules, engine: Engine, simd: Simd) -> Result<Option<Played>, Failure> {
    let is_best_play = rules.without_best_play().is_some();
    match engine {
        Engine::Sample if !is_best_play => Ok(None),
        Engine::Auto if !is_best_play => match solve(rules, Budget::QUICK, simd) {
            Err(Failure::OverBudget(_) | Failure::Unsolvable(_)) => Ok(None),
            solved => solved.map(Some),
        },
        _ => solve(rules, Budget::FULL, simd).map(Some),
    }
}

pub fn play(job: &Job, simd: Simd, progress: &(dyn Fn(f64) + Sync)) -> Result<Played, Failure> {
    let (rules, plan) = (&*job.rules, job.plan);
    if let Some(solved) = try_solve(rules, plan.engine, simd)? {
        progress(1.0);
        return Ok(solved);
    }
    let sampler = Sampler::new(rules, simd)?;
    if let Some(precision) = plan.precision {
        return play_to(Precision(precision), &sampler, plan, progress);
    }
    let done = |trials: u64| progress(trials as f64 / plan.trials as f64);
    let tally = sampler.play_blocks(plan.seed, 0, plan.trials, &done)?;
    Ok(Played { outcome: sampler.outcome(&tally), best_play: None, capped: false })
}

fn play_to(
    precision: Precision,
    sampler: &Sampler,
    plan: Plan,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Played, Failure> {
    let play = |first: u64, trials: u64, share: f64| {
        let done = |done: u64| progress(share * done as f64 / trials as f64);
        sampler.play_blocks(plan.seed, first, trials, &done).map(|tally| sampler.outcome(&tally))
    };
    let most = precision.most_trials().min(plan.trials);
    let (mut trials, mut share) = (most, 1.0);
    if let Some(pilot) = precision.pilot_trials(plan.trials) {
        share -= pilot as f64 / (pilot + most) as f64;
        trials = precision.trials_after(&play(PILOT_BLOCKS, pilot, 1.0 - share)?).min(most);
    }
    let mut outcome = play(0, trials, share)?;
    if trials < most && !precision.is_met(&outcome) {
        // The pilot misled, which is too rare to cost the intervals their coverage.
        outcome = play(0, most, 0.0)?;
    }
    let capped = most == plan.trials && !precision.is_met(&outcome);
    Ok(Played { outcome, best_play: None, capped })
}
