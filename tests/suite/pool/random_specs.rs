//! Properties that hold for any valid spec, over seeded random ones.

use oddsmith::{Engine, Experiment, Options};

use super::writer::{SURROUNDINGS, Writer};
use crate::random::seeds;
use crate::support::{Ran, Scratch, run_with};

fn solve(spec: &str) -> Ran {
    let solved = Experiment::parse(spec, &Options::new().engine(Engine::Exact))
        .and_then(|experiment| experiment.run());
    Ran(solved.unwrap_or_else(|error| panic!("{error}\n{spec}")))
}

fn names(frame: &oddsmith::polars::prelude::DataFrame, column: &str) -> Vec<String> {
    let column = frame.column(column).unwrap().str().unwrap();
    let mut names: Vec<_> = column.iter().flatten().map(str::to_owned).collect();
    names.dedup();
    names
}

fn assert_sums_to_one(ran: &Ran, spec: &str) {
    for name in names(&ran.0.distributions().unwrap(), "distribution") {
        let sum: f64 = ran.distribution(&name).iter().map(|(_, chance)| chance.value).sum();
        assert!((sum - 1.0).abs() < 1e-8, "`{name}` sums to {sum} in:\n{spec}");
    }
    if spec.contains("'encounter'") {
        let sum: f64 = ["win", "loss", "fled", "unfinished"].map(|end| ran.value(end)).iter().sum();
        assert!((sum - 1.0).abs() < 1e-8, "the outcomes sum to {sum} in:\n{spec}");
    }
}

#[test]
fn outcomes_sum_to_one_and_sampling_agrees_with_solving() {
    for seed in seeds(100) {
        let spec = Writer::new(seed).of_any_kind();
        assert_engines_agree(&spec);
    }
}

pub fn assert_engines_agree(spec: &str) {
    let (exact, sampled) = (solve(spec), run_with(spec, Options::new().trials(8000)));
    assert_sums_to_one(&exact, spec);
    assert_sums_to_one(&sampled, spec);
    for metric in names(&exact.0.summary().unwrap(), "metric") {
        let given = metric.strip_prefix("hp_left_if_").and_then(|rest| rest.split('.').next());
        if given.is_some_and(|ending| sampled.value(ending) == 0.0) {
            continue;
        }
        let (truth, found) = (exact.value(&metric), sampled.metric(&metric));
        // Five standard errors, for there are thousands of comparisons.
        let allowed = 2.6 * (found.high - found.value).max(found.value - found.low) + 1e-8;
        let agrees = (found.value - truth).abs() <= allowed;
        assert!(agrees, "`{metric}` is {truth}, but sampled as {found:?}, in:\n{spec}");
    }
}

#[test]
fn a_trace_keeps_every_value_in_its_bounds() {
    let scratch = Scratch::new();
    for seed in 1000..1040 {
        let spec = Writer::new(seed).of_any_kind().replace("max_rounds = 3", "max_rounds = 20");
        scratch.write("x.toml", &spec);
        let traced = scratch.oddsmith(&["trace", "x.toml"]);
        assert!(traced.status == 0 && !traced.out.is_empty(), "{}\n{spec}", traced.err);
    }
}

#[test]
fn best_play_is_never_below_a_fixed_tactic_made_of_its_choices() {
    for seed in 2000..2040 {
        let mut writer = Writer::new(seed);
        let (hero, mut actions) = writer.combatant();
        actions[2] = "attack";
        let mut choices = actions.to_vec();
        choices.sort_unstable();
        choices.dedup();
        let count = writer.any("count = 1 | count = 2");
        let rest = writer.some(SURROUNDINGS, "\n") + &writer.group("foes.b", count);
        let win = |tactics: &str| {
            let spec = format!(
                "kind = 'encounter'\nmax_rounds = 3\n{rest}party.a = {{ {hero}, {tactics} }}"
            );
            (solve(&spec).value("win"), spec)
        };
        let (best, _) = win(&format!("tactics = 'best', choices = {choices:?}"));
        // A tactic's own `willpower` could spend a point in a way that `spend` forbids best play.
        let list = writer.tactics(actions).replace(", willpower = true", "");
        for tactics in [list, "'attack'".to_owned()] {
            let (fixed, spec) = win(&format!("tactics = {tactics}"));
            assert!(best >= fixed - 1e-9, "best play wins {best}, and this {fixed}:\n{spec}");
        }
    }
}
