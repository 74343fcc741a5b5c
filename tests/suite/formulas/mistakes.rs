//! A mistake gets a caret under its place, and a remedy.

use super::spec;
use crate::support::{assert_mentions, error};

/// What the carets of the first error are under.
fn marked(message: &str) -> String {
    let lines: Vec<&str> = message.lines().collect();
    let at = lines.iter().position(|line| line.contains('^')).expect(message);
    lines[at - 1]
        .chars()
        .zip(lines[at].chars())
        .filter(|pair| pair.1 == '^')
        .map(|pair| pair.0)
        .collect()
}

#[track_caller]
fn assert_refused(formula: &str, place: &str, words: &[&str]) {
    let message = error(&spec(formula, ""));
    assert_eq!(marked(&message), place, "{message}");
    assert_mentions(&message, &[words, &["spec.toml:2", "help"]].concat());
}

#[test]
fn what_dice_bots_disagree_on_is_refused_with_each_reading() {
    assert_refused("10d10>8", ">8", &["`10d10>=8`", "`10d10>=9`", "`10d10 > 8`", "dialect"]);
    assert_refused("2d6r1 + 1", "r1", &["`ro1`", "`rr1`"]);
    assert_refused("2d6ro<2", "ro<2", &["`ro<=2`", "`ro<=1`"]);
    assert_refused("3d6!=3", "!=3", &["`3d6!3`", "`3d6 != 3`", "`count(3d6 != 3)`"]);
    assert_refused("1 + 2d6>=7", "2d6>=7", &["`2d6 >= 7`", "1 to 6"]);
    assert_refused("t = 3; 2d6>=t", ">=t", &["`count(2d6 >= t)`", "`2d6 >= t`"]);
    assert_refused("count(3d6 > d6)", "d6", &["second pool"]);
    assert_refused("ceil(d6 / 2 + 1)", "ceil(d6 / 2 + 1)", &["round down before"]);
}

#[test]
fn slips_are_pointed_at() {
    assert_refused("4к6 + хигх(2d6)", "хигх", &["unknown function"]);
    assert_refused("higest(2d6)", "higest", &["did you mean `highest`"]);
    assert_refused("4d6 kh3", "kh3", &["no spaces inside"]);
    assert_refused("4d6z3", "z3", &["not a modifier"]);
    assert_refused("nd6", "nd6", &["`(n)d6`"]);
    assert_refused("2d[boost]", "2d[boost]", &["[dice.boost]"]);
    assert_refused("sets(2d6 + 1)", "2d6 + 1", &["not a pool"]);
    assert_refused(
        "if d2 = 1 then 'a' else 2",
        "if d2 = 1 then 'a' else 2",
        &["a word and a number"],
    );
    assert_refused("4d6kh3kl2", "kl2", &["second modifier"]);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert_refused("d1!", "d1!", &["never stop"]);
    assert_refused("n = d6; d(n)!", "d(n)!", &["never stop"]);
    assert_refused("d6rr<=6", "d6rr<=6", &["never stop"]);
    assert_refused("d1000!>=2", "d1000!>=2", &["hardly ever stop"]);
    assert_refused("6 / (d6 - 1)", "(d6 - 1)", &["divide by zero"]);
    assert_refused("d1000 * d1000 * d10000 > 5", "d1000 * d1000 * d10000", &["two billion"]);
    assert_refused("1000000d1000000", "1000000", &["10000 dice"]);
    assert_refused("d1000001", "1000001", &["1000000 sides"]);
    assert_refused("d0", "0", &["sides"]);
    assert_refused("10000d1000", "10000d1000", &["2000000 outcomes"]);
    for (formula, words) in [
        ("repeat(1000, repeat(1000, d2))".to_owned(), "200000 dice and operations"),
        ("(".repeat(900) + "1" + &")".repeat(900), "32 deep"),
        ("-".repeat(1500) + "1", "32 deep"),
        ("1+".repeat(1500) + "1", "2000 characters"),
        (format!("count(a = 3d2 + 0; {} a)", "a = min(a, a);".repeat(60)), "1100 operations"),
        (format!("a = d2; {} sets(a)", "a = join(a, a);".repeat(60)), "200000 dice"),
    ] {
        assert_mentions(&error(&spec(&formula, "")), &[words]);
    }
}

#[test]
fn the_longest_chain_is_played() {
    let formula = format!("r = d2; r{}", "+r".repeat(990));
    assert!((super::exact(&formula).value - 991.0 * 1.5).abs() < 1e-9);
}

#[test]
fn a_spec_is_checked_as_a_whole() {
    for (keys, words) in [
        ("", "`roll` is missing"),
        ("values = { a = 'b', b = 'a + 1' }\nroll = 'a'", "from itself"),
        ("values.n = 3\nroll = 'd6'", "no result reads `n`"),
        ("roll = '6 / n'\nsweep.values.n = [1, 0]", "values.n = 0"),
        ("roll = 'd[x]'\ndice.x.faces = [{ hit = 1 }]", "r.hit"),
        ("roll = 'd[x].hot'\ndice.x.faces = [{ hit = 1 }]", "did you mean `hit`"),
        ("roll = 'd[x]'\ndice.x.faces = []", "1 to 1000 faces"),
        ("sweep.roll = ['d6', 'd6 > 3']", "is a chance"),
        ("roll = 'highest(20d1000000)'\nengine = 'exact'", "too big to solve exactly"),
    ] {
        assert_mentions(&error(&format!("kind = 'roll'\n{keys}")), &[words]);
    }
}
