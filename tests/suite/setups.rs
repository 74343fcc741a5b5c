//! A printed answer states the setup that it rests on.

use crate::support::{Scratch, assert_mentions, reported};

const FIGHT: &str = "kind = 'encounter'\ntrials = 100\ndistance = 5
[party.hero]\npreset = 'starting'\nweapon = 'knife'\ntactics = [{ do = 'flee', when = 'hp <= 2' }, 'attack']
[foes.thug]\npreset = 'dangerous'\narmour = 1\nhp = 3
[variants.plain]\n[variants.armoured]\nfoes.thug.armour = 2\n[sweep]\nfoes.thug.count = '1..2'";

/// On one line.
fn setup(printed: &str) -> String {
    let lines = printed.lines().skip(1).take_while(|line| !line.is_empty());
    lines.map(str::trim).collect::<Vec<_>>().join(" ")
}

#[test]
fn starters_add_nothing_to_a_roll() {
    // Seven dice give three successes 41.6% of the time, and a d20 beats 8 in 12 cases.
    for (kind, settings, wanted) in [
        ("pool", ["dice=7", "needed=3"], &["41.6%", "dice in the pool = 7"][..]),
        ("contest", ["a.dice=4", "b.dice=4"], &["50.0%"]),
        ("check", ["threat=0", "difficulty=8"], &["60.0%", "bonus = 0"]),
    ] {
        let scratch = Scratch::new();
        scratch.write("x.toml", scratch.succeed(&["new", kind]));
        let run = ["run", "x.toml", "--formats=csv", "--set", settings[0], "--set", settings[1]];
        assert_mentions(&scratch.succeed(&run), wanted);
    }
}

#[test]
fn the_setup_has_what_all_cells_share() {
    let (scratch, printed) = reported(FIGHT, "md,html");
    let wanted = "Setup — distance, m = 5; hero: preset = starting, weapon = knife, \
        tactics = flee (when hp <= 2) + attack; thug: preset = dangerous, HP = 3.";
    assert_eq!(setup(&printed), wanted);
    for page in ["md", "html"] {
        assert_mentions(&scratch.read(&format!("reports/x/report.{page}")), &["weapon = knife"]);
    }
    let weighed =
        scratch.succeed(&["weigh", "x.toml", "--cell=1", "--engine=sample", "--formats=csv"]);
    assert_eq!(setup(&weighed), wanted);
    let search = ["tune", "x.toml", "--vary=foes.thug.hp=2..3", "--goal=win=0.5", "--trials=100"];
    assert_mentions(&setup(&scratch.succeed(&search)), &["thug: preset = dangerous. Goal"]);
}

#[test]
fn the_setup_is_in_the_reports_language() {
    let (_, printed) = reported(&format!("language = 'ru'\n{FIGHT}"), "csv");
    assert_mentions(&setup(&printed), &["Исходные данные — ", "оружие = нож", "здоровье = 3"]);
}

#[test]
fn a_built_in_files_rules_and_presets_go_by_their_names() {
    let of =
        |spec| setup(&Scratch::with("x.toml", spec).succeed(&["run", "x.toml", "--formats=csv"]));
    let party = of("include = 'd20-party'\ntrials = 100\nparty.a = { preset = 'cutpurse', hp = 9 }
        foes.b.preset = 'gutter-imp'");
    assert_mentions(&party, &["a: preset = cutpurse, HP = 9; b: preset = gutter-imp."]);
    assert!(!party.contains("functions"), "{party}");
}
