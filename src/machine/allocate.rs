//! Gives each result its column, reusing columns so that the work stays in cache.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::MemoryMap;
use super::code::{Ask, Col, Instr, Kernel, MachineCode, MachineCommand, Signedness, Width};
use super::lower::{Home, Lowered, LoweredOp, LoweredTask, Slot};
use super::transfer::{Route, Transfers};
use crate::program::{Rows, VarId};

/// The time of what is stored or observed as the program ends.
const END: usize = usize::MAX;

/// A task's time is its place in `order`.
pub fn allocate(layout: &mut MemoryMap, lowered: &Lowered, order: &[usize]) -> MachineCode {
    let (tasks, mut last_uses) = (&lowered.tasks, vec![None; lowered.tasks.len()]);
    for slot in lowered.stores.iter().map(|(_, slot)| slot).chain(&lowered.observed) {
        if let Home::Task(task) = slot.home {
            last_uses[task] = Some(END);
        }
    }
    let mut is_dead = vec![false; tasks.len()];
    for &task in order.iter().rev() {
        is_dead[task] = tasks[task].is_pure() && last_uses[task].is_none();
        if !is_dead[task] {
            tasks[task].sources().for_each(|source| _ = last_uses[source].get_or_insert(0));
        }
    }
    let order: Vec<usize> = order.iter().copied().filter(|&task| !is_dead[task]).collect();
    for (time, &task) in order.iter().enumerate() {
        tasks[task]
            .sources()
            .for_each(|source| last_uses[source] = last_uses[source].max(Some(time)));
    }
    let mut allocator = Allocator {
        homes: homes(lowered, &order, &last_uses),
        results: vec![Col { at: 0, width: Width::Byte }; tasks.len()],
        borrowed: vec![false; tasks.len()],
        commands: Vec::new(),
        open: Vec::new(),
        layout,
        tasks,
        last_uses,
    };
    let mut loop_end = 0;
    for (time, &task) in order.iter().enumerate() {
        if loop_end <= time {
            loop_end = time + order[time..].iter().take_while(|&&it| tasks[it].is_kernel()).count();
        }
        allocator.lay_out_dice(&order, time);
        allocator.task(task, time, loop_end);
    }
    allocator.finish(lowered)
}

/// For each task, the var in whose column it can make its result, so that storing it takes no copy.
fn homes(lowered: &Lowered, order: &[usize], last_uses: &[Option<usize>]) -> Vec<Option<VarId>> {
    let (tasks, mut times) = (&lowered.tasks, vec![0; lowered.tasks.len()]);
    let mut next_writes: FxHashMap<VarId, usize> =
        lowered.stores.iter().map(|it| (it.0, END)).collect();
    // For each store on the way, when its var is next written.
    let mut kept_until = FxHashMap::default();
    for (time, &task) in order.iter().enumerate().rev() {
        times[task] = time;
        if let LoweredOp::Store(var) = tasks[task].op {
            kept_until.extend(next_writes.get(&var).map(|&until| (task, until)));
        }
        tasks[task].each_var(|var, is_write| _ = is_write.then(|| next_writes.insert(var, time)));
    }
    let (mut homes, mut busy) = (vec![None; tasks.len()], FxHashMap::<VarId, usize>::default());
    let mut claim = |busy: &mut FxHashMap<VarId, usize>, var, slot: Slot, until: Option<usize>| {
        let Home::Task(task) = slot.home else { return };
        let is_free = busy.get(&var).is_none_or(|&time| match tasks[task].op {
            LoweredOp::Compute(_) => time <= times[task],
            _ => time < times[task],
        });
        let can_be_there = matches!(tasks[task].op, LoweredOp::Compute(_) | LoweredOp::Ask(..));
        let lasts = until.is_none_or(|until| last_uses[task] < Some(until));
        if is_free && can_be_there && lasts && homes[task].is_none() {
            homes[task] = Some(var);
            busy.insert(var, last_uses[task].expect("it is stored"));
        }
    };
    for (time, &task) in order.iter().enumerate() {
        if let LoweredOp::Store(var) = tasks[task].op {
            claim(&mut busy, var, tasks[task].args[0], kept_until.get(&task).copied());
        }
        tasks[task].each_var(|var, _| {
            _ = busy.insert(var, busy.get(&var).map_or(time, |&it| it.max(time)))
        });
    }
    for slot in lowered.stores.iter().map(|(_, slot)| slot).chain(&lowered.observed) {
        if let Home::Var(var) = slot.home {
            busy.insert(var, END);
        }
    }
    lowered.stores.iter().for_each(|&(var, slot)| claim(&mut busy, var, slot, None));
    homes
}

struct Allocator<'a> {
    layout: &'a mut MemoryMap,
    tasks: &'a [LoweredTask],
    /// For each task.
    last_uses: Vec<Option<usize>>,
    homes: Vec<Option<VarId>>,
    results: Vec<Col>,
    /// Whether its result holds a spare column.
    borrowed: Vec<bool>,
    commands: Vec<MachineCommand>,
    /// The command that enters each open region.
    open: Vec<usize>,
}

fn copy(to: Col, from: Col, is_kept: bool) -> Instr {
    Instr { kernel: Kernel::Convert(Signedness::Any), to, args: smallvec![from], is_kept }
}

impl Allocator<'_> {
    fn task(&mut self, index: usize, time: usize, loop_end: usize) {
        let task = &self.tasks[index];
        let args: SmallVec<[Col; 4]> = task.args.iter().map(|&arg| self.col(arg)).collect();
        match &task.op {
            &LoweredOp::Compute(kernel) => {
                self.release(task, time);
                let is_kept =
                    self.homes[index].is_some() || self.last_uses[index] >= Some(loop_end);
                let to = self.result(index);
                self.kernel(Instr { kernel, to, args, is_kept });
            }
            &LoweredOp::Store(var) => {
                let to = self.layout.var(var);
                if to != args[0] {
                    self.kernel(copy(to, args[0], true));
                }
            }
            LoweredOp::Ask(kind, nth) => {
                let (kind, nth, to) = (kind.clone(), *nth, self.result(index));
                let (live, is_for_all) = (args[0], task.args[0].home == Home::Const(-1));
                let args = args[1..].to_vec();
                self.commands.push(MachineCommand::Ask(Ask {
                    kind,
                    nth,
                    to,
                    live,
                    is_for_all,
                    args,
                }));
            }
            &LoweredOp::Gather(depth) => {
                let near = self.result(index);
                self.transfer(true, [near, args[0]], depth, None);
            }
            &LoweredOp::Scatter(var) => {
                let far = self.layout.var(var);
                self.transfer(false, [args[0], far], 0, None);
            }
            LoweredOp::Read(rows) => {
                let near = self.result(index);
                self.by_row(true, near, rows, args[0]);
            }
            LoweredOp::Write(rows) => self.by_row(false, args[1], rows, args[0]),
            LoweredOp::Enter(_) => {
                let mask = self.last_uses[index].map(|_| self.result(index));
                self.open.push(self.commands.len());
                self.commands.push(MachineCommand::Enter { flags: args[0], mask, leave: 0 });
            }
            LoweredOp::Leave => {
                let (enter, here) =
                    (self.open.pop().expect("a region is open"), self.commands.len());
                if let MachineCommand::Enter { leave, .. } = &mut self.commands[enter] {
                    *leave = here;
                }
                self.commands.push(MachineCommand::Leave);
            }
            LoweredOp::Merge => {
                // The value for the other lanes stays where it is, if nothing else wants it.
                if let Home::Task(outside) = task.args[1].home {
                    self.give_back_if_done(outside, time);
                }
                let to = self.result(index);
                self.commands.push(MachineCommand::Merge { inside: args[0], outside: args[1], to });
            }
        }
        self.release(task, time);
        if self.last_uses[index].is_none() {
            self.give_back(index);
        }
    }

    fn kernel(&mut self, instr: Instr) {
        match self.commands.last_mut() {
            Some(MachineCommand::Kernels(instrs)) => instrs.push(instr),
            _ => self.commands.push(MachineCommand::Kernels(vec![instr])),
        }
    }

    fn by_row(&mut self, is_gather: bool, near: Col, rows: &Rows, index: Col) {
        let far = self.layout.var(rows.array.vars[0]);
        self.transfer(is_gather, [near, far], 0, Some((index, rows.array.vars.len())));
    }

    fn transfer(
        &mut self,
        is_gather: bool,
        pair: [Col; 2],
        depth: usize,
        row: Option<(Col, usize)>,
    ) {
        let (route, pair) =
            (Route { is_gather, width: pair[0].width, depth, row }, pair.map(|it| it.at));
        // A run works out its rows once, so its index must stay as it is.
        let keeps = |run: &Transfers| {
            row.is_none_or(|(index, _)| run.pairs.iter().all(|it| it[0] != index.at))
        };
        match self.commands.last_mut() {
            Some(MachineCommand::Transfers(run)) if run.route == route && keeps(run) => {
                run.pairs.push(pair)
            }
            _ => self
                .commands
                .push(MachineCommand::Transfers(Transfers { route, pairs: smallvec![pair] })),
        }
    }

    /// Dice of one size that are rolled one after another get columns that lie end to end.
    fn lay_out_dice(&mut self, order: &[usize], time: usize) {
        let sides = |&task: &usize| match &self.tasks[task].op {
            LoweredOp::Ask(kind, _) => kind.paired_sides(self.tasks[task].width),
            _ => None,
        };
        let first = sides(&order[time]).filter(|_| self.open.is_empty());
        if first.is_some() && order[..time].last().is_none_or(|before| sides(before) != first) {
            let count = order[time..].iter().take_while(|task| sides(task) == first).count();
            if count > 1 {
                self.layout.line_up(count as u32);
            }
        }
    }

    /// Makes the stores that were not made in place. One var's old value may be another's new
    /// one, so those go by way of a spare column.
    fn finish(mut self, lowered: &Lowered) -> MachineCode {
        let (mut copies, mut spares) = (Vec::new(), Vec::new());
        for &(var, slot) in &lowered.stores {
            let (to, mut from) = (self.layout.var(var), self.col(slot));
            if matches!(slot.home, Home::Var(_)) && to != from {
                let spare = self.spare(slot.width);
                self.kernel(copy(spare, from, false));
                spares.push(spare);
                from = spare;
            }
            copies.extend((to != from).then(|| copy(to, from, true)));
        }
        copies.into_iter().for_each(|copy| self.kernel(copy));
        let observed = lowered.observed.iter().map(|&slot| self.col(slot)).collect();
        (0..self.results.len()).for_each(|index| self.give_back(index));
        spares.into_iter().for_each(|col| self.layout.scratch[col.width as usize].push(col));
        MachineCode {
            commands: self.commands,
            observed,
            constants: self.layout.constants(),
            checks: lowered.checks.clone(),
            jit: Default::default(),
        }
    }

    fn col(&mut self, slot: Slot) -> Col {
        match slot.home {
            Home::Task(index) => self.results[index],
            _ => self.layout.place(slot),
        }
    }

    fn result(&mut self, index: usize) -> Col {
        self.borrowed[index] = self.homes[index].is_none();
        self.results[index] = match self.homes[index] {
            Some(var) => self.layout.var(var),
            None => self.spare(self.tasks[index].width),
        };
        self.results[index]
    }

    fn spare(&mut self, width: Width) -> Col {
        self.layout.scratch[width as usize].pop().unwrap_or_else(|| self.layout.grow(width))
    }

    fn release(&mut self, task: &LoweredTask, time: usize) {
        task.sources().for_each(|source| self.give_back_if_done(source, time));
    }

    fn give_back_if_done(&mut self, task: usize, time: usize) {
        if self.last_uses[task] == Some(time) {
            self.give_back(task);
        }
    }

    fn give_back(&mut self, index: usize) {
        if std::mem::take(&mut self.borrowed[index]) {
            let col = self.results[index];
            self.layout.scratch[col.width as usize].push(col);
        }
    }
}
