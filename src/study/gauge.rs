//! Measures a game on fresh dice, as every search does.

use super::limit::AlteredCell;
use crate::engine::{Block, Failure, Job, Sampler, Task, in_parallel};
use crate::machine::LANES;
use crate::stats::{Name, Outcome};

/// What a study throws dice for. Each purpose has its own, and none has those of a published run.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum DiceFor {
    Racing = 1,
    /// A race favours the lucky, so its finalists are measured again.
    Confirming,
    Weighing,
    Rating,
    Choosing,
    /// A list was lucky on the dice that chose it, and would seem to need all that it has.
    Shortening,
    Measuring,
    /// To find how long a game needs.
    Piloting,
    /// For two versions of a spec.
    Comparing,
}

impl DiceFor {
    /// The `nth` set of dice for this. A set has room for more than the most trials of a run.
    pub fn set(self, nth: u64) -> DiceSet {
        DiceSet { first_block: (self as u64) << 58 | nth << 26 }
    }
}

/// Two games that are measured on one set get the same dice.
#[derive(Clone, Copy)]
pub struct DiceSet {
    first_block: u64,
}

impl DiceSet {
    /// These trials are the whole of `task`.
    pub fn play(
        self,
        sampler: &Sampler,
        arguments: &[i32],
        seed: u64,
        trials: u64,
        task: Task,
    ) -> Result<Outcome, Failure> {
        Ok(sampler.outcome(&sampler.play_blocks(
            arguments,
            seed,
            self.first_block,
            trials,
            task,
        )?))
    }
}

/// A game that is compiled for a few of its metrics, and for its unfinished share.
pub struct Gauge<'a> {
    cell: AlteredCell<'a>,
    metrics: Vec<Name>,
    sampler: Sampler,
    seed: u64,
}

impl<'a> Gauge<'a> {
    /// `job` is that of the `cell`.
    pub fn new(
        cell: AlteredCell<'a>,
        job: &Job,
        metrics: &[Name],
        task: Task,
    ) -> Result<Self, Failure> {
        let sampler = compile(job, metrics, task)?;
        Ok(Self { cell, metrics: metrics.to_vec(), sampler, seed: job.plan.seed })
    }

    /// See [`Sampler::size`].
    pub fn size(&self) -> usize {
        self.sampler.size()
    }

    /// These trials are the whole of `task`.
    pub fn measure(&self, dice: DiceSet, trials: u64, task: Task) -> Result<Outcome, Failure> {
        let play = |sampler: &Sampler, task: Task| dice.play(sampler, &[], self.seed, trials, task);
        self.played_on(&play, std::slice::from_ref, task)
    }

    /// An outcome for each `length` trials, in which similar games share much of their luck.
    pub fn measure_in_step(
        &self,
        dice: DiceSet,
        trials: u64,
        length: u64,
        task: Task,
    ) -> Result<Vec<Outcome>, Failure> {
        // Short blocks are played side by side.
        let together = length * (LANES as u64 / length).max(1);
        let play = |sampler: &Sampler, task: Task| {
            let played = in_parallel(trials.div_ceil(together) as usize, |nth| {
                let trials = together.min(trials - nth as u64 * together);
                let index = dice.first_block + nth as u64;
                let block = Block { seed: self.seed, index, trials, aligned: true };
                match together == length {
                    true => sampler.play(block, task).map(|tally| vec![tally]),
                    false => sampler.play_in_parts(block, length, task),
                }
            })?;
            Ok(played.iter().flatten().map(|tally| sampler.outcome(tally)).collect())
        };
        self.played_on(&play, Vec::as_slice, task)
    }

    /// It remembers no longer limit, so that a measurement depends on its dice alone.
    fn played_on<T>(
        &self,
        play: &dyn Fn(&Sampler, Task) -> Result<T, Failure>,
        outcomes: fn(&T) -> &[Outcome],
        task: Task,
    ) -> Result<T, Failure> {
        let replay = |longer: &AlteredCell| {
            let again = |job| play(&compile(&job, &self.metrics, task)?, task.part(0.0));
            longer.job().ok().map(again).transpose()
        };
        self.cell.play_on(play(&self.sampler, task)?, outcomes, &replay, task)
    }
}

fn compile(job: &Job, metrics: &[Name], task: Task) -> Result<Sampler, Failure> {
    let metrics: Vec<&str> = metrics.iter().map(AsRef::as_ref).collect();
    Sampler::for_metrics(&*job.rules, &metrics, job.plan.trials, task)
}
