//! Specs and a `run.json` that version 0.1 accepted, beside the `summary.csv` that it gave.
//! Later versions must give the same answers. Add to `tests/compat`, but never edit it.

use std::collections::HashMap;
use std::fs;

use crate::support::{Scratch, assert_mentions, shipped};

/// The header, and the bounds of each row by its axes and metric.
fn rows(csv: &str) -> (&str, HashMap<&str, (f64, f64)>) {
    let (header, body) = csv.split_once('\n').unwrap();
    let rows = body.lines().map(|line| {
        let fields: Vec<_> = line.rsplitn(6, ',').collect();
        (fields[5], (fields[3].parse().unwrap(), fields[2].parse().unwrap()))
    });
    (header.trim_end(), rows.collect())
}

#[test]
fn frozen_specs_give_their_frozen_answers() {
    let scratch = Scratch::new();
    let folder = shipped("tests/compat");
    let specs = [folder.clone(), folder.join("run.json")].map(|path| path.display().to_string());
    let finished = scratch.oddsmith(&["run", &specs[0], &specs[1], "--formats", "csv"]);
    assert_eq!(finished.status, 0, "{}", finished.err);
    assert_mentions(&finished.err, &["made by oddsmith 0.1.0"]);
    let answers: Vec<_> =
        folder.join("answers").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(answers.len() >= 9);
    for path in answers {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let (frozen, present) = (
            fs::read_to_string(&path).unwrap(),
            scratch.read(&format!("reports/{name}/summary.csv")),
        );
        let ((frozen_header, frozen), (header, present)) = (rows(&frozen), rows(&present));
        assert_eq!(header, frozen_header);
        // A version may draw other dice, so sampled rows need only agree within their noise.
        for (row, (low, high)) in frozen {
            let slack = (high - low) / 2.0 + 1e-8;
            let (now_low, now_high) = present[row];
            assert!(now_low <= high + slack && now_high >= low - slack, "{name}: {row}");
        }
    }
}

#[test]
fn a_frozen_rating_and_its_run_json_keep_their_published_points() {
    for file in ["priced.toml", "run.json"] {
        let (scratch, path) = (Scratch::new(), shipped(&format!("tests/compat/ratings/{file}")));
        scratch.succeed(&["run", &path.display().to_string(), "--formats", "csv"]);
        let table = scratch.read("reports/priced/ratings.csv");
        let published = table.lines().map(|line| line.split(',').nth(2).unwrap());
        assert_eq!(published.collect::<Vec<_>>(), ["published", "20", "50"]);
    }
}
