//! Puts best play into words, and plays it in a trace.

use std::sync::Arc;

use indexmap::IndexMap;

use super::best::Policy;
use super::chain::Chain;
use super::fork::Forker;
use super::graph::StateGraph;
use super::model::Model;
use super::{Budget, as_best_play};
use crate::engine::single::{Onlooker, run};
use crate::engine::{Failure, Task};
use crate::order::Order;
use crate::program::{CLOCK, Question, Rules, Topic};
use crate::text::{Text, text};

/// The rows of a policy table, and the moves that are read to fill them.
const ROWS: usize = 24;
const MOVES_READ: usize = 4000;

/// Best play in one cell, beside what the default tactics achieve.
#[derive(Clone, Debug, PartialEq)]
pub struct BestPlay {
    pub best_win: f64,
    pub default_win: f64,
    /// The most often reached situations first.
    pub advice: Vec<Advice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// What the player sees.
    pub situation: Vec<(Topic, Text)>,
    /// Each question with the index of its best answer.
    pub decision: Vec<(Arc<Question>, usize)>,
    /// How many times this comes up in a trial, on average.
    pub reached: f64,
    /// The chance to win from here.
    pub win: f64,
}

pub struct Strategy {
    pub(super) game: Model,
    pub(super) chain: Chain,
    pub(super) policy: Policy,
}

impl Strategy {
    pub fn find(rules: &dyn Rules, task: Task) -> Result<Self, Failure> {
        Ok(Self::within(rules, Budget::FULL, task).map_err(as_best_play)?.0)
    }

    pub(super) fn within(
        rules: &dyn Rules,
        budget: Budget,
        task: Task,
    ) -> Result<(Self, Forker), Failure> {
        let (game, mut forker) = Model::new(rules, budget, task)?;
        let chain = Chain::new(StateGraph::explore(&game, &mut forker)?)?;
        let policy = Policy::find(&game, &chain, &mut forker)?;
        Ok((Self { game, chain, policy }, forker))
    }

    /// The answer to each question of the next step of a trial that is in this state.
    pub fn decide(&self, vars: &[i32]) -> Result<Vec<(Arc<Question>, usize)>, Failure> {
        if !self.game.has_choices {
            return Ok(Vec::new());
        }
        let mut tidied = vars.to_vec();
        run(&self.game.recording.tidy, &mut tidied, &mut Onlooker::default())?;
        let state = self.chain.states.find(&self.game.packing().pack(&tidied));
        let state =
            state.ok_or(Failure::Fault(text!("a trace reached a state that was not solved")))?;
        let node = self.chain.node_of(state);
        let taken =
            self.chain.moves(node).start + usize::from(self.policy.options(vars[CLOCK])[node]);
        Ok(self.answers(taken))
    }

    /// What to do in the situations that come up most. `made` is how often each move is made.
    pub(super) fn advice(&self, made: &[f64]) -> Result<Vec<Advice>, Failure> {
        let decisions = (0..self.chain.len()).filter(|&node| self.chain.moves(node).len() > 1);
        let moves =
            decisions.flat_map(|node| self.chain.moves(node).map(move |taken| (node, taken)));
        let mut moves: Vec<(usize, usize)> =
            moves.filter(|&(_, taken)| made[taken] > 0.0).collect();
        moves.order_by(|a, b| made[b.1].total_cmp(&made[a.1]));
        let mut rows: IndexMap<_, (f64, f64)> = IndexMap::new();
        for &(node, taken) in moves.iter().take(MOVES_READ) {
            let (reached, wins) =
                rows.entry((self.situation(node)?, self.answers(taken))).or_default();
            *reached += made[taken];
            *wins += made[taken] * self.policy.chances[node];
        }
        let mut rows = Vec::from_iter(rows);
        rows.order_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
        let rows = rows.into_iter().take(ROWS);
        Ok(rows
            .map(|((situation, decision), (reached, wins))| Advice {
                situation,
                decision,
                reached,
                win: wins / reached,
            })
            .collect())
    }

    fn situation(&self, node: usize) -> Result<Vec<(Topic, Text)>, Failure> {
        let recording = &self.game.recording;
        let mut vars: Vec<i32> = recording.spans.iter().map(|span| span.least).collect();
        self.game.packing().unpack(self.chain.key(node as u32), &mut vars);
        let mut onlooker = Onlooker::default();
        run(&recording.situation, &mut vars, &mut onlooker)?;
        Ok(onlooker.0)
    }

    fn answers(&self, taken: usize) -> Vec<(Arc<Question>, usize)> {
        let questions: Vec<_> =
            self.game.recording.step.iter().flat_map(|step| step.questions()).collect();
        let mut digits = self.chain.choices[self.chain.sources[taken] as usize];
        let mut answers = Vec::new();
        for question in questions.into_iter().rev() {
            let base = question.options.len() as u64 + 1;
            answers.extend(
                (digits % base).checked_sub(1).map(|option| (question.clone(), option as usize)),
            );
            digits /= base;
        }
        answers.reverse();
        answers
    }
}
