//! Every state that a game can reach, and the ways from each to the next.
//!
//! The round is no part of a state, so each is expanded once however long the game lasts.

use std::ops::Range;

use super::forecast::Forecaster;
use super::fork::Forker;
use super::frontier::Frontier;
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

#[derive(Clone, Copy)]
struct Leaf {
    from: u32,
    target: Successor,
    choice: u64,
    probability: f64,
}

impl StateGraph {
    pub fn explore(game: &Model, forker: &mut Forker) -> Result<Self, Failure> {
        let (states, start) = starts(game, forker)?;
        let (moves, choices, gains, targets, probabilities) = Default::default();
        let first_edge = vec![0];
        let mut graph =
            Self { states, start, moves, first_edge, choices, gains, targets, probabilities };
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
        let (mut leaves, mut gains, mut reached) =
            (Vec::<Leaf>::new(), Vec::<i32>::new(), Vec::new());
        let (packing, counters) = (game.packing(), game.counters.len());
        forker.fork(&[&game.step, &game.tidy], (packing, &keys), |memory, branches, meter| {
            packing.pack_lanes(memory, branches.len(), &mut reached);
            let mut values = [0; LANES];
            memory.read(game.ticked, &mut values);
            for ((branch, key), ticked) in
                branches.iter().zip(reached.chunks_mut(packing.words)).zip(values)
            {
                let ticks = !game.settle_ending(key) && ticked != 0;
                let target = Successor::new(self.states.number(key), ticks);
                let (from, choice) = (branch.from, branch.choice);
                leaves.push(Leaf { from, target, choice, probability: branch.probability });
            }
            let first = gains.len();
            gains.resize(first + branches.len() * counters, 0);
            for (index, &(_, col)) in game.counters.iter().enumerate() {
                memory.read(col, &mut values[..branches.len()]);
                let slots = gains[first + index..].iter_mut().step_by(counters);
                slots.zip(&values).for_each(|(slot, &value)| *slot = value);
            }
            // Large tables miss the cache.
            meter.spend(branches.len() * (2 * counters + (self.states.len() >> 13).min(120)))?;
            Ok(meter.hold(self.states.len(), self.bytes() + 32 * leaves.len() + 4 * gains.len())?)
        })?;
        self.add_moves(&going, &leaves, &gains, game);
        Ok(())
    }

    fn add_moves(&mut self, chunk: &[u32], leaves: &[Leaf], gains: &[i32], game: &Model) {
        let counters = game.counters.len();
        let mut ends = vec![0; chunk.len() + 1];
        leaves.iter().for_each(|leaf| ends[leaf.from as usize + 1] += 1);
        (1..ends.len()).for_each(|index| ends[index] += ends[index - 1]);
        let mut sorted = vec![0; leaves.len()];
        for (index, leaf) in leaves.iter().enumerate() {
            let end = &mut ends[leaf.from as usize];
            sorted[*end] = index;
            *end += 1;
        }
        let (mut start, mut totals) = (0, vec![0.0; counters]);
        self.moves.resize(self.states.len(), 0..0);
        for (&state, &end) in chunk.iter().zip(&ends) {
            let first_move = self.move_count() as u32;
            let gathered = &mut sorted[std::mem::replace(&mut start, end)..end];
            // One wide number compares much faster than a tuple.
            #[expect(clippy::disallowed_methods, reason = "every branch comes through here")]
            gathered.sort_unstable_by_key(|&index| {
                let Leaf { choice, target, .. } = leaves[index];
                u128::from(choice) << 64 | u128::from(target.0) << 32 | index as u128
            });
            for one_move in gathered.chunk_by(|&a, &b| leaves[a].choice == leaves[b].choice) {
                for edge in one_move.chunk_by(|&a, &b| leaves[a].target == leaves[b].target) {
                    self.targets.push(leaves[edge[0]].target);
                    self.probabilities
                        .push(edge.iter().map(|&index| leaves[index].probability).sum());
                }
                totals.fill(0.0);
                for &index in one_move {
                    let (probability, gained) =
                        (leaves[index].probability, &gains[index * counters..]);
                    totals
                        .iter_mut()
                        .zip(gained)
                        .for_each(|(total, &gain)| *total += probability * f64::from(gain));
                }
                self.gains.push(&totals);
                self.choices.extend(game.has_choices.then_some(leaves[one_move[0]].choice));
                self.first_edge.push(self.targets.len() as u32);
            }
            self.moves[state as usize] = first_move..self.move_count() as u32;
        }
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
