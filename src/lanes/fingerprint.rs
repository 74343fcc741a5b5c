//! Tells whether two games must give the same value of a metric, without playing either.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem::discriminant;

use super::{Measure, Node, Op, Program, Purpose, Recording, Ref, Rules, TICKED, TooLarge, VarId};

/// A hash of all the recorded work that `metric` depends on. None if there is no such metric.
pub fn fingerprint(rules: &dyn Rules, metric: &str) -> Result<Option<u64>, TooLarge> {
    let mut game = Recording::new(rules, Purpose::Sample)?;
    let is_metric =
        |measure: &Measure| matches!(measure, Measure::Chance { .. } | Measure::Mean { .. });
    let mut entries = game.entries.iter().filter(|entry| is_metric(&entry.measure));
    let (mut columns, per_unit) =
        match entries.find(|entry| &*entry.name == metric).map(|own| &own.measure) {
            Some(&Measure::Chance { column }) => (vec![column], 1),
            Some(&Measure::Mean { column, per_unit, given }) => {
                ([column].into_iter().chain(given).collect(), per_unit)
            }
            _ => return Ok(None),
        };
    if game.has_choices() {
        // Best play chooses by the headline metric.
        columns.push(0);
    }
    game.finish.observed = columns.iter().map(|&column| game.finish.observed[column]).collect();
    game.watch = Program::default();
    game.prune(Purpose::Sample);

    let parts = || game.setup.iter().chain(&game.step).chain([&game.finish]);
    let stored = parts().flat_map(|part| part.stores.iter().map(|(var, _)| *var));
    let used = parts().flat_map(Program::loads).chain(stored).chain(0..=TICKED);
    let vars: Vec<VarId> = used.collect::<BTreeSet<_>>().into_iter().collect();
    let spans: Vec<_> = vars.iter().map(|&var| game.spans[var]).collect();
    let parts: Vec<_> = parts().map(|part| of_program(part, &vars)).collect();
    Ok(Some(hashed((game.limit, per_unit, spans, parts))))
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
    let (mut nodes, mut rolls) = (Vec::new(), 0);
    for Node { op, args, .. } in &program.nodes {
        let mut args: Vec<_> = args.iter().map(|arg| of(arg, &nodes)).collect();
        // Two rolls of the same dice are still two values.
        rolls += usize::from(matches!(op, Op::Die(_) | Op::Throw(_) | Op::Choose(_)));
        // No catch-all: a new operation must say what it holds.
        let held = match op {
            Op::Load(var) => hashed(place(*var)),
            Op::Pick(starts) => hashed(starts),
            Op::Bounded(span) => hashed(span),
            Op::Die(lowest) => hashed((rolls, lowest)),
            Op::Throw(throws) => {
                let each: Vec<_> = throws.iter().map(|odds| (&odds.throw, odds.most())).collect();
                hashed((rolls, each))
            }
            Op::Choose(question) => hashed((rolls, &question.options)),
            Op::Add | Op::Mul | Op::Min | Op::Max | Op::And | Op::Or | Op::Equal => {
                args.sort_unstable();
                0
            }
            Op::Sub
            | Op::Div
            | Op::AndNot
            | Op::Greater
            | Op::Select
            | Op::FirstAfter
            | Op::KeyAfter
            | Op::Tell(_) => 0,
        };
        nodes.push(hashed((discriminant(op), held, args)));
    }
    let stores: BTreeSet<_> =
        program.stores.iter().map(|(var, value)| (place(*var), of(value, &nodes))).collect();
    let observed: Vec<_> = program.observed.iter().map(|value| of(value, &nodes)).collect();
    hashed((stores, observed))
}
