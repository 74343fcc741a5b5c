//! Turns a game into the code that the exact engine runs.

use super::budget::{Budget, Meter};
use super::fork::Forker;
use super::states::Packing;
use crate::engine::failure::Excess;
use crate::engine::{Failure, Task};
use crate::machine::{Col, MachineCode, MemoryMap};
use crate::program::{Abort, CLOCK, Program, Purpose, Recording, Rules, TICKED, VarId};

/// No game with a longer setup fits the budget, and compiling it would take much of that.
const LONGEST_SETUP: usize = 200_000;

pub struct Model {
    pub recording: Recording,
    pub setup: Vec<MachineCode>,
    /// For the states after each stage of the setup.
    pub packings: Vec<Packing>,
    pub step: MachineCode,
    pub tidy: MachineCode,
    pub watch: MachineCode,
    pub finish: MachineCode,
    /// Observes just what best play maximises.
    pub objective: MachineCode,
    pub has_step: bool,
    pub has_choices: bool,
    pub ticked: Col,
    pub clock: Col,
    pub counters: Vec<(VarId, Col)>,
    /// The bits of a key that still matter when the trial has ended.
    ending: Vec<u64>,
}

impl Model {
    pub fn new(rules: &dyn Rules, budget: Budget, task: Task) -> Result<(Self, Forker), Failure> {
        let game = Self::record(rules, task)?;
        let step = game.step.clone().unwrap_or_default();
        let mut layout = MemoryMap::new(&game.spans, task.simd);
        let packings: Vec<_> =
            (0..game.setup.len()).map(|stage| Packing::new(&game, stage, &mut layout)).collect();
        let observed: Vec<VarId> = game.finish.loads().chain(game.watch.loads()).collect();
        let objective = game.objective().map(|column| game.finish.only(column));
        let model = Self {
            setup: game.setup.iter().map(|stage| layout.compile(stage)).collect(),
            step: layout.compile(&step),
            tidy: layout.compile(&game.tidy),
            watch: layout.compile(&game.watch),
            finish: layout.compile(&game.finish),
            objective: layout.compile(objective.as_ref().unwrap_or(&Program::default())),
            has_step: game.step.is_some(),
            has_choices: game.has_choices(),
            ticked: layout.var(TICKED),
            clock: layout.var(CLOCK),
            counters: (game.counters.iter().filter(|&&var| game.spans[var].most > 0))
                .map(|&var| (var, layout.var(var)))
                .collect(),
            ending: packings[packings.len() - 1].mask(&observed),
            packings,
            recording: game,
        };
        Ok((model, Forker { memory: layout.memory(), meter: Meter::new(budget, task.cancel()) }))
    }

    /// Refuses a game whose rules alone show that it can't be solved.
    pub fn record(rules: &dyn Rules, task: Task) -> Result<Recording, Failure> {
        if let Some(reason) = rules.unsolvable() {
            return Err(Failure::Unsolvable(reason));
        }
        let game = match Recording::new(rules, Purpose::Solve, task.cancel()) {
            Err(Abort::LongStep | Abort::LongRule(_)) => return Err(Excess::Work.into()),
            game => game?,
        };
        if game.setup.iter().map(|stage| stage.nodes.len()).sum::<usize>() > LONGEST_SETUP {
            return Err(Excess::Work.into());
        }

        let questions = game.step.iter().flat_map(Program::questions);
        questions
            .map(|question| question.options.len() as u64 + 1)
            .try_fold(1u64, u64::checked_mul)
            .ok_or(Excess::Work)?;
        Ok(game)
    }

    /// For the states between steps.
    pub fn packing(&self) -> &Packing {
        &self.packings[self.packings.len() - 1]
    }

    /// Says whether the trial has ended, and if so erases what no result depends on.
    #[inline(always)]
    pub fn settle_ending(&self, key: &mut [u64]) -> bool {
        let ended = Packing::has_ended(key);
        if ended {
            key.iter_mut().zip(&self.ending).for_each(|(word, mask)| *word &= mask);
        }
        ended
    }
}
