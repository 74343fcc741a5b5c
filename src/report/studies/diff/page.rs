//! The page and the data files of `oddsmith diff`.

use itertools::Itertools;

use super::{ChangeLog, NAME};
use crate::report::data::{self, Datum};
use crate::report::document::{Content, Placing, Report};
use crate::report::escape;
use crate::report::render::csv;
use crate::report::words::{joined, sentences};
use crate::study::diff::{EditEffects, PointChange, Repricing};
use crate::text::{Text, text};

/// The names of the specs that were not compared.
#[derive(Default)]
pub struct Unmatched {
    /// Those that only the old folder has, and only the new.
    pub alone: [Vec<String>; 2],
    pub failed: Vec<String>,
}

/// `places` are where the old specs and the new ones are.
#[cfg(feature = "native")]
pub fn diff(all: &[EditEffects], unmatched: &Unmatched, places: [String; 2]) -> Report {
    changes(all, unmatched, places, [text!("diff" | "Old"), text!("diff" | "New")])
}

/// `names` are those of the pin and of the spec.
pub fn since_pinned(effects: EditEffects, names: [String; 2]) -> Report {
    changes(&[effects], &Unmatched::default(), names, [text!("Pinned"), text!("Now")])
}

fn changes(
    all: &[EditEffects],
    unmatched: &Unmatched,
    places: [String; 2],
    versions: [Text; 2],
) -> Report {
    let heads = || all.iter().map(|effects| &effects.revision.new.head);
    let language = heads().map(|head| head.heading.language).all_equal_value().unwrap_or_default();
    let log = ChangeLog { all, language, versions };
    let [old, new] = places;
    let mut report = Report {
        title: log.say(&text!("What the edit changed")),
        setup: escape::plain(&log.say(&text!("Old: {old}; new: {new}.", old, new))),
        language,
        stem: NAME,
        paper: heads().map(|head| head.layout.paper).all_equal_value().unwrap_or_default(),
        ..Report::default()
    };
    let listed = |names: &[String], said: &dyn Fn(String) -> Text| {
        (!names.is_empty()).then(|| escape::plain(&log.say(&said(names.join(", ")))))
    };
    let left_out = [
        listed(&unmatched.alone[0], &|names| text!("Only among the old specs: {names}.", names)),
        listed(&unmatched.alone[1], &|names| text!("Only among the new specs: {names}.", names)),
        listed(&unmatched.failed, &|names| text!("These could not be compared: {names}.", names)),
    ];
    report.add_all(Placing::Lead, left_out.into_iter().flatten());
    let none = || log.say(&text!("No setting differs.")).into();
    report.add(Placing::Lead, log.settings().map_or_else(none, Content::from));
    report.add(Placing::Lead, sentences(log.summary().map(|sentence| log.say(&sentence))));
    let [first, others] = log.moved();
    report.add_all(Placing::Lead, first.into_iter().chain(log.flips()));
    report.add_all(Placing::Lead, log.points());
    if let Some(others) = others {
        let count = log.by_size().len();
        let more = text!("The page and diff.csv have all {count} results that moved.", count);
        report.add(Placing::Detail, others);
        report.add(Placing::Terminal, Content::Aside(log.say(&more)));
    }
    report.attach("diff.csv", log.data_file());
    if all.iter().any(|effects| effects.points.is_some()) {
        report.attach("points.csv", log.points_file());
    }
    report
}

impl ChangeLog<'_> {
    fn data_file(&self) -> Vec<u8> {
        let all = self.by_size();
        csv::data(&[], &["spec", "cell", "metric", "old", "new", "change", "low", "high"], |row| {
            for (effects, moved) in &all {
                let new = effects.revision.new;
                let mix = new.bestiary.as_ref().zip(moved.case.mixes.as_ref());
                let mix = mix.map(|(all, mixes)| mixes[1].spelled(&all.monsters));
                let cell =
                    joined([new.describe(moved.case.cells[1]), mix.unwrap_or_default()], ": ");
                let cell = Some(&*cell).filter(|cell| !cell.is_empty());
                let labels = [Datum::Text(&new.stem), cell.into(), Datum::Text(&moved.metric)];
                let values = moved.values.map(|value| Datum::Number(value.value()));
                row(0, &[&labels[..], &values, &data::ends(moved.change)].concat());
            }
        })
    }

    fn points_file(&self) -> Vec<u8> {
        let all = self.all;
        csv::data(&[], &["spec", "preset", "old", "new", "ratio", "changed"], |row| {
            for effects in all {
                let Some(Repricing::Points(changes)) = &effects.points else { continue };
                for PointChange { monster, points, ratio, is_real } in changes {
                    let [old, new] =
                        points.map(|points| points.map_or(Datum::Missing, Datum::Score));
                    let ratio = ratio.map_or(Datum::Missing, Datum::Number);
                    let [spec, preset, changed] = [
                        &*effects.revision.new.stem,
                        monster,
                        if *is_real { "true" } else { "false" },
                    ];
                    row(
                        0,
                        &[
                            Datum::Text(spec),
                            Datum::Text(preset),
                            old,
                            new,
                            ratio,
                            Datum::Text(changed),
                        ],
                    );
                }
            }
        })
    }
}
