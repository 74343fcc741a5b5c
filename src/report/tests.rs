use std::collections::BTreeMap;
use std::fs;

use polars::prelude::DataType;

use super::sample::{self, axis, results};
use super::table::{Room, Wide};
use super::*;
use crate::games::Kind;
use crate::results::{Language, Results};
use crate::spec::layout::{Dimension, Measure, Table, View};
use crate::stats::{Distribution, Evidence, Interval, Method};

/// Each file of a report, as text.
fn written(results: &Results, formats: &str, threads: usize) -> BTreeMap<String, String> {
    let out = tempfile::tempdir().unwrap();
    let folder = Folder::open(out.path(), "x", "x.toml".as_ref()).unwrap();
    let written = folder.write_run(results, formats.parse().unwrap(), "{}", threads).unwrap();
    let read = |name: String| {
        let bytes = fs::read(written.folder.join(&name)).unwrap();
        (name, String::from_utf8_lossy(&bytes).into_owned())
    };
    written.files.iter().cloned().map(read).collect()
}

fn table_csv(results: &Results, table: &Table) -> String {
    String::from_utf8(Wide::new(results, table, Room::FILE).unwrap().csv().unwrap()).unwrap()
}

/// Results whose headline metric is exactly each of `values` in turn.
fn solved(kind: Kind, axes: Vec<crate::results::Axis>, values: &[f64]) -> Results {
    let mut results = results(kind, axes);
    for (cell, &value) in results.cells.iter_mut().zip(values) {
        (cell.method, cell.trials) = (Method::Exact, 0);
        cell.metrics[0].evidence = Evidence::Exact(Interval { value, low: value, high: value });
    }
    results
}

#[test]
fn long_files_have_the_promised_columns() {
    let files = written(&solved(Kind::Mission, vec![axis("risk", "-1,2")], &[0.1 + 0.2]), "csv", 1);
    let line = |name: &str, line| files[name].lines().nth(line).unwrap();
    assert_eq!(line("summary.csv", 0), "risk,metric,value,low,high,trials,method");
    let whole = "0.30000000000000004";
    assert_eq!(line("summary.csv", 1), format!("-1,win,{whole},{whole},{whole},0,exact"));
    assert_eq!(
        line("distributions.csv", 0),
        "risk,distribution,outcome,probability,at_least,low,high"
    );
    assert!(line("distributions.csv", 1).starts_with("-1,rounds,0,0.02472"));
    assert_eq!(line("timeline.csv", 0), "risk,step,metric,value");
    assert_eq!(line("timeline.csv", 1), "-1,0,survival,1.0");
    assert!(files["timeline.csv"].contains("\n-1,10,threat_p50,7.0\n"));
    assert!(line("claims.csv", 0).starts_with("claim,verdict,risk,metric,value,low,high"));
    assert!(files.keys().all(|name| name.ends_with(".csv") || name == "run.json"));
}

#[test]
fn batches_and_threads_leave_no_mark_on_a_long_file() {
    let results = results(Kind::Pool, vec![axis("dice", "1..40"), axis("needed", "1..15")]);
    let files = written(&results, "csv", 3);
    assert_eq!(files, written(&results, "csv", 1));
    assert_eq!(files["summary.csv"].lines().count(), 1 + 600 * 3);
    assert!(files["summary.csv"].lines().last().unwrap().starts_with("40,15,rounds,"));
}

#[test]
fn frames_for_programs_have_numbers_and_unguarded_text() {
    let results = results(Kind::Pool, vec![axis("dice", "1..2"), axis("variant", "=1+1")]);
    let frame = frames::summary(&results).unwrap();
    assert_eq!(frame.column("dice").unwrap().dtype(), &DataType::Int64);
    assert_eq!(frame.column("variant").unwrap().str().unwrap().get(0), Some("=1+1"));
}

#[test]
fn a_users_text_stays_text_in_every_format() {
    let names = "<script>alert(1)</script>,a|b,[/table],=1+1";
    let mut results =
        results(Kind::Encounter, vec![axis("variant", names), axis("distance", "-2,3")]);
    results.title = names.to_owned();
    results.description = names.to_owned();
    results.rulings = vec![sample::ruling(&results, "=1+1 <script>")];
    let files = written(&results, "csv,svg,md,bbcode,html", 1);
    for (name, text) in &files {
        match name.rsplit('.').next().unwrap() {
            "csv" => assert!(text.split([',', '\n']).all(|cell| !cell.starts_with('=')), "{name}"),
            "bbcode" => assert_eq!(text.matches("[/table]").count(), 1, "{name}"),
            _ => assert!(!text.contains("<script"), "{name}"),
        }
    }
    assert!(files["summary.csv"].contains("\n'=1+1,-2,win,"));
    assert!(files["tables/win.csv"].starts_with("Variant,-2,3\n"));
    assert!(files["report.html"].contains("<h1>&lt;script&gt;"));
    assert!(files["tables/win.md"].contains(r"| a\|b |"));
}

#[test]
fn a_table_is_pivoted_and_shows_differences_from_its_baseline() {
    let axes = vec![axis("foes.thug.count", "1..2"), axis("variant", "fists,knives")];
    let mut results = solved(Kind::Encounter, axes, &[0.9, 0.868, 0.0004, 0.5]);
    let table = Table { rows: vec![Dimension::Axis(0)], ..Table::default() };
    let header = "Number of foes (thug),fists,knives\n";
    assert_eq!(table_csv(&results, &table), format!("{header}1,90.0%,86.8%\n2,<0.1%,50.0%\n"));
    let table = Table { baseline: Some((1, 0)), ..table };
    assert_eq!(table_csv(&results, &table), format!("{header}1,90.0%,-3.2\n2,<0.1%,50.0\n"));

    results.language = Language::Russian;
    let markdown = Wide::new(&results, &table, Room::FILE).unwrap().sheet().markdown();
    assert!(markdown.contains("| 1 | 90,0% | −3,2 |\n| 2 | <0,1% | +50,0 |"), "{markdown}");
}

#[test]
fn outcomes_make_columns_and_no_dice_is_a_chance_roll() {
    let mut results = solved(Kind::Pool, vec![axis("dice", "0..1")], &[0.1, 0.3]);
    results.cells[0].distributions[0].1 = Distribution::exact(0, 1, &[0.9, 0.09, 0.01], 1e-12);
    results.cells[1].distributions[0].1 = Distribution::exact(0, 1, &[0.7, 0.3], 0.0);
    let measure = Measure::Distribution { name: "successes".into(), at_least: true };
    let view = View { measure, outcomes: Some(0..=3), ..View::default() };
    assert_eq!(
        table_csv(&results, &Table { view, ..Table::default() }),
        "Dice in the pool,0+,1+,2+,3+\nchance,100%,10.0%,1.0%,<0.1%\n1,100%,30.0%,0%,0%\n"
    );
}

#[test]
fn a_metric_that_a_cell_lacks_leaves_a_gap() {
    let mut results = results(Kind::Encounter, vec![axis("distance", "1..2")]);
    results.cells[0].metrics.pop();
    let view =
        View { measure: Measure::Metrics(vec!["win".into(), "rounds".into()]), ..View::default() };
    let text = table_csv(&results, &Table { view, ..Table::default() });
    assert_eq!(text.lines().nth(1), Some("1,90.0%,"));
}

#[test]
fn the_page_has_its_parts_in_order_and_needs_no_other_file() {
    let mut results = results(Kind::Encounter, vec![]);
    results.rulings = vec![sample::ruling(&results, "The hero is doomed")];
    results.best_play = vec![sample::best_play(0)];
    let files = written(&results, "csv,html", 1);
    let page = &files["report.html"];
    let parts = ["Verdicts", "Charts", "Tables", "Best play", "Assumptions", "Repeat this run"];
    assert!(parts.map(|part| page.find(&format!("<h2>{part}")).unwrap()).is_sorted());
    assert!(!page.contains("src=") && !page.contains("url("));
    assert!(page.contains("all-out, spend Willpower") && page.contains("37.5%"));
    assert_eq!(
        files["policy.csv"],
        "when.hp,when.willpower,when.foes,do.action,do.willpower,reached,win\n5,2,\"2, 4\",all-out,yes,0.5,0.25\n"
    );
    assert!(terminal(&results).contains("✗ fails"));
}

#[test]
fn a_mission_prints_its_assumptions() {
    assert!(terminal(&results(Kind::Mission, vec![])).ends_with("\n  [party.hero] hp = 6\n"));
}

#[test]
fn an_index_links_each_report_and_spares_the_users_own() {
    let (out, results) = (tempfile::tempdir().unwrap(), results(Kind::Pool, vec![]));
    let folder = Folder::open(out.path(), "a b", "x.toml".as_ref()).unwrap();
    let written = folder.write_run(&results, "md".parse().unwrap(), "{}", 1).unwrap();
    let entries = [IndexEntry::new(&results, &written), IndexEntry::failed("broken")];
    fs::write(out.path().join("index.html"), "mine").unwrap();
    for _ in 0..2 {
        let page = write_index(out.path(), &entries, Formats::default()).unwrap();
        assert_eq!(page, out.path().join("oddsmith-index.html"));
    }
    assert_eq!(fs::read_to_string(out.path().join("index.html")).unwrap(), "mine");
    let index = fs::read_to_string(out.path().join("index.md")).unwrap();
    assert!(index.contains("](a%20b/report.md)") && index.contains("## broken"));
}

/// A table and a chart with keys drawn at random, which may well make no sense.
fn random_layout(random: &mut impl FnMut(usize) -> usize) -> String {
    let places = ["'risk'", "'variant'", "'metric'", "'turn'", "'outcome'", "'rounds'", "'threat'"];
    let metrics = ["'win'", "['win', 'loss']", "'rounds'", "'threat'", "'survival'", "'at_least'"];
    let forms = ["'line'", "'bar'", "'heatmap'", "'stacked'", "'histogram'", "'survival'", "'fan'"];
    let shared: [(&str, &[&str]); 3] = [
        ("metric", &metrics),
        ("where", &["'risk == 1'", "\"risk > 1 or variant == 'b'\""]),
        ("outcomes", &["'3'", "'-5..90000'"]),
    ];
    let (header, own): (_, &[(&str, &[&str])]) = match random(3) {
        0 => ("table", &[("rows", &places), ("columns", &places), ("baseline", &["'b'"])]),
        _ => {
            ("chart", &[("type", &forms), ("x", &places), ("series", &places), ("facet", &places)])
        }
    };
    let line = |(key, values): &(&str, &[&str])| {
        (random(5) < 2).then(|| format!("{key} = {}\n", values[random(values.len())]))
    };
    format!("[[{header}]]\n{}", own.iter().chain(&shared).filter_map(line).collect::<String>())
}

#[test]
fn whatever_layout_is_accepted_can_be_shown() {
    use rand::{RngExt, SeedableRng};

    use crate::spec::document::{self, Span};
    use crate::spec::{Outline, layout, reader};

    let results = results(Kind::Mission, vec![axis("risk", "0..2"), axis("variant", "a,b")]);
    let mut outline = Outline::default();
    outline.axes = results.axes.clone();
    outline.metrics =
        results.cells[0].metrics.iter().map(|one| (one.name.clone(), one.is_chance)).collect();
    outline.distributions = vec!["rounds".into()];
    (outline.curves, outline.spreads) = (vec!["survival".into()], vec!["threat".into()]);
    let mut source = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shown = 0;
    for _ in 0..600 {
        let text = random_layout(&mut |below| source.random_range(0..below));
        let spec = document::Table::parse(&text, 0, &mut Vec::new());
        let reading = reader::read(&spec, Span::NOWHERE, reader::Mode::Plain, &|top| {
            layout::read(top, &outline)
        });
        if !reading.problems.is_empty() {
            continue;
        }
        for table in &reading.value.tables {
            let sheet = Wide::new(&results, table, Room::PAGE).unwrap().sheet();
            assert!(sheet.rows.iter().all(|row| row.len() == sheet.header.len()), "{text}");
            assert!(sheet.markdown().contains(|letter: char| letter.is_ascii_digit()), "{text}");
        }
        for chart in &reading.value.charts {
            let figure = chart::Figure::new(&results, chart);
            assert!(figure.readings().next().is_some(), "{text}");
            assert!(figure.scene(chart::WIDE).height < 8000.0, "{text}");
        }
        shown += 1;
    }
    assert!(shown > 100, "{shown}");
}
