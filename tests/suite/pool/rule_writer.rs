//! Writes seeded random fights with the user's own rules, latecomers and several attacks.

use super::writer::{SURROUNDINGS, Writer};

const EVENTS: &str = "fight-start | round-start | turn-start | turn-end | round-end | hit | miss | \
    kill | attacked | damaged | down";
const AIMS: &str = "foe | ally | self | foes | allies";
const STEPS: &str = "target.hp -= 1 | target.hp += 1 | hp -= d2 - 1 | hp += 0.5 | target.n += 1 | \
    n = d2 | target.superficial += 1 | if d2 == 1: target.hp = 1 | target.willpower -= 1 | \
    willpower += 1 | if target.defense > n: target.hp -= allies | n = distance + ammo + foes | \
    target.hp -= (n)d2>=2 | n = round + scene - target.armour | hp = max_hp";
const WHEN: &str = "1 | n == 0 | hp < max_hp | round > 1 | standing.b > 0 | not target.prone";
const CHANGES: &str = "dice = 1 | dice = '-n' | defense = 1 | defense = '-n' | armour = 'n' | \
    initiative = '5 * n' | speed = -5 | violence = 'allies' | shield = 1 | intelligence = -1 | \
    violence = 'min(ammo, 1) - min(distance, 1)'";
const KEYS: &[&str] = &["attacks = 2", "arrives = 2 | arrives = 3", "elegance = 'd2 + defense'"];
const ABILITIES: &str =
    "abilities = 'one' | abilities = ['two', 'one'] | abilities = ['edge', 'two']";
const RULES: &[&str] = &[
    "rules.initiative = 'each-round'",
    "weapons.knife.successes = '(dice)d3>=3' | weapons.smg.abilities = 'one'",
];

fn rules(writer: &mut Writer) -> String {
    let mut spec = format!(
        "tracks.n = {{ most = 2, {} }}\n",
        writer.any("| fades = true | resets = 'round' | start = 1")
    );
    for name in ["one", "two"] {
        let [on, aims, when, first, second] =
            [EVENTS, AIMS, WHEN, STEPS, STEPS].map(|options| writer.any(options));
        let has_target = EVENTS.find(on) >= EVENTS.find("hit") && writer.any("yes | no") == "yes";
        let aims = if has_target { String::new() } else { format!("aims = '{aims}', ") };
        let more = writer.some(&["everyone = true", "uses = 1"], ", ");
        spec += &format!(
            "abilities.{name} = {{ {more}{aims}on = '{on}', when = '{when}', do = ['{first}', '{second}'] }}\n"
        );
    }
    let [change, aims, step] = [CHANGES, AIMS, STEPS].map(|options| writer.any(options));
    let uses = writer.some(&["uses = 1"], ", ");
    spec + &format!(
        "abilities.edge.change = {{ {change} }}\nactions.deed = {{ {uses}aims = '{aims}', do = '{step}' }}\n"
    )
}

fn group(writer: &mut Writer, path: &str, more: &str) -> String {
    let (keys, [first, second, third]) = writer.combatant();
    let among = writer.any("target.hp < 2 | not target.prone | target.n == 0");
    let target = writer.any("random | strongest | deadliest");
    let tactic = writer.any("deed | attack");
    let aimed = match second {
        "break-free" | "finish" => String::new(),
        _ => format!(", target = '{target}'"),
    };
    let tactics = match path == "party.a" && writer.any("best | list | list | list") == "best" {
        true => "'best', choices = ['deed', 'attack']".to_owned(),
        false => format!(
            "[{{ do = '{tactic}', among = '{among}' }}, {{ do = '{first}', when = 'round == 1' }}, {{ do = '{second}', when = 'n > 0'{aimed} }}, '{third}']"
        ),
    };
    let (new, abilities) = (writer.some(KEYS, ", "), writer.any(ABILITIES));
    format!("{path} = {{ {new}{abilities}, {keys}, tactics = {tactics}, {more} }}\n")
}

pub fn fight(seed: u64, rounds: i32) -> String {
    let writer = &mut Writer::new(seed);
    let mut spec = format!("kind = 'encounter'\nmax_rounds = {rounds}\n");
    spec += &(writer.some(SURROUNDINGS, "\n") + &writer.some(RULES, "\n") + &rules(writer));
    let shape = writer.any("duel | drawn | allies | scenes");
    spec += &group(writer, "party.a", "");
    spec += &group(
        writer,
        "foes.b",
        if shape == "drawn" { "count = '1d2'" } else { "fear = 'frightening'" },
    );
    match shape {
        "allies" => spec + &group(writer, "party.c", "count = '0..1'"),
        "scenes" => spec + &group(writer, "foes.c", "scene = 2") + "rest = '20m'",
        _ => spec,
    }
}
