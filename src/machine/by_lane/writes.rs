//! Finds the writes to one of many rows that can be made in place.
//!
//! Such a write is recorded as a select for each row, between the value and what the row held.

use super::FEWEST_ROWS;
use crate::machine::Width;
use crate::program::{Op, Program, Ref, Span, VarId};

/// One write, to whichever of some neighbouring rows `index` gives.
pub struct Run {
    pub index: Ref,
    pub value: Ref,
    pub first: i32,
    /// For each row, its node and its var.
    pub rows: Vec<(usize, VarId)>,
}

#[derive(Default)]
pub struct Writes {
    /// In the order of their first nodes, which is where each is made.
    pub runs: Vec<Run>,
    /// For each node, the var whose column holds its value until the next write.
    pub holders: Vec<Option<VarId>>,
}

impl Writes {
    pub fn of(program: &Program, vars: &[Span]) -> Self {
        let mut writes = Self { runs: Vec::new(), holders: vec![None; program.nodes.len()] };
        if vars.len() < FEWEST_ROWS || program.nodes.iter().all(|node| node.span.bytes() == 1) {
            return writes;
        }
        // A column may be overwritten only if the program ends by storing to it.
        let (mut is_stored, mut loads) = (vec![false; vars.len()], vec![0; vars.len()]);
        program.stores.iter().for_each(|&(var, _)| is_stored[var] = true);
        program.loads().for_each(|var| loads[var] += 1);
        let readers = last_readers(program);
        let mut open: Option<Run> = None;
        for (id, node) in program.nodes.iter().enumerate() {
            if let Op::Load(var) = node.op {
                writes.holders[id] = Some(var).filter(|&var| is_stored[var] && loads[var] == 1);
            }
            let Some(RowWrite { index, row, value, old }) = row_write(program, id) else {
                continue;
            };
            let follows = |run: &Run| {
                (run.index, run.value, run.first + run.rows.len() as i32) == (index, value, row)
            };
            writes.close(open.take_if(|run| !follows(run)));
            let Some(var) = writes.holders[old].filter(|&var| vars[var].covers(node.span)) else {
                continue;
            };
            writes
                .close(open.take_if(|run| Width::of(vars[run.rows[0].1]) != Width::of(vars[var])));
            // Nothing else may want the old value once the run's write is made.
            let made_at = open.as_ref().map_or(id, |run| run.rows[0].0);
            if readers[old][0] == id && readers[old][1] < made_at {
                let run = open.get_or_insert(Run { index, value, first: row, rows: Vec::new() });
                run.rows.push((id, var));
            }
        }
        writes.close(open);
        writes
    }

    fn close(&mut self, run: Option<Run>) {
        if let Some(run) = run.filter(|run| run.rows.len() >= FEWEST_ROWS) {
            run.rows.iter().for_each(|&(id, var)| self.holders[id] = Some(var));
            self.runs.push(run);
        }
    }
}

/// A node that is `value` where `index` is `row`, and the node `old` elsewhere.
struct RowWrite {
    index: Ref,
    row: i32,
    value: Ref,
    old: usize,
}

fn row_write(program: &Program, id: usize) -> Option<RowWrite> {
    let write = |hit: Ref, value: Ref, old: Ref| {
        let (Ref::Node(hit), Ref::Node(old)) = (hit, old) else { return None };
        let hit = &program.nodes[hit as usize];
        let (Op::Equal, &[index, Ref::Const(row)]) = (&hit.op, &hit.args[..]) else { return None };
        let is_wide = program.span(index).bytes() == 2 && program.span(index).covers(Span::of(row));
        is_wide.then_some(RowWrite { index, row, value, old: old as usize })
    };
    let node = &program.nodes[id];
    match (&node.op, &node.args[..]) {
        (Op::Select, &[hit, value, old]) => write(hit, value, old),
        // These are what writes to flags fold to.
        (Op::AndNot, &[hit, old]) => write(hit, Ref::Const(0), old),
        (Op::Or, &[a, b]) => write(a, Ref::Const(-1), b).or(write(b, Ref::Const(-1), a)),
        _ => None,
    }
}

/// For each node, the last two nodes at which its column may be read, the later one first.
fn last_readers(program: &Program) -> Vec<[usize; 2]> {
    let mut readers = vec![[0; 2]; program.nodes.len()];
    for value in program.stores.iter().map(|(_, value)| value).chain(&program.observed) {
        if let Ref::Node(id) = *value {
            readers[id as usize] = [usize::MAX; 2];
        }
    }
    for (id, node) in program.nodes.iter().enumerate().rev() {
        // A checked value keeps its column, and a comparison may be put off until its select.
        let is_put_off = matches!(node.op, Op::Bounded(..) | Op::Equal);
        let at = if is_put_off { readers[id][0].max(id) } else { id };
        for arg in &node.args {
            if let Ref::Node(arg) = *arg {
                let [last, before] = readers[arg as usize];
                readers[arg as usize] = [last.max(at), before.max(last.min(at))];
            }
        }
    }
    readers
}
