//! Traces throw real dice one by one, and must come to the solver's odds on any rules.

#[path = "../suite/fight/writer.rs"]
mod game_writer;
#[path = "../suite/fight/language_writer.rs"]
mod language_writer;
#[path = "../suite/pool/rule_writer.rs"]
mod rule_writer;

use language_writer::LanguageWriter;

use super::{experiment, results, task, writer};
use crate::engine::Tracer;
use crate::machine::Simd;

const TRIALS: u64 = 500;

/// For each seed: a game of the user's, an encounter with rules, and a fight with the whole language.
pub fn random_rules(seeds: std::ops::Range<u64>) -> Vec<(u64, String)> {
    let all = |seed| {
        let (game, whole) = (game_writer::Writer::new(seed).game(), LanguageWriter::fight(seed));
        [game, rule_writer::fight(seed, 3), whole].map(|spec| (seed, spec))
    };
    seeds.flat_map(all).collect()
}

#[test]
fn traces_of_random_rules_agree_with_solving() {
    for (seed, rules) in random_rules(100..130) {
        let spec = format!("engine = 'exact'\n{rules}");
        let tracer = Tracer::new(&*experiment(&spec).cell(0).rules, task(Simd::Off)).unwrap();
        let stories: Vec<_> =
            (0..TRIALS).map(|trial| tracer.tell(seed, trial).expect(&spec)).collect();
        let solved = results(&spec);
        for name in
            ["win", "loss", "rounds", "foes_down", "hp_left.a", "damage_by.a", "damage_by.b"]
        {
            let of = |story: &crate::engine::Story| {
                story.metrics.iter().find(|metric| &*metric.0 == name).unwrap().1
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
