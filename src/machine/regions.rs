//! Plays a rare branch on just its own lanes.
//!
//! They are gathered to the start of some columns, so the work takes a vector or two and not
//! thirty-two. What it reads and writes goes lane by lane, and so straight to the row that it means.

use super::transfer::{Places, Transfers, scatter};
use super::{CacheLine, Col, LANES, Memory};

pub struct Regions {
    /// The lanes of the innermost, or outside any those in use.
    pub count: usize,
    depth: usize,
    /// By depth. One that has been left stays until the next is entered.
    frames: Vec<Frame>,
}

struct Frame {
    count: usize,
    /// For each lesser depth. The outermost has each lane's own number.
    places: Vec<Places>,
}

impl Default for Regions {
    fn default() -> Self {
        let mut regions = Self { count: LANES, depth: 0, frames: Vec::new() };
        regions.reach(0);
        regions
    }
}

impl Regions {
    #[inline]
    fn reach(&mut self, depth: usize) {
        while self.frames.len() <= depth {
            let places = vec![Places::default(); self.frames.len().max(1)];
            self.frames.push(Frame { count: LANES, places });
        }
    }
}

impl Memory {
    /// Outside any region, works on just the first so many, which fill whole lines.
    pub fn use_lanes(&mut self, count: usize) {
        (self.regions.count, self.regions.frames[0].count) = (count, count);
    }

    /// In a region, the lane that each of its own has outside all of them.
    pub fn home_lanes(&self) -> Option<&[u16]> {
        let Regions { count, depth, frames } = &self.regions;
        (*depth > 0).then(|| &frames[*depth].places[0].0[..*count])
    }

    /// False if no lane has the flag.
    #[inline(never)]
    pub(super) fn enter(&mut self, flags: Col, mask: Option<Col>) -> bool {
        let (lanes, outer) = (self.lanes(flags), self.regions.depth);
        let count = lanes.count as usize;
        self.regions.reach(outer + 1);
        let (around, inner) = self.regions.frames.split_at_mut(outer + 1);
        inner[0].count = count;
        if count == 0 {
            return false;
        }
        let (further, own) = inner[0].places.split_at_mut(outer);
        own[0].of(&lanes, self.level);
        for (places, outer) in further.iter_mut().zip(&around[outer].places) {
            places.follow(&own[0], outer, count);
        }
        (self.regions.depth, self.regions.count) = (outer + 1, count);
        if let Some(mask) = mask {
            let lines = self.column_mut(mask);
            lines[..count / 64].fill(CacheLine([u8::MAX; 64]));
            if let Some(last) = lines.get_mut(count / 64) {
                const EDGE: [[u8; 64]; 2] = [[u8::MAX; 64], [0; 64]];
                last.0 = *EDGE.as_flattened()[64 - count % 64..]
                    .first_chunk()
                    .expect("it is long enough");
            }
        }
        true
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        let regions = &mut self.regions;
        regions.depth -= 1;
        regions.count = regions.frames[regions.depth].count;
    }

    #[inline(never)]
    pub(super) fn merge(&mut self, inside: Col, outside: Col, to: Col) {
        if outside != to {
            let from =
                outside.at as usize..outside.at as usize + self.lines_in_use() * to.width.bytes();
            self.lines.copy_within(from, to.at as usize);
        }
        let (depth, frames) = (self.regions.depth, &self.regions.frames);
        let Frame { count, places } = &frames[depth + 1];
        scatter(&mut self.lines, [inside, to], &places[depth], *count);
    }

    #[inline]
    pub(super) fn transfer(&mut self, transfers: &Transfers) {
        let Frame { count, places } = &self.regions.frames[self.regions.depth];
        transfers.make(&mut self.lines, &places[transfers.route.depth], *count);
    }
}
