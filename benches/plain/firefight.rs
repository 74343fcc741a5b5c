//! The fight of benches/specs/firefight.toml: four soldiers against six raiders at 60 m.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::{successes, turn_order};

const SOLDIERS: usize = 4;
const ALL: usize = 10;
const MAX_ROUNDS: usize = 50;
const MAGAZINE: i32 = 30;

#[derive(Clone, Copy)]
struct Shooter {
    is_soldier: bool,
    hp: i32,
    /// Violence, less the penalty for its weapon's range band at 60 m.
    pool: i32,
    damage: i32,
    armour: i32,
    in_cover: bool,
    ammo: i32,
    aim: i32,
}

const SOLDIER: Shooter = Shooter {
    is_soldier: true,
    hp: 6,
    pool: 4,
    damage: 2,
    armour: 1,
    in_cover: false,
    ammo: MAGAZINE,
    aim: 0,
};
const RAIDER: Shooter = Shooter {
    is_soldier: false,
    hp: 5,
    pool: 6 - 2,
    damage: 1,
    armour: 1,
    in_cover: true,
    ..SOLDIER
};

enum Action {
    Reload,
    TakeCover,
    Aim,
    Fire { dice: i32, bullets: i32, targets: i32 },
}

const SHOT: Action = Action::Fire { dice: 0, bullets: 1, targets: 1 };
const MEDIUM_BURST: Action = Action::Fire { dice: 1, bullets: 8, targets: 1 };
const LONG_BURST: Action = Action::Fire { dice: 2, bullets: 18, targets: 3 };

fn choose(shooter: &Shooter, enemies: usize) -> Action {
    if shooter.ammo == 0 {
        Action::Reload
    } else if shooter.is_soldier {
        if !shooter.in_cover {
            Action::TakeCover
        } else if enemies >= 3 && shooter.ammo >= 18 {
            LONG_BURST
        } else if shooter.hp <= 3 && shooter.ammo >= 8 {
            MEDIUM_BURST
        } else {
            SHOT
        }
    } else if shooter.ammo >= 8 {
        MEDIUM_BURST
    } else if shooter.aim < 1 {
        Action::Aim
    } else {
        SHOT
    }
}

/// The chance that the soldiers win.
pub fn run(trials: u64, seed: u64) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let wins = (0..trials).filter(|_| soldiers_win(&mut rng)).count();
    wins as f64 / trials as f64
}

fn soldiers_win(rng: &mut Xoshiro256PlusPlus) -> bool {
    let mut shooters =
        turn_order::<ALL>(rng, 10).map(|seat| if seat < SOLDIERS { SOLDIER } else { RAIDER });
    let mut left = [ALL - SOLDIERS, SOLDIERS];
    for _ in 0..MAX_ROUNDS {
        for seat in 0..ALL {
            let shooter = &mut shooters[seat];
            if shooter.hp <= 0 {
                continue;
            }
            let is_soldier = shooter.is_soldier;
            let enemies = &mut left[usize::from(!is_soldier)];
            match choose(shooter, *enemies) {
                Action::Reload => shooter.ammo = MAGAZINE,
                Action::TakeCover => shooter.in_cover = true,
                Action::Aim => shooter.aim += 1,
                Action::Fire { dice, bullets, targets } => {
                    shooter.ammo -= bullets;
                    let dice = dice + std::mem::take(&mut shooter.aim);
                    *enemies -= fire(&mut shooters, seat, dice, targets, rng);
                    if *enemies == 0 {
                        return is_soldier;
                    }
                }
            }
        }
    }
    false
}

/// One roll at the weakest enemies, and how many of them it puts down.
fn fire(
    shooters: &mut [Shooter; ALL],
    seat: usize,
    dice: i32,
    targets: i32,
    rng: &mut Xoshiro256PlusPlus,
) -> usize {
    let shooter = shooters[seat];
    let (mut rolled, mut hit, mut downed) = (0, [false; ALL], 0);
    for further in 0..targets {
        let is_open = |&at: &usize| {
            shooters[at].is_soldier != shooter.is_soldier && shooters[at].hp > 0 && !hit[at]
        };
        let Some(at) = (0..ALL).filter(is_open).min_by_key(|&at| shooters[at].hp) else { break };
        let target = &mut shooters[at];
        if further == 0 {
            rolled = successes(rng, shooter.pool + dice - if target.in_cover { 2 } else { 0 });
            if rolled == 0 {
                break;
            }
        }
        hit[at] = true;
        target.hp -= (rolled + shooter.damage - further - target.armour).max(0);
        downed += usize::from(target.hp <= 0);
    }
    downed
}
