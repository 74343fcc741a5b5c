//! Best play, by backward induction from the last round.

use super::fork::Forker;
use super::graph::Graph;
use super::machinery::Machinery;
use crate::engine::Failure;

/// An option must be better by this share to beat an earlier one. So rounding doesn't pick
/// between equals, and nobody stalls or spends Willpower for nothing.
const MARGIN: f64 = 1e-13;
/// Once another round changes no chance by more than this share of the best, time is no object.
const SETTLED: f64 = 1e-14;

pub struct Policy {
    /// Each state's index among those that have a decision to make.
    deciders: Vec<Option<u32>>,
    /// The move that each takes, from the last round back. Earlier rounds use the last entry.
    rounds: Vec<Vec<u32>>,
    limit: i32,
    /// Each state's chance to win, with all the rounds still to come.
    pub chances: Vec<f64>,
}

impl Policy {
    pub fn find(
        game: &Machinery,
        graph: &Graph,
        order: &[u32],
        forker: &mut Forker,
    ) -> Result<Self, Failure> {
        let mut count = 0;
        let deciders: Vec<Option<u32>> = (0..order.len())
            .map(|state| {
                let decides = graph.moves(state).len() > 1;
                count += u32::from(decides);
                decides.then(|| count - 1)
            })
            .collect();
        // Each state's chance in this round, and beside it in the next.
        let mut chances = final_chances(game, graph, forker)?;
        let (mut rounds, limit) = (Vec::new(), game.recording.limit);
        for _ in 0..limit {
            let (mut taken, mut work) = (vec![0; count as usize], 0);
            for &state in order.iter().rev() {
                let mut best = None;
                for (option, one_move) in (0..).zip(graph.moves(state as usize)) {
                    let edges = graph.edges(one_move);
                    work += 3 + 2 * edges.len();
                    let chance: f64 = edges.map(|(target, p)| p * chances[target.0 as usize]).sum();
                    if best.is_none_or(|(_, best)| chance > best * (1.0 + MARGIN)) {
                        best = Some((option, chance));
                    }
                }
                let Some((option, chance)) = best else { continue };
                chances[2 * state as usize] = chance;
                if let Some(decider) = deciders[state as usize] {
                    taken[decider as usize] = option;
                }
            }
            rounds.push(taken);
            forker.meter.spend(work)?;
            forker.meter.hold(0, graph.bytes() + 4 * rounds.len() * count as usize)?;
            let (mut change, mut highest) = (0.0, 0.0);
            for [now, next] in chances.as_chunks_mut().0 {
                (change, highest) = ((*now - *next).abs().max(change), now.max(highest));
                *next = *now;
            }
            if change <= SETTLED * highest {
                break;
            }
        }
        Ok(Self { deciders, rounds, limit, chances: chances.into_iter().step_by(2).collect() })
    }

    /// Which of the state's moves to make.
    pub fn option(&self, state: u32, round: i32) -> usize {
        let taken = &self.rounds[((self.limit - round) as usize).min(self.rounds.len() - 1)];
        self.deciders[state as usize].map_or(0, |decider| taken[decider as usize] as usize)
    }
}

/// What each state is worth if the trial stops there, twice over.
fn final_chances(
    game: &Machinery,
    graph: &Graph,
    forker: &mut Forker,
) -> Result<Vec<f64>, Failure> {
    let mut chances = vec![0.0; 2 * graph.states.len()];
    forker.fork(
        &[&game.objective],
        (game.packing(), graph.states.keys()),
        |memory, branches, _| {
            for (lane, branch) in branches.iter().enumerate() {
                let gain = branch.probability
                    * f64::from(memory.get(game.objective.observed[0], lane).abs());
                chances[2 * branch.from as usize..][..2]
                    .iter_mut()
                    .for_each(|chance| *chance += gain);
            }
            Ok(())
        },
    )?;
    Ok(chances)
}
