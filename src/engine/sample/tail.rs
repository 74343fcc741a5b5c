//! Gathers the last trials of a block in its first lanes.
//!
//! The longest trial may take many times the steps of most, and all that time the rest would idle.

use crate::machine::{Col, LANES, LaneSet, MachineCode, Memory, MemoryMap};

/// Swapping one value of two lanes takes as long as an operation does on this many.
const SWAP: usize = 200;

pub struct Tail {
    /// All of a trial's state.
    vars: Vec<Col>,
    /// Of a step, for each lane.
    cost: usize,
    /// What has been spent on lanes that could have been given up.
    wasted: usize,
}

impl Tail {
    pub fn new(layout: &MemoryMap, step: &MachineCode) -> Self {
        let cost = if step.needs_all_lanes() { 0 } else { step.cost() };
        Self { vars: layout.var_columns(), cost, wasted: 0 }
    }

    /// Gives up the idle lanes, once they have cost as much as that does. `seated` follows its trials.
    pub fn shorten(&mut self, memory: &mut Memory, playing: &LaneSet, seated: &mut LaneSet) {
        let (count, needed) = (memory.count(), (playing.count as usize).next_multiple_of(64));
        self.wasted += (count - needed) * self.cost;
        let moved = playing.count as usize * (count - needed) / count;
        if self.wasted <= SWAP * moved * self.vars.len() {
            return;
        }
        let free = (0..needed).filter(|&lane| !playing.has(lane));
        let pairs: Vec<_> = (needed..LANES).filter(|&lane| playing.has(lane)).zip(free).collect();
        pairs.iter().for_each(|&(from, to)| seated.swap(from, to));
        memory.swap_lanes(&pairs, &self.vars);
        memory.use_lanes(needed);
        self.wasted = 0;
    }
}
