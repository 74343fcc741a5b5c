//! Scenes in a row: rest, healing and Humanity.

use super::case::{Case, duel, of_kind};
use super::paper::{at_least, hit, miss};

/// Scene 1 lasts one round: its foe strikes first, and then the hero can't fail to fell it.
#[track_caller]
fn after_a_scuffle(top: &str, hero: &str, first: &str, second: &str) -> Case {
    let first = format!("foes.first = {{ preset = 'victim', initiative = 40, {first} }}");
    duel(
        1,
        &format!("{top}; {first}"),
        &format!("violence = 72, {hero}"),
        &format!("scene = 2, {second}"),
    )
}

/// In scene 2, this leaves the hero 6 dice.
const GUARDED: &str = "defense = 66";

/// The mean HP that six dice cost, once `healed` points of it are gone.
fn left_over(healed: i32) -> f64 {
    2.0 - (1..=healed).map(|points| at_least(6, points)).sum::<f64>()
}

#[test]
fn a_win_is_every_scene_won() {
    let later = "foes.later = { preset = 'victim', scene = 2, defense = 4 }";
    duel(1, later, "", "hp = 1")
        .has("win", hit(6) * hit(2))
        .has("rounds", 1.0 + hit(6))
        .has("foes_down", hit(6) + hit(6) * hit(2));
}

#[test]
fn later_foes_take_no_part_in_an_earlier_scene() {
    duel(1, "foes.later = { preset = 'fighter', hp = 1, scene = 2 }", "", "")
        .takes("hero", 0)
        .takes("foe", 6);
}

#[test]
fn each_scene_has_new_initiative() {
    let duellist = "preset = 'fighter', hp = 1";
    let keys = format!(
        "max_rounds = 1; party.hero = {{ {duellist} }}; foes.a = {{ {duellist} }}; \
         foes.b = {{ {duellist}, scene = 2 }}"
    );
    of_kind("encounter", &keys).has("win", (hit(6) * (1.0 + miss(6)) / 2.0).powi(2));
}

#[test]
fn a_group_of_none_takes_its_scene_with_it() {
    duel(1, "foes.later = { preset = 'victim', scene = 2, count = 0 }", "", "hp = 1")
        .has("win", hit(6));
}

#[test]
fn superficial_damage_heals_in_twenty_minutes_a_point() {
    let fists = "weapon = 'unarmed', tactics = 'attack'";
    for (rest, merits, points) in
        [("19m", "", 0), ("20m", "", 1), ("59m", "", 2), ("20m", "'fast-healer'", 2)]
    {
        after_a_scuffle(
            &format!("rest = '{rest}'"),
            &format!("merits = [{merits}]"),
            fists,
            GUARDED,
        )
        .has("hp_left.hero", 100.0 - left_over(points) / 2.0);
    }
}

#[test]
fn aggravated_damage_heals_in_two_days_a_point() {
    for (rest, merits, points) in
        [("47h", "", 0), ("2d", "", 1), ("4d", "", 2), ("1d", "'fast-healer'", 1)]
    {
        let (top, hero) = (format!("rest = '{rest}'"), format!("merits = [{merits}]"));
        after_a_scuffle(&top, &hero, "tactics = 'attack'", GUARDED)
            .has("hp_left.hero", 100.0 - left_over(points));
    }
}

#[test]
fn willpower_returns_with_a_day_a_story_goal_or_conviction() {
    for (top, hero, first, dice) in [
        ("rest = '23h'", "", "", 6),
        ("rest = '1d'", "", "", 9),
        ("", "", "story_goal = true", 9),
        ("", "merits = 'conviction'", "", 9),
    ] {
        after_a_scuffle(top, &format!("willpower = 1, {hero}"), first, GUARDED).takes("foe", dice);
    }
    after_a_scuffle("rest = '9d'", "", "story_goal = true", GUARDED).takes("foe", 6);
}

#[test]
fn conviction_works_once() {
    let top = "foes.second = { preset = 'victim', scene = 2 }; foes.first.preset = 'victim'";
    let hero = "violence = 72, willpower = 1, merits = 'conviction'";
    duel(1, top, hero, &format!("scene = 3, {GUARDED}")).takes("foe", 6);
}

#[test]
fn dealing_damage_tests_humanity_and_none_left_leaves_play() {
    let low_bar = "rules.humanity_aggravated = 0; rules.humanity_superficial = 0";
    let hero = "humanity = 1, intelligence = 3";
    let tested = after_a_scuffle(&format!("rules.humanity = true; {low_bar}"), hero, "", GUARDED);
    tested.takes("foe", 6.0 * hit(3));
    after_a_scuffle(low_bar, hero, "", GUARDED).takes("foe", 6);
}

#[test]
fn only_those_above_the_bar_are_tested() {
    let top = "rules.humanity = true; rules.humanity_loss = 10";
    for (weapon, humanity, stays) in
        [("stick", 4, 1.0), ("stick", 5, hit(2)), ("club", 5, 1.0), ("club", 6, hit(2))]
    {
        let hero = format!("weapon = '{weapon}', humanity = {humanity}");
        after_a_scuffle(top, &hero, "", "hp = 1").has("down.foe", stays);
    }
}
