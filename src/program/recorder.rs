//! Collects the nodes that rule code makes.
//!
//! It is thread-local, so that rules can write `a + b` with no context to pass around.

use std::cell::RefCell;
use std::mem::take;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::known::KnownNodes;
use super::node::{FALSE, TRUE};
use super::state::{ArrayState, VarState};
use super::tape::Tape;
use super::{Abort, Cancel, Flag, Node, Op, Program, Ref, Span, VarId};

/// Rules of the user's that are played inside each other.
pub const DEEPEST_RULE: usize = 32;
/// Playings of those rules and passes of their loops, in one part of a recording.
pub const MOST_UNROLLED: usize = 20_000;

/// Which engine a recording is for. The rules are the same; what is worth recording differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Sample,
    Solve,
    Tell,
}

/// A tape has a node for each branch, read and write, most of which flattening drops.
const TAPE_SLACK: usize = 3;

#[derive(Default)]
pub(super) struct Recorder {
    pub purpose: Purpose,
    pub telling: bool,
    pub vars: Vec<VarState>,
    pub arrays: Vec<ArrayState>,
    /// While a sample's step is recorded with its branches kept.
    pub tape: Option<Tape>,
    /// That step is being flattened, so the state may be read and written on the way.
    pub is_flattening: bool,
    /// The conjunction of the enclosing `when`s, at each depth.
    pub guards: Vec<Ref>,
    /// Finished parts of the setup.
    pub stages: Vec<Program>,
    /// The index of each that has been read, and its var.
    pub parameters: Vec<(usize, VarId)>,
    pub is_literal: bool,
    /// The nodes that a step may have if it is spread out, until the rules take them.
    pub room: Option<usize>,
    pub has_taken_room: bool,
    pub in_setup: bool,
    pub in_step: bool,
    pub abort: Option<Abort>,
    /// The levels by which a trace's lines are indented.
    pub indent: usize,
    /// The rules that are being unrolled, and how many have been in this part.
    rules: Vec<usize>,
    unrolled: usize,
    /// The nodes that each of them has made in this part, with all that it sets off.
    weights: FxHashMap<usize, usize>,
    cancel: Cancel,
    pub longest_step: usize,
    nodes: Vec<Node>,
    /// The `Enter` of each branch that is open, and for each node that of its innermost one.
    pub open: Vec<Ref>,
    homes: Vec<Option<u32>>,
    /// Ids count on from part to part, so that a value kept from an earlier one is caught.
    first_id: u32,
    known: KnownNodes,
}

thread_local! {
    static RECORDER: RefCell<Recorder> = RefCell::default();
}

#[inline]
pub(super) fn with<T>(work: impl FnOnce(&mut Recorder) -> T) -> T {
    RECORDER.with_borrow_mut(work)
}

pub fn purpose() -> Purpose {
    with(|recorder| recorder.purpose)
}

/// Whether rules may leave out what can't change the odds. A test turns that off, to see that it can't.
pub fn takes_shortcuts() -> bool {
    with(|recorder| !recorder.is_literal)
}

/// Whether rules may make their step longer for it to run faster. If they do and it grows too long,
/// they are recorded again with no such room.
pub fn takes_room() -> bool {
    with(|recorder| {
        let room = recorder.room.take().filter(|_| !recorder.is_literal);
        room.inspect(|&room| (recorder.longest_step, recorder.has_taken_room) = (room, true))
            .is_some()
    })
}

#[cfg(test)]
pub fn forgo_shortcuts() {
    with(|recorder| recorder.is_literal = true);
}

/// The recording will fail for this cause.
pub fn give_up(cause: Abort) {
    with(|recorder| _ = recorder.abort.get_or_insert(cause));
}

/// Records one playing of a user's rule, which has this number. Where rules set each other off
/// without a bound that could be met, the recording fails, and names the outermost.
pub fn unrolling(rule: usize, body: &dyn Fn()) {
    let (may_go_on, before) = with(|recorder| {
        recorder.rules.push(rule);
        recorder.unrolled += 1;
        let is_long = recorder.in_setup && recorder.nodes.len() > recorder.longest_step;
        if is_long || recorder.unrolled > MOST_UNROLLED || recorder.rules.len() > DEEPEST_RULE {
            recorder.abort.get_or_insert(Abort::LongRule(recorder.rules[0]));
        }
        (recorder.abort.is_none(), recorder.nodes.len())
    });
    if may_go_on {
        body();
    }
    with(|recorder| {
        recorder.rules.pop();
        if !recorder.rules.contains(&rule) {
            *recorder.weights.entry(rule).or_default() += recorder.nodes.len() - before;
        }
    });
}

/// Applies `rule` to the trials where `condition` holds. If it never can, `rule` isn't run.
pub fn when(condition: Flag, rule: impl FnOnce()) {
    if condition.is_possible() && enter(condition) {
        rule();
        leave();
    }
}

// Rules call these from hundreds of places. Here and in the rest of `program`, generic functions
// hand over to plain ones, which are compiled once and not at each call.
#[inline(never)]
fn enter(condition: Flag) -> bool {
    with(|recorder| {
        let outer = recorder.guards.last().copied().unwrap_or(TRUE);
        let guard = recorder.binary(&Op::And, outer, condition.0);
        if guard == FALSE {
            return false;
        }
        if recorder.tape.is_some() {
            recorder.begin_when((guard != outer).then_some(condition.0));
        }
        recorder.guards.push(guard);
        true
    })
}

#[inline(never)]
fn leave() {
    with(|recorder| {
        recorder.guards.pop();
        if recorder.tape.is_some() {
            recorder.end_when();
        }
    });
}

impl Recorder {
    pub fn new(purpose: Purpose, cancel: Cancel, longest_step: usize) -> Self {
        Self { purpose, telling: purpose == Purpose::Tell, cancel, longest_step, ..Self::default() }
    }

    /// The flag of the trials that come to this point.
    #[inline]
    pub fn guard(&self) -> Ref {
        if self.tape.is_some() { &self.open } else { &self.guards }.last().copied().unwrap_or(TRUE)
    }

    pub fn open_branch(&mut self, condition: Ref) -> Ref {
        let enter = self.push(Op::Enter, &[condition], Span::FLAG);
        self.open.push(enter);
        enter
    }

    pub fn close_branch(&mut self) {
        let enter = self.open.pop().expect("a branch is open");
        self.push(Op::Leave, &[enter], Span::of(0));
    }

    /// It was not made in a branch that has since been left.
    #[inline]
    pub fn is_in_scope(&self, value: Ref) -> bool {
        let Ref::Node(id) = value else { return true };
        let home = self.homes[(id - self.first_id) as usize];
        home.is_none_or(|enter| self.open.iter().rev().any(|&open| open == Ref::Node(enter)))
    }

    #[inline]
    pub fn node(&self, value: Ref) -> Option<&Node> {
        let Ref::Node(id) = value else { return None };
        let index = id.checked_sub(self.first_id).expect("only a Var outlives its part");
        Some(&self.nodes[index as usize])
    }

    #[inline]
    pub fn span(&self, value: Ref) -> Span {
        match (value, self.node(value)) {
            (Ref::Const(value), _) => Span::of(value),
            (_, node) => node.expect("it is not a constant").span,
        }
    }

    /// Adds a node that is never merged with another, such as a roll.
    pub fn push(&mut self, op: Op, args: &[Ref], span: Span) -> Ref {
        let slack = if self.tape.is_some() && !self.has_taken_room { TAPE_SLACK } else { 1 };
        let is_long = !self.in_setup && self.nodes.len() >= slack * self.longest_step;
        if is_long || self.cancel.is_requested() {
            // From here on all is constant, so the rules run out quickly.
            self.abort =
                if is_long { self.abort.or(Some(Abort::LongStep)) } else { Some(Abort::Cancelled) };
            return Ref::Const(span.least);
        }
        self.nodes.push(Node { op, args: SmallVec::from_slice(args), span });
        self.homes.push(self.open.last().and_then(|enter| enter.node()).map(|id| id as u32));
        Ref::Node(self.first_id + self.nodes.len() as u32 - 1)
    }

    /// Adds a node that depends on `args` and `detail` alone, unless it is already there.
    pub fn share(&mut self, op: &Op, args: &[Ref], detail: &[i32], span: Span) -> Ref {
        if let Some(value) = span.single() {
            return Ref::Const(value);
        }
        let next = self.nodes.len() as u32;
        let index = *self.known.place(op, args, detail, &self.nodes);
        if index < next {
            let found = Ref::Node(self.first_id + index);
            if self.is_in_scope(found) {
                return found;
            }
            *self.known.place(op, args, detail, &self.nodes) = next;
        }
        self.push(op.clone(), args, span)
    }

    /// The rule that is most to blame for a part that is too long, if any is.
    fn heaviest_rule(&self) -> Option<usize> {
        let (&rule, &weight) = self.weights.iter().max_by_key(|&(rule, weight)| (weight, rule))?;
        (weight > self.longest_step / 4).then_some(rule)
    }

    /// Ends the part being recorded.
    pub fn cut(&mut self, observed: &[Ref]) -> Program {
        let mut stores = self.take_stores();
        let first = self.first_id;
        let local = |value: Ref| match value {
            Ref::Node(id) => {
                Ref::Node(id.checked_sub(first).expect("only a Var outlives its part"))
            }
            constant => constant,
        };
        let mut nodes = take(&mut self.nodes);
        nodes.iter_mut().flat_map(|node| &mut node.args).for_each(|arg| *arg = local(*arg));
        stores.iter_mut().for_each(|(_, value)| *value = local(*value));
        self.homes.clear();
        self.first_id += nodes.len() as u32;
        self.known.clear();
        self.unrolled = 0;
        if matches!(self.abort, Some(Abort::LongStep)) {
            self.abort = self.heaviest_rule().map(Abort::LongRule).or(self.abort);
        }
        self.weights.clear();
        Program { nodes, stores, observed: observed.iter().copied().map(local).collect() }
    }
}
