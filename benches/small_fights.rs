//! Seeded fights that are small enough for best play, to measure smart tactics against.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// One hero, with these `tactics` among three or four actions, against one to three enemies.
pub fn small_fight(seed: u64, tactics: Option<&str>) -> String {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let count = [1, 2, 2, 3][rng.random_range(0..4)];
    let mut actions = ["all-out", "evasive", "dodge", "trip", "disarm", "daze"];
    // Against three, statuses make too many states.
    let (open, most) = if count == 3 { (3, 2) } else { (6, rng.random_range(2..=3)) };
    actions[..open].shuffle(rng);
    let choices = [&["attack"], &actions[..most]].concat();
    let play = tactics.map(|tactic| format!("tactics = '{tactic}'\nchoices = {choices:?}"));
    let mut stat = |least: i32, most: i32| rng.random_range(least..=most);
    let (hp, violence) = match count {
        1 => (stat(6, 9), stat(5, 7)),
        2 => (stat(3, 5), stat(3, 5)),
        _ => (stat(3, 4), stat(3, 5)),
    };
    format!(
        "kind = 'encounter'
         foes.thug = {{ count = {count}, hp = {hp}, defense = {}, violence = {violence}, weapon = 'knife' }}
         [party.hero]\nhp = {}\ndefense = {}\nviolence = {}\nwillpower = {}\nweapon = '{}'\n{}",
        stat(1, 2),
        stat(4, 7),
        stat(1, 3),
        stat(4, 6),
        stat(0, 3),
        ["knife", "sword"][stat(0, 1) as usize],
        play.unwrap_or_default(),
    )
}
