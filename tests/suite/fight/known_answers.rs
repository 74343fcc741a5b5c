//! Answers from other programs, and from the built-in game.

use std::fs;

use super::{assert_gives, solve, spec};
use crate::support::shipped;

const DUEL: &str = "
stats = { guard = 10, bonus = 0, sides = 6, edge = 0 }
actions.attack.do = [
  'let roll = d20',
  'if roll == 20 or (roll > 1 and roll + bonus >= target.guard): target.hp -= d(sides) + edge',
  'if roll == 20: target.hp -= d(sides)',
]
party.knight = { hp = 12, guard = 16, bonus = 5, sides = 8, edge = 3 }
foes.orc = { hp = 15, guard = 13, bonus = 5, sides = 12, edge = 3 }";

const RISK: &str = "
max_rounds = 1000
actions.assault.do = [
  'let pairs = min(hp, target.hp, 2)',
  'let won = beats((min(hp, 3))d6, (min(target.hp, 2))d6)',
  'target.hp -= won',
  'hp -= pairs - won',
]
party.attacker.hp = 10
foes.defender = { hp = 10, tactics = 'wait' }";

/// The pool game's plain knife fight.
const KNIVES: &str = "
game.order = 'd10'
stats = { defense = 0, violence = 4 }
actions.attack.do = ['let hits = (violence - target.defense)d10>=8!', 'if hits > 0: target.hp -= hits + 1']
party.hero = { hp = 7, defense = 2 }
presets.thug = { hp = 4, defense = 1 }
foes.thug.preset = 'thug'";

#[test]
fn a_d20_duel_agrees_with_icepool_and_storm() {
    assert_gives(&spec(DUEL), 1e-6, &[("win", 0.498_235)]);
    let long = DUEL.replace("hp = 12", "hp = 100").replace("hp = 15", "hp = 100");
    assert_gives(&spec(&format!("max_rounds = 1000{long}")), 1e-6, &[("win", 0.543_126)]);
}

#[test]
fn a_battle_of_risk_agrees_with_icepool_and_storm() {
    assert_gives(&spec(RISK), 1e-6, &[("win", 0.567_593)]);
    assert_gives(
        &spec(&RISK.replace("= 10", "= 300").replace("30000", "1000")),
        1e-6,
        &[("win", 0.951_757)],
    );
}

#[test]
fn the_benchmark_written_as_a_fight_has_the_built_in_games_answers() {
    let built_in = solve(&fs::read_to_string(shipped("benches/specs/1v3.toml")).unwrap());
    let metrics =
        ["win", "rounds", "foes_down", "hp_left.thug", "damage_by.hero", "used.thug.attack"];
    let truths = metrics.map(|metric| (metric, built_in.value(metric)));
    assert_gives(&spec(&format!("{KNIVES} | foes.thug.count = 3")), 1e-9, &truths);
}

/// These were worked out for the pool game, by a separate exact implementation.
#[test]
fn abilities_give_the_pool_games_known_answers() {
    let other = "foes.other.preset = 'thug'";
    let poison = "tracks.poison = { most = 3, fades = true }
        abilities.venom = { on = 'hit', do = 'target.poison = 2' }
        abilities.poisoned = { everyone = true, on = 'turn-start', when = 'poison > 0', do = 'hp -= 1' }";
    let heals = "actions.heal = { aims = 'ally', uses = 2, do = 'target.hp += d3' }
        foes.other.tactics = [{ do = 'heal', among = 'target.hp <= 2' }, 'attack']";
    let runs = "actions.run = { aims = 'self', do = 'if count(2d10 >= 8) > 0: hp = 0' }
        foes.other.tactics = [{ do = 'run', when = 'standing.thug == 0' }, 'attack']";
    let wounds =
        "abilities.wounds = { everyone = true, when = 'hp <= max_hp - 3', change.violence = -1 }";
    let swarm = "tracks.beset = { most = 2, resets = 'round' }
        abilities.beset = { everyone = true, on = 'attacked', do = 'beset += 1' }
        abilities.open = { everyone = true, change.defense = '-beset' }";
    let regrows = "abilities.regrow = { on = 'turn-start', do = 'hp += 1' }";
    for (keys, win) in [
        (String::new(), 0.917_233_725_7),
        (other.to_owned(), 0.341_212_950_0),
        (format!("{regrows} | foes.thug.abilities = 'regrow'"), 0.783_306_100_4),
        (format!("{poison} | foes.thug.abilities = 'venom'"), 0.733_176_234_9),
        ("foes.thug.attacks = 2".to_owned(), 0.652_136_249_6),
        (format!("{other} | foes.other.arrives = 3"), 0.550_231_369_6),
        (format!("{other} | {heals}"), 0.263_237_151_9),
        (format!("{other} | foes.thug.hp = 3 | {runs}"), 0.739_304_302_9),
        (format!("{other} | {wounds}"), 0.291_479_883_5),
        (format!("foes.thug.count = 2 | {swarm}"), 0.263_540_847_2),
        ("foes.thug.count = 2 | game.reorder = true".to_owned(), 0.337_860_668_9),
    ] {
        assert_gives(&spec(&format!("{KNIVES} | {keys}")), 1e-9, &[("win", win)]);
    }
}
