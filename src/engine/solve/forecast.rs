//! Tells early that a game has far too many states, from how seldom random walks through it meet.

use super::best::Policy;
use super::fork::Forker;
use super::frontier::CHUNK;
use super::graph::{StateGraph, Successor};
use super::model::Model;
use super::states::Packing;
use crate::engine::{Failure, Lots};
use crate::order::Order;

/// Long walks all run down into the same few states.
const WALKS: u32 = 12_288;
const STEPS: i32 = 5;
/// The work before the first forecast, which only the full budget has, and between two.
const FIRST: u64 = 620_000_000;
const BETWEEN: u64 = 80_000_000;
/// Best play's chances take at least this many rounds to settle in a game so large.
const SETTLING: i32 = 20;

pub struct Forecaster {
    /// The work that the setup took, and that at which the next forecast is due.
    setup: u64,
    due: u64,
    /// The last round that a walk may have come to.
    furthest: i32,
}

impl Forecaster {
    pub fn new(forker: &Forker) -> Self {
        Self { setup: forker.meter.work(), due: FIRST, furthest: 0 }
    }

    /// Now and then refuses a `graph`, explored up to this `round`, that will outgrow the budget.
    pub fn check(
        &mut self,
        graph: &mut StateGraph,
        round: i32,
        game: &Model,
        forker: &mut Forker,
    ) -> Result<(), Failure> {
        // No walk may come to a state that a trial has no time to reach.
        let furthest = self.furthest.max(round + 1) + STEPS;
        if forker.meter.work() <= self.due || furthest > game.recording.limit {
            return Ok(());
        }
        self.furthest = furthest;
        let states = least_states(graph, game, forker)?;
        let expanded = (0..graph.states.len()).filter(|&state| !graph.moves(state).is_empty());
        let growth = states / expanded.count().max(1) as f64;
        let passes = if game.has_choices { SETTLING.min(game.recording.limit) } else { 0 };
        let each_pass = Policy::work_of_a_round(graph.move_count(), graph.targets.len());
        let work = (forker.meter.work() - self.setup) as f64 + f64::from(passes) * each_pass as f64;
        self.due = forker.meter.work() + BETWEEN;
        Ok(forker
            .meter
            .foresee((work * growth) as u64, (graph.bytes() as f64 * growth) as usize)?)
    }
}

/// The states in which a trial goes on: those that are known, and Chao's lower bound on the rest,
/// which holds however unevenly the walks visit them. What they expand stays in the `graph`.
fn least_states(graph: &mut StateGraph, game: &Model, forker: &mut Forker) -> Result<f64, Failure> {
    let known = graph.states.len();
    let mut lots = Lots::new(&[known as u64]);
    let going = (0..known as u32).filter(|&state| !Packing::has_ended(graph.states.key(state)));
    let due: Vec<u32> = going.clone().filter(|&state| graph.is_due(state)).collect();
    let going = going.count();
    let starts = (0..WALKS).filter_map(|_| due.get(lots.below(due.len().max(1))).copied());
    let (mut walks, mut visits): (Vec<(u32, u32)>, _) = (starts.zip(0..).collect(), Vec::new());
    for _ in 0..STEPS {
        let mut states: Vec<u32> = walks.iter().map(|walk| walk.0).collect();
        states.order();
        states.dedup();
        states.chunks(CHUNK).try_for_each(|chunk| graph.expand(chunk, game, forker))?;
        walks.retain_mut(|(state, number)| {
            let is_new = |next: &&Successor| {
                next.state() >= known && !Packing::has_ended(graph.states.key(next.state() as u32))
            };
            let mut new = graph.successors(*state as usize).iter().filter(is_new);
            let Some(next) = new.nth(lots.below(new.clone().count().max(1))) else { return false };
            *state = next.state() as u32;
            visits.push((*state, *number));
            true
        });
    }
    visits.order();
    visits.dedup();
    let met = || visits.chunk_by(|a, b| a.0 == b.0);
    let [once, twice] = [1, 2].map(|walks| met().filter(|same| same.len() == walks).count() as f64);
    Ok((going + met().count()) as f64 + once * (once - 1.0) / (2.0 * (twice + 1.0)))
}
