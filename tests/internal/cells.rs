//! Following and cancelling a cell.

use std::sync::Mutex;

use super::{duel, experiment};
use crate::engine::{self, Failure, Monitor, with_threads};
use crate::machine::Simd;
use crate::program::{Cancel, Rules, Script, Var, die, tick};

#[test]
fn a_cancelled_cell_stops_early() {
    let (job, cancel, heard) =
        (experiment(&duel("trials = 700_000")).cell(0), Cancel::default(), Mutex::new(Vec::new()));
    let listener = |share| {
        heard.lock().unwrap().push(share);
        cancel.request();
    };
    let monitor = Monitor::new(cancel.clone(), &listener);
    let stopped = with_threads(Some(1), || engine::play(&job, monitor.task(Simd::Auto)));
    assert_eq!(stopped.err(), Some(Failure::Cancelled));
    assert!(heard.lock().unwrap().iter().all(|&share| share < 0.25));
}

/// Cancels itself: at the start of its recording, or at the end.
struct Quitter(Cancel, bool);

impl Rules for Quitter {
    fn record(&self, script: &mut Script) {
        let total = Var::new("total", 0..=60, 0);
        if self.1 {
            self.0.request();
        }
        script.setup(|| {});
        script.step(10, || {
            total.set((total.get() + die(6)).min(60));
            tick();
        });
        script.finish(|card| card.chance(super::AIM, total.get().gt(30)));
        self.0.request();
    }
}

#[test]
fn recording_and_solving_can_be_cancelled() {
    for (plan, is_early) in [("", true), ("engine = 'exact'", false), ("engine = 'auto'", false)] {
        let (monitor, mut job) = (Monitor::default(), experiment(&duel(plan)).cell(0));
        job.rules = Box::new(Quitter(monitor.cancel.clone(), is_early));
        let played = engine::play(&job, monitor.task(Simd::Auto));
        assert_eq!(played.err(), Some(Failure::Cancelled), "{plan}");
    }
}

#[test]
fn the_shares_of_a_run_add_up_to_one() {
    let spec =
        duel("precision = 0.003\n[sweep]\nengine = ['sample', 'exact']\nparty.hero.hp = [4, 5]");
    let most = Mutex::new(0.0_f64);
    let listener = |share: f64| {
        let mut most = most.lock().unwrap();
        *most = most.max(share);
    };
    let monitor = Monitor::new(Cancel::default(), &listener);
    crate::study::run::run(&experiment(&spec), &monitor).unwrap();
    assert!((*most.lock().unwrap() - 1.0).abs() < 1e-9);
}
