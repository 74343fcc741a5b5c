//! `d20-4v4`: four knights against four orcs, where everyone attacks the weakest enemy.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::{below, turn_order};

const MAX_ROUNDS: usize = 50;
const EACH: usize = 4;
/// For the knights and then the orcs.
const HP: [i32; 2] = [12, 15];
const DEFENSE: [i32; 2] = [16, 13];
const DAMAGE_DIE: [i32; 2] = [8, 12];
const TO_HIT: i32 = 5;
const MIGHT: i32 = 3;

/// The chance that the knights win.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..trials).filter(|_| knights_win(&mut rng)).count() as f64 / trials as f64
}

fn knights_win(rng: &mut Xoshiro256PlusPlus) -> bool {
    let sides = turn_order::<{ 2 * EACH }>(rng, 20).map(|seat| seat / EACH);
    // Equals fall one after another in turn order, so the weakest needs no search.
    let mut met = [0; 2];
    let places = sides.map(|side| {
        met[side] += 1;
        met[side] - 1
    });
    let (mut fallen, mut front_hp) = ([0; 2], HP);
    for _ in 0..MAX_ROUNDS {
        for (&side, &place) in sides.iter().zip(&places) {
            if place < fallen[side] {
                continue;
            }
            let (other, roll) = (1 - side, below(rng, 20) + 1);
            if roll == 20 || (roll > 1 && roll + TO_HIT >= DEFENSE[other]) {
                front_hp[other] -= below(rng, DAMAGE_DIE[side]) + 1 + MIGHT;
            }
            if roll == 20 {
                front_hp[other] -= below(rng, DAMAGE_DIE[side]) + 1;
            }
            if front_hp[other] <= 0 {
                (fallen[other], front_hp[other]) = (fallen[other] + 1, HP[other]);
                if fallen[other] == EACH {
                    return side == 0;
                }
            }
        }
    }
    false
}
