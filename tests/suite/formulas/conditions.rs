//! `when`, `where`, `expect`, `--goal` and `--where` speak the one language.

use crate::support::{Scratch, assert_mentions, error, run};

/// `half` is 1/2, `third` is 1/3, and `never` is 0.
fn verdict(expect: &str, keys: &str) -> String {
    let results = "results = { half = 'd2 = 1', third = 'd3 = 1', never = 'd2 = 3', d6 = '4', a-b = '7', a = '2', b = '1' }";
    let claims =
        run(&format!("kind = 'roll'\n{keys}\n{results}\n[[claim]]\nexpect = \"{expect}\""))
            .0
            .claims()
            .unwrap();
    claims.column("verdict").unwrap().str().unwrap().get(0).unwrap().to_owned()
}

#[test]
fn claims_take_arithmetic_and_the_released_forms() {
    for expect in [
        "half / third == 1.5",
        "half - third == 1/6",
        "round(100 * third) == 33 and ceil(half * 2) == 1",
        "gap = half - third; 0 < gap < 20%",
        "(if half > third then half else 9) = 0,5",
        "abs(third - half) + min(half, 1) =< max(a,b)",
        "!never && half <> third || never",
        "half = .5 and half = 5e-1 and half = '50%' and half = 50 % and half > −1 and a = +2",
        "НЕ never и (never или half ≥ 0.5)",
        "d6 == 4 and a-b == 7 and b-a == -1 and a - b == true",
    ] {
        assert_eq!(verdict(expect, ""), "holds", "{expect}");
    }
    assert_eq!(verdict("half / third > 1.5", ""), "fails");
    assert_eq!(verdict("half / never > 1", ""), "undecided");
}

#[test]
fn a_verdict_holds_over_whole_intervals() {
    let sampled = "engine = 'sample'\ntrials = 10000";
    for (expect, right) in [
        ("half / third > 1.2", "holds"),
        ("half / third > 1.5", "undecided"),
        ("half / third < 1.5", "undecided"),
        ("half / third > 2", "fails"),
        ("1 / (half - 1.5 * third) < 1e9", "undecided"),
        ("(if half > 0.5 then 1 else 3) > 2", "undecided"),
        ("(if half > 0.5 then 1 else 3) > 0", "holds"),
    ] {
        assert_eq!(verdict(expect, sampled), right, "{expect}");
    }
}

#[test]
fn where_divides_truly() {
    let spec = "kind = 'pool'\nsweep.dice = '1..6'\n[[claim]]\nexpect = 'success > 0'\nwhere = 'dice / 2 > 2'";
    let claims = run(spec).0.claims().unwrap();
    assert_eq!(crate::support::number(&claims, "cells", 0), 2.0);
}

fn duel(when: &str) -> String {
    format!(
        "kind = 'encounter'\nengine = 'exact'\nfoes.b = {{ hp = 4, defense = 1, violence = 4 }}\n\
         party.a = {{ hp = 7, defense = 2, violence = 4, tactics = [{{ do = 'all-out', when = '{when}' }}] }}"
    )
}

#[test]
fn when_rounds_down_and_sees_halves() {
    for (worked, plain) in [
        ("hp * 2 <= 7", "hp <= 3.5"),
        ("hp / 2 == 2", "4 <= hp < 6"),
        ("(hp - 7) / 2 == -1", "5 <= hp < 7"),
        ("ceil(hp / 2) == 3", "4 < hp <= 6"),
        ("round + 1 > 4", "round > 3"),
        ("round / 2 == 1", "round = 2 or round = 3"),
        ("hp - target.hp > 0", "hp > target.hp"),
    ] {
        let [found, right] = [worked, plain].map(|when| run(&duel(when)).value("win"));
        assert!((found - right).abs() < 1e-9, "`{worked}` gives {found}, and `{plain}` {right}");
    }
    assert_mentions(&error(&duel("hp / target.hp > 1")), &["divide by zero", "max(b, 1)"]);
    assert_mentions(&error(&duel("d6 > 3")), &["dice can't be thrown"]);
}

#[test]
fn flags_take_arithmetic_and_show_a_caret() {
    let scratch = Scratch::with(
        "x.toml",
        "kind = 'roll'\nvalues.n = 1\nresults = { a = 'd6 + n', b = 'd6' }",
    );
    assert_mentions(
        &scratch.succeed(&["trace", "x.toml", "--where", "a - b == 6"]),
        &["a = 7", "b = 1"],
    );
    let tune =
        ["tune", "x.toml", "--vary", "values.n=0..9", "--goal", "a / b = 3", "--formats", "csv"];
    assert_mentions(&scratch.succeed(&tune), &["10.5"]);
    assert_mentions(
        &scratch.refuse(&["trace", "x.toml", "--where", "a + cc > 1"]),
        &["a + cc > 1", "    ^^\n"],
    );
}
