//! Each action of a melee.

use super::case::{attack, duel, in_turn};
use super::paper::{hit, miss};

const FIGHTS: &str = "tactics = 'attack'";
const FIGHTS_FIRST: &str = "tactics = 'attack', initiative = 40";

#[test]
fn attack_and_wait() {
    duel(2, "", "", "defense = 2").takes("foe", 8).takes("hero", 0);
    duel(2, "", "", "").has("unfinished", 1.0).has("rounds", 2.0);
}

#[test]
fn several_attackers_do_not_wear_defense_down() {
    duel(1, "", "count = 3", "defense = 2").takes("foe", 12);
}

#[test]
fn only_an_aggravated_last_blow_kills() {
    duel(1, "", "", "hp = 1").has("win", hit(6)).has("dead.foe", hit(6));
    duel(1, "", "weapon = 'club'", "hp = 1").has("down.foe", hit(6)).has("dead.foe", 0.0);
    duel(1, "", "hp = 1, tactics = 'wait'", FIGHTS).has("loss", hit(6)).has("party_down", hit(6));
}

#[test]
fn initiative_is_a_d10_with_ties_by_lot() {
    // With a bonus of 3, 72 of the 100 pairs of faces are won and 7 are tied.
    let first = 0.72 + 0.07 / 2.0;
    let win = hit(6) * (first + (1.0 - first) * miss(6));
    duel(1, "", "hp = 1, initiative = 3", "hp = 1, tactics = 'attack'").has("win", win);
}

#[test]
fn all_out() {
    let hero = "defense = 2, shield = 1, tactics = 'all-out'";
    duel(1, "", hero, FIGHTS).takes("foe", 8).takes("hero", 6);
}

#[test]
fn a_stance_lasts_until_its_owners_next_turn() {
    let hero = format!("defense = 2, shield = 1, {}", in_turn(&["all-out"]));
    duel(3, "", &hero, FIGHTS_FIRST).takes("hero", 3 + 6 + 3);
}

#[test]
fn evasive() {
    let hero = "defense = 2, shield = 1, tactics = 'evasive'";
    duel(1, "", hero, FIGHTS).takes("foe", 4).takes("hero", 2);
}

#[test]
fn dodge_doubles_defense_and_shield() {
    let hero = "defense = 2, shield = 1, tactics = 'dodge'";
    duel(1, "", hero, "violence = 10, tactics = 'attack'").takes("foe", 0).takes("hero", 4);
    duel(1, "", hero, "weapon = 'gun', tactics = 'attack'").takes("hero", 6);
}

#[test]
fn a_dodged_miss_earns_one_counter() {
    let hero = format!("defense = 2, {}", in_turn(&["dodge", "attack", "attack"]));
    duel(3, "", &hero, FIGHTS).takes("foe", 12.0 + miss(2));
}

#[test]
fn a_tactic_can_wait_for_a_counter() {
    let hero = "defense = 2, tactics = [{ do = 'attack', when = 'can_counter' }, 'dodge']";
    duel(2, "", hero, FIGHTS).takes("foe", 7.0 * miss(2));
}

#[test]
fn a_counter_is_only_against_the_one_who_missed() {
    let hero = format!("defense = 2, {}", in_turn(&["dodge", "attack"]));
    let bystander = "foes.other = { preset = 'dummy', hp = 50 }";
    duel(2, bystander, &hero, FIGHTS).has("hp_left.other", 48.0);
}

#[test]
fn a_counter_is_kept_against_the_last_of_many() {
    let hero = format!("defense = 2, {}", in_turn(&["dodge", "attack"]));
    let ninth = format!("foes.other = {{ preset = 'dummy', hp = 50, {FIGHTS} }}");
    duel(2, &ninth, &hero, "count = 8").has("hp_left.other", 48.0 - miss(2) / 3.0);
}

#[test]
fn a_charge_strikes_after_a_run_and_both_fall() {
    let hero = "tactics = [{ do = 'charge', when = 'round == 1' }, 'attack']";
    duel(1, "distance = 10", hero, FIGHTS).takes("foe", 6).takes("hero", 0);
    duel(3, "distance = 10", hero, FIGHTS).takes("foe", 12).takes("hero", 6);
    duel(2, "", "tactics = 'charge'", FIGHTS).takes("foe", 12).takes("hero", 12);
    duel(1, "distance = 11", hero, "").takes("foe", 0);
}

#[test]
fn a_push_breaks_contact() {
    let hero = "tactics = 'push'";
    duel(1, "", hero, "speed = 1, tactics = 'attack'").takes("foe", 0).takes("hero", 6.0 * miss(6));
    duel(1, "", hero, "speed = 2, tactics = 'attack'").takes("hero", 6);
    duel(1, "rules.push_distance = 6", hero, FIGHTS).takes("hero", 6.0 * miss(6));
}

#[test]
fn a_trip_costs_what_is_left_of_this_round_and_the_next() {
    let hero = in_turn(&["trip"]);
    duel(3, "", &hero, FIGHTS).takes("foe", 0).takes("hero", 6.0 * (3.0 - 2.0 * hit(6)));
    duel(3, "", &hero, FIGHTS_FIRST).takes("hero", 6.0 * (3.0 - hit(6)));
    duel(1, "", &hero, "defense = 4, tactics = 'attack'").takes("hero", 6.0 * miss(2));
}

#[test]
fn neither_can_flee_a_clinch() {
    duel(1, "", "tactics = 'clinch'", "tactics = 'flee'").has("win", miss(6) * hit(2));
    duel(2, "", &in_turn(&["clinch", "flee"]), "").has("fled", miss(6) * hit(2));
}

#[test]
fn breaking_free_ends_a_clinch() {
    let hero = format!("violence = 3, {}", in_turn(&["break-free", "flee"]));
    let foe = format!("initiative = 40, {}", in_turn(&["clinch"]));
    duel(2, "", &hero, &foe).has("fled", (miss(6) + hit(6) * hit(3)) * hit(2));
}

#[test]
fn the_disarmed_fight_with_bare_hands() {
    duel(2, "", &in_turn(&["disarm"]), FIGHTS).takes("hero", 12.0 - 6.0 * hit(6));
    let gunman = "weapon = 'gun', tactics = 'attack'";
    duel(1, "", "defense = 2, tactics = 'disarm'", gunman).takes("hero", 6.0 - 4.0 * hit(6));
}

#[test]
fn a_daze_takes_defense_for_this_round_and_the_next() {
    let hero = in_turn(&["daze", "attack", "attack"]);
    duel(3, "", &hero, "defense = 3").takes("foe", 6.0 + 3.0 * hit(3));
    let ally = "party.ally = { preset = 'fighter' }";
    duel(1, ally, "tactics = 'daze'", "defense = 3").takes("foe", 3.0 + 3.0 * hit(3));
}

#[test]
fn maiming_halves_speed() {
    let foe = format!("speed = 6, {}", in_turn(&["wait", "attack"]));
    duel(2, "rules.push_distance = 4", &in_turn(&["maim", "push"]), &foe)
        .takes("foe", 0)
        .takes("hero", 6.0 * (1.0 - hit(3) * hit(6)));
}

#[test]
fn shock_costs_actions_like_a_fall() {
    let case = duel(3, "", &in_turn(&["shock"]), FIGHTS);
    case.takes("foe", 0).takes("hero", 6.0 * (3.0 - 2.0 * hit(3)));
}

#[test]
fn a_knockout_downs_without_killing() {
    let hero = "tactics = 'knockout'";
    duel(1, "", hero, "")
        .has("win", hit(3) * 0.5)
        .has("down.foe", hit(3) * 0.5)
        .has("dead.foe", 0.0);
    duel(1, "rules.knockout = 0.8", hero, "").has("win", hit(3) * 0.8);
}

#[test]
fn finish_kills_the_knocked_out_and_not_the_fallen() {
    let case = duel(2, "", &in_turn(&["knockout", "finish"]), "count = 2");
    case.has("dead.foe", hit(3) * 0.5 / 2.0);
    duel(2, "", &in_turn(&["trip", "finish"]), "count = 2").has("dead.foe", 0.0);
}

#[test]
fn fleeing_takes_one_success() {
    duel(1, "", "elegance = 4, tactics = 'flee'", FIGHTS)
        .has("fled", hit(4))
        .has("party_down", 0.0)
        .takes("foe", 0)
        .takes("hero", 6.0 * miss(4));
    duel(1, "", "tactics = { do = 'flee', with = 'violence' }", "").has("fled", hit(6));
    let clever = "intelligence = 3, tactics = { do = 'flee', with = 'intelligence' }";
    duel(1, "", clever, "").has("fled", hit(3));
    duel(1, "", "tactics = 'wait'", "tactics = 'flee'").has("win", hit(2)).has("foes_down", 0.0);
}

#[test]
fn one_escape_makes_a_lost_fight_fled() {
    let ally = "party.ally = { preset = 'victim' }";
    duel(1, ally, "tactics = 'flee'", FIGHTS).has("fled", hit(2) * hit(6)).has("loss", 0.0);
}

#[test]
fn a_gunman_makes_a_melee_manoeuvre_with_bare_hands() {
    duel(1, "", "weapon = 'rifle', tactics = 'all-out'", "defense = 2").takes("foe", 3);
}

#[test]
fn one_attack_with_each_action_and_stance() {
    attack("action = 'all-out'", "", "").rolls(8);
    attack("action = 'evasive'", "", "").rolls(4);
    attack("action = 'trip'", "", "defense = 1").has("hit", hit(5)).rolls(0);
    attack("action = 'shock'", "", "").has("hit", hit(3)).rolls(0);
    attack("", "", "defense = 2, stance = 'all-out'").rolls(6);
    attack("", "", "defense = 2, stance = 'evasive'").rolls(3);
    attack("", "", "defense = 2, stance = 'dodge'").rolls(2);
}
