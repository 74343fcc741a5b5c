//! The exact odds of a formula's results.
//!
//! Nodes are taken in order. What is still needed of them is held in independent tables, which
//! are multiplied only when one node reads from several (variable elimination). All the readings
//! of one pool are a single step, in [`faces`].

mod deals;
mod faces;
mod mixture;
mod possible;
mod possible_dice;
mod replay;
mod series;
mod sets;
mod until;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use series::NumberOdds;
use smallvec::{SmallVec, smallvec};

use super::graph::{Binary, FormulaOp, Graph, Id};

/// Less likely than this, a way for the dice to fall is dropped. The budget allows so few of
/// those that, with the explosions that are cut, they stay below what the solver allows for.
const NEGLIGIBLE: f64 = 1e-36;
/// In units of about a nanosecond on a slow core.
const BUDGET: usize = 700_000_000;
/// The work of putting a row in a table.
const ROW: usize = 50;
const MOST_ROWS: usize = 1 << 21;

pub type NodeValues = SmallVec<[i32; 4]>;
/// Values of some nodes, with their probability.
pub type Rows = Vec<(NodeValues, f64)>;
type Merged<K> = IndexMap<K, f64, FxBuildHasher>;

pub enum Stop {
    TooLarge,
    /// The dice depend on each other in a way that only a replay can follow.
    Tangled,
}

/// Work is counted, not timed, so that a formula is solved or sampled alike on every machine.
#[derive(Default)]
pub struct WorkMeter(usize);

impl WorkMeter {
    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.0 = self.0.saturating_add(work);
        if self.0 > BUDGET { Err(Stop::TooLarge) } else { Ok(()) }
    }

    /// For a product that may not fit in a browser's 32 bits.
    fn spend_on(&mut self, count: usize, each: usize) -> Result<(), Stop> {
        self.spend(count.saturating_mul(each))
    }
}

pub struct Solver<'a> {
    graph: &'a Graph,
    /// Those of the constants, and of the nodes that are given to the step under way.
    pub values: Vec<i32>,
    meter: WorkMeter,
    /// For each `Until`, the least and the most chance that its condition has had.
    chances: FxHashMap<Id, [f64; 2]>,
}

struct Elimination {
    makes: Vec<Id>,
    needs: Vec<Id>,
    /// The pools that it reads.
    pools: Vec<Id>,
}

struct Factor {
    columns: Vec<Id>,
    rows: Rows,
}

impl<'a> Solver<'a> {
    /// One budget covers all that it is asked.
    pub fn new(graph: &'a Graph) -> Self {
        let (meter, chances) = Default::default();
        Self { graph, values: graph.constants(), meter, chances }
    }

    /// The joint odds of `outputs`, once the values of `given` are set. None if it is too much work.
    pub fn solve(&mut self, outputs: &[Id], given: &[Id]) -> Option<Rows> {
        let mut rows = match self.joint(outputs, given) {
            Err(Stop::Tangled) => self.replay(outputs, given).ok()?,
            rows => rows.ok()?,
        };
        // Else a thousand dice would add up a thousand times the rounding of one.
        let total: f64 = rows.iter().map(|row| row.1).sum();
        rows.iter_mut().for_each(|row| row.1 /= total);
        Some(rows)
    }

    fn joint(&mut self, outputs: &[Id], given: &[Id]) -> Result<Rows, Stop> {
        let mut steps = self.steps(outputs, given)?;
        steps.push(Elimination { makes: Vec::new(), needs: outputs.to_vec(), pools: Vec::new() });
        let mut last_use = FxHashMap::default();
        for (index, step) in steps.iter().enumerate() {
            last_use.extend(step.needs.iter().map(|&id| (id, index)));
        }
        let mut tables: Vec<Factor> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let is_read =
                |table: &mut Factor| table.columns.iter().any(|id| step.needs.contains(id));
            let read: Vec<Factor> = tables.extract_if(.., is_read).collect();
            let all = read.iter().flat_map(|table| &table.columns).chain(&step.makes).copied();
            let is_kept = |id: &Id| last_use.get(id).is_some_and(|&last| last > index);
            let columns = if step.makes.is_empty() {
                outputs.to_vec()
            } else {
                all.filter(is_kept).collect()
            };
            let rows = match step.makes[..] {
                [until] if self.is_until(until) => self.provided(until, step, &read, &columns)?,
                _ => self.take(step, &read, &columns)?,
            };
            tables.push(Factor { columns, rows });
        }
        Ok(tables.pop().expect("the last step made one").rows)
    }

    /// In an order in which each comes after those that it needs.
    fn steps(&mut self, outputs: &[Id], given: &[Id]) -> Result<Vec<Elimination>, Stop> {
        let (graph, op) = (self.graph, |id: Id| &self.graph.nodes[id].op);
        let is_open = |id: Id| !given.contains(&id) && graph.constant(id).is_none();
        let mut needed = graph.reach(outputs, &is_open);
        needed.retain(|&id| is_open(id) && (op(id).is_number() || op(id).is_pool()));
        // An `Until` weighs the ways of its dice. So it comes early, and no step waits for it.
        let untils = needed.iter().copied().filter(|&id| self.is_until(id));
        let mut roots: Vec<Id> = untils.collect();
        if roots.iter().flat_map(|&id| &graph.nodes[id].args).any(|&arg| op(arg).is_pool()) {
            return Err(Stop::Tangled);
        }
        roots.extend(outputs);
        let (mut waiting, mut makers) = (Vec::new(), FxHashMap::default());
        for members in graph.linked(&needed, &|arg| op(arg).is_pool()) {
            let (pools, makes): (Vec<Id>, Vec<Id>) =
                members.iter().partition(|&&id| op(id).is_pool());
            let args: Vec<Id> =
                members.iter().flat_map(|&id| &graph.nodes[id].args).copied().collect();
            let bodies = args
                .iter()
                .filter(|&&id| matches!(op(id), FormulaOp::Each(_) | FormulaOp::Fresh { .. }));
            let mut needs: Vec<Id> =
                bodies.flat_map(|&id| &graph.nodes[id].args).copied().collect();
            if needs.iter().any(|&id| op(id).is_pool()) {
                return Err(Stop::Tangled);
            }
            needs.extend(args);
            needs.retain(|&id| is_open(id) && op(id).is_number() && !self.is_until(id));
            makers.extend(makes.iter().map(|&id| (id, waiting.len())));
            waiting.push(Some(Elimination { makes, needs, pools }));
        }
        let (mut steps, mut is_placed) = (Vec::new(), vec![false; waiting.len()]);
        let mut path: Vec<(usize, Elimination)> = Vec::new();
        loop {
            let needs = path.last().map_or(&roots, |(_, step)| &step.needs);
            match needs.iter().filter_map(|id| makers.get(id)).find(|&&at| !is_placed[at]) {
                Some(&at) => path.push((at, waiting[at].take().ok_or(Stop::Tangled)?)),
                None => {
                    let Some((at, step)) = path.pop() else { break };
                    is_placed[at] = true;
                    steps.push(step);
                }
            }
        }
        self.meter.spend(20 * ROW * steps.len() + graph.nodes.len())?;
        Ok(steps)
    }

    /// The odds of `columns` after `step`, over every combination of the rows of `read`.
    fn take(&mut self, step: &Elimination, read: &[Factor], columns: &[Id]) -> Result<Rows, Stop> {
        let node = step.makes.first().map(|&id| &self.graph.nodes[id]);
        if let (Some(node), [a, b], true) = (node, read, columns == step.makes)
            && let FormulaOp::Binary(op @ (Binary::Add | Binary::Sub)) = node.op
            && a.columns.len() + b.columns.len() == 2
        {
            let signed = |table: &Factor| {
                let sign =
                    if op == Binary::Sub && table.columns[0] == node.args[1] { -1 } else { 1 };
                NumberOdds::new(table.rows.iter().map(|(row, p)| (sign * i64::from(row[0]), *p)))
            };
            return Ok(signed(a).plus(&signed(b), &mut self.meter)?.rows());
        }
        let ways = read.iter().fold(1_usize, |ways, table| ways.saturating_mul(table.rows.len()));
        let each = ROW
            + 4 * (columns.len() + read.iter().map(|factor| factor.columns.len()).sum::<usize>());
        self.meter.spend_on(ways, each)?;
        let (mut merged, mut known) =
            (Merged::<NodeValues>::default(), FxHashMap::<NodeValues, Rc<Rows>>::default());
        for way in 0..ways {
            let weight = self.set_way(read, way);
            if weight < NEGLIGIBLE {
                continue;
            }
            let row = |values: &[i32], ids: &[Id]| {
                ids.iter().map(|&id| values[id]).collect::<NodeValues>()
            };
            let is_plain = |op: &FormulaOp| op.is_arithmetic() || matches!(op, FormulaOp::Last);
            let Some(node) = node.filter(|node| !is_plain(&node.op)) else {
                if let Some(node) = node {
                    self.values[step.makes[0]] = match node.op {
                        FormulaOp::Last => self.values[node.args[1]],
                        _ => node.op.apply(|at| self.values[node.args[at]]),
                    };
                }
                *merged.entry(row(&self.values, columns)).or_default() += weight;
                continue;
            };
            let key = row(&self.values, &step.needs);
            let results = match known.get(&key) {
                Some(results) => results.clone(),
                None if step.pools.is_empty() => self.repeated(&node.op, &node.args)?.rows().into(),
                None => self.readings(&step.pools, &step.makes)?.into(),
            };
            self.meter.spend_on(results.len(), each)?;
            for (made, probability) in results.iter() {
                for (&id, &value) in step.makes.iter().zip(made) {
                    let span = self.graph.nodes[id].span;
                    self.values[id] = value.clamp(span.least, span.most);
                }
                *merged.entry(row(&self.values, columns)).or_default() += weight * probability;
            }
            known.insert(key, results);
            if merged.len() > MOST_ROWS {
                break;
            }
        }
        if merged.len() > MOST_ROWS {
            Err(Stop::TooLarge)
        } else {
            Ok(merged.into_iter().collect())
        }
    }

    /// Sets the values of one combination of the rows of `read`, and gives its probability.
    #[inline]
    fn set_way(&mut self, read: &[Factor], mut way: usize) -> f64 {
        let mut weight = 1.0;
        for Factor { columns, rows } in read {
            let (row, probability) = &rows[way % rows.len()];
            columns.iter().zip(row).for_each(|(&id, &value)| self.values[id] = value);
            (way, weight) = (way / rows.len(), weight * probability);
        }
        weight
    }

    /// The odds of one throw of a `Fresh`.
    fn body(&mut self, fresh: Id) -> Result<NumberOdds, Stop> {
        let node = &self.graph.nodes[fresh];
        let FormulaOp::Fresh { root, .. } = node.op else { unreachable!("it is a body") };
        Ok(NumberOdds::new(
            self.joint(&[root], &node.args)?.iter().map(|(row, p)| (row[0].into(), *p)),
        ))
    }

    fn repeated(&mut self, op: &FormulaOp, args: &[Id]) -> Result<NumberOdds, Stop> {
        let (first, roll) = (self.values[args[0]], self.body(args[args.len() - 1])?);
        if *op == FormulaOp::Repeat {
            return roll.times(first, &mut self.meter);
        }
        if let FormulaOp::While { depth } = *op {
            let [goes, stops] = [1, 0].map(|goes_on| {
                let those = roll.0.iter().filter(|(both, _)| both & 1 == goes_on);
                NumberOdds::new(those.map(|&(both, p)| (both >> 1, p)))
            });
            return NumberOdds::chain([&goes, &stops], depth + 1, false, &mut self.meter);
        }
        let (most, mut short, mut ends) =
            (self.values[args[1]].max(0), NumberOdds::of(0), Vec::new());
        for made in 0..=most {
            let reached = short.0.partition_point(|&(sum, _)| sum < first.into() && made < most);
            ends.push((made.into(), short.0.drain(reached..).map(|outcome| outcome.1).sum()));
            short = short.plus(&roll, &mut self.meter)?;
        }
        Ok(NumberOdds::new(ends))
    }
}

impl NumberOdds {
    fn rows(&self) -> Rows {
        let fitted = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.0.iter().map(|&(value, probability)| (smallvec![fitted(value)], probability)).collect()
    }
}
