//! Puts off the work that comes before a roll, but is wanted only after it.
//!
//! What the loops on either side of a roll share goes through memory, so this is done if they
//! then share less.

use crate::order::Order;
use crate::program::{Node, Op, Program, Ref};

pub fn with_work_deferred(program: Program) -> Program {
    let stages = stages(&program);
    // The node that each goes just before, which is itself if it stays.
    let mut due: Vec<usize> = vec![usize::MAX; program.nodes.len()];
    for (id, node) in program.nodes.iter().enumerate().rev() {
        let is_later = stages.get(due[id]).is_some_and(|&stage| stage > stages[id]);
        if !is_later || node.op.is_roll() || matches!(node.op, Op::Bounded(..)) {
            due[id] = id;
        }
        for arg in &node.args {
            if let Ref::Node(arg) = *arg {
                due[arg as usize] = due[arg as usize].min(due[id]);
            }
        }
    }
    let mut order: Vec<usize> = (0..due.len()).collect();
    if order == due {
        return program;
    }
    order.order_by_key(|&id| due[id]);
    let deferred = program.reordered(&order);
    if shared(&deferred) < shared(&program) { deferred } else { program }
}

/// For each node, how many rolls there are up to it.
fn stages(program: &Program) -> Vec<usize> {
    let count = |rolls: &mut usize, node: &Node| {
        *rolls += usize::from(node.op.is_roll());
        Some(*rolls)
    };
    program.nodes.iter().scan(0, count).collect()
}

/// The bytes of a lane that are worked out before some roll, and read after it.
fn shared(program: &Program) -> usize {
    let (stages, mut is_shared) = (stages(program), vec![false; program.nodes.len()]);
    for (node, stage) in program.nodes.iter().zip(&stages) {
        for arg in &node.args {
            if let Ref::Node(arg) = *arg {
                is_shared[arg as usize] |= stages[arg as usize] < *stage;
            }
        }
    }
    let nodes = program.nodes.iter().zip(is_shared);
    let made = nodes.filter(|(node, is_shared)| *is_shared && !matches!(node.op, Op::Load(_)));
    made.map(|(node, _)| node.span.bytes()).sum()
}
