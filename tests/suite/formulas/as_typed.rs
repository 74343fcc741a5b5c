//! Notation as people type it: what is accepted, and what is answered with a formula.

use super::command::roll;
use super::spec;
use crate::support::{assert_mentions, error, run, shipped};

fn mean(formula: &str, dialect: &str) -> f64 {
    run(&spec(formula, &format!("engine = 'exact'\ndialect = '{dialect}'"))).value("result")
}

/// The formula in the refusal's first hint.
#[track_caller]
fn offered(typed: &str) -> String {
    let message = error(&format!("kind = 'roll'\nroll = '''{typed}'''"));
    let hint = message.split_once("= help:").expect(&message).1;
    hint.split('`').nth(1).expect(&message).to_owned()
}

#[test]
fn these_are_accepted() {
    for (typed, dialect, right) in [
        ("7d10 8+", "strict", 2.1),
        ("7d10! 8+ >= 1", "strict", 1.0 - 0.7_f64.powi(7)),
        ("4d4x10", "strict", 100.0),
        ("4к4 х 10 + 1", "roll20", 101.0),
        ("4d4×10", "foundry", 100.0),
        ("d4x4", "foundry", 10.0 / 3.0),
        ("1 + 2(d6+1)", "strict", 10.0),
        ("/r 2d6", "strict", 7.0),
        ("/roll d20+5[STR] + d4 [a blessing]", "strict", 18.0),
        ("d6r", "roll20", 4.0),
        ("d6r", "foundry", 47.0 / 12.0),
        ("к6 больше 4", "strict", 2.0 / 6.0),
        ("к6 меньше 4", "strict", 3.0 / 6.0),
        ("к6 не меньше 2 и к6 не больше 2", "strict", 10.0 / 36.0),
        ("к6 равно 4 или к6 больше или равно 7", "strict", 1.0 / 6.0),
        ("больше = 2; к6 больше больше", "strict", 4.0 / 6.0),
        ("abs(кФ) + 4кф", "strict", 2.0 / 3.0),
    ] {
        let found = mean(typed, dialect);
        assert!((found - right).abs() < 1e-11, "`{typed}` is {found}, not {right}");
    }
}

#[test]
fn formulas_side_by_side_get_the_chance_that_each_beats_the_other() {
    let lines =
        ["2d6 > d12 50.0000%", "d12 > 2d6 41.6667%", "2d6 == d12 8.3333%", "exactly 2d6 d12"];
    for typed in [&["2d6, d12"][..], &["2d6 vs d12"], &["2d6", "vs", "d12"], &["2d6 против d12"]]
    {
        assert_mentions(&roll(typed), &lines);
    }
    assert_mentions(
        &roll(&["r = 2d6; highest(r) vs lowest(r)"]),
        &["lowest(r) > highest(r) 0.0000%"],
    );
    assert_mentions(&roll(&["(n)d2 vs d2 vs d2", "--sweep", "n=1..2"]), &["n=1: d2 > d2 (2) 25.0"]);
    assert_mentions(&roll(&["x", "x + d2", "--set", "x=3"]), &["3.0000", "4.5000"]);
    assert_mentions(&error("kind = 'roll'\nresults.a = 'd6 vs d8'"), &["only `roll` sets"]);
}

#[test]
fn words_and_anydice_are_answered_with_a_formula() {
    for (typed, formula) in [
        ("4d6 drop lowest", "4d6dl1"),
        ("roll 5d6, drop the 2 lowest dice + 1", "5d6dl2 + 1"),
        ("highest 3 of 4d6", "4d6kh3"),
        ("4d6 keep highest 3", "4d6kh3"),
        ("d20 adv", "2d20kh"),
        ("1d20 + 5 with disadvantage >= 15", "2d20kl + 5 >= 15"),
        ("explode d6", "d6!"),
        ("4к6 без наименьшего", "4к6dl1"),
        ("4к6 отбросить худший", "4к6dl1"),
        ("3 лучших из 4к6", "4к6kh3"),
        ("к20 с преимуществом", "2к20kh"),
        ("к20 с помехой", "2к20kl"),
        ("взрывной к6", "к6!"),
        ("output [highest 3 of 4d6]", "4d6kh3"),
        ("output 3d6>=10 named \"hit\"", "3d6 >= 10"),
        ("output 2d6\noutput d12", "2d6, d12"),
        ("output [highest of 2d6 + 1 and [explode d6]]", "max(2d6 + 1, d6!!cap2)"),
        ("output 3d[explode d6]", "3d6!!cap2"),
        ("output [middle 1 of 3d20]", "3d20dh1dl1"),
        ("output [count {5, 6} in 8d6]", "(r = 8d6; count(r == 5 or r == 6))"),
        ("output [count {8..10} in 5d10]", "count(8 <= 5d10 <= 10)"),
        ("output 2@4d6", "nth(4d6, 2)"),
        ("output {1..3}@4d6", "4d6kh3"),
        ("output 4d{-1..1}", "4d[-1..1]"),
        ("output 3d(d6 > 4)", "repeat(3, d6 > 4)"),
    ] {
        assert_eq!(offered(typed), formula, "{typed}");
        run(&spec(formula, ""));
    }
}

#[test]
fn the_phrasebook_in_the_docs_is_what_is_offered() {
    let page = std::fs::read_to_string(shipped("docs/reference/dice.md")).unwrap();
    let rows: Vec<_> = page.lines().filter(|line| line.starts_with("| `output")).collect();
    assert!(rows.len() >= 8);
    for row in rows {
        let cells: Vec<_> = row.split('`').collect();
        assert_eq!(offered(cells[1]), cells[3]);
    }
}

#[test]
fn a_hint_fits_the_mistake() {
    for (typed, words) in [
        ("3d6+", "put something after `+`"),
        ("3d6 >=", "put something after `>=`"),
        ("* 3d6", "put something before `*`"),
        ("3dd6", "one letter: `3d6`"),
        ("3d6 + 2)", "add the `(` that it closes"),
        ("(3d6 + 2", "add `)`"),
        ("3 d6", "inside: `3d6`"),
        ("3d 6", "inside: `3d6`"),
        ("max(4d6 kh3, 1)", "inside: `max(4d6kh3, 1)`"),
        ("3d", "sides, as in `3d6`"),
        ("2d6 d8", "a sign such as `+` before `d8`"),
        ("d6 ** 2", "`d6 ^ 2`"),
        ("100 % d6", "`(100) % d6`"),
        ("roll + d6", "unknown name `roll`"),
        ("d6 $", "`$` means nothing here"),
        ("6/2(d6)", "`6/2 * (d6)` divides first"),
    ] {
        assert_mentions(&error(&spec(typed, "")), &[words]);
    }
}
