//! The exact distribution of a throw.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ByteMap, Throw};

/// Bounds the cache when a sweep passes through many different pools.
const CACHED: usize = 4096;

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

    pub fn most(&self) -> i32 {
        self.least + self.probabilities.len() as i32 - 1
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::dice::{Dice, Pool};

    fn pool(dice: i32, target: i32, again: Option<i32>, rote: bool, marks_botch: bool) -> Throw {
        Throw::Pool(Pool { dice, target, again, rote, marks_botch })
    }

    #[test]
    fn pools_have_their_known_odds() {
        for (throw, needed, known) in [
            (pool(4, 8, Some(10), false, false), 2, 0.38946),
            (pool(5, 8, Some(8), false, false), 3, 0.3529305),
            (pool(3, 8, Some(10), true, false), 2, 0.5517333),
            (Throw::Pool(Pool::chance(1)), 2, 0.01),
        ] {
            let found = Odds::of(throw, i32::MAX).at_least[needed];
            assert!((found - known).abs() < 1e-7, "{found} against {known}");
        }
    }

    #[test]
    fn the_odds_are_those_of_throwing_die_by_die() {
        const THROWS: u32 = 20_000;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for throw in [
            pool(7, 8, Some(9), true, false),
            pool(3, 10, Some(8), false, false),
            pool(3, 10, Some(8), true, false),
            pool(4, 6, None, false, false),
            pool(1, 8, Some(10), true, true),
            pool(4, 10, Some(10), false, true),
            Throw::Sum(Dice { count: 3, sides: 6, plus: -2 }),
            Throw::Weighted([3, 0, 1, 6].into()),
        ] {
            let odds = Odds::of(throw.clone(), i32::MAX);
            assert!((odds.at_least[0] - 1.0).abs() < 1e-14);
            let mut counts = vec![0.0; odds.probabilities.len()];
            for _ in 0..THROWS {
                counts[(throw.throw(&mut rng).result - odds.least) as usize] += 1.0;
            }
            for (count, probability) in counts.iter().zip(&odds.probabilities) {
                let expected = probability * f64::from(THROWS);
                assert!((count - expected).abs() < 4.5 * expected.sqrt() + 1.0, "{throw:?}");
            }
        }
    }
}
