//! Chooses the branches of a step that are worth playing apart, as regions.
//!
//! In line, a branch costs every lane its arithmetic, and a select for each row that it touches.
//! Apart, it costs its own lanes a transfer for each value that it reads or writes. Costs are
//! rough processor cycles for one step, and the same on every machine.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::pilot::fly;
use crate::machine::LANES;
use crate::program::{Abort, Branches, Cancel, MOST_PICKED, Node, Op, Program, Recording, Ref};

/// One operation on 32 lanes, in a loop; and once, when its code is not yet in the cache.
const OPERATION: f32 = 0.36;
const COLD_OPERATION: f32 = 0.7;
/// One value for one lane; and beginning on a column.
const TRANSFER: f32 = 1.5;
const COLUMN: f32 = 8.0;
/// The operations for each row that is read or written in line.
const READ: f32 = 1.5;
const WRITE: f32 = 4.0;
/// The operations that a region adds to the loop that it cuts in two.
const CUT: f32 = 35.0;
/// Finding that it has lanes, and playing it if it has.
const TEST: f32 = 60.0;
const VISIT: f32 = 250.0;
/// The transfers that a region in another repeats.
const UNSHARED: f32 = 5.0;
const DEEPEST: usize = 3;
/// A step with fewer operations than this is not worth a pilot.
const LEAST_WORK: f32 = 900.0;

/// Flattens a game's tape, and keeps the branches that are worth it.
pub fn flatten(game: &mut Recording, cancel: &Cancel) -> Result<(), Abort> {
    let Some(step) = &game.step else { return Ok(()) };
    let branches = step.branches();
    let mut chosen = vec![false; branches.0.len()];
    let work = node_work(game, step);
    let is_large = work.iter().map(|work| work.operations + work.by_rows).sum::<f32>() > LEAST_WORK;
    // Lanes that keep in step are watched after each, in one program with it.
    if is_large && game.watched.is_empty() {
        let found = fly(game, step, &branches);
        choose(step, &branches, &work, &found.shares, &mut chosen);
        found.settled.iter().for_each(|&column| game.finish.observed[column] = Ref::Const(1));
    }
    game.flatten(&branches, &chosen, cancel)
}

fn choose(
    step: &Program,
    branches: &Branches,
    work: &[RoughWork],
    shares: &[f32],
    chosen: &mut [bool],
) {
    let lanes: Vec<f32> = shares.iter().map(|share| share * LANES as f32).collect();
    let work = branch_work(step, work, &lanes);
    let mut planner = Planner { step, branches, work, lanes, apart: vec![0.0; chosen.len()] };
    for branch in (0..chosen.len()).rev() {
        planner.apart[branch] = planner.cost_apart(branch);
    }
    planner.choose(0..chosen.len(), None, 0, chosen);
}

/// What a node does, or a branch outside the branches in it.
#[derive(Clone, Copy, Default, derive_more::Add)]
struct RoughWork {
    operations: f32,
    /// Its reads and writes: as operations outside any region, and as transfers in one.
    by_rows: f32,
    transfers: f32,
}

fn node_work(game: &Recording, step: &Program) -> Vec<RoughWork> {
    // Each place that has been read or written, by a branch that is still open.
    let (mut places, mut marks, mut known) = (Vec::new(), Vec::new(), FxHashSet::default());
    let of_node = |node: &Node| {
        match node.op {
            Op::Enter => marks.push(places.len()),
            Op::Leave => {
                places.drain(marks.pop().unwrap_or(0)..).for_each(|it| _ = known.remove(&it))
            }
            _ => {}
        }
        let last = node.args.last().map_or(1, |&arg| step.span(arg).bytes());
        let bytes = node.span.bytes().max(last) as f32;
        let (vars, is_write) = match node.op.writes() {
            [] => (node.op.reads(), false),
            written => (written, true),
        };
        let Some(&first) = vars.first() else {
            return RoughWork { operations: bytes * operations(node), ..RoughWork::default() };
        };
        let place = (first, node.args.first().copied().filter(|_| vars.len() > 1), is_write);
        if !known.insert(place) {
            return RoughWork { operations: bytes, by_rows: 0.0, transfers: 0.2 };
        }
        places.push(place);
        let rows = vars.iter().filter(|&&var| game.spans[var].single().is_none()).count();
        let by_rows =
            bytes * if is_write { WRITE } else { READ } * rows.clamp(1, MOST_PICKED) as f32;
        RoughWork { operations: 0.0, by_rows, transfers: 1.0 }
    };
    step.nodes.iter().map(of_node).collect()
}

/// For each branch: its work in a region, and outside any. There, what several branches work out
/// is done once, and is put down to the one that is taken most.
fn branch_work(step: &Program, work: &[RoughWork], lanes: &[f32]) -> Vec<(RoughWork, f32)> {
    let mut totals = vec![(RoughWork::default(), 0.0); lanes.len()];
    let (mut open, mut begun, mut names) = (Vec::new(), 0, Vec::<u64>::new());
    let (mut versions, mut payers) = (FxHashMap::default(), FxHashMap::default());
    for (id, (node, &work)) in step.nodes.iter().zip(work).enumerate() {
        if let Op::Enter = node.op {
            open.push(begun);
            begun += 1;
        }
        let mut hasher = FxHasher::default();
        discriminant(&node.op).hash(&mut hasher);
        node.args
            .iter()
            .for_each(|arg| arg.node().map_or(Err(arg), |it| Ok(names[it])).hash(&mut hasher));
        node.op.reads().iter().for_each(|var| (var, versions.get(var)).hash(&mut hasher));
        node.op.writes().iter().for_each(|&var| _ = versions.insert(var, id));
        if node.op.is_roll() || matches!(node.op, Op::Enter | Op::Store(_) | Op::Write(_)) {
            id.hash(&mut hasher);
        }
        names.push(hasher.finish());
        let Some(&branch) = open.last() else { continue };
        totals[branch].0 = totals[branch].0 + work;
        let payer = payers.entry(names[id]).or_insert((branch, work.operations + work.by_rows));
        payer.0 = if lanes[branch] > lanes[payer.0] { branch } else { payer.0 };
        if let Op::Leave = node.op {
            open.pop();
        }
    }
    // In the order of the nodes, so that the sums are the same on every machine.
    for (branch, operations) in names.iter().filter_map(|name| payers.remove(name)) {
        totals[branch].1 += operations;
    }
    totals
}

/// For lanes of a byte.
fn operations(node: &Node) -> f32 {
    let args = node.args.len() as f32;
    match &node.op {
        Op::Narrow | Op::HandOut | Op::Leave | Op::KeyAfter => 0.0,
        Op::Pick(_) if node.args[1..].iter().all(|arg| matches!(arg, Ref::Const(_))) => 2.0,
        Op::Pick(_) => 1.5 * args,
        Op::FirstAfter => 2.5 * args,
        Op::Mul | Op::Bounded(..) => 3.0,
        Op::Div => 24.0,
        Op::Die(_) => 20.0,
        Op::Throw(odds) if node.span.bytes() == 1 && odds.len() <= 16 => 40.0,
        Op::Throw(_) | Op::LookUp(_) => 200.0,
        _ => 1.15,
    }
}

struct Planner<'a> {
    step: &'a Program,
    branches: &'a Branches,
    /// For each branch: its work, the lanes that take it on average, and its cost as a region.
    work: Vec<(RoughWork, f32)>,
    lanes: Vec<f32>,
    apart: Vec<f32>,
}

/// The chance that there are any, where there are so many on average.
fn any(lanes: f32) -> f32 {
    lanes / (lanes + 1.0 / (1.0 + lanes))
}

impl Planner<'_> {
    /// Those that lie directly in some others.
    fn outermost(&self, among: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        let next = |&branch: &usize| Some(self.branches.0.get(branch)?.next);
        std::iter::successors(Some(among.start), next).take_while(move |&it| it < among.end)
    }

    /// Of one operation, in that region or outside any.
    fn operation(&self, host: Option<usize>) -> f32 {
        match host.map(|host| self.lanes[host]) {
            None => OPERATION * LANES as f32 / 32.0,
            Some(lanes) => any(lanes) * COLD_OPERATION + OPERATION * lanes / 32.0,
        }
    }

    fn transfer(&self, region: usize) -> f32 {
        any(self.lanes[region]) * COLUMN + TRANSFER * self.lanes[region]
    }

    fn in_line(&self, branch: usize, host: Option<usize>) -> f32 {
        let (RoughWork { operations, transfers, .. }, outside) = self.work[branch];
        let own = match host {
            None => outside * self.operation(host),
            Some(region) => {
                (operations + transfers) * self.operation(host) + transfers * self.transfer(region)
            }
        };
        let inner = self.outermost(branch + 1..self.branches.0[branch].next);
        own + inner
            .map(|inner| self.in_line(inner, host).min(self.as_region(inner, host)))
            .sum::<f32>()
    }

    fn as_region(&self, branch: usize, host: Option<usize>) -> f32 {
        let visits = host.map_or(1.0, |host| any(self.lanes[host]));
        // One in a region shares its transfers with the rest of that, unless it is apart.
        let unshared = host.map_or(0.0, |host| UNSHARED * self.transfer(host));
        self.apart[branch] + CUT * self.operation(host) + TEST * visits + unshared
    }

    /// Short of what it costs the code round it.
    fn cost_apart(&self, branch: usize) -> f32 {
        let bounds = &self.branches.0[branch];
        let args = self.step.nodes[bounds.enter + 1..bounds.leave].iter().flat_map(|it| &it.args);
        let outer = args.filter_map(|arg| arg.node()).filter(|&id| id < bounds.enter);
        let crossing = outer.collect::<FxHashSet<usize>>().len() + bounds.idle.len().min(4) + 2;
        let own = VISIT * any(self.lanes[branch]) + crossing as f32 * self.transfer(branch);
        own + self.in_line(branch, Some(branch))
    }

    fn choose(
        &self,
        among: std::ops::Range<usize>,
        host: Option<usize>,
        depth: usize,
        chosen: &mut [bool],
    ) {
        for branch in self.outermost(among) {
            chosen[branch] = self.as_region(branch, host) < self.in_line(branch, host);
            let (host, depth) =
                if chosen[branch] { (Some(branch), depth + 1) } else { (host, depth) };
            if depth < DEEPEST {
                self.choose(branch + 1..self.branches.0[branch].next, host, depth, chosen);
            }
        }
    }
}
