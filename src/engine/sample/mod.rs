//! The batch roller: really plays every trial, hundreds at a time.

#[cfg(test)]
#[path = "../../../tests/internal/agreement.rs"]
mod agreement;
mod block;
mod cast;
#[cfg(test)]
#[path = "../../../tests/internal/crowds.rs"]
mod crowds;
mod defer;
mod die;
mod growth;
mod histogram;
mod hoist;
mod lobby;
mod multiply;
mod observe;
mod pairs;
mod parts;
mod pilot;
mod prepare;
mod random;
mod rarity;
#[cfg(test)]
#[path = "../../../tests/internal/regions.rs"]
mod regions;
#[cfg(test)]
#[path = "../../../tests/internal/rewrites.rs"]
mod rewrites;
mod roller;
mod small_alias;
mod summary;
mod tail;
mod tally;
mod thresholds;
mod throw;

use std::sync::Mutex;

use block::BlockRun;
use histogram::{FAR_SIZE, MOST_VALUES};
pub use prepare::Sampler;
pub(super) use random::stream;
use roller::Roller;
pub use tally::Tally;

use super::crew::{crew_size, in_shares};
use super::threads::until_false;
use super::{Failure, Task};
use crate::machine::{LANES, Stray};

/// The trials that share a random stream. Threads take whole blocks, so that results don't
/// depend on how many there are.
pub const BLOCK: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub seed: u64,
    /// Blocks that differ in `seed` or `index` are independent.
    pub index: u64,
    pub trials: u64,
    /// Gives each trial the same random bits at each step whatever its neighbours do, so that
    /// two similar games share much of their luck. This is slower: finished lanes must wait.
    pub aligned: bool,
}

impl Sampler {
    /// Plays one block on this thread.
    pub fn play(&self, block: Block, task: Task) -> Result<Tally, Failure> {
        self.play_with(&[], block, task)
    }

    /// The same, with a value for each of the game's parameters.
    pub fn play_with(&self, arguments: &[i32], block: Block, task: Task) -> Result<Tally, Failure> {
        Ok(self.played(arguments, block, task)?.tally())
    }

    /// Plays up to [`LANES`] aligned trials, and counts each `length` of them apart. Playing the parts one by
    /// one would leave most lanes empty. The sampler must be [for metrics](Self::for_metrics).
    pub fn play_in_parts(
        &self,
        block: Block,
        length: u64,
        task: Task,
    ) -> Result<Vec<Tally>, Failure> {
        assert!(block.aligned && block.trials <= LANES as u64);
        Ok(self.played(&[], block, task)?.tallies(length as usize))
    }

    fn played<'a>(
        &'a self,
        arguments: &[i32],
        block: Block,
        task: Task<'a>,
    ) -> Result<BlockRun<'a>, Failure> {
        task.go_on()?;
        let mut run = BlockRun::new(self, arguments, block, task);
        match run.play() {
            Err(Failure::OutOfBounds(Stray(None))) => {
                run = BlockRun::new(self, arguments, block, task).unfused();
                run.play()?
            }
            played => played?,
        }
        Ok(run)
    }

    /// Plays `trials`, which are the whole of `task`, in the blocks from `first` on, on all threads.
    pub fn play_blocks(
        &self,
        arguments: &[i32],
        seed: u64,
        first: u64,
        trials: u64,
        task: Task,
    ) -> Result<Tally, Failure> {
        let total = Mutex::new(Ok(Tally::default()));
        // Small tasks keep both ends of a long run busy on a machine with other work to do.
        until_false(trials.div_ceil(BLOCK) as usize, 4, &|nth| {
            let (index, length) = (first + nth as u64, BLOCK.min(trials - nth as u64 * BLOCK));
            let played = self.play_with(
                arguments,
                Block { seed, index, trials: length, aligned: false },
                task,
            );
            task.report(length as f64 / trials as f64);
            let mut total = total.lock().expect("adding up doesn't panic");
            match (&mut *total, played) {
                (Ok(sum), Ok(more)) => *total = added(std::mem::take(sum), more),
                (Ok(_), failed) => *total = failed,
                (Err(_), _) => {}
            }
            total.is_ok()
        });
        total.into_inner().expect("adding up doesn't panic")
    }

    /// As [`Self::play_blocks`], with a stretch of the blocks for each of a crew.
    pub fn play_in_shares(
        &self,
        seed: u64,
        first: u64,
        trials: u64,
        task: Task,
    ) -> Result<Tally, Failure> {
        let blocks = trials.div_ceil(BLOCK).div_ceil(crew_size() as u64);
        let tallies = in_shares(trials.div_ceil(blocks * BLOCK) as usize, |nth| {
            let skipped = nth as u64 * blocks;
            let length = (blocks * BLOCK).min(trials - skipped * BLOCK);
            let task = task.part(length as f64 / trials as f64);
            self.play_blocks(&[], seed, first + skipped, length, task)
        });
        tallies?.into_iter().try_fold(Tally::default(), added)
    }
}

fn added(mut sum: Tally, more: Tally) -> Result<Tally, Failure> {
    sum.add(more);
    let is_spread = FAR_SIZE * sum.far_values() > MOST_VALUES;
    if is_spread { Err(Failure::TooSpread(MOST_VALUES / FAR_SIZE)) } else { Ok(sum) }
}
