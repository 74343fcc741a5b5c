//! Finds every way that a program can go from some states, by replaying it with scripted dice.
//!
//! Each lane follows one script. Where the script runs out, the lane takes the first result
//! and queues a longer script for each of the others.

use std::ops::Range;

use super::budget::Meter;
use super::states::Packing;
use crate::engine::Failure;
use crate::engine::failure::Excess;
use crate::machine::{Ask, AskKind, Chance, LANES, MachineCode, Memory, each_lane};
use crate::text::text;

/// Once the queue is this long it takes no more, and the game is refused.
const LONGEST_QUEUE: usize = 1 << 21;

#[derive(Clone, Copy)]
pub struct Branch {
    /// The index of the state that it starts from.
    pub from: u32,
    pub probability: f64,
    /// The decisions made: a digit for each question, 0 if it was not asked.
    pub choice: u64,
    /// Its script has `length` results: an opening, which lies at that place, and then the `last`.
    opening: u32,
    last: i32,
    length: u32,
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
            scripts.deal(&mut unstarted);
            if scripts.lanes.is_empty() {
                return Ok(());
            }
            self.meter.spend(column_work + branch_work * scripts.lanes.len())?;
            lane_keys.resize(scripts.lanes.len() * packing.words, 0);
            for word in 0..packing.words {
                for (lane, branch) in scripts.lanes.iter().enumerate() {
                    lane_keys[lane * packing.words + word] =
                        keys[branch.from as usize * packing.words + word];
                }
            }
            packing.unpack_lanes(&lane_keys, &mut self.memory);
            for code in codes {
                code.run(&mut self.memory, &mut scripts)?;
            }
            if scripts.waiting.queue.len() >= LONGEST_QUEUE {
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
        let (opening, last, length, followed, has_rolled) = Default::default();
        Self { from, probability: 1.0, choice: 0, opening, last, length, followed, has_rolled }
    }

    /// The next result of its script, if that goes on.
    #[inline(always)]
    fn follow(&mut self, waiting: &Waiting) -> Option<i32> {
        self.followed += 1;
        if self.followed < self.length {
            return Some(waiting.openings[(self.opening + self.followed - 1) as usize]);
        }
        (self.followed == self.length).then_some(self.last)
    }

    /// Takes the first of the `results` that has a `chance`, and queues the others.
    #[inline(always)]
    fn part(
        &mut self,
        waiting: &mut Waiting,
        results: Range<i32>,
        chance: impl Fn(i32) -> f64,
    ) -> i32 {
        let first = results.clone().find(|&it| chance(it) > 0.0).expect("something can happen");
        let opening = waiting.openings.len() as u32;
        if self.length > 0 {
            let start = self.opening as usize;
            waiting.openings.extend_from_within(start..start + self.length as usize - 1);
            waiting.openings.push(self.last);
        }
        let other = Self { opening, length: self.length + 1, ..Self::new(self.from) };
        for last in first + 1..results.end {
            let probability = chance(last);
            if probability > 0.0 && waiting.queue.len() < LONGEST_QUEUE {
                waiting.queue.push(Self {
                    last,
                    probability: self.probability * probability,
                    ..other
                });
            }
        }
        (self.opening, self.length, self.last) = (opening, other.length, first);
        self.probability *= chance(first);
        first
    }
}

#[derive(Default)]
struct Waiting {
    queue: Vec<Branch>,
    /// Those of the queue's scripts, in its order. Branches that parted at one roll share theirs.
    openings: Vec<i32>,
}

#[derive(Default)]
struct Scripts {
    lanes: Vec<Branch>,
    waiting: Waiting,
    saw_the_future: bool,
}

impl Scripts {
    /// Fills the lanes, with the latest of the queue first.
    fn deal(&mut self, unstarted: &mut impl Iterator<Item = Branch>) {
        let Waiting { queue, openings } = &mut self.waiting;
        openings.truncate(queue.last().map_or(0, |it| (it.opening + it.length - 1) as usize));
        let left = queue.len().saturating_sub(LANES);
        self.lanes.clear();
        self.lanes.extend_from_slice(&queue[left..]);
        queue.truncate(left);
        self.lanes.extend(unstarted.take(LANES - self.lanes.len()));
    }
}

/// For a lane whose script has run out.
#[inline(never)]
fn first_result(
    ask: &Ask,
    arg: impl Fn(usize) -> i32,
    branch: &mut Branch,
    waiting: &mut Waiting,
) -> i32 {
    match &ask.kind {
        AskKind::Choose => {
            let is_open = |option: i32| f64::from(arg(option as usize) != 0);
            branch.part(waiting, 0..ask.args.len() as i32, is_open)
        }
        AskKind::Die { .. } => {
            let (sides, each) = (arg(0), 1.0 / f64::from(arg(0)));
            branch.part(waiting, 0..sides, |_| each)
        }
        AskKind::Throw(throws) => {
            let odds = &throws[arg(0) as usize];
            let last = arg(1).clamp(odds.least, odds.most());
            branch.part(waiting, odds.least..last + 1, |result| {
                let table = if result < last { &odds.probabilities } else { &odds.at_least };
                table[result.abs_diff(odds.least) as usize]
            })
        }
        AskKind::Cast(..) | AskKind::LookUp(_) | AskKind::ByLane(_) => {
            unreachable!("the solver is not asked for these")
        }
    }
}

impl Chance for Scripts {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        let (mut results, is_choice) = ([0; LANES], matches!(ask.kind, AskKind::Choose));
        let Self { lanes, waiting, saw_the_future } = self;
        if is_choice {
            lanes.iter_mut().for_each(|branch| branch.choice *= ask.args.len() as u64 + 1);
        }
        each_lane(&memory.lanes(ask.live).bits, |lane| {
            let Some(branch) = lanes.get_mut(lane) else { return };
            results[lane] = match branch.follow(waiting) {
                Some(result) => result,
                None => first_result(ask, |nth| memory.get(ask.args[nth], lane), branch, waiting),
            };
            if is_choice {
                *saw_the_future |= branch.has_rolled;
                branch.choice += results[lane] as u64 + 1;
            } else {
                branch.has_rolled = true;
            }
        });
        memory.write(ask.to, &results[..lanes.len()]);
    }
}
