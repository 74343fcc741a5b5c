//! Symmetries of a fight, and the soundness of sampled intervals.

use oddsmith::{Engine, Options};

use super::case::case;
use super::known_answers::fight;
use crate::support::{assert_near, run_with};

#[test]
fn a_mirror_match_is_even() {
    let mirror = |keys: &str| {
        format!(
            "kind = 'encounter'\nmax_rounds = 500\nparty.a = {{ {keys} }}\nfoes.b = {{ {keys} }}"
        )
    };
    case(&mirror("preset = 'dangerous', weapon = 'knife'")).has("win", 0.5);
    case(&mirror("count = 2, hp = 3, defense = 1, violence = 4, weapon = 'knife'")).has("win", 0.5);
    let crowd = "count = 7, preset = 'professional', target = 'deadliest', \
                 weapon = { one_of = ['sword', 'smg'] }";
    assert_near(run_with(&mirror(crowd), Options::new().trials(40_000)).metric("win"), 0.5);
}

#[test]
fn the_order_of_tables_changes_nothing() {
    let mut tables = [
        "party.ann = { hp = 2, defense = 1, violence = 5, weapon = 'knife', target = 'strongest' }",
        "party.bo = { hp = 2, defense = 2, violence = 3, weapon = 'sword' }",
        "foes.cur = { hp = 2, defense = 0, violence = 4, weapon = 'knife', target = 'deadliest' }",
        "foes.dog = { hp = 2, defense = 2, violence = 5, weapon = 'knife' }",
    ];
    let spec = |tables: &[&str]| format!("kind = 'encounter'\n{}", tables.join("\n"));
    let first = run_with(&spec(&tables), Options::new().engine(Engine::Exact));
    tables.reverse();
    let reversed = case(&spec(&tables));
    for metric in ["win", "rounds", "down.ann", "down.bo", "hp_left.cur", "hp_left.dog"] {
        reversed.has(metric, first.value(metric));
    }
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    const SEEDS: u32 = 600;
    let spec = fight("", "", "count = 2");
    let truths = [("win", 0.34121295), ("rounds", 3.74264382), ("foes_down", 0.99618083)];
    let mut covered = [0; 3];
    for seed in 0..SEEDS {
        let ran = run_with(&spec, Options::new().trials(1000).seed(seed.into()).threads(1));
        for (count, (metric, truth)) in covered.iter_mut().zip(truths) {
            let found = ran.metric(metric);
            *count += u32::from((found.low..=found.high).contains(&truth));
        }
    }
    // Three standard errors either side of 95%, and a little more above.
    for count in covered {
        assert!((0.923..0.985).contains(&(f64::from(count) / f64::from(SEEDS))), "{covered:?}");
    }
}
