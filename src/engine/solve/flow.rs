//! Lets probability flow through the graph, a round at a time.

use super::best::Policy;
use super::chain::{Chain, STRETCH};
use super::fork::Forker;
use super::graph::Successor;
use super::model::Model;
use super::states::Packing;
use super::weights::Masses;
use crate::engine::Failure;
use crate::engine::readout::outcome;
use crate::machine::MachineCode;
use crate::program::Statistic;
use crate::stats::{LEAST_CHANCE, Method, Outcome};

/// Play stops when the rest of it can move no metric by more than this.
const TOLERANCE: f64 = 1e-11;

pub struct Flow<'a> {
    pub game: &'a Model,
    pub chain: &'a Chain,
    pub policy: Option<&'a Policy>,
}

/// Nodes with the probability of each.
type Cloud = Vec<(u32, f64)>;

/// Where play can be. In a long fight that is a small part of the chain in any one round.
struct Reach {
    onward: Vec<Vec<Successor>>,
    /// For each stretch in this round, and beside it in the next.
    is_reached: Vec<bool>,
}

impl Flow<'_> {
    /// The outcome, and how often each move is made in a trial on average.
    pub fn run(&self, forker: &mut Forker) -> Result<(Outcome, Vec<f64>), Failure> {
        let (game, recording) = (self.game, &self.game.recording);
        // Each node's probability in this round, and beside it in the next.
        let mut mass = vec![0.0; 2 * self.chain.len()];
        self.chain
            .start
            .iter()
            .for_each(|&(node, weight)| mass[2 * node as usize] = weight.max(LEAST_CHANCE));
        let onward = self.chain.onward();
        let mut reach = Reach { is_reached: vec![true; 2 * onward.len()], onward };
        let mut made = vec![0.0; self.chain.sources.len()];
        let mut end = Masses::new(&recording.finish);
        let (mut steps, mut over) = (Vec::new(), Cloud::new());
        let mut is_scored = vec![false; self.chain.len()];
        let watches = !recording.watched.is_empty();
        if watches {
            steps.push(self.watch(&cloud(&mass), &over, forker)?);
        }
        for round in 1..=recording.limit {
            let (mut ended, left) =
                self.play_round(round, (&mut mass, &mut reach), &mut made, forker)?;
            if watches {
                over.extend(&ended);
                steps.push(self.watch(&cloud(&mass), &over, forker)?);
            }
            if round == recording.limit {
                ended.extend(cloud(&mass));
            }
            forker.memory.write(game.clock, &[round]);
            self.observe(&game.finish, &ended, &mut end, forker)?;
            ended.iter().for_each(|&(node, _)| is_scored[node as usize] = true);
            if round < recording.limit && !watches && left <= self.negligible(&end) {
                end.cut_off = left;
                if left > 0.0 {
                    end.unfollowed =
                        Some(self.unfollowed(cloud(&mass), &is_scored, forker)?.into());
                }
                break;
            }
        }
        let mut totals = vec![None; game.counters.len()];
        for (&source, &made) in self.chain.sources.iter().zip(&made) {
            if made > 0.0 || end.cut_off > 0.0 {
                let add = |(counter, gain): (usize, f64)| {
                    *totals[counter].get_or_insert(0.0) += gain * made;
                };
                self.chain.gains.of(source as usize).for_each(add);
            }
        }
        let counter = |(&(var, _), total): (&(usize, _), Option<f64>)| {
            total.map_or((var, 0.0, 0), |total| (var, total, recording.spans[var].most))
        };
        end.counters = game.counters.iter().zip(totals).map(counter).collect();
        let found = outcome(
            Method::Exact,
            0,
            (&recording.entries, &end),
            (&recording.watched, &steps),
            recording.limit,
        );
        Ok((found, made))
    }

    /// Returns the trials that end in this round, and the probability of going on.
    fn play_round(
        &self,
        round: i32,
        (mass, reach): (&mut [f64], &mut Reach),
        made: &mut [f64],
        forker: &mut Forker,
    ) -> Result<(Cloud, f64), Failure> {
        let (mut ended, mut work) = (Cloud::new(), 2 * self.chain.len());
        let options = self.policy.map(|policy| policy.options(round));
        for (stretch, onward) in reach.onward.iter().enumerate() {
            if !reach.is_reached[2 * stretch] {
                continue;
            }
            let before = work;
            for node in stretch * STRETCH..self.chain.len().min((stretch + 1) * STRETCH) {
                let (here, moves) = (mass[2 * node], self.chain.moves(node));
                if here == 0.0 {
                    continue;
                }
                if moves.is_empty() {
                    ended.push((node as u32, here));
                    continue;
                }
                let taken = moves.start + options.map_or(0, |options| usize::from(options[node]));
                made[taken] += here;
                let (targets, probabilities) = self.chain.edges(taken);
                work += 6 + 2 * targets.len();
                for edge in 0..targets.len() {
                    mass[targets[edge].0 as usize] +=
                        (here * probabilities[edge]).max(LEAST_CHANCE);
                }
            }
            if work > before {
                onward.iter().for_each(|next| reach.is_reached[next.0 as usize] = true);
            }
        }
        forker.meter.spend(work)?;
        let mut left = 0.0;
        let stretches =
            mass.as_chunks_mut().0.chunks_mut(STRETCH).zip(reach.is_reached.as_chunks_mut().0);
        for (pairs, is_reached) in stretches.filter(|stretch| *stretch.1 != [false; 2]) {
            *is_reached = [is_reached[1], false];
            for pair in pairs {
                *pair = [pair[1], 0.0];
                left += pair[0];
            }
        }
        Ok((ended, left))
    }

    /// Scores the trials that are still `going` as if time ran out, and every ending not yet met.
    fn unfollowed(
        &self,
        mut going: Cloud,
        is_scored: &[bool],
        forker: &mut Forker,
    ) -> Result<Masses, Failure> {
        let is_unmet = |&node: &usize| !is_scored[node] && self.chain.moves(node).is_empty();
        going.extend((0..self.chain.len()).filter(is_unmet).map(|node| (node as u32, 1.0)));
        let mut endings = Masses::new(&self.game.recording.finish);
        forker.memory.write(self.game.clock, &[self.game.recording.limit]);
        self.observe(&self.game.finish, &going, &mut endings, forker)?;
        Ok(endings)
    }

    /// A mean that is conditional on something rare is the most sensitive to what is cut off.
    fn negligible(&self, end: &Masses) -> f64 {
        let recording = &self.game.recording;
        let spans = recording.finish.observed.iter().map(|&value| recording.finish.span(value));
        let counters = recording.counters.iter().map(|&var| recording.spans[var]);
        let widest =
            spans.chain(counters).map(|span| span.least.abs().max(span.most)).fold(1, i32::max);
        let conditions = recording.entries.iter().filter_map(|entry| match entry.measure {
            Statistic::Mean { given: Some(flag), .. } => Some(end.sum(flag).abs()),
            _ => None,
        });
        (TOLERANCE / f64::from(widest) * conditions.fold(1.0, f64::min)).max(1e-200)
    }

    fn watch(&self, going: &Cloud, over: &Cloud, forker: &mut Forker) -> Result<Masses, Failure> {
        let recording = &self.game.recording;
        let going: Cloud = going
            .iter()
            .copied()
            .filter(|&(node, _)| !Packing::has_ended(self.chain.key(node)))
            .collect();
        let mut among_going = Masses::new(&recording.watch);
        self.observe(&self.game.watch, &going, &mut among_going, forker)?;
        let mut among_all = among_going.clone();
        if recording.watched.iter().any(|entry| matches!(entry.measure, Statistic::Mean { .. })) {
            self.observe(&self.game.watch, over, &mut among_all, forker)?;
        }
        Ok(Masses::gather(recording.watched.iter().map(|entry| match entry.measure {
            Statistic::Distribution { column, .. } => (&among_going, column),
            Statistic::Mean { column, .. } => (&among_all, column),
            _ => unreachable!("only distributions and means are watched"),
        })))
    }

    fn observe(
        &self,
        code: &MachineCode,
        cloud: &Cloud,
        weights: &mut Masses,
        forker: &mut Forker,
    ) -> Result<(), Failure> {
        let keys: Vec<u64> =
            cloud.iter().flat_map(|&(node, _)| self.chain.key(node)).copied().collect();
        forker.fork(&[code], (self.game.packing(), &keys), |memory, branches, meter| {
            for (column, &col) in code.observed.iter().enumerate() {
                for (lane, branch) in branches.iter().enumerate() {
                    let weight = cloud[branch.from as usize].1 * branch.probability;
                    weights.add(column, memory.get(col, lane), weight);
                }
            }
            meter.spend(4 * branches.len() * code.observed.len())
        })
    }
}

fn cloud(mass: &[f64]) -> Cloud {
    (0..).zip(mass.iter().step_by(2).copied()).filter(|&(_, mass)| mass > 0.0).collect()
}
