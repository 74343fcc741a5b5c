//! Each use of Willpower in a fight.

use super::case::{attack, duel};
use super::paper::{CHANCE, hit, miss};

const FIGHTS: &str = "tactics = 'attack'";

#[test]
fn a_point_goes_on_each_attack_while_any_is_left() {
    duel(3, "", "willpower = 2", "").takes("foe", 9 + 9 + 6);
    duel(2, "", "willpower = 2, spend = 'never'", "").takes("foe", 12);
    attack("", "willpower = 1", "").rolls(9);
    attack("", "willpower = 1, spend = 'never'", "").rolls(6);
}

#[test]
fn no_point_is_spent_on_a_turn_without_a_roll() {
    duel(2, "distance = 15", "willpower = 1", "").takes("foe", 9);
}

#[test]
fn each_reading_of_willpower_on_a_chance_roll() {
    for (reading, dice) in [("three-dice", 3.0), ("add", 1.0), ("chance-dice", 4.0 * CHANCE)] {
        let top = format!("rules.willpower_on_chance = '{reading}'");
        duel(1, &top, "willpower = 1", "defense = 8").takes("foe", dice);
    }
}

#[test]
fn a_point_adds_two_to_defense_for_one_round() {
    let hero = "defense = 1, willpower = 1, spend = 'defense'";
    duel(2, "", hero, FIGHTS).takes("hero", 3 + 5).takes("foe", 12);
    duel(1, "", hero, "count = 2, tactics = 'attack'").takes("hero", 3 + 3);
    duel(1, "rules.willpower_defense = 4", hero, FIGHTS).takes("hero", 1);
}

#[test]
fn willpower_is_added_after_a_dodge_doubles_defense() {
    let foe = "violence = 10, tactics = 'attack'";
    duel(1, "", "defense = 2, willpower = 1, spend = 'defense', tactics = 'dodge'", foe)
        .takes("hero", 4);
    duel(1, "", "defense = 2, willpower = 1, tactics = { do = 'dodge', willpower = true }", foe)
        .takes("hero", 4);
}

#[test]
fn a_point_adds_two_to_initiative_for_one_round() {
    // With +2, 64 of the 100 pairs of faces are won and 8 are tied.
    let hero = "hp = 1, violence = 2, initiative = 0, willpower = 1, spend = 'initiative'";
    let foe = "hp = 1, violence = 2, tactics = 'attack'";
    let round = |first: f64| hit(2) * (first + (1.0 - first) * miss(2));
    duel(1, "", hero, foe).has("win", round(0.68));
    duel(2, "", hero, foe).has("win", round(0.68) + miss(4) * round(0.5));
}

#[test]
fn a_tactic_overrides_spend() {
    let saves = "willpower = 2, tactics = { do = 'attack', willpower = false }";
    duel(1, "", saves, "").takes("foe", 6);
    let spends = "willpower = 2, spend = 'never', tactics = { do = 'attack', willpower = true }";
    duel(1, "", spends, "").takes("foe", 9);
    let runs = "willpower = 1, tactics = { do = 'flee', willpower = true }";
    duel(1, "", runs, "").has("fled", hit(5));
}

#[test]
fn at_most_one_point_a_turn() {
    let hero = "willpower = 5, spend = 'defense', tactics = { do = 'attack', willpower = true }";
    duel(1, "", hero, FIGHTS).takes("foe", 9).takes("hero", 6);
}
