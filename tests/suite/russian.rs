//! With `language = "ru"`, commands print no English.

use crate::support::Scratch;

const FIGHT: &str = "kind = 'encounter'\nlanguage = 'ru'\ntrials = 1000\nrating.most = 8
party.'герой' = { preset = 'starting', weapon = 'knife', tactics = [{ do = 'all-out', when = 'foes == 1' }, 'attack'] }
foes.'бандит' = { preset = 'dangerous', weapon = 'pistol', count = 2 }
presets.'волк' = { hp = 4, defense = 1, violence = 5 }
presets.'крыса' = { hp = 1, defense = 1, violence = 3 }
[[claim]]\nsays = 'Трудно'\nexpect = 'win < 50%'";

/// The book's own English terms, the names of files, and a value of TOML.
const LATIN: &[&str] =
    &["violence", "elegance", "intelligence", "reports", "weights", "tune", "csv", "toml", "true"];

/// Leaves out what is quoted from a spec or is to be pasted into one.
fn english(text: &str) -> Vec<String> {
    let is_prose = |line: &&str| {
        !line.contains(['|', '[']) && !line.starts_with(|letter: char| letter.is_ascii_lowercase())
    };
    let prose: String = text
        .lines()
        .filter(is_prose)
        .flat_map(|line| line.split('`').step_by(2).chain([" "]))
        .collect();
    let words = prose.split(|letter: char| !letter.is_ascii_alphabetic()).map(str::to_lowercase);
    words.filter(|word| word.len() > 2 && !LATIN.contains(&&**word)).collect()
}

#[test]
fn every_command_speaks_russian() {
    let scratch = Scratch::with("бой.toml", FIGHT);
    for command in [
        "run --formats=csv",
        "run --formats=csv --set=foes.бандит.tactics=smart",
        "weigh --formats=csv",
        "tune --vary=foes.бандит.hp=1..4 --goal=win=50%",
        "rate --formats=csv",
        "trace",
        "validate",
    ] {
        let finished =
            scratch.oddsmith(&command.split(' ').chain(["бой.toml"]).collect::<Vec<_>>());
        let printed = finished.out + &finished.err;
        assert!(finished.status == 0 && printed.contains('а'), "{command}: {printed}");
        assert_eq!(english(&printed), [""; 0], "{command}: {printed}");
    }
}

#[test]
fn so_do_a_specs_errors() {
    for (right, wrong) in [
        ("hp = 4", "hpp = 4"),
        ("hp = 4", "hp = -4"),
        ("hp = 4", "hp = true"),
        ("hp = 4", "hp = 4, hp = 5"),
        ("count = 2 }", "count = 2"),
        ("'pistol'", "'pistl'"),
        ("foes == 1", "foes == ("),
        ("win < 50%", "wim < 50%"),
    ] {
        let message =
            Scratch::with("бой.toml", FIGHT.replace(right, wrong)).refuse(&["run", "бой.toml"]);
        assert!(message.starts_with("ошибка"), "{message}");
        assert_eq!(english(&message), [""; 0], "{message}");
    }
}

#[test]
fn a_presets_list_of_tactics_is_put_in_words() {
    let spec = "kind = 'mission'\nlanguage = 'ru'\ntrials = 100
        squad.'сержант'.preset = 'commander'\nsquad.'санитар'.preset = 'medic'\nenemies.infantry.count = 5";
    let printed = Scratch::with("бой.toml", spec).succeed(&["run", "бой.toml", "--formats=csv"]);
    assert!(printed.contains("Тактика (сержант)"), "{printed}");
    assert_eq!(english(&printed), [""; 0], "{printed}");
}
