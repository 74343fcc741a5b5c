//! Best play, by backward induction from the last round.

use super::chain::Chain;
use super::fork::Forker;
use super::model::Model;
use crate::engine::Failure;
use crate::engine::failure::Excess;

/// An option must be better by this share to beat an earlier one. So rounding doesn't pick
/// between equals, and nobody stalls or spends a resource for nothing.
const MARGIN: f64 = 1e-13;
/// Once another round changes no chance by more than this share of the best, time is no object.
const SETTLED: f64 = 1e-13;

pub struct Policy {
    /// The move that each node takes, from the last round back. Earlier rounds use the last.
    rounds: Vec<Vec<u16>>,
    limit: i32,
    /// Each node's chance to win, with all the rounds still to come.
    pub chances: Vec<f64>,
}

impl Policy {
    pub fn find(game: &Model, chain: &Chain, forker: &mut Forker) -> Result<Self, Failure> {
        if (0..chain.len()).any(|node| chain.moves(node).len() > u16::MAX.into()) {
            return Err(Excess::Work.into());
        }
        // Each node's chance in this round, and beside it in the next.
        let mut chances = final_chances(game, chain, forker)?;
        let (mut rounds, limit) = (Vec::new(), game.recording.limit);
        for _ in 0..limit {
            forker.meter.spend(Self::work_of_a_round(chain.sources.len(), chain.edge_count()))?;
            forker.meter.hold(0, chain.bytes + 2 * rounds.len() * chain.len())?;
            rounds.push(step_back(chain, &mut chances));
            let (mut change, mut highest) = (0.0, 0.0);
            for [now, next] in chances.as_chunks_mut().0 {
                (change, highest) = ((*now - *next).abs().max(change), now.max(highest));
                *next = *now;
            }
            if change <= SETTLED * highest {
                break;
            }
        }
        Ok(Self { rounds, limit, chances: chances.into_iter().step_by(2).collect() })
    }

    pub fn work_of_a_round(moves: usize, edges: usize) -> usize {
        4 * moves + 2 * edges
    }

    /// Which of its moves each node makes in this round.
    pub fn options(&self, round: i32) -> &[u16] {
        &self.rounds[((self.limit - round) as usize).min(self.rounds.len() - 1)]
    }
}

/// Works out one round's chances from the next round's, and returns the best moves.
fn step_back(chain: &Chain, chances: &mut [f64]) -> Vec<u16> {
    let mut taken = vec![0; chain.len()];
    for node in (0..chain.len()).rev() {
        let (moves, mut best) = (chain.moves(node), -1.0);
        for one_move in moves.clone() {
            let ((targets, probabilities), mut chance) = (chain.edges(one_move), 0.0);
            for edge in 0..targets.len() {
                chance += probabilities[edge] * chances[targets[edge].0 as usize];
            }
            if chance > best * (1.0 + MARGIN) {
                (best, taken[node]) = (chance, (one_move - moves.start) as u16);
            }
        }
        if !moves.is_empty() {
            chances[2 * node] = best;
        }
    }
    taken
}

/// What each node is worth if the trial stops there, twice over.
fn final_chances(game: &Model, chain: &Chain, forker: &mut Forker) -> Result<Vec<f64>, Failure> {
    let mut chances = vec![0.0; 2 * chain.len()];
    forker.fork(
        &[&game.objective],
        (game.packing(), chain.states.keys()),
        |memory, branches, _| {
            for (lane, branch) in branches.iter().enumerate() {
                let gain = branch.probability
                    * f64::from(memory.get(game.objective.observed[0], lane).abs());
                chances[2 * chain.node_of(branch.from)..][..2]
                    .iter_mut()
                    .for_each(|chance| *chance += gain);
            }
            Ok(())
        },
    )?;
    Ok(chances)
}
