//! Answers from brute force, icepool 2.2.2 and closed forms.

use super::{assert_digits, exact, spec};
use crate::support::{assert_near, run};

const KNOWN: [(&str, &str); 19] = [
    ("4d6kh3", "12.2445987654"),
    ("2d20kh >= 11", "0.75"),
    ("(8 - 11) / 2", "-2"),
    ("6d10>=8!>=9 >= 3", "0.3844796"),
    ("{d8!!, d6!!}kh >= 8", "0.2465277778"),
    ("r = 5d10; count(r >= 7) + count(r == 10) >= 3", "0.46864"),
    ("a = 3d6; b = reroll(1 < a < 6); count(b == 6) >= 1", "0.6232853224"),
    ("beats(3d6, 2d6) == 2", "0.3716563786"),
    ("repeat(6, 6d10>=8!) >= 10", "0.7731044"),
    ("tries(10, 6d10>=8!, 6)", "5.0997823"),
    ("sets(20d10)", "6.082530019"),
    ("longest_run(20d20)", "5.183126392"),
    ("10d10!!kh5", "44.891097"),
    ("100d20kh50", "772.108085809"),
    ("a = 20d10; b = 20d10; beats(a, b) - beats(b, a)", "0"),
    ("100d100", "5050"),
    ("100d100 >= 5500", "0.0597659155"),
    ("1000d6", "3500"),
    ("1000d6 >= 3600", "0.0327049141"),
];

#[test]
fn they_are_solved() {
    for (formula, answer) in KNOWN {
        assert_digits(formula, exact(formula).value, answer);
    }
}

#[test]
fn they_are_sampled() {
    for (formula, answer) in KNOWN {
        let found = run(&spec(formula, "engine = 'sample'\ntrials = 100000")).metric("result");
        assert_near(found, answer.parse().unwrap());
    }
}

#[test]
fn each_form_has_its_mean() {
    for (formula, mean) in [
        ("3к6 + 1D4", 13.0),
        ("d% + 4dF", 50.5),
        ("d[0,0,1,1,2]", 0.8),
        ("(d4)d6", 8.75),
        ("n = d2 * 2; d(n)", 2.0),
        ("(d3 - 2)d6 + highest(0d6)", 3.5 / 3.0),
        ("d6!", 4.2),
        ("d6!p", 4.0),
        ("d6!o", 3.5 + 3.5 / 6.0),
        ("d6rr1", 4.0),
        ("d6rr1rr2", 4.5),
        ("d6ro<=2", 25.0 / 6.0),
        ("d6min2max5", 3.5),
        ("3d6dh1dl1", 3.5),
        ("5d10>=8!", 1.5 / 0.9),
        ("5d10!>=8", 27.5 / 0.7),
        ("5d10>=8f1", 1.0),
        ("count(5d10>=8)", 1.5),
        ("r = d6; r - r", 0.0),
        ("r = d6; repeat(3, r) == 3 * r", 1.0),
        ("1 < d6 < 6", 4.0 / 6.0),
        ("ceil(-7 / 2) * 100 + round(-7 / 2) * 10 + round(7 / 2)", -326.0),
        ("7 / -2 + abs(-3) + min(5, 1, 2) + max(1,5)", 5.0),
        ("(d6 - 4) / 2", -0.5),
        ("floor(d4 * 1.5)", 3.5),
        ("d4 * 0,5", 1.25),
        ("если d2 = 1 то 10 иначе 0", 5.0),
        ("round = 2; if = 3; round * if", 6.0),
        ("a-b = 5; a = 3; b = 1; a-b + b-a", 3.0),
        ("r = 2d6; count(r == highest(r))", 7.0 / 6.0),
        ("a = d2; b = (a)d2; beats(b, a)", 0.25),
        ("r = d2; repeat(2, beats(d2, r))", 0.5),
        ("reroll(2d2kl == 1)", 1.625),
        ("lowest(cancel(2d2, d2))", 1.5),
    ] {
        let found = exact(formula).value;
        assert!((found - mean).abs() < 1e-11, "`{formula}` is {found}, not {mean}");
    }
}

#[test]
fn a_dialect_takes_its_own_readings() {
    for (dialect, written, meant) in [
        ("roll20", "10d10>8", "10d10>=8"),
        ("roll20", "2d6r<2", "2d6rr<=2"),
        ("roll20", "3d6!>5", "3d6!>=5"),
        ("roll20", "4d6d1", "4d6dl1"),
        ("foundry", "2d6r<3", "2d6ro<=2"),
        ("foundry", "5d10x>8cs>7", "5d10>=8!>=9"),
        ("foundry", "2d6xo", "2d6!o"),
    ] {
        let found = run(&spec(written, &format!("dialect = '{dialect}'"))).metric("result");
        assert_eq!(found.value, exact(meant).value, "{written} in {dialect}");
    }
}

#[test]
fn what_is_cut_is_counted_in_the_bounds() {
    for (formula, truth) in
        [("d6! > 600", 6_f64.powi(-100)), ("100d6 == 100", 6_f64.powi(-100)), ("d6!", 4.2)]
    {
        let found = exact(formula);
        assert!(
            found.low <= truth && truth <= found.high && found.high - found.low < 1e-10,
            "{formula}: {found:?}"
        );
    }
    assert_eq!(exact("2d6 > 12").high, 0.0);
    assert_eq!(exact("unread = d6!; 2 * d6 == 3").high, 0.0);
    assert_eq!(exact("100d6 >= 100").low, 1.0);
}
