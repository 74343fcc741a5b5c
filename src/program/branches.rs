//! Where a program's branches lie, and what is wanted of each by the trials that pass it by.

use super::{Op, Program};

pub struct BranchBounds {
    /// The ids of its `Enter` and its `Leave`.
    pub enter: usize,
    pub leave: usize,
    /// The index of the first branch that begins after it has ended.
    pub next: usize,
    /// Its nodes, in order, whose values something after it needs even in the other trials. For
    /// those the `Enter`s are false, and nothing is written or rolled.
    pub idle: Vec<u32>,
}

/// In the order in which they begin.
#[derive(Default)]
pub struct Branches(pub Vec<BranchBounds>);

impl Program {
    pub fn branches(&self) -> Branches {
        let (mut all, mut open) = (Vec::<BranchBounds>::new(), Vec::new());
        let mut leaves = vec![0; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            if let Op::Enter = node.op {
                open.push(all.len());
                all.push(BranchBounds { enter: id, leave: 0, next: 0, idle: Vec::new() });
            } else if let Op::Leave = node.op {
                let (next, at) = (all.len(), open.pop().expect("a branch is open"));
                (all[at].leave, all[at].next, leaves[all[at].enter]) = (id, next, id);
            }
        }
        // The last point at which each node is wanted, whether or not a trial comes by it.
        let mut reach = vec![0; self.nodes.len()];
        let results = self.stores.iter().map(|(_, value)| value).chain(&self.observed);
        results.filter_map(|value| value.node()).for_each(|id| reach[id] = usize::MAX);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            for (nth, arg) in node.args.iter().enumerate() {
                let Some(arg) = arg.node() else { continue };
                let wanted = match (&node.op, nth, node.args[0].node()) {
                    (Op::Merge | Op::HandOut, 1, Some(enter)) => id.min(leaves[enter]),
                    (op, 1.., _) if op.is_roll() => id,
                    (Op::Enter, ..) => id,
                    _ => id.max(reach[id]),
                };
                reach[arg] = reach[arg].max(wanted);
            }
        }
        let mut begun = 0;
        for (id, node) in self.nodes.iter().enumerate() {
            match node.op {
                Op::Enter => {
                    open.push(begun);
                    begun += 1;
                }
                Op::Leave => _ = open.pop(),
                _ => {}
            }
            for &at in open.iter().rev() {
                if reach[id] <= all[at].leave {
                    break;
                }
                all[at].idle.push(id as u32);
            }
        }
        Branches(all)
    }
}
