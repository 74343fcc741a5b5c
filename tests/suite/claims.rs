//! Claims get their verdicts from intervals, and `--strict` makes a test of them.

use oddsmith::Options;

use crate::support::{Scratch, assert_mentions, claims_column as column, error, run, run_with};

/// A d20 beats a difficulty of 8 with a chance of 0.6, and of 0.05 more for each point of bonus.
const CHECK: &str = "kind = 'check'\ndifficulty = 8\n";
const BONUSES: &str = "[sweep]\nbonus = '0..4'\n";

fn verdict(engine: &str, expect: &str) -> String {
    let spec =
        format!("{CHECK}engine = '{engine}'\ntrials = 20000\n[[claim]]\nexpect = '{expect}'");
    column(&run(&spec), "verdict").remove(0)
}

#[test]
fn exact_values_within_a_billionth_of_a_threshold_equal_it() {
    for (expect, wanted) in [
        ("success == 0.6", "holds"),
        ("success >= 0.6000000009", "holds"),
        ("success <= 0.5999999991", "holds"),
        ("success > 0.5999999991", "fails"),
        ("success != 0.6", "fails"),
        ("success >= 0.600000002", "fails"),
        ("success > 0.599999998", "holds"),
    ] {
        assert_eq!(verdict("exact", expect), wanted, "{expect}");
    }
}

#[test]
fn doubt_spreads_only_where_it_could_change_the_answer() {
    for (expect, wanted) in [
        ("success < 0.6", "undecided"),
        ("not success < 0.6", "undecided"),
        ("success == 60%", "undecided"),
        ("success < 0.6 or success > 0.5", "holds"),
        ("success < 0.6 and success > 0.5", "undecided"),
        ("success < 0.6 and success < 0.5", "fails"),
        ("not success < 0.5", "holds"),
        ("0.5 < success < 0.7", "holds"),
        ("success > failure", "holds"),
        ("fumble >= 0", "holds"),
    ] {
        assert_eq!(verdict("sample", expect), wanted, "{expect}");
    }
}

fn share_undecided(spec: &str, seeds: u64) -> f64 {
    let verdict = |seed| column(&run_with(spec, Options::new().seed(seed)), "verdict").remove(0);
    (0..seeds).filter(|&seed| verdict(seed) == "undecided").count() as f64 / seeds as f64
}

#[test]
fn a_claim_on_its_threshold_is_undecided_for_95_percent_of_seeds() {
    let spec = format!("{CHECK}trials = 4000\n[[claim]]\nexpect = 'success < 0.6'");
    let share = share_undecided(&spec, 600);
    assert!((0.93..0.985).contains(&share), "{share}");
}

#[test]
fn many_cells_on_the_threshold_make_a_false_verdict_no_likelier() {
    // With plain 95% intervals, one of 30 independent cells would fail in half of all runs.
    let undecided = (0..60).filter(|run_number| {
        let seeds = format!("{}..{}", run_number * 30, run_number * 30 + 29);
        let claim = "[[claim]]\nexpect = 'success < 0.6'";
        let spec = format!("{CHECK}trials = 2000\n[sweep]\nseed = '{seeds}'\n{claim}");
        column(&run(&spec), "verdict") == ["undecided"]
    });
    assert!(undecided.count() >= 56);
}

#[test]
fn the_worst_cell_decides_and_the_breakpoint_is_where_it_turns() {
    let ran = run(&format!(
        "{CHECK}engine = 'exact'\n[sweep]\nbonus = [3, 0, 4, 1, 2]
        [[claim]]\nexpect = 'success >= 0.7'
        [[claim]]\nexpect = 'success >= 0.65'\nwhere = 'bonus >= 3'
        [[claim]]\nexpect = 'fumble < 0.5 and success < 0.72'
        [[claim]]\nexpect = 'success != 0.7'"
    ));
    assert_eq!(column(&ran, "verdict"), ["fails", "holds", "fails", "fails"]);
    assert_eq!(column(&ran, "bonus"), ["0", "3", "4", "2"]);
    assert_eq!(column(&ran, "metric"), ["success"; 4]);
    assert_eq!(column(&ran, "cells"), ["5", "2", "5", "5"]);
    assert_eq!(column(&ran, "holding"), ["3", "2", "3", "4"]);
    assert_eq!(column(&ran, "breakpoint"), ["bonus >= 2", "bonus >= 1", "bonus <= 2", "null"]);
}

#[test]
fn by_gives_a_verdict_for_each_value_that_has_cells() {
    let ran = run(&format!(
        "{CHECK}engine = 'exact'\n{BONUSES}
        [variants.easy]\ndifficulty = 4\n[variants.plain]\n[variants.hard]\ndifficulty = 18
        [[claim]]\nexpect = 'success > 0.7'\nby = 'variant'\nwhere = \"variant != 'hard'\""
    ));
    assert_eq!(column(&ran, "variant"), ["easy", "plain"]);
    assert_eq!(column(&ran, "verdict"), ["holds", "fails"]);
    assert_eq!(column(&ran, "breakpoint"), ["null", "bonus >= 3"]);
}

#[test]
fn a_wrong_claim_is_refused_with_its_line() {
    for (lines, wanted) in [
        ("expect = 'sucess > 0.5'", &[":6:", "did you mean `success`"][..]),
        ("expect = 'success > 0.5'\nwhere = 'bonus > 4'", &[":7:", "matches no cell"]),
        ("expect = 'success > 0.5'\nwhere = 'bonsu > 1'", &[":7:", "did you mean `bonus`"]),
        ("expect = 'success > 0.5'\nby = 'bonsu'", &[":7:", "did you mean `bonus`"]),
        ("expect = '1 < 2'", &[":6:", "names no metric"]),
        ("says = 'It works'", &[":5:", "expect` is missing"]),
    ] {
        assert_mentions(&error(&format!("{CHECK}{BONUSES}[[claim]]\n{lines}")), wanted);
    }
}

#[test]
fn a_chance_against_a_whole_percentage_gets_a_warning() {
    let ran = run(&format!("{CHECK}trials = 100\n[[claim]]\nexpect = 'success < 15'"));
    assert_mentions(&ran.0.warnings().join("\n"), &["write 15%"]);
}

#[test]
fn a_metric_that_a_cell_lacks_leaves_it_undecided() {
    let ran =
        run("kind = 'mission'\ntrials = 500\n[squad.men]\ncount = 2\n[enemies.infantry]\ncount = 2
        [variants.alone]\n[variants.helped]\nsquad.doc.preset = 'medic'
        [[claim]]\nexpect = 'dead.doc < 0.99'\nby = 'variant'");
    assert_eq!(column(&ran, "verdict"), ["undecided", "holds"]);
    assert_mentions(&ran.0.warnings().join("\n"), &["`dead.doc`", "variant = alone"]);
}

#[test]
fn strict_passes_only_if_every_claim_holds_and_set_keeps_claims_working() {
    let claims = "[[claim]]\nexpect = 'success > 0.65'\nby = 'bonus'
        [[claim]]\nsays = 'Veterans'\nexpect = 'success > 0.7'\nwhere = 'bonus == 4'";
    let scratch = Scratch::with("x.toml", format!("{CHECK}trials = 20000\n{BONUSES}{claims}"));
    let strictly = |set| scratch.oddsmith(&["run", "x.toml", "--formats=csv", "--strict", set]);
    assert_eq!(strictly("--set=bonus=0").status, 3);
    assert_eq!(strictly("--set=bonus=1").status, 3);
    assert!(scratch.read("reports/x/claims.csv").contains(",undecided,"));
    let passed = strictly("--set=bonus=2");
    assert_eq!(passed.status, 0);
    assert_mentions(&passed.err, &["\"Veterans\" is left out"]);
    assert_mentions(&scratch.succeed(&["run", "x.toml", "--formats=csv"]), &["fails", "holds"]);
}

#[test]
fn a_claim_with_arithmetic_shows_what_it_comes_to() {
    for (expect, side, value, text) in [
        ("success - (1 - success) > 0.1", "success - (1 - success)", 0.2, "(1 - success) is 0.20."),
        ("0.5 > success / 2", "success / 2", 0.4, "success / 2 is 0.40."),
        ("success > 1 / 2", "success", 0.6, " is 60.0%."),
    ] {
        let spec = format!("{CHECK}engine = 'exact'\n{BONUSES}[[claim]]\nexpect = '{expect}'");
        let ran = run(&spec);
        assert_eq!(column(&ran, "metric"), [side]);
        let found: f64 = column(&ran, "value")[0].parse().unwrap();
        assert!((found - value).abs() < 1e-9, "{expect}: {found}");
        let printed = Scratch::with("a.toml", spec).succeed(&["run", "a.toml", "--formats", "csv"]);
        assert_mentions(&printed, &["The closest call", text]);
    }
}
