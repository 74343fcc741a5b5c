//! What is left out of a recording to save work must not change the odds.

use super::traced_rules::random_rules;
use super::{experiment, results, task};
use crate::engine::{self, Engine};
use crate::machine::Simd;
use crate::program::{Rules, Script, forgo_shortcuts};
use crate::stats::Outcome;

/// The same rules with no row sorted, no lot in the place of a roll, every order followed, every
/// success counted and nothing forgotten.
struct Literal<'a>(&'a dyn Rules);

impl Rules for Literal<'_> {
    fn record(&self, script: &mut Script) {
        forgo_shortcuts();
        self.0.record(script);
    }
}

fn solved(rules: &dyn Rules) -> Option<Outcome> {
    let played = engine::try_solve(rules, Engine::Auto, task(Simd::Auto)).unwrap();
    played.map(|played| played.outcome)
}

/// A few trials take the last shortcut: a program whose stats are parameters.
#[test]
fn random_rules_have_the_same_odds_with_and_without_shortcuts() {
    let (specs, mut compared) = (random_rules(200..230), 0);
    for (_, spec) in &specs {
        let spec = spec.replace("'best', choices = ", "").replace("tactics = 'best'", "count = 1");
        let rules = experiment(&spec).cell(0).rules;
        let Some(literal) = solved(&Literal(&*rules)) else { continue };
        let quick = solved(&*rules).expect("shortcuts make it no larger");
        let shared = &results(&format!("trials = 10_000\n{spec}")).cells[0];
        for metric in &literal.metrics {
            let (name, truth) = (&metric.name, metric.evidence.value());
            let found = quick.metric(name).unwrap().evidence.value();
            assert!((found - truth).abs() < 1e-9, "`{name}` is {found}, not {truth}, in:\n{spec}");
            // A mean over some endings has no value if none was played.
            let Some(sampled) = shared.metric(name).map(|it| it.evidence.interval()) else {
                continue;
            };
            let allowed = 2.6 * (sampled.high - sampled.value).max(sampled.value - sampled.low);
            let agrees = (sampled.value - truth).abs() <= allowed + 1e-9;
            assert!(agrees, "`{name}` is {truth}, but sampled as {sampled:?}, in:\n{spec}");
        }
        compared += 1;
    }
    assert!(compared > specs.len() / 2, "only {compared} could be solved without shortcuts");
}
