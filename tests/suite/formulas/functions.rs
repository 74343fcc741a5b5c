//! The user's own functions, in a formula and under `[functions]`.

use super::{exact, spec};
use crate::support::{Scratch, assert_mentions, error, run};

const SAVE: &str = "[functions]\n'save(bonus, dc)' = 'd20 + bonus >= dc'\n";

#[test]
fn arguments_are_worked_out_once_and_a_body_at_each_call() {
    for (formula, mean) in [
        ("hit(b) = d20 + b >= 15; hit(5) + hit(0)", 17.0 / 20.0),
        ("f(a) = a - a; abs(f(d6))", 0.0),
        ("f() = d6; f() == f()", 1.0 / 6.0),
        ("best(r) = highest(r); best(2d6)", 161.0 / 36.0),
        ("f(n) = (n)d6; highest(f(2))", 161.0 / 36.0),
        ("high(x) = x >= 5; count(high(6d6))", 2.0),
        ("x = 1; f(a) = a + x; x = 10; f(x) + x", 21.0),
        ("f(a, b) = a - b; g(b, a) = f(a, b); g(1, 5)", 4.0),
        ("f(a) = (b = a * 2; b + a); b = 7; f(b) + b", 28.0),
        ("count(a) = a + 1; count(2)", 3.0),
        ("урон(к) = 2 * к; max(урон(к6), 0)", 7.0),
    ] {
        let found = exact(formula).value;
        assert!((found - mean).abs() < 1e-11, "`{formula}` is {found}, not {mean}");
    }
}

#[test]
fn a_listed_function_sees_the_specs_values_and_not_the_formulas() {
    let keys = format!("values.edge = 2\n{SAVE}'hard(dc)' = 'save(edge, dc + 5)'");
    assert!((run(&spec("edge = 100; hard(10)", &keys)).value("result") - 0.4).abs() < 1e-11);
    let message = error(&spec("edge = 2; f(1)", "functions.'f(a)' = 'a + edge'"));
    assert_mentions(&message, &["at `edge` in the function `f`", "\"f(a)\" = \"a + edge\""]);
}

#[test]
fn a_file_shares_its_functions_and_the_spec_can_replace_one() {
    let scratch = Scratch::with("rules.toml", format!("{SAVE}'bonus(a)' = 'a'"));
    let keys = "include = 'rules.toml'\nfunctions.'bonus(level)' = '2 * level'";
    std::fs::write(scratch.path("a.toml"), spec("save(bonus(2), 15)", keys)).unwrap();
    assert_mentions(&scratch.succeed(&["run", ".", "--formats", "csv"]), &["50.0"]);
}

#[test]
fn a_fight_calls_them_with_the_callers_stats() {
    let fight = format!(
        "kind = 'fight'\nengine = 'exact'\nmax_rounds = 1\nstats.dex = 0
        actions.attack.do = 'if dex > 0 and lands(): target.hp = 0'
        party.hero = {{ hp = 2, dex = 3 }}\nfoes.rat.hp = 8
        {SAVE}'lands()' = 'save(dex, 10 + target.hp)'"
    );
    assert!((run(&fight).value("win") - 0.3).abs() < 1e-9);
}

#[test]
fn mistakes_are_refused() {
    let doubling = (1..30).map(|n| format!("f{n}() = f{m}() + f{m}();", m = n - 1));
    let doubling = format!("f0() = d2; {} f29()", doubling.collect::<String>());
    for (formula, keys, words) in [
        ("f(a) = f(a); f(1)", "", "`f` calls itself"),
        ("f(1)", "functions = { 'f(a)' = 'g(a)', 'g(a)' = 'f(a)' }", "`f` calls itself"),
        ("save(1)", SAVE, "`save(bonus, dc)`"),
        ("sav(1, 2)", SAVE, "did you mean `save`"),
        ("save + 1", SAVE, "`save(...)`"),
        ("f(a, a) = a; f(1, 2)", "", "two values are named `a`"),
        ("f(d6) = d6; f(1)", "", "`d6` means something else"),
        ("f(a) = 6 / a; f(1) + f(0)", "", "in `f(0)`: this could divide by zero"),
        ("f(1)", "functions.'f(a)' = 'a +'", "at the end of the function `f`"),
        ("d6", "functions.f = 'd6'", "`f` is no name with a list in brackets"),
        ("d6", "functions = { 'f(a)' = 'a', 'f(b)' = 'b' }", "two functions are named `f`"),
        ("f(p) = chance(p); f(1/3)", "", "has rounded it down"),
        (&doubling, "", "20000 characters"),
    ] {
        assert_mentions(&error(&spec(formula, keys)), &[words]);
    }
}
