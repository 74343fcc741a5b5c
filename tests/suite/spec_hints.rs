//! A hint is a near miss or all that is possible, and names can be typed as reports print them.

use crate::support::{Scratch, assert_mentions, error, run};

const DUEL: &str =
    "kind = 'encounter'\ntrials = 500\nparty.a.preset = 'starting'\nfoes.b.preset = 'casual'\n";

#[test]
fn only_a_near_miss_is_suggested() {
    for (line, hints) in [
        ("foes.b.regeneration = 1", &["use one of", "hp", "tactics", "sidearm"][..]),
        ("foes.b.appears = 3", &["use one of", "scene"]),
        ("rules.wound_penalty = 1", &["use one of", "humanity", "ammunition"]),
        ("ties = 1", &["use one of", "max_rounds"]),
        ("foes.b.wepon = 'knife'", &["did you mean `weapon`?"]),
        ("rounds = 3", &["did you mean `max_rounds`?"]),
        ("foes.b.weapon = 'пистлет'", &["did you mean `пистолет`?"]),
    ] {
        assert_mentions(&error(&format!("{DUEL}{line}")), hints);
    }
}

#[test]
fn a_wrong_value_is_told_every_form_that_would_do() {
    for (line, forms) in [
        ("rules.again = 11", &["2 to 10", "\"none\""][..]),
        ("foes.b.weapon = { base = 'smg', magazine = 0 }", &["whole number", "\"none\""]),
        ("foes.b.hp = 0", &["whole number", "range", "one_of"]),
        ("rest = 'long'", &["30m", "\"none\""]),
        ("party.a.tactics = 'xyz'", &["attack", "best"]),
    ] {
        assert_mentions(&error(&format!("{DUEL}{line}")), forms);
    }
    assert_mentions(&error("kind = 'pool'\ndice = 1\nagain = 11"), &["2 to 10", "\"none\""]);
    assert_mentions(&error("kind = 'check'\ndifficulty = 999"), &["to 200", "\"danger\""]);
}

/// Each `<english|russian>` of the template gives the same results either way.
fn assert_same_in_russian(template: &str) {
    let [english, russian] = [0, 1].map(|side| {
        let parts = template.split(['<', '>']).enumerate();
        let parts = parts.map(|(at, part)| part.split('|').nth(at % 2 * side).unwrap());
        run(&parts.collect::<String>()).0.summary().unwrap()
    });
    assert_eq!(english, russian);
}

#[test]
fn names_can_be_typed_in_russian() {
    assert_same_in_russian(
        "kind = 'encounter'\ntrials = 500\nconditions = '<dim-light|Тусклый свет>'
        rules.again = '<none|нет>'
        party.a = { preset = '<starting|стартовый>', merits = '<tough|крепкий орешек>' }
        foes.b = { preset = 'casual', weapon = { one_of = { '<machine-gun|пулемет>' = 1, club = 2 } } }
        sweep.party.a.weapon = ['<knife|нож>', '<sword|меч>']
        [[table]]
        baseline = '<knife|нож>'
        where = \"party.a.weapon == '<sword|меч>'\"",
    );
    assert_same_in_russian(
        "kind = 'mission'\ntrials = 500\ngoal = '<clear|зачистить>'
        enemies.'<infantry|пехота>' = { count = 9, hp = 2 }
        rules.events.3.arrive.'<fast|быстрые>' = 2
        [squad.men]
        preset = '<rifleman|стрелок>'
        tactics = [{ do = '<burst|очередь>', when = 'enemies.<infantry|пехота> != 9' }, 'single']",
    );
}

#[test]
fn a_definition_of_ones_own_keeps_its_russian_name() {
    let damage = |weapons: &str, name: &str| {
        let sides = format!(
            "attacker = {{ preset = 'starting', weapon = '{name}' }}\ntarget.preset = 'casual'"
        );
        run(&format!("kind = 'attack'\nengine = 'exact'\n{sides}\n{weapons}")).value("damage")
    };
    assert_eq!(damage("weapons.'нож'.damage = 7", "нож"), damage("weapons.x.damage = 7", "x"));
    let mission = "kind = 'mission'\ntrials = 500\nsquad.men.count = 2\n";
    let kills = |name: &str| {
        let custom = "{ count = 5, hp = 9, difficulty = 3, pressure = 0 }";
        run(&format!("{mission}enemies.'{name}' = {custom}")).value("kills")
    };
    assert_eq!(kills("пехота"), kills("x"));
    let twice = format!("{mission}enemies = {{ fast.count = 1, 'быстрые'.count = 2 }}");
    assert_mentions(&error(&twice), &["`fast` is given twice"]);
}

#[test]
fn a_guessed_encoding_is_warned_of() {
    let scratch = Scratch::new();
    for (encoding, name, word) in [
        (encoding_rs::WINDOWS_1252, "Windows-1252", "Épée"),
        (encoding_rs::WINDOWS_1252, "Windows-1252", "Räuber"),
        (encoding_rs::WINDOWS_1251, "Windows-1251", "бой"),
    ] {
        scratch.write(
            "x.toml",
            encoding.encode(&format!("kind = 'pool'\ndice = 1\ntitle = '{word}'")).0,
        );
        let checked = scratch.oddsmith(&["validate", "x.toml"]);
        assert_eq!(checked.status, 0);
        assert_mentions(&checked.err, &["warning", "x.toml", name, &format!("`{word}`"), "UTF-8"]);
    }
    scratch.write("x.toml", "kind = 'pool'\ndice = 1\ntitle = 'An Épée'");
    assert_eq!(scratch.oddsmith(&["validate", "x.toml"]).err, "");
}
