//! Everything of a game that a report can show has words in both languages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::games::ALL;
use crate::spec::reader::{ANY_ITEM, ANY_NAME, Shape};
use crate::spec::{
    Experiment, Kind, LoadedSpec, NumberSource, Options, common_label, kinds, schema,
};
use crate::stats::Rank;

/// Values that reports translate for every game.
const COMMON_NAMES: [&str; 5] = ["true", "false", "yes", "no", "none"];

fn has_russian(kind: &Kind, name: &str) -> bool {
    [ANY_NAME, ANY_ITEM].contains(&name)
        || COMMON_NAMES.contains(&name)
        || !name.contains(char::is_alphabetic)
        || kind.game.syntax().russian_name(name).is_some_and(|russian| !russian.is_empty())
}

/// The tables above a key are paths of their own, so only its last segment is looked at.
fn has_label(kind: &Kind, path: &str) -> bool {
    let is_known = |key: &str| kind.game.key_label(key).or(common_label(key)).is_some();
    let segments: Vec<_> = path.split('.').collect();
    let pattern =
        |at: usize| [&segments[..at], &[ANY_NAME], &segments[at + 1..]].concat().join(".");
    let key = segments[segments.len() - 1];
    is_known(path)
        || (0..segments.len()).any(|at| is_known(&pattern(at)))
        || is_known(key)
        // A key can be a name, as a preset's is.
        || has_russian(kind, key)
}

#[track_caller]
fn assert_none(missing: BTreeSet<String>) {
    assert!(missing.is_empty(), "these have no label: {missing:#?}");
}

#[test]
fn every_key_has_a_label() {
    let mut missing = BTreeSet::new();
    for kind in kinds(ALL) {
        assert!(!has_label(kind, "rules.not_a_key"));
        let paths = schema::of_kind(kind).into_iter().map(|setting| setting.path);
        missing.extend(
            paths
                .filter(|path| !has_label(kind, path))
                .map(|path| format!("{}: {path}", kind.name)),
        );
    }
    assert_none(missing);
}

#[test]
fn every_named_choice_has_its_russian() {
    let mut missing = BTreeSet::new();
    for kind in kinds(ALL) {
        // The engines belong to no game.
        for setting in schema::of_kind(kind).into_iter().filter(|setting| setting.path != "engine")
        {
            let (Shape::Choice(names) | Shape::Choices(names)) = setting.shape else { continue };
            let lacking = names.iter().filter(|name| !has_russian(kind, name));
            missing.extend(lacking.map(|name| format!("{}: {name}", kind.name)));
        }
    }
    assert_none(missing);
}

#[test]
fn everything_measured_has_a_label_and_one_chance_is_the_objective() {
    // A roll measures what its user names.
    let starters = kinds(ALL)
        .into_iter()
        .filter(|kind| kind.name != "roll")
        .map(|kind| LoadedSpec::parse(kind.starter, crate::games::ALL));
    let shipped = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("experiments")).unwrap();
    let shipped = shipped.map(|entry| entry.unwrap().path());
    let shipped =
        shipped.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    let documents = starters.chain(shipped.map(|path| LoadedSpec::load(&path, crate::games::ALL)));
    let mut missing = BTreeSet::new();
    for loaded in documents.filter(LoadedSpec::has_kind) {
        let experiment = Experiment::new(loaded, ALL, &Options::new()).unwrap();
        for cell in [0, experiment.cells() - 1] {
            let outline = experiment.outline(cell).unwrap();
            let objectives =
                outline.metrics.iter().filter(|(name, _)| name.rank() == Rank::Objective);
            let are_chances: Vec<_> = objectives.map(|(_, is_chance)| *is_chance).collect();
            assert_eq!(are_chances, [true], "the objectives of {}", experiment.title());

            let metrics = outline.metrics.into_iter().map(|(name, _)| name).collect();
            for name in [metrics, outline.distributions, outline.curves, outline.spreads].concat() {
                if name.meaning().is_none() {
                    missing.insert(format!("{}: {name}", experiment.kind.name));
                }
            }
        }
    }
    assert_none(missing);
}

#[test]
fn every_reading_of_a_rule_has_its_sentence() {
    let mut missing = BTreeSet::new();
    for kind in kinds(ALL) {
        let rulings = kind.game.rulings();
        for setting in schema::of_kind(kind) {
            let is_listed = rulings.iter().any(|ruling| ruling.0 == setting.path);
            if !is_listed && setting.source != Some(NumberSource::Ruling) {
                continue;
            }
            let values = match setting.shape {
                Shape::Choice(names) => names.to_vec(),
                Shape::Flag => vec!["true".into(), "false".into()],
                _ => vec!["*".into()],
            };
            let lacks = |value: &String| {
                !rulings.iter().any(|ruling| ruling.0 == setting.path && ruling.1 == value)
            };
            let lacking = values.into_iter().filter(lacks);
            missing.extend(lacking.map(|value| format!("{} = {value}", setting.path)));
        }
    }
    assert_none(missing);
}
