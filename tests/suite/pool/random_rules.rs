//! Seeded random fights with the user's own rules, latecomers and several attacks.

use super::random_specs::assert_engines_agree;
use super::rule_writer::fight;
use crate::random::seeds;
use crate::support::Scratch;

#[test]
fn random_rules_are_sampled_as_they_are_solved() {
    for seed in seeds(40) {
        assert_engines_agree(&fight(seed, 3));
    }
}

#[test]
fn random_rules_stay_in_their_bounds_in_a_trace() {
    let scratch = Scratch::new();
    for seed in seeds(40) {
        let spec = fight(seed, 20).replace("'best', choices = ", "");
        scratch.write("x.toml", &spec);
        let traced = scratch.oddsmith(&["trace", "x.toml"]);
        assert!(traced.status == 0 && !traced.out.is_empty(), "{}\n{spec}", traced.err);
    }
}

#[test]
fn random_rules_give_the_same_files_on_any_threads_and_instructions() {
    for seed in seeds(4) {
        let spec = fight(seed, 5).replace("'best', choices = ", "");
        let scratch = Scratch::with("x.toml", format!("trials = 140_000\n{spec}"));
        let summary = |flag: &str, value: &str| {
            scratch.succeed(&["run", "x.toml", "--formats", "csv", flag, value]);
            scratch.read("reports/x/summary.csv")
        };
        let first = summary("--threads", "1");
        assert!(first == summary("--threads", "3") && first == summary("--simd", "off"), "{spec}");
    }
}
