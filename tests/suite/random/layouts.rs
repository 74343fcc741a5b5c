//! Random tables and charts: each that a spec may have must be written.

use oddsmith::{Experiment, Options};

use super::seeds;
use crate::support::{Scratch, assert_mentions};
use crate::threat::random::Writer;

/// A spec, the axes that it may sweep, and the names of its results.
const KINDS: &[(&str, &[&str], &str)] = &[
    (
        "kind = 'pool'\ndice = 5",
        &["dice = <'0..3'|[5]|'1..45'>", "again = [8, 'none']", "needed = [1, 30]"],
        "success|successes|botch",
    ),
    (
        "kind = 'contest'\na.dice = 3\nb.dice = 4",
        &["'a.dice' = '0..11'", "'b.rote' = [true, false]"],
        "win|tie|loss|margin",
    ),
    (
        "kind = 'attack'\nattacker.preset = 'starting'\ntarget.preset = 'casual'",
        &["'attacker.weapon' = ['unarmed', 'knife', 'pistol']", "'target.armour' = [0, 1, 50]"],
        "hit|damage|kill",
    ),
    (
        "kind = 'encounter'\nmax_rounds = <1|4>\nparty.a = { hp = 3, defense = 1, violence = 4, tactics = 'attack', choices = ['attack', 'wait'] }\n\
         foes.b = { hp = 2, defense = 1, violence = <0|4>, armour = <0|50> }",
        &["'foes.b.count' = '1..3'", "'party.a.tactics' = ['attack', 'wait', 'best']"],
        "win|loss|rounds|foes_down|survival|won|fighting|hp_left_if_win.a|down.a",
    ),
    (
        "kind = 'check'\ndifficulty = 8",
        &["risk = '-5..5'", "bonus = [0, 40]", "threat = [0, 3, 900]"],
        "success|confident|plain|failure|fumble",
    ),
    (
        "kind = 'threat'\nturns = <1|6>\ngain = <0|3|100>",
        &["turns = [1, 3, 12]", "threat = [0, 1000]", "risk = '-1..1'"],
        "survival|troubles|successes|threat|turns|outcome.turns",
    ),
    (
        "kind = 'mission'\nengine = 'sample'\nturns = <1|5>\nsquad.men.count = 2",
        &["'enemies.fast.count' = [0, 9, 100000]", "goal = ['hold', 'clear']"],
        "win|dead|kills|survival|standing|threat|enemies|turns|dead.men",
    ),
];

const TOP: &str = "trials = <1|2|300|300>\nlanguage = '<en|ru>'\n";
const CHART: &[&str] = &[
    "type = '<line|bar|heatmap|stacked|histogram|survival|fan>'",
    "x = 'ALONG'",
    "series = 'ALONG'",
    "facet = ['ALONG'<||, 'ALONG'>]",
];
const TABLE: &[&str] =
    &["rows = ['ALONG'<||, 'ALONG'>]", "columns = ['ALONG'<||, 'ALONG'>]", "digits = <0|3|9>"];
const EITHER: &[&str] = &[
    "metric = ['RESULT'<||, 'RESULT'|, 'RESULT', 'RESULT'|, 'at_least'|, 'probability'>]",
    "<||||||outcomes = '1..5'|outcomes = '-3'|outcomes = '0..2000000000'>",
    "<|||where = 'AXIS != 1'|where = 'AXIS == 3'|where = 'AXIS != \"two\"'>",
    "<|||baseline = 'one'|baseline = 'two'|baseline = 1>",
    "<||average = 'AXIS'|average = 'AXIS'\nweights = [1, 0]>",
    "<||sort = true|sort = 'ascending'|top = 1|top = 2>",
    "<|||bands = true>",
];

fn some(writer: &mut Writer, lines: &[&str]) -> Vec<String> {
    let drawn = lines.iter().filter(|_| writer.one_of("in|out") == "in");
    drawn.map(|line| format!("{line}\n")).collect()
}

/// A spec with the random tables and charts that it may have, and the files that they go to.
fn spec(seed: u64) -> (String, Vec<String>) {
    let (mut writer, (head, axes, results)) =
        (Writer::new(seed), KINDS[seed as usize % KINDS.len()]);
    let swept = some(&mut writer, axes);
    let mut paths: Vec<_> = swept.iter().filter_map(|line| line.split(' ').next()).collect();
    let engine = if head.contains("engine") { "" } else { "engine = '<sample|exact>'\n" };
    let mut spec = writer.fill(&format!("{TOP}{engine}{head}\n[sweep]\n{}", swept.concat()));
    if paths.is_empty() || writer.one_of("in|out") == "in" {
        spec += writer.one_of("[variants.one]\n|[variants.one]\n[variants.two]\n");
        paths.push("variant");
    }
    let axes = paths.join("|").replace('\'', "");
    let along = format!("{axes}|{axes}|metric|metric|outcome|turn|{results}");
    let (base, mut files) = (spec.clone(), Vec::new());
    for number in 0..24 {
        let (header, keys, file) = match number % 3 {
            0 => ("table", TABLE, format!("tables/n{number}.md")),
            _ => ("chart", CHART, format!("n{number}.svg")),
        };
        let lines = some(&mut writer, &[keys, EITHER].concat()).concat();
        let mut entry = writer.fill(&format!("[[{header}]]\nname = 'n{number}'\n{lines}"));
        for (mark, words) in [("ALONG", &*along), ("RESULT", results), ("AXIS", &axes)] {
            while entry.contains(mark) {
                entry = entry.replacen(mark, writer.one_of(words), 1);
            }
        }
        if Experiment::parse(&format!("{base}{entry}"), &Options::new()).is_ok() {
            spec += &entry;
            files.push(file);
        }
    }
    (spec, files)
}

#[test]
fn every_layout_that_is_valid_is_written() {
    let (seeds, mut written) = (seeds(21), 0);
    for seed in seeds.clone() {
        let (spec, files) = spec(seed);
        let scratch = Scratch::with("x.toml", &spec);
        // A PNG is slow to draw, and has the same shapes as the SVG.
        let formats: &[_] =
            if seed % 10 == 0 { &[] } else { &["--formats", "csv,md,bbcode,svg,html"] };
        let ran = scratch.oddsmith(&[&["run", "x.toml"], formats].concat());
        assert_eq!(ran.status, 0, "seed {seed}: {}\n{spec}", ran.err);
        for file in &files {
            let text = scratch.read(&format!("reports/x/{file}"));
            let mut words = text.split(|letter: char| !letter.is_alphabetic());
            assert!(
                !words.any(|word| ["NaN", "inf"].contains(&word)),
                "seed {seed}: {file}\n{spec}"
            );
        }
        written += files.len();
    }
    assert!(written >= seeds.count(), "only {written} layouts were valid");
}

#[test]
fn each_metric_can_have_a_panel() {
    for form in ["", "type = 'stacked'", "type = 'line'", "type = 'heatmap'"] {
        let spec = format!(
            "kind = 'check'\ndifficulty = 10\nengine = 'exact'\n[[chart]]\nfacet = 'metric'\n{form}"
        );
        let scratch = Scratch::with("x.toml", spec);
        scratch.succeed(&["run", "x.toml", "--formats", "svg"]);
        assert_mentions(&scratch.read("reports/x/chart-1.svg"), &["confident", "plain", "failure"]);
    }
}
