//! The odds of a plain pool, by formula. A pool of no dice is a chance roll.

/// What a chance roll is worth on average, in dice: its 1/9 of a success against their 1/3.
pub const CHANCE: f64 = 1.0 / 3.0;

pub fn miss(dice: i32) -> f64 {
    if dice > 0 { 0.7_f64.powi(dice) } else { 0.9 }
}

pub fn hit(dice: i32) -> f64 {
    1.0 - miss(dice)
}

pub fn exactly(dice: i32, successes: i32) -> f64 {
    // A die gives k successes by k - 1 tens and then an 8 or 9, or by k tens and a miss.
    let one_die = |k: i32| if k == 0 { 0.7 } else { 0.27 * 0.1_f64.powi(k - 1) };
    match dice {
        ..=0 => 0.9 * 0.1_f64.powi(successes),
        1 => one_die(successes),
        _ => (0..=successes).map(|k| one_die(k) * exactly(dice - 1, successes - k)).sum(),
    }
}

pub fn at_least(dice: i32, successes: i32) -> f64 {
    1.0 - (0..successes).map(|fewer| exactly(dice, fewer)).sum::<f64>()
}
