//! The order in which states are expanded.

use super::graph::Successor;

/// States expanded at a time: enough to fill the lanes, and few enough to sort in cache.
pub const CHUNK: usize = 2048;

/// The states still to expand, each in the first round that can reach it. Going no further
/// than the last round keeps out states that no trial can be in.
#[derive(Default)]
pub struct Frontier {
    this_round: Vec<u32>,
    next_round: Vec<u32>,
    stages: Vec<Level>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Unseen,
    Later,
    Queued,
}

impl Frontier {
    pub fn reach(&mut self, target: Successor) {
        self.stages.resize(self.stages.len().max(target.state() + 1), Level::Unseen);
        let (stage, queue) = match target.ticks() {
            true => (Level::Later, &mut self.next_round),
            false => (Level::Queued, &mut self.this_round),
        };
        if self.stages[target.state()] < stage {
            self.stages[target.state()] = stage;
            queue.push(target.state() as u32);
        }
    }

    /// Says whether the round has any state to expand.
    pub fn next_round(&mut self) -> bool {
        for state in std::mem::take(&mut self.next_round) {
            self.reach(Successor::new(state, false));
        }
        !self.this_round.is_empty()
    }

    pub fn take(&mut self) -> Option<Vec<u32>> {
        let chunk = self.this_round.split_off(self.this_round.len().saturating_sub(CHUNK));
        (!chunk.is_empty()).then_some(chunk)
    }
}
