//! Bursts, ammunition, aiming, and each weapon option.

use super::case::{Case, attack, duel, in_turn};
use super::paper::{CHANCE, exactly, hit, miss};

const GUN: &str = "weapon = 'gun'";

fn loaded(bullets: i32, keys: &str) -> String {
    format!("weapon = {{ base = 'gun', magazine = {bullets} }}, {keys}")
}

fn fitted(options: &str) -> String {
    format!("weapon = {{ base = 'gun', options = [{options}] }}")
}

#[track_caller]
fn shot(distance: i32, options: &str) -> Case {
    attack(&format!("distance = {distance}"), &fitted(options), "")
}

#[test]
fn an_empty_weapon_reloads_before_any_tactic() {
    duel(4, "", &loaded(2, ""), "").takes("foe", 18);
    duel(3, "", &loaded(1, &in_turn(&["attack", "flee", "attack"])), "").takes("foe", 12);
    duel(4, "rules.ammunition = 'unlimited'", &loaded(2, ""), "").takes("foe", 24);
}

#[test]
fn a_revolver_takes_two_actions_to_reload() {
    let hero = "weapon = { base = 'revolver', damage = 0, magazine = 1 }";
    duel(3, "", hero, "").takes("foe", 6);
    duel(4, "", hero, "").takes("foe", 12);
}

#[test]
fn reloading_early_fills_the_magazine() {
    let hero = loaded(2, &in_turn(&["attack", "reload", "attack", "attack"]));
    duel(4, "", &hero, "").takes("foe", 18);
}

#[test]
fn a_medium_burst_takes_eight_bullets() {
    let bursts = "tactics = 'medium-burst'";
    duel(3, "", &loaded(16, bursts), "").takes("foe", 7 + 7);
    duel(3, "", &loaded(15, bursts), "").takes("foe", 7 + 6 + 6);
    duel(3, "rules.medium_burst_bullets = 5", &loaded(15, bursts), "").takes("foe", 21);
}

#[test]
fn a_coin_can_decide_whether_a_burst_empties_the_magazine() {
    let coin = "rules.ammunition = 'coin'";
    duel(2, coin, &loaded(30, "tactics = 'medium-burst'"), "").takes("foe", 7.0 + 3.5);
    duel(2, coin, &loaded(30, ""), "").takes("foe", 12);
}

#[test]
fn a_long_burst_is_one_roll_for_three_targets() {
    let others = "foes.second = { preset = 'dummy', hp = 101 }; \
                  foes.third = { preset = 'dummy', hp = 102, armour = 1 }; \
                  foes.fourth = { preset = 'dummy', hp = 103 }";
    let hero = "weapon = { base = 'gun', damage = 3 }, tactics = 'long-burst'";
    let damage = |added: f64| 8.0 / 3.0 + added * hit(8);
    duel(1, others, hero, "")
        .has("hp_left.foe", 100.0 - damage(3.0))
        .has("hp_left.second", 101.0 - damage(2.0))
        .has("hp_left.third", 102.0 - damage(0.0))
        .has("hp_left.fourth", 103.0);
    duel(1, "", &format!("{GUN}, tactics = 'long-burst'"), "count = 3, hp = 1")
        .gives("foes_down", 1, exactly(8, 1))
        .gives("foes_down", 2, exactly(8, 2));
}

#[test]
fn a_long_burst_takes_eighteen_bullets() {
    duel(2, "", &loaded(36, "tactics = 'long-burst'"), "").takes("foe", 8 + 8);
    duel(2, "", &loaded(35, "tactics = 'long-burst'"), "").takes("foe", 8 + 6);
}

#[test]
fn under_covering_fire_an_enemy_acts_and_is_hit_or_takes_cover() {
    let hero = format!("{GUN}, {}", in_turn(&["covering-fire", "attack"]));
    let foe = format!("{GUN}, intelligence = 3, tactics = 'attack'");
    duel(1, "distance = 10", &hero, &foe).takes("foe", 8.0 * hit(3)).takes("hero", 6.0 * hit(3));
    duel(2, "distance = 10", &hero, &foe)
        .takes("foe", 8.0 * hit(3) + 6.0 - 2.0 * miss(3))
        .takes("hero", 6.0 * hit(3) + 6.0);
}

#[test]
fn covering_fire_takes_thirty_bullets() {
    let tactics = in_turn(&["covering-fire", "attack"]);
    let foe = "intelligence = 3, cover_nearby = 'none', tactics = 'attack'";
    duel(2, "", &loaded(30, &tactics), foe).takes("foe", 8.0 * hit(3));
    duel(2, "", &loaded(31, &tactics), foe).takes("foe", 8.0 * hit(3) + 6.0);
}

#[test]
fn aim_adds_up_to_three_dice_to_one_shot() {
    let hero = |actions: &[&str]| format!("{GUN}, {}", in_turn(actions));
    duel(3, "", &hero(&["aim", "attack", "attack"]), "").takes("foe", 7 + 6);
    duel(5, "", &hero(&["aim", "aim", "aim", "aim", "attack"]), "").takes("foe", 9);
    duel(3, "", &hero(&["aim", "aim", "medium-burst"]), "").takes("foe", 9);
    attack("", &format!("{GUN}, aim = 2"), "").rolls(8);
    attack("", &format!("{GUN}, aim = 5"), "").rolls(9);
}

#[test]
fn a_called_shot_deals_damage_and_an_effect() {
    let hero = |effect: &str| {
        let first = format!("{{ do = 'called-shot', effect = '{effect}', when = 'round == 1' }}");
        format!("{GUN}, tactics = [{first}, 'wait']")
    };
    let shocked = duel(3, "", &hero("shock"), "tactics = 'attack'");
    shocked.takes("foe", 3).takes("hero", 6.0 * (3.0 - 2.0 * hit(3)));
    duel(1, "", &hero("knockout"), "").has("win", hit(3) * 0.5).has("dead.foe", 0.0);
    duel(1, "distance = 5", &hero("maim"), "tactics = 'attack'").takes("hero", 6.0 * miss(3));
}

#[test]
fn drawing_takes_an_action() {
    duel(2, "", "holstered = true, tactics = ['draw', 'attack']", "").takes("foe", 6);
    let hero = format!("sidearm = 'gun', {}", in_turn(&["attack", "draw", "attack"]));
    duel(3, "", &hero, "defense = 2").takes("foe", 4 + 6);
}

#[test]
fn each_sight_adds_a_die_in_its_own_band() {
    for (sight, dice) in [
        ("'laser'", [7, 4, 2]),
        ("'collimator'", [6, 5, 2]),
        ("'telescopic'", [6, 4, 3]),
        ("'calculator'", [6, 4, 3]),
        ("'sniper-scope'", [6, 4, 3]),
        ("'telescopic', 'calculator'", [6, 4, 4]),
    ] {
        for (distance, dice) in [10, 20, 40].into_iter().zip(dice) {
            shot(distance, sight).rolls(dice);
        }
    }
}

#[test]
fn a_sniper_scope_doubles_long_range() {
    shot(80, "'sniper-scope'").rolls(3);
    shot(81, "'sniper-scope'").rolls(CHANCE);
    shot(80, "'telescopic'").rolls(CHANCE);
}

#[test]
fn sights_that_see_in_the_dark() {
    let at_night = |options| attack("conditions = 'dark'", &fitted(options), "");
    at_night("'night-sight'").rolls(6);
    at_night("'thermal'").rolls(4);
    at_night("'flashlight'").rolls(4);
    at_night("'night-sight', 'laser'").rolls(7);
}

#[test]
fn a_shot_without_a_flash_guard_blinds_night_vision_for_a_turn() {
    let goggles = |options| format!("vision = 'night-vision', {}", fitted(options));
    duel(2, "conditions = 'dark'", &goggles(""), "").takes("foe", 6.0 + CHANCE);
    duel(2, "conditions = 'dark'", &goggles("'flash-guard'"), "").takes("foe", 12);
    duel(2, "conditions = 'dark'", &fitted("'thermal'"), "").takes("foe", 4.0 + CHANCE);
    let pauses = format!("{}, {}", goggles(""), in_turn(&["attack", "wait", "attack"]));
    duel(3, "conditions = 'dark'", &pauses, "").takes("foe", 12);
}

#[test]
fn a_silencer_costs_a_point() {
    attack("", "weapon = { base = 'rifle', options = 'silencer' }", "").has("damage", 2.0 + hit(6));
}

#[test]
fn a_stock_lengthens_a_short_barrel_only() {
    let short = "weapon = { base = 'gun', short_barrel = true, options = 'stock' }";
    attack("distance = 12", short, "").rolls(6);
    attack("distance = 13", short, "").rolls(4);
    shot(12, "'stock'").rolls(4);
}

#[test]
fn with_a_bipod_an_aim_lasts_two_shots() {
    let hero =
        format!("{}, {}", fitted("'bipod'"), in_turn(&["aim", "attack", "attack", "attack"]));
    duel(4, "", &hero, "").takes("foe", 7 + 7 + 6);
}

#[test]
fn a_mounted_weapon_takes_no_action_to_change_to() {
    let hero = |options| {
        let draws = "tactics = [{ do = 'draw', when = 'ranged' }, 'attack']";
        format!("{}, sidearm = 'stick', {draws}", fitted(options))
    };
    duel(1, "", &hero("'mounted'"), "defense = 2").takes("foe", 4);
    duel(1, "", &hero(""), "defense = 2").takes("foe", 0);
}

#[test]
fn options_and_bulk_cost_initiative_unless_there_is_a_grip() {
    for (keys, penalty) in [
        ("options = ['bipod', 'stock', 'collimator']", 3),
        ("bulk = 'heavy'", 2),
        ("bulk = 'huge', options = 'bipod'", 5),
        ("bulk = 'huge', options = ['bipod', 'grip']", 0),
    ] {
        // With the penalty made up for, each of the two is as likely to be first.
        let hero = format!("hp = 1, initiative = {penalty}, weapon = {{ base = 'gun', {keys} }}");
        let even = hit(6) * (1.0 + miss(6)) / 2.0;
        duel(1, "", &hero, "hp = 1, tactics = 'attack'").has("win", even);
    }
}
