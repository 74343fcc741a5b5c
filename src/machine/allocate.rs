//! Gives each column its place in memory, reusing places so that the work stays in cache.

use bytemuck::cast;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::code::{Ask, Col, Instr, Kernel, MachineCode, Signedness, Stretch, Width};
use super::lower::{Home, Lowered, LoweredOp, Slot, lower};
use super::store::Store;
use super::{CacheLine, Memory, Simd};
use crate::program::{Program, Span, VarId};

/// The memory map that all the programs of one recording share.
pub struct MemoryMap {
    simd: Simd,
    spans: Vec<Span>,
    lines: u32,
    /// Vars, constants and tables.
    fixed: FxHashMap<Slot, Col>,
    /// Columns for passing results, by width. None is in use between programs.
    scratch: [Vec<Col>; 3],
}

impl MemoryMap {
    pub fn new(spans: &[Span], simd: Simd) -> Self {
        let (fixed, scratch) = Default::default();
        Self { simd, spans: spans.to_vec(), lines: 0, fixed, scratch }
    }

    pub fn var(&mut self, var: VarId) -> Col {
        self.place(Slot { home: Home::Var(var), width: Width::of(self.spans[var]) })
    }

    pub fn compile(&mut self, program: &Program) -> MachineCode {
        let lowered = lower(program, &self.spans, false);
        Allocator::new(self, &lowered).code(&lowered)
    }

    /// For the one program that plays trials on. Its caller must report each new trial to
    /// [`Memory::forget_rows`], and in lanes that aren't playing its searches may find nothing.
    pub fn compile_step(&mut self, program: &Program) -> MachineCode {
        let lowered = lower(program, &self.spans, true);
        Allocator::new(self, &lowered).code(&lowered)
    }

    /// Memory for the programs compiled so far.
    pub fn memory(&self) -> Memory {
        let lines = Store::zeroed(self.lines as usize);
        let mut memory = Memory {
            level: self.simd.level(),
            may_fuse: true,
            indexes: Default::default(),
            lines,
            #[cfg(target_arch = "x86_64")]
            spare: Vec::new(),
        };
        for (slot, &col) in &self.fixed {
            let start = match slot.home {
                Home::Var(var) => Slot { home: Home::Const(self.spans[var].least), ..*slot },
                _ => *slot,
            };
            memory.column_mut(col).fill(start.constant().expect("results have no fixed place"));
        }
        memory
    }

    fn place(&mut self, slot: Slot) -> Col {
        if let Some(&col) = self.fixed.get(&slot) {
            return col;
        }
        let col = self.grow(slot.width);
        self.fixed.insert(slot, col);
        col
    }

    fn grow(&mut self, width: Width) -> Col {
        let at = self.lines;
        // The gap of a line keeps the same lanes of different columns in different cache sets.
        self.lines += width.lines() as u32 + 1;
        Col { at, width }
    }
}

impl Slot {
    fn constant(self) -> Option<CacheLine> {
        Some(match (self.home, self.width) {
            (Home::Table(table), _) => cast([table; 4]),
            (Home::Const(value), Width::Byte) => cast([value as i8; 64]),
            (Home::Const(value), Width::Short) => cast([value as i16; 32]),
            (Home::Const(value), Width::Int) => cast([value; 16]),
            (Home::Task(_) | Home::Var(_), _) => return None,
        })
    }
}

struct Allocator<'a> {
    layout: &'a mut MemoryMap,
    /// The last task that reads each home; past the end if it is stored or observed.
    last_use: FxHashMap<Home, usize>,
    results: Vec<Col>,
    /// Whether each task's result holds a scratch column.
    borrowed: Vec<bool>,
}

impl<'a> Allocator<'a> {
    fn new(layout: &'a mut MemoryMap, lowered: &Lowered) -> Self {
        let kept = lowered.stores.iter().map(|(_, slot)| slot).chain(&lowered.observed);
        let mut last_use: FxHashMap<_, _> = kept.map(|slot| (slot.home, usize::MAX)).collect();
        for (index, (task, _)) in lowered.tasks.iter().enumerate().rev() {
            if !task.is_pure() || last_use.contains_key(&Home::Task(index)) {
                task.args().iter().for_each(|arg| _ = last_use.entry(arg.home).or_insert(index));
            }
        }
        Self { layout, last_use, results: Vec::new(), borrowed: Vec::new() }
    }

    fn code(mut self, lowered: &Lowered) -> MachineCode {
        let stored_in: FxHashMap<Home, VarId> =
            lowered.stores.iter().map(|&(var, slot)| (slot.home, var)).collect();
        let mut stages = vec![Stretch::default()];
        let mut asks =
            (0..).zip(&lowered.tasks).filter(|(_, (task, _))| matches!(task, LoweredOp::Ask(..)));
        let mut following_ask = || asks.next().map_or(usize::MAX, |(index, _)| index);
        let mut next_ask = following_ask();
        for (index, (task, width)) in lowered.tasks.iter().enumerate() {
            if task.is_pure() && !self.last_use.contains_key(&Home::Task(index)) {
                self.results.push(Col { at: 0, width: *width });
                self.borrowed.push(false);
                continue;
            }
            let args: SmallVec<[Col; 4]> = task.args().iter().map(|&arg| self.col(arg)).collect();
            let stage = stages.last_mut().expect("there is a stage");
            let var = stored_in.get(&Home::Task(index)).copied();
            match task {
                LoweredOp::Compute(kernel, _) => {
                    self.release(task, index);
                    let to = self.result(index, *width, var);
                    let is_kept =
                        self.last_use.get(&Home::Task(index)).is_some_and(|&at| at >= next_ask);
                    stage.instrs.push(Instr { kernel: *kernel, to, args, is_kept });
                }
                LoweredOp::Ask(kind, _) => {
                    self.lay_out_dice(&lowered.tasks, index);
                    let unread = var.filter(|&var| !self.last_use.contains_key(&Home::Var(var)));
                    let to = self.result(index, *width, unread);
                    self.release(task, index);
                    let (kind, is_for_all) = (kind.clone(), task.args()[0].home == Home::Const(-1));
                    let ask = Ask { kind, to, live: args[0], is_for_all, args: args[1..].to_vec() };
                    if stage.instrs.is_empty() {
                        stage.asks.push(ask);
                    } else {
                        stages.push(Stretch { asks: vec![ask], instrs: Vec::new() });
                    }
                    next_ask = following_ask();
                }
            }
            if !self.last_use.contains_key(&Home::Task(index)) {
                self.give_back(index);
            }
        }
        let copies = self.stores(lowered);
        stages.last_mut().expect("there is a stage").instrs.extend(copies);
        let observed = lowered.observed.iter().map(|&slot| self.col(slot)).collect();
        (0..self.results.len()).for_each(|index| self.give_back(index));
        let fixed = self.layout.fixed.iter();
        let constants = fixed.filter_map(|(slot, &col)| Some((col, slot.constant()?))).collect();
        MachineCode {
            stages,
            observed,
            constants,
            checks: lowered.checks.clone(),
            jit: Default::default(),
        }
    }

    /// Dice of one size that are rolled one after another get columns that lie end to end.
    fn lay_out_dice(&mut self, tasks: &[(LoweredOp, Width)], first: usize) {
        let sides = |(task, width): &(LoweredOp, Width)| match task {
            LoweredOp::Ask(kind, _) => kind.paired_sides(*width),
            LoweredOp::Compute(..) => None,
        };
        let first_sides = sides(&tasks[first]);
        if first_sides.is_none()
            || tasks[..first].last().is_some_and(|before| sides(before) == first_sides)
        {
            return;
        }
        let count =
            tasks[first..].iter().take_while(|task| sides(task) == first_sides).count() as u32;
        if count > 1 {
            let (start, each) = (self.layout.lines, Width::Byte.lines() as u32);
            self.layout.lines += count * each + 1;
            let columns = (0..count).map(|nth| Col { at: start + nth * each, width: Width::Byte });
            self.layout.scratch[Width::Byte as usize].extend(columns.rev());
        }
    }

    /// The stores that were not made in place. One var's old value may be another's new
    /// one, so those go by way of a spare column.
    fn stores(&mut self, lowered: &Lowered) -> Vec<Instr> {
        let copy = |to, from, is_kept| Instr {
            kernel: Kernel::Convert(Signedness::Any),
            to,
            args: smallvec![from],
            is_kept,
        };
        let (mut saves, mut copies) = (Vec::new(), Vec::new());
        for &(var, slot) in &lowered.stores {
            let (to, mut from) = (self.layout.var(var), self.col(slot));
            if matches!(slot.home, Home::Var(_)) && to != from {
                let spare = self.result(self.results.len(), slot.width, None);
                saves.push(copy(spare, from, false));
                from = spare;
            }
            copies.extend((to != from).then(|| copy(to, from, true)));
        }
        saves.extend(copies);
        saves
    }

    fn col(&mut self, slot: Slot) -> Col {
        match slot.home {
            Home::Task(index) => self.results[index],
            _ => self.layout.place(slot),
        }
    }

    /// A result goes straight to the var that it is stored in, if the old value is done with.
    fn result(&mut self, index: usize, width: Width, var: Option<VarId>) -> Col {
        let is_free =
            |&var: &VarId| self.last_use.get(&Home::Var(var)).is_none_or(|&at| at <= index);
        let var = var.filter(is_free);
        let col = match var {
            Some(var) => self.layout.var(var),
            None => {
                self.layout.scratch[width as usize].pop().unwrap_or_else(|| self.layout.grow(width))
            }
        };
        self.results.push(col);
        self.borrowed.push(var.is_none());
        col
    }

    fn release(&mut self, task: &LoweredOp, index: usize) {
        for arg in task.args() {
            if let (Home::Task(source), true) = (arg.home, self.last_use[&arg.home] == index) {
                self.give_back(source);
            }
        }
    }

    fn give_back(&mut self, index: usize) {
        if std::mem::take(&mut self.borrowed[index]) {
            let col = self.results[index];
            self.layout.scratch[col.width as usize].push(col);
        }
    }
}
