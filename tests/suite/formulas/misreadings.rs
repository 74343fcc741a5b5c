//! Notation that people mean otherwise than it could be read. Each answer is worked out by hand.

use super::spec;
use crate::support::{assert_mentions, error, run};

fn answer(formula: &str, dialect: &str) -> f64 {
    let keys = format!("engine = 'exact'\ndialect = '{dialect}'");
    run(&spec(formula, &keys)).metric("result").value
}

#[track_caller]
fn assert_answer(formula: &str, dialect: &str, right: f64) {
    let found = answer(formula, dialect);
    assert!((found - right).abs() < 1e-9, "`{formula}` in {dialect} is {found}, not {right}");
}

/// The refusal offers formulas that give these answers, in this order.
#[track_caller]
fn assert_readings(formula: &str, dialect: &str, answers: &[f64]) {
    let message = error(&spec(formula, &format!("dialect = '{dialect}'")));
    let hints = message.split_once("= help:").expect("a refusal has hints").1.lines();
    let offered = hints.filter_map(|hint| hint.trim().strip_prefix('`')?.split('`').next());
    let offered: Vec<_> = offered.collect();
    assert_eq!(offered.len(), answers.len(), "{message}");
    offered
        .iter()
        .zip(answers)
        .for_each(|(formula, &right)| assert_answer(formula, dialect, right));
}

#[test]
fn a_count_that_every_face_meets_is_refused() {
    assert_readings("3d6<=10", "strict", &[0.5, 3.0]);
    assert_readings("{d6, d6}>=1", "roll20", &[1.0, 2.0]);
    assert_readings("2d6>=7", "strict", &[7.0 / 12.0, 0.0]);
    // A name may stand for other numbers in other cells, and one die is tested either way.
    assert_answer("top = 10; 3d6<=(top)", "strict", 3.0);
    assert_answer("sides = 4; 3d(sides)<=4", "strict", 3.0);
    assert_answer("d20<=20", "strict", 1.0);
}

#[test]
fn a_test_of_one_die_beside_arithmetic_is_refused() {
    assert_readings("5+d20>=15", "strict", &[0.55, 5.3]);
    assert_readings("d100<=45+10", "strict", &[0.55, 10.45]);
    assert_readings("2d20kh>=10+5", "strict", &[0.51, 5.7975]);
    assert_readings("5+d20>15", "roll20", &[0.55, 5.3]);
    assert_readings("d6>=3 + d6>=3", "strict", &[4.0 / 3.0]);
    assert_readings("max(5+d20>=15, d20<=5+5)", "strict", &[0.775, 5.475]);
    assert_answer("2 + 5d10>=8!", "strict", 2.0 + 5.0 / 3.0);
}

#[test]
fn dice_are_no_number_to_keep_and_no_number_of_sides() {
    assert_readings("highest(d6, d8)", "strict", &[251.0 / 48.0, 3.5]);
    assert_readings("lowest(d2, d2, d2)", "strict", &[1.125]);
    assert_readings("2d(2d6)", "strict", &[14.0, 8.0]);
    assert_readings("1 + d(d4 + 1)", "strict", &[4.5, 3.25]);
}

#[test]
fn a_lone_member_is_read_as_its_dialect_reads_it() {
    assert_readings("{4d6}kh3", "strict", &[15869.0 / 1296.0, 14.0]);
    assert_readings("{d2+d2}k1", "strict", &[1.75, 3.0]);
    assert_readings("{2d2+5}>=7", "strict", &[1.0, 1.0]);
    assert_answer("{4d6}kh3", "roll20", 15869.0 / 1296.0);
    assert_answer("{3d20+5}>21", "roll20", 0.75);
    assert!((answer("{4d6+3d8}k4", "roll20") - 20.8888).abs() < 5e-5);
    assert_answer("{4d6}kh3", "foundry", 14.0);
    assert_answer("{d20+5}>=15", "strict", 0.55);
    assert_readings("{4d6+1}kh3", "roll20", &[15.0]);
}

#[test]
fn foundry_goes_from_left_to_right() {
    assert_answer("2d6kh1x", "foundry", 259.0 / 45.0);
    assert_answer("2d6kh1xo", "foundry", 161.0 / 36.0 + 11.0 / 36.0 * 3.5);
    assert_answer("2d20khr1", "foundry", 13.84875);
    assert_answer("2d2khr1cs=2", "foundry", 0.875);
    assert_answer("4d6min3cs>=3", "foundry", 8.0 / 3.0);
    assert_mentions(&error(&spec("d6xr1", "dialect = 'foundry'")), &["`d6r1x`"]);
}

#[test]
fn a_keep_before_an_explosion_or_a_reroll_is_refused_elsewhere() {
    for dialect in ["strict", "roll20"] {
        assert_readings("2d6kh1!", dialect, &[161.0 / 36.0, 259.0 / 45.0]);
        assert_readings("2d2khro1", dialect, &[1.9375, 1.875]);
    }
}

#[test]
fn an_explosion_that_cannot_happen_is_refused() {
    // A compounding d6 reaches 8 by a 6 and then 2 or more.
    assert_readings("d6!!>=8", "strict", &[5.0 / 36.0, 5.0 / 36.0]);
    assert_readings("d6!>=8", "strict", &[5.0 / 36.0]);
    assert_mentions(&error(&spec("5d6!!>=8", "")), &["`5d6>=8!!`", "`5d6!! >= 8`"]);
    assert_answer("top = 8; 2d6!>=(top)", "strict", 7.0);
}

#[test]
fn a_dialect_keeps_fractions_until_they_are_rounded() {
    for dialect in ["roll20", "foundry"] {
        assert_answer("floor(d6/2+d6/2)", dialect, 3.25);
        assert_answer("ceil(d6/2+1/3)", dialect, 2.5);
        assert_answer("floor(3/d2 + 1/2)", dialect, 2.5);
        assert_answer("floor(max(d2/2, 0) + 1/2)", dialect, 1.0);
        assert_answer("d6/2+d6/2", dialect, 3.0);
    }
    assert_answer("floor(d6/2+d6/2)", "strict", 3.0);
}

#[test]
fn a_number_that_is_never_zero_is_no_condition() {
    for formula in ["2d6 and d12", "not d6!", "if d20 + 5 then 1 else 2", "d6 > 3 or 2"] {
        assert_mentions(&error(&spec(formula, "")), &["is never 0"]);
    }
    assert_answer("d2 - 1 and true", "strict", 0.5);
    assert_answer("bonus = 3; bonus and d2 == 1", "strict", 0.5);
}

#[test]
fn a_fraction_of_a_die_and_d66_are_refused() {
    assert_readings("4,5d8", "strict", &[22.5]);
    assert_readings("d66", "strict", &[38.5, 33.5]);
    assert_readings("2d666", "strict", &[777.0, 667.0]);
    assert_answer("d66", "roll20", 33.5);
}

#[test]
fn a_chance_is_true_that_often() {
    assert_answer("chance(33%)", "strict", 0.33);
    assert_answer("chance(1/3) and chance(1/3 + 1/6)", "strict", 1.0 / 6.0);
    assert_answer("chance(d2 / 4)", "strict", 0.375);
    assert_answer("n = d2 + 1; chance(1 / n)", "strict", 5.0 / 12.0);
    assert_mentions(&error(&spec("chance(33)", "")), &["between 0 and 1"]);
    assert_mentions(&error(&spec("chance(1 / (d3 - 1))", "")), &["must divide by"]);
    let sampled = run(&spec("chance(1/3)", "engine = 'sample'")).metric("result");
    assert!((sampled.value - 1.0 / 3.0).abs() < 0.002 && sampled.low < sampled.high);
}

#[test]
fn a_rules_condition_takes_a_chance_and_no_bare_fraction() {
    let fight = |when: &str| {
        format!(
            "kind = 'fight'\nengine = 'exact'\nmax_rounds = 1
            actions.attack.do = 'target.hp -= 0'
            abilities.smite = {{ on = 'fight-start', when = '{when}', aims = 'foe', do = 'target.hp = 0' }}
            party.hero = {{ hp = 2, abilities = 'smite' }}\nfoes.rat.hp = 8"
        )
    };
    for (when, right) in
        [("chance(33%)", 0.33), ("chance(1/3)", 1.0 / 3.0), ("chance(hp / 8)", 0.25)]
    {
        assert!((run(&fight(when)).metric("win").value - right).abs() < 1e-9, "{when}");
    }
    for (when, hint) in
        [("33%", "`chance(33%)`"), ("1/3", "`chance(1/3)`"), ("hp > 0 and 0.5", "`chance(0.5)`")]
    {
        assert_mentions(&error(&fight(when)), &[hint]);
    }
}

#[test]
fn one_die_that_happens_never_to_explode_gives_a_chance() {
    let results = run(&spec("top = 8; d6!>=(top)>=5", "engine = 'exact'"));
    assert_eq!((results.value("result") * 3.0).round(), 1.0);
    assert!(results.distribution("result").is_empty());
}
