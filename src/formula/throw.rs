//! Records some dice as one throw with several results: from its exact odds where those can be
//! found, and otherwise die by die.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use itertools::Itertools;
use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::exact::{NodeValues, Rows, Solver};
use super::graph::{Graph, Id};
use super::thrower::DiceThrower;
use crate::dice::{RealDice, Throw};
use crate::program::{
    Num, Purpose, Span, cast, has_parameters, look_up, purpose, throw_one_of, uniform,
};
use crate::stats::LEAST_CHANCE;
use crate::text::Text;

/// A throw has a table of odds for each combination of the numbers that it is given.
const MOST_TABLES: usize = 4096;
/// Past this, sharing a program among cells would cost more than it saves.
const MOST_SHARED_TABLES: usize = 64;
/// In all of those tables.
const MOST_ENTRIES: usize = 1 << 21;
/// A plain die of up to this many sides is sampled faster than its table.
const MOST_PLAIN_SIDES: usize = 32;
/// More than `Graph::unseen` looks among.
const MOST_SEEN: usize = 100;

#[derive(Debug)]
pub struct JointThrow {
    pub graph: Arc<Graph>,
    pub given: Vec<Id>,
    pub outputs: Vec<Id>,
    /// Those that have names, which a trace shows.
    pub pools: Vec<Id>,
    /// By the spans of what is given, since rules are recorded several times.
    known: Mutex<FxHashMap<Vec<Span>, Option<Arc<Tables>>>>,
    /// By the values that are given, which those spans have in common.
    solved: Mutex<FxHashMap<Vec<i32>, Rows>>,
}

#[derive(Debug)]
struct Tables {
    throws: Vec<Throw>,
    /// The least result of each throw and how many it has, if each is only a small plain die, or certain.
    plain: Option<[Arc<[i32]>; 2]>,
    /// For each output, its value for each result. Empty if the result is the one output.
    columns: Vec<Arc<[i32]>>,
}

impl JointThrow {
    pub fn new(graph: Arc<Graph>, given: Vec<Id>, outputs: Vec<Id>, pools: Vec<Id>) -> Self {
        Self { graph, given, outputs, pools, known: Mutex::default(), solved: Mutex::default() }
    }

    pub fn spans(&self) -> Vec<Span> {
        self.outputs.iter().map(|&id| self.graph.nodes[id].span).collect()
    }

    /// A value for each output.
    pub fn record(self: &Arc<Self>, given: &[Num]) -> Vec<Num> {
        if self.outputs.is_empty() {
            return Vec::new();
        }
        let tables = {
            let mut known = self.known.lock().expect("solving doesn't panic");
            let spans = given.iter().map(|number| number.span()).collect();
            known.entry(spans).or_insert_with_key(|spans| self.tables(spans).map(Arc::new)).clone()
        };
        let Some(tables) = tables else { return cast(self.clone(), given, &self.spans()) };
        let which = given.iter().rev().fold(Num::ZERO, |higher, &number| {
            higher * (number.span().width() as i32 + 1) + (number - number.span().least)
        });
        let result = match tables.plain.as_ref().filter(|_| purpose() == Purpose::Sample) {
            Some([least, sides]) => uniform(look_up(which, sides)) + look_up(which, least),
            None => throw_one_of(which, |which| tables.throws[which as usize].clone(), i32::MAX),
        };
        match &tables.columns[..] {
            [] => vec![result],
            columns => columns.iter().map(|column| look_up(result, column)).collect(),
        }
    }

    /// What only the dropped ways can give must not pass for impossible.
    fn add_unseen(&self, rows: &mut Rows, values: &[i32]) {
        let given: Vec<_> = self.given.iter().map(|&id| (id, values[id])).collect();
        for (at, &id) in self.outputs.iter().enumerate() {
            let seen: Vec<i32> =
                rows.iter().map(|(row, _)| row[at]).unique().take(MOST_SEEN).collect();
            for value in self.graph.unseen(id, &given, &seen) {
                let mut row = rows[0].0.clone();
                row[at] = value;
                rows.push((row, LEAST_CHANCE));
            }
        }
    }

    fn tables(&self, spans: &[Span]) -> Option<Tables> {
        let widths = || spans.iter().map(|span| (span.width() as usize).saturating_add(1));
        let most = if has_parameters() { MOST_SHARED_TABLES } else { MOST_TABLES };
        let count = widths().try_fold(1, usize::checked_mul).filter(|&count| count <= most)?;
        let (mut solver, mut solved) = (Solver::new(&self.graph), Vec::<Rows>::new());
        let mut known = self.solved.lock().expect("solving doesn't panic");
        let has_dropped = self.graph.drops_ways(&self.outputs);
        for mut which in 0..count {
            for ((&id, span), width) in self.given.iter().zip(spans).zip(widths()) {
                (solver.values[id], which) = (span.least + (which % width) as i32, which / width);
            }
            let given: Vec<i32> = self.given.iter().map(|&id| solver.values[id]).collect();
            if let Some(rows) = known.get(&given) {
                solved.push(rows.clone());
                continue;
            }
            let mut rows = solver.solve(&self.outputs, &self.given)?;
            // An `until` has been checked to hold for all the numbers that can come together.
            if rows.is_empty() {
                rows.push((self.spans().iter().map(|span| span.least).collect(), 1.0));
            }
            if has_dropped {
                self.add_unseen(&mut rows, &solver.values);
            }
            known.extend((count > 1).then(|| (given, rows.clone())));
            solved.push(rows);
        }
        let all = || solved.iter().flatten().map(|(row, _)| row);
        let (least, most) = (all().map(|row| row[0]).min()?, all().map(|row| row[0]).max()?);
        let is_direct =
            self.outputs.len() == 1 && most.abs_diff(least) as usize <= 4 * all().count() + 64;
        let rows = numbered(all().filter(|_| !is_direct).collect());
        let result = |row: &NodeValues| rows.get_index_of(row).map_or(row[0], |index| index as i32);
        let (mut throws, mut entries) = (Vec::new(), 0);
        let (mut lowest, mut sides, mut is_plain) = (Vec::new(), Vec::new(), !has_dropped);
        for table in &solved {
            let results = || table.iter().map(|(row, _)| result(row));
            let (least, most) = (results().min()?, results().max()?);
            entries += (most.abs_diff(least) as usize).min(MOST_ENTRIES) + 1;
            let mut odds =
                (entries <= MOST_ENTRIES).then(|| vec![0.0; most.abs_diff(least) as usize + 1])?;
            table
                .iter()
                .for_each(|(row, probability)| odds[(result(row) - least) as usize] += probability);
            throws.push(Throw::listed(least, &odds));
            is_plain &= odds.len() <= MOST_PLAIN_SIDES
                && odds.iter().all(|chance| (chance - odds[0]).abs() < 1e-15);
            lowest.push(least);
            sides.push(odds.len() as i32);
        }
        let column = |at: usize| rows.iter().map(|row| row[at]).collect();
        Some(Tables {
            throws,
            plain: is_plain.then(|| [lowest.into(), sides.into()]),
            columns: (0..self.outputs.len()).filter(|_| !is_direct).map(column).collect(),
        })
    }
}

/// Where one output counts through the rows, they go by it, which makes looking it up an addition.
fn numbered(rows: IndexSet<&NodeValues, FxBuildHasher>) -> IndexSet<&NodeValues, FxBuildHasher> {
    let by_output = |at: usize| {
        let least = rows.iter().map(|row| row[at]).min()?;
        let mut placed = vec![None; rows.len()];
        for &row in &rows {
            *placed.get_mut(row[at].abs_diff(least) as usize)? = Some(row);
        }
        placed.into_iter().collect::<Option<_>>()
    };
    (0..rows.first().map_or(0, |row| row.len())).find_map(by_output).unwrap_or(rows)
}

impl RealDice for JointThrow {
    fn throw(
        &self,
        trials: usize,
        given: &[i32],
        mut rng: &mut dyn Rng,
        _: Option<&mut Text>,
    ) -> Vec<i32> {
        let (mut thrower, mut results) = (DiceThrower::new(&self.graph, &self.given), Vec::new());
        for trial in 0..trials {
            let numbers = &given[trial * self.given.len()..];
            self.given.iter().zip(numbers).for_each(|(&id, &value)| thrower.values[id] = value);
            thrower.throw(&self.outputs, &mut rng, &mut results);
        }
        results
    }

    fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((&self.graph, &self.given, &self.outputs))
    }
}
