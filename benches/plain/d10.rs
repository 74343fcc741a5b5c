//! The pool game's dice for the plain loops, thrown one by one.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A number below `bound`, by one multiplication. Its bias is under `bound` in 2^64.
#[inline]
pub fn below(rng: &mut Xoshiro256PlusPlus, bound: i32) -> i32 {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as i32
}

#[inline]
fn d10(rng: &mut Xoshiro256PlusPlus) -> i32 {
    below(rng, 10) + 1
}

/// The successes of a pool, which is a chance roll if it has no dice.
#[inline]
pub fn successes(rng: &mut Xoshiro256PlusPlus, pool: i32) -> i32 {
    let (mut dice, target) = if pool > 0 { (pool, 8) } else { (1, 10) };
    let mut successes = 0;
    while dice > 0 {
        let face = d10(rng);
        successes += i32::from(face >= target);
        dice -= i32::from(face < 10);
    }
    successes
}

/// Seats in turn order: the highest throw of a die first, and ties by lot.
#[inline]
pub fn turn_order<const N: usize>(rng: &mut Xoshiro256PlusPlus, sides: i32) -> [usize; N] {
    const SEAT_BITS: u32 = 16;
    let mut keys: [u64; N] = std::array::from_fn(|seat| {
        let (rank, lot) = ((sides - 1 - below(rng, sides)) as u64, u64::from(rng.next_u32()));
        (rank << 32 | lot) << SEAT_BITS | seat as u64
    });
    keys.sort_unstable();
    keys.map(|key| key as usize % (1 << SEAT_BITS))
}
