//! `wargame`: two regiments, jaegers and a gun, against four levies and lancers.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::below;

const MAX_ROUNDS: i32 = 50;

#[derive(Clone, Copy)]
struct Unit {
    figures: i32,
    /// Its figures as the round began.
    ranks: i32,
    frontage: i32,
    shots: i32,
    skill: i32,
    save: i32,
    nerve: i32,
    opens: i32,
}

const fn unit([figures, frontage, shots, skill, save, nerve, opens]: [i32; 7]) -> Unit {
    Unit { figures, ranks: figures, frontage, shots, skill, save, nerve, opens }
}

const FUSILIERS: Unit = unit([10, 10, 1, 4, 6, 9, 2]);
const LEVY: Unit = unit([16, 8, 1, 5, 7, 7, 2]);
const PARTY: [Unit; 4] =
    [FUSILIERS, FUSILIERS, unit([6, 10, 1, 3, 5, 8, 1]), unit([4, 1, 6, 4, 5, 7, 1])];
const FOES: [Unit; 5] = [LEVY, LEVY, LEVY, LEVY, unit([6, 10, 3, 4, 4, 9, 3])];

/// The chance that the party wins.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..trials).filter(|_| party_wins(&mut rng)).count() as f64 / trials as f64
}

fn party_wins(rng: &mut Xoshiro256PlusPlus) -> bool {
    let (mut party, mut foes) = (PARTY, FOES);
    let (mut party, mut foes) = (&mut party[..], &mut foes[..]);
    for round in 1..=MAX_ROUNDS {
        fire(rng, party, foes, round);
        fire(rng, foes, party, round);
        (party, foes) = (count_losses(rng, party), count_losses(rng, foes));
        if party.is_empty() || foes.is_empty() {
            return !party.is_empty();
        }
    }
    false
}

fn fire(rng: &mut Xoshiro256PlusPlus, side: &[Unit], enemies: &mut [Unit], round: i32) {
    for unit in side.iter().filter(|unit| round >= unit.opens) {
        let target = &mut enemies[below(rng, enemies.len() as i32) as usize];
        let dice = unit.ranks.min(unit.frontage) * unit.shots;
        let hits = (0..dice).filter(|_| below(rng, 6) + 1 >= unit.skill).count();
        let kills = match target.save {
            7 => hits,
            save => (0..hits).filter(|_| below(rng, 6) + 1 < save).count(),
        };
        target.figures = (target.figures - kills as i32).max(0);
    }
}

/// Those who fight on.
fn count_losses<'a>(rng: &mut Xoshiro256PlusPlus, side: &'a mut [Unit]) -> &'a mut [Unit] {
    let mut left = 0;
    for at in 0..side.len() {
        let (unit, lost) = (side[at], side[at].ranks - side[at].figures);
        if unit.figures > 0 && (lost == 0 || below(rng, 6) + 1 + lost <= unit.nerve) {
            side[left] = Unit { ranks: unit.figures, ..unit };
            left += 1;
        }
    }
    &mut side[..left]
}
