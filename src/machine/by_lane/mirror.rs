//! A copy of some rows of bytes in which each lane's lie side by side.
//!
//! In columns, every row of a lane is in another cache line, and a crowd has more of them than
//! the cache holds. Here the next row is in the same line as the last.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{RowMap, Shorts, WrittenRows};
use crate::machine::store::Store;
use crate::machine::{Bits, CacheLine, Col, LANES, LaneSet, Memory, each_lane};

const LINE: usize = size_of::<CacheLine>();

pub struct Mirror {
    columns: Vec<Col>,
    /// None if nothing writes to them.
    map: Option<RowMap>,
    /// After a lane's rows, zeros fill up its lines.
    copy: Store,
    lines_each: usize,
    /// The lanes whose copy is that of an earlier trial.
    pub stale: Bits,
}

impl Mirror {
    pub fn new(columns: &[Col], are_written: bool) -> Self {
        // An odd number keeps the same row of different lanes in different cache sets.
        let lines_each = columns.len().div_ceil(LINE) | 1;
        let (copy, map) =
            (Store::zeroed(LANES * lines_each), are_written.then(|| RowMap::new(columns)));
        Self { columns: columns.to_vec(), map, copy, lines_each, stale: LaneSet::ALL.bits }
    }

    /// Copies the stale lanes, and returns them.
    #[inline(never)]
    pub fn refresh(&mut self, memory: &Memory) -> Bits {
        let (stale, each) = (std::mem::take(&mut self.stale), self.lines_each * LINE);
        let (from, to) =
            (cast_slice::<_, i8>(&memory.lines), cast_slice_mut::<_, i8>(&mut self.copy));
        each_lane(&stale, |lane| {
            for (copy, col) in to[lane * each..].iter_mut().zip(&self.columns) {
                *copy = from[col.at as usize * LINE + lane];
            }
        });
        stale
    }

    /// Passes on each write that is to one of its rows, with that row.
    #[inline(always)]
    pub fn hear(&mut self, writes: &[WrittenRows], mut pass_on: impl FnMut(&WrittenRows, usize)) {
        let Some(map) = &self.map else { return };
        let (copy, each) = (cast_slice_mut(&mut self.copy), self.lines_each * LINE);
        for write in writes {
            if let Some(row) = map.row(write.col) {
                copy[write.lane * each + row] = write.value as i8;
                pass_on(write, row);
            }
        }
    }

    /// Gives each lane what its row holds.
    #[inline(never)]
    pub fn read(&self, rows: &Shorts, to: &mut [i8]) {
        let (copy, each, to) =
            (cast_slice::<_, i8>(&self.copy), self.lines_each * LINE, &mut to[..LANES]);
        // The shorter this loop is, the more of its waits for memory overlap.
        for lane in 0..LANES {
            to[lane] = copy[lane * each + rows[lane] as usize];
        }
    }

    #[inline(always)]
    pub fn lines(&self, lane: usize) -> &[CacheLine] {
        &self.copy[lane * self.lines_each..][..self.lines_each]
    }
}
