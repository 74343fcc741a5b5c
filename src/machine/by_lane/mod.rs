//! Work on a crowd's rows that goes lane by lane, straight to the row that each one means.
//!
//! A kernel goes through every row for many lanes at once. That is faster only while rows are few
//! enough for a byte to number them.

mod lowest;
mod mirror;
mod order;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use lowest::Lowest;
use mirror::Mirror;
use order::SortedRows;

use super::{
    Ask, Bits, CacheLine, Col, LANES, LINES, LaneSet, Memory, Width, bits_of_shorts, dispatch,
    each_lane, load,
};

/// The rows that a byte can number.
pub const BYTE_ROWS: usize = 128;
/// With a wider index, a kernel is faster for fewer rows than this.
pub const FEWEST_ROWS: usize = 16;

type Shorts = [i16; LANES];

/// The comments list the arguments. An index, the key to come after and the results of a search
/// are shorts. Rows that are read or written are as wide as the result.
#[derive(Clone, Copy, Debug)]
pub enum LaneWork {
    /// Index, then the rows from `first` on. An index past either end gives the row at that end.
    Read { first: i16 },
    /// Index, value, then the rows from `first` on. An index past either end changes none.
    /// The result means nothing.
    Write { first: i16 },
    /// As [`crate::program::Op::FirstAfter`], for keys that stay the same through a trial, and are
    /// below `keys`.
    Next { keys: usize },
    /// Rows of bytes that only writes change. It gives the first with the lowest value above 0.
    Lowest,
    /// The row that the search just before found. It gives the key or value.
    Key,
}

/// How a step changes a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnChange {
    Never,
    /// Only by [`LaneWork::Write`].
    ByWrites,
    Anyhow,
}

#[derive(Clone, Copy, Debug)]
pub struct ByLane {
    pub work: LaneWork,
    /// Its own number in the program.
    pub number: usize,
    /// Of the rows that it reads, or their gates. Unless that is anyhow, a column that is written to
    /// is among them only once.
    pub change: ColumnChange,
}

/// What is kept from one step to the next.
#[derive(Default)]
pub struct Indexes {
    /// Each with the number of the work that keeps it.
    each: Vec<(usize, Index)>,
    keys_found: Vec<i16>,
    writes: Vec<WrittenRows>,
}

enum Index {
    Mirror(Box<Mirror>),
    Order(Box<SortedRows>),
    Lowest(Box<Lowest>),
}

struct WrittenRows {
    lane: usize,
    col: Col,
    value: i32,
    old: i32,
}

/// Which of some rows each column is.
struct RowMap(Vec<Option<u16>>);

impl RowMap {
    fn new(rows: &[Col]) -> Self {
        let mut map = vec![None; rows.iter().map(|&col| Self::place(col) + 1).max().unwrap_or(0)];
        (0..).zip(rows).for_each(|(row, &col)| map[Self::place(col)] = Some(row));
        Self(map)
    }

    /// No two columns begin within a column's length of each other.
    #[inline(always)]
    fn place(col: Col) -> usize {
        col.at as usize / LINES
    }

    #[inline(always)]
    fn row(&self, col: Col) -> Option<usize> {
        self.0.get(Self::place(col))?.map(usize::from)
    }
}

impl Index {
    fn new(ByLane { work, change, .. }: ByLane, ask: &Ask) -> Self {
        match work {
            LaneWork::Next { keys } => {
                Self::Order(SortedRows::new(ask, keys, change < ColumnChange::Anyhow).into())
            }
            LaneWork::Lowest => Self::Lowest(Lowest::new(&ask.args).into()),
            _ => Self::Mirror(Mirror::new(&ask.args[1..], change > ColumnChange::Never).into()),
        }
    }

    fn stale(&mut self) -> &mut Bits {
        match self {
            Self::Mirror(mirror) => &mut mirror.stale,
            Self::Order(order) => &mut order.stale,
            Self::Lowest(lowest) => &mut lowest.mirror.stale,
        }
    }

    #[inline(never)]
    fn hear(&mut self, writes: &[WrittenRows]) {
        match self {
            Self::Mirror(mirror) => mirror.hear(writes, |_, _| {}),
            Self::Order(order) => order.hear(writes),
            Self::Lowest(lowest) => lowest.hear(writes),
        }
    }
}

impl Memory {
    /// New trials begin in these lanes, so what is kept of their rows is out of date.
    pub fn forget_rows(&mut self, lanes: &LaneSet) {
        for (_, index) in &mut self.indexes.each {
            index.stale().iter_mut().zip(lanes.bits).for_each(|(stale, word)| *stale |= word);
        }
    }

    #[inline(never)]
    pub(super) fn by_lane(&mut self, task: ByLane, ask: &Ask) {
        let mut indexes = std::mem::take(&mut self.indexes);
        let Indexes { each, keys_found, writes } = &mut indexes;
        match task.work {
            LaneWork::Write { first } => {
                self.write_rows(first, ask, writes);
                each.iter_mut().for_each(|(_, index)| index.hear(writes));
            }
            LaneWork::Key => self.put(ask.to, keys_found),
            LaneWork::Read { first }
                if task.change == ColumnChange::Anyhow || ask.to.width != Width::Byte =>
            {
                for (lane, &row) in self.rows_meant(first, ask).iter().enumerate() {
                    self.set(ask.to, lane, self.get(ask.args[1 + row as usize], lane));
                }
            }
            work => {
                let at =
                    each.iter().position(|index| index.0 == task.number).unwrap_or_else(|| {
                        each.push((task.number, Index::new(task, ask)));
                        each.len() - 1
                    });
                self.consult(&mut each[at].1, work, ask, keys_found);
            }
        }
        self.indexes = indexes;
    }

    fn consult(&mut self, index: &mut Index, work: LaneWork, ask: &Ask, keys_found: &mut Vec<i16>) {
        let [rows, keys] = match (index, work) {
            (Index::Mirror(mirror), LaneWork::Read { first }) => {
                mirror.refresh(self);
                let rows = self.rows_meant(first, ask);
                return mirror.read(&rows, cast_slice_mut(self.column_mut(ask.to)));
            }
            (Index::Mirror(_), _) => unreachable!("only a read has a mirror alone"),
            (Index::Order(order), _) => order.search(self, ask),
            (Index::Lowest(lowest), _) => lowest.search(self),
        };
        self.put(ask.to, rows);
        keys[..].clone_into(keys_found);
    }

    /// Of a read, counted from `first`.
    fn rows_meant(&self, first: i16, ask: &Ask) -> Shorts {
        let (mut rows, last) = (*self.shorts(ask.args[0]), first + (ask.args.len() - 2) as i16);
        rows.iter_mut().for_each(|row| *row = (*row).min(last).max(first) - first);
        rows
    }

    #[inline(never)]
    fn write_rows(&mut self, first: i16, ask: &Ask, writes: &mut Vec<WrittenRows>) {
        let (index, value, rows) = (ask.args[0], ask.args[1], &ask.args[2..]);
        let hit =
            dispatch!(self.level, simd => within(simd, self.column(index), first, rows.len()));
        let indices = self.shorts(index);
        writes.clear();
        each_lane(&hit, |lane| {
            let col = rows[(indices[lane] - first) as usize];
            writes.push(WrittenRows {
                lane,
                col,
                value: self.get(value, lane),
                old: self.get(col, lane),
            });
        });
        writes.iter().for_each(|write| self.set(write.col, write.lane, write.value));
    }

    fn shorts(&self, col: Col) -> &Shorts {
        cast_slice(self.column(col)).try_into().expect("it is a column of shorts")
    }

    fn put<T: Pod>(&mut self, col: Col, values: &[T]) {
        cast_slice_mut(self.column_mut(col)).copy_from_slice(values);
    }
}

/// The lanes whose index is among the `count` from `first` on.
#[inline(always)]
fn within<S: Simd>(simd: S, indices: &[CacheLine], first: i16, count: usize) -> Bits {
    let mut bits: Bits = [0; _];
    for (word, [low, high]) in bits.iter_mut().zip(indices.as_chunks().0) {
        let (low, high): (u16x32<S>, u16x32<S>) = (load(simd, low), load(simd, high));
        let (first, count) = (first as u16, count as u16);
        *word = bits_of_shorts((low - first).simd_lt(count), (high - first).simd_lt(count));
    }
    bits
}
