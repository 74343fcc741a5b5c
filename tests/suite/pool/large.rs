//! Fights too large to solve, against plain branching models that share no code with the engine.

use std::fs;

use oddsmith::{Interval, Options};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::case::of_kind;
use super::paper::miss;
use crate::plain::{self, melee::Fight};
use crate::support::{assert_mentions, error, run_with, shipped};

/// A group with lethal melee weapons, which attacks the weakest enemy.
#[derive(Clone, Copy)]
struct Band {
    count: usize,
    hp: i32,
    defense: i32,
    violence: i32,
    damage: i32,
    armour: i32,
}

impl Band {
    fn keys(self) -> String {
        let Self { count, hp, defense, violence, damage, armour } = self;
        format!(
            "{{ count = {count}, hp = {hp}, defense = {defense}, violence = {violence}, \
             weapon = {{ damage = {damage} }}, armour = {armour} }}"
        )
    }
}

/// Whether the party won, the rounds begun, and the foes who went down.
fn play(sides: [Band; 2], rng: &mut Xoshiro256PlusPlus) -> [f64; 3] {
    let mut order: Vec<_> =
        (0..2).flat_map(|side| vec![(side, sides[side]); sides[side].count]).collect();
    order.shuffle(rng);
    order.sort_by_cached_key(|_| rng.random_range(1..=10));
    let mut left = sides.map(|side| side.count);
    for round in 1.. {
        for seat in 0..order.len() {
            let (side, attacker) = order[seat];
            if attacker.hp <= 0 {
                continue;
            }
            let enemies = order.iter_mut().filter(|(other, enemy)| *other != side && enemy.hp > 0);
            let (_, target) = enemies.min_by_key(|(_, enemy)| enemy.hp).unwrap();
            let successes = plain::d10::successes(rng, attacker.violence - target.defense);
            if successes > 0 {
                target.hp -= (successes + attacker.damage - target.armour).max(0);
            }
            left[1 - side] -= usize::from(target.hp <= 0);
            if left[1 - side] == 0 {
                return [f64::from(side == 0), f64::from(round), (sides[1].count - left[1]) as f64];
            }
        }
    }
    unreachable!("a fight ends")
}

/// Both figures come from as many trials, so their difference has √2 times the error of one.
#[track_caller]
fn assert_agrees(found: Interval, modelled: f64, what: &str) {
    let allowed = 3.0 * (found.high - found.low) / 2.0;
    assert!((found.value - modelled).abs() < allowed, "{what}: {found:?} against {modelled}");
}

#[track_caller]
fn assert_matches_model(party: Band, foes: Band, trials: u32) {
    let (party_keys, foe_keys) = (party.keys(), foes.keys());
    let spec = format!(
        "kind = 'encounter'\nmax_rounds = 5000\nparty.a = {party_keys}\nfoes.b = {foe_keys}"
    );
    let ran = run_with(&spec, Options::new().trials(trials.into()));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let played: Vec<_> = (0..trials).map(|_| play([party, foes], &mut rng)).collect();
    for (index, metric) in ["win", "rounds", "foes_down"].into_iter().enumerate() {
        let mean = played.iter().map(|trial| trial[index]).sum::<f64>() / f64::from(trials);
        assert_agrees(ran.metric(metric), mean, metric);
    }
    assert!(
        (0.05..0.95).contains(&ran.value("win")),
        "a foregone {} shows little",
        ran.value("win")
    );
}

const HEROES: Band = Band { count: 4, hp: 30, defense: 3, violence: 8, damage: 2, armour: 1 };

#[test]
fn a_boss_of_300_hp() {
    let boss = Band { count: 1, hp: 300, defense: 2, violence: 8, damage: 3, armour: 1 };
    assert_matches_model(HEROES, boss, 8000);
}

#[test]
fn a_boss_beyond_sixteen_bits() {
    let giant = Band { count: 1, hp: 40_000, defense: 0, violence: 9, damage: 900, armour: 0 };
    assert_matches_model(giant, giant, 8000);
}

#[test]
fn a_pool_of_60_dice() {
    of_kind("pool", "dice = 60").has("successes", 20.0).has("success", 1.0 - miss(60));
    of_kind("pool", "dice = 1000").has("successes", 1000.0 / 3.0);
    let titan = Band { count: 1, hp: 150, defense: 3, violence: 60, damage: 3, armour: 1 };
    assert_matches_model(Band { count: 8, ..HEROES }, titan, 4000);
}

#[test]
fn six_against_sixty() {
    let mob = Band { count: 60, hp: 3, defense: 1, violence: 3, damage: 1, armour: 0 };
    assert_matches_model(Band { count: 6, hp: 9, ..HEROES }, mob, 2000);
}

#[test]
fn crowds_too_large_for_a_byte_to_number() {
    let mob = Band { count: 130, hp: 3, defense: 1, violence: 4, damage: 1, armour: 0 };
    assert_matches_model(Band { count: 127, ..mob }, mob, 1000);
}

#[test]
fn six_against_sixty_is_refused_by_the_exact_engine() {
    let spec = "kind = 'encounter'
        engine = 'exact'
        party.hero = { preset = 'starting', count = 6 }
        foes.mob = { preset = 'casual', count = 60 }";
    assert_mentions(&error(spec), &["sample"]);
}

#[test]
fn the_benchmarks_plain_loops_play_the_fights_of_their_specs() {
    let check = |name: &str, metric, trials, run_plain: &dyn Fn(u64) -> f64| {
        let spec = fs::read_to_string(shipped(&format!("benches/specs/{name}.toml"))).unwrap();
        let found = run_with(&spec, Options::new().trials(trials)).metric(metric);
        assert_agrees(found, run_plain(trials), name);
    };
    let melee = |fight| move |trials| plain::melee::run(fight, trials, 1);
    check("pool5", "success", 200_000, &|trials| plain::pool5::run(trials, 1));
    check("1v3", "win", 100_000, &melee(Fight::OneOnThree));
    check("4v8", "win", 30_000, &melee(Fight::FourOnEight));
    check("4v40", "win", 4000, &melee(Fight::FourOnForty));
    check("40v80", "win", 500, &melee(Fight::FortyOnEighty));
    check("40v400", "win", 20, &melee(Fight::FortyOnFourHundred));
    check("100v400", "win", 20, &melee(Fight::HundredOnFourHundred));
    check("firefight", "win", 30_000, &|trials| plain::firefight::run(trials, 1));
}
