//! Plays one block: starts trials in idle lanes, steps them, and counts the finished ones.

use super::prepare::Routine;
use super::random::Random;
use super::tally::Sums;
use super::throw::Stairs;
use super::{Block, Sampler, Tally, die, throw};
use crate::engine::Failure;
use crate::engine::machine::{Ask, AskKind, Bits, Chance, LANES, Memory};

pub struct Table<'a> {
    game: &'a Sampler,
    block: Block,
    memory: Memory,
    random: Random,
    tally: Tally,
    started: u64,
    /// What the fresh column holds.
    marked: Option<Bits>,
}

fn count(bits: &Bits) -> u32 {
    bits.iter().map(|word| word.count_ones()).sum()
}

fn without(bits: &Bits, others: &Bits) -> Bits {
    std::array::from_fn(|word| bits[word] & !others[word])
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Sampler, block: Block) -> Self {
        let columns = vec![Sums::default(); game.finish.probes.len()];
        let tally = Tally { trials: block.trials, columns, steps: Vec::new() };
        let random = Random::new(&[block.seed, block.index]);
        Self { game, block, memory: game.layout.memory(), random, tally, started: 0, marked: None }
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
        Ok(self.tally)
    }

    /// Starts all lanes together, and waits for the last to finish.
    fn play_wave(&mut self) -> Result<(), Failure> {
        let game = self.game;
        self.align(0);
        let seated = self.start_all()?;
        if let Some(step) = &game.step {
            let watches = !game.watched.is_empty();
            let mut playing = self.memory.bits(game.playing);
            if watches {
                self.memory.set_bits(game.going, &playing);
                self.watch(0, &seated)?;
            }
            let mut steps = 0;
            while count(&playing) > 0 || (watches && steps < game.limit as usize) {
                steps += 1;
                self.align(steps as u64);
                self.run(step)?;
                playing = self.memory.bits(game.playing);
                if watches {
                    self.watch(steps, &seated)?;
                }
            }
        }
        self.finish(&seated)
    }

    /// Restarts finished lanes once they have idled for as long as restarting takes. Every
    /// trial that starts is played to its end: dropping the last would favour short ones.
    fn play_refilling(&mut self, step: &Routine, refill: &Routine) -> Result<(), Failure> {
        let finish = &self.game.finish;
        let restart = refill.code.cost() + finish.code.cost() + 6 * finish.probes.len();
        let patience = (restart * LANES / step.code.cost().max(1)) as u32;
        let (mut seated, mut idled) = (self.start_all()?, 0);
        loop {
            self.run(step)?;
            let playing = self.memory.bits(self.game.playing);
            let done = without(&seated, &playing);
            idled += count(&done);
            let more = self.started < self.block.trials;
            if done == seated || (more && idled >= patience) {
                self.finish(&done)?;
                if !more {
                    return Ok(());
                }
                let fresh = self.seat(done);
                self.run(refill)?;
                (seated, idled) = (std::array::from_fn(|word| playing[word] | fresh[word]), 0);
            }
        }
    }

    fn start_all(&mut self) -> Result<Bits, Failure> {
        self.run(&self.game.setup)?;
        let all = [u64::MAX; LANES / 64];
        let seated = self.seat(all);
        if seated != all {
            let spare = without(&all, &seated);
            let playing = without(&self.memory.bits(self.game.playing), &spare);
            self.memory.set_bits(self.game.playing, &playing);
        }
        Ok(seated)
    }

    /// Marks as many of the `free` lanes fresh as there are trials left to start.
    fn seat(&mut self, mut free: Bits) -> Bits {
        let left = self.block.trials - self.started;
        for _ in left..u64::from(count(&free)) {
            let word = free.iter_mut().rfind(|word| **word != 0).expect("a lane is free");
            *word ^= 1 << word.ilog2();
        }
        self.started += u64::from(count(&free));
        self.mark(&free);
        free
    }

    fn mark(&mut self, fresh: &Bits) {
        if self.marked != Some(*fresh) {
            self.memory.set_bits(self.game.fresh, fresh);
            self.marked = Some(*fresh);
        }
    }

    fn finish(&mut self, done: &Bits) -> Result<(), Failure> {
        let finish = &self.game.finish;
        self.mark(done);
        self.run(finish)?;
        for (probe, sums) in finish.probes.iter().zip(&mut self.tally.columns) {
            probe.read(&self.memory, count(done), sums);
        }
        Ok(())
    }

    fn watch(&mut self, step: usize, seated: &Bits) -> Result<(), Failure> {
        let watch = &self.game.watch;
        self.run(watch)?;
        if self.tally.steps.len() <= step {
            self.tally.steps.push(vec![Sums::default(); watch.probes.len()]);
        }
        let going = self.memory.bits(self.game.going);
        let probes = watch.probes.iter().zip(&self.game.watched);
        for ((probe, entry), sums) in probes.zip(&mut self.tally.steps[step]) {
            let is_mean = matches!(entry.measure, crate::lanes::Measure::Mean { .. });
            probe.read(&self.memory, count(if is_mean { seated } else { &going }), sums);
        }
        Ok(())
    }

    fn align(&mut self, step: u64) {
        if self.block.aligned {
            let wave = (self.started.div_ceil(LANES as u64)) + u64::from(step == 0);
            self.random = Random::new(&[self.block.seed, self.block.index, wave, step]);
        }
    }

    fn run(&mut self, routine: &Routine) -> Result<(), Failure> {
        let mut dice = Dice { random: &mut self.random, stairs: routine.stairs.iter() };
        routine.code.run(&mut self.memory, &mut dice)
    }
}

pub struct Dice<'a> {
    pub random: &'a mut Random,
    pub stairs: std::slice::Iter<'a, Option<Stairs>>,
}

impl Chance for Dice<'_> {
    fn answer(&mut self, ask: &Ask, memory: &mut Memory) {
        let stairs = self.stairs.next().and_then(Option::as_ref);
        match &ask.kind {
            AskKind::Die { first, sides } => die::roll(ask, *first, *sides, memory, self.random),
            AskKind::Throw(throws) => throw::throw(ask, throws, stairs, memory, self.random),
            AskKind::Choose => unreachable!("a sampler refuses choices"),
        }
    }
}
