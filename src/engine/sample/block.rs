//! Plays one block: starts trials in idle lanes, steps them, and counts the finished ones.

use std::iter::repeat_with;

use super::histogram::{FAR_SIZE, MOST_VALUES};
use super::lobby::LobbyColumns;
use super::observe::{Accumulator, Observed, read_all};
use super::prepare::{CompiledPart, PartOrder};
use super::random::Random;
use super::tail::Tail;
use super::tally::Sums;
use super::{Block, Roller, Sampler, Tally};
use crate::engine::{Failure, Task};
use crate::machine::{LANES, LaneSet, Memory, Places};

pub struct BlockRun<'a> {
    game: &'a Sampler,
    block: Block,
    task: Task<'a>,
    memory: Memory,
    random: Random,
    /// Those that are watched, for each turn from 0, and then those of the finish.
    accumulators: Vec<Accumulator>,
    started: u64,
    /// What all the histograms have room for between them.
    values: usize,
    /// The fresh column holds every lane.
    all_fresh: bool,
}

impl<'a> BlockRun<'a> {
    pub fn new(game: &'a Sampler, arguments: &[i32], block: Block, task: Task<'a>) -> Self {
        let (mut memory, random) = (game.layout.memory(), Random::new(&[block.seed, block.index]));
        game.parameters.iter().for_each(|&(index, col)| memory.write(col, &[arguments[index]]));
        let (each_turn, at_end) = game.observed();
        let count = each_turn.len() * game.watched_turns() + at_end.len();
        let accumulators = repeat_with(Accumulator::default).take(count).collect();
        Self {
            game,
            block,
            task,
            memory,
            random,
            accumulators,
            started: 0,
            values: 0,
            all_fresh: false,
        }
    }

    pub fn unfused(mut self) -> Self {
        self.memory.may_fuse = false;
        self
    }

    pub fn play(&mut self) -> Result<(), Failure> {
        let (game, trials) = (self.game, self.block.trials);
        if let PartOrder::Free { step, .. } = &game.schedule
            && trials > LANES as u64
        {
            step.code.jit.skip_the_wait();
        }
        while self.started < trials {
            match &game.schedule {
                PartOrder::Whole(whole) => self.play_whole(whole)?,
                PartOrder::Free { setup, step, finish, .. } if self.block.aligned => {
                    self.play_to_the_last(setup, step, finish)?
                }
                PartOrder::Free { setup, step, finish, .. } if trials <= LANES as u64 => {
                    self.play_to_the_last(setup, step, finish)?
                }
                PartOrder::Free { setup, step, refill, finish } => match &game.lobby {
                    Some(lobby) => self.play_with_lobby([setup, step, refill, finish], lobby)?,
                    None => self.play_refilling(setup, step, refill, finish)?,
                },
                PartOrder::Turns { setup, opening, turn, finish } => {
                    self.play_turns(setup, opening, turn, finish)?
                }
            }
        }
        Ok(())
    }

    pub fn tally(self) -> Tally {
        let (game, trials) = (self.game, self.block.trials);
        let ((each_turn, at_end), mut accumulators) =
            (game.observed(), self.accumulators.into_iter());
        let mut sums = |observed: &[Observed]| -> Vec<_> {
            let each = observed.iter().zip(&mut accumulators);
            each.map(|(column, accumulator)| accumulator.into_sums(column, trials)).collect()
        };
        let steps = (0..game.watched_turns()).map(|_| sums(each_turn)).collect();
        Tally { trials, steps, columns: sums(at_end) }
    }

    /// The finish of each run of `length` lanes, in an aligned block that the lanes held all at once.
    pub fn tallies(&self, length: usize) -> Vec<Tally> {
        let (trials, at_end) = (self.block.trials as usize, self.game.observed().1);
        let tally = |first: usize| {
            let lanes = first..trials.min(first + length);
            let sums = |column: &Observed| {
                let values =
                    || lanes.clone().map(|lane| i128::from(self.memory.get(column.col, lane)));
                Sums {
                    sum: values().sum(),
                    squares: values().map(|value| value * value).sum(),
                    ..Sums::default()
                }
            };
            Tally {
                trials: lanes.len() as u64,
                columns: at_end.iter().map(sums).collect(),
                steps: Vec::new(),
            }
        };
        (0..trials).step_by(length).map(tally).collect()
    }

    fn play_whole(&mut self, whole: &CompiledPart) -> Result<(), Failure> {
        let seated = self.seat_all().count;
        self.run(whole)?;
        if seated < LANES as u32 {
            // The block ends here, so no column is needed again. Some may be observed twice.
            for (at, column) in whole.observed.iter().enumerate() {
                let mut values = [column.span.least; LANES];
                self.memory.read(column.col, &mut values[..seated as usize]);
                self.memory.write(column.col, &values);
                self.read(std::slice::from_ref(column), at, seated)?;
            }
            return Ok(());
        }
        self.read(&whole.observed, 0, seated)?;
        // The same lanes are seated again and again.
        while !self.block.aligned && self.block.trials - self.started >= LANES as u64 {
            self.started += LANES as u64;
            self.observe(whole, 0, seated)?;
        }
        Ok(())
    }

    fn play_turns(
        &mut self,
        setup: &CompiledPart,
        opening: &CompiledPart,
        turn: &CompiledPart,
        finish: &CompiledPart,
    ) -> Result<(), Failure> {
        let (trials, each_turn) = (self.start_all(setup)?.count, turn.observed.len());
        self.observe(opening, 0, trials)?;
        for turns in 1..self.game.watched_turns() {
            self.align(turns as u64);
            self.observe(turn, turns * each_turn, trials)?;
        }
        self.observe(finish, self.game.watched_turns() * each_turn, trials)
    }

    /// Starts all lanes together, and waits for the last to finish.
    fn play_to_the_last(
        &mut self,
        setup: &CompiledPart,
        step: &CompiledPart,
        finish: &CompiledPart,
    ) -> Result<(), Failure> {
        let mut seated = self.start_all(setup)?;
        self.play_out(step, &mut seated)?;
        self.observe(finish, 0, seated.count)
    }

    /// Plays the `seated` trials to their ends. Unless it is aligned, they may change lanes.
    fn play_out(&mut self, step: &CompiledPart, seated: &mut LaneSet) -> Result<(), Failure> {
        let mut tail = (!self.block.aligned).then(|| Tail::new(&self.game.layout, &step.code));
        for steps in 1.. {
            let playing = self.memory.lanes(self.game.playing);
            if playing.count == 0 {
                break;
            }
            if let Some(tail) = &mut tail {
                tail.shorten(&mut self.memory, &playing, seated);
            }
            self.align(steps);
            self.run(step)?;
        }
        self.memory.use_lanes(LANES);
        Ok(())
    }

    /// One step, or all that are left once every trial has started. It gives the lanes that are still
    /// playing, and whether there are more trials.
    #[inline(always)]
    fn play_on(
        &mut self,
        step: &CompiledPart,
        seated: &mut LaneSet,
    ) -> Result<(LaneSet, bool), Failure> {
        let more = self.started < self.block.trials;
        if more {
            self.run(step)?
        } else {
            self.play_out(step, seated)?
        }
        Ok((self.memory.lanes(self.game.playing), more))
    }

    /// Restarts finished lanes once they have idled for as long as restarting takes. Every
    /// trial that starts is played to its end: dropping the last would favour short ones.
    fn play_refilling(
        &mut self,
        setup: &CompiledPart,
        step: &CompiledPart,
        refill: &CompiledPart,
        finish: &CompiledPart,
    ) -> Result<(), Failure> {
        let restart = refill.code.cost() + finish.code.cost() + 12 * finish.observed.len();
        let worth_restarting = (restart * LANES / step.code.cost().max(1)) as u64;
        let (mut seated, mut idled) = (self.start_all(setup)?, 0);
        loop {
            let (playing, more) = self.play_on(step, &mut seated)?;
            idled += u64::from(seated.count - playing.count);
            if playing.count == 0 || idled >= worth_restarting {
                let done = seated.without(&playing);
                self.mark(&done);
                self.observe(finish, 0, done.count)?;
                if !more {
                    return Ok(());
                }
                let fresh = self.seat(done);
                if fresh.count < done.count {
                    self.mark(&fresh);
                }
                self.run(refill)?;
                (seated, idled) = (playing.with(&fresh), 0);
            }
        }
    }

    /// The same, where trials wait to begin in one memory, and to be scored in another.
    fn play_with_lobby(
        &mut self,
        [setup, step, refill, finish]: [&CompiledPart; 4],
        lobby: &LobbyColumns,
    ) -> Result<(), Failure> {
        let (game, mut places) = (self.game, Places::default());
        let [mut waiting, mut ended] = [(); 2].map(|()| self.memory.like());
        waiting.set_lanes(game.fresh, &LaneSet::ALL);
        let restart = refill.code.cost() + 4 * (lobby.drawn.len() + lobby.scored.len());
        let worth_restarting = (restart * LANES / step.code.cost().max(1)).max(1) as u64;
        let (mut seated, mut idled, mut taken, mut kept) = (self.start_all(setup)?, 0, LANES, 0);
        loop {
            let (playing, more) = self.play_on(step, &mut seated)?;
            idled += u64::from(seated.count - playing.count);
            if playing.count > 0 && idled < worth_restarting {
                continue;
            }
            let done = seated.without(&playing);
            let mut rest = places.of(&done, self.memory.level);
            while let Some(some) =
                rest.split_off(..rest.len().min(LANES - kept)).filter(|it| !it.is_empty())
            {
                self.memory.exchange::<true>(some, &mut ended, kept, &lobby.scored);
                kept += some.len();
                if kept == LANES || !more && rest.is_empty() {
                    ended.set_lanes(game.fresh, &LaneSet::ALL.first(kept as u32));
                    self.in_memory(&mut ended, &|run| run.observe(finish, 0, kept as u32))?;
                    kept = 0;
                }
            }
            if !more {
                return Ok(());
            }
            let fresh = self.seat(done);
            self.mark(&fresh);
            self.run(refill)?;
            let mut rest = &places.of(&done, self.memory.level)[..fresh.count as usize];
            while !rest.is_empty() {
                if taken == LANES {
                    self.in_memory(&mut waiting, &|run| run.run(setup))?;
                    taken = 0;
                }
                let some;
                (some, rest) = rest.split_at(rest.len().min(LANES - taken));
                self.memory.exchange::<false>(some, &mut waiting, taken, &lobby.drawn);
                taken += some.len();
            }
            (seated, idled) = (playing.with(&fresh), 0);
        }
    }

    fn in_memory(
        &mut self,
        memory: &mut Memory,
        work: &dyn Fn(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        std::mem::swap(&mut self.memory, memory);
        let done = work(self);
        std::mem::swap(&mut self.memory, memory);
        done
    }

    fn start_all(&mut self, setup: &CompiledPart) -> Result<LaneSet, Failure> {
        let seated = self.seat_all();
        self.run(setup)?;
        Ok(seated)
    }

    fn seat_all(&mut self) -> LaneSet {
        self.align(0);
        let seated = self.seat(LaneSet::ALL);
        self.mark(&seated);
        seated
    }

    /// As many of the `free` lanes as there are trials left to start.
    fn seat(&mut self, free: LaneSet) -> LaneSet {
        let left = self.block.trials - self.started;
        let seated = if left < u64::from(free.count) { free.first(left as u32) } else { free };
        self.started += u64::from(seated.count);
        self.memory.forget_rows(&seated);
        seated
    }

    fn mark(&mut self, fresh: &LaneSet) {
        let is_all = fresh.count == LaneSet::ALL.count;
        if !(is_all && self.all_fresh) {
            self.memory.set_lanes(self.game.fresh, fresh);
        }
        self.all_fresh = is_all;
    }

    /// Runs `routine`, and adds what it observes of these trials to the accumulators from `first` on.
    fn observe(
        &mut self,
        routine: &CompiledPart,
        first: usize,
        trials: u32,
    ) -> Result<(), Failure> {
        self.run(routine)?;
        self.read(&routine.observed, first, trials)
    }

    #[inline]
    fn read(&mut self, columns: &[Observed], first: usize, trials: u32) -> Result<(), Failure> {
        self.values += read_all(&mut self.accumulators[first..], columns, &self.memory, trials);
        if self.values > MOST_VALUES {
            Err(Failure::TooSpread(MOST_VALUES / FAR_SIZE))
        } else {
            Ok(())
        }
    }

    fn align(&mut self, step: u64) {
        if self.block.aligned {
            let wave = self.started.div_ceil(LANES as u64) + u64::from(step == 0);
            self.random = Random::new(&[self.block.seed, self.block.index, wave, step]);
        }
    }

    #[inline]
    fn run(&mut self, routine: &CompiledPart) -> Result<(), Failure> {
        self.task.go_on()?;
        let mut roller = Roller::new(&mut self.random, &routine.plans, self.block.aligned);
        Ok(routine.code.run(&mut self.memory, &mut roller)?)
    }
}
