//! Presets, includes and overrides stack, and what one cell can't use is skipped there.

use oddsmith::{Experiment, Options};

use crate::support::{Scratch, assert_mentions, error, run, run_with};

const SHOT: &str = "kind = 'attack'\nengine = 'exact'\ntarget = { hp = 9, defense = 1 }\n";
const DUEL: &str = "kind = 'encounter'\nengine = 'exact'\nmax_rounds = 2
    foes.thug = { hp = 4, defense = 1, violence = 3 }
    [party.hero]\nhp = 4\ndefense = 1\nviolence = 4\n";
const MISSION: &str = "kind = 'mission'\ntrials = 500\nturns = 4\nenemies.infantry.count = 3\n";
const CHECK: &str = "kind = 'check'\nengine = 'exact'\ndifficulty = 10\nthreat = 4\n";

fn shot(preset: &str, attacker: &str) -> String {
    format!("{SHOT}[presets.g]\nviolence = 5\n{preset}\n[attacker]\npreset = 'g'\n{attacker}\n")
}

/// The first cell of `spec` gives the very figures of the one cell of `plain`.
#[track_caller]
fn assert_plays_as(spec: &str, plain: &str, metrics: &[&str]) {
    let (found, wanted) = (run(spec), run(plain));
    for name in metrics {
        let value = found.0.metric(0, name).unwrap().value;
        assert!((value - wanted.value(name)).abs() < 1e-12, "{name} is {value} in:\n{spec}");
    }
}

#[test]
fn a_dotted_key_changes_the_weapon_that_is_there() {
    for (preset, whole) in [
        ("weapon = 'rifle'", "{ base = 'rifle', damage = 3 }"),
        ("weapon = { damage = 1, lethal = false }", "{ damage = 3, lethal = false }"),
        ("weapon.one_of = ['club', 'unarmed']", "{ damage = 3, lethal = false }"),
        ("weapon.ranged = true", "{ damage = 3, lethal = false, ranged = true }"),
        ("", "{ damage = 3, lethal = false }"),
    ] {
        let plain = shot("", &format!("weapon = {whole}"));
        for change in [
            "weapon.damage = 3",
            "[sweep]\nattacker.weapon.damage = [3, 4]",
            "[variants.a]\nattacker.weapon.damage = 3",
            "[set]\nattacker.weapon.damage = 3",
        ] {
            assert_plays_as(&shot(preset, change), &plain, &["hit", "damage"]);
        }
    }
}

#[test]
fn a_whole_weapon_replaces_the_presets() {
    for whole in ["weapon = { damage = 3 }", "[attacker.weapon]\ndamage = 3"] {
        let plain = shot("", "weapon = 'halberd'");
        assert_plays_as(&shot("weapon = 'club'", whole), &plain, &["hit", "damage"]);
    }
}

#[test]
fn a_dotted_key_changes_a_presets_sidearm() {
    let duel = |hero| format!("{DUEL}tactics = ['draw', 'attack']\n{hero}");
    let changed = duel("preset = 'g'\nsidearm.damage = 3\n[presets.g]\nsidearm = 'club'");
    assert_plays_as(&changed, &duel("sidearm = { base = 'club', damage = 3 }"), &["win"]);
}

#[test]
fn a_dotted_key_that_would_lose_the_rest_of_a_value_is_refused() {
    let over = |preset, set| format!("{DUEL}preset = 'g'\n[presets.g]\n{preset}\n[set]\n{set}");
    for (spec, says) in [
        (over("tactics = ['all-out']", "'party.hero.tactics.1.when' = 'hp < 2'"), "no entry 1"),
        (over("tactics = { do = 'flee' }", "party.hero.tactics.do = 'trip'"), "whole value"),
        (over("weapon.one_of = { club = 1 }", "party.hero.weapon.one_of.axe = 1"), "whole value"),
        ("kind = 'threat'\ntactics = [{ risk = 1 }]\nset.tactics.caution = 2".into(), "a list"),
        ("kind = 'threat'\nsweep.rules.events.5.threat = [1, 2]".into(), "whole row"),
    ] {
        assert_mentions(&error(&spec), &[says]);
    }
    let row = "rules.events.5 = { threat = 2 }";
    let spec =
        format!("kind = 'threat'\n[variants.a]\n{row}\n[sweep]\nrules.events.5.threat = [1]");
    assert!(Experiment::parse(&spec, &Options::new()).is_ok());
}

#[test]
fn a_cell_plays_without_what_it_cannot_use() {
    for (hero, sweep, plain) in [
        (
            "tactics = ['medium-burst', 'aim', 'reload', 'all-out']",
            "weapon = ['knife', 'smg']",
            "weapon = 'knife'\ntactics = 'all-out'",
        ),
        (
            "weapon = { damage = 2, range = 30, options = 'laser' }",
            "weapon.ranged = [false, true]",
            "weapon = 'sword'",
        ),
        (
            "choices = ['attack']\nspend = 'any'",
            "tactics = ['all-out', 'best']",
            "tactics = 'all-out'",
        ),
        ("tactics = 'best'\nchoices = ['aim']", "weapon = ['knife', 'pistol']", "weapon = 'knife'"),
    ] {
        let spec = format!("{DUEL}{hero}\n[sweep]\nparty.hero.{sweep}");
        assert_plays_as(&spec, &format!("{DUEL}{plain}"), &["win"]);
    }
    let aimed = shot("", "aim = 2\n[sweep]\nattacker.weapon = ['knife', 'rifle']");
    assert_plays_as(&aimed, &shot("", "weapon = 'knife'"), &["hit", "damage"]);
    let never = format!("{DUEL}tactics = 'aim'\n[sweep]\nparty.hero.weapon = ['knife', 'club']");
    assert_mentions(&error(&never), &["needs a ranged weapon"]);
}

#[test]
fn a_soldier_skips_what_his_cell_lacks() {
    let spec = format!(
        "{MISSION}support = 3
        squad.men.tactics = ['drive', 'apc-762', 'apc-145', 'call-support', 'rally', 'single']
        [variants.bare]
        [variants.full]\nshelter = 'vehicle'\nsquad.men = {{ radio = true, commander = true }}"
    );
    let scratch = Scratch::with("x.toml", &spec);
    let finished = scratch.oddsmith(&["run", "x.toml", "--formats", "csv"]);
    assert_mentions(&finished.err, &["skipped in 1 of 2 cells", "`drive` needs a vehicle"]);
    let plain = run(&format!("{MISSION}squad.men.count = 1"));
    let (bare, wanted) = (run(&spec).0.metric(0, "ammo_left").unwrap(), plain.metric("ammo_left"));
    assert!((bare.value - wanted.value).abs() <= 2.0 * (wanted.high - wanted.low), "{bare:?}");
}

#[test]
fn tune_tries_a_weapon_that_a_tactic_does_not_suit() {
    let scratch = Scratch::with("x.toml", format!("{DUEL}tactics = ['medium-burst', 'attack']"));
    let vary = "party.hero.weapon=pistol,smg";
    let out = scratch.succeed(&["tune", "x.toml", "--vary", vary, "--goal", "win=1"]);
    assert_mentions(&out, &["smg"]);
}

#[test]
fn the_later_of_risk_and_caution_wins() {
    let careful = format!("{CHECK}caution = 2");
    for later in ["variants.a.caution = 2", "sweep.caution = [2, 3]", "set.caution = 2"] {
        assert_plays_as(&format!("{CHECK}risk = 1\n{later}"), &careful, &["success"]);
    }
    let set = run_with(&format!("{CHECK}variants.a.risk = 1"), Options::new().set("caution", "2"));
    assert_eq!(set.metric_at(&[("variant", "a")], "success").value, run(&careful).value("success"));
    let soldier = format!("{MISSION}squad.men = {{ preset = 'bold', caution = 2 }}");
    let plain = format!("{MISSION}squad.men.caution = 2");
    assert_plays_as(&format!("{soldier}\npresets.bold.risk = 3"), &plain, &["ammo_left"]);
    assert_mentions(&error(&format!("{CHECK}[variants.a]\nrisk = 1\ncaution = 2")), &["both"]);
}

#[test]
fn one_file_of_house_rules_serves_every_kind_and_is_repeated() {
    let house = "[rules]\nbonus = 'adds'\ntrouble_resets = true\nlethality = 0.5
        fumble_harm = false\ndamage.single = 3\nevents.5 = { threat = 1, support = 1 }";
    let scratch = Scratch::with("house.toml", house);
    let mission = format!("{MISSION}squad.men.count = 1");
    let shot = shot("weapon = 'club'", "weapon.damage = 3");
    scratch.write("shot.toml", shot);
    for (name, spec) in [("a", CHECK), ("b", "kind = 'threat'\ntrials = 100"), ("c", &mission)] {
        scratch.write(&format!("{name}.toml"), format!("include = 'house.toml'\n{spec}"));
    }
    for name in ["a", "b", "c", "shot"] {
        let summary = || scratch.read(&format!("reports/{name}/summary.csv"));
        scratch.succeed(&["run", &format!("{name}.toml"), "--formats", "csv"]);
        let first = summary();
        scratch.succeed(&["run", &format!("reports/{name}/run.json"), "--formats", "csv"]);
        assert_eq!(summary(), first);
    }
    let refusal = scratch.refuse(&["run", "a.toml", "--set", "rules.lethality=1"]);
    assert_mentions(&refusal, &["applies only to the kind `threat`"]);
}

#[test]
fn advice_fits_the_mistake() {
    let claim = "[[claim]]\nsays = 'x'\nwhere = 'dice > 1'\nexpect = 'success > 0'";
    for (spec, says) in [
        ("kind = 'threat'\nrules.fumble_harm = false".into(), "only to the kind `mission`"),
        (format!("action = 'aim'\n{}", shot("", "")), "`aim = 1` under [attacker]"),
        (shot("", "count = 2"), "only to the kind `encounter`"),
        (format!("kind = 'pool'\ndice = 3\n{claim}"), "sees only swept keys"),
        ("kind = 'pool'\ndice = '3-5'".into(), "[sweep]"),
        (format!("{DUEL}arrives = '1..3'"), "[sweep]"),
    ] {
        assert_mentions(&error(&spec), &[says]);
    }
    assert!(!error("kind = 'pool'\nsweep.dice = '5..3'").contains("missing"));
}
