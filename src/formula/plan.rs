//! Sorts a graph's nodes into throws, and the arithmetic round them.
//!
//! A throw holds dice that are read together, and all that is worked out from them alone. The
//! numbers that it takes from the rules never depend on another throw.

use std::sync::Arc;

use super::checker::{TypeChecker, Typed};
use super::graph::{Graph, Id};
use super::throw::JointThrow;
use super::tree::Checked;
use super::{Formula, FormulaGraph, FormulaValue};
use crate::program::Span;
use crate::stats::Tails;
use crate::text::{Mistake, mistake};

/// Something that the rules will ask a [`super::Play`] for.
#[derive(Clone, Debug)]
pub struct Output {
    pub(super) id: Id,
    pub kind: OutputKind,
    /// In the units of its kind.
    pub span: Span,
    /// See [`FormulaGraph::with_tails`].
    pub(super) tails: Tails,
    /// Its formula's phrases, which are played whether or not it needs them.
    pub(super) phrases: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OutputKind {
    /// It counts this many to one.
    Number(i32),
    Condition,
    /// The words that it can be, each with the number that stands for it.
    Words(Vec<(i32, String)>),
    /// It can only be thrown.
    Pool,
}

/// A graph that is ready to be recorded.
#[derive(Clone, Debug)]
pub struct ThrowPlan {
    pub(super) graph: Arc<Graph>,
    pub(super) parts: Vec<Arc<JointThrow>>,
    /// For each node, the throw that it is in.
    pub(super) homes: Vec<Option<usize>>,
}

impl FormulaGraph {
    /// The value of `formula`, as it is. Outputs are declared in the order in which they are played.
    pub fn output(&mut self, formula: &Formula, value: &FormulaValue) -> Checked<Output> {
        match &value.0 {
            Typed::Truth(id) => Ok(self.declare(*id, OutputKind::Condition)),
            Typed::Words(id, words) => {
                let words = words.iter().map(|&at| (at as i32, self.words[at].clone()));
                Ok(self.declare(*id, OutputKind::Words(words.collect())))
            }
            _ => self.number(formula, value),
        }
    }

    /// The same as a number: a condition is 1 or 0, and a pool is its sum.
    pub fn number(&mut self, formula: &Formula, value: &FormulaValue) -> Checked<Output> {
        let (id, per_unit) = TypeChecker::new(self, &formula.text, &[]).amount(value.0.clone())?;
        Ok(self.declare(id, OutputKind::Number(per_unit)))
    }

    /// The same as a condition: a number is true unless it is 0.
    pub fn condition(&mut self, formula: &Formula, value: &FormulaValue) -> Checked<Output> {
        let id = TypeChecker::new(self, &formula.text, &[])
            .as_condition(&formula.root, value.0.clone())?;
        Ok(self.declare(id, OutputKind::Condition))
    }

    /// As [`Self::output`], for a value that later formulas read by name: a pool stays a pool.
    pub fn kept(&mut self, formula: &Formula, value: &FormulaValue) -> Checked<Output> {
        match value.0 {
            Typed::Pool { id, .. } => Ok(self.declare(id, OutputKind::Pool)),
            _ => self.output(formula, value),
        }
    }

    /// For a graph without inputs: the output's distribution will know what is too rare to list.
    pub fn with_tails(&self, output: Output) -> Output {
        let is_number = matches!(output.kind, OutputKind::Number(_));
        Output {
            tails: if is_number { self.graph.tails(output.id) } else { Tails::NONE },
            ..output
        }
    }

    fn declare(&mut self, id: Id, kind: OutputKind) -> Output {
        self.outputs.push((id, self.graph.nodes.len()));
        Output {
            id,
            kind,
            span: self.graph.nodes[id].span,
            tails: Tails::NONE,
            phrases: std::mem::take(&mut self.unplayed),
        }
    }

    /// A mistake comes with the output that it is about, counted in the order declared.
    pub fn plan(self) -> Result<ThrowPlan, (usize, Mistake)> {
        let wanted: Vec<Id> = self.outputs.iter().map(|output| output.0).collect();
        let plan = ThrowPlan::new(Arc::new(self.graph), &wanted);
        let graph = &plan.graph;
        for (id, known) in self.outputs {
            let parts = graph.reach(&[id], &|_| true).into_iter().filter_map(|id| plan.homes[id]);
            let given = parts.flat_map(|part| &plan.parts[part].given);
            let late = given.filter_map(|&id| graph.nodes[id].input).find(|&id| id >= known);
            if let Some(late) = late.or_else(|| plan.phrase_on_its_own_dice(known)) {
                let output = wanted.iter().position(|&id| graph.nodes[id].input >= Some(late));
                let mistake = mistake!(
                    BadValue,
                    "this is thrown with a pool from an earlier step, but needs a number that is known only now",
                    "name the pool after the steps that change that number"
                );
                return Err((output.unwrap_or(0), mistake));
            }
        }
        Ok(plan)
    }
}

impl ThrowPlan {
    /// The same graph for these outputs alone, whose odds are then found apart from the others'.
    pub fn only(&self, outputs: &[&Output]) -> Self {
        Self::new(self.graph.clone(), &outputs.iter().map(|output| output.id).collect::<Vec<_>>())
    }

    /// A phrase before `end` that needs dice, and that a throw with earlier dice needs in turn.
    fn phrase_on_its_own_dice(&self, end: Id) -> Option<Id> {
        let nodes = &self.graph.nodes;
        let mut phrases = self.graph.phrases().filter(|&id| id < end);
        phrases.find(|&phrase| {
            let behind = self.graph.reach(&[phrase], &|_| true);
            let needs_it = |&part: &usize| {
                self.graph.reach(&self.parts[part].given, &|_| true).contains(&phrase)
            };
            behind.iter().any(|&id| nodes[id].dice.is_some())
                && self.homes[..phrase].iter().flatten().any(needs_it)
        })
    }

    fn new(graph: Arc<Graph>, wanted: &[Id]) -> Self {
        let wanted = &graph.phrases().chain(wanted.iter().copied()).collect::<Vec<_>>();
        let (nodes, needed) = (&graph.nodes, graph.reach(wanted, &|_| true));
        let is_thrown = |id: Id| nodes[id].dice.is_some();
        let mut is_inside = vec![false; nodes.len()];
        for &id in needed.iter().rev().filter(|&&id| is_thrown(id)) {
            is_inside[id] |= !nodes[id].op.is_arithmetic();
            if is_inside[id] {
                nodes[id].args.iter().for_each(|&arg| is_inside[arg] |= is_thrown(arg));
            }
        }
        for &id in &needed {
            let is_closed =
                nodes[id].args.iter().all(|&arg| is_inside[arg] || graph.constant(arg).is_some());
            // An input that came after some of these dice may not be known when they are thrown.
            is_inside[id] |=
                is_closed && nodes[id].dice.is_some_and(|dice| nodes[id].input < Some(dice.0));
        }

        let mut is_read = vec![false; nodes.len()];
        let outside = needed.iter().filter(|&&id| !is_inside[id]).flat_map(|&id| &nodes[id].args);
        outside.chain(wanted).for_each(|&id| is_read[id] = nodes[id].op.is_number());
        let inside: Vec<Id> = needed.into_iter().filter(|&id| is_inside[id]).collect();
        let (mut parts, mut homes) = (Vec::new(), vec![None; nodes.len()]);
        for members in graph.linked(&inside, &|_| true) {
            members.iter().for_each(|&id| homes[id] = Some(parts.len()));
            let is_open = |id: Id| is_inside[id] || !nodes[id].op.is_number();
            let mut given = graph.reach(&members, &is_open);
            given.retain(|&id| !is_open(id) && graph.constant(id).is_none());
            let is_named = |id: &Id| nodes[*id].op.is_pool() && wanted.contains(id);
            let pools = members.iter().copied().filter(is_named).collect();
            let outputs = members.into_iter().filter(|&id| is_read[id]).collect();
            parts.push(Arc::new(JointThrow::new(graph.clone(), given, outputs, pools)));
        }
        Self { graph, parts, homes }
    }
}
