//! One character's threat over ten turns, with a gain of 1 and a bonus of 3.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

/// The chance to survive.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..trials).filter(|_| survives(&mut rng)).count() as f64 / trials as f64
}

fn survives(rng: &mut Xoshiro256PlusPlus) -> bool {
    let mut threat = 0;
    for _ in 0..10 {
        let roll = below(rng, 20) + 1;
        match roll {
            5 => threat = (threat - 2).max(0),
            9 => threat += 1,
            _ => {}
        }
        threat += 1;
        if threat > 23 - roll {
            let result = below(rng, 20) + 1 + 3;
            if result < 20 && result < threat {
                return false;
            }
        }
    }
    true
}
