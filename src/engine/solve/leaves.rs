//! Gathers the finished branches from some states into moves: one for each state and decision.

use rustc_hash::FxHashMap;

use super::fork::Branch;
use super::graph::Successor;
use crate::order::Order;

struct Leaf {
    of_move: u32,
    target: Successor,
    probability: f64,
}

pub struct Leaves {
    leaves: Vec<Leaf>,
    /// Each move's state and decision. The first are those of each state with nothing decided.
    moves: Vec<(u32, u64)>,
    decided: FxHashMap<(u32, u64), u32>,
    /// What each move adds to each counter on average.
    gains: Vec<f64>,
    counters: usize,
}

impl Leaves {
    pub fn new(states: usize, counters: usize) -> Self {
        let (moves, gains) =
            ((0..states as u32).map(|from| (from, 0)), vec![0.0; states * counters]);
        Self {
            leaves: Vec::new(),
            moves: moves.collect(),
            decided: FxHashMap::default(),
            gains,
            counters,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, branch: &Branch, target: Successor) {
        let of_move = if branch.choice == 0 { branch.from } else { self.number(branch) };
        self.leaves.push(Leaf { of_move, target, probability: branch.probability });
    }

    fn number(&mut self, branch: &Branch) -> u32 {
        *self.decided.entry((branch.from, branch.choice)).or_insert_with_key(|&key| {
            self.moves.push(key);
            self.gains.resize(self.moves.len() * self.counters, 0.0);
            self.moves.len() as u32 - 1
        })
    }

    /// `amounts` are those of the latest leaves.
    pub fn count(&mut self, counter: usize, amounts: &[i32]) {
        let latest = &self.leaves[self.leaves.len() - amounts.len()..];
        for at in 0..amounts.len() {
            if amounts[at] != 0 {
                let gain = latest[at].probability * f64::from(amounts[at]);
                self.gains[latest[at].of_move as usize * self.counters + counter] += gain;
            }
        }
    }

    /// With room for sorting them.
    pub fn bytes(&self) -> usize {
        32 * self.leaves.len() + 8 * self.gains.len() + 64 * self.moves.len()
    }

    /// In the order of states and decisions. `visit` also gets the gains and the ways on.
    pub fn each_move(&self, mut visit: impl FnMut(usize, u64, &[f64], &[(Successor, f64)])) {
        let mut starts = vec![0; self.moves.len() + 1];
        self.leaves.iter().for_each(|leaf| starts[leaf.of_move as usize + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let (mut ends, mut ways) = (starts.clone(), vec![(Successor(0), 0.0); self.leaves.len()]);
        for leaf in &self.leaves {
            let end = &mut ends[leaf.of_move as usize];
            ways[*end] = (leaf.target, leaf.probability);
            *end += 1;
        }
        let mut made: Vec<usize> =
            (0..self.moves.len()).filter(|&at| starts[at] < ends[at]).collect();
        made.order_by_key(|&at| self.moves[at]);
        for at in made {
            let ((from, choice), gains) = (self.moves[at], &self.gains[at * self.counters..]);
            visit(from as usize, choice, &gains[..self.counters], &ways[starts[at]..ends[at]]);
        }
    }
}
