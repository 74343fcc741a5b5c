//! The odds of throws, against known values and against throwing them.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::D10s;
use crate::dice::{Dice, Odds, Throw};

fn pool(dice: i32, target: i32, again: Option<i32>, rote: bool, marks_botch: bool) -> Throw {
    Throw::custom(D10s { dice, target, again, rote, marks_botch })
}

#[test]
fn pools_have_their_known_odds() {
    for (throw, needed, known) in [
        (pool(4, 8, Some(10), false, false), 2, 0.38946),
        (pool(5, 8, Some(8), false, false), 3, 0.3529305),
        (pool(3, 8, Some(10), true, false), 2, 0.5517333),
        (Throw::custom(D10s::chance(1)), 2, 0.01),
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
