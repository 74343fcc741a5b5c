//! Keeps a branch of a step that is being flattened, as a region that its lanes play apart.
//!
//! A region reads and writes the state itself. So whatever it may touch is stored before it, and
//! whatever it may change is loaded anew after it.

use itertools::Itertools;

use super::node::TRUE;
use super::recorder::Recorder;
use super::state::SeenRow;
use super::{Node, Ref, VarId};

pub(super) struct OpenRegion {
    guard: Ref,
    written: Vec<VarId>,
    /// Each array that it touches, and what had been seen of that before.
    arrays: Vec<(usize, Vec<SeenRow>)>,
}

impl Recorder {
    /// For the trials of `guard`. `nodes` are those of the tape that are to be played in it.
    pub fn open_region(&mut self, guard: Ref, nodes: &[Node]) -> OpenRegion {
        let mut is_written = vec![false; self.vars.len()];
        nodes.iter().flat_map(|node| node.op.writes()).for_each(|&var| is_written[var] = true);
        let written = is_written.into_iter().positions(|is_written| is_written).collect_vec();
        let touched =
            nodes.iter().filter_map(|it| it.op.reads().first().or(it.op.writes().first()));
        let touched = touched.filter_map(|&var| Some(self.vars[var].row?.0)).unique().collect_vec();
        for &array in &touched {
            self.settle(array);
            self.arrays[array].array.clone().vars.iter().for_each(|&var| self.store(var));
        }
        written.iter().for_each(|&var| self.store(var));
        let arrays = touched.into_iter().map(|at| (at, self.arrays[at].seen.clone())).collect();
        self.open_branch(guard);
        self.guards.push(TRUE);
        OpenRegion { guard, written, arrays }
    }

    /// Each of `results` is a value for its trials and one for the others, and becomes one value.
    pub fn close_region(&mut self, region: OpenRegion, results: &[[Ref; 2]]) -> Vec<Ref> {
        let OpenRegion { guard, written, arrays } = region;
        arrays.iter().for_each(|&(array, _)| self.settle(array));
        for var in written {
            self.store(var);
            self.forget(var);
        }
        let enter = *self.open.last().expect("the region is open");
        self.guards.pop();
        self.close_branch();
        let (mut pairs, mut kept) = (results.to_vec(), Vec::new());
        for (array, before) in arrays {
            let after = std::mem::take(&mut self.arrays[array].seen);
            for seen in before {
                let same = after.iter().find(|it| (it.index, it.rows) == (seen.index, seen.rows));
                pairs.extend(same.map(|inside| [inside.value, seen.value]));
                kept.extend(same.map(|_| (array, seen)));
            }
        }
        // The machine wants the merges next to the region, and the selects after them.
        let merge = |&[inside, outside]: &[Ref; 2]| {
            (!self.is_in_scope(inside)).then(|| self.merge(enter, inside, outside))
        };
        let merges = pairs.iter().map(merge).collect_vec();
        let each = merges.into_iter().zip(pairs);
        let mut merged = each
            .map(|(merge, [inside, outside])| {
                merge.unwrap_or_else(|| self.select(guard, inside, outside))
            })
            .collect_vec();
        for ((array, seen), value) in kept.into_iter().zip(merged.split_off(results.len())) {
            self.arrays[array].seen.push(SeenRow { value, ..seen });
        }
        merged
    }
}
