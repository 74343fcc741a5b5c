//! Traces throw real dice one by one, and must come to the solver's odds on any rules.

#[path = "../suite/fight/writer.rs"]
mod writer;

use super::{experiment, results, task};
use crate::engine::Tracer;
use crate::machine::Simd;

const TRIALS: u64 = 500;

#[test]
fn traces_of_random_rules_agree_with_solving() {
    for seed in 0..40 {
        let spec = format!("engine = 'exact'\n{}", writer::Writer::new(seed).game());
        let tracer = Tracer::new(&*experiment(&spec).cell(0).rules, task(Simd::Off)).unwrap();
        let stories: Vec<_> =
            (0..TRIALS).map(|trial| tracer.tell(seed, trial).expect(&spec)).collect();
        let solved = results(&spec);
        for name in
            ["win", "loss", "rounds", "foes_down", "hp_left.a", "damage_by.a", "damage_by.b"]
        {
            let of = |story: &crate::engine::Story| {
                story.metrics.iter().find(|own| &*own.0 == name).unwrap().1
            };
            let values: Vec<f64> = stories.iter().map(of).collect();
            let mean = values.iter().sum::<f64>() / TRIALS as f64;
            let squares = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>();
            // Five standard errors, and room for outcomes too rare to have been seen.
            let allowed = (5.0 * squares.sqrt() + 15.0) / TRIALS as f64;
            let truth = solved.cells[0].metric(name).unwrap().evidence.value();
            assert!(
                (mean - truth).abs() <= allowed,
                "`{name}` is {truth}, but traced as {mean}, in:\n{spec}"
            );
        }
    }
}
