//! Orders a step's tasks so that they make few loops.
//!
//! A roll, a region or a transfer cuts a loop in two, and all that the halves share goes through
//! memory. So each of those is made as early as it can be, beside the others that are ready by
//! then. Time is counted in slots: those fill the even ones, and kernels the odd.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::code::AskKind;
use super::lower::{Home, Lowered, LoweredOp, LoweredTask};
use crate::order::Order;
use crate::program::VarId;

/// More than there are sizes of paired dice, or kinds of gather.
const SIZES: usize = 64;

pub fn schedule(lowered: &Lowered) -> Vec<usize> {
    let mut order = Vec::with_capacity(lowered.tasks.len());
    let mut unit_of = vec![0; lowered.tasks.len()];
    add_in_order(&lowered.tasks, 0..lowered.tasks.len(), &mut unit_of, &mut order);
    order
}

/// One task, or a whole region with its merges.
struct WorkUnit {
    tasks: Range<usize>,
    is_kernel: bool,
    /// The units whose results it takes, and then any others that must come before it.
    follows: SmallVec<[usize; 4]>,
    sources: usize,
    /// The vars' columns that it reads.
    columns: usize,
    slot: usize,
}

/// `range` is all that lies in one region, or outside any.
fn add_in_order(
    tasks: &[LoweredTask],
    range: Range<usize>,
    unit_of: &mut [usize],
    order: &mut Vec<usize>,
) {
    let mut units = units(tasks, range, unit_of);
    place_kernels(&mut units);
    let mut sizes = Vec::new();
    let rank = |unit: &WorkUnit| {
        let (task, is_free) =
            (&tasks[unit.tasks.start], unit.follows.iter().all(|&it| units[it].slot < unit.slot));
        match &task.op {
            // Like dice are rolled together. The first stay first, so that two similar games can
            // share their luck.
            LoweredOp::Ask(kind @ AskKind::Die { .. }, _)
                if is_free && let Some(sides) = kind.paired_sides(task.width) =>
            {
                sizes.iter().position(|&known| known == sides).unwrap_or_else(|| {
                    sizes.push(sides);
                    sizes.len() - 1
                })
            }
            // So are transfers that go the same way.
            &LoweredOp::Gather(depth) if is_free => SIZES + 3 * depth + task.width as usize,
            LoweredOp::Read(_) if is_free => 2 * SIZES + task.sources().next().unwrap_or(0),
            LoweredOp::Scatter(_) if is_free => usize::MAX - 4 + task.width as usize,
            _ => usize::MAX,
        }
    };
    let ranks: Vec<usize> = units.iter().map(rank).collect();
    let mut sorted = Vec::from_iter(0..units.len());
    sorted.order_by_key(|&at| (units[at].slot, ranks[at]));
    for Range { start, end } in sorted.into_iter().map(|at| units[at].tasks.clone()) {
        order.push(start);
        if end > start + 1 {
            let leave = (start..end).rfind(|&at| matches!(tasks[at].op, LoweredOp::Leave));
            let leave = leave.expect("a region is left");
            add_in_order(tasks, start + 1..leave, unit_of, order);
            order.extend(leave..end);
        }
    }
}

/// Each in the first slot that it can have.
fn units(tasks: &[LoweredTask], range: Range<usize>, unit_of: &mut [usize]) -> Vec<WorkUnit> {
    let (mut units, mut start) = (Vec::<WorkUnit>::new(), range.start);
    // The unit that last wrote each var, and those that have read it since.
    let mut users = FxHashMap::<VarId, (Option<usize>, SmallVec<[usize; 4]>)>::default();
    while start < range.end {
        let end = if let LoweredOp::Enter(end) = tasks[start].op { end } else { start + 1 };
        let (own, at) = (&tasks[start..end], units.len());
        unit_of[start..end].fill(at);
        let sources = own.iter().flat_map(LoweredTask::sources);
        let sources = sources.filter(|source| (range.start..start).contains(source));
        let mut follows: SmallVec<[usize; 4]> = sources.map(|source| unit_of[source]).collect();
        let sources = follows.len();
        for task in own {
            task.each_var(|var, is_write| {
                let (writer, readers) = users.entry(var).or_default();
                follows.extend(writer.filter(|&writer| writer != at));
                if is_write {
                    follows.extend(readers.drain(..).filter(|&reader| reader != at));
                    *writer = Some(at);
                } else if readers.last() != Some(&at) {
                    readers.push(at);
                }
            });
        }
        let is_kernel = own[0].is_kernel();
        let ready = follows.iter().map(|&earlier| units[earlier].slot).max().unwrap_or(0);
        let slot = if is_kernel { ready | 1 } else { ready.next_multiple_of(2) };
        let columns = own[0].args.iter().filter(|arg| matches!(arg.home, Home::Var(_))).count();
        units.push(WorkUnit { tasks: start..end, is_kernel, follows, sources, columns, slot });
        start = end;
    }
    units
}

/// A kernel stays among its neighbours as it was recorded, since their values are at hand. One that
/// is wanted only in a later loop goes there, unless that would take more values through memory.
fn place_kernels(units: &mut [WorkUnit]) {
    let mut so_far = 1;
    let mut natural = |unit: &WorkUnit| {
        so_far = so_far.max(unit.slot | 1);
        so_far
    };
    let naturals: Vec<usize> = units.iter().map(&mut natural).collect();
    let (mut latest, mut last_read) = (vec![usize::MAX; units.len()], vec![0; units.len()]);
    for at in (0..units.len()).rev() {
        let unit = &units[at];
        let (sources, due) = (&unit.follows[..unit.sources], latest[at]);
        let slot = match unit.is_kernel {
            true => {
                let carried = sources.iter().filter(|&&source| last_read[source] < due).count();
                let moves = last_read[at] > 0 && unit.columns + carried <= 1;
                if moves { due } else { due.min(naturals[at]) }
            }
            false => unit.slot,
        };
        sources.iter().for_each(|&source| last_read[source] = last_read[source].max(slot));
        for &earlier in &unit.follows {
            latest[earlier] =
                latest[earlier].min(if unit.is_kernel { slot } else { slot.max(2) - 1 });
        }
        units[at].slot = slot;
    }
}
