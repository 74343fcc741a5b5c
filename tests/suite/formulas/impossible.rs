//! What is impossible is exactly 0, what is certain exactly 1, and nothing else is either.

use super::command::roll;
use super::{exact, spec};
use crate::support::{Scratch, assert_mentions, run};

const IMPOSSIBLE: &[&str] = &[
    "d6! == 6",
    "d6! == 600",
    "d6!! == 12",
    "d1000! == 2000",
    "0d10>=8! >= 3",
    "d6! == 1.5",
    "2d6! < 2",
    "d6! + d8! + 1 < 3",
    "d6! % 6 == 0",
    "2 * 100d6 == 701",
    "100d6kh3 < 3",
    "3d6!kh1 > 6",
    "3d6!kl1 == 6",
    "{d8!!, d6!! + 2}kh < 3",
    "count(10d6! == 7) > 0",
    "sets(40d6) > 6",
    "largest_set(40d6) < 7",
    "r = d6!; r > 5 and r < 3",
    "r = d6!; r > r",
    "repeat(3, d6!) < 3",
    "while(r = d4, r == 4) == 8",
    "until(r = 2d6!, r >= 5) < 5",
    "until(r = 5d10!, count(r >= 8) > 0) < 5",
    "draw(50, [1:4, 0:196]) > 4",
    "highest(pool(3, d6!)) == 6",
    "40d6!cap2 > 720",
];
const RARE: &[&str] = &[
    "d6! == 601",
    "d6! > 600",
    "2d6! == 600",
    "d6!p == 600",
    "d6!! - d6!! > 600",
    "d6! % 1000 == 999",
    "d6! / 100 > 100",
    "1d10>=8! >= 300",
    "(d6!)d6 > 100000",
    "n = d6!; d(n) > 100000",
    "count(2d6!! > 600) > 0",
    "100d6 == 100",
    "2 * 100d6 == 1200",
    "highest(1000d6) == 1",
    "sets(200d6) == 1",
    "highest(d6!, 100) == 600",
    "r = d6!; r > 600 and r < 602",
    "a = d6!; b = d6!; a > b + 150 and b > 150",
    "d6! > 100 and d6! > 100 and d6! > 100",
    "max(d6! - 600, 0) > 0",
    "reroll(2d6!kh1 == 1) > 600",
    "while(r = d4, r == 4) == 801",
    "draw(100, [1:100, 0:900]) == 100",
    "d2!cap200 == 402",
    "repeat(100, d6) == 600",
    "tries(100, d6, 100) == 100",
];

#[test]
fn a_chance_is_0_or_1_only_if_that_is_the_truth() {
    let opposite = |formula: &str| match formula.rsplit_once(';') {
        Some((named, test)) => format!("{named}; not ({test})"),
        None => format!("not ({formula})"),
    };
    for formula in IMPOSSIBLE {
        let [never, always] = [exact(formula), exact(&opposite(formula))];
        assert_eq!(
            [never.value, never.high, always.value, always.low],
            [0.0, 0.0, 1.0, 1.0],
            "{formula}"
        );
    }
    for formula in RARE {
        let [rare, usual] = [exact(formula).value, exact(&opposite(formula)).value];
        assert!(0.0 < rare && rare < 1e-20 && usual < 1.0, "{formula}: {rare}, {usual}");
    }
}

#[test]
fn a_word_is_rare_or_impossible_and_a_claim_knows_which() {
    let words =
        "r = d6!; if r > 600 then 'a' else if r > 3 then 'b' else if r > 8 then 'c' else 'd'";
    let ran = run(&spec(words, ""));
    assert!(ran.value("result.a") > 0.0 && ran.value("result.c") == 0.0);
    let keys = "kind = 'roll'\nresults = { never = 'd6! == 6', always = '2d6! >= 2' }
        claim = [{ expect = 'never <= 0' }, { expect = 'always >= 1' }, { expect = 'never > 0' }]";
    let claims = run(keys).0.claims().unwrap();
    let verdicts: Vec<_> =
        claims.column("verdict").unwrap().str().unwrap().iter().flatten().collect();
    assert_eq!(verdicts, ["holds", "holds", "fails"]);
}

/// The cells of each row of the table of "at least", with the outcome first.
fn at_least(keys: &str) -> Vec<Vec<String>> {
    let spec = format!(
        "{keys}\nengine = 'exact'\n[[table]]\nname = 'odds'\nmetric = 'at_least'\nrows = 'outcome'"
    );
    let scratch = Scratch::with("x.toml", spec);
    scratch.succeed(&["run", "x.toml", "--formats", "csv,md"]);
    let page = scratch.read("reports/x/report.md");
    let cells = |line: &str| line.split('|').map(|cell| cell.trim().to_owned()).skip(1).collect();
    page.lines().filter(|line| line.starts_with('|')).map(cells).collect()
}

#[test]
fn a_table_tells_a_die_that_ends_from_one_that_goes_on() {
    let rows = at_least("kind = 'roll'\nsweep.roll = ['d4', 'd8', 'count(d6! == 6) / 10']");
    let five = rows.iter().find(|row| row[0] == "5+").unwrap();
    assert_eq!(five[1..4], ["0%", "50.0%", "<0.1%"]);
    let printed = roll(&["d4", "d6!", "100d2 - 99", "30d6 - 29", "d200 + 100"]);
    let ((_, least), (_, most)) =
        (printed.split_once("at least").unwrap(), printed.split_once("at most").unwrap());
    assert_mentions(
        least,
        &["\n1…9 100.00% 100.00% 100.00% 100.00%", "\n200…209 0.00% <0.01% 0.00% 0.00%"],
    );
    assert_mentions(most, &["\n200…209 100.00% >99.99% 100.00% 100.00%"]);
}

#[test]
fn a_distributions_rows_say_what_is_certain() {
    let column = |formula: &str, name: &str| {
        let frame = run(&spec(formula, "")).0.distributions().unwrap();
        frame.column(name).unwrap().f64().unwrap().iter().flatten().collect::<Vec<_>>()
    };
    for formula in ["3d6", "7d10", "2d6!", "r = 5d10!; count(r >= 8) - count(r == 10)"] {
        assert_eq!(column(formula, "at_least")[0], 1.0, "{formula}");
    }
    assert!(column("1000d6", "at_least")[0] < 1.0 && column("30d6", "at_least")[1] < 1.0);
    assert_eq!([column("d6!", "probability")[5], column("d6!", "high")[5]], [0.0; 2]);
}
