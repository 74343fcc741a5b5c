//! Sweeps, variants, `--set` and includes make the cells that they should.

use oddsmith::{Engine, Experiment, Interval, Options};

use crate::support::{Scratch, assert_mentions, error, number, run, run_with};

/// The chance of a success with this many dice.
fn success(dice: i32) -> f64 {
    1.0 - 0.7_f64.powi(dice)
}

#[track_caller]
fn assert_exactly(found: Interval, truth: f64) {
    assert!((found.value - truth).abs() < 1e-9, "expected {truth}, found {found:?}");
}

fn duel(hero: &str, rest: &str) -> String {
    format!(
        "kind = 'encounter'\nengine = 'exact'\nmax_rounds = 2\n\
         [party.hero]\nhp = 3\ndefense = 1\nviolence = 3\n{hero}\n\
         [foes.'Mr. X']\nhp = 3\ndefense = 1\nviolence = 2\nweapon = 'knife'\n{rest}"
    )
}

#[test]
fn later_wins_from_spec_to_variant_to_sweep_to_set() {
    let spec = "kind = 'pool'\nengine = 'exact'\ndice = 1\n[variants.a]\n[variants.b]\ndice = 2\n";
    assert_exactly(run(spec).metric_at(&[("variant", "a")], "success"), success(1));
    assert_exactly(run(spec).metric_at(&[("variant", "b")], "success"), success(2));
    let swept = format!("{spec}[sweep]\nDice = '3..4'");
    assert_exactly(
        run(&swept).metric_at(&[("dice", "4"), ("variant", "b")], "success"),
        success(4),
    );
    let set = run_with(&swept, Options::new().set("DICE", 9).set("dice", 5));
    assert_exactly(set.metric_at(&[("variant", "b")], "success"), success(5));
    assert_exactly(
        run_with(spec, Options::new().set("variant", "b")).metric("success"),
        success(2),
    );
}

#[test]
fn the_outermost_list_or_range_is_the_axis() {
    let cells = |axis: &str| {
        Experiment::parse(&duel("", &format!("[sweep]\nparty.hero.{axis}")), &Options::new())
    };
    assert_eq!(cells("hp = '3..5'").unwrap().cells(), 3);
    assert_eq!(cells("hp = ['3..5', '6..10']").unwrap().cells(), 2);
    assert_eq!(cells("hp = 4").unwrap().cells(), 1);
    let merits = cells("merits = [[], ['Tough'], ['tough', 'rock']]").unwrap().run().unwrap();
    for (index, label) in ["none", "tough", "tough+rock"].into_iter().enumerate() {
        assert_eq!(merits.cell(&[("party.hero.merits", label)]), Some(index));
    }
}

#[test]
fn axes_keep_the_order_in_which_they_are_written() {
    let spec = duel(
        "",
        "[variants.a]\n[sweep]\nparty.hero.hp = [2]\nmax_rounds = [1]\nparty.hero.armour = [0]",
    );
    let summary = run(&spec).0.summary().unwrap();
    let names: Vec<_> =
        summary.get_column_names().into_iter().take(4).map(|name| name.as_str()).collect();
    assert_eq!(names, ["party.hero.hp", "max_rounds", "party.hero.armour", "variant"]);
}

#[test]
fn an_override_reaches_into_weapons_and_tactics() {
    let win = |hero: &str, path: &str, value: &str| {
        let options =
            if path.is_empty() { Options::new() } else { Options::new().set(path, value) };
        run_with(&duel(hero, ""), options).value("win")
    };
    for (before, path, value, after) in [
        ("weapon = 'club'", "weapon.damage", "3", "weapon = { base = 'club', damage = 3 }"),
        (
            "weapon = { damage = 3, lethal = false }",
            "weapon",
            "{damage=1}",
            "weapon = { damage = 1 }",
        ),
        (
            "tactics = ['all-out']",
            "tactics.1.when",
            "hp<3",
            "tactics = { do = 'all-out', when = 'hp<3' }",
        ),
        ("tactics = 'wait'", "tactics.1.do", "evasive", "tactics = 'evasive'"),
        ("", "merits", "[tough, rock]", "merits = ['tough', 'rock']"),
    ] {
        let overridden = win(before, &format!("party.hero.{path}"), value);
        assert_eq!(overridden, win(after, "", ""), "{path}");
        assert_ne!(overridden, win(before, "", ""), "{path}");
    }
    assert!(win("weapon = 'knife'", "foes.Mr. X.hp", "1") > win("weapon = 'knife'", "", ""));
}

#[test]
fn how_a_cell_is_run_can_be_swept_too() {
    let ran = run(
        "kind = 'pool'\ndice = 3\n[sweep]\ntrials = [500, 4000]\nseed = '1..2'\nengine = ['sample', 'exact']",
    );
    let at = |trials, seed, engine| {
        ran.metric_at(&[("trials", trials), ("seed", seed), ("engine", engine)], "successes")
    };
    let width = |found: Interval| found.high - found.low;
    assert!(width(at("500", "1", "sample")) > 2.0 * width(at("4000", "1", "sample")));
    assert_ne!(at("4000", "1", "sample"), at("4000", "2", "sample"));
    assert_exactly(at("500", "2", "exact"), 1.0);
}

#[test]
fn options_override_the_spec() {
    let spec = "kind = 'pool'\ndice = 3\ntrials = 10\nseed = 5\nengine = 'exact'";
    let sampled =
        |seed| run_with(spec, Options::new().engine(Engine::Sample).trials(777).seed(seed));
    assert_eq!(number(&sampled(u64::MAX).0.summary().unwrap(), "trials", 0), 777.0);
    assert_ne!(sampled(1).metric("successes"), sampled(2).metric("successes"));
}

#[test]
fn includes_are_relative_to_their_file_and_the_spec_wins() {
    let scratch = Scratch::with(
        "a/x.toml",
        "kind = 'pool'\ninclude = 'lib/one.toml'\nengine = 'exact'\ndice = 2\nmodifier = 'best-for-task'\nrules.target = 8",
    );
    scratch.write("a/lib/one.toml", "include = ['two.toml']\n[rules]\ntarget = 2");
    scratch.write("a/lib/two.toml", "rules.modifiers.best-for-task = 4");
    let results =
        Experiment::load(scratch.path("a/x.toml"), &Options::new()).unwrap().run().unwrap();
    assert_exactly(results.metric(0, "success").unwrap(), success(6));
}

#[test]
fn only_a_tactic_that_no_cell_takes_is_warned_of() {
    let tactics = "tactics = [{ do = 'dodge', when = 'hp > 5' }, 'attack', 'wait']";
    let warnings = run(&duel(tactics, "[sweep]\nparty.hero.hp = [3, 6]")).0.warnings().to_vec();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_mentions(&warnings[0], &["party.hero.tactics.3", "never fired"]);
}

#[test]
fn a_cell_among_many_definitions_has_those_that_it_names_and_all_are_checked() {
    let preset = |at: usize| {
        format!(
            "presets.m{at} = {{ preset = 'base', weapon = 'w{at}' }}\nweapons.w{at}.damage = {}\n",
            at % 3
        )
    };
    let spec = |count: usize, more: &str| {
        format!(
            "kind = 'encounter'\nengine = 'exact'\nmax_rounds = 2\nparty.hero = {{ preset = 'starting', weapon = 'knife' }}
            foes.m.count = 1\nsweep.foes.m.preset = ['m0', 'm1', 'm2']\nweapons.knife.damage = 3
            presets.base = {{ hp = 4, defense = 1, violence = 4 }}\n{}{more}",
            (0..count).map(preset).collect::<String>()
        )
    };
    let summary = |spec: String| run(&spec).0.summary().unwrap();
    assert_eq!(summary(spec(40, "")), summary(spec(3, "")));
    let changed = "set.weapons.w1.damage = 5";
    assert_eq!(summary(spec(40, changed)), summary(spec(3, changed)));
    assert_mentions(&error(&spec(40, "presets.spare.violnce = 1")), &["violnce"]);
    assert_mentions(&error(&spec(40, "").replace("'m2']", "'m39x']")), &["`m39`"]);
}
