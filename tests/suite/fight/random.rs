//! Properties that hold for any rules, over seeded random ones.

use oddsmith::Options;

use super::language_writer::LanguageWriter;
use super::writer::Writer;
use crate::pool::random_specs::assert_engines_agree;
use crate::random::seeds;
use crate::support::{Ran, run_with};

#[test]
fn sampling_agrees_with_solving_on_random_rules() {
    seeds(60).for_each(|seed| assert_engines_agree(&Writer::new(seed).game()));
}

#[test]
fn sampling_agrees_with_solving_on_the_whole_language() {
    seeds(30).for_each(|seed| assert_engines_agree(&LanguageWriter::fight(seed)));
}

#[test]
fn neither_threads_nor_simd_change_a_result_of_random_rules() {
    let plain = seeds(10).map(|seed| Writer::new(seed).game());
    for spec in plain.chain(seeds(3).map(LanguageWriter::fight)) {
        let spec = spec.replace("'best', choices = ", "").replace("tactics = 'best'", "count = 1");
        let frames = |options: Options| {
            let Ran(results) = run_with(&spec, options.trials(140_000));
            [results.summary(), results.distributions(), results.timeline()].map(Result::unwrap)
        };
        let plain = frames(Options::new().threads(1).simd(false));
        assert!(plain == frames(Options::new().threads(3)), "{spec}");
    }
}
