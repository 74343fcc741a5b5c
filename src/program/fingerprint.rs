//! Tells whether two games must give the same value of a metric, without playing either.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem::discriminant;

use super::{Node, Op, Program, Recording, Ref, Span, TICKED, VarId};
use crate::order::Order;

impl Recording {
    /// A hash of all the recorded work. Take it of a game that is [narrowed](Self::narrowed) to the metric.
    pub fn fingerprint(&self) -> u64 {
        let parts = || self.setup.iter().chain(&self.step).chain([&self.finish]);
        let stored = parts().flat_map(|part| part.stores.iter().map(|(var, _)| *var));
        let used = parts().flat_map(Program::loads).chain(stored).chain(0..=TICKED);
        let mut is_used = vec![false; self.spans.len()];
        used.for_each(|var| is_used[var] = true);
        let vars: Vec<VarId> = (0..is_used.len()).filter(|&var| is_used[var]).collect();
        let spans: Vec<_> = vars.iter().map(|&var| self.spans[var]).collect();
        let parts: Vec<_> = parts().map(|part| of_program(part, &vars)).collect();
        let measures: Vec<_> = self.entries.iter().map(|entry| &entry.measure).collect();
        hashed((self.limit, measures, spans, parts))
    }
}

fn hashed(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Values are known by how they are made, and vars by their place among those in use, since
/// work that was pruned away still shifts the numbers and the order of the rest.
fn of_program(program: &Program, vars: &[VarId]) -> u64 {
    let place = |var: VarId| vars.binary_search(&var).ok();
    let of = |value: &Ref, nodes: &[u64]| match *value {
        Ref::Node(id) => nodes[id as usize],
        Ref::Const(_) => hashed(value),
    };
    let (mut nodes, mut rolls, mut branches) = (Vec::new(), 0, Vec::new());
    // What has been done to each var so far.
    let mut histories: Vec<u64> = (0..vars.len()).map(hashed).collect();
    for Node { op, args, span } in &program.nodes {
        let mut args: Vec<_> = args.iter().map(|arg| of(arg, &nodes)).collect();
        // Two rolls of the same dice are still two values.
        rolls += usize::from(op.is_roll() || matches!(op, Op::Choose(_)));
        // No catch-all: a new operation must say what it holds.
        let held = match op {
            Op::Load(_) | Op::Read(_) => {
                let read = op.reads().iter().map(|&var| place(var).map(|at| histories[at]));
                hashed((rows(op), read.collect::<Vec<_>>()))
            }
            Op::Store(_) | Op::Write(_) | Op::Enter => hashed((rows(op), branches.last())),
            Op::Narrow => hashed(span),
            Op::Pick(table) | Op::LookUp(table) => hashed(table),
            Op::Cast(dice, nth) => hashed((rolls, dice.fingerprint(), nth)),
            Op::Bounded(span, _) => hashed(span),
            Op::Die(lowest) => hashed((rolls, lowest)),
            Op::Throw(throws) => {
                let each: Vec<_> = throws.iter().map(|odds| (&odds.throw, odds.most())).collect();
                hashed((rolls, each))
            }
            Op::Choose(question) => hashed((rolls, &question.options)),
            Op::Add | Op::Mul | Op::Min | Op::Max | Op::And | Op::Or | Op::Equal => {
                if args[0] > args[1] {
                    args.swap(0, 1);
                }
                0
            }
            Op::Sub
            | Op::Div
            | Op::AndNot
            | Op::Greater
            | Op::Select
            | Op::Merge
            | Op::HandOut
            | Op::Leave
            | Op::FirstAfter
            | Op::KeyAfter
            | Op::Tell(_) => 0,
        };
        let hash = hashed((discriminant(op), held, args));
        for (row, &var) in op.writes().iter().enumerate() {
            place(var).inspect(|&at| histories[at] = hashed((histories[at], row, hash)));
        }
        match op {
            Op::Enter => branches.push(hash),
            Op::Leave => _ = branches.pop(),
            _ => {}
        }
        nodes.push(hash);
    }
    let mut stores: Vec<_> =
        program.stores.iter().map(|(var, value)| (place(*var), of(value, &nodes))).collect();
    stores.order();
    let observed: Vec<_> = program.observed.iter().map(|value| of(value, &nodes)).collect();
    hashed((histories, stores, observed))
}

fn rows(op: &Op) -> Option<Span> {
    if let Op::Read(rows) | Op::Write(rows) = op { Some(rows.span) } else { None }
}
