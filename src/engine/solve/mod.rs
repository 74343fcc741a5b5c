//! The exact engine: follows every way that a trial can go, merging equal states.

mod best;
mod budget;
mod chain;
mod flow;
mod forecast;
mod fork;
mod frontier;
mod graph;
mod leaves;
mod model;
mod starts;
mod states;
mod strategy;
mod weights;

pub use budget::Budget;
use chain::Chain;
use flow::Flow;
use graph::StateGraph;
use model::Model;
pub(super) use strategy::Strategy;
pub use strategy::{Advice, BestPlay};

use super::{Failure, Played, Task};
use crate::machine::{Simd, Stray};
use crate::program::Rules;
use crate::stats::Outcome;

/// Solves a game, with best play if it has that.
pub fn solve(rules: &dyn Rules, budget: Budget, mut task: Task) -> Result<Played, Failure> {
    match attempt(rules, budget, task) {
        // Without AVX2 nothing is fused, and so the variable is named.
        Err(Failure::OutOfBounds(Stray(None))) => task.simd = Simd::Off,
        solved => return solved,
    }
    attempt(rules, budget, task)
}

/// Fails as [`solve`] would before it follows any trial.
pub fn admit(rules: &dyn Rules, task: Task) -> Result<(), Failure> {
    let recorded = Model::record(rules, task).map(drop);
    if rules.without_best_play().is_some() { recorded.map_err(as_best_play) } else { recorded }
}

fn attempt(rules: &dyn Rules, budget: Budget, task: Task) -> Result<Played, Failure> {
    let Some(default) = rules.without_best_play() else {
        return Ok(Played {
            outcome: solve_in_pieces(rules, budget, task)?,
            best_play: None,
            capped: false,
        });
    };
    let (outcome, advice) = solve_best(rules, budget, task).map_err(as_best_play)?;
    let chance = |outcome: &Outcome| outcome.objective().evidence.value();
    let default_win = chance(&solve_fixed(&*default, budget, task).map_err(as_best_play)?);
    let best_play = BestPlay { best_win: chance(&outcome), default_win, advice };
    Ok(Played { outcome, best_play: Some(Box::new(best_play)), capped: false })
}

fn solve_in_pieces(rules: &dyn Rules, budget: Budget, task: Task) -> Result<Outcome, Failure> {
    let pieces = rules.pieces();
    let mut outcome = solve_fixed(pieces.first().map_or(rules, |first| &**first), budget, task)?;
    for piece in pieces.iter().skip(1) {
        let more = solve_fixed(&**piece, budget, task)?;
        outcome.metrics.extend(more.metrics);
        outcome.distributions.extend(more.distributions);
    }
    Ok(outcome)
}

fn solve_fixed(rules: &dyn Rules, budget: Budget, task: Task) -> Result<Outcome, Failure> {
    let (game, mut forker) = Model::new(rules, budget, task)?;
    let chain = Chain::new(StateGraph::explore(&game, &mut forker)?)?;
    Ok(Flow { game: &game, chain: &chain, policy: None }.run(&mut forker)?.0)
}

fn solve_best(
    rules: &dyn Rules,
    budget: Budget,
    task: Task,
) -> Result<(Outcome, Vec<Advice>), Failure> {
    let (strategy, mut forker) = Strategy::within(rules, budget, task)?;
    let Strategy { game, chain, policy } = &strategy;
    let (outcome, made) = Flow { game, chain, policy: Some(policy) }.run(&mut forker)?;
    Ok((outcome, strategy.advice(&made)?))
}

fn as_best_play(failure: Failure) -> Failure {
    match failure {
        Failure::OverBudget(excess) => Failure::BestOverBudget(excess),
        other => other,
    }
}
