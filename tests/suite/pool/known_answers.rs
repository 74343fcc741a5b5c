//! Values from a separate implementation of the rules, and from a published table.

use oddsmith::{Engine, Options};

use super::case::{case, of_kind};
use crate::support::{assert_near, run, run_with};

pub fn fight(top: &str, hero: &str, foes: &str) -> String {
    format!(
        "kind = 'encounter'
        {top}
        presets.hero = {{ hp = 7, defense = 2, violence = 4, weapon = 'knife' }}
        presets.foe = {{ hp = 4, defense = 1, violence = 4, weapon = 'knife' }}
        party.hero = {{ preset = 'hero', {hero} }}
        foes.foe = {{ preset = 'foe', {foes} }}"
    )
}

/// The Edge of Darkness wiki's "Probability Math" page, which cuts digits off.
#[test]
fn the_published_table_of_successes() {
    let table = [
        (1, [30.00, 3.00, 0.30, 0.03, 0.00]),
        (3, [65.70, 26.01, 6.73, 1.30, 0.21]),
        (5, [83.19, 50.77, 22.53, 7.56, 2.02]),
    ];
    let spec = "kind = 'pool'\n[sweep]\ndice = [1, 3, 5]\nneeded = '1..5'";
    let exact = run_with(spec, Options::new().engine(Engine::Exact));
    let sampled = run_with(spec, Options::new().trials(200_000));
    for (dice, row) in table {
        for (percent, needed) in row.into_iter().zip(1..) {
            let place = [("dice", &*dice.to_string()), ("needed", &*i32::to_string(&needed))];
            let truth = exact.metric_at(&place, "success").value;
            assert!((-1e-9..0.01).contains(&(truth * 100.0 - percent)), "{place:?}: {truth}");
            assert_near(sampled.metric_at(&place, "success"), truth);
        }
    }
}

#[test]
fn pools_and_a_contest() {
    let pool = |keys| of_kind("pool", keys);
    pool("dice = 0").has("success", 0.1).has("botch", 0.1);
    pool("dice = 0; needed = 2").has("success", 0.01);
    pool("dice = 7").has("successes", 7.0 / 3.0);
    pool("dice = 4; needed = 2").has("success", 0.38946);
    of_kind("contest", "a.dice = 5; b.dice = 3").has("win", 0.6594236727).has("tie", 0.249506943);
    // These two are known to seven places only.
    for (keys, truth) in [
        ("dice = 5\nagain = 8\nneeded = 3", 0.3529305),
        ("dice = 3\nrote = true\nneeded = 2", 0.5517333),
    ] {
        let spec = format!("kind = 'pool'\n{keys}");
        let exact = run_with(&spec, Options::new().engine(Engine::Exact)).value("success");
        assert!((exact - truth).abs() < 1e-7, "{keys}: {exact}");
        assert_near(run(&spec).metric("success"), truth);
    }
}

#[test]
fn encounters() {
    let flees = "elegance = 4, tactics = [{ do = 'flee', when = 'hp <= 3' }, 'attack']";
    let unlimited = "rules.ammunition = 'unlimited'";
    for (top, hero, foes, [win, rounds, foes_down]) in [
        ("", "", "count = 1", [0.9172337257, 2.79958731, 0.91723373]),
        ("", "", "count = 2", [0.3412129500, 3.74264382, 0.99618083]),
        ("", "", "count = 3", [0.0310629358, 2.75747563, 0.55594465]),
        ("", "willpower = 3", "count = 3", [0.1350514057, 2.99944270, 1.15026929]),
        ("", "", "count = 3, weapon = 'unarmed'", [0.7684343969, 7.85803592, 2.62028800]),
        ("", "count = 2", "count = 3", [0.6493219248, 4.85151804, 2.38306742]),
        ("", "initiative = 2", "count = 2", [0.3773869157, 3.80665178, 1.07217101]),
        ("", "tactics = 'all-out'", "count = 2", [0.2584281370, 2.58887134, 0.88780384]),
        (unlimited, "", "count = 2, weapon = 'pistol'", [0.0683467337, 2.32968760, 0.40066171]),
        ("", flees, "count = 2", [0.0953781654, 2.90137226, 0.41813656]),
    ] {
        let case = case(&fight(top, hero, foes));
        case.has("win", win).has("rounds", rounds).has("foes_down", foes_down);
    }
    case(&fight("", flees, "count = 2")).has("fled", 0.7019981302);
    case(&fight("", "willpower = 2", "")).has("win", 0.9787528847);
}

#[test]
fn best_play() {
    let hero = "willpower = 2, tactics = 'best', spend = 'attack', \
                choices = ['attack', 'all-out', 'evasive']";
    case(&fight("", hero, "")).has("win", 0.9829488388);
}

#[test]
fn best_play_with_every_action_solves_a_duel_and_beats_disarming_first() {
    let win = |tactics: &str| {
        let spec = format!(
            "kind = 'encounter'\nengine = 'exact'\n\
             party.a = {{ hp = 2, defense = 1, violence = 4, weapon = 'knife', tactics = {tactics} }}\n\
             foes.b = {{ hp = 4, defense = 1, violence = 4, weapon = 'knife' }}"
        );
        crate::support::run(&spec).value("win")
    };
    assert!(win("'best'") > win("['disarm', 'attack']").max(win("'attack'")) + 1e-3);
}
