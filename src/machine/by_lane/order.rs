//! Keeps each lane's rows sorted by key, so that a search goes straight to the next.

use super::{RowMap, Shorts, WrittenRows};
use crate::machine::{Ask, Bits, Col, LANES, LaneSet, Memory, each_lane};

#[derive(Clone, Copy, Default)]
struct SortedRow {
    key: i16,
    row: i16,
}

pub struct SortedRows {
    /// The number of rows, and room to count each key in.
    count: usize,
    counts: Vec<u16>,
    /// For each lane, its rows by key and then by row; and where each row is among them.
    entries: Vec<SortedRow>,
    places: Vec<u16>,
    /// For each lane, a bit for each entry that may be open.
    open: Vec<u64>,
    /// The gates, if only writes change them, so that the bits can be kept exact.
    gates: Option<RowMap>,
    /// The lanes whose entries are those of an earlier trial.
    pub stale: Bits,
    /// For each lane, what it last found, and the entry after that one. The next search usually
    /// goes on from there.
    rows: Shorts,
    keys: Shorts,
    next: [u16; LANES],
}

/// Each row's key and gate.
fn columns(ask: &Ask) -> &[[Col; 2]] {
    ask.args[1..].as_chunks().0
}

/// Enough for the bit after the last, too.
fn words(count: usize) -> usize {
    count / 64 + 1
}

impl SortedRows {
    pub fn new(ask: &Ask, keys: usize, hears_all_changes: bool) -> Self {
        let gates: Vec<Col> = columns(ask).iter().map(|&[_, gate]| gate).collect();
        let count = gates.len();
        Self {
            count,
            counts: vec![0; keys],
            entries: vec![SortedRow::default(); LANES * count],
            places: vec![0; LANES * count],
            open: vec![0; LANES * words(count)],
            gates: hears_all_changes.then(|| RowMap::new(&gates)),
            stale: LaneSet::ALL.bits,
            rows: [0; _],
            keys: [0; _],
            next: [0; _],
        }
    }

    pub fn hear(&mut self, writes: &[WrittenRows]) {
        let Some(gates) = &self.gates else { return };
        for write in writes.iter().filter(|write| (write.value > 0) != (write.old > 0)) {
            if let Some(row) = gates.row(write.col) {
                let at = usize::from(self.places[write.lane * self.count + row]);
                self.open[write.lane * words(self.count) + at / 64] ^= 1 << (at % 64);
            }
        }
    }

    /// Each lane's row, and its key. Those that are not live find none.
    #[inline(never)]
    pub fn search(&mut self, memory: &Memory, ask: &Ask) -> [&Shorts; 2] {
        let (after, columns) = (memory.shorts(ask.args[0]), columns(ask));
        let live = memory.lanes(ask.live).bits;
        let unsorted: Bits = std::array::from_fn(|word| self.stale[word] & live[word]);
        each_lane(&unsorted, |lane| self.sort(memory, columns, lane));
        self.seek(after);
        self.advance(&live);

        let is_open = |lane: usize, row: i16| memory.get(columns[row as usize][1], lane) > 0;
        let (mut doubtful, mut none) = ([0; _], live.map(|word| !word));
        // So that idle lanes are not taken for ties.
        each_lane(&none, |lane| self.keys[lane] = -1);
        for (nth, word) in doubtful.iter_mut().enumerate() {
            let lanes = 64 * nth..64 * (nth + 1);
            let pairs = self.keys[lanes.clone()].iter().zip(&after[lanes.clone()]);
            let has_tie = pairs.fold(false, |so_far, (key, after)| so_far | (key == after));
            if has_tie || self.gates.is_none() {
                for lane in lanes {
                    let is_sure = self.gates.is_some() || is_open(lane, self.rows[lane]);
                    *word |= u64::from(!is_sure | (self.keys[lane] == after[lane])) << (lane % 64);
                }
                *word &= live[nth];
            }
        }
        each_lane(&doubtful, |lane| {
            let (sorted, from) = (&self.entries[lane * self.count..], usize::from(self.next[lane]));
            let stops =
                |&at: &usize| sorted[at].key != after[lane] && is_open(lane, sorted[at].row);
            match (from..self.count).chain(0..from).find(stops) {
                Some(at) => self.stop_at(lane, at),
                None => none[lane / 64] |= 1 << (lane % 64),
            }
        });
        each_lane(&none, |lane| (self.rows[lane], self.keys[lane]) = (0, after[lane]));
        // They have lost their places too.
        self.stale = none;
        [&self.rows, &self.keys]
    }

    /// Finds the place of each lane that doesn't go on from its last key.
    fn seek(&mut self, after: &Shorts) {
        for (first, afters) in (0..).step_by(64).zip(after.as_chunks::<64>().0) {
            if self.keys[first..first + 64] == *afters {
                continue;
            }
            for lane in (first..first + 64).filter(|&lane| self.keys[lane] != after[lane]) {
                let entries = &self.entries[lane * self.count..][..self.count];
                self.next[lane] = entries.partition_point(|entry| entry.key <= after[lane]) as u16;
            }
        }
        self.keys = *after;
    }

    /// Takes each live lane to its next entry that may be open. One that has none keeps its key.
    #[inline(never)]
    fn advance(&mut self, live: &Bits) {
        let (count, words) = (self.count, words(self.count));
        let (open, entries) = (&self.open[..], &self.entries[..]);
        // Looking entries up in a loop of its own lets the waits for memory overlap.
        let (mut found, mut length) = ([(0u16, 0u16); LANES], 0);
        for (lane, open_rows) in open.chunks_exact(words).enumerate().take(LANES) {
            if live[lane / 64] >> (lane % 64) & 1 == 0 {
                continue;
            }
            let from = usize::from(self.next[lane]);
            let at = match open_rows[from / 64] >> (from % 64) {
                0 => {
                    match (from / 64 + 1..words).chain(0..words).find(|&word| open_rows[word] != 0)
                    {
                        Some(word) => 64 * word + open_rows[word].trailing_zeros() as usize,
                        None => continue,
                    }
                }
                later => from + later.trailing_zeros() as usize,
            };
            found[length] = (lane as u16, at as u16);
            length += 1;
        }
        for &(lane, at) in &found[..length] {
            let lane = usize::from(lane) % LANES;
            let SortedRow { key, row } = entries[lane * count + usize::from(at)];
            (self.rows[lane], self.keys[lane], self.next[lane]) = (row, key, at + 1);
        }
    }

    fn stop_at(&mut self, lane: usize, at: usize) {
        let SortedRow { key, row } = self.entries[lane * self.count + at];
        (self.rows[lane], self.keys[lane], self.next[lane]) = (row, key, at as u16 + 1);
    }

    /// A counting sort.
    #[inline(never)]
    fn sort(&mut self, memory: &Memory, columns: &[[Col; 2]], lane: usize) {
        let count = self.count;
        let (starts, mut total) = (&mut self.counts[..], 0);
        let entries = &mut self.entries[lane * count..][..count];
        // Each place holds its row's key until it is known.
        let places = &mut self.places[lane * count..][..count];
        let open = &mut self.open[lane * words(count)..][..words(count)];
        places
            .iter_mut()
            .zip(columns)
            .for_each(|(place, &[key, _])| *place = memory.get(key, lane) as u16);
        starts.fill(0);
        places.iter().for_each(|&key| starts[usize::from(key)] += 1);
        starts.iter_mut().for_each(|start| total += std::mem::replace(start, total));
        open.fill(0);
        for (row, (place, &[_, gate])) in (0..).zip(places.iter_mut().zip(columns)) {
            let key = *place;
            *place = starts[usize::from(key)];
            starts[usize::from(key)] += 1;
            let (at, is_open) =
                (usize::from(*place), self.gates.is_none() || memory.get(gate, lane) > 0);
            entries[at] = SortedRow { key: key as i16, row };
            open[at / 64] |= u64::from(is_open) << (at % 64);
        }
        self.keys[lane] = -1;
    }
}
