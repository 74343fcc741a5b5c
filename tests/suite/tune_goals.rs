//! `tune` at the edges: the highest, the lowest, and a setting on the threshold.

use crate::support::{Scratch, assert_mentions};

/// What it prints, and the best value of the one key.
fn tune(spec: &str, goal: &str, flags: &str) -> (String, String) {
    let scratch = Scratch::with("x.toml", spec);
    let flags: Vec<_> = flags.split(' ').collect();
    let printed = scratch.succeed(&[&["tune", "x.toml", "--goal", goal], &flags[..]].concat());
    let csv = scratch.read("reports/x/tune.csv");
    (printed, csv.lines().nth(1).unwrap().split(',').next().unwrap().to_owned())
}

#[test]
fn max_and_min_find_the_ends_within_the_limits() {
    // The mean of n dice is n / 3 successes.
    for engine in ["sample", "exact"] {
        for (goal, best, words) in [
            ("max success", "7", "has the highest `success`."),
            ("min successes", "2", "has the lowest `successes`."),
            ("MAX successes", "7", "has the highest `successes`."),
            ("max success and successes <= 1.5", "4", "that the rest of the goal allows"),
            ("max success and successes < 0.1", "2", "No setting reaches the goal"),
            ("success=1", "7", "has the highest `success`, but none is shown to make it certain"),
            ("success=0", "2", "--goal \"min success\""),
        ] {
            let flags = format!("--vary dice=2..7 --engine {engine}");
            let (printed, found) = tune("kind = 'pool'", goal, &flags);
            assert_eq!(found, best, "{printed}");
            assert!(printed.contains(words) && !printed.contains("ties"), "{printed}");
        }
    }
}

#[test]
fn an_extreme_needs_a_bare_metric() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'");
    for goal in ["max success=1", "max success or botch<1", "min success and botch"] {
        let refusal = scratch.refuse(&["tune", "x.toml", "--vary", "dice=1..2", "--goal", goal]);
        assert_mentions(&refusal, &["\"max success\""]);
    }
}

#[test]
fn a_setting_on_the_threshold_is_shown_before_the_easy_ties() {
    // The heroes beat 16 rats in 77% of fights, and 17 in 61%.
    let spec = "kind = 'encounter'\n[party.hero]\npreset = 'starting'\nweapon = 'knife'\ncount = 4
        [foes.rat]\nhp = 1\ndefense = 1\nviolence = 3\nweapon = { damage = 0 }";
    let (printed, _) = tune(spec, "win>=0.6", "--vary foes.rat.count=1..20 --precision 0.02");
    let row = printed.lines().find(|line| line.starts_with("  17 "));
    assert!(row.is_some_and(|row| row.ends_with("best") || row.ends_with("tied")), "{printed}");
}
