//! The kernels, for every instruction set. All must be inlined to get its instructions.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x64, i16x32, i32x16, u8x64};

use super::code::{Col, Instr, Kernel, Width};
use super::{CacheLine, Lanes, Memory, dispatch, load, shuffles, store};

/// Gives the first check that failed.
#[inline(never)]
pub fn run(instrs: &[Instr], memory: &mut Memory) -> Option<u32> {
    let lines = memory.lines_in_use();
    dispatch!(memory.level, simd => run_with(simd, instrs, memory.cells(), lines))
}

#[inline(always)]
fn run_with<S: Simd>(
    simd: S,
    instrs: &[Instr],
    cells: &[Cell<CacheLine>],
    lines: usize,
) -> Option<u32> {
    let mut rest = instrs;
    while let [instr, later @ ..] = rest {
        let key = match later {
            [next, ..] if finds_key_of(instr, next) => Some(next.to),
            _ => None,
        };
        rest = &later[usize::from(key.is_some())..];
        let work = ColumnWork { simd, cells, lines, instr, args: instr.args.as_slice(), key };
        match (instr.kernel, instr.to.width) {
            (Kernel::Convert(_), _) => work.convert(),
            (Kernel::Check(_), _) if work.check() => {}
            (Kernel::Check(failed), _) => return Some(failed),
            (Kernel::Lookup, _) if shuffles(simd.level()) => work.lookup(),
            (Kernel::Lookup, _) => work.lookup_by_steps(),
            (Kernel::Halve(times), _) => work.halve(times),
            (Kernel::Div, _) => work.divide(),
            (Kernel::LongDiv, _) => work.divide_long(),
            (_, Width::Byte) => work.lanewise::<i8x64<S>>(Width::Byte),
            (_, Width::Short) => work.lanewise::<i16x32<S>>(Width::Short),
            (_, Width::Int) => work.lanewise::<i32x16<S>>(Width::Int),
        }
    }
    None
}

/// One pass finds both a row and its key.
#[inline(always)]
fn finds_key_of(search: &Instr, next: &Instr) -> bool {
    matches!(search.kernel, Kernel::FirstAfter { gated } if next.kernel == Kernel::KeyAfter { gated })
        && search.args == next.args
}

#[derive(Clone, Copy)]
struct ColumnWork<'a, S> {
    simd: S,
    cells: &'a [Cell<CacheLine>],
    /// Those in use, of a column of bytes.
    lines: usize,
    instr: &'a Instr,
    args: &'a [Col],
    /// Where a search puts its key, if that is wanted too.
    key: Option<Col>,
}

impl<'a, S: Simd> ColumnWork<'a, S> {
    #[inline(always)]
    fn column(self, col: Col, width: Width) -> &'a [Cell<CacheLine>] {
        &self.cells[col.at as usize..][..self.lines * width.bytes()]
    }

    #[inline(always)]
    fn arg(self, index: usize, width: Width) -> &'a [Cell<CacheLine>] {
        self.column(self.args[index], width)
    }

    #[inline(always)]
    fn read<V: Bytes<Bytes = u8x64<S>>>(self, cell: &Cell<CacheLine>) -> V {
        load(self.simd, &cell.get())
    }

    #[inline(always)]
    fn lanewise<V: Lanes<S>>(self, width: Width) {
        let (to, a, b) =
            (self.column(self.instr.to, width), self.arg(0, width), self.arg(1, width));
        macro_rules! each_line {
            (|$a:ident, $b:ident| $result:expr) => {
                for line in 0..to.len() {
                    let ($a, $b): (V, V) = (self.read(&a[line]), self.read(&b[line]));
                    to[line].set(store($result));
                }
            };
        }
        match self.instr.kernel {
            Kernel::Add => each_line!(|a, b| a + b),
            Kernel::Sub => each_line!(|a, b| a - b),
            Kernel::Mul => each_line!(|a, b| a * b),
            Kernel::Min => each_line!(|a, b| a.min(b)),
            Kernel::Max => each_line!(|a, b| a.max(b)),
            Kernel::And => each_line!(|a, b| a & b),
            Kernel::Or => each_line!(|a, b| a | b),
            Kernel::AndNot => each_line!(|a, b| !a & b),
            Kernel::Greater => each_line!(|a, b| a.simd_gt(b).to_vector()),
            Kernel::Equal => each_line!(|a, b| a.simd_eq(b).to_vector()),
            Kernel::Select => {
                let no = self.arg(2, width);
                for line in 0..to.len() {
                    let (flag, yes): (V, V) = (self.read(&a[line]), self.read(&b[line]));
                    to[line].set(store(flag & yes | !flag & self.read::<V>(&no[line])));
                }
            }
            Kernel::SelectEqual => {
                let (yes, no) = (self.arg(2, width), self.arg(3, width));
                for line in 0..to.len() {
                    let is_equal = self.read::<V>(&a[line]).simd_eq(self.read::<V>(&b[line]));
                    let (yes, no): (V, V) = (self.read(&yes[line]), self.read(&no[line]));
                    to[line].set(store(Select::<V>::select(is_equal, yes, no)));
                }
            }
            Kernel::Pick { .. } => self.pick::<V>(width),
            Kernel::FirstAfter { gated: true } | Kernel::KeyAfter { gated: true } => {
                self.first_after::<V, 2>(width)
            }
            Kernel::FirstAfter { .. } | Kernel::KeyAfter { .. } => self.first_after::<V, 1>(width),
            _ => unreachable!("it has a function of its own"),
        }
    }

    #[inline(always)]
    fn at<V: Lanes<S>>(self, col: Col, line: usize) -> V {
        self.read(&self.cells[col.at as usize + line])
    }

    #[inline(always)]
    fn pick<V: Lanes<S>>(self, width: Width) {
        let args = self.args;
        for (line, to) in self.column(self.instr.to, width).iter().enumerate() {
            let (index, mut value): (V, V) = (self.at(args[0], line), self.at(args[1], line));
            for [before, row] in args[2..].as_chunks().0 {
                let reached = index.simd_gt(self.at::<V>(*before, 0));
                value = Select::<V>::select(reached, self.at(*row, line), value);
            }
            to.set(store(value));
        }
    }

    /// Subtracting wraps round, so the next key above is the furthest behind, and shut rows
    /// count as not behind at all.
    #[inline(always)]
    fn first_after<V: Lanes<S>, const EACH_ROW: usize>(self, width: Width) {
        let (args, to) = (self.args, self.column(self.instr.to, width));
        let (rows, gives_row) = (
            args[1..].as_chunks::<EACH_ROW>().0,
            matches!(self.instr.kernel, Kernel::FirstAfter { .. }),
        );
        let zero: V = load(self.simd, &CacheLine([0; 64]));
        // Rows are counted back from the last, one for each that is no further behind.
        let mut last = !zero;
        for _ in rows {
            last -= !zero;
        }
        for (line, to) in to.iter().enumerate() {
            let after: V = self.at(args[0], line);
            let (mut furthest, mut back) = (zero, zero - !zero);
            for row in rows {
                let mut behind = after - self.at::<V>(row[0], line);
                if let Some(&gate) = row.get(1) {
                    behind &= self.at::<V>(gate, line).simd_gt(zero).to_vector();
                }
                let further = furthest.cast_unsigned().max(behind.cast_unsigned()).cast_signed();
                let further = V::from_bytes(further.to_bytes());
                back = (back + !zero) & further.simd_eq(furthest).to_vector();
                furthest = further;
            }
            to.set(store(if gives_row { last + back } else { after - furthest }));
            if let Some(key) = self.key {
                self.cells[key.at as usize + line].set(store(after - furthest));
            }
        }
    }

    #[inline(always)]
    fn check(self) -> bool {
        let flags = self.args[0];
        let mut strayed = u8x64::splat(self.simd, 0);
        for line in self.column(flags, flags.width) {
            strayed |= self.read::<u8x64<S>>(line);
        }
        strayed.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn convert(self) {
        let (to, from) = (self.instr.to, self.args[0]);
        let (out, source) = (self.column(to, to.width), self.column(from, from.width));
        macro_rules! widen {
            ($narrow:ident) => {
                for ([low, high], line) in out.as_chunks().0.iter().zip(source) {
                    let halves = self.read::<$narrow<S>>(line).widen();
                    low.set(store(halves.0));
                    high.set(store(halves.1));
                }
            };
        }
        macro_rules! narrow {
            ($wide:ident) => {
                for (line, [low, high]) in out.iter().zip(source.as_chunks().0) {
                    line.set(store(self.read::<$wide<S>>(low).saturating_narrow(self.read(high))));
                }
            };
        }
        match (from.width, to.width) {
            (Width::Byte, Width::Short) => widen!(i8x64),
            (Width::Short, Width::Int) => widen!(i16x32),
            (Width::Short, Width::Byte) => narrow!(i16x32),
            (Width::Int, Width::Short) => narrow!(i32x16),
            _ => {
                for (to, from) in out.iter().zip(source) {
                    to.set(from.get());
                }
            }
        }
    }

    #[inline(always)]
    fn lookup(self) {
        let table: i8x64<S> = self.at(self.args[1], 0);
        for (to, index) in
            self.column(self.instr.to, Width::Byte).iter().zip(self.arg(0, Width::Byte))
        {
            to.set(store(table.swizzle_dyn_within_blocks(self.read::<u8x64<S>>(index))));
        }
    }

    /// Adds up the steps between neighbouring entries, of which most tables have few.
    #[inline(always)]
    fn lookup_by_steps(self) {
        let table = self.cells[self.args[1].at as usize].get().0.map(u8::cast_signed);
        let (mut steps, mut count) = ([(0, 0); 16], 0);
        for entry in 0..15 {
            steps[count] = (entry as i8, table[entry + 1].wrapping_sub(table[entry]));
            count += usize::from(steps[count].1 != 0);
        }
        for (to, index) in
            self.column(self.instr.to, Width::Byte).iter().zip(self.arg(0, Width::Byte))
        {
            let (index, mut value) =
                (self.read::<i8x64<S>>(index), i8x64::splat(self.simd, table[0]));
            for &(entry, step) in &steps[..count] {
                value += index.simd_gt(entry).to_vector() & step;
            }
            to.set(store(value));
        }
    }

    /// Shifts whole ints, and then clears what has come in from the next lane.
    #[inline(always)]
    fn halve(self, times: u8) {
        let width = self.instr.to.width;
        let kept = i32x16::splat(self.simd, width.repeated(width.most() >> times));
        for (to, from) in self.column(self.instr.to, width).iter().zip(self.arg(0, width)) {
            to.set(store(self.read::<i32x16<S>>(from) >> u32::from(times) & kept));
        }
    }

    #[inline(always)]
    fn divide(self) {
        for (line, to) in self.column(self.instr.to, Width::Int).iter().enumerate() {
            let a: f32x16<S> = self.at::<i32x16<S>>(self.args[0], line).to_float();
            let b: f32x16<S> = self.at::<i32x16<S>>(self.args[1], line).max(1).to_float();
            to.set(store((a / b).to_int::<i32x16<S>>()));
        }
    }

    fn divide_long(self) {
        for (line, to) in self.column(self.instr.to, Width::Int).iter().enumerate() {
            let [a, b] = [0, 1].map(|arg| self.arg(arg, Width::Int)[line].get());
            let [a, b]: [[i32; 16]; 2] = bytemuck::cast([a, b]);
            to.set(bytemuck::cast::<[i32; 16], _>(std::array::from_fn(|i| a[i] / b[i].max(1))));
        }
    }
}
