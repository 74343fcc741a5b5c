//! Movement, range, cover, light, ambushes and fear.

use super::case::{Case, attack, duel, in_turn};
use super::paper::{CHANCE, hit, miss};

const GUN: &str = "weapon = 'gun'";
const SHOOTS: &str = "weapon = 'gun', tactics = 'attack'";

#[track_caller]
fn shot(distance: i32, target: &str) -> Case {
    attack(&format!("distance = {distance}"), GUN, target)
}

#[test]
fn a_walk_is_free_and_a_run_takes_the_action() {
    for (distance, strikes) in [(5, 3), (6, 2), (15, 2), (16, 1), (25, 1), (26, 0)] {
        duel(3, &format!("distance = {distance}"), "", "").takes("foe", 6 * strikes);
    }
    duel(2, "distance = 21", "speed = 7", "").takes("foe", 6);
}

#[test]
fn both_sides_close_and_nobody_passes_an_enemy() {
    duel(1, "distance = 15", "", "tactics = 'attack'").takes("foe", 0).takes("hero", 6);
    duel(2, "distance = 6", "", "speed = 0, tactics = 'attack'").takes("foe", 6).takes("hero", 12);
}

#[test]
fn hard_terrain_halves_walking_and_running() {
    for (distance, strikes) in [(3, 2), (4, 1), (9, 1), (10, 0)] {
        let top = format!("distance = {distance}; conditions = 'hard-terrain'");
        duel(2, &top, "speed = 6", "").takes("foe", 6 * strikes);
    }
}

#[test]
fn range_bands() {
    for (distance, dice) in [(10, 6.0), (11, 4.0), (20, 4.0), (21, 2.0), (40, 2.0)] {
        shot(distance, "").rolls(dice);
    }
    attack("distance = 41", "violence = 12, weapon = 'gun'", "").rolls(CHANCE);
    shot(80, "").rolls(CHANCE);
    // A walk comes first, if it brings the target in range.
    shot(85, "").rolls(CHANCE);
    shot(86, "").has("hit", 0.0);
}

#[test]
fn one_who_is_out_of_range_runs_closer() {
    duel(2, "distance = 90", GUN, "").takes("foe", CHANCE);
}

#[test]
fn targets_that_are_hard_to_shoot() {
    shot(10, "cover = 'partial'").rolls(4);
    shot(10, "stance = 'running'").rolls(4);
    shot(10, "small = true").rolls(3);
    shot(10, "cover = 'partial', stance = 'running'").rolls(2);
    attack("", "", "cover = 'partial', stance = 'running', small = true").rolls(6);
}

#[test]
fn a_runner_is_hard_to_shoot_until_its_next_turn() {
    let runner = format!("initiative = 40, {}", in_turn(&["attack"]));
    duel(2, "distance = 20", GUN, &runner).takes("foe", 4 + 6);
}

#[test]
fn lying_prone_is_partial_cover_at_long_range() {
    let marksman = "violence = 10, weapon = 'gun'";
    attack("distance = 20", marksman, "prone = true").rolls(8);
    attack("distance = 40", marksman, "prone = true").rolls(4);
    attack("distance = 40", marksman, "prone = true, cover = 'partial'").rolls(4);
}

#[test]
fn full_cover_stops_shots_both_ways_unless_one_peeks() {
    let hidden = format!("cover = 'full', {SHOOTS}");
    let rooted = "violence = 8, speed = 0, weapon = 'gun'";
    duel(1, "distance = 10", rooted, &hidden).takes("foe", 0).takes("hero", CHANCE);
    let peeks = format!("peek = true, {hidden}");
    duel(1, "distance = 10", rooted, &peeks).takes("foe", 3).takes("hero", 6);
}

#[test]
fn taking_cover_gains_what_is_nearby() {
    let hero = "tactics = ['take-cover', 'wait']";
    duel(2, "distance = 10", hero, SHOOTS).takes("hero", 4 + 4);
    duel(1, "distance = 10", &format!("cover_nearby = 'full', {hero}"), SHOOTS).takes("hero", 0);
    duel(1, "distance = 10", &format!("cover_nearby = 'none', {hero}"), SHOOTS).takes("hero", 6);
}

#[test]
fn a_barrier_is_armour_in_place_of_the_cover_penalty() {
    let rifle = "weapon = 'battle-rifle'";
    for cover in ["partial", "full"] {
        let target = format!("cover = '{cover}', barrier = 1, armour = 1");
        attack("distance = 10", rifle, &target).has("damage", 2.0 + hit(6));
    }
    attack("distance = 10", rifle, "barrier = 2").has("damage", 2.0 + hit(6));
}

#[test]
fn weather_and_light_hinder_every_roll() {
    for condition in ["bad-weather", "dim-light", "dazzle", "smoke", "dense-terrain"] {
        let top = format!("conditions = '{condition}'");
        attack(&top, "", "").rolls(4);
        duel(1, &top, "elegance = 5, tactics = 'flee'", "").has("fled", hit(3));
    }
    attack("conditions = ['bad-weather', 'dim-light']", GUN, "").rolls(2);
    attack("conditions = 'dark'", "", "").rolls(CHANCE);
}

#[test]
fn devices_against_the_dark() {
    for (device, in_dark, in_dim) in [
        ("vision = 'night-vision'", 6, 6),
        ("flashlight = true", 4, 6),
        ("vision = 'infrared'", 4, 4),
    ] {
        attack("conditions = 'dark'", device, "").rolls(in_dark);
        attack("conditions = 'dim-light'", device, "").rolls(in_dim);
    }
}

#[test]
fn an_ambush_ignores_defense_once() {
    duel(2, "", "ambush = true, elegance = 3", "defense = 2").takes("foe", 8.0 + 2.0 * hit(3));
    let hidden = "ambush = true, elegance = 3, camouflage = true";
    duel(1, "", hidden, "defense = 2").takes("foe", 4.0 + 2.0 * hit(4));
    let lurker = "ambush = true, tactics = 'attack'";
    duel(1, "", "defense = 3", lurker).takes("hero", 3.0 + 3.0 * hit(2));
}

#[test]
fn failing_a_stress_test_loses_the_first_action() {
    duel(2, "", "intelligence = 3", "fear = 'frightening'").takes("foe", 12.0 - 6.0 * miss(3));
    duel(2, "", "intelligence = 3, willpower = 1", "fear = 'frightening'")
        .takes("foe", 15.0 - 6.0 * miss(3));
}

#[test]
fn terror_also_costs_a_point_of_willpower() {
    duel(2, "", "intelligence = 3, willpower = 1", "fear = 'terrifying'")
        .takes("foe", 15.0 - 9.0 * miss(3));
}
