//! Never and always are only for the impossible and the certain, and rare trials fool no verdict.

use oddsmith::Options;

use crate::support::{Scratch, assert_mentions, claims_column, reported, run, run_with};

const POOL: &str = "kind = 'pool'\nengine = 'exact'\n";
const WALKOVER: &str = "kind = 'encounter'\nengine = 'exact'
[party.hero]\npreset = 'professional-high'\nweapon = 'sword'\n[foes.extra]\npreset = 'casual-low'\n";

fn verdicts(spec: &str, claims: &[&str]) -> Vec<String> {
    let claims = claims.iter().map(|claim| format!("\n[[claim]]\nexpect = '{claim}'"));
    claims_column(&run(&format!("{spec}{}", claims.collect::<String>())), "verdict")
}

#[test]
fn a_chance_past_the_table_of_odds_is_still_possible() {
    for needed in [9, 10, 24, 25, 30, 200, 1000] {
        let spec = format!("{POOL}dice = 1\nneeded = {needed}\n");
        // All but the last of the successes must be tens.
        let (found, truth) = (run(&spec).metric("success"), 0.3 * 0.1_f64.powi(needed - 1));
        assert!(found.low <= truth && truth < found.high && found.value > 0.0, "{found:?}");
        assert!(needed > 200 || (found.value / truth - 1.0).abs() < 0.11, "{needed}: {found:?}");
        assert_eq!(verdicts(&spec, &["success > 0", "success == 0"]), ["holds", "fails"]);
    }
    let (_, printed) = reported(&format!("{POOL}dice = 1\n[sweep]\nneeded = [9, 30]"), "csv");
    assert_eq!(printed.matches("<0.1%").count(), 2, "{printed}");
}

#[test]
fn only_dice_that_cannot_get_there_make_it_impossible() {
    let plain = |needed| format!("{POOL}dice = 40\ntarget = 10\nagain = 'none'\nneeded = {needed}");
    assert_eq!(verdicts(&plain(40), &["success > 0", "botch == 0"]), ["holds", "holds"]);
    assert_eq!(verdicts(&plain(41), &["success > 0", "success == 0"]), ["fails", "holds"]);
    assert_mentions(&reported(&plain(41), "csv").1, &[" 0%"]);
}

#[test]
fn a_huge_pool_can_still_fail() {
    for pool in ["dice = 120", "dice = 1000\ntarget = 2"] {
        let spec = format!("{POOL}{pool}\n[[table]]\ncolumns = 'successes'\noutcomes = '0..1'\n");
        assert_eq!(verdicts(&spec, &["success < 1", "success >= 1"]), ["holds", "fails"]);
        let table = reported(&spec, "csv").0.read("reports/x/tables/table-1.csv");
        assert_mentions(&table, &["100%,>99.9%"]);
    }
}

#[test]
fn one_blow_can_fell_a_giant() {
    let spec = "kind = 'attack'\nengine = 'exact'\n[attacker]\nviolence = 1\nweapon = 'knife'
        [target]\nhp = 60\ndefense = 0";
    assert_eq!(verdicts(spec, &["kill > 0"]), ["holds"]);
}

#[test]
fn an_almost_certain_win_is_not_certain() {
    let claims = ["loss == 0", "win == 1", "down.hero == 0", "loss > 0", "fled == 0", "win <= 1"];
    let wanted = ["fails", "fails", "fails", "holds", "holds", "holds"];
    assert_eq!(verdicts(WALKOVER, &claims), wanted);
    // Fights that long were cut off unseen.
    assert_eq!(verdicts(WALKOVER, &["unfinished == 0"]), ["undecided"]);
    let curve = "[[table]]\nrows = 'round'\nmetric = 'survival'\n[[table]]\nmetric = 'win'";
    let (scratch, printed) = reported(&format!("{WALKOVER}{curve}"), "csv");
    assert!(printed.contains(">99.9%") && printed.matches("100%").count() <= 2, "{printed}");
    assert_mentions(&scratch.read("reports/x/tables/table-2.csv"), &[">99.9%"]);
    let weighed = scratch.succeed(&["weigh", "x.toml", "--formats", "csv"]);
    assert_mentions(&weighed, &["win is >99.99%"]);
}

#[test]
fn a_foe_that_never_strikes_cannot_win() {
    let spec = format!("{WALKOVER}tactics = ['dodge']");
    assert_eq!(verdicts(&spec, &["loss == 0", "dead.hero == 0"]), ["holds", "holds"]);
}

#[test]
fn a_sample_that_always_succeeded_is_not_called_certain() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'");
    let printed = scratch.succeed(&["tune", "x.toml", "--vary", "dice=60", "--goal", "success=1"]);
    assert!(printed.contains(">99%") && !printed.contains("100"), "{printed}");
}

#[test]
fn a_rare_long_fight_leads_to_no_wrong_verdict_on_a_mean() {
    // One fight in a thousand lasts all 200 rounds, and a third of the samples have none.
    let spec = "kind = 'encounter'\ntrials = 1000\nmax_rounds = 200
        [party.hero]\npreset = 'starting'\nweapon = 'knife'\nhp = 20
        [foes.thug]\npreset = 'casual-high'\nviolence = 0\narmour = { one_of = { 0 = 999, 50 = 1 } }
        [[claim]]\nexpect = 'rounds < 1.5'";
    let verdict = |options| claims_column(&run_with(spec, options), "verdict").remove(0);
    let wrong = (1..=100).filter(|&seed| verdict(Options::new().seed(seed)) == "holds").count();
    println!("{wrong} wrong verdicts of 100");
    assert!(wrong <= 5);
    assert_eq!(verdict(Options::new().trials(1_000_000)), "fails");
}
