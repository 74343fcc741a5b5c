//! `rules-light`: two tinkers and two sellswords against crows, a wight and a beast.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

const MAX_ROUNDS: usize = 50;

#[derive(Clone, Copy)]
struct Creature {
    strength: i32,
    guard: i32,
    armour: i32,
    weapon: i32,
    /// The best that has been thrown against it.
    best_die: i32,
}

const fn creature([strength, guard, armour, weapon]: [i32; 4]) -> Creature {
    Creature { strength, guard, armour, weapon, best_die: 0 }
}

const SELLSWORD: Creature = creature([13, 5, 1, 8]);
const CROW: Creature = creature([6, 2, 0, 4]);
const FOES: [Creature; 5] = [CROW, CROW, CROW, creature([11, 4, 1, 6]), creature([17, 8, 2, 12])];

/// The chance that the party wins.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..trials).filter(|_| party_wins(&mut rng)).count() as f64 / trials as f64
}

fn party_wins(rng: &mut Xoshiro256PlusPlus) -> bool {
    let mut tinker = || {
        let strength = (0..3).map(|_| below(rng, 6) + 1).sum();
        creature([strength, below(rng, 6) + 1, 0, 6])
    };
    let (mut party, mut foes) = ([tinker(), tinker(), SELLSWORD, SELLSWORD], FOES);
    let (mut party, mut foes) = (&mut party[..], &mut foes[..]);
    for _ in 0..MAX_ROUNDS {
        for hero in &*party {
            // They spread their blows, and go for the weakest first.
            let target = foes.iter_mut().min_by_key(|foe| (foe.best_die > 0, foe.strength));
            let target = target.expect("the fight goes on");
            target.best_die = target.best_die.max(below(rng, hero.weapon) + 1);
        }
        foes = land(rng, foes);
        if foes.is_empty() {
            return true;
        }
        for foe in &*foes {
            let target = &mut party[below(rng, party.len() as i32) as usize];
            target.best_die = target.best_die.max(below(rng, foe.weapon) + 1);
        }
        party = land(rng, party);
        if party.is_empty() {
            return false;
        }
    }
    false
}

/// Those who are still up.
fn land<'a>(rng: &mut Xoshiro256PlusPlus, side: &'a mut [Creature]) -> &'a mut [Creature] {
    let mut left = 0;
    for at in 0..side.len() {
        let Creature { strength, guard, armour, best_die, .. } = side[at];
        let damage = (best_die - armour).max(0);
        let (strength, is_wounded) = (strength - (damage - guard).max(0), damage > guard);
        if !is_wounded || strength > 0 && below(rng, 20) < strength {
            side[left] =
                Creature { strength, guard: (guard - damage).max(0), best_die: 0, ..side[at] };
            left += 1;
        }
    }
    &mut side[..left]
}
