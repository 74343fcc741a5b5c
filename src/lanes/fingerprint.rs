//! Tells whether two games must give the same value of a metric, without playing either.

use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexSet;

use super::{
    CLOCK, FRESH, Measure, Op, PLAYING, Program, Purpose, Recording, Rules, TICKED, TooLarge, VarId,
};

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

    let mut print =
        Print { hasher: DefaultHasher::new(), vars: [PLAYING, CLOCK, FRESH, TICKED].into() };
    (game.limit, per_unit).hash(&mut print.hasher);
    game.setup.iter().chain(&game.step).chain([&game.finish]).for_each(|part| print.program(part));
    print.vars.iter().for_each(|&var| game.spans[var].hash(&mut print.hasher));
    Ok(Some(print.hasher.finish()))
}

struct Print {
    hasher: DefaultHasher,
    /// Vars count in the order met, so that unused ones leave no mark.
    vars: IndexSet<VarId>,
}

impl Print {
    fn program(&mut self, program: &Program) {
        (program.nodes.len(), program.stores.len(), &program.observed).hash(&mut self.hasher);
        for node in &program.nodes {
            self.op(&node.op);
            node.args.hash(&mut self.hasher);
        }
        for &(var, value) in &program.stores {
            (self.vars.insert_full(var).0, value).hash(&mut self.hasher);
        }
    }

    fn op(&mut self, op: &Op) {
        use Op::*;
        let hasher = &mut self.hasher;
        std::mem::discriminant(op).hash(hasher);
        // No catch-all: a new operation must say what it holds.
        match op {
            Load(var) => self.vars.insert_full(*var).0.hash(hasher),
            Pick(starts) => starts.hash(hasher),
            Bounded(span) => span.hash(hasher),
            Die(lowest) => lowest.hash(hasher),
            Throw(throws) => throws.iter().for_each(|odds| (&odds.throw, odds.most()).hash(hasher)),
            Choose(question) => question.options.hash(hasher),
            Add | Sub | Mul | Div | Min | Max | And | Or | AndNot | Greater | Equal | Select
            | FirstAfter | KeyAfter | Tell(_) => {}
        }
    }
}
