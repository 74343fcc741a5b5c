//! Cells of few trials share a compiled program, which must not show in any of their results.

use oddsmith::{Engine, Options};

use crate::support::{Scratch, assert_mentions, assert_near, error, run, run_with};

const ENCOUNTER: &str = "kind = 'encounter'
party.hero = { preset = 'starting', weapon = 'knife' }
foes.thug = { hp = 3, defense = 1, violence = 3, weapon = 'knife', count = 2 }
[sweep]
party.hero.hp = '3..6'
party.hero.defense = '0..2'
foes.thug.initiative = [-2, -1, 7, 8]";

const FIGHT: &str = "kind = 'fight'
game.order = 'listed'
stats = { guard = 10, luck = 'guard - 9' }
party.knight.hp = 9
foes.orc.hp = 9
actions.attack.do = 'if d20 + luck >= target.guard: target.hp -= d6'
[sweep]
party.knight.hp = '7..10'
party.knight.guard = [10, 13, 16]
foes.orc.guard = '15..18'";

const MISSION: &str = "kind = 'mission'
turns = 6
squad.rifleman = { preset = 'rifleman', count = 2 }
enemies.infantry.count = 5
[sweep]
squad.rifleman.accuracy = '-1..3'
squad.rifleman.armour = [0, 5, 8]";

#[test]
fn shared_programs_play_the_odds_that_the_solver_finds_with_constants() {
    for spec in [ENCOUNTER, FIGHT] {
        let played = run_with(spec, Options::new().trials(10_000)).0;
        let solved = run_with(spec, Options::new().engine(Engine::Exact)).0;
        for cell in 0..48 {
            for metric in ["win", "rounds"] {
                let truth = solved.metric(cell, metric).unwrap().value;
                assert_near(played.metric(cell, metric).unwrap(), truth);
            }
        }
    }
}

#[test]
fn a_shared_mission_agrees_with_one_compiled_for_its_cell() {
    let [shared, separate] =
        [10_000, 100_000].map(|trials| run_with(MISSION, Options::new().trials(trials)).0);
    for cell in 0..15 {
        for metric in ["win", "kills"] {
            assert_near(
                shared.metric(cell, metric).unwrap(),
                separate.metric(cell, metric).unwrap().value,
            );
        }
    }
}

#[test]
fn a_cell_is_the_same_alone_and_in_any_sweep() {
    let cases: [(&str, &[(&str, &str)]); 3] = [
        (
            ENCOUNTER,
            &[("party.hero.hp", "6"), ("party.hero.defense", "2"), ("foes.thug.initiative", "-1")],
        ),
        (
            FIGHT,
            &[("party.knight.hp", "10"), ("party.knight.guard", "13"), ("foes.orc.guard", "18")],
        ),
        (MISSION, &[("squad.rifleman.accuracy", "3"), ("squad.rifleman.armour", "8")]),
    ];
    for (spec, place) in cases {
        // The last axis is the first to be fixed, and then all are.
        let rows = |fixed: &[(&str, &str)]| {
            let sets: Vec<_> =
                fixed.iter().map(|(path, value)| format!("--set={path}={value}")).collect();
            let flags: Vec<_> = sets.iter().map(String::as_str).collect();
            let swept = &place[..place.len() - fixed.len()];
            let start: String = swept.iter().map(|(_, value)| format!("{value},")).collect();
            let text = files(spec, &flags);
            let rows = text
                .lines()
                .filter(|row| !row.contains("metric,") && !row.contains("distribution,"));
            rows.filter_map(|row| Some(row.strip_prefix(&start)?.to_owned())).collect::<Vec<_>>()
        };
        let alone = rows(place);
        assert!(alone.len() > 20);
        assert_eq!(rows(&[]), alone);
        assert_eq!(rows(&place[place.len() - 1..]), alone);
    }
}

fn files(spec: &str, flags: &[&str]) -> String {
    let scratch = Scratch::with("x.toml", spec);
    scratch.succeed(&[&["run", "x.toml", "--formats=csv", "--trials=1500"], flags].concat());
    ["summary", "distributions", "timeline"]
        .map(|name| scratch.read(&format!("reports/x/{name}.csv")))
        .concat()
}

#[test]
fn threads_and_simd_never_change_a_byte_of_a_family() {
    for spec in [ENCOUNTER, FIGHT, MISSION] {
        assert!(files(spec, &["--threads=1"]) == files(spec, &["--threads=3", "--simd=off"]));
    }
}

#[test]
fn a_mistake_in_one_cell_of_a_family_is_found() {
    let spec = "kind = 'encounter'\ntrials = 10\nparty.hero.preset = 'starting'\nfoes.thug.preset = 'dangerous'";
    let message = error(&format!("{spec}\n[sweep]\nparty.hero.humanity = [9, 12, 10]"));
    assert_mentions(&message, &["humanity", "12"]);
}

#[test]
fn dice_that_a_stat_counts_are_played_with_each_cells_own() {
    let ran = run("kind = 'fight'
trials = 5000
max_rounds = 1
game.order = 'listed'
stats = { dice = 1, sides = 2 }
party.archer.hp = 1
foes.wall = { hp = 900, dice = 0 }
actions.attack.do = 'target.hp -= (dice)d(sides)'
[sweep]
party.archer.dice = '9..12'
party.archer.sides = '17..19'");
    for (dice, sides) in [(9, 17), (10, 19), (12, 18)] {
        let place = [
            ("party.archer.dice", &*dice.to_string()),
            ("party.archer.sides", &*sides.to_string()),
        ];
        assert_near(ran.metric_at(&place, "damage_by.archer"), f64::from(dice * (sides + 1)) / 2.0);
    }
}
