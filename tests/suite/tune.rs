//! `oddsmith tune` finds the settings nearest a goal.

use oddsmith::{Engine, Options};

use crate::support::{Scratch, assert_mentions, number, run_with, shipped};

/// A d20 beats a difficulty of 8 with a chance of 0.6, and of 0.05 more for each point of bonus.
const CHECK: &str = "kind = 'check'\ndifficulty = 8\n";
const DUEL: &str = "kind = 'encounter'
[party.hero]\nhp = 7\ndefense = 2\nviolence = 4\nweapon = 'knife'
[foes.thug]\nhp = 4\ndefense = 1\nviolence = 4\nweapon = 'knife'\n";

struct Tuned {
    out: String,
    err: String,
    header: String,
    rows: Vec<Vec<String>>,
}

impl Tuned {
    /// The keys of each row that has this verdict, joined by commas.
    fn with(&self, verdict: &str) -> Vec<String> {
        let rows = self.rows.iter().filter(|row| row[row.len() - 1] == verdict);
        rows.map(|row| row[..row.len() - 4].join(",")).collect()
    }

    /// The value, low and high of a row.
    fn measured(&self, row: usize) -> [f64; 3] {
        let row = &self.rows[row];
        [4, 3, 2].map(|from_end| row[row.len() - from_end].parse().unwrap())
    }

    fn trials(&self) -> f64 {
        let played = self.out.split("Played ").nth(1).unwrap().split(' ').next().unwrap();
        played.replace(',', "").parse().unwrap()
    }

    /// The TOML that the output offers.
    fn snippet(&self) -> String {
        let lines = self.out.lines().skip_while(|line| !line.starts_with('#'));
        let is_toml = |line: &&str| !line.starts_with("Played") && !line.starts_with("Solved");
        lines.take_while(is_toml).collect::<Vec<_>>().join("\n")
    }
}

fn arguments<'a>(goal: &'a str, flags: &'a str) -> Vec<&'a str> {
    ["tune", "x.toml", "--goal", goal].into_iter().chain(flags.split_whitespace()).collect()
}

#[track_caller]
fn tune(spec: &str, goal: &str, flags: &str) -> Tuned {
    let scratch = Scratch::with("x.toml", spec);
    let finished = scratch.oddsmith(&arguments(goal, flags));
    assert_eq!(finished.status, 0, "{}", finished.err);
    let csv = scratch.read("reports/x/tune.csv");
    let (header, rows) = csv.split_once('\n').unwrap();
    let rows = rows.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect();
    Tuned { out: finished.out, err: finished.err, header: header.to_owned(), rows }
}

#[test]
fn the_exact_optimum_of_a_thousand_settings_is_found_with_a_tenth_of_the_trials() {
    let keys = ["foes.thug.hp", "foes.thug.violence", "party.hero.violence"];
    let sweep: String = keys.iter().map(|key| format!("{key} = '1..10'\n")).collect();
    let exact = run_with(&format!("{DUEL}[sweep]\n{sweep}"), Options::new().engine(Engine::Exact));
    let off = |cell| (exact.0.metric(cell, "win").unwrap().value - 0.6).abs();
    let optimum = (0..1000).min_by(|&a, &b| off(a).total_cmp(&off(b))).unwrap();
    let optimum = [100, 10, 1].map(|stride| (optimum / stride % 10 + 1).to_string()).join(",");

    let varied: String = keys.iter().map(|key| format!("--vary {key}=1..10 ")).collect();
    let tuned = tune(DUEL, "win=0.6", &varied);
    assert_eq!(tuned.rows.len(), 1000);
    assert!([tuned.with("best"), tuned.with("tied")].concat().contains(&optimum), "{}", tuned.out);
    for finalist in 0..=tuned.with("tied").len() {
        let [value, low, high] = tuned.measured(finalist);
        assert!((value - low).max(high - value) <= 0.005 && (value - 0.6).abs() < 0.02);
    }

    // Sampling them all to 0.005 takes at least what each one's most even probability needs.
    let rows = exact.0.distributions().unwrap();
    let mut variances = [0_f64; 1000];
    for row in 0..rows.height() {
        let cell =
            keys.iter().fold(0, |cell, key| cell * 10 + number(&rows, key, row) as usize - 1);
        let p = number(&rows, "probability", row);
        variances[cell] = variances[cell].max(p * (1.0 - p));
    }
    let sampling_all = variances.iter().sum::<f64>() * (1.96 / 0.005_f64).powi(2);
    let played = tuned.trials();
    println!("{played} trials in place of {sampling_all:.0}");
    assert!(played <= sampling_all / 10.0);
}

#[test]
fn equal_settings_tie() {
    for engine in ["sample", "exact"] {
        let flags = format!("--vary difficulty=7..9 --vary bonus=0..2 --engine {engine}");
        let tuned = tune(CHECK, "success=0.65", &flags);
        assert_eq!(tuned.header, "difficulty,bonus,value,low,high,verdict");
        let mut winners = [tuned.with("best"), tuned.with("tied")].concat();
        winners.sort();
        assert_eq!(winners, ["7,0", "8,1", "9,2"]);
        assert_eq!(tuned.rows[0][5], "best");
        assert_mentions(&tuned.out, &["reaches the goal. It ties with 2 others"]);
    }
}

#[test]
fn an_unreachable_goal_is_called_so() {
    for goal in ["success=0.95", "success>=95%", "success=0.72"] {
        let tuned = tune(CHECK, goal, "--vary bonus=0..2");
        assert_eq!((tuned.with("best"), tuned.with("tied").len()), (vec!["2".to_owned()], 0));
        assert_mentions(&tuned.out, &["No setting reaches the goal"]);
    }
    let quiet = tune(CHECK, "success=0.95", "--vary bonus=0..2 --quiet");
    assert!(quiet.out.is_empty() && quiet.err.contains("no setting reaches the goal"));
}

#[test]
fn all_that_keep_the_limits_tie_and_the_tightest_is_best() {
    for (engine, goal) in [("sample", "success>=0.68"), ("exact", "not success<0.7")] {
        let tuned = tune(CHECK, goal, &format!("--vary bonus=0..4 --engine {engine}"));
        assert_eq!([tuned.with("best"), tuned.with("tied")].concat(), ["2", "3", "4"]);
        assert_eq!(tuned.with("worse"), ["1", "0"]);
    }
}

#[test]
fn a_limit_outranks_a_target() {
    // The mean of n dice is n / 3 successes, and 5 dice succeed with a chance of 0.832.
    for engine in ["sample", "exact"] {
        let flags = format!("--vary dice=1..9 --engine {engine}");
        let tuned = tune("kind = 'pool'", "success=0.83 and successes<=1.4", &flags);
        assert_eq!(tuned.with("best"), ["4"]);
        assert_mentions(&tuned.out, &["No setting reaches the goal"]);
        let tuned = tune("kind = 'pool'", "successes=2 or success=0.1", &flags);
        assert_eq!(tuned.with("best"), ["6"]);
    }
}

#[test]
fn each_cell_is_tuned_on_its_own_and_a_varied_axis_is_dropped() {
    let spec = format!(
        "{CHECK}[sweep]\nbonus = [0, 9]\n[variants.easy]\n[variants.hard]\ndifficulty = 12"
    );
    let tuned = tune(&spec, "success=0.7", "--vary BONUS=0..8");
    assert_eq!(tuned.header, "variant,bonus,value,low,high,verdict");
    assert_eq!(tuned.with("best"), ["easy,2", "hard,6"]);
}

#[test]
fn a_range_slides_and_the_printed_preset_gives_the_printed_odds() {
    let hero = DUEL.split("[foes").next().unwrap();
    let spec = format!("{hero}[foes.'злой пёс']\npreset = 'dangerous'\narmour = 1\n");
    let scratch = Scratch::with("x.toml", &spec);
    let path = |key| format!("foes.злой пёс.{key}");
    let (slide, vary) = (path("hp=-4..3"), path("weapon=unarmed,knife"));
    let flags = ["--slide", &slide, "--vary", &vary, "--engine", "exact"];
    let finished = scratch.oddsmith(&[&arguments("win=0.7", "")[..], &flags].concat());
    assert_mentions(&finished.err, &["left out: 4", "hp = -1..1"]);
    let csv = scratch.read("reports/x/tune.csv");
    assert_mentions(&csv, &["unarmed,1..3,", "knife,4..6,", "knife,6..8,"]);

    let best: f64 = csv.lines().nth(1).unwrap().split(',').nth(2).unwrap().parse().unwrap();
    let tuned = Tuned { out: finished.out, err: finished.err, header: csv, rows: Vec::new() };
    let pasted = format!("{hero}[foes.dog]\npreset = 'злой пёс-tuned'\n{}", tuned.snippet());
    let again = run_with(&pasted, Options::new().engine(Engine::Exact));
    assert!((again.value("win") - best).abs() < 1e-9);
}

#[test]
fn every_kind_can_be_tuned_and_its_answer_pasted() {
    for (kind, goal, flags) in [
        ("pool", "success=0.8", "--vary dice=1..8"),
        ("contest", "win=0.5", "--vary a.dice=1..6"),
        (
            "attack",
            "damage=2",
            "--vary attacker.violence=1..6 --set target.armour=1 --set attacker.weapon=knife",
        ),
        (
            "encounter",
            "win=0.5",
            "--vary foes.thug.count=1..3 --vary party.hero.merits=[[],[tough,rock]]",
        ),
        ("check", "success=0.5", "--vary threat=0..15"),
        ("threat", "survival=0.5", "--vary gain=1..3 --vary rules.lethality=[0.5,1]"),
        (
            "mission",
            "win=0.5",
            "--vary enemies.infantry.count=10,30 --vary squad.riflemen.accuracy=1,4",
        ),
    ] {
        let game = if ["check", "threat", "mission"].contains(&kind) { "threat" } else { "pool" };
        let starter = shipped(&format!("src/games/{game}/starters/{kind}.toml"));
        let spec = std::fs::read_to_string(starter).unwrap();
        let tuned = tune(&spec, goal, &format!("{flags} --precision 0.03"));
        assert_eq!(tuned.with("best").len(), 1, "{kind}");
        let pasted = run_with(&format!("{spec}\n{}", tuned.snippet()), Options::new().trials(10));
        assert!(pasted.0.metric(0, goal.split('=').next().unwrap()).is_some(), "{kind}");
    }
}

#[test]
fn winners_are_measured_on_fresh_dice() {
    // The race measures a lone setting to 1.6 precisions, and none of those trials count again.
    let tuned = tune(CHECK, "success=0.6", "--vary bonus=0");
    let [value, low, high] = tuned.measured(0);
    let behind_it = value * (1.0 - value) * (2.0 * 1.96 / (high - low)).powi(2);
    assert!(tuned.trials() - behind_it > 15_000.0, "{behind_it} of {}", tuned.trials());
}

#[test]
fn only_a_flag_changes_the_precision() {
    let spec = format!("{CHECK}precision = 0.1\ntrials = 50");
    for (flag, precision) in [("", 0.005), ("--precision 0.02", 0.02)] {
        let [value, low, _] =
            tune(&spec, "success=0.6", &format!("--vary bonus=0..1 {flag}")).measured(0);
        assert!((0.8 * precision..=precision).contains(&(value - low)));
    }
    let capped = tune(CHECK, "success=0.6", "--vary bonus=0..1 --trials 500");
    assert_mentions(&capped.err, &["cap of 500"]);
}

#[test]
fn threads_change_nothing() {
    let flags = |more| format!("--vary foes.thug.hp=3..9 --vary foes.thug.defense=0..2 {more}");
    let [one, seven] =
        ["--threads 1", "--threads 7 --simd off"].map(|more| tune(DUEL, "win=0.7", &flags(more)));
    assert_eq!((one.rows, one.out), (seven.rows, seven.out));
}

#[test]
fn a_key_that_changes_nothing_gets_a_warning() {
    let tuned =
        tune(DUEL, "win=0.7", "--vary foes.thug.hp=5..7 --vary foes.thug.intelligence=1..2");
    assert_eq!(
        tuned.err.trim(),
        "warning: `foes.thug.intelligence` made no difference to the goal"
    );
}

#[test]
fn a_wrong_search_is_refused_before_anything_is_written() {
    let scratch = Scratch::with("x.toml", DUEL);
    for (goal, flags, wanted) in [
        ("wim=0.6", "--vary foes.thug.hp=1..3", "did you mean `win`"),
        ("win", "--vary foes.thug.hp=1..3", "must compare"),
        ("win=0.6", "--vary foes.thug.hpp=1..3", "did you mean `hp`"),
        ("win=0.6", "--vary foes.thugg.hp=1..3", "did you mean `thug`"),
        ("win=0.6", "--vary foes.thug.hp=0..3", "can't be 0"),
        ("win=0.6", "--vary foes.thug.hp=5..3", "runs backwards"),
        ("win=0.6", "--vary foes.thug.hp", "no values"),
        ("win=0.6", "--vary foes.thug.hp=3,3", "twice"),
        ("win=0.6", "--vary foes.thug.hp=1..3 --slide foes.thug.hp=0..1", "twice"),
        ("win=0.6", "--vary foes.thug.weapon=knife,pistl", "did you mean `pistol`"),
        ("win=0.6", "--slide foes.thug.hpp=0..1", "did you mean `foes.thug.hp`"),
        ("win=0.6", "--slide foes.thug.weapon=0..1", "can't slide"),
        ("win=0.6", "--vary foes.thug.hp=1..1e12", "more than 1000000"),
        ("win=0.6", "--vary foes.thug.hp=1..2000 --vary party.hero.hp=1..2000", "the limit"),
    ] {
        assert_mentions(&scratch.refuse(&arguments(goal, flags)), &[wanted]);
    }
    assert!(!scratch.path("reports/x").exists());
}
