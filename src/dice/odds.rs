//! The exact distribution of a throw.

use std::cell::RefCell;
use std::sync::Arc;

use rand::Rng;
use rustc_hash::FxHashMap;

use super::{ByteMap, Throw};

/// Bounds the cache when a sweep passes through many different pools.
const CACHED: usize = 4096;
const LONGEST_CACHED: usize = 256;

thread_local! {
    static KNOWN: RefCell<FxHashMap<(Throw, i32), Arc<Odds>>> = RefCell::default();
}

#[derive(Debug)]
pub struct Odds {
    pub throw: Throw,
    pub least: i32,
    /// For each result from `least` up.
    pub probabilities: Vec<f64>,
    /// The same for that result or a higher one.
    pub at_least: Vec<f64>,
    pub bytes: ByteMap,
}

impl Odds {
    /// The odds of `throw`, with every result above `cap` counted as `cap`.
    pub fn of(throw: Throw, cap: i32) -> Arc<Self> {
        if matches!(throw, Throw::Listed(_, ref odds) if odds.len() > LONGEST_CACHED) {
            return Arc::new(Self::new(&throw, cap));
        }
        KNOWN.with_borrow_mut(|known| {
            if known.len() >= CACHED {
                known.clear();
            }
            let entry = known.entry((throw, cap));
            entry.or_insert_with_key(|(throw, cap)| Arc::new(Self::new(throw, *cap))).clone()
        })
    }

    fn new(throw: &Throw, cap: i32) -> Self {
        let (least, mut probabilities) = throw.probabilities();
        let last = cap.saturating_sub(least).max(0) as usize;
        if last < probabilities.len() {
            let capped = probabilities.drain(last..).rev().sum();
            probabilities.push(capped);
        }
        let mut at_least = probabilities.clone();
        for index in (1..at_least.len()).rev() {
            at_least[index - 1] += at_least[index];
        }
        let bytes = ByteMap::new(&probabilities);
        Self { throw: throw.clone(), least, probabilities, at_least, bytes }
    }

    /// One result, from a random word and now and then a second.
    #[inline(always)]
    pub fn draw(&self, random: &mut impl Rng) -> i32 {
        let owner = self.bytes.owners.get((random.next_u64() >> 56) as usize);
        self.least
            + owner.map_or_else(|| self.bytes.settle(random.next_u64()) as i32, |&it| it.into())
    }

    pub fn most(&self) -> i32 {
        self.least + self.probabilities.len() as i32 - 1
    }
}
