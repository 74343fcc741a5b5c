//! `tune` and `weigh` on random specs, which they take to settings that nobody wrote.

use super::seeds;
use crate::pool::writer;
use crate::support::Scratch;
use crate::threat::random::{READINGS, SPIRAL, Writer};

/// A spec, with a key to search and a metric to aim at.
fn spec(seed: u64) -> (String, &'static str, &'static str) {
    let mut writer = Writer::new(seed);
    let (spec, keys, metrics) = match seed % 8 {
        0 => (writer.mission(), "turns|squad.g0.armour|support", "win|dead|kills"),
        1 => (writer.fill(&format!("{SPIRAL}{READINGS}")), "turns|risk|gain", "survival|harms"),
        2 => (writer.fill(&format!("kind = 'check'{READINGS}")), "risk|bonus", "success|fumble"),
        _ => match writer::Writer::new(seed).of_any_kind() {
            spec if spec.contains("'pool'") => (spec, "dice|needed|target", "success|successes"),
            spec if spec.contains("'contest'") => (spec, "a.dice|b.dice", "win|tie"),
            spec if spec.contains("'encounter'") => {
                (spec, "distance|party.a.hp|foes.b.speed|max_rounds", "win|rounds|hp_left_if_win.a")
            }
            spec => (spec, "distance|attacker.violence|target.hp", "hit|damage"),
        },
    };
    (spec, writer.one_of(keys), writer.one_of(metrics))
}

/// The answer is in `file`, unless the metric has no value to speak of.
fn assert_answers(spec: &str, args: &[&str], file: &str) {
    let scratch = Scratch::with("x.toml", spec);
    let ended = scratch.oddsmith(args);
    if ended.status != 2 || !ended.err.contains("hp_left_if_win") {
        assert_eq!(ended.status, 0, "{args:?}: {}\n{spec}", ended.err);
        let text = ended.out + &scratch.read(&format!("reports/x/{file}"));
        assert!(!text.contains("NaN"), "{args:?}: {text}\n{spec}");
    }
}

#[test]
fn any_spec_can_be_tuned() {
    for seed in seeds(24) {
        let ((spec, key, metric), mut writer) = (spec(seed), Writer::new(!seed));
        let goal = format!("{metric} {}", writer.one_of("= 0.5|>= 0.9|< 0.01|= 0|= 1"));
        let (vary, engine) = (format!("{key}=2..5"), writer.one_of("sample|auto"));
        let search = ["--vary", &vary, "--goal", &goal, "--engine", engine, "--precision", "0.05"];
        assert_answers(
            &spec,
            &[&["tune", "x.toml", "--trials", "2000"][..], &search].concat(),
            "tune.csv",
        );
    }
}

#[test]
fn any_spec_can_be_weighed() {
    for seed in seeds(12) {
        let (spec, _, metric) = spec(seed);
        let engine = Writer::new(!seed).one_of("sample|sample|auto");
        let args = ["weigh", "x.toml", "--trials", "200", "--metric", metric, "--engine", engine];
        assert_answers(&spec, &args, "weights.csv");
    }
}
