//! `oddsmith roll`.

use crate::support::{Scratch, assert_mentions};

/// What it prints, with each run of spaces as one, and no bars.
pub fn roll(args: &[&str]) -> String {
    let printed = Scratch::new().succeed(&[&["roll"], args].concat());
    let line = |line: &str| {
        let words = line
            .split_whitespace()
            .filter(|word| !word.starts_with(|bar| ('█'..='▏').contains(&bar)));
        words.collect::<Vec<_>>().join(" ") + "\n"
    };
    printed.lines().map(line).collect()
}

#[test]
fn it_prints_the_reading_the_mean_and_the_odds_and_writes_nothing() {
    let reading = "4d6kh3: the sum of 4d6, keeping the highest 3";
    assert_mentions(
        &roll(&["4d6kh3"]),
        &[reading, "12.2446 2.8468 exact", "exactly at least at most", "\n18 1.62% 1.62% 100.00%"],
    );
    let scratch = Scratch::new();
    assert!(scratch.succeed(&["roll", "d6"]).contains('█'));
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn formulas_and_sweeps_are_set_side_by_side() {
    assert_mentions(
        &roll(&["2d6", "d12", "d20 >= 11"]),
        &["exactly 2d6 d12\n1 0.00% 8.33%", "d20 >= 11 50.0000%"],
    );
    assert_mentions(
        &roll(&["(n)d6>=(t) >= 1", "--sweep", "n=1..2", "--set", "t=6"]),
        &["n=1 16.6667%", "n=2 30.5556%"],
    );
    assert_mentions(&roll(&["d(n)", "--sweep", "n=4,6"]), &["n=4 2.5000", "n=6 3.5000"]);
}

#[test]
fn halves_round_up_as_they_do_in_reports() {
    assert_mentions(&roll(&["2d8"]), &["\n3 3.13% 98.44% 4.69%", "\n7 9.38%"]);
}

#[test]
fn an_explosion_lists_no_total_that_it_skips() {
    for (formula, skipped) in
        [("d6!", "\n6 "), ("d6!", "\n12 "), ("d6!p", "\n0 "), ("d4ro1!", "\n4 ")]
    {
        let printed = roll(&[formula]);
        assert!(printed.contains("\n1 ") && !printed.contains(skipped), "{printed}");
    }
}

#[test]
fn the_setup_gives_no_die_with_its_blank_faces_missing() {
    let spec = super::spec("2d[boost].hit", "dice.boost.faces = [{}, { hit = 1 }]");
    let printed = Scratch::with("a.toml", spec).succeed(&["run", "a.toml", "--formats", "csv"]);
    assert!(printed.contains("Setup — roll = 2d[boost].hit.\n"), "{printed}");
}

#[test]
fn it_speaks_russian_and_other_dialects() {
    assert_mentions(&roll(&["4к6kh3", "--language", "ru"]), &["сумма 4к6", "12,2446", "не меньше"]);
    assert_mentions(&roll(&["10d10>8", "--dialect", "roll20"]), &["show at least 8", "3.0000"]);
}

#[test]
fn long_tables_keep_every_outcome_in_a_row() {
    let printed = roll(&["1000d6"]);
    let rows = printed.lines().skip_while(|line| !line.contains("exactly")).skip(1);
    let shares: Vec<f64> =
        rows.map(|row| row.split([' ', '%']).nth(1).unwrap().parse().unwrap_or(0.0)).collect();
    assert!(shares.len() < 45 && (shares.iter().sum::<f64>() - 100.0).abs() < 0.1, "{printed}");
}

#[test]
fn what_is_too_large_is_sampled_and_says_so() {
    assert_mentions(
        &roll(&["highest(20d1000000) > 900000", "--trials", "5000"]),
        &["sampled, 5,000 trials", "±"],
    );
}

#[test]
fn its_report_can_be_repeated() {
    let scratch = Scratch::new();
    scratch.succeed(&["roll", "(n)d6", "(n)d8kh", "--sweep", "n=1..3", "--out", "one"]);
    assert!(scratch.read("one/roll/report.md").contains("keeping the highest 1"));
    scratch.succeed(&["run", "one/roll/run.json", "--out", "two", "--formats", "csv"]);
    assert_eq!(scratch.read("one/roll/summary.csv"), scratch.read("two/roll/summary.csv"));
}

#[test]
fn a_mistake_is_shown_in_its_formula() {
    assert_mentions(&Scratch::new().refuse(&["roll", "d6", "2d6r1"]), &["| 2d6r1\n", "|    ^^\n"]);
    assert_mentions(&Scratch::new().refuse(&["roll", "d6", "--sweep", "n"]), &["NAME=VALUES"]);
}
