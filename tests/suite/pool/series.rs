//! Ties, extended actions and teamwork.

use super::case::of_kind;
use super::paper::{at_least, exactly, hit, miss};
use crate::support::{Scratch, assert_mentions, error, run};

fn sum(of: impl Fn(i32) -> f64) -> f64 {
    (0..14).map(of).sum()
}

#[test]
fn each_way_to_settle_a_tie() {
    let tie = sum(|k| exactly(3, k) * exactly(2, k));
    let ahead = sum(|k| at_least(3, k + 1) * exactly(2, k));
    let by_two = sum(|k| exactly(3, k + 2) * exactly(2, k));
    for (ties, win) in [
        ("coin", ahead + tie / 2.0),
        ("a", ahead + tie),
        ("b", ahead),
        ("again", ahead / (1.0 - tie)),
    ] {
        of_kind("contest", &format!("ties = '{ties}'; a.dice = 3; b.dice = 2"))
            .has("win", win)
            .has("tie", tie)
            .gives("margin", 2, by_two);
    }
}

#[test]
fn a_tie_that_never_ends_is_unfinished() {
    let side = "{ dice = 1, again = 'none', needed = 2 }";
    for engine in ["exact", "sample"] {
        let top = format!("kind = 'contest'\nties = 'again'\nengine = '{engine}'\ntrials = 100");
        let stuck = run(&format!("{top}\na = {side}\nb = {side}"));
        assert!(stuck.value("unfinished") > 1.0 - 1e-9 && stuck.value("win") == 0.0);
    }
}

#[test]
fn six_rolls_of_six_dice_that_need_ten() {
    let exact = run("kind = 'pool'\nengine = 'exact'\ndice = 6\nneeded = 10\nrolls = 6");
    assert!((exact.value("success") - 0.7731044).abs() < 1e-7);
    assert!((exact.value("rolls") - 5.0997823).abs() < 1e-7);
}

#[test]
fn an_extended_action_stops_when_it_has_enough() {
    // Two rolls of two dice fall as one of four does.
    let rolls = 1.0 + (1.0 - at_least(2, 3)) + (1.0 - at_least(4, 3));
    of_kind("pool", "dice = 2; needed = 3; rolls = 3")
        .has("success", at_least(6, 3))
        .has("rolls", rolls)
        .has("successes", rolls * 2.0 / 3.0)
        .gives("rolls", 2, at_least(4, 3) - at_least(2, 3));
    // A second roll follows a first that failed with no botch 6 times in 10.
    of_kind("pool", "dice = 1; rolls = 2").has("botch", 0.1 + 0.6 * 0.1);
    of_kind("pool", "dice = 4; rolls = 1").has("rolls", 1.0).has("success", hit(4));
}

#[test]
fn each_success_of_a_helper_adds_a_die() {
    let fails = sum(|k| exactly(5, k) * miss(2 + k));
    of_kind("pool", "dice = 2; helpers = [3, '2d10']")
        .has("success", 1.0 - fails)
        .has("successes", (2.0 + 5.0 / 3.0) / 3.0);
    of_kind("pool", "dice = 2; helpers = 5; rolls = 2").has("success", 1.0 - fails * fails);
    of_kind("pool", "dice = 2; modifier = -3; helpers = [2]")
        .has("success", sum(|k| exactly(2, k) * hit(k - 1)))
        .has("botch", 0.1 * (1.0 - at_least(2, 3)));
    of_kind("pool", "dice = 2; helpers = [4]; target = 6; again = 'none'; rote = true")
        .has("successes", (2.0 + 4.0 * 0.5) * 0.75);
}

#[test]
fn a_side_of_a_contest_can_have_helpers() {
    let against = |dice| (0..9).map(|k| exactly(dice, k) * at_least(2, k + 1)).sum::<f64>();
    let ahead = sum(|help| exactly(1, help) * against(1 + help));
    of_kind("contest", "ties = 'b'; a.dice = 2; b = { dice = 1, helpers = [1] }").has("win", ahead);
}

#[test]
fn rolls_make_a_contest_a_race() {
    let race = |top: &str, rolls| {
        let side = |name, rolls, target| {
            format!("{name} = {{ dice = 1, again = 'none', rolls = {rolls}, target = {target} }}")
        };
        of_kind("contest", &format!("{top}; {}; {}", side("a", 2, 6), side("b", rolls, 8)))
    };
    // In one roll: a alone 0.35, b alone 0.15, both 0.15, neither 0.35.
    race("ties = 'b'", 2).has("win", 0.35 * 1.35).has("rolls", 1.35);
    race("ties = 'b'", 1).has("win", 0.35 + 0.35 * 0.5);
    let tie = 0.15 * 1.35 + 0.35 * 0.35;
    race("ties = 'again'", 2).has("win", 0.7).has("tie", tie).has("rolls", 1.35 / (1.0 - tie));
}

#[test]
fn too_many_rolls_or_helpers_are_refused() {
    let pool = |keys: &str| error(&format!("kind = 'pool'\ndice = 3\n{keys}"));
    assert_mentions(&pool("rolls = 0"), &["rolls", "1"]);
    assert_mentions(&pool(&format!("helpers = {:?}", [1; 21])), &["21 helpers", "at most 20"]);
    assert_mentions(&pool("helpers = [1000, 1000, 1000]"), &["could add", "1000"]);
}

#[test]
fn a_trace_tells_each_throw() {
    let spec = "kind = 'pool'\ndice = 2\nhelpers = [9]\nneeded = 40\nrolls = 2";
    let story = Scratch::with("x.toml", spec).succeed(&["trace", "x.toml"]);
    assert_mentions(&story, &["Roll 2\nhelper 1 rolls", " help = ", "of the 40 needed\nIt fails."]);
}
