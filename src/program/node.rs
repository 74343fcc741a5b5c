//! What recorded rules look like to an engine.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Line, Question};
use crate::dice::{Odds, RealDice};

pub type VarId = usize;

/// An operand. Flags are numbers too: -1 for true, so that they serve as masks, and 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
pub enum Ref {
    #[display("v{_0}")]
    Node(u32),
    Const(i32),
}

pub(super) const TRUE: Ref = Ref::Const(-1);
pub(super) const FALSE: Ref = Ref::Const(0);

/// The values that something can take, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{least}..={most}")]
pub struct Span {
    pub least: i32,
    pub most: i32,
}

impl Ref {
    #[inline]
    pub fn node(self) -> Option<usize> {
        if let Self::Node(id) = self { Some(id as usize) } else { None }
    }
}

impl Span {
    pub const FLAG: Self = Self { least: -1, most: 0 };

    #[inline]
    pub fn of(value: i32) -> Self {
        Self { least: value, most: value }
    }

    #[inline]
    pub fn single(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.least <= other.most && other.least <= self.most
    }

    /// The part of it that is within `bounds`, or failing that their nearer end.
    #[inline]
    pub fn within(self, bounds: Self) -> Self {
        let inside = |end: i32| end.clamp(bounds.least, bounds.most);
        Self { least: inside(self.least), most: inside(self.most) }
    }

    /// The size of the smallest signed integer that holds it: 1, 2 or 4.
    #[inline]
    pub fn bytes(self) -> usize {
        let fits = |bits: u32| self.least >= -(1 << (bits - 1)) && self.most < 1 << (bits - 1);
        if fits(8) {
            1
        } else if fits(16) {
            2
        } else {
            4
        }
    }

    pub fn width(self) -> u32 {
        self.most.abs_diff(self.least)
    }
}

/// Vars that are read and written by an index, one for each row.
#[derive(Debug)]
pub struct Array {
    pub id: usize,
    pub vars: Vec<VarId>,
}

/// Those rows of an array that an index may mean.
#[derive(Clone, Debug)]
pub struct Rows {
    pub array: Arc<Array>,
    pub span: Span,
}

impl Rows {
    #[inline]
    pub fn vars(&self) -> &[VarId] {
        &self.array.vars[self.span.least as usize..=self.span.most as usize]
    }

    #[inline]
    pub fn var(&self, row: i32) -> VarId {
        self.array.vars[row.clamp(self.span.least, self.span.most) as usize]
    }
}

/// The comments list each operation's arguments. `live` is the flag of the trials it is for.
#[derive(Clone, Debug)]
pub enum Op {
    /// What the var holds at this point.
    Load(VarId),
    /// Value. This and the next six are only in a sample's step.
    Store(VarId),
    /// Index, which is among the rows.
    Read(Rows),
    /// Index, value. An index that is not among the rows changes none.
    Write(Rows),
    /// Condition. It begins a branch: all up to its `Leave` applies only to the trials of the
    /// branch around it where the condition holds. Its value is the flag of those.
    Enter,
    /// Its `Enter`.
    Leave,
    /// An `Enter`, a value for the trials of that branch, and one for the others.
    Merge,
    /// An `Enter`, and a value for the trials of that branch. The others may get any.
    HandOut,
    Add,
    Sub,
    Mul,
    /// Rounds down. The first is not negative, and the second is positive.
    Div,
    Min,
    Max,
    And,
    Or,
    /// The second, unless the first.
    AndNot,
    Greater,
    Equal,
    /// Condition, value if true, value if false.
    Select,
    /// Index, then a value for each run of indices. Holds the first index of each run.
    Pick(Arc<[i32]>),
    /// A key, then each row's key and gate. See [`super::first_after`].
    FirstAfter,
    /// The same, but it gives that row's key.
    KeyAfter,
    /// Value, `live`. The same value, but it is a fault if it lies outside these bounds, which
    /// belong to the variable of this name.
    Bounded(Span, &'static str),
    /// Value. The same value, which lies within the node's span wherever it matters.
    Narrow,
    /// `live`, sides. Holds the lowest face, which is 0 except in a story.
    Die(i32),
    /// `live`, which of these to throw, and the result from which on all are alike.
    Throw(Arc<[Arc<Odds>]>),
    /// One result of dice that are really thrown. The first takes `live` and their numbers. The
    /// others follow it at once, and take `live` and the first.
    Cast(Arc<dyn RealDice>, usize),
    /// An index in this table, which is too long for a pick.
    LookUp(Arc<[i32]>),
    /// `live`, then whether each option is open.
    Choose(Arc<Question>),
    /// `live`, then the line's values.
    Tell(Arc<Line>),
}

impl Op {
    /// The vars that it reads from the state.
    #[inline]
    pub fn reads(&self) -> &[VarId] {
        match self {
            Self::Load(var) => std::slice::from_ref(var),
            Self::Read(rows) => rows.vars(),
            _ => &[],
        }
    }

    /// The vars that it may change.
    #[inline]
    pub fn writes(&self) -> &[VarId] {
        match self {
            Self::Store(var) => std::slice::from_ref(var),
            Self::Write(rows) => rows.vars(),
            _ => &[],
        }
    }

    /// They are the same operation, whatever they hold.
    #[inline(always)]
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            // These are asked about most, and the general case takes a call.
            (_, Self::Add) => matches!(self, Self::Add),
            (_, Self::Sub) => matches!(self, Self::Sub),
            (_, Self::And) => matches!(self, Self::And),
            (_, Self::AndNot) => matches!(self, Self::AndNot),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    #[inline]
    pub fn is_roll(&self) -> bool {
        matches!(self, Self::Die(_) | Self::Throw(_) | Self::Cast(..))
    }

    /// The result of an operation on two numbers. It wraps only for trials that are not live.
    #[inline]
    pub fn apply(&self, a: i32, b: i32) -> i32 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::Div => a / b.max(1),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::AndNot => !a & b,
            Self::Greater => -i32::from(a > b),
            Self::Equal => -i32::from(a == b),
            other => unreachable!("{other:?} doesn't take two numbers"),
        }
    }
}

/// Which run of an [`Op::Pick`] holds `index`. One before the first counts as in the first.
pub fn run_of(starts: &[i32], index: i32) -> usize {
    starts.partition_point(|&start| start <= index).saturating_sub(1)
}

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub args: SmallVec<[Ref; 3]>,
    pub span: Span,
}

/// Nodes in the order that they run, and what becomes of their values.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub nodes: Vec<Node>,
    /// Made together, after all the nodes.
    pub stores: Vec<(VarId, Ref)>,
    pub observed: Vec<Ref>,
}

impl Program {
    #[inline]
    pub fn span(&self, value: Ref) -> Span {
        match value {
            Ref::Node(id) => self.nodes[id as usize].span,
            Ref::Const(value) => Span::of(value),
        }
    }

    /// Adds a node as it is, with no simplifying.
    pub fn append(&mut self, op: Op, args: &[Ref], span: Span) -> Ref {
        self.push(Node { op, args: args.into(), span })
    }

    pub fn push(&mut self, node: Node) -> Ref {
        self.nodes.push(node);
        Ref::Node(self.nodes.len() as u32 - 1)
    }

    /// `start`, and then this program with each node put in by `place`. That gets the node with
    /// its arguments renumbered, and returns the value that stands for it.
    pub fn rewritten(
        &self,
        mut start: Self,
        mut place: impl FnMut(&mut Self, Node) -> Ref,
    ) -> Self {
        let mut placed = Vec::with_capacity(self.nodes.len());
        let renumbered = |value: Ref, placed: &[Ref]| match value {
            Ref::Node(id) => placed[id as usize],
            constant => constant,
        };
        for node in &self.nodes {
            let args = node.args.iter().map(|&arg| renumbered(arg, &placed)).collect();
            placed.push(place(&mut start, Node { op: node.op.clone(), args, span: node.span }));
        }
        let stores = self.stores.iter().map(|&(var, value)| (var, renumbered(value, &placed)));
        start.stores.extend(stores);
        start.observed.extend(self.observed.iter().map(|&value| renumbered(value, &placed)));
        start
    }

    /// The same nodes in this `order`, in which each still comes after its arguments.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut ids = vec![0; order.len()];
        (0..).zip(order).for_each(|(new, &old)| ids[old] = new);
        let nodes = order.iter().map(|&old| self.nodes[old].clone()).collect();
        let mut program =
            Self { nodes, stores: self.stores.clone(), observed: self.observed.clone() };
        program.renumber(&ids);
        program
    }

    /// Makes every mention of a node go by its new id.
    pub(super) fn renumber(&mut self, new_ids: &[u32]) {
        let args = self.nodes.iter_mut().flat_map(|node| &mut node.args);
        let stored = self.stores.iter_mut().map(|(_, value)| value);
        for value in args.chain(stored).chain(&mut self.observed) {
            if let Ref::Node(id) = value {
                *id = new_ids[*id as usize];
            }
        }
    }

    /// How often each node's value is read, stored or observed.
    pub fn uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.nodes.len()];
        let args = self.nodes.iter().flat_map(|node| &node.args);
        for value in args.chain(self.stores.iter().map(|(_, value)| value)).chain(&self.observed) {
            if let Ref::Node(id) = *value {
                uses[id as usize] += 1;
            }
        }
        uses
    }

    pub fn loads(&self) -> impl Iterator<Item = VarId> {
        self.nodes.iter().flat_map(|node| node.op.reads()).copied()
    }

    /// Every var that it may change, some of them more than once.
    pub fn changes(&self) -> impl Iterator<Item = VarId> {
        let on_the_way = self.nodes.iter().flat_map(|node| node.op.writes()).copied();
        on_the_way.chain(self.stores.iter().map(|&(var, _)| var))
    }

    pub fn questions(&self) -> impl Iterator<Item = &Arc<Question>> {
        self.nodes.iter().filter_map(|node| match &node.op {
            Op::Choose(question) => Some(question),
            _ => None,
        })
    }
}
