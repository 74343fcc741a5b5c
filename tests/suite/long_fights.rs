//! Where a spec sets no round limit, no command's answer rests on one.

use oddsmith::{Engine, Options};

use crate::support::{Scratch, assert_mentions, assert_near, error, reported, run, run_with};

/// The hero can't be hurt, and lands every other blow. So it always wins, in 60 rounds on average,
/// and within 50 as often as 50 coins give 30 heads.
const GRIND: &str = "kind = 'fight'\ntrials = 20000
    actions.cut.do = 'if d2 == 1: target.hp -= 1'
    actions.mend = { aims = 'self', everyone = false, do = 'hp += 1' }
    actions.rush = { everyone = false, do = ['if d10 == 1: hp = 0', 'if hp > 0: target.hp = 0'] }
    party.hero.hp = 1
    foes.tortoise = { hp = 30, tactics = 'wait' }";
const WITHIN_FIFTY: f64 = 0.101_319_375;

fn with(keys: &str) -> String {
    format!("{GRIND}\n[set]\n{}", keys.replace(" | ", "\n"))
}

fn each_way() -> [Options; 4] {
    let (exact, brief) = (Options::new().engine(Engine::Exact), Options::new().trials(2000));
    [Options::new(), exact, brief, Options::new().precision(0.01)]
}

#[test]
fn a_fight_is_played_to_its_end_unless_the_spec_sets_a_limit() {
    for options in each_way() {
        let open = run_with(GRIND, options.clone());
        assert!(open.value("win") > 0.999 && (open.value("rounds") - 60.0).abs() < 0.8);
        assert_near(run_with(&with("max_rounds = 50"), options).metric("win"), WITHIN_FIFTY);
    }
    let best = run(&with("party.hero.tactics = 'best'"));
    assert!(best.value("win") > 0.999);
    let encounter = "kind = 'encounter'\ntrials = 2000
        party.hero = { hp = 1, defense = 0, violence = 2, willpower = 0 }
        foes.wall = { hp = 100, defense = 0, violence = 0, tactics = 'wait' }";
    assert_eq!(run(encounter).value("win"), 1.0);
}

#[test]
fn one_that_no_trial_ends_for_hundreds_of_rounds_is_too() {
    for options in each_way() {
        let ran = run_with(&with("foes.tortoise.hp = 300"), options);
        assert!(ran.value("win") > 0.999 && (ran.value("rounds") - 600.0).abs() < 3.0);
    }
    let late = run(&with("foes.tortoise.arrives = 70 | foes.tortoise.hp = 1"));
    assert!(late.value("win") > 0.999 && late.0.warnings().is_empty());
}

#[test]
fn a_stalemate_keeps_the_usual_limit() {
    let mends = "foes.tortoise.tactics = 'mend'";
    let half =
        "stats.edge = 0 | party.hero.edge = '0..1' | actions.cut.do = 'target.hp -= 30 * edge'";
    for (keys, share, rounds) in
        [("party.hero.tactics = 'wait'", 1.0, 50.0), (mends, 1.0, 50.0), (half, 0.5, 25.5)]
    {
        for options in each_way() {
            let ran = run_with(&with(keys), options);
            assert_near(ran.metric("unfinished"), share);
            assert_near(ran.metric("rounds"), rounds);
        }
    }
}

#[test]
fn a_formula_that_would_outgrow_a_longer_limit_stays_valid() {
    let keys = "actions.cut.do = 'if d2 == 1: target.hp -= round * 30000000 / 30000000 / round'";
    assert_mentions(&error(&with(&format!("{keys} | max_rounds = 100"))), &["error"]);
    assert_near(run(&with(keys)).metric("win"), WITHIN_FIFTY);
}

#[test]
fn a_cell_gets_the_same_limit_in_any_sweep() {
    let options = || Options::new().trials(1000);
    let swept = run_with(&format!("{GRIND}\nsweep.foes.tortoise.hp = '17..32'"), options());
    for hp in ["17", "30"] {
        let alone = run_with(GRIND, options().set("foes.tortoise.hp", hp));
        assert_eq!(swept.metric_at(&[("foes.tortoise.hp", hp)], "rounds"), alone.metric("rounds"));
    }
}

#[test]
fn tune_finds_that_a_twin_is_an_even_match() {
    let spec = "include = 'd20'\nparty.hero = { preset = 'warden', hp = 200 }
        foes.twin = { preset = 'warden', hp = 200 }";
    let scratch = Scratch::with("x.toml", spec);
    let tune = ["tune", "x.toml", "--vary=foes.twin.hp=188,194,200,206", "--goal=win=0.5"];
    let printed = scratch.succeed(&[&tune[..], &["--formats=csv"]].concat());
    assert!(scratch.read("reports/x/tune.csv").lines().nth(1).unwrap().starts_with("200,"));
    assert_mentions(&printed, &["unfinished with the best setting: <0"]);

    let scratch = Scratch::with("x.toml", GRIND);
    let exact = ["tune", "x.toml", "--vary=foes.tortoise.hp=20..40", "--goal=rounds=70"];
    scratch.succeed(&[&exact[..], &["--engine=exact", "--formats=csv"]].concat());
    assert!(scratch.read("reports/x/tune.csv").lines().nth(1).unwrap().starts_with("35,"));
}

#[test]
fn a_harmless_foes_hp_weighs_nothing() {
    let scratch = Scratch::with("x.toml", GRIND);
    for engine in ["--engine=exact", "--engine=sample"] {
        scratch.succeed(&["weigh", "x.toml", "--formats=csv", engine]);
        let weights = scratch.read("reports/x/weights.csv");
        let row = weights.lines().find_map(|line| line.strip_prefix("foes.tortoise.hp,"));
        let delta: f64 = row.unwrap().split(',').nth(1).unwrap().parse().unwrap();
        assert!(delta.abs() < 2e-4, "{weights}");
    }
}

#[test]
fn a_harmless_monster_is_worth_next_to_nothing_and_one_that_cannot_be_beaten_is_named() {
    let spec = "include = 'd20'\nrating.most = 10\nparty.hero = { preset = 'warden', count = 2 }
        presets.goblin = { hp = 7, defense = 13, modifier = 4, might = 2 }
        presets.tortoise = { hp = 60, defense = 18, damage = { roll = '0' } }";
    let scratch = Scratch::with("x.toml", spec);
    let rate = ["rate", "x.toml", "--formats=csv", "--trials=1000"];
    assert_mentions(&scratch.succeed(&rate), &["Trials left unfinished, at most: "]);
    let ratings = scratch.read("reports/x/ratings.csv");
    let points =
        |name| ratings.lines().find_map(|line| line.strip_prefix(name)?.parse::<f64>().ok());
    assert!(points("tortoise,").unwrap() < points("goblin,").unwrap() / 20.0, "{ratings}");

    let mends = "abilities.mend = { on = 'damaged', do = 'hp += 60' }\nset.presets.tortoise.abilities = 'mend'";
    scratch.write("x.toml", format!("{spec}\n{mends}"));
    assert_mentions(&scratch.succeed(&rate), &["one tortoise are a stalemate"]);
}

#[test]
fn the_search_takes_no_risk_to_beat_the_clock() {
    let ran =
        run(&with("actions.rush.everyone = true | party.hero.tactics = 'smart' | trials = 1000"));
    assert!(ran.value("win") > 0.995, "{:?}", ran.0.tactics());
}

#[test]
fn a_trace_goes_on_as_its_run_does() {
    let scratch = Scratch::with("x.toml", with("foes.tortoise.hp = 100"));
    let told = scratch.succeed(&["trace", "x.toml"]);
    assert!(told.contains("Round 150") && !told.contains("unfinished"), "{told}");
    scratch.succeed(&["trace", "x.toml", "--where", "rounds > 210 and win"]);
}

#[test]
fn every_command_gives_the_share_that_a_written_limit_cuts_off() {
    let spec = with("max_rounds = 50") + "\n[[table]]\nmetric = 'win'";
    let (scratch, printed) = reported(&spec, "csv");
    assert_mentions(&printed, &["Trials left unfinished: 90"]);
    let tune = ["tune", "x.toml", "--vary=foes.tortoise.hp=30,31", "--goal=max win"];
    for (command, share) in [
        (&[&tune[..], &["--engine=exact", "--formats=csv"]].concat()[..], "best setting: 89.9%"),
        (&["weigh", "x.toml", "--formats=csv"], "any change: 94.1%"),
        (&["trace", "x.toml", "--where=unfinished"], "Trials left unfinished: 90"),
    ] {
        assert_mentions(&scratch.succeed(command), &[share]);
    }
}
