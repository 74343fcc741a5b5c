//! The graph laid out in the order of play, so that a pass over it reads memory straight through.

use std::ops::Range;

use super::graph::{Gains, StateGraph, Successor};
use super::states::States;
use crate::engine::Failure;
use crate::text::text;

/// A round passes over each stretch of this many nodes that play can't be in.
pub const STRETCH: usize = 64;

/// Within a round, play only goes from a node to a later one.
pub struct Chain {
    pub states: States,
    /// Each node's state, and each state's node.
    state_of: Vec<u32>,
    node_of: Vec<u32>,
    /// The nodes that a trial can start in, with their probabilities.
    pub start: Vec<(u32, f64)>,
    first_move: Vec<u32>,
    first_edge: Vec<u32>,
    targets: Vec<Successor>,
    probabilities: Vec<f64>,
    /// Each move's index in `choices` and `gains`, which are as the graph had them.
    pub sources: Vec<u32>,
    pub choices: Vec<u64>,
    pub gains: Gains,
    pub bytes: usize,
}

impl Chain {
    pub fn new(graph: StateGraph) -> Result<Self, Failure> {
        let state_of = order(&graph)?;
        let mut node_of = vec![0; state_of.len()];
        (0..).zip(&state_of).for_each(|(node, &state)| node_of[state as usize] = node);
        let (mut first_move, mut first_edge, mut sources) = (vec![0], vec![0], Vec::new());
        let mut targets = Vec::with_capacity(graph.targets.len());
        let mut probabilities = Vec::with_capacity(graph.targets.len());
        for &state in &state_of {
            for one_move in graph.moves(state as usize) {
                for edge in graph.edges(one_move) {
                    let target = graph.targets[edge];
                    targets.push(Successor::new(node_of[target.state()], target.ticks()));
                    probabilities.push(graph.probabilities[edge]);
                }
                sources.push(one_move as u32);
                first_edge.push(targets.len() as u32);
            }
            first_move.push(sources.len() as u32);
        }
        let (start, bytes) =
            (node_of.iter().copied().zip(graph.start.iter().copied()).collect(), graph.bytes());
        let StateGraph { states, choices, gains, .. } = graph;
        Ok(Self {
            states,
            state_of,
            node_of,
            start,
            first_move,
            first_edge,
            targets,
            probabilities,
            sources,
            choices,
            gains,
            bytes,
        })
    }

    pub fn len(&self) -> usize {
        self.state_of.len()
    }

    pub fn key(&self, node: u32) -> &[u64] {
        self.states.key(self.state_of[node as usize])
    }

    pub fn node_of(&self, state: u32) -> usize {
        self.node_of[state as usize] as usize
    }

    #[inline(always)]
    pub fn moves(&self, node: usize) -> Range<usize> {
        self.first_move[node] as usize..self.first_move[node + 1] as usize
    }

    #[inline(always)]
    pub fn edges(&self, one_move: usize) -> (&[Successor], &[f64]) {
        let range = self.first_edge[one_move] as usize..self.first_edge[one_move + 1] as usize;
        (&self.targets[range.clone()], &self.probabilities[range])
    }

    /// For each stretch, the stretches that its edges lead to.
    pub fn onward(&self) -> Vec<Vec<Successor>> {
        let stretches = self.len().div_ceil(STRETCH);
        let mut met_from = vec![usize::MAX; 2 * stretches];
        let onward = |stretch: usize| {
            let [first, end] = [stretch, stretch + 1].map(|boundary| {
                self.first_edge[self.first_move[(boundary * STRETCH).min(self.len())] as usize]
                    as usize
            });
            let targets = self.targets[first..end]
                .iter()
                .map(|target| Successor::new((target.state() / STRETCH) as u32, target.ticks()));
            targets
                .filter(|target| {
                    std::mem::replace(&mut met_from[target.0 as usize], stretch) != stretch
                })
                .collect()
        };
        (0..stretches).map(onward).collect()
    }

    pub fn edge_count(&self) -> usize {
        self.targets.len()
    }
}

/// Kahn's sort of the edges that stay within a round.
fn order(graph: &StateGraph) -> Result<Vec<u32>, Failure> {
    let mut waiting = vec![0u32; graph.states.len()];
    for target in &graph.targets {
        waiting[target.state()] += u32::from(!target.ticks());
    }
    let mut order: Vec<u32> =
        (0..).zip(&waiting).filter(|(_, count)| **count == 0).map(|(state, _)| state).collect();
    let mut next = 0;
    while let Some(&state) = order.get(next) {
        next += 1;
        for one_move in graph.moves(state as usize) {
            for target in
                graph.targets[graph.edges(one_move)].iter().filter(|target| !target.ticks())
            {
                waiting[target.state()] -= 1;
                if waiting[target.state()] == 0 {
                    order.push(target.state() as u32);
                }
            }
        }
    }
    if order.len() < waiting.len() {
        Err(Failure::Fault(text!("a round can go on for ever")))
    } else {
        Ok(order)
    }
}
