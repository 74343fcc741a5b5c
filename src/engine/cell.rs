//! One cell, with the engine that it asks for, from its rules to its outcome.

use super::sample::{BLOCK, Block, Tally};
use super::solve::{self, Budget, solve};
use super::{BestPlay, Failure, Sampler, Task};
use crate::program::{Purpose, Recording, Rules};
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
pub struct Played {
    pub outcome: Outcome,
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
        Recording::new(rules, Purpose::Sample, task.cancel())?;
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

/// A cell that is solved, or compiled and ready to play. It can be kept and advanced a little
/// at a time, and ends with the same outcome however it is advanced or interrupted.
pub enum PreparedCell {
    Solved(Played),
    Sampled(Box<Sampling>),
}

pub struct Sampling {
    sampler: Sampler,
    plan: RunPlan,
    stage: SamplingStage,
    /// The trials of this stage: those wanted, and those played.
    goal: u64,
    tally: Tally,
    /// How much of the cell's work this stage is.
    share: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum SamplingStage {
    /// Finds how many trials the precision needs. Its own are not published.
    Pilot,
    Main,
    Finished,
}

impl PreparedCell {
    pub fn new(job: &Job, task: Task) -> Result<Self, Failure> {
        let plan = job.plan;
        if let Some(solved) = try_solve(&*job.rules, plan.engine, task)? {
            task.report(1.0);
            return Ok(Self::Solved(solved));
        }
        let (sampler, most) = (Sampler::new(&*job.rules, task)?, plan.most_trials());
        let pilot =
            plan.precision.and_then(|precision| Precision(precision).pilot_trials(plan.trials));
        let (stage, goal, share) = match pilot {
            Some(pilot) => (SamplingStage::Pilot, pilot, pilot as f64 / (pilot + most) as f64),
            None => (SamplingStage::Main, most, 1.0),
        };
        let tally = Tally::default();
        Ok(Self::Sampled(Box::new(Sampling { sampler, plan, stage, goal, tally, share })))
    }

    pub fn is_finished(&self) -> bool {
        !matches!(self, Self::Sampled(cell) if cell.stage != SamplingStage::Finished)
    }

    /// Plays up to `trials` more, in whole blocks. If it fails or is cancelled, the cell stays
    /// as it was.
    pub fn advance(&mut self, trials: u64, task: Task) -> Result<(), Failure> {
        match self {
            Self::Sampled(cell) if cell.stage != SamplingStage::Finished => {
                cell.advance(trials, task)
            }
            _ => Ok(()),
        }
    }

    /// What is known by now. None until a trial has been played that will be published.
    pub fn so_far(&self) -> Option<Played> {
        let cell = match self {
            Self::Solved(played) => return Some(played.clone()),
            Self::Sampled(cell) => cell,
        };
        (cell.stage != SamplingStage::Pilot && cell.tally.trials > 0).then(|| {
            let outcome = cell.sampler.outcome(&cell.tally);
            let capped = outcome.trials == cell.plan.trials && cell.plan.misses(&outcome);
            Played { outcome, best_play: None, capped }
        })
    }

    pub fn finish(mut self, task: Task) -> Result<Played, Failure> {
        while !self.is_finished() {
            self.advance(u64::MAX, task)?;
        }
        Ok(self.so_far().expect("a plan has a trial at least"))
    }
}

impl Sampling {
    fn advance(&mut self, trials: u64, task: Task) -> Result<(), Failure> {
        let trials =
            trials.div_ceil(BLOCK).saturating_mul(BLOCK).min(self.goal - self.tally.trials);
        let start = if self.stage == SamplingStage::Pilot { PILOT_BLOCKS } else { 0 };
        let task = task.part(self.share * trials as f64 / self.goal as f64);
        let more = self.sampler.play_blocks(
            self.plan.seed,
            start + self.tally.trials / BLOCK,
            trials,
            task,
        )?;
        self.tally.add(more);
        if self.tally.trials == self.goal {
            self.end_stage();
        }
        Ok(())
    }

    fn end_stage(&mut self) {
        let (most, outcome) = (self.plan.most_trials(), || self.sampler.outcome(&self.tally));
        (self.goal, self.share) = match self.plan.precision.map(Precision) {
            Some(precision) if self.stage == SamplingStage::Pilot => {
                (precision.trials_after(&outcome()).min(most), 1.0 - self.share)
            }
            // The pilot misled, which is too rare to cost the intervals their coverage.
            Some(_) if self.goal < most && self.plan.misses(&outcome()) => (most, 0.0),
            _ => return self.stage = SamplingStage::Finished,
        };
        (self.stage, self.tally) = (SamplingStage::Main, Tally::default());
    }
}

/// One program for all the cells that differ only in the values of its parameters.
pub struct SharedProgram {
    sampler: Sampler,
    plan: RunPlan,
}

impl SharedProgram {
    /// `job` is [brief](RunPlan::is_brief). None if each cell must be prepared with its own constants.
    pub fn new(job: &Job, task: Task) -> Option<Self> {
        let sampler =
            job.rules.without_best_play().is_none().then(|| Sampler::new(&*job.rules, task));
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
