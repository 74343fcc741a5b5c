//! Plays one block: starts trials in idle lanes, steps them, and counts the finished ones.

use super::prepare::{Pace, Routine};
use std::iter::repeat_with;
use std::mem::take;

use super::histogram::MOST_VALUES;
use super::probe::{Probe, Reading, read_all};
use super::random::Random;
use super::{Block, Dice, Sampler, Tally};
use crate::engine::Failure;
use crate::engine::machine::{LANES, LaneSet, Memory};

pub struct Table<'a> {
    game: &'a Sampler,
    block: Block,
    memory: Memory,
    random: Random,
    finished: Vec<Reading>,
    /// Those of each turn from 0, one turn after another.
    watched: Vec<Reading>,
    started: u64,
    /// What all the histograms span between them.
    values: usize,
    /// The fresh column holds every lane.
    all_fresh: bool,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Sampler, block: Block) -> Self {
        let (memory, random) = (game.layout.memory(), Random::new(&[block.seed, block.index]));
        let blank = |count| repeat_with(Reading::default).take(count).collect();
        Self {
            game,
            block,
            memory,
            random,
            finished: blank(game.finish.probes.len()),
            watched: blank(game.watched.len() * (game.limit as usize + 1)),
            started: 0,
            values: 0,
            all_fresh: false,
        }
    }

    pub fn play(mut self) -> Result<Tally, Failure> {
        match &self.game.pace {
            Pace::Free { step, refill } if !self.block.aligned => {
                self.play_refilling(step, refill)?
            }
            _ => {
                while self.started < self.block.trials {
                    self.play_wave()?;
                }
            }
        }
        let trials = self.block.trials;
        let sums = |readings: &mut [Reading], probes: &[Probe]| {
            let each = readings.iter_mut().zip(probes);
            each.map(|(reading, probe)| take(reading).into_sums(probe, trials)).collect()
        };
        let columns = sums(&mut self.finished, &self.game.finish.probes);
        let turns = self.watched.chunks_mut(self.game.watched.len().max(1));
        let steps = turns.map(|turn| sums(turn, self.game.watch_probes())).collect();
        Ok(Tally { trials, columns, steps })
    }

    /// Starts all lanes together, and waits for the last to finish.
    fn play_wave(&mut self) -> Result<(), Failure> {
        let game = self.game;
        self.align(0);
        let seated = self.start_all()?;
        match &game.pace {
            Pace::OneRoll => {}
            Pace::Free { step, .. } => {
                for steps in 1.. {
                    self.align(steps);
                    self.run(step)?;
                    if self.memory.lanes(game.playing).count == 0 {
                        break;
                    }
                }
            }
            Pace::Turns { opening, turn, stride } => {
                self.watch(opening, 0, seated.count)?;
                let (mut next, last) = (1, game.limit as usize);
                while next <= last {
                    self.align(next as u64);
                    let (routine, turns) = match stride {
                        Some((stride, turns))
                            if next + turns - 1 <= last && !self.block.aligned =>
                        {
                            (&**stride, *turns)
                        }
                        _ => (turn, 1),
                    };
                    self.watch(routine, next, seated.count)?;
                    next += turns;
                }
            }
        }
        let for_all = game.finish_all.as_ref().filter(|_| seated.count == LaneSet::ALL.count);
        self.finish(for_all.unwrap_or(&game.finish), seated.count)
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
                self.mark(&done);
                self.finish(finish, done.count)?;
                if !more {
                    return Ok(());
                }
                let fresh = self.seat(done);
                self.run(refill)?;
                (seated, idled) = (playing.with(&fresh), 0);
            }
        }
    }

    /// Returns the lanes that got a trial, and leaves them marked fresh.
    fn start_all(&mut self) -> Result<LaneSet, Failure> {
        self.run(&self.game.setup)?;
        self.mark(&LaneSet::ALL);
        let seated = self.seat(LaneSet::ALL);
        if seated.count < LaneSet::ALL.count {
            let playing = self.memory.lanes(self.game.playing).among(&seated);
            self.memory.set_lanes(self.game.playing, &playing);
        }
        Ok(seated)
    }

    /// As many of the lanes marked fresh as there are trials left to start. The rest lose
    /// their mark.
    fn seat(&mut self, mut fresh: LaneSet) -> LaneSet {
        let left = self.block.trials - self.started;
        if left < u64::from(fresh.count) {
            fresh = fresh.first(left as u32);
            self.mark(&fresh);
        }
        self.started += u64::from(fresh.count);
        fresh
    }

    fn mark(&mut self, fresh: &LaneSet) {
        let is_all = fresh.count == LaneSet::ALL.count;
        if !(is_all && self.all_fresh) {
            self.memory.set_lanes(self.game.fresh, fresh);
        }
        self.all_fresh = is_all;
    }

    /// Counts the trials that `finish` observes.
    fn finish(&mut self, finish: &Routine, trials: u32) -> Result<(), Failure> {
        self.run(finish)?;
        let grown = read_all(&mut self.finished, &finish.probes, &self.memory, trials);
        self.make_room(grown)
    }

    fn watch(&mut self, routine: &Routine, turn: usize, trials: u32) -> Result<(), Failure> {
        self.run(routine)?;
        let readings = &mut self.watched[turn * self.game.watched.len()..];
        let grown = read_all(readings, &routine.probes, &self.memory, trials);
        self.make_room(grown)
    }

    fn make_room(&mut self, values: usize) -> Result<(), Failure> {
        self.values += values;
        if self.values > MOST_VALUES { Err(Failure::TooSpread(MOST_VALUES)) } else { Ok(()) }
    }

    fn align(&mut self, step: u64) {
        if self.block.aligned {
            let wave = self.started.div_ceil(LANES as u64) + u64::from(step == 0);
            self.random = Random::new(&[self.block.seed, self.block.index, wave, step]);
        }
    }

    #[inline]
    fn run(&mut self, routine: &Routine) -> Result<(), Failure> {
        let mut dice = Dice::new(&mut self.random, &routine.aids, self.block.aligned);
        routine.code.run(&mut self.memory, &mut dice)
    }
}
