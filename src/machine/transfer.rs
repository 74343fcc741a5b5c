//! Moves values lane by lane, between the lanes' own places and the start of a column.
//!
//! The loops are plain ones, since the build can't be relied on to inline an iterator's adapters.

use std::cell::Cell;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fearless_simd::Level;
use smallvec::SmallVec;

use super::{CacheLine, Col, LANES, LaneSet, Memory, Width, dispatch};

/// So many lanes go through all of a run's columns together, with their places in registers.
const CHUNK: usize = 4;
/// The most places that are written past the last.
const SLACK: usize = 8;

/// Where each of some lanes lies among more. The last is repeated to the end of its chunk.
#[derive(Clone)]
pub struct Places(pub(super) [u16; LANES + SLACK]);

/// Transfers that go the same way.
#[derive(Debug)]
pub struct Transfers {
    pub route: Route,
    /// Where the near and the far column of each begin.
    pub pairs: SmallVec<[[u32; 2]; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    pub is_gather: bool,
    pub width: Width,
    /// Of the far columns, in regions.
    pub depth: usize,
    /// An index of bytes or shorts, among so many columns that lie end to end from the far one.
    pub row: Option<(Col, usize)>,
}

impl Default for Places {
    /// Each lane's own number.
    fn default() -> Self {
        Self(std::array::from_fn(|lane| lane.min(LANES - 1) as u16))
    }
}

impl Places {
    /// Becomes those of `lanes`, of which there is at least one.
    #[inline]
    pub fn of(&mut self, lanes: &LaneSet, level: Level) -> &[u16] {
        dispatch!(level, _simd => match lanes.count {
            ..12 => self.list_by::<2>(lanes),
            12..48 => self.list_by::<4>(lanes),
            _ => self.list_by::<SLACK>(lanes),
        });
        let (count, last) = (lanes.count as usize, self.0[lanes.count as usize - 1]);
        for at in count..count + CHUNK {
            self.0[at] = last;
        }
        &self.0[..count]
    }

    /// Takes `N` from each word at a time, whether it has so many or not, so branches are few.
    #[inline(always)]
    fn list_by<const N: usize>(&mut self, lanes: &LaneSet) {
        let (mut listed, mut nth) = (0, 0);
        while listed < lanes.count as usize {
            let mut word = lanes.bits[nth];
            let end = listed + word.count_ones() as usize;
            loop {
                for next in &mut self.0[listed..][..N] {
                    *next = (64 * nth as u32 + word.trailing_zeros()) as u16;
                    word &= word.wrapping_sub(1);
                }
                listed += N;
                if listed >= end {
                    break;
                }
            }
            (listed, nth) = (end, nth + 1);
        }
    }

    /// Where the first `count` of `inner` lie among those that `outer` lies among.
    pub(super) fn follow(&mut self, inner: &Self, outer: &Self, count: usize) {
        for at in 0..count.next_multiple_of(CHUNK).min(LANES) {
            self.0[at] = outer.0[usize::from(inner.0[at]) % LANES];
        }
    }

    #[inline(always)]
    fn chunk(&self, first: usize) -> [usize; CHUNK] {
        let (places, mut chunk) = (&self.0[first..][..CHUNK], [0; CHUNK]);
        for at in 0..CHUNK {
            chunk[at] = usize::from(places[at]) % LANES;
        }
        chunk
    }
}

/// Runs `$work` with `$T` as an unsigned number of that width.
macro_rules! of_width {
    ($width:expr, $T:ident => $work:expr) => {
        match $width {
            Width::Byte => {
                type $T = u8;
                $work
            }
            Width::Short => {
                type $T = u16;
                $work
            }
            Width::Int => {
                type $T = u32;
                $work
            }
        }
    };
}

impl Transfers {
    #[inline]
    pub(super) fn make(&self, lines: &mut [CacheLine], places: &Places, count: usize) {
        let pairs = &self.pairs[..];
        macro_rules! make {
            ($gathers:literal) => {
                of_width!(self.route.width, T => match (self.route.row, cast_slice_mut(lines)) {
                    (None, memory) => plainly::<T, $gathers>(memory, pairs, places, count),
                    (Some(row), memory) if row.0.width == Width::Byte => {
                        by_row::<T, i8, $gathers>(memory, pairs, places, count, row)
                    }
                    (Some(row), memory) => by_row::<T, i16, $gathers>(memory, pairs, places, count, row),
                })
            };
        }
        if self.route.is_gather { make!(true) } else { make!(false) }
    }
}

pub(super) fn scatter(
    lines: &mut [CacheLine],
    [near, far]: [Col; 2],
    places: &Places,
    count: usize,
) {
    of_width!(near.width, T => {
        plainly::<T, false>(cast_slice_mut(lines), &[[near.at, far.at]], places, count)
    })
}

#[inline(never)]
fn plainly<T: Pod, const GATHERS: bool>(
    memory: &mut [T],
    pairs: &[[u32; 2]],
    places: &Places,
    count: usize,
) {
    let (cells, mut first) = (Cell::from_mut(memory).as_slice_of_cells(), 0);
    while first < count {
        move_chunk::<T, GATHERS>(cells, pairs, first, places.chunk(first), LANES);
        first += CHUNK;
    }
}

#[inline(never)]
fn by_row<T: Pod, I: Pod + Into<isize>, const GATHERS: bool>(
    memory: &mut [T],
    pairs: &[[u32; 2]],
    places: &Places,
    count: usize,
    (index, rows): (Col, usize),
) {
    let stride = start::<T>(size_of::<T>() as u32 * Width::Byte.lines() as u32 + 1);
    let mut first = 0;
    while first < count {
        let (mut chunk, from) = (places.chunk(first), start::<I>(index.at) + first);
        let meant = &cast_slice::<T, I>(memory)[from..from + CHUNK];
        for at in 0..CHUNK {
            // A lane that means no row gets the gap after the first, which takes no branch.
            let row = meant[at].into() as usize;
            let is_real = (row < rows) & (GATHERS || first + at < count);
            let place = row.wrapping_mul(stride).wrapping_add(chunk[at]);
            chunk[at] = std::hint::select_unpredictable(is_real, place, LANES);
        }
        let cells = Cell::from_mut(&mut *memory).as_slice_of_cells();
        move_chunk::<T, GATHERS>(cells, pairs, first, chunk, rows * stride);
        first += CHUNK;
    }
}

/// It goes backwards, so that a lane's own value lands after those that repeat its place.
#[inline(always)]
fn move_chunk<T: Pod, const GATHERS: bool>(
    cells: &[Cell<T>],
    pairs: &[[u32; 2]],
    first: usize,
    places: [usize; CHUNK],
    far_length: usize,
) {
    for &[near, far] in pairs {
        let (near, far) = (start::<T>(near) + first, start::<T>(far));
        let (near, far) = (&cells[near..near + CHUNK], &cells[far..far + far_length]);
        for back in 1..CHUNK + 1 {
            let (near, far) = (&near[CHUNK - back], &far[places[CHUNK - back]]);
            if GATHERS { near.set(far.get()) } else { far.set(near.get()) }
        }
    }
}

#[inline(always)]
fn start<T>(line: u32) -> usize {
    line as usize * (size_of::<CacheLine>() / size_of::<T>())
}

impl Memory {
    pub fn swap_lanes(&mut self, pairs: &[(usize, usize)], cols: &[Col]) {
        for &col in cols {
            of_width!(col.width, T => {
                let lanes = &mut cast_slice_mut::<_, T>(self.column_mut(col))[..LANES];
                for &(one, other) in pairs {
                    lanes.swap(one % LANES, other % LANES);
                }
            })
        }
    }

    /// For each of `cols`, copies the lanes at `places` to those of `other` from `first` on, or else
    /// back. `other` has the same map.
    pub fn exchange<const SENDS: bool>(
        &mut self,
        places: &[u16],
        other: &mut Self,
        first: usize,
        cols: &[Col],
    ) {
        for &col in cols {
            of_width!(col.width, T => {
                let ours = &mut cast_slice_mut::<_, T>(self.column_mut(col))[..LANES];
                let theirs = &mut cast_slice_mut::<_, T>(other.column_mut(col))[first..][..places.len()];
                for at in 0..places.len() {
                    let place = usize::from(places[at]) % LANES;
                    if SENDS { theirs[at] = ours[place] } else { ours[place] = theirs[at] }
                }
            })
        }
    }
}
