//! Measures a game on fresh dice, as every search does.

use crate::engine::{Block, Failure, Job, Sampler, Task, in_parallel};
use crate::machine::LANES;
use crate::stats::Outcome;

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

/// A game that is compiled for a few of its metrics.
pub struct Gauge {
    sampler: Sampler,
    seed: u64,
}

impl Gauge {
    pub fn new(job: &Job, metrics: &[&str], task: Task) -> Result<Self, Failure> {
        Ok(Self { sampler: Sampler::for_metrics(&*job.rules, metrics, task)?, seed: job.plan.seed })
    }

    /// See [`Sampler::size`].
    pub fn size(&self) -> usize {
        self.sampler.size()
    }

    /// These trials are the whole of `task`.
    pub fn measure(&self, dice: DiceSet, trials: u64, task: Task) -> Result<Outcome, Failure> {
        let tally = self.sampler.play_blocks(self.seed, dice.first_block, trials, task)?;
        Ok(self.sampler.outcome(&tally))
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
        let played = in_parallel(trials.div_ceil(together) as usize, |nth| {
            let trials = together.min(trials - nth as u64 * together);
            let index = dice.first_block + nth as u64;
            let block = Block { seed: self.seed, index, trials, aligned: true };
            match together == length {
                true => self.sampler.play(block, task).map(|tally| vec![tally]),
                false => self.sampler.play_in_parts(block, length, task),
            }
        })?;
        Ok(played.iter().flatten().map(|tally| self.sampler.outcome(tally)).collect())
    }
}
