//! Packs rows that no step changes, such as a crowd's drawn stats, eight to a byte.
//!
//! A pick goes through every row. With each bit of the rows in bytes of its own, it goes
//! through an eighth as many for each bit.

use rustc_hash::FxHashMap;

use super::{Node, Op, Program, Purpose, Recording, Ref, Span, VarId, run_of};

const BYTE: Span = Span { least: -128, most: 127 };

impl Recording {
    /// For a sample. The exact engine could no longer forget the stats of the fallen.
    pub fn pack_fixed_rows(&mut self) {
        let Some(step) = &self.step else { return };
        let mut fixed: FxHashMap<VarId, Ref> = self.setup[0].stores.iter().copied().collect();
        step.changes().for_each(|var| _ = fixed.remove(&var));
        let (vars, setup, spans) = (self.spans.len(), &mut self.setup[0], &mut self.spans);
        let mut packer = Packer { setup, spans, fixed, packed: FxHashMap::default() };
        let step = step.rewritten(Program::default(), |step, node| {
            packer.pick(step, &node).unwrap_or_else(|| step.push(node))
        });
        if self.spans.len() > vars {
            self.step = Some(step);
            self.names.resize(self.spans.len(), "packed rows");
            self.verify_after("packing");
            self.live.clear();
            self.prune(Purpose::Sample);
        }
    }
}

struct Packer<'a> {
    setup: &'a mut Program,
    spans: &'a mut Vec<Span>,
    /// What the setup leaves in each var that no step changes.
    fixed: FxHashMap<VarId, Ref>,
    /// The var that holds one bit of some rows, counted from a lowest value.
    packed: FxHashMap<(Vec<Ref>, i32, u32), VarId>,
}

impl Packer<'_> {
    /// None unless `node` is a pick that this makes faster.
    fn pick(&mut self, step: &mut Program, node: &Node) -> Option<Ref> {
        let Op::Pick(starts) = &node.op else { return None };
        let (index, least) = (node.args[0], node.span.least);
        let (indices, bits) = (step.span(index), node.span.width().checked_ilog2()? + 1);
        let bytes = indices.most as usize / 8 + 1;
        // The machine goes straight to the row of a wider index.
        if indices.least < 0
            || indices.bytes() > 1
            || bits as usize * (2 * bytes + 4) + 4 > starts.len()
        {
            return None;
        }
        let rows = (0..=indices.most).map(|row| match node.args[1 + run_of(starts, row)] {
            Ref::Node(id) if let Op::Load(var) = step.nodes[id as usize].op => {
                self.fixed.get(&var).copied()
            }
            Ref::Node(_) => None,
            constant => Some(constant),
        });
        let rows: Vec<Ref> = rows.collect::<Option<_>>()?;
        // Rows that are all constants are a table, which is faster still.
        rows.iter().find(|row| matches!(row, Ref::Node(_)))?;

        let slot = step.append(Op::And, &[index, Ref::Const(7)], Span { least: 0, most: 7 });
        let masks: Vec<Ref> = [slot].into_iter().chain((0..8).map(mask)).collect();
        let mask = step.append(Op::Pick((0..8).collect()), &masks, BYTE);
        let mut value = Ref::Const(least);
        for bit in 0..bits {
            let mut args = vec![index];
            for rows in rows.chunks(8) {
                args.push(step.append(Op::Load(self.var_of(rows, least, bit)), &[], BYTE));
            }
            let byte = step.append(Op::Pick((0..).step_by(8).take(bytes).collect()), &args, BYTE);
            let worth = if_set(step, byte, mask, Ref::Const(1 << bit));
            value = step.append(Op::Add, &[value, worth], node.span);
        }
        Some(value)
    }

    fn var_of(&mut self, rows: &[Ref], least: i32, bit: u32) -> VarId {
        let Self { setup, spans, packed, .. } = self;
        *packed.entry((rows.to_vec(), least, bit)).or_insert_with(|| {
            let mut byte = Ref::Const(0);
            for (slot, &row) in (0..).zip(rows) {
                let span = Span { least: 0, most: setup.span(row).most - least };
                let above = setup.append(Op::Sub, &[row, Ref::Const(least)], span);
                let bit = if_set(setup, above, Ref::Const(1 << bit), mask(slot));
                byte = setup.append(Op::Or, &[byte, bit], BYTE);
            }
            spans.push(BYTE);
            setup.stores.push((spans.len() - 1, byte));
            spans.len() - 1
        })
    }
}

fn mask(slot: u32) -> Ref {
    Ref::Const((1i8 << slot).into())
}

/// `result` where `bits` has the bit of `mask`, and 0 elsewhere.
fn if_set(program: &mut Program, bits: Ref, mask: Ref, result: Ref) -> Ref {
    let zero = Span::of(0);
    let masked = program.append(Op::And, &[bits, mask], program.span(mask).hull(zero));
    let is_set = program.append(Op::Equal, &[masked, mask], Span::FLAG);
    program.append(Op::And, &[is_set, result], program.span(result).hull(zero))
}
