//! Heroes with knives against a crowd, where everyone attacks the weakest enemy.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::d10::{below, successes, turn_order};

const MAX_ROUNDS: usize = 50;

/// Each has a spec of its name in benches/specs.
#[derive(Clone, Copy, Debug)]
pub enum Fight {
    /// `1v3`
    OneOnThree,
    /// `4v8`
    FourOnEight,
    /// `4v40`, against the `casual` tier.
    FourOnForty,
    /// `40v80`
    FortyOnEighty,
    /// `40v400`, against the `casual` tier.
    FortyOnFourHundred,
    /// `100v400`
    HundredOnFourHundred,
}

#[derive(Clone, Copy)]
struct Fighter {
    is_hero: bool,
    half_hp: i32,
    defense: i32,
    violence: i32,
    has_knife: bool,
}

const HERO: Fighter =
    Fighter { is_hero: true, half_hp: 14, defense: 2, violence: 4, has_knife: true };
const THUG: Fighter = Fighter { is_hero: false, half_hp: 8, defense: 1, ..HERO };

fn casual(rng: &mut Xoshiro256PlusPlus) -> Fighter {
    Fighter {
        is_hero: false,
        half_hp: 2 * (2 + below(rng, 2)),
        defense: below(rng, 2),
        violence: 1 + below(rng, 2),
        has_knife: false,
    }
}

/// The chance that the heroes win.
pub fn run(fight: Fight, trials: u64, seed: u64) -> f64 {
    match fight {
        Fight::OneOnThree => win_rate::<1, 4>(|_| THUG, trials, seed),
        Fight::FourOnEight => win_rate::<4, 12>(|_| THUG, trials, seed),
        Fight::FourOnForty => win_rate::<4, 44>(casual, trials, seed),
        Fight::FortyOnEighty => win_rate::<40, 120>(|_| THUG, trials, seed),
        Fight::FortyOnFourHundred => win_rate::<40, 440>(casual, trials, seed),
        Fight::HundredOnFourHundred => win_rate::<100, 500>(|_| THUG, trials, seed),
    }
}

fn win_rate<const HEROES: usize, const ALL: usize>(
    foe: impl Fn(&mut Xoshiro256PlusPlus) -> Fighter,
    trials: u64,
    seed: u64,
) -> f64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut wins = 0_u64;
    for _ in 0..trials {
        let order = turn_order::<ALL>(&mut rng, 10);
        let fighters = order.map(|seat| if seat < HEROES { HERO } else { foe(&mut rng) });
        wins += u64::from(heroes_win(fighters, &mut rng));
    }
    wins as f64 / trials as f64
}

/// `fighters` are in turn order.
fn heroes_win<const ALL: usize>(
    mut fighters: [Fighter; ALL],
    rng: &mut Xoshiro256PlusPlus,
) -> bool {
    // Those of each side who are still in, foes first, so that a search looks at no others.
    let (mut sides, mut left) = ([[0; ALL]; 2], [0; 2]);
    for (seat, fighter) in fighters.iter().enumerate() {
        let side = usize::from(fighter.is_hero);
        sides[side][left[side]] = seat;
        left[side] += 1;
    }
    for _ in 0..MAX_ROUNDS {
        for seat in 0..ALL {
            let attacker = fighters[seat];
            if attacker.half_hp <= 0 {
                continue;
            }
            let other = usize::from(!attacker.is_hero);
            let enemies = &mut sides[other][..left[other]];
            let weakest = (0..enemies.len()).min_by_key(|&at| fighters[enemies[at]].half_hp);
            let weakest = weakest.expect("the fight ends with a side's last member");
            let target = &mut fighters[enemies[weakest]];
            let rolled = successes(rng, attacker.violence - target.defense);
            if rolled == 0 {
                continue;
            }
            target.half_hp -= if attacker.has_knife { 2 * (rolled + 1) } else { rolled };
            if target.half_hp <= 0 {
                enemies.copy_within(weakest + 1.., weakest);
                left[other] -= 1;
                if left[other] == 0 {
                    return attacker.is_hero;
                }
            }
        }
    }
    false
}
