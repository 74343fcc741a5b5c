//! `precision` plays each cell for as long as its probabilities need.

use oddsmith::{Interval, Options};

use crate::support::{Ran, Scratch, assert_mentions, number, run, run_with};

fn reach(Interval { value, low, high }: Interval) -> f64 {
    (value - low).max(high - value)
}

fn trials(ran: &Ran) -> f64 {
    number(&ran.0.summary().unwrap(), "trials", 0)
}

#[test]
fn every_probability_is_within_the_precision() {
    // Nearly everyone survives, so it is the spread of threat that needs the trials.
    let ran = run("kind = 'threat'\nturns = 4\nbonus = 12\nprecision = 0.004");
    assert!(ran.value("survival") > 0.98 && reach(ran.metric("survival")) <= 0.004);
    let widest = ran.distribution("threat").into_iter().map(|row| reach(row.1)).fold(0.0, f64::max);
    assert!((0.002..=0.004).contains(&widest), "{widest}");
    assert!(ran.0.warnings().is_empty());
}

#[test]
fn a_lopsided_cell_takes_fewer_trials_than_an_even_one() {
    let trials =
        |turns| trials(&run(&format!("kind = 'threat'\nturns = {turns}\nprecision = 0.002")));
    let even = (1.96 * 0.5 / 0.002_f64).powi(2);
    assert!((trials(10) / even - 1.0).abs() < 0.01, "{}", trials(10));
    assert!(trials(1) < 0.6 * even, "{}", trials(1));
}

#[test]
fn intervals_keep_their_coverage_when_the_pilot_sets_the_trials() {
    // A chance roll succeeds on a 10 alone.
    let spec = "kind = 'pool'\ndice = 0\nprecision = 0.01";
    let runs: Vec<_> = (0..800).map(|seed| run_with(spec, Options::new().seed(seed))).collect();
    assert!(runs.iter().any(|ran| trials(ran) != trials(&runs[0])));
    let found: Vec<_> = runs.iter().map(|ran| ran.metric("success")).collect();
    assert!(found.iter().all(|&interval| reach(interval) <= 0.01));
    let covering =
        found.iter().filter(|interval| (interval.low..=interval.high).contains(&0.1)).count();
    assert!((745..=790).contains(&covering), "{covering} of 800");
    let mean = found.iter().map(|interval| interval.value).sum::<f64>() / 800.0;
    assert!((mean - 0.1).abs() < 4e-4, "{mean}");
}

#[test]
fn the_published_trials_are_those_of_a_run_of_that_length() {
    let spec = "kind = 'pool'\ndice = 0";
    let precise = run_with(spec, Options::new().precision(0.002));
    let fixed = run_with(spec, Options::new().trials(trials(&precise) as u64));
    assert_eq!(precise.metric("success"), fixed.metric("success"));
}

#[test]
fn reaching_the_cap_gets_a_warning() {
    let ran = run("kind = 'check'\ndifficulty = 10\nprecision = 0.001\ntrials = 50000");
    assert_eq!(trials(&ran), 50_000.0);
    assert_mentions(&ran.0.warnings().join("\n"), &["cap of 50000 trials"]);
}

#[test]
fn threads_change_nothing() {
    let spec = "kind = 'pool'\nprecision = 0.001\n[sweep]\ndice = [0, 1, 5]";
    let scratch = Scratch::with("x.toml", spec);
    let summaries = ["1", "2", "7"].map(|threads| {
        scratch.succeed(&["run", "x.toml", "--formats=csv", "--threads", threads]);
        scratch.read("reports/x/summary.csv")
    });
    assert!(summaries.iter().all(|summary| *summary == summaries[0]));
}
