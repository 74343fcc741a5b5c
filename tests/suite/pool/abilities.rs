//! Tracks, abilities and actions of the user's own.

use oddsmith::Options;

use super::case::{attack, duel};
use super::paper::hit;
use super::turnout::brawl;
use crate::support::{Scratch, assert_mentions, error, run_with};

const VENOM: &str = "tracks.poison = { most = 3, fades = true }; \
    abilities.venom = { on = 'hit', do = 'target.poison = 2' }; \
    abilities.poisoned = { everyone = true, on = 'turn-start', when = 'poison > 0', do = 'hp -= 1' }";
const HEAL: &str = "actions.heal = { aims = 'ally', uses = 2, do = 'target.hp += d3' }";
const TWO: &str = "foes.a = { preset = 'thug', count = 2 }";
const DUEL: &str = "kind = 'encounter'\nparty.a.preset = 'starting'\nfoes.b.preset = 'casual'\n";

#[test]
fn known_answers() {
    let regain = "abilities.regain = { on = 'turn-start', do = 'hp += 1' }";
    let healer = "foes.a.preset = 'thug'; foes.b = { preset = 'thug', \
        tactics = [{ do = 'heal', among = 'target.hp <= 2' }, 'attack'] }";
    let coward = "foes.leader = { preset = 'thug', hp = 3 }; foes.b = { preset = 'thug', \
        tactics = [{ do = 'flee', when = 'standing.leader == 0' }, 'attack'] }";
    let wounds =
        "abilities.wounds = { everyone = true, when = 'hp <= max_hp - 3', change = { dice = -1 } }";
    let pressed = "tracks.pressed = { most = 3, resets = 'round' }; \
        abilities.press = { everyone = true, on = 'attacked', do = 'pressed += 1' }; \
        abilities.open = { everyone = true, change = { defense = '-pressed' } }";
    for (rules, foes, win) in [
        (regain, "foes.a = { preset = 'thug', abilities = 'regain' }", 0.7833061004),
        (VENOM, "foes.a = { preset = 'thug', abilities = 'venom' }", 0.7331762349),
        (HEAL, healer, 0.2632371519),
        ("", coward, 0.7393043029),
        (wounds, TWO, 0.2914798835),
        (pressed, TWO, 0.2635408472),
    ] {
        brawl(&format!("{rules}; {foes}")).has("win", win);
    }
}

#[test]
fn a_merit_or_a_weapon_carries_an_ability() {
    for (carrier, foe) in [
        ("merits.glands.abilities = 'venom'", "merits = 'glands'"),
        ("weapons.fangs = { base = 'knife', abilities = 'venom' }", "weapon = 'fangs'"),
    ] {
        brawl(&format!("{VENOM}; {carrier}; foes.a = {{ preset = 'thug', {foe} }}"))
            .has("win", 0.7331762349);
    }
}

#[test]
fn a_weapons_ability_needs_it_in_hand() {
    let rules =
        "abilities.keen.change.dice = 3; weapons.blade = { damage = 0, abilities = 'keen' }";
    duel(1, rules, "weapon = 'blade'", "").takes("foe", 9);
    duel(1, rules, "sidearm = 'blade'", "").takes("foe", 6);
    duel(2, rules, "sidearm = 'blade', tactics = ['draw', 'attack']", "").takes("foe", 9);
}

#[test]
fn events_come_in_their_order_with_house_rules_first() {
    let events = [
        "fight-start",
        "round-start",
        "turn-start",
        "hit",
        "attacked",
        "damaged",
        "down",
        "kill",
        "turn-end",
        "round-end",
    ];
    let rule =
        |on| format!("abilities.on-{on} = {{ everyone = true, on = '{on}', do = 'n += 1' }}\n");
    let spec = format!(
        "kind = 'encounter'\nmax_rounds = 1\ntracks.n.most = 99\n\
         abilities.own = {{ on = 'hit', do = 'n += 1' }}\n{}\
         party.a = {{ hp = 1, defense = 0, violence = 90, initiative = 50, abilities = 'own' }}\n\
         abilities.faint = {{ on = 'damaged', do = 'hp = 0' }}\n\
         foes.b = {{ hp = 999, defense = 0, violence = 0, abilities = 'faint' }}\n\
         foes.c = {{ hp = 9, defense = 0, violence = 0, arrives = 2 }}",
        events.iter().rev().map(rule).collect::<String>()
    );
    let story = Scratch::with("x.toml", spec).succeed(&["trace", "x.toml"]);
    let fired = story.lines().filter_map(|line| {
        let (who, rule) = line.trim().split_once(": ")?;
        let rule = rule.split(' ').next()?;
        (rule.starts_with("on-") || rule == "own")
            .then(|| format!("{who} {}", rule.trim_start_matches("on-")))
    });
    assert_eq!(
        fired.collect::<Vec<_>>().join(", "),
        "a fight-start, b fight-start, a round-start, b round-start, a turn-start, a hit, a own, \
         b attacked, b damaged, b down, a kill, a turn-end, a round-end"
    );
}

#[test]
fn superficial_damage_is_halved_and_kills_nobody() {
    for (step, left, dead) in [
        ("target.hp -= 3", 0.0, 1.0),
        ("target.superficial += 3", 1.5, 0.0),
        ("target.superficial += 9", 0.0, 0.0),
    ] {
        duel(1, &format!("actions.hex.do = '{step}'"), "tactics = 'hex'", "hp = 3, armour = 9")
            .has("hp_left.foe", left)
            .has("damage_by.hero", 3.0 - left)
            .has("dead.foe", dead)
            .has("used.hero.hex", 1.0);
    }
}

#[test]
fn if_both_sides_go_out_together_the_party_has_lost() {
    let burst = "abilities.burst = { on = 'down', aims = 'foes', do = 'target.hp -= 100' }";
    duel(1, burst, "", "hp = 1, abilities = 'burst'").has("win", 0.0).has("loss", hit(6));
    for on in ["fight-start", "round-start", "round-end"] {
        let plague =
            format!("abilities.plague = {{ everyone = true, on = '{on}', do = 'hp = 0' }}");
        duel(3, &plague, "", "").has("loss", 1.0).has("rounds", 1.0);
    }
}

#[test]
fn a_change_reaches_each_stat() {
    let with = |change: &str| format!("abilities.it.change = {{ {change} }}");
    duel(1, &with("violence = 1, modifier = 2"), "abilities = 'it'", "").takes("foe", 9);
    duel(1, &with("defense = -5, shield = 1"), "", "defense = 2, abilities = 'it'").takes("foe", 5);
    duel(1, &with("shield = 'min(defense, 9)'"), "", "defense = 2, abilities = 'it'")
        .takes("foe", 2);
    duel(1, &with("armour = 99"), "", "abilities = 'it'").takes("foe", 0);
    duel(
        1,
        &with("initiative = 99"),
        "hp = 1",
        "violence = 90, tactics = 'attack', abilities = 'it'",
    )
    .takes("foe", 0);
}

#[test]
fn an_action_is_made_as_often_as_it_has_attacks_and_uses() {
    let hex = "actions.hex = { uses = 3, do = 'target.hp -= 1' }";
    duel(1, hex, "attacks = 2, tactics = ['hex', 'wait']", "").takes("foe", 6);
    duel(3, hex, "tactics = ['hex', 'wait']", "").takes("foe", 9);
    duel(9, hex, "tactics = ['hex', 'wait']", "").takes("foe", 9);
    let blast = "actions.blast = { aims = 'foes', do = 'target.hp -= d3' }";
    duel(1, blast, "tactics = 'blast'", "count = 3").takes("foe", 6);
}

#[test]
fn each_scene_is_a_new_fight() {
    let rules = "actions.hex = { uses = 1, do = 'target.hp -= 1' }; \
                 foes.later = { preset = 'victim', scene = 2 }";
    duel(1, rules, "tactics = ['hex', 'wait']", "hp = 1").has("win", 1.0);
}

#[test]
fn best_play_takes_the_users_actions() {
    // It must focus first, and then has two bolts.
    let rules = "tracks.power.most = 1; actions.focus = { aims = 'self', do = 'power = 1' }; \
        actions.bolt.do = 'if d2 == 1: target.hp -= 1 + 99 * power'; \
        abilities.flicker = { on = 'turn-start', when = 'd2 == 1', do = 'power = 1' }";
    let hero = "tactics = 'best', choices = ['focus', 'bolt']";
    duel(3, rules, hero, "").has("win", 0.75);
    // With the power from its first turn on, it has two bolts; else it focuses, and has one.
    duel(2, rules, &format!("{hero}, abilities = 'flicker'"), "")
        .has("win", 0.5 * 0.75 + 0.5 * 0.5);
}

#[test]
fn one_attack_has_the_abilities_too() {
    let rules = "abilities.cruel = { on = 'hit', do = 'target.hp -= 2' }; \
                 actions.hex.do = 'target.hp -= d4 - 1'";
    attack(rules, "abilities = 'cruel'", "").has("damage", 2.0 + 2.0 * hit(6));
    attack(&format!("action = 'hex'; {rules}"), "", "hp = 2")
        .has("hit", 0.75)
        .has("damage", 1.5)
        .has("kill", 0.5);
}

#[test]
fn an_ability_that_never_fires_gets_a_warning() {
    let spec = format!(
        "{DUEL}foes.b.abilities = 'rage'\nabilities.rage = {{ on = 'hit', when = 'hp > 9', do = 'hp += 1' }}"
    );
    let ran = run_with(&spec, Options::new().trials(500));
    assert_mentions(&format!("{:?}", ran.0.warnings()), &["rage", "never fired"]);
}

#[test]
fn mistakes_are_named() {
    for (lines, says) in [
        (
            "foes.b.abilities = 'venum'\nabilities.venom = { on = 'hit', do = 'hp += 1' }",
            "did you mean `venom`?",
        ),
        ("actions.trip.do = 'target.hp -= 1'", "is a built-in action"),
        ("actions.x.do = 'target.defense -= 1'", "change"),
        ("abilities.x = { everyone = true, change = { dice = 5000 } }", "more than 1000"),
        ("foes.b.tactics = { do = 'attack', target = 'b' }", "weakest"),
    ] {
        assert_mentions(&error(&format!("{DUEL}{lines}")), &[says]);
    }
}

#[test]
fn an_ability_sees_how_far_a_single_attack_has_pushed() {
    let rules = "action = 'push'; abilities.slam = { on = 'hit', do = 'target.hp -= distance' }";
    attack(rules, "abilities = 'slam'", "").has("damage", 2.0 * hit(6));
}

#[test]
fn tune_and_weigh_move_the_new_keys() {
    let spec = format!(
        "engine = 'exact'\n{DUEL}{}\nparty.a.violence = '5d10'\nfoes.b.hp = '2d4 + 1'\n\
         foes.b.attacks = 2\nfoes.b.abilities = ['venom']\nmerits.fangs.abilities = 'venom'",
        VENOM.replace("; ", "\n")
    );
    let scratch = Scratch::with("x.toml", spec.replace("'casual'", "'casual-high'"));
    let slides = ["--slide", "foes.b.hp=0..2", "--slide", "party.a.violence=0..1"];
    let tuned = scratch.succeed(&[&["tune", "x.toml", "--goal", "min win"][..], &slides].concat());
    assert_mentions(&tuned, &["hp = \"2d4+3\"", "abilities = venom"]);
    assert!(!tuned.contains("venom + venom"), "{tuned}");
    let weighed = scratch.succeed(&["weigh", "x.toml", "--formats", "csv"]);
    assert_mentions(
        &weighed,
        &["foes.b.hp ", "foes.b.attacks", "abilities.poisoned.everyone", "party.a.merits.fangs"],
    );
}
