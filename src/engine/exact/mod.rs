//! The exact engine: follows every way that a trial can go, merging equal states.

mod best;
mod budget;
mod chain;
mod flow;
mod fork;
mod frontier;
mod graph;
mod machinery;
mod starts;
mod states;
mod strategy;
mod weights;

use super::{Failure, Played, Simd};
use crate::lanes::Rules;
use crate::results::{Advice, BestPlay};
use crate::stats::Outcome;
pub use budget::Budget;
use chain::Chain;
use flow::Flow;
use graph::Graph;
use machinery::Machinery;
pub(super) use strategy::Strategy;

/// Solves a game, with best play if it has that.
pub fn solve(rules: &dyn Rules, budget: Budget, simd: Simd) -> Result<Played, Failure> {
    let Some(default) = rules.without_best_play() else {
        return Ok(Played {
            outcome: solve_fixed(rules, budget, simd)?,
            best_play: None,
            capped: false,
        });
    };
    let (outcome, advice) = solve_best(rules, budget, simd).map_err(as_best_play)?;
    let headline = |outcome: &Outcome| outcome.metrics[0].evidence.value();
    let default_win = headline(&solve_fixed(&*default, budget, simd).map_err(as_best_play)?);
    let best_play = BestPlay { cell: 0, best_win: headline(&outcome), default_win, advice };
    Ok(Played { outcome, best_play: Some(Box::new(best_play)), capped: false })
}

fn solve_fixed(rules: &dyn Rules, budget: Budget, simd: Simd) -> Result<Outcome, Failure> {
    let (game, mut forker) = Machinery::new(rules, budget, simd)?;
    let chain = Chain::new(Graph::explore(&game, &mut forker)?)?;
    Ok(Flow { game: &game, chain: &chain, policy: None }.run(&mut forker)?.0)
}

fn solve_best(
    rules: &dyn Rules,
    budget: Budget,
    simd: Simd,
) -> Result<(Outcome, Vec<Advice>), Failure> {
    let (strategy, mut forker) = Strategy::within(rules, budget, simd)?;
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
