//! Turns a sample's tape into the step that is played.
//!
//! Most branches become guards, under which every lane does their work and keeps it only where it
//! applies. The rest stay, as [regions](super::regions).

use super::node::{FALSE, TRUE};
use super::recorder::Recorder;
use super::{
    Abort, BranchBounds, Branches, Cancel, Node, Op, Program, Purpose, Recording, Ref, run_of,
};

impl Recording {
    /// With no regions.
    pub fn flattened(mut self, cancel: &Cancel) -> Result<Self, Abort> {
        let branches = self.step.as_ref().map(Program::branches).unwrap_or_default();
        self.flatten(&branches, &vec![false; branches.0.len()], cancel).map(|()| self)
    }

    /// `regions` says which of the step's `branches` stay.
    pub fn flatten(
        &mut self,
        branches: &Branches,
        regions: &[bool],
        cancel: &Cancel,
    ) -> Result<(), Abort> {
        let Some(tape) = self.step.take_if(|_| std::mem::take(&mut self.has_tape)) else {
            return Ok(());
        };
        let mut recorder = Recorder::new(Purpose::Sample, cancel.clone(), self.longest_step);
        recorder.is_flattening = true;
        for (var, &held) in self.held.iter().enumerate() {
            let bounds = if held.single().is_some() { held } else { self.bounds[var] };
            recorder.declare(self.names[var], bounds, held.least);
            // One that is the same between steps has no place in the state until it changes.
            let start = self.spans[var].single().filter(|_| held.single().is_none());
            (recorder.vars[var].span, recorder.vars[var].written) = (held, start.map(Ref::Const));
        }
        self.arrays.iter().for_each(|array| recorder.adopt(array));
        let mut last_uses = vec![0; tape.nodes.len()];
        for (id, node) in tape.nodes.iter().enumerate() {
            node.args.iter().filter_map(|arg| arg.node()).for_each(|arg| last_uses[arg] = id);
        }
        let (values, branches) = (vec![FALSE; tape.nodes.len()], &branches.0[..]);
        let mut flattener =
            Flattener { tape: &tape, branches, regions, last_uses, recorder, values };
        flattener.play(0, tape.nodes.len(), 0);
        let mut step = flattener.recorder.cut(&[]);
        flattener.recorder.abort.map_or(Ok(()), Err)?;
        step.stores.retain(|&(var, _)| self.spans[var].single().is_none());
        (self.step, self.spans) = (Some(step), std::mem::take(&mut self.held));
        self.verify_after("flattening");
        self.live.clear();
        self.prune(Purpose::Sample);
        Ok(())
    }
}

struct Flattener<'a> {
    tape: &'a Program,
    branches: &'a [BranchBounds],
    regions: &'a [bool],
    last_uses: Vec<usize>,
    recorder: Recorder,
    /// What stands for each node of the tape.
    values: Vec<Ref>,
}

impl Flattener<'_> {
    /// The nodes from `id` until `end`, among which `branch` is the first to begin.
    fn play(&mut self, mut id: usize, end: usize, mut branch: usize) {
        while id < end && self.recorder.abort.is_none() {
            if let Op::Enter = self.tape.nodes[id].op {
                self.branch(branch);
                (id, branch) = (self.branches[branch].leave, self.branches[branch].next);
            } else {
                self.node(id);
            }
            id += 1;
        }
    }

    fn branch(&mut self, index: usize) {
        let BranchBounds { enter, leave, ref idle, .. } = self.branches[index];
        let condition = self.value(self.tape.nodes[enter].args[0]);
        let guard = self.recorder.binary(&Op::And, self.recorder.guard(), condition);
        if guard != FALSE && !self.regions[index] {
            self.values[enter] = guard;
            self.recorder.guards.push(guard);
            self.play(enter + 1, leave, index + 1);
            self.recorder.guards.pop();
            return;
        }
        self.values[enter..leave].fill(FALSE);
        idle.iter().for_each(|&id| self.node(id as usize));
        if guard == FALSE {
            return;
        }
        let leaving = idle.iter().map(|&id| id as usize).filter(|&id| self.last_uses[id] > leave);
        let leaving: Vec<(usize, Ref)> = leaving.map(|id| (id, self.values[id])).collect();
        let region = self.recorder.open_region(guard, &self.tape.nodes[enter..leave]);
        self.values[enter] = TRUE;
        self.play(enter + 1, leave, index + 1);
        let results: Vec<_> = leaving.iter().map(|&(id, idle)| [self.values[id], idle]).collect();
        for (&(id, _), merged) in leaving.iter().zip(self.recorder.close_region(region, &results)) {
            self.values[id] = merged;
        }
    }

    fn value(&self, value: Ref) -> Ref {
        value.node().map_or(value, |id| self.values[id])
    }

    fn node(&mut self, id: usize) {
        let Node { op, args, span } = &self.tape.nodes[id];
        let args: smallvec::SmallVec<[Ref; 4]> = args.iter().map(|&arg| self.value(arg)).collect();
        let recorder = &mut self.recorder;
        let value = match op {
            Op::Enter | Op::Leave => FALSE,
            Op::Load(var) => recorder.get(*var),
            Op::Store(var) => return recorder.set(*var, args[0]),
            Op::Read(rows) => recorder.get_row(rows.array.id, args[0]),
            Op::Write(rows) => return recorder.set_row(rows.array.id, args[0], args[1]),
            Op::Select | Op::Merge => recorder.select(args[0], args[1], args[2]),
            Op::HandOut if args[0] == FALSE => Ref::Const(0.clamp(span.least, span.most)),
            Op::HandOut => args[1],
            Op::Pick(starts) => {
                let rows = (0..=starts[starts.len() - 1]).map(|row| args[1 + run_of(starts, row)]);
                recorder.pick(args[0], &rows.collect::<Vec<_>>())
            }
            Op::FirstAfter | Op::KeyAfter => recorder.search(op.clone(), &args),
            Op::Bounded(bounds, name) if args[1] != FALSE => {
                recorder.bounded(args[0], *bounds, name, args[1])
            }
            Op::Bounded(..) | Op::Narrow => args[0],
            Op::LookUp(_) => recorder.push(op.clone(), &args, *span),
            Op::Die(_) | Op::Throw(_) | Op::Cast(..) | Op::Choose(_) | Op::Tell(_) => {
                let is_made = args[0] != FALSE;
                if is_made {
                    recorder.push(op.clone(), &args, *span)
                } else {
                    Ref::Const(span.least)
                }
            }
            binary => recorder.binary(binary, args[0], args[1]),
        };
        // The tape knows what a var can hold at each point, and the rules have relied on that.
        self.values[id] = recorder.narrow(value, *span);
    }
}
