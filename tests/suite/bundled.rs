//! The files that are built in: how they are included, and that their rules play as they say.

use oddsmith::{Engine, Options};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::plain::{d10::below, d20};
use crate::support::{Scratch, assert_mentions, assert_near, error, run_with, shipped};

const KNIVES: &str = "include = 'abilities' | kind = 'encounter' | max_rounds = 200
    party.hero = { hp = 7, defense = 2, violence = 4, weapon = 'knife' }
    presets.thug = { hp = 4, defense = 1, violence = 4, weapon = 'knife' }
    foes.a.preset = 'thug'";
/// No dice, so that a fight can be followed by hand. The party goes first.
const CLOCKWORK: &str = "include = 'abilities' | kind = 'fight' | stats.modifier = 0
    actions.attack.do = 'target.hp -= 1 + modifier'";

/// Keys are parted by ` | `. Both engines must give the answer.
#[track_caller]
pub fn assert_gives(keys: &str, metric: &str, truth: f64) {
    let spec = keys.replace(" | ", "\n");
    let exact = run_with(&spec, Options::new().engine(Engine::Exact));
    assert!((exact.value(metric) - truth).abs() < 1e-6, "{:?} in:\n{spec}", exact.metric(metric));
    let truth = exact.value(metric);
    assert_near(run_with(&spec, Options::new().trials(30_000)).metric(metric), truth);
}

#[test]
fn the_library_gives_a_separate_implementations_answers() {
    let other = "foes.b.preset = 'thug' | foes.b.tactics";
    for (keys, win) in [
        ("", 0.917_233_725_7),
        ("foes.a.abilities = 'regeneration'", 0.783_306_100_4),
        ("foes.a.abilities = 'venom'", 0.733_176_234_9),
        ("foes.a.count = 2 | abilities.wounds.everyone = true", 0.291_479_883_5),
        ("foes.a.count = 2 | abilities.outnumbered.everyone = true", 0.263_540_847_2),
        (&format!("{other} = {{ do = 'heal', among = 'target.hp <= 2' }}"), 0.263_237_151_9),
        (
            &format!(
                "foes.a.hp = 3 | foes.a.abilities = 'leader'
                {other} = {{ do = 'flee', when = 'leaderless == 1' }}"
            ),
            0.739_304_302_9,
        ),
    ] {
        assert_gives(&format!("{KNIVES} | {keys}"), "win", win);
    }
}

#[test]
fn the_other_abilities_give_what_is_worked_out_by_hand() {
    for (hero, foe, lost) in [
        ("", "hp = 6, abilities = 'frenzy'", 1 + 1 + 3 + 3 + 3),
        ("", "hp = 2, count = 2, abilities = 'pack-tactics'", 4 + 1 + 1),
        // It goes from 4 HP to 2, 3, 1, 2 and 0.
        ("modifier = 1", "hp = 4, abilities = 'life-drain'", 2),
        // It goes from 7 HP to 5, 7, 5, 3, 1 and 0, and spends its first turn on the bandage.
        ("modifier = 1", "hp = 7, tactics = 'first-aid'", 3),
    ] {
        let keys = format!("{CLOCKWORK} | party.a = {{ hp = 20, {hero} }} | foes.b = {{ {foe} }}");
        assert_gives(&keys, "hp_left.a", f64::from(20 - lost));
    }
    let burst = "party.a = { hp = 2, count = 2 } | foes.b = { hp = 1, abilities = 'death-burst' }";
    assert_gives(&format!("{CLOCKWORK} | {burst}"), "win", 1.0 - 4.0 / 9.0);
}

#[test]
fn an_action_that_is_not_for_everyone_must_be_among_best_plays_choices() {
    let duel = "party.a.hp = 2 | party.a.tactics = 'best' | foes.b.hp = 3 | engine = 'exact'
        actions.smite = { everyone = false, do = 'target.hp -= 9' }";
    let duel = format!("{CLOCKWORK} | {duel}").replace(" | ", "\n");
    for (choices, win) in [("", 0.0), ("party.a.choices = ['attack', 'smite']", 1.0)] {
        assert_eq!(run_with(&format!("{duel}\n{choices}"), Options::new()).value("win"), win);
    }
}

#[test]
fn rules_that_nothing_names_apply_among_many_others() {
    let spare = |nth| {
        format!(
            "abilities.a{nth} = {{ everyone = false, on = 'hit', do = 'hp += 1' }}
            actions.b{nth} = {{ everyone = false, do = 'hp += 1' }} | tracks.c{nth}.most = 1 | "
        )
    };
    let keys = "abilities.toll = { everyone = true, on = 'turn-end', do = 'hp -= 1' }
        party.a.hp = 9 | foes.b.hp = 3";
    let spares: String = (0..20).map(spare).collect();
    assert_gives(&format!("{CLOCKWORK} | {spares}{keys}"), "hp_left.a", 7.0);
}

#[test]
fn an_ability_needs_its_stat_only_if_someone_has_it() {
    let spec = format!("{CLOCKWORK} | party.a.hp = 1 | foes.b.hp = 1").replace(" | ", "\n");
    for used in ["foes.b.abilities = 'outnumbered'", "abilities.outnumbered.everyone = true"] {
        let message = error(&format!("{spec}\n{used}"));
        assert_mentions(&message, &["unknown stat `defense`", "abilities (built in)"]);
    }
}

#[test]
fn the_d20_game_agrees_with_storm_and_with_arithmetic() {
    let duel = "include = 'd20' | game.order = 'listed' | stats = { modifier = 5, might = 3 }
        party.a = { hp = 12, defense = 16, damage.roll = 'd8' }
        foes.b = { hp = 15, defense = 13, damage.roll = 'd12' }";
    assert_gives(duel, "win", 0.498_235);

    let dummy = "include = 'd20' | party.a.hp = 1
        foes.b = { hp = 99, count = 2, defense = 11, agility = 1, tactics = 'wait' }";
    for (advantage, hit, critical) in [(0, 0.5, 0.05), (1, 0.75, 0.0975), (-1, 0.25, 0.0025)] {
        let keys = format!("{dummy} | max_rounds = 1 | party.a.advantage = {advantage}");
        assert_gives(&keys, "damage_by.a", 3.5 * (hit + critical));
    }
    // Each of two saves half the time, and half of 2d6 is 3.25 once it is rounded down.
    let breathes = format!("{dummy} | max_rounds = 3 | party.a.tactics = ['breath', 'wait']");
    assert_gives(&breathes, "damage_by.a", 7.0 + 3.25);
    let recharges = format!("{breathes} | party.a.abilities = 'recharge'");
    assert_gives(&recharges, "used.a.breath", 1.0 + 2.0 / 3.0);
}

#[test]
fn the_d20_benchmark_agrees_with_its_plain_loop() {
    let spec = std::fs::read_to_string(shipped("benches/specs/d20-4v4.toml")).unwrap();
    assert_near(run_with(&spec, Options::new().trials(50_000)).metric("win"), d20::run(500_000, 1));
}

#[test]
fn the_battle_of_armies_agrees_with_storm() {
    for (armies, win) in [(10, 0.567_593), (300, 0.951_757)] {
        let keys = format!(
            "include = 'armies' | party.a = {{ preset = 'attacker', hp = {armies} }}
            foes.b = {{ preset = 'defender', hp = {armies} }}"
        );
        assert_gives(&keys, "win", win);
    }
}

fn ace(rng: &mut Xoshiro256PlusPlus, sides: i32) -> i32 {
    let face = below(rng, sides) + 1;
    face + if face == sides { ace(rng, sides) } else { 0 }
}

/// Two drifters, the second of whom has a d6 to attack with.
fn first_drifter_wins(rng: &mut Xoshiro256PlusPlus) -> bool {
    let (mut shaken, mut wounds) = ([false; 2], [0; 2]);
    loop {
        let first = below(rng, 2) as usize;
        for (me, other) in [(first, 1 - first), (1 - first, first)] {
            let mut try_trait = |sides| ace(rng, sides).max(ace(rng, 6)) - wounds[me];
            shaken[me] &= try_trait(6) < 4;
            let roll = try_trait([8, 6][me]);
            let damage = ace(rng, 8) + ace(rng, 6) + if roll >= 10 { ace(rng, 6) } else { 0 };
            if !shaken[me] && roll >= 6 && damage >= 6 {
                wounds[other] += ((damage - 6) / 4).max(shaken[other].into());
                shaken[other] = true;
            }
            if wounds[other] > 3 {
                return me == 0;
            }
        }
    }
}

#[test]
fn the_wild_die_game_agrees_with_a_plain_loop() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let wins = (0..200_000).filter(|_| first_drifter_wins(&mut rng)).count();
    let spec = "include = 'wild-die'\nmax_rounds = 500\nparty.a.preset = 'drifter'
        foes.b = { preset = 'drifter', skill = 6 }";
    assert_near(run_with(spec, Options::new().trials(30_000)).metric("win"), wins as f64 / 2e5);

    // With no wild die, it hits on a 4, and by 4 on an 8, which takes a 6 and then 2 or more.
    // A damage of 8 only shakes, so it is the added d6 that fells one who is not wild.
    let blow = "include = 'wild-die' | max_rounds = 1 | party.a.damage = 8
        foes.b = { defense = 4, tactics = 'wait' }";
    assert_gives(blow, "win", 5.0 / 36.0);
}

#[test]
fn the_library_changes_nothing_until_it_is_used_and_its_run_json_stands_alone() {
    let spec = KNIVES.replace(" | ", "\n");
    let scratch = Scratch::with("x.toml", &spec);
    let run = |file| {
        let finished = scratch.oddsmith(&["run", file, "--formats", "csv", "--engine", "exact"]);
        assert!(finished.status == 0 && !finished.err.contains("warning"), "{}", finished.err);
        finished.out
    };
    let with = run("x.toml");
    scratch.write("abilities.toml", "not a spec");
    assert_eq!(run("reports/x/run.json"), with);
    scratch.write("x.toml", spec.replace("include = 'abilities'", ""));
    assert_eq!(run("x.toml"), with);
}

#[test]
fn a_users_own_file_wins_and_may_build_on_the_built_in_one() {
    for name in ["armies", "armies.toml"] {
        let spec =
            format!("include = '{name}'\nparty.a.preset = 'attacker'\nfoes.b.preset = 'mob'");
        let scratch = Scratch::with("x.toml", spec);
        assert_mentions(&scratch.refuse(&["validate", "x.toml"]), &["`mob`"]);
        scratch.write("armies.toml", format!("include = '{name}'\npresets.mob.hp = 3"));
        scratch.succeed(&["validate", "x.toml"]);
    }
}

#[test]
fn they_are_listed_printed_and_suggested() {
    let scratch = Scratch::new();
    let parts = ["include = \"wild-die\"", "abilities.death-burst", "presets.kiln-drake"];
    assert_mentions(&scratch.succeed(&["presets"]), &parts);
    assert_mentions(&scratch.succeed(&["presets", "d20"]), &["[actions.breath]"]);
    assert_mentions(&error("include = 'abilites.toml'"), &["`abilities`, which is built in"]);
}

#[test]
fn no_name_or_description_lacks_its_russian() {
    let scratch = Scratch::new();
    let [english, russian] = ["en", "ru"].map(|it| scratch.succeed(&["presets", "--language", it]));
    let is_russian = |text: &str| text.contains(|letter| ('а'..='я').contains(&letter));
    // What follows a line's key, and the source of its number.
    let words = |line: &str| {
        let described = line.trim_start().split_once("  ").map_or(line, |(_, rest)| rest).trim();
        let mut sources = ["book: ", "ruling: ", "assumed: "].iter();
        sources.find_map(|it| described.strip_prefix(it)).unwrap_or(described).to_owned()
    };
    let descriptions: Vec<_> = english.lines().map(words).filter(|it| it.contains(' ')).collect();
    let is_spec_text = |text: &str| text.split(' ').nth(1) == Some("=");
    for description in descriptions.iter().filter(|it| !is_spec_text(it)) {
        assert!(!russian.contains(description), "{description}");
    }
    let files = &russian[russian.find("include =").unwrap()..];
    for entry in files.lines().filter(|line| line.starts_with("  ")) {
        assert!(words(entry).starts_with('«') && is_russian(entry), "{entry}");
    }

    let printed = scratch.succeed(&["presets", "wargame", "--language", "ru"]);
    assert!(printed.lines().filter(|line| line.starts_with("about")).all(is_russian), "{printed}");
    scratch.write("x.toml", printed + "[party.a]\npreset = 'фузилёры'\n[foes.b]\nhp = 3");
    scratch.succeed(&["validate", "x.toml"]);
}
