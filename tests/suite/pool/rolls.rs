//! Pools, contests and the damage of one attack.

use super::case::{Case, attack, of_kind};
use super::paper::{CHANCE, at_least, exactly, hit, miss};

#[track_caller]
fn pool(keys: &str) -> Case {
    of_kind("pool", keys)
}

#[track_caller]
fn assert_pool(keys: &str, dice: impl Into<f64>) {
    pool(keys).has("successes", dice.into() / 3.0);
}

#[test]
fn successes_follow_the_formula() {
    let four = pool("dice = '4d10'");
    for successes in 0..5 {
        four.gives("successes", successes, exactly(4, successes));
    }
    pool("dice = 2; modifier = -5").gives("successes", 2, exactly(0, 2));
}

#[test]
fn only_a_single_die_can_botch() {
    pool("dice = 1").has("botch", 0.1);
    pool("dice = 3; modifier = -2").has("botch", 0.1);
    pool("dice = 3; modifier = -7").has("botch", 0.1);
    pool("dice = 2").has("botch", 0.0);
    pool("dice = 0; willpower = true").has("botch", 0.0);
}

#[test]
fn each_named_modifier() {
    let named = [
        (1, "fit-for-task specialisation camouflage intimidation good-looks rhetoric"),
        (2, "best-for-task expertise danger-sense entheogens"),
        (-1, "drawback forest city desert arctic"),
        (-2, "bad-idea bad-weather dim-light dazzle smoke dense-terrain"),
    ];
    for (change, names) in named {
        for name in names.split(' ') {
            assert_pool(&format!("dice = 5; modifier = '{name}'"), 5 + change);
        }
    }
    assert_pool("dice = 9; modifier = 'blind'", CHANCE);
    assert_pool("dice = 9; modifier = 'dark'", CHANCE);
}

#[test]
fn modifiers_stack_but_expertise_replaces_specialisation() {
    assert_pool("dice = 9; modifier = ['smoke', 'dim-light', 'fit-for-task', 2, -1]", 7);
    assert_pool("dice = 5; modifier = ['drawback', 'drawback']", 3);
    assert_pool("dice = 5; modifier = ['specialisation', 'expertise']", 7);
    assert_pool("dice = 5; modifier = 'best-for-task'; rules.modifiers.best-for-task = 4", 9);
}

#[test]
fn willpower_on_a_pool_and_on_a_chance_roll() {
    assert_pool("dice = 2; willpower = true", 5);
    assert_pool("dice = 2; willpower = true; rules.willpower_dice = 5", 7);
    let sunk = |by: i32, reading: &str| {
        format!(
            "dice = 1; modifier = {by}; willpower = true; rules.willpower_on_chance = '{reading}'"
        )
    };
    assert_pool(&sunk(-3, "three-dice"), 3);
    assert_pool(&sunk(-3, "add"), 1);
    assert_pool(&sunk(-6, "add"), CHANCE);
    pool(&sunk(-3, "chance-dice")).has("success", 1.0 - 0.9_f64.powi(4));
    assert_pool(&sunk(1, "chance-dice"), 5);
    assert_pool("dice = 6; modifier = 'blind'; willpower = true", 3);
}

#[test]
fn house_dice_leave_a_chance_roll_alone() {
    pool("dice = 4; target = 6").has("successes", 4.0 * 0.5 / 0.9);
    pool("dice = 4; again = 9").has("successes", 4.0 * 0.3 / 0.8);
    pool("dice = 4; again = 'none'").has("successes", 4.0 * 0.3);
    pool("dice = 4; rules.again = 'none'; rules.target = 7").has("successes", 4.0 * 0.4);
    pool("dice = 4; rote = true").has("success", 1.0 - miss(8)).has("successes", 4.0 * 1.7 / 3.0);
    assert_pool("dice = 0; target = 5; again = 8; rote = true", CHANCE);
    assert_pool("dice = 0; again = 'none'", CHANCE);
}

#[test]
fn a_contest_goes_to_more_successes_and_a_tie_to_a_coin() {
    let margin = |by: i32| (0..12).map(|k| exactly(3, k + by) * exactly(0, k)).sum::<f64>();
    let ahead: f64 = (0..12).map(|k| at_least(3, k + 1) * exactly(0, k)).sum();
    of_kind("contest", "a = { dice = 0, willpower = true }; b = { dice = 2, modifier = 'smoke' }")
        .has("tie", margin(0))
        .has("win", ahead + margin(0) / 2.0)
        .gives("margin", 2, margin(2));
}

#[test]
fn a_side_short_of_what_it_needs_has_no_successes() {
    let lost = of_kind("contest", "a = { dice = 3, needed = 2 }; b = { dice = 1, needed = 50 }");
    lost.has("tie", 1.0 - at_least(3, 2));
}

#[test]
fn defense_and_shield_stop_melee_only() {
    attack("", "", "defense = 2, shield = 1").rolls(3).has("hit", hit(3));
    attack("", "", "defense = 7").rolls(CHANCE);
    attack("", "weapon = 'gun'", "defense = 2, shield = 1").rolls(6);
    attack("", "modifier = 2", "").rolls(8);
    attack("", "modifier = [1, 'bad-idea']", "").rolls(5);
}

#[test]
fn a_hit_adds_the_weapon_and_takes_off_armour() {
    attack("", "weapon = 'sword'", "armour = 1, hp = 4")
        .has("damage", 2.0 + hit(6))
        .has("kill", at_least(6, 3))
        .gives("damage", 0, miss(6))
        .gives("damage", 2, exactly(6, 1));
    // One success would come to -1 points.
    attack("", "", "armour = 2").has("damage", 2.0 - 2.0 * hit(6) + exactly(6, 1));
    attack("", "weapon = 'halberd'", "hp = 1").has("damage", 2.0 + 3.0 * hit(6));
}

#[test]
fn each_built_in_weapon_has_its_class() {
    let classes = [
        (1.0, "knife pistol smg"),
        (2.0, "sword axe rifle shotgun revolver"),
        (3.0, "halberd battle-rifle machine-gun grenade"),
    ];
    for (damage, names) in classes {
        for name in names.split(' ') {
            attack("", &format!("weapon = '{name}'"), "").has("damage", 2.0 + damage * hit(6));
        }
    }
    attack("", "weapon = 'unarmed'", "").has("damage", 1.0).gives("damage", 0.5, exactly(6, 1));
    attack("", "weapon = 'club'", "").has("damage", (2.0 + hit(6)) / 2.0);
}

#[test]
fn stats_and_weapons_are_drawn() {
    attack("", "violence = '3..6'", "defense = '0..1'").rolls(4);
    attack("", "violence = { one_of = { 2 = 3, 6 = 1 } }", "").rolls(3);
    attack("", "weapon = { one_of = { unarmed = 2, stick = 1, sword = 0 } }", "").rolls(4);
}
