//! Finds every way that a program can go from some states, by replaying it with scripted dice.
//!
//! Each lane follows one script. Where the script runs out, the lane takes the first result
//! and queues a longer script for each of the others.

use smallvec::SmallVec;

use super::budget::Meter;
use super::states::Packing;
use crate::engine::Failure;
use crate::engine::failure::Excess;
use crate::machine::{Ask, AskKind, Chance, LANES, MachineCode, Memory};
use crate::text::text;

/// Once the queue is this long it takes no more, and the game is refused.
const LONGEST_QUEUE: usize = 1 << 21;

#[derive(Clone)]
pub struct Branch {
    /// The index of the state that it starts from.
    pub from: u32,
    pub probability: f64,
    /// The decisions made: a digit for each question, 0 if it was not asked.
    pub choice: u64,
    script: SmallVec<[i32; 4]>,
    followed: u32,
    has_rolled: bool,
}

pub struct Forker {
    pub memory: Memory,
    pub meter: Meter,
}

impl Forker {
    /// Runs `codes` from each of `keys`, which are laid end to end. `arrive` gets finished
    /// branches a batch at a time, and finds each one's result in the lane of the same index.
    pub fn fork(
        &mut self,
        codes: &[&MachineCode],
        (packing, keys): (&Packing, &[u64]),
        mut arrive: impl FnMut(&Memory, &[Branch], &mut Meter) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let asks: usize = codes.iter().map(|code| code.asks().count()).sum();
        let column_work = codes.iter().map(|code| code.cost()).sum::<usize>() * 24;
        let branch_work = 60 + 4 * asks + packing.cost();
        let mut unstarted = (0..(keys.len() / packing.words) as u32).map(Branch::new);
        let mut scripts = Scripts::default();
        let mut lane_keys = Vec::new();
        loop {
            let queued = scripts.queue.len().saturating_sub(LANES);
            scripts.lanes.clear();
            scripts
                .lanes
                .extend(scripts.queue.drain(queued..).chain(unstarted.by_ref()).take(LANES));
            if scripts.lanes.is_empty() {
                return Ok(());
            }
            self.meter.spend(column_work + branch_work * scripts.lanes.len())?;
            lane_keys.clear();
            for branch in &scripts.lanes {
                lane_keys.extend(&keys[branch.from as usize * packing.words..][..packing.words]);
            }
            packing.unpack_lanes(&lane_keys, &mut self.memory);
            for code in codes {
                code.run(&mut self.memory, &mut scripts)?;
            }
            if scripts.queue.len() >= LONGEST_QUEUE {
                return Err(Excess::Work.into());
            }
            if scripts.saw_the_future {
                return Err(Failure::Fault(text!("a decision was asked for after a roll")));
            }
            arrive(&self.memory, &scripts.lanes, &mut self.meter)?;
        }
    }
}

impl Branch {
    fn new(from: u32) -> Self {
        Self {
            from,
            probability: 1.0,
            choice: 0,
            script: SmallVec::new(),
            followed: 0,
            has_rolled: false,
        }
    }

    /// The next result of its script. `results` gives each with its probability.
    #[inline]
    fn follow(
        &mut self,
        queue: &mut Vec<Self>,
        mut results: impl Iterator<Item = (i32, f64)>,
    ) -> i32 {
        if self.followed as usize == self.script.len() {
            let (first, probability) = results.next().expect("something can happen");
            let room = LONGEST_QUEUE.saturating_sub(queue.len());
            queue.extend(results.take(room).map(|(result, probability)| {
                let mut script = SmallVec::from_slice(&self.script);
                script.push(result);
                Self { probability: self.probability * probability, script, ..Self::new(self.from) }
            }));
            self.script.push(first);
            self.probability *= probability;
        }
        self.followed += 1;
        self.script[self.followed as usize - 1]
    }
}

#[derive(Default)]
struct Scripts {
    lanes: Vec<Branch>,
    queue: Vec<Branch>,
    saw_the_future: bool,
}

impl Chance for Scripts {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        let mut results = [0; LANES];
        let results = &mut results[..self.lanes.len()];
        memory.read(ask.live, results);
        for (lane, (branch, result)) in self.lanes.iter_mut().zip(results.iter_mut()).enumerate() {
            let (is_live, queue) = (*result != 0, &mut self.queue);
            let arg = |index: usize| memory.get(ask.args[index], lane);
            match &ask.kind {
                AskKind::Choose => {
                    branch.choice *= ask.args.len() as u64 + 1;
                    if is_live {
                        self.saw_the_future |= branch.has_rolled;
                        let open = (0..ask.args.len()).filter(|&option| arg(option) != 0);
                        *result = branch.follow(queue, open.map(|option| (option as i32, 1.0)));
                        branch.choice += *result as u64 + 1;
                    }
                    continue;
                }
                _ if !is_live => continue,
                AskKind::Cast(..) | AskKind::LookUp(_) | AskKind::ByLane(_) => {
                    unreachable!("the solver is not asked for these")
                }
                AskKind::Die { .. } => {
                    let sides = arg(0);
                    let faces = (0..sides).map(|face| (face, 1.0 / f64::from(sides)));
                    *result = branch.follow(queue, faces);
                }
                AskKind::Throw(throws) => {
                    let odds = &throws[arg(0) as usize];
                    let last = arg(1).clamp(odds.least, odds.most()).abs_diff(odds.least) as usize;
                    let below = odds.probabilities[..last].iter();
                    let each = (odds.least..).zip(below.chain([&odds.at_least[last]]).copied());
                    *result =
                        branch.follow(queue, each.filter(|&(_, probability)| probability > 0.0));
                }
            }
            branch.has_rolled = true;
        }
        memory.write(ask.to, results);
    }
}
