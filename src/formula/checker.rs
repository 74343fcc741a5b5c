//! Adds formulas to one graph, and works out the range of each node.

use std::sync::Arc;

use super::decks::DeckInPlay;
use super::graph::{Binary, FormulaNode, FormulaOp, Graph, Id};
use super::phrases::Asker;
use super::powers::extreme_powers;
use super::tree::{Bytes, Checked};
use super::{Formula, limits};
use crate::program::Span;
use crate::text::{Mistake, mistake};

/// Formulas that share their dice: a pool that one names can be read by the next.
#[derive(Clone, Debug, Default)]
pub struct FormulaGraph {
    pub(super) graph: Graph,
    pub(super) dice: Vec<(String, Arc<[i32]>, bool)>,
    /// For each symbol, how many each of the graph's symbol faces shows.
    pub(super) symbols: Vec<(String, Vec<i32>)>,
    pub(super) decks: Vec<DeckInPlay>,
    /// The first node of each `Fresh` that is being checked, and the most times that it is thrown.
    pub(super) bodies: Vec<(Id, f64)>,
    pub(super) words: Vec<String>,
    /// What the rules will ask for, each with the number of nodes that there were by then.
    pub(super) outputs: Vec<(Id, usize)>,
    /// What a `/` has rounded.
    pub(super) quotients: Vec<Id>,
    /// The phrases since the last output.
    pub(super) unplayed: Vec<Id>,
    /// The first node of the innermost loop.
    pub(super) loop_start: Id,
    /// For each node, the longest chain of nodes below it, and its work for one face.
    depths: Vec<(usize, f64)>,
    pub(super) steps: f64,
}

/// What a name or a formula stands for on a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaValue(pub(super) Typed);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Typed {
    /// A number that is known, and has no unit yet.
    Fixed(f64),
    /// A node over what it counts in each unit.
    Number(Id, i32),
    Truth(Id),
    /// An index among the graph's words, and those that it can be.
    Words(Id, Vec<usize>),
    Pool {
        id: Id,
        has_symbols: bool,
    },
    /// See [`FormulaValue::thrown_anew`]. It is gone once a name has been read.
    Anew(Box<Typed>, Vec<(Formula, Vec<FormulaValue>)>),
}

impl FormulaValue {
    /// A number that is thrown each time it is read: by the one of `rolls` that has the index
    /// `which`. Each comes with a value for each of its names.
    pub fn thrown_anew(which: Self, rolls: Vec<(Formula, Vec<Self>)>) -> Self {
        Self(Typed::Anew(which.0.into(), rolls))
    }

    pub fn is_pool(&self) -> bool {
        matches!(self.0, Typed::Pool { .. })
    }
}

impl From<i32> for FormulaValue {
    fn from(number: i32) -> Self {
        Self(Typed::Fixed(number.into()))
    }
}

impl FormulaGraph {
    /// A number that the rules will supply, which lies in `span` and counts `per_unit` to one.
    pub fn input(&mut self, span: Span, per_unit: i32) -> FormulaValue {
        FormulaValue(Typed::Number(self.given(FormulaOp::Input, Vec::new(), span), per_unit))
    }

    /// A node that no throw looks into.
    pub(super) fn given(&mut self, op: FormulaOp, args: Vec<Id>, span: Span) -> Id {
        let (id, (dice, face, size, bits, text, marks)) =
            (self.graph.nodes.len(), Default::default());
        let node =
            FormulaNode { op, args, span, size, bits, dice, input: Some(id), face, text, marks };
        self.graph.nodes.push(node);
        self.depths.push((0, 0.0));
        id
    }

    /// `names` has a value for each of the formula's.
    pub fn add(&mut self, formula: &Formula, names: &[FormulaValue]) -> Checked<FormulaValue> {
        TypeChecker::new(self, &formula.text, names).typed(&formula.root).map(FormulaValue)
    }
}

pub(super) struct TypeChecker<'a> {
    pub shared: &'a mut FormulaGraph,
    pub text: &'a str,
    pub names: &'a [FormulaValue],
    pub locals: Vec<Typed>,
    /// Where a mistake is shown.
    pub at: Bytes,
    /// How often the part being checked is thrown in a trial.
    pub times: f64,
    /// Inside `count` or `reroll`: the pool that was named, and its face.
    pub each: Option<Option<(Typed, Id)>>,
    pub asker: Option<Asker<'a>>,
    /// The part being checked is in a `Fresh`.
    pub is_repeated: bool,
    /// It follows a `then`, an `else`, an `and` or an `or`.
    pub may_be_skipped: bool,
}

pub(super) type Made = Checked<Id>;

impl<'a> TypeChecker<'a> {
    pub fn new(shared: &'a mut FormulaGraph, text: &'a str, names: &'a [FormulaValue]) -> Self {
        let (locals, each, asker, is_repeated, may_be_skipped) = Default::default();
        let (at, times) = (0..text.len(), 1.0);
        Self { shared, text, names, locals, at, times, each, asker, is_repeated, may_be_skipped }
    }

    pub fn refuse<T>(&self, mistake: Mistake) -> Checked<T> {
        Err(mistake.under(&self.at))
    }

    pub fn node(&self, id: Id) -> &FormulaNode {
        &self.shared.graph.nodes[id]
    }

    pub fn ends(&self, id: Id) -> [i64; 2] {
        [self.node(id).span.least.into(), self.node(id).span.most.into()]
    }

    pub fn spend(&mut self, steps: f64) -> Checked<()> {
        self.shared.steps += steps * self.times;
        if self.shared.steps <= limits::STEPS {
            return Ok(());
        }
        self.refuse(mistake!(
            Limit,
            "one trial would take more than {most} dice and operations",
            "throw fewer dice, or repeat them less often",
            most = limits::STEPS
        ))
    }

    /// A node whose values lie between the least and the most of `ends`.
    pub fn push(&mut self, op: FormulaOp, args: &[Id], ends: &[i64]) -> Made {
        let fit = |end: Option<&i64>| {
            end.filter(|end| end.unsigned_abs() <= 2_000_000_000).map(|&end| end as i32)
        };
        let Some((least, most)) = fit(ends.iter().min()).zip(fit(ends.iter().max())) else {
            return self.refuse(mistake!(
                Limit,
                "this could grow past two billion",
                "use smaller numbers"
            ));
        };
        let (id, nodes) =
            (self.shared.graph.nodes.len(), || args.iter().map(|&arg| self.node(arg)));
        let throws = op.throws().then_some((id, id));
        let dice = nodes().filter_map(|node| node.dice).chain(throws);
        let dice = dice.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (input, face) = (
            nodes().filter_map(|node| node.input).max(),
            nodes().filter_map(|node| node.face).max(),
        );
        if face.is_some() && !op.is_arithmetic() {
            return self.refuse(mistake!(
                BadValue,
                "one die of a pool can't decide how other dice are thrown or read",
                "move this out of `count` or `reroll`"
            ));
        }
        let face = face.or((op == FormulaOp::Face).then_some(id));
        let root = if let FormulaOp::Each(root) | FormulaOp::Fresh { root, .. } = op {
            Some(root)
        } else {
            None
        };
        let below = || args.iter().chain(&root).map(|&arg| self.shared.depths[arg]);
        let depth = 1 + below().map(|size| size.0).max().unwrap_or(0);
        let work = face.map_or(0.0, |_| 1.0 + below().map(|size| size.1).sum::<f64>());
        if depth > limits::DEPTH || work > limits::DEPTH as f64 {
            return self.refuse(mistake!(
                Limit,
                "this rests on a chain of more than {most} operations",
                "shorten it",
                most = limits::DEPTH
            ));
        }
        self.spend(1.0)?;
        let bits = root.map_or(0, |root| self.shared.graph.bits(&[root]));
        let (args, span, text) = (args.to_vec(), Span { least, most }, String::new());
        self.shared.graph.nodes.push(FormulaNode {
            op,
            args,
            span,
            size: 0,
            bits,
            dice,
            input,
            face,
            text,
            marks: Default::default(),
        });
        self.shared.depths.push((depth, work));
        self.apart_from_earlier_dice(id)
    }

    pub fn constant(&mut self, value: impl Into<i64>) -> Made {
        let value = value.into();
        self.push(FormulaOp::Const(value as i32), &[], &[value])
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Made {
        let ([a0, a1], [b0, b1]) = (self.ends(a), self.ends(b));
        if matches!(op, Binary::Div | Binary::Rem) && b0 <= 0 && b1 >= 0 {
            return self.refuse(mistake!(
                BadValue,
                "this could divide by zero",
                "keep the divisor above 0, as in `a / max(b, 1)`"
            ));
        }
        let graph = &self.shared.graph;
        let are_thrown = self.node(a).dice.and(self.node(b).dice).is_some();
        match (op, graph.constant(a), graph.constant(b)) {
            (_, Some(_), Some(_)) => self.constant(op.apply(a0, b0)),
            (Binary::Add | Binary::Sub, _, Some(0)) | (Binary::Mul | Binary::Div, _, Some(1)) => {
                Ok(a)
            }
            (Binary::Rem, ..) => {
                let most = b0.abs().max(b1.abs()) - 1;
                let most = if a0 < 0 || graph.is_endless(&[a]) { most } else { most.min(a1) };
                self.push(FormulaOp::Binary(op), &[a, b], &[0, most])
            }
            (Binary::Pow, ..) => {
                self.push(FormulaOp::Binary(op), &[a, b], &extreme_powers([a0, a1], [b0, b1]))
            }
            // The odds of a difference are quick to find, unlike those of every pair.
            (Binary::Compare(_), ..) if are_thrown && (a1 - a0) * (b1 - b0) > 1000 => {
                let lead = self.binary(Binary::Sub, a, b)?;
                self.by(op, lead, 0)
            }
            // The spans of dice that never end are cut short, and so prove nothing.
            (Binary::Compare(_), ..) if graph.is_endless(&[a, b]) => {
                self.push(FormulaOp::Binary(op), &[a, b], &[0, 1])
            }
            (Binary::Compare(_), ..) => {
                let gaps = [a0 - b1, 0.clamp(a0 - b1, a1 - b0), a1 - b0];
                self.push(FormulaOp::Binary(op), &[a, b], &gaps.map(|gap| op.apply(gap, 0)))
            }
            _ => {
                let corners = [(a0, b0), (a0, b1), (a1, b0), (a1, b1)].map(|(a, b)| op.apply(a, b));
                self.push(FormulaOp::Binary(op), &[a, b], &corners)
            }
        }
    }

    pub fn by(&mut self, op: Binary, a: Id, b: impl Into<i64>) -> Made {
        let b = self.constant(b)?;
        self.binary(op, a, b)
    }

    pub fn select(&mut self, test: Id, yes: Id, no: Id) -> Made {
        match self.shared.graph.constant(test) {
            Some(fixed) => Ok(if fixed != 0 { yes } else { no }),
            None => self.push(
                FormulaOp::Select,
                &[test, yes, no],
                &[self.ends(yes), self.ends(no)].concat(),
            ),
        }
    }
}
