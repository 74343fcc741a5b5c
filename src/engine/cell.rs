//! One cell, with the engine that it asks for, from its rules to its outcome.

use super::sample::Block;
use super::solve::{self, Budget, solve};
use super::{BestPlay, Failure, Sampler, Task};
use crate::program::Rules;
use crate::stats::{Outcome, Precision};
use crate::text::named;

/// A pilot's blocks start here, far from those of any published trial.
const PILOT_BLOCKS: u64 = 1 << 62;

/// Up to this many trials, preparing a cell takes longer than playing it.
const FEW_TRIALS: u64 = 10_000;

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
pub struct RunPlan {
    pub engine: Engine,
    /// With `precision`, only a cap.
    pub trials: u64,
    pub precision: Option<f64>,
    pub seed: u64,
}

pub struct Job {
    pub rules: Box<dyn Rules>,
    pub plan: RunPlan,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Played {
    pub outcome: Outcome,
    #[cfg_attr(
        target_family = "wasm",
        serde(serialize_with = "super::crew::only_if_none", skip_deserializing)
    )]
    pub best_play: Option<Box<BestPlay>>,
    /// It reached its cap of trials before its precision.
    pub capped: bool,
}

/// The exact answer, or None if the game is to be sampled.
pub fn try_solve(rules: &dyn Rules, engine: Engine, task: Task) -> Result<Option<Played>, Failure> {
    if_exact(rules, engine, Budget::QUICK, &|budget| solve(rules, budget, task))
}

/// As [`try_solve`], but `auto` gives up sooner, since many games like this one are to follow.
pub fn try_solve_first(
    rules: &dyn Rules,
    engine: Engine,
    task: Task,
) -> Result<Option<Played>, Failure> {
    if_exact(rules, engine, Budget::BRIEF, &|budget| solve(rules, budget, task))
}

/// Fails as preparing the cell would, short of solving it.
#[cfg_attr(not(feature = "native"), expect(dead_code, reason = "for `validate`"))]
pub fn admit(job: &Job, task: Task) -> Result<(), Failure> {
    let (rules, engine) = (&*job.rules, job.plan.engine);
    let is_exact = !rules.is_smart()
        && if_exact(rules, engine, Budget::QUICK, &|_| solve::admit(rules, task))?.is_some();
    // `auto` may yet run out of its budget, and be sampled.
    if !is_exact || (engine == Engine::Auto && rules.without_best_play().is_none()) {
        Sampler::admit(rules, job.plan.most_trials(), task)?;
    }
    task.report(1.0);
    Ok(())
}

/// Makes `attempt` with the budget that `engine` gives the exact engine, if it gives any.
fn if_exact<T>(
    rules: &dyn Rules,
    engine: Engine,
    auto: Budget,
    attempt: &dyn Fn(Budget) -> Result<T, Failure>,
) -> Result<Option<T>, Failure> {
    Failure::unless_searched(rules)?;
    let is_best_play = rules.without_best_play().is_some();
    match engine {
        Engine::Sample if !is_best_play => Ok(None),
        Engine::Auto if !is_best_play => match attempt(auto) {
            Err(Failure::OverBudget(_) | Failure::Unsolvable(_)) => Ok(None),
            solved => solved.map(Some),
        },
        _ => attempt(Budget::FULL).map(Some),
    }
}

/// Solves or samples a cell, as its plan says.
pub fn play(Job { rules, plan }: &Job, task: Task) -> Result<Played, Failure> {
    if let Some(solved) = try_solve(&**rules, plan.engine, task)? {
        task.report(1.0);
        return Ok(solved);
    }
    let most = plan.most_trials();
    let sampler = Sampler::new(&**rules, most, task)?;
    let sample = |first_block, trials, share| {
        let tally = sampler.play_in_shares(plan.seed, first_block, trials, task.part(share))?;
        Ok::<_, Failure>(sampler.outcome(&tally))
    };
    let (mut trials, mut share) = (most, 1.0);
    // A pilot finds how many trials the precision needs. Its own are not published.
    if let Some(precision) = plan.precision.map(Precision)
        && let Some(pilot) = precision.pilot_trials(plan.trials)
    {
        share -= pilot as f64 / (pilot + most) as f64;
        trials = precision.trials_after(&sample(PILOT_BLOCKS, pilot, 1.0 - share)?).min(most);
    }
    let mut outcome = sample(0, trials, share)?;
    // The pilot misled, which is too rare to cost the intervals their coverage.
    if trials < most && plan.misses(&outcome) {
        outcome = sample(0, most, 0.0)?;
    }
    let capped = outcome.trials == plan.trials && plan.misses(&outcome);
    Ok(Played { outcome, best_play: None, capped })
}

/// One program for all the cells that differ only in the values of its parameters.
pub struct SharedProgram {
    sampler: Sampler,
    plan: RunPlan,
}

impl SharedProgram {
    /// `job` is [brief](RunPlan::is_brief). None if each cell must be prepared with its own constants.
    pub fn new(job: &Job, task: Task) -> Option<Self> {
        let sampler = job
            .rules
            .without_best_play()
            .is_none()
            .then(|| Sampler::new(&*job.rules, job.plan.trials, task));
        Some(Self { sampler: sampler?.ok()?, plan: job.plan })
    }

    pub fn play(&self, arguments: &[i32], task: Task) -> Result<Played, Failure> {
        let RunPlan { seed, trials, .. } = self.plan;
        let block = Block { seed, index: 0, trials, aligned: false };
        let outcome = self.sampler.outcome(&self.sampler.play_with(arguments, block, task)?);
        task.report(1.0);
        Ok(Played { outcome, best_play: None, capped: false })
    }
}

impl RunPlan {
    /// It plays so few trials that a [`SharedProgram`] is faster than one with its stats folded in.
    pub fn is_brief(&self) -> bool {
        self.engine == Engine::Sample && self.precision.is_none() && self.trials <= FEW_TRIALS
    }

    pub fn most_trials(&self) -> u64 {
        self.precision
            .map_or(self.trials, |precision| Precision(precision).most_trials().min(self.trials))
    }

    fn misses(&self, outcome: &Outcome) -> bool {
        self.precision.is_some_and(|precision| !Precision(precision).is_met(outcome))
    }
}
