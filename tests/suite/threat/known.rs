//! Values from a separate implementation, from paper, and from a plain branching model.

use oddsmith::Interval;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::plain::mission as plain;
use crate::support::{assert_near, run};

/// Both engines give these values.
#[track_caller]
fn both_give(spec: &str, answers: &[(&str, f64)]) {
    let spec = spec.replace("; ", "\n");
    let exact = run(&format!("engine = 'exact'\n{spec}"));
    let sampled = run(&format!("trials = 150_000\n{spec}"));
    for &(metric, answer) in answers {
        assert!(
            (exact.value(metric) - answer).abs() < 1e-8,
            "{metric}: {:?}",
            exact.metric(metric)
        );
        assert_near(sampled.metric(metric), answer);
    }
}

#[test]
fn checks_have_their_known_odds() {
    let danger = "kind = 'check'; difficulty = 'danger'";
    both_give(&format!("{danger}; bonus = 3"), &[("success", 0.54)]);
    both_give(&format!("{danger}; bonus = 3; rules.bonus = 'widens'"), &[("success", 0.4275)]);
    let set = "kind = 'check'; difficulty = 8; threat = 14";
    both_give(set, &[("success", 0.35)]);
    both_give(&format!("{set}; rules.fumble = 'failures-only'"), &[("success", 0.6)]);
    let odds = [("confident", 0.15), ("plain", 0.2275), ("failure", 0.4725), ("fumble", 0.15)];
    both_give(&format!("{danger}; bonus = 2; threat = 9; caution = 3"), &odds);
    both_give(&format!("{danger}; bonus = 2; threat = 9; risk = -3"), &odds);
}

#[test]
fn a_checks_result_is_the_die_and_the_bonus() {
    let results =
        run("kind = 'check'\nengine = 'exact'\ndifficulty = 8\nbonus = 3").distribution("result");
    assert!(results.iter().map(|row| row.0).eq((4..=23).map(f64::from)));
    results.iter().for_each(|row| assert_near(row.1, 0.05));
}

#[test]
fn threat_over_ten_turns_has_its_known_odds() {
    let slow = [("survival", 0.7567893142), ("troubles", 1.2458710129), ("harms", 0.7534861245)];
    both_give("kind = 'threat'; bonus = 3", &slow);
    let fast = [("survival", 0.0712709726), ("troubles", 2.1918291958), ("harms", 0.8247343293)];
    both_give("kind = 'threat'; bonus = 3; gain = 2", &fast);
}

#[test]
fn lethality_resets_and_tactics_change_a_characters_odds() {
    let quiet = "kind = 'threat'; rules.events.'1..20' = {}; gain = 0";
    // Threat 30 is always above the danger, and any roll but a 20 is severe harm.
    let doomed = format!("{quiet}; threat = 30; turns = 2; rules.lethality = 0.4");
    both_give(&doomed, &[("survival", 0.62 * 0.62), ("troubles", 1.62), ("harms", 0.0)]);
    let reset = [("survival", 0.57 + 0.05 * 0.62), ("troubles", 1.05)];
    both_give(&format!("{doomed}; rules.trouble_resets = true"), &reset);

    // He takes risk 3 and then caution 2, so he must beat 5 and then 10.
    let tactics = "tactics = [{ caution = 2, when = 'threat >= 3' }]";
    let checks = format!("{quiet}; turns = 2; difficulty = 8; skill = 1; risk = 3; {tactics}");
    both_give(&checks, &[("successes", 0.8 + 0.55), ("survival", 1.0)]);
    let lucky = "turns = 1; difficulty = 8; tactics = [{ risk = 2, when = 'danger >= 18' }]";
    both_give(&format!("{quiet}; {lucky}"), &[("successes", 0.25 * 0.7 + 0.75 * 0.6)]);
}

#[test]
fn six_riflemen_hold_against_twelve_infantry_as_known() {
    let ran =
        run(&format!("trials = 150_000\n{}", include_str!("../../../benches/specs/mission.toml")));
    for (metric, known, margin) in [("win", 0.746, 0.002), ("dead", 1.975, 0.015)] {
        let Interval { value, low, .. } = ran.metric(metric);
        assert!((value - known).abs() < margin + 2.0 * (value - low), "{metric}: {value}");
    }
    assert!((plain::run(100_000, 1) - 0.746).abs() < 0.007);
}

fn agrees_with_the_plain_model(infantry: i32, turns: i32, armour: i32, trials: u32) {
    let ran = run(&format!(
        "kind = 'mission'\ntrials = {trials}\nturns = {turns}\nenemies.infantry.count = {infantry}\n\
         squad.men = {{ count = 6, armour = {armour} }}"
    ));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let played: Vec<_> =
        (0..trials).map(|_| plain::play(&mut rng, infantry, turns, armour + 1)).collect();
    let agree = |name: &str, found: f64, of: &dyn Fn(&plain::Mission) -> i32| {
        let mean = |of: &dyn Fn(&plain::Mission) -> f64| {
            played.iter().map(of).sum::<f64>() / f64::from(trials)
        };
        let model = mean(&|one| of(one).into());
        let variance = mean(&|one| (f64::from(of(one)) - model).powi(2));
        let allowed = 4.5 * (2.0 * variance / f64::from(trials)).sqrt() + 3.0 / f64::from(trials);
        assert!((found - model).abs() <= allowed, "{name}: {found} against the model's {model}");
    };
    let over_squad = |one: &plain::Mission, of: fn(&plain::Soldier) -> i32| {
        one.squad.iter().map(of).sum::<i32>()
    };
    agree("win", ran.value("win"), &|one| one.stands().into());
    agree("turns", ran.value("turns"), &|one| one.turn);
    agree("kills", ran.value("kills"), &|one| one.kills);
    agree("dead", ran.value("dead"), &|one| over_squad(one, |man| man.dead.into()));
    agree("ammo_left", ran.value("ammo_left"), &|one| over_squad(one, |man| 180 - man.fired));
    let threat =
        ran.distribution("threat").iter().map(|(threat, chance)| threat * chance.value).sum();
    agree("threat", threat, &|one| {
        let all_dead = one.squad.iter().all(|man| man.dead);
        one.squad.iter().filter(|man| all_dead || !man.dead).map(|man| man.threat).max().unwrap()
    });
}

#[test]
fn the_usual_mission_agrees_with_the_plain_model() {
    agrees_with_the_plain_model(12, 10, 2, 50_000);
}

#[test]
fn a_horde_of_a_thousand_agrees_with_the_plain_model() {
    agrees_with_the_plain_model(1000, 10, 2, 20_000);
    agrees_with_the_plain_model(1000, 10, 15, 20_000);
}

/// Armour of 18 is never harmed by trouble, so that threat and the horde grow for all 200 turns.
#[test]
fn two_hundred_turns_agree_with_the_plain_model() {
    agrees_with_the_plain_model(12, 200, 2, 5000);
    agrees_with_the_plain_model(1000, 200, 18, 1000);
}

#[test]
fn trouble_reads_the_bonus_as_checks_do_unless_it_has_its_own_reading() {
    // At threat 10 and bonus 3, faces 1 to 6 fall short if the bonus adds, and 1 to 9 if not.
    let turn = "kind = 'threat'; turns = 1; threat = 10; gain = 0; bonus = 3; skill = 3
        difficulty = 0; rules.danger = 0; rules.events.'1..20' = {}";
    for (rules, survival, successes) in [
        ("rules.bonus = 'widens'", 0.55, 0.55),
        ("rules.trouble_bonus = 'widens'", 0.55, 0.7),
        ("rules.bonus = 'widens'; rules.trouble_bonus = 'adds'", 0.7, 0.55),
    ] {
        both_give(&format!("{turn}; {rules}"), &[("survival", survival), ("successes", successes)]);
    }
    let mission = "kind = 'mission'\nturns = 1\ntrials = 20_000\nsquad.man.threat = 10
        rules = { danger = 0, trouble_bonus = 'widens', events.'1..20' = {} }";
    assert_near(run(mission).metric("win"), 0.55);
}
