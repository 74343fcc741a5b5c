//! Lowers a step's regions, and its reads and writes of the state.

use super::{EVERY_LANE, LoweredOp, Lowering, Slot};
use crate::machine::by_lane::{ColumnChange, LaneWork};
use crate::machine::code::Width;
use crate::program::{Op, Program, Ref, Rows, Span, VarId};

/// How a step changes each of so many vars.
pub fn changes(step: &Program, vars: usize) -> Vec<ColumnChange> {
    let (mut changes, mut depth) = (vec![ColumnChange::Never; vars], 0);
    for node in &step.nodes {
        depth += i32::from(matches!(node.op, Op::Enter)) - i32::from(matches!(node.op, Op::Leave));
        let is_heard = depth == 0 && matches!(node.op, Op::Write(_));
        let change = if is_heard { ColumnChange::ByWrites } else { ColumnChange::Anyhow };
        node.op.writes().iter().for_each(|&var| changes[var] = changes[var].max(change));
    }
    step.stores.iter().for_each(|&(var, _)| changes[var] = ColumnChange::Anyhow);
    changes
}

/// For each node, whether it is a load whose value is wanted after its var has changed.
pub fn loads_that_outlive(program: &Program, vars: usize) -> Vec<bool> {
    let mut outlives = vec![false; program.nodes.len()];
    if program.nodes.iter().all(|node| node.op.writes().is_empty()) {
        return outlives;
    }
    let (mut last_uses, mut next_writes) = (vec![0; outlives.len()], vec![usize::MAX; vars]);
    let results = program.stores.iter().map(|(_, value)| value).chain(&program.observed);
    results.filter_map(|value| value.node()).for_each(|id| last_uses[id] = outlives.len());
    for (id, node) in program.nodes.iter().enumerate().rev() {
        // These keep their argument's column, and a comparison may be put off until its select.
        let is_put_off = matches!(node.op, Op::Bounded(..) | Op::Narrow | Op::Equal);
        let at = if is_put_off { last_uses[id].max(id) } else { id };
        for arg in node.args.iter().filter_map(|arg| arg.node()) {
            last_uses[arg] = last_uses[arg].max(at);
        }
        if let Op::Load(var) = node.op {
            outlives[id] = last_uses[id] > next_writes[var];
        }
        node.op.writes().iter().for_each(|&var| next_writes[var] = id);
    }
    outlives
}

impl Lowering<'_> {
    pub fn load(&mut self, id: usize, var: VarId) -> Slot {
        let slot = self.var(var);
        match self.regions.is_empty() {
            true if self.outlives[id] => self.convert(slot, slot.width),
            true => slot,
            false => self.push(LoweredOp::Gather(0), &[slot], slot.width),
        }
    }

    pub fn store(&mut self, var: VarId, value: Ref) -> Slot {
        let value = self.at(value, self.var(var).width);
        let op = if self.regions.is_empty() { LoweredOp::Store } else { LoweredOp::Scatter };
        self.push(op(var), &[value], value.width)
    }

    pub fn read(&mut self, rows: &Rows, index: Ref) -> Slot {
        let columns = self.columns(rows);
        let (width, change) = (columns[0].width, self.change_of(&columns));
        if self.regions.is_empty() && width == Width::Byte && change < ColumnChange::Anyhow {
            let read = LaneWork::Read { first: rows.span.least as i16 };
            let args = [&[self.at(index, Width::Short)], &columns[..]].concat();
            return self.by_lane((read, change), EVERY_LANE, &args, width);
        }
        let index = self.row_index(rows, index);
        self.push(LoweredOp::Read(rows.clone()), &[index], width)
    }

    pub fn write(&mut self, rows: &Rows, index: Ref, value: Ref) -> Slot {
        let columns = self.columns(rows);
        let value = self.at(value, columns[0].width);
        if self.regions.is_empty() && self.change_of(&columns) < ColumnChange::Anyhow {
            let write = LaneWork::Write { first: rows.span.least as i16 };
            let args = [&[self.at(index, Width::Short), value], &columns[..]].concat();
            return self.by_lane((write, ColumnChange::ByWrites), EVERY_LANE, &args, value.width);
        }
        let index = self.row_index(rows, index);
        self.push(LoweredOp::Write(rows.clone()), &[index, value], value.width)
    }

    fn columns(&self, rows: &Rows) -> Vec<Slot> {
        rows.vars().iter().map(|&var| self.var(var)).collect()
    }

    /// In bytes or shorts. What those can't hold is past the rows, and so is the nearest that they can.
    fn row_index(&mut self, rows: &Rows, index: Ref) -> Slot {
        let past = self.program.span(index).most.min(rows.array.vars.len() as i32);
        self.at(index, Width::of(rows.span.hull(Span::of(past))))
    }

    pub fn enter(&mut self, flags: Ref) -> Slot {
        let flags = self.at(flags, Width::Byte);
        self.regions.push(self.tasks.len());
        self.push(LoweredOp::Enter(0), &[flags], Width::Byte)
    }

    /// With the merges that follow the node.
    pub fn leave(&mut self, id: usize) -> Slot {
        let merges =
            self.program.nodes[id + 1..].iter().take_while(|it| matches!(it.op, Op::Merge));
        let widths = merges.map(|merge| (merge, self.merged_width(merge.args[2], merge.span)));
        let merges: Vec<_> = widths.collect();
        let insides: Vec<Slot> =
            merges.iter().map(|(it, width)| self.at(it.args[1], *width)).collect();
        let enter = self.regions.pop().expect("a region is open");
        let left = self.push(LoweredOp::Leave, &[], Width::Byte);
        for ((merge, width), inside) in merges.into_iter().zip(insides) {
            let outside = self.at(merge.args[2], width);
            let merged = self.push(LoweredOp::Merge, &[inside, outside], width);
            self.merges.push_back(merged);
        }
        self.tasks[enter].op = LoweredOp::Enter(self.tasks.len());
        left
    }

    fn merged_width(&self, outside: Ref, span: Span) -> Width {
        let made = outside.node().map(|id| self.values[id].slot.width);
        made.unwrap_or(Width::Byte).max(Width::of(span))
    }
}
