//! Plays a few trials one at a time, to find how often each branch of a step is taken.
//!
//! Its dice are its own, and the same for any seed, so a game always gets the same code.

use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;

use super::random::{below, stream};
use crate::dice::{Odds, RealDice};
use crate::engine::single::{Player, Walk, goes_on, run};
use crate::program::{Branches, Line, PLAYING, Program, Question, Recording};

/// It begins no trial after so many steps, and ends one after this much work for each node.
const ENOUGH_STEPS: usize = 160;
const MOST_WORK: usize = 150;
const MOST_TRIALS: usize = 24;

pub struct PilotFindings {
    /// For each branch, the share of steps that take it.
    pub shares: Vec<f32>,
    /// The finish's columns that only say whether something ever happens, where it has.
    pub settled: Vec<usize>,
}

pub fn fly(game: &Recording, step: &Program, branches: &Branches) -> PilotFindings {
    let mut has_happened = vec![false; game.finish.observed.len()];
    let (mut walk, mut pilot, mut steps) = (Walk::new(step, branches), Pilot(stream(&[])), 0);
    let budget = MOST_WORK * step.nodes.len();
    for _ in 0..MOST_TRIALS {
        let mut vars: Vec<i32> = game.spans.iter().map(|span| span.least).collect();
        for &(_, var) in &game.parameters {
            vars[var] = game.spans[var].least.midpoint(game.spans[var].most);
        }
        // The batch roller will tell of any fault.
        let mut is_on = run(&game.setup[0], &mut vars, &mut pilot).is_ok() && vars[PLAYING] != 0;
        while is_on && walk.work < budget {
            is_on = walk.run(&mut vars, &mut pilot).is_ok() && goes_on(&mut vars, game.limit);
            steps += 1;
        }
        let observed = run(&game.finish, &mut vars, &mut pilot).unwrap_or_default();
        has_happened.iter_mut().zip(observed).for_each(|(so_far, value)| *so_far |= value > 0);
        if steps >= ENOUGH_STEPS || walk.work >= budget {
            break;
        }
    }
    // What was never seen may yet happen, and the more likely the less often it had the chance.
    let (mut shares, mut around) = (Vec::<f32>::new(), Vec::<usize>::new());
    for (at, &taken) in walk.taken.iter().enumerate() {
        while around.pop_if(|outer| branches.0[*outer].next <= at).is_some() {}
        let (share, chances) =
            around.last().map_or((1.0, steps as f32), |&it| (shares[it], walk.taken[it] as f32));
        shares.push(share * (taken as f32 + 0.4) / (chances + 0.8));
        around.push(at);
    }
    let mut settled = game.columns_of_marks();
    // With parameters, these were not the trials of any one cell.
    settled.retain(|&column| has_happened[column] && game.parameters.is_empty());
    PilotFindings { shares, settled }
}

struct Pilot(Xoshiro256PlusPlus);

impl Player for Pilot {
    fn die(&mut self, _: i32, sides: i32) -> i32 {
        below(&mut self.0, sides as u32) as i32
    }

    fn throw(&mut self, odds: &Arc<Odds>) -> i32 {
        odds.draw(&mut self.0)
    }

    fn cast(&mut self, dice: &dyn RealDice, given: &[i32]) -> Vec<i32> {
        dice.throw(1, given, &mut self.0, None)
    }

    fn choose(&mut self, _: &Question, _: &[i32]) -> i32 {
        unreachable!("a sampler refuses choices")
    }

    fn hear(&mut self, _: &Line, _: &[i32]) {}
}
