//! Where the vars, the constants and the spare columns of a recording lie in memory.

use bytemuck::cast;
use rustc_hash::FxHashMap;

use super::allocate::allocate;
use super::code::{Col, MachineCode, Width};
use super::lower::{Home, Slot, lower};
use super::schedule::schedule;
use super::{CacheLine, Memory, Simd};
use crate::program::{Op, Program, Span, VarId};

/// The memory map that all the programs of one recording share.
pub struct MemoryMap {
    simd: Simd,
    vars: Vec<(Span, Width)>,
    lines: u32,
    /// Vars, constants and tables.
    fixed: FxHashMap<Slot, Col>,
    /// Columns for passing results, by width. None is in use between programs.
    pub(super) scratch: [Vec<Col>; 3],
}

impl MemoryMap {
    pub fn new(spans: &[Span], simd: Simd) -> Self {
        let (fixed, scratch) = Default::default();
        let vars = spans.iter().map(|&span| (span, Width::of(span))).collect();
        Self { simd, vars, lines: 0, fixed, scratch }
    }

    /// Lays each array that `step` goes straight into end to end, at one width. It comes first.
    pub fn with_arrays_of(mut self, step: Option<&Program>) -> Self {
        for node in step.iter().flat_map(|step| &step.nodes) {
            let (Op::Read(rows) | Op::Write(rows)) = &node.op else { continue };
            let (vars, first) = (&rows.array.vars, rows.array.vars[0]);
            if !self.fixed.contains_key(&Slot { home: Home::Var(first), width: self.vars[first].1 })
            {
                let width =
                    vars.iter().fold(Width::Byte, |widest, &var| widest.max(self.vars[var].1));
                for &var in vars {
                    self.vars[var].1 = width;
                    self.var(var);
                }
            }
        }
        self
    }

    pub fn var(&mut self, var: VarId) -> Col {
        self.place(Slot { home: Home::Var(var), width: self.vars[var].1 })
    }

    /// Those of all the vars that have been given one, in no order.
    pub fn var_columns(&self) -> Vec<Col> {
        let vars = self.fixed.iter().filter(|(slot, _)| matches!(slot.home, Home::Var(_)));
        vars.map(|(_, &col)| col).collect()
    }

    pub fn compile(&mut self, program: &Program) -> MachineCode {
        let lowered = lower(program, &self.vars, false);
        allocate(self, &lowered, &Vec::from_iter(0..lowered.tasks.len()))
    }

    /// For the one program that plays trials on. Its caller must report each new trial to
    /// [`Memory::forget_rows`], and in lanes that aren't playing its searches may find nothing.
    /// Its rolls may be made in any order.
    pub fn compile_step(&mut self, program: &Program) -> MachineCode {
        let lowered = lower(program, &self.vars, true);
        allocate(self, &lowered, &schedule(&lowered))
    }

    /// Memory for the programs compiled so far.
    pub fn memory(&self) -> Memory {
        let mut memory = Memory::new(self.lines as usize, self.simd.level());
        for (slot, &col) in &self.fixed {
            let start = match slot.home {
                Home::Var(var) => Slot { home: Home::Const(self.vars[var].0.least), ..*slot },
                _ => *slot,
            };
            memory.column_mut(col).fill(start.constant().expect("results have no fixed place"));
        }
        memory
    }

    /// The columns that never change, each with the line that fills it.
    pub(super) fn constants(&self) -> FxHashMap<Col, CacheLine> {
        self.fixed.iter().filter_map(|(slot, &col)| Some((col, slot.constant()?))).collect()
    }

    /// The next `count` spare columns of bytes will lie end to end.
    pub(super) fn line_up(&mut self, count: u32) {
        let (start, each) = (self.lines, Width::Byte.lines() as u32);
        self.lines += count * each + 1;
        let columns = (0..count).map(|nth| Col { at: start + nth * each, width: Width::Byte });
        self.scratch[Width::Byte as usize].extend(columns.rev());
    }

    pub(super) fn place(&mut self, slot: Slot) -> Col {
        if let Some(&col) = self.fixed.get(&slot) {
            return col;
        }
        let col = self.grow(slot.width);
        self.fixed.insert(slot, col);
        col
    }

    pub(super) fn grow(&mut self, width: Width) -> Col {
        let at = self.lines;
        self.lines += width.stride() as u32;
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
