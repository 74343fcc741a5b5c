//! Spells out the kernels that go across rows. In a crowd, they are most of the work.

use super::expand::Expander;
use super::vector::VectorOp::*;
use super::vector::VectorValue;
use crate::machine::Width;

/// A long search takes this many rows at a time, which leaves it just enough registers.
const BLOCK: usize = 5;

impl Expander<'_> {
    pub fn pick(&mut self, width: Width, args: &[VectorValue], is_within: bool) -> VectorValue {
        let (mut index, runs) = (args[0], args[2..].as_chunks().0);
        let ends: Vec<i32> = runs.iter().map(|&[before, _]| self.number(before, width)).collect();
        let rows = (ends[ends.len() - 1] - ends[0]) as usize + 2;
        // A chain takes two instructions for each run. A tree takes one, if runs are short.
        if runs.len() < 8 || 2 * rows > 3 * runs.len() {
            return runs.iter().fold(args[1], |lower, &[before, row]| {
                let reached = self.fresh(Greater(width), &[index, before]);
                self.fresh(Blend, &[lower, row, reached])
            });
        }
        let run_of = |row: usize| ends.partition_point(|&end| end < ends[0] + row as i32);
        let leaves: Vec<VectorValue> = (0..rows).map(|row| args[1 + 2 * run_of(row)]).collect();
        if !is_within {
            let last = self.splat(ends[0] + rows as i32 - 1, width);
            index = self.step(Max(width), &[index, runs[0][0]]);
            index = self.step(Min(width), &[index, last]);
        }
        if ends[0] != 0 {
            index = self.step(Sub(width), &[index, runs[0][0]]);
        }
        self.tree(width, index, &leaves)
    }

    /// Each bit of the index chooses between two halves.
    fn tree(&mut self, width: Width, index: VectorValue, leaves: &[VectorValue]) -> VectorValue {
        if leaves.iter().all(|&leaf| leaf == leaves[0]) {
            return leaves[0];
        }
        let half = leaves.len().next_power_of_two() / 2;
        let [low, high] =
            [&leaves[..half], &leaves[half..]].map(|part| self.tree(width, index, part));
        let bit = self.splat(half as i32, width);
        let masked = self.step(And, &[index, bit]);
        let is_set = self.step(Equal(width), &[masked, bit]);
        self.fresh(Blend, &[low, high, is_set])
    }

    /// The row and its key. As in the interpreter, that is the first row furthest behind.
    pub fn first_after(
        &mut self,
        width: Width,
        args: &[VectorValue],
        gated: bool,
    ) -> [VectorValue; 2] {
        let after = args[0];
        let rows: Vec<&[VectorValue]> = args[1..].chunks(1 + usize::from(gated)).collect();
        let (mut found, max) = (self.splat(0, width), MaxUnsigned(width));
        let block = if rows.len() > 2 * BLOCK { BLOCK } else { 1 };
        // How far behind each row of the best block is, but for its last.
        let (mut furthest, mut best) = (None, Vec::new());
        for (start, rows) in (0..).step_by(block).zip(rows.chunks(block)) {
            let values: Vec<VectorValue> =
                rows.iter().map(|&row| self.behind(width, after, row)).collect();
            let most =
                values[1..].iter().fold(values[0], |most, &next| self.step(max, &[most, next]));
            let Some(before) = furthest.replace(most) else {
                best = values[..block - 1].to_vec();
                continue;
            };
            let further = self.step(max, &[before, most]);
            let same = self.step(Equal(width), &[further, before]);
            let start = self.splat(start, width);
            let candidate = self.step(AndNot, &[same, start]);
            (found, furthest) = (self.step(Max(width), &[found, candidate]), Some(further));
            for (best, &value) in best.iter_mut().zip(&values) {
                *best = self.step(Blend, &[value, *best, same]);
            }
        }
        let furthest = furthest.expect("there is a row");
        if block > 1 {
            let mut within = self.splat(block as i32 - 1, width);
            for (offset, &behind) in best.iter().enumerate().rev() {
                let is_it = self.step(Equal(width), &[behind, furthest]);
                let offset = self.splat(offset as i32, width);
                within = self.step(Blend, &[within, offset, is_it]);
            }
            found = self.step(Add(width), &[found, within]);
        }
        [found, self.step(Sub(width), &[after, furthest])]
    }

    fn behind(&mut self, width: Width, after: VectorValue, row: &[VectorValue]) -> VectorValue {
        let behind = self.step(Sub(width), &[after, row[0]]);
        row.get(1).map_or(behind, |&gate| self.step(Gate(width), &[behind, gate]))
    }
}
