//! The built-in file `powers`, against what is worked out by hand.

use crate::bundled::assert_gives;
use crate::support::Scratch;

/// In each, `a` goes first with 20 HP, and a blow deals its `power` without dice.
const GAMES: [&str; 2] = [
    "kind = 'fight' | presets.plain.hp = 20",
    "kind = 'encounter' | presets.plain = { hp = 20, defense = 0, violence = 1 }
    party.a.initiative = 40",
];
const BLOWS: &str = "include = 'powers' | stats.power = 1
    actions.blow.do = \"deal power 'fire'\"
    presets.striker = { preset = 'plain', tactics = 'blow' }
    presets.dummy = { preset = 'plain', tactics = 'wait' }
    party.a.preset = 'striker'";

#[track_caller]
fn assert_both_give(keys: &str, truths: &[(&str, f64)]) {
    for game in GAMES {
        for &(metric, truth) in truths {
            assert_gives(&format!("{game} | {BLOWS} | {keys}"), metric, truth);
        }
    }
}

#[test]
fn resistance_halves_its_kinds_and_immunity_stops_them() {
    for (foe, damage) in [
        ("abilities = 'resistance', resists = ['cold', 'fire']", 2.0),
        ("abilities = 'resistance', resists = ['cold']", 5.0),
        ("abilities = 'immunity', ignores = ['fire']", 0.0),
        ("abilities = 'immunity', ignores = ['cold']", 5.0),
    ] {
        let keys =
            format!("max_rounds = 1 | party.a.power = 5 | foes.b = {{ preset = 'dummy', {foe} }}");
        assert_both_give(&keys, &[("damage_by.a", damage)]);
    }
}

#[test]
fn a_stun_costs_one_action_in_three() {
    let keys = "max_rounds = 3 | party.a.abilities = 'stun' | foes.b.preset = 'striker'";
    assert_both_give(keys, &[("damage_by.b", 2.0)]);
}

#[test]
fn a_second_phase_has_half_the_hp_and_comes_once() {
    let keys = "foes.b = { preset = 'dummy', hp = 5, abilities = 'second-phase' }";
    assert_both_give(keys, &[("rounds", 5.0 + 3.0), ("damage_by.a", 8.0), ("down.b", 1.0)]);
}

#[test]
fn a_summoner_brings_one_minion_a_turn() {
    let keys = "max_rounds = 3 | foes.b.preset = 'dummy'
        party.a.abilities = 'summoner' | party.a.minions.striker = 2";
    assert_both_give(keys, &[("damage_by.striker", 1.0 + 2.0 + 2.0)]);
}

#[test]
fn thorns_answer_each_blow_but_not_other_thorns() {
    for own in ["[]", "'thorns'"] {
        let keys = format!(
            "party.a.abilities = {own} | foes.b = {{ preset = 'dummy', hp = 3, abilities = 'thorns' }}"
        );
        assert_both_give(&keys, &[("rounds", 3.0), ("hp_left.a", 17.0), ("damage_by.b", 3.0)]);
    }
}

#[test]
fn a_parry_is_tried_once_between_turns() {
    let keys =
        "max_rounds = 2 | party.a.attacks = 2 | foes.b = { preset = 'dummy', abilities = 'parry' }";
    assert_both_give(keys, &[("damage_by.a", 2.0 * (0.5 + 1.0))]);
}

#[test]
fn a_bodyguard_takes_one_blow_in_a_round() {
    let keys = "max_rounds = 2 | party.a.attacks = 3 | foes.b = { preset = 'dummy', hp = 10 }
        foes.c = { preset = 'dummy', abilities = 'bodyguard' }";
    assert_both_give(keys, &[("hp_left.b", 6.0), ("hp_left.c", 18.0), ("damage_by.a", 6.0)]);
}

#[test]
fn fear_costs_rounds_until_it_is_mastered() {
    let keys = "max_rounds = 3 | foes.b = { preset = 'dummy', abilities = 'fear-aura' }";
    assert_both_give(keys, &[("damage_by.a", 3.0 - 1.0 / 3.0 - 1.0 / 9.0 - 1.0 / 27.0)]);
}

#[test]
fn morale_is_tested_once_by_each_of_the_last_half() {
    let keys = "foes.b = { preset = 'dummy', hp = 1, count = 4, abilities = 'morale' }";
    assert_both_give(keys, &[("win", 1.0), ("foes_down", 2.0 + 0.5 + 0.5)]);
}

#[test]
fn the_relentless_attack_after_each_enemys_turn() {
    let keys = "max_rounds = 2 | party.a.count = 3 | party.a.hp = 999
        foes.b = { preset = 'dummy', abilities = 'relentless' }";
    for (game, action) in GAMES.iter().zip(["used.b.blow", "used.b.attack"]) {
        assert_gives(&format!("{game} | {BLOWS} | {keys}"), action, 6.0);
    }
}

#[test]
fn they_see_the_damage_of_the_d20_game() {
    // Half of 5 is 2, on 11 to 19, and half of 10 is 5, on a 20.
    let keys = "include = ['d20', 'powers'] | max_rounds = 1 | party.a = { hp = 9, damage = 5 }
        foes.b = { hp = 9, defense = 11, tactics = 'wait', abilities = 'halving' }
        abilities.halving = { on = 'incoming', do = 'amount = amount / 2' }";
    assert_gives(keys, "damage_by.a", 0.45 * 2.0 + 0.05 * 5.0);
}

#[test]
fn they_change_nothing_in_any_game_until_they_are_used() {
    let duel = |a, b| format!("max_rounds = 2\nparty.a.preset = '{a}'\nfoes.b.preset = '{b}'");
    let encounter = format!("kind = 'encounter'\n{}", duel("starting", "dangerous"));
    let attack = "kind = 'attack'\nattacker.violence = 4\ntarget.preset = 'casual'";
    for (game, keys) in [
        ("abilities", encounter),
        ("abilities", attack.to_owned()),
        ("d20", duel("warden", "ditch-lurker")),
        ("wild-die", duel("drifter", "claim-jumper")),
        ("armies", duel("attacker", "defender")),
        ("d20-party", duel("hedge-witch", "toll-giant")),
        ("rules-light", duel("sellsword", "peat-wight")),
        ("wargame", duel("fusiliers", "levy")),
        ("modifier-deck", duel("pit-champion", "bell-golem")),
    ] {
        let run = |libraries| {
            let spec = format!("include = ['{game}', {libraries}]\nengine = 'exact'\n{keys}");
            let scratch = Scratch::with("x.toml", spec);
            let finished = scratch.oddsmith(&["run", "x.toml", "--formats", "csv"]);
            assert!(finished.status == 0 && !finished.err.contains("warning"), "{}", finished.err);
            (finished.out, scratch.read("reports/x/summary.csv"))
        };
        let both = if game == "abilities" { "'powers'" } else { "'abilities', 'powers'" };
        assert_eq!(run(both), run(""), "{game}");
    }
}
