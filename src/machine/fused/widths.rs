//! Moves values between columns and registers, and from one width to another.
//!
//! Packing and unpacking work within each block. So with two blocks, either every conversion swaps
//! the middle quarters, or wide values stay *unpacked* in registers, and are put in order only
//! on their way from and to memory. An unpacked part holds some of the first 16 lanes in its low
//! half, and as many of the last 16 in its high half.

use rustc_hash::FxHashSet;

use super::expand::Expander;
use super::vector::VectorOp::*;
use super::vector::{BLOCK, VectorValue};
use crate::machine::code::{Col, Instr, Kernel, Signedness, Width};

/// Whether keeping wide values unpacked takes fewer instructions.
pub fn gains_by_unpacking(instrs: &[Instr], is_fixed: impl Fn(&Col) -> bool) -> bool {
    let (mut swaps, mut moves, mut known) = (0, 0, FxHashSet::default());
    for instr in instrs {
        if matches!(instr.kernel, Kernel::Convert(_)) && instr.args[0].width != instr.to.width {
            swaps += instr.args[0].width.min(instr.to.width).bytes();
        }
        for col in instr.args.iter().filter(|col| col.width > Width::Byte && !is_fixed(col)) {
            moves += if known.insert(*col) { col.width.bytes() } else { 0 };
        }
        if instr.to.width > Width::Byte {
            known.insert(instr.to);
            moves += if instr.is_kept { instr.to.width.bytes() } else { 0 };
        }
    }
    moves < swaps
}

impl Expander<'_> {
    /// A part of a column that this loop has not written to.
    pub fn fetch(&mut self, col: Col, part: usize) -> VectorValue {
        let parts = col.width.bytes();
        if !self.is_unpacked || parts == 1 {
            return self.load(self.address(col, part));
        }
        let vectors =
            [part / 2, (parts + part) / 2].map(|vector| self.load(self.address(col, vector)));
        self.step(Blocks { is_high: part % 2 == 1 }, &vectors)
    }

    pub fn keep(&mut self, col: Col, parts: &[VectorValue]) {
        let pairs = parts.as_chunks::<2>().0;
        for (nth, &part) in parts.iter().enumerate() {
            let vector = match self.is_unpacked && parts.len() > 1 {
                true => {
                    self.step(Blocks { is_high: nth >= pairs.len() }, &pairs[nth % pairs.len()])
                }
                false => part,
            };
            self.store(vector, self.address(col, nth));
        }
    }

    pub fn convert(&mut self, from: Col, sign: Signedness, to: Width, part: usize) -> VectorValue {
        if from.width == to {
            // A real copy, since the column that it is in may be written before it is used.
            let value = self.read(from, part);
            return self.fresh(Copy, &[value]);
        }
        if from.width > to {
            let halves = [2 * part, 2 * part + 1].map(|half| self.read(from, half));
            let packed = self.step(Pack { to }, &halves);
            return self.swapped(packed);
        }
        let (narrow, zero) = (self.read(from, part / 2), self.splat(0, Width::Byte));
        let narrow = self.swapped(narrow);
        let signs = match sign {
            Signedness::Flag => narrow,
            Signedness::NotNegative => zero,
            Signedness::Any => self.step(Greater(from.width), &[zero, narrow]),
        };
        self.step(Interleave { of: from.width, is_high: part % 2 == 1 }, &[narrow, signs])
    }

    fn swapped(&mut self, value: VectorValue) -> VectorValue {
        if self.is_unpacked || self.bytes == BLOCK {
            value
        } else {
            self.step(SwapMiddle, &[value])
        }
    }
}
