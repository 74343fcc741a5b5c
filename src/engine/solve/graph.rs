//! Every state that a game can reach, and the ways from each to the next.
//!
//! The round is no part of a state, so each is expanded once however long the game lasts.

use std::ops::Range;

use super::forecast::Forecaster;
use super::fork::Forker;
use super::frontier::Frontier;
use super::leaves::Leaves;
use super::model::Model;
use super::starts::starts;
use super::states::{Packing, States};
use crate::engine::Failure;
use crate::machine::LANES;

/// The state that an edge leads to, and in the lowest bit whether that is in the next round.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Successor(pub u32);

impl Successor {
    pub fn new(state: u32, ticks: bool) -> Self {
        Self(state << 1 | u32::from(ticks))
    }

    pub fn state(self) -> usize {
        self.0 as usize >> 1
    }

    pub fn ticks(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A state has a move for each decision, or just one; none if the trial has ended.
pub struct StateGraph {
    pub states: States,
    /// The probability of starting in each of the first states.
    pub start: Vec<f64>,
    /// For each state. Those that only lie past the last round have none.
    moves: Vec<Range<u32>>,
    first_edge: Vec<u32>,
    /// For each move, if the game has choices.
    pub choices: Vec<u64>,
    pub gains: Gains,
    pub targets: Vec<Successor>,
    pub probabilities: Vec<f64>,
    /// For each successor, the latest edge that leads to it.
    last_edges: Vec<u32>,
}

/// What each move adds to the counters on average. Most add to few of them.
#[derive(Default)]
pub struct Gains {
    /// Where each move's entries end.
    ends: Vec<u32>,
    counters: Vec<u32>,
    amounts: Vec<f64>,
}

impl Gains {
    fn push(&mut self, amounts: &[f64]) {
        for (counter, &amount) in (0..).zip(amounts).filter(|(_, amount)| **amount != 0.0) {
            self.counters.push(counter);
            self.amounts.push(amount);
        }
        self.ends.push(self.counters.len() as u32);
    }

    pub fn of(&self, one_move: usize) -> impl Iterator<Item = (usize, f64)> {
        let start = one_move.checked_sub(1).map_or(0, |before| self.ends[before]);
        (start as usize..self.ends[one_move] as usize)
            .map(|at| (self.counters[at] as usize, self.amounts[at]))
    }
}

impl StateGraph {
    pub fn explore(game: &Model, forker: &mut Forker) -> Result<Self, Failure> {
        let (states, start) = starts(game, forker)?;
        let (moves, choices, gains, targets, probabilities, last_edges) = Default::default();
        let first_edge = vec![0];
        let mut graph = Self {
            states,
            start,
            moves,
            first_edge,
            choices,
            gains,
            targets,
            probabilities,
            last_edges,
        };
        let (mut frontier, mut forecaster) = (Frontier::default(), Forecaster::new(forker));
        (0..graph.states.len() as u32)
            .for_each(|state| frontier.reach(Successor::new(state, true)));
        for round in 1..=game.recording.limit {
            if !frontier.next_round() {
                break;
            }
            while let Some(chunk) = frontier.take() {
                graph.expand(&chunk, game, forker)?;
                let successors = chunk.iter().flat_map(|&state| graph.successors(state as usize));
                successors.for_each(|&target| frontier.reach(target));
                forecaster.check(&mut graph, round, game, forker)?;
            }
        }
        graph.moves.resize(graph.states.len(), 0..0);
        Ok(graph)
    }

    /// The trial goes on from it, and it has no moves yet.
    pub fn is_due(&self, state: u32) -> bool {
        self.moves.get(state as usize).is_none_or(Range::is_empty)
            && !Packing::has_ended(self.states.key(state))
    }

    /// Gives their moves to those of `states` that are due.
    pub fn expand(
        &mut self,
        states: &[u32],
        game: &Model,
        forker: &mut Forker,
    ) -> Result<(), Failure> {
        let going: Vec<u32> = states.iter().copied().filter(|&state| self.is_due(state)).collect();
        let keys: Vec<u64> =
            going.iter().flat_map(|&state| self.states.key(state)).copied().collect();
        let (packing, counters) = (game.packing(), game.counters.len());
        let (mut leaves, mut reached) = (Leaves::new(going.len(), counters), Vec::new());
        forker.fork(&[&game.step, &game.tidy], (packing, &keys), |memory, branches, meter| {
            packing.pack_lanes(memory, branches.len(), &mut reached);
            let mut values = [0; LANES];
            memory.read(game.ticked, &mut values);
            for (lane, branch) in branches.iter().enumerate() {
                let key = &mut reached[lane * packing.words..][..packing.words];
                let ticks = !game.settle_ending(key) && values[lane] != 0;
                leaves.push(branch, Successor::new(self.states.number(key), ticks));
            }
            for (counter, &(_, col)) in game.counters.iter().enumerate() {
                memory.read(col, &mut values[..branches.len()]);
                leaves.count(counter, &values[..branches.len()]);
            }
            // Large tables miss the cache.
            meter.spend(branches.len() * (2 * counters + (self.states.len() >> 13).min(120)))?;
            Ok(meter.hold(self.states.len(), self.bytes() + leaves.bytes())?)
        })?;
        self.moves.resize(self.states.len(), 0..0);
        self.last_edges.resize(2 * self.states.len(), u32::MAX);
        leaves.each_move(|from, choice, gains, ways| {
            let (moves, next) =
                (&mut self.moves[going[from] as usize], self.first_edge.len() as u32);
            *moves = if moves.start == moves.end { next - 1 } else { moves.start }..next;
            self.add_edges(ways);
            self.gains.push(gains);
            self.choices.extend(game.has_choices.then_some(choice));
        });
        Ok(())
    }

    /// Those of a new move. Ways to the same successor become one.
    fn add_edges(&mut self, ways: &[(Successor, f64)]) {
        let first = self.targets.len();
        for &(target, probability) in ways {
            let edge = &mut self.last_edges[target.0 as usize];
            if (first..self.targets.len()).contains(&(*edge as usize)) {
                self.probabilities[*edge as usize] += probability;
            } else {
                *edge = self.targets.len() as u32;
                self.targets.push(target);
                self.probabilities.push(probability);
            }
        }
        self.first_edge.push(self.targets.len() as u32);
    }

    /// With room for the passes over it.
    pub fn bytes(&self) -> usize {
        let per_move =
            24 * self.move_count() + 8 * self.choices.len() + 12 * self.gains.amounts.len();
        self.states.bytes() + 48 * self.states.len() + per_move + 24 * self.targets.len()
    }

    pub fn move_count(&self) -> usize {
        self.first_edge.len() - 1
    }

    pub fn moves(&self, state: usize) -> Range<usize> {
        self.moves[state].start as usize..self.moves[state].end as usize
    }

    /// Those of all its moves.
    pub fn successors(&self, state: usize) -> &[Successor] {
        let Range { start, end } = self.moves(state);
        &self.targets[self.first_edge[start] as usize..self.first_edge[end] as usize]
    }

    pub fn edges(&self, one_move: usize) -> Range<usize> {
        self.first_edge[one_move] as usize..self.first_edge[one_move + 1] as usize
    }
}
