//! Sets of lanes, as bits.

use super::LANES;

/// One bit for each lane.
pub type Bits = [u64; LANES / 64];

/// It carries its size, since counting bits is slow outside the kernels.
#[derive(Clone, Copy, Debug)]
pub struct LaneSet {
    pub bits: Bits,
    pub count: u32,
}

impl LaneSet {
    pub const ALL: Self = Self { bits: [u64::MAX; LANES / 64], count: LANES as u32 };

    #[inline(always)]
    pub fn new(bits: Bits) -> Self {
        Self { bits, count: count(&bits) }
    }

    #[inline]
    pub fn has(&self, lane: usize) -> bool {
        self.bits[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        let differ = u64::from(self.has(one) != self.has(other));
        self.bits[one / 64] ^= differ << (one % 64);
        self.bits[other / 64] ^= differ << (other % 64);
    }

    /// `part` is a part of this set.
    pub fn without(mut self, part: &Self) -> Self {
        (0..self.bits.len()).for_each(|word| self.bits[word] ^= part.bits[word]);
        Self { count: self.count - part.count, ..self }
    }

    /// `others` has no lane of this set.
    pub fn with(mut self, others: &Self) -> Self {
        (0..self.bits.len()).for_each(|word| self.bits[word] |= others.bits[word]);
        Self { count: self.count + others.count, ..self }
    }

    pub fn first(mut self, count: u32) -> Self {
        for _ in count..self.count {
            let word = self.bits.iter_mut().rfind(|word| **word != 0).expect("a lane is left");
            *word ^= 1 << word.ilog2();
        }
        Self::new(self.bits)
    }
}

#[inline(always)]
fn count(bits: &Bits) -> u32 {
    let mut count = 0;
    for word in bits {
        count += word.count_ones();
    }
    count
}

/// Calls `visit` with the index of each set bit, in rising order.
#[inline(always)]
pub fn each_lane(bits: &Bits, mut visit: impl FnMut(usize)) {
    // Branches on so few bits can't be predicted, so the words that have any are listed first,
    // and the walk through them has only its end to mispredict.
    let (mut words, mut starts, mut listed) = ([0; LANES / 64 + 1], [0; LANES / 64 + 1], 0);
    for (index, &word) in bits.iter().enumerate() {
        (words[listed], starts[listed]) = (word, index * 64);
        listed += usize::from(word != 0);
    }
    let (mut at, mut word) = (0, words[0]);
    while at < listed {
        visit((starts[at] + word.trailing_zeros() as usize) % LANES);
        word &= word - 1;
        let next = words[at + 1];
        at += usize::from(word == 0);
        word = std::hint::select_unpredictable(word == 0, next, word);
    }
}
