//! Plays one block: starts trials in idle lanes, steps them, and counts the finished ones.

use super::prepare::Routine;
use super::probe::{MOST_VALUES, Reading, read_all};
use super::random::Random;
use super::{Block, Dice, Sampler, Tally};
use crate::engine::Failure;
use crate::engine::machine::{LANES, LaneSet, Memory};
use crate::lanes::Measure;

pub struct Table<'a> {
    game: &'a Sampler,
    block: Block,
    memory: Memory,
    random: Random,
    finished: Vec<Reading>,
    /// For each step from 0.
    watched: Vec<Vec<Reading>>,
    started: u64,
    /// What all the histograms span between them.
    values: usize,
    /// The fresh column holds every lane.
    all_fresh: bool,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Sampler, block: Block) -> Self {
        let (memory, random) = (game.layout.memory(), Random::new(&[block.seed, block.index]));
        let finished = game.finish.probes.iter().map(Reading::new).collect();
        Self {
            game,
            block,
            memory,
            random,
            finished,
            watched: Vec::new(),
            started: 0,
            values: 0,
            all_fresh: false,
        }
    }

    pub fn play(mut self) -> Result<Tally, Failure> {
        match (&self.game.step, &self.game.refill) {
            (Some(step), Some(refill)) if !self.block.aligned => {
                self.play_refilling(step, refill)?
            }
            _ => {
                while self.started < self.block.trials {
                    self.play_wave()?;
                }
            }
        }
        let sums = |readings: Vec<Reading>| readings.into_iter().map(Reading::into_sums).collect();
        let steps = self.watched.into_iter().map(sums).collect();
        Ok(Tally { trials: self.block.trials, columns: sums(self.finished), steps })
    }

    /// Starts all lanes together, and waits for the last to finish.
    fn play_wave(&mut self) -> Result<(), Failure> {
        let game = self.game;
        self.align(0);
        let seated = self.start_all()?;
        match &game.step {
            Some(step) if game.watched.is_empty() => {
                for steps in 1.. {
                    self.align(steps);
                    self.run(step)?;
                    if self.memory.lanes(game.playing).count == 0 {
                        break;
                    }
                }
            }
            Some(step) => {
                self.memory.set_lanes(game.going, &self.memory.lanes(game.playing));
                self.watch(0, &seated)?;
                for steps in 1..=game.limit as usize {
                    self.align(steps as u64);
                    self.run(step)?;
                    self.watch(steps, &seated)?;
                }
            }
            None => {}
        }
        self.finish(&seated)
    }

    /// Restarts finished lanes once they have idled for as long as restarting takes. Every
    /// trial that starts is played to its end: dropping the last would favour short ones.
    fn play_refilling(&mut self, step: &Routine, refill: &Routine) -> Result<(), Failure> {
        let finish = &self.game.finish;
        let restart = refill.code.cost() + finish.code.cost() + 12 * finish.probes.len();
        let patience = (restart * LANES / step.code.cost().max(1)) as u64;
        let (mut seated, mut idled) = (self.start_all()?, 0);
        loop {
            self.run(step)?;
            let playing = self.memory.lanes(self.game.playing);
            idled += u64::from(seated.count - playing.count);
            let more = self.started < self.block.trials;
            if playing.count == 0 || (more && idled >= patience) {
                let done = seated.without(&playing);
                self.finish(&done)?;
                if !more {
                    return Ok(());
                }
                let fresh = self.seat(done);
                self.run(refill)?;
                (seated, idled) = (playing.with(&fresh), 0);
            }
        }
    }

    fn start_all(&mut self) -> Result<LaneSet, Failure> {
        self.run(&self.game.setup)?;
        let seated = self.seat(LaneSet::ALL);
        if seated.count < LaneSet::ALL.count {
            let playing = self.memory.lanes(self.game.playing).among(&seated);
            self.memory.set_lanes(self.game.playing, &playing);
        }
        self.mark(&seated);
        Ok(seated)
    }

    /// As many of the `free` lanes as there are trials left to start.
    fn seat(&mut self, mut free: LaneSet) -> LaneSet {
        let left = self.block.trials - self.started;
        if left < u64::from(free.count) {
            free = free.first(left as u32);
            self.mark(&free);
        }
        self.started += u64::from(free.count);
        free
    }

    fn mark(&mut self, fresh: &LaneSet) {
        let is_all = fresh.count == LaneSet::ALL.count;
        if !(is_all && self.all_fresh) {
            self.memory.set_lanes(self.game.fresh, fresh);
        }
        self.all_fresh = is_all;
    }

    /// Counts the trials in these lanes, and leaves the lanes marked fresh.
    fn finish(&mut self, done: &LaneSet) -> Result<(), Failure> {
        let game = self.game;
        let for_all = game.finish_all.as_ref().filter(|_| done.count == LaneSet::ALL.count);
        let finish = for_all.unwrap_or(&game.finish);
        self.mark(done);
        self.run(finish)?;
        let grown = read_all(&mut self.finished, &finish.probes, &self.memory, &|_| done.count);
        self.make_room(grown)
    }

    fn make_room(&mut self, values: usize) -> Result<(), Failure> {
        self.values += values;
        if self.values > MOST_VALUES { Err(Failure::TooSpread(MOST_VALUES)) } else { Ok(()) }
    }

    fn watch(&mut self, step: usize, seated: &LaneSet) -> Result<(), Failure> {
        let game = self.game;
        self.run(&game.watch)?;
        if self.watched.len() <= step {
            self.watched.push(game.watch.probes.iter().map(Reading::new).collect());
        }
        let going = self.memory.lanes(game.going).count;
        let counted = |index: usize| match game.watched[index].measure {
            Measure::Mean { .. } => seated.count,
            _ => going,
        };
        let grown = read_all(&mut self.watched[step], &game.watch.probes, &self.memory, &counted);
        self.make_room(grown)
    }

    fn align(&mut self, step: u64) {
        if self.block.aligned {
            let wave = self.started.div_ceil(LANES as u64) + u64::from(step == 0);
            self.random = Random::new(&[self.block.seed, self.block.index, wave, step]);
        }
    }

    fn run(&mut self, routine: &Routine) -> Result<(), Failure> {
        let mut dice = Dice::new(&mut self.random, &routine.stairs, self.block.aligned);
        routine.code.run(&mut self.memory, &mut dice)
    }
}
