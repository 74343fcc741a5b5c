//! The batch roller: really plays every trial, hundreds at a time.

#[cfg(test)]
mod agreement;
mod dice;
mod die;
mod growth;
mod histogram;
mod hoist;
mod multiply;
mod pairs;
mod parts;
mod prepare;
mod probe;
mod random;
#[cfg(test)]
mod rewrites;
mod stairs;
mod summary;
mod table;
mod tally;
mod throw;

use rayon::prelude::*;

use super::Failure;
use dice::Dice;
pub use prepare::Sampler;
pub(super) use random::stream;
use table::Table;
pub use tally::Tally;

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
    pub fn play(&self, block: Block) -> Result<Tally, Failure> {
        Table::new(self, block).play()
    }

    /// Plays `trials` in the blocks from `first` on, on all threads. `done` hears of each.
    pub fn play_blocks(
        &self,
        seed: u64,
        first: u64,
        trials: u64,
        done: &(dyn Fn(u64) + Sync),
    ) -> Result<Tally, Failure> {
        let play = |nth: u64| {
            let trials = BLOCK.min(trials - nth * BLOCK);
            let tally = self.play(Block { seed, index: first + nth, trials, aligned: false });
            done(trials);
            tally
        };
        // Small tasks keep both ends of a long run busy on a machine with other work to do.
        let blocks = (0..trials.div_ceil(BLOCK) as usize).into_par_iter().with_max_len(4);
        blocks.map(|nth| play(nth as u64)).try_reduce(Tally::default, |a, b| Ok(a.merged(b)))
    }
}
