use std::collections::BTreeMap;

use super::data::{Datum, DatumKind};
use super::files::ReportFile;
use super::table::TableRoom;
use super::*;
use crate::engine::with_threads;
use crate::report::chart::Drawing;
use crate::spec::{Outline, layout, reader};

use crate::tests::{duel, experiment, mission, results};
use crate::text::SourceSpan;

const POOL: &str = "kind = 'pool'\nengine = 'exact'\n";

fn report(spec: &str) -> Report {
    run(&experiment(spec), &results(spec).into())
}

/// Each file of a report, as text.
fn written(report: &Report, formats: &str) -> BTreeMap<String, String> {
    let text = |file: &ReportFile| String::from_utf8_lossy(&file.bytes().unwrap()).into_owned();
    report
        .files(formats.parse().unwrap())
        .iter()
        .map(|file| (file.name.clone(), text(file)))
        .collect()
}

/// The spec's first table, as a file with this ending.
fn table(spec: &str, ending: &str) -> String {
    written(&report(spec), ending).remove(&format!("tables/table-1.{ending}")).unwrap()
}

#[test]
fn long_files_have_the_promised_columns() {
    let spec = mission("[sweep]\nsquad.men.accuracy = [-1, 2]");
    let results = results(&spec).into();
    let files = written(&run(&experiment(&spec), &results), "csv");
    let line = |name: &str, line| files[name].lines().nth(line).unwrap();
    let header = |name| line(name, 0).strip_prefix("squad.men.accuracy,").unwrap();
    assert_eq!(header("summary.csv"), "metric,value,low,high,trials,method");
    let win = results.cells[0].objective().evidence.interval();
    let whole = format!("-1,win,{:?},{:?},{:?},2000,sample", win.value, win.low, win.high);
    assert_eq!(line("summary.csv", 1), whole);
    assert_eq!(header("distributions.csv"), "distribution,outcome,probability,at_least,low,high");
    assert_eq!(header("timeline.csv"), "step,metric,value");
    assert!(files["timeline.csv"].contains("\n-1,0,survival,1.0\n"));
    assert!(files["timeline.csv"].contains("\n-1,0,threat_p50,0.0\n"));
    assert!(line("claims.csv", 0).starts_with("claim,verdict,squad.men.accuracy,metric,value,low"));
    assert!(files.keys().all(|name| name.ends_with(".csv") || name == "run.json"));
}

#[test]
fn batches_and_threads_leave_no_mark_on_a_long_file() {
    let report = report(&format!("{POOL}[sweep]\ndice = '1..40'\nneeded = '1..15'"));
    let [files, alone] = [3, 1].map(|count| with_threads(Some(count), || written(&report, "csv")));
    assert_eq!(files, alone);
    assert_eq!(files["summary.csv"].lines().count(), 1 + 600 * 3);
    assert!(files["summary.csv"].lines().last().unwrap().starts_with("40,15,successes,"));
}

#[test]
fn data_for_programs_has_numbers_and_unguarded_text() {
    let results = results(&format!("{POOL}[sweep]\ndice = '1..2'\n[variants.'=1+1']"));
    let (summary, mut rows) = (data::summary(&results), 0);
    let axes = [("dice".to_owned(), DatumKind::Whole), ("variant".to_owned(), DatumKind::Text)];
    assert_eq!(summary.schema()[..2], axes);
    summary.each_row(&mut |row| {
        rows += usize::from(matches!(row, [Datum::Whole(1 | 2), Datum::Text("=1+1"), ..]));
    });
    assert_eq!(rows, 6);
}

#[test]
fn a_users_text_stays_text_in_every_format() {
    let names = ["<script>alert(1)</script>", "a|b", "[/table]", "=1+1"];
    let (all, variants) =
        (names.join(","), names.map(|name| format!("[variants.'{name}']\n")).concat());
    let spec = duel(&format!(
        "trials = 100\ntitle = '{all}'\ndescription = '{all}'\n{variants}\
         [sweep]\nparty.hero.modifier = [-2, 3]\n[[claim]]\nsays = '=1+1 <script>'\nexpect = 'win < 0.15'"
    ));
    let files = written(&report(&spec), "csv,svg,md,bbcode,html");
    for (name, text) in &files {
        match name.rsplit('.').next().unwrap() {
            "csv" => assert!(text.split([',', '\n']).all(|cell| !cell.starts_with('=')), "{name}"),
            "bbcode" => {
                let [opened, closed] = ["[table]", "[/table]"].map(|tag| text.matches(tag).count());
                assert!(opened > 0 && opened == closed, "{name}");
            }
            "json" => assert!(serde_json::from_str::<serde_json::Value>(text).is_ok()),
            // The page ends with the spec in a block of code.
            _ => assert!(!text.split("```").next().unwrap().contains("<script"), "{name}"),
        }
    }
    assert!(files["summary.csv"].contains("'=1+1,"));
    assert!(files["tables/win.csv"].starts_with("Variant,-2,3\n"));
    assert!(files["report.html"].contains("<h1>&lt;script&gt;"));
    assert!(files["tables/win.md"].contains(r"| a\|b |"));
}

#[test]
fn a_table_is_pivoted_and_shows_differences_from_its_baseline() {
    // One die succeeds with 30% or 10%, and two with 51% or 19%.
    let spec = "[sweep]\ndice = '1..2'\n[variants.easy]\n[variants.hard]\ntarget = 10\n[[table]]\nrows = 'dice'\n";
    let header = "Dice in the pool,easy,hard\n";
    assert_eq!(
        table(&format!("{POOL}{spec}"), "csv"),
        format!("{header}1,30.0%,10.0%\n2,51.0%,19.0%\n")
    );
    let spec = format!("{POOL}{spec}baseline = 'easy'");
    assert_eq!(table(&spec, "csv"), format!("{header}1,30.0%,-20.0\n2,51.0%,-32.0\n"));
    let markdown = table(&format!("language = 'ru'\n{spec}"), "md");
    assert!(markdown.contains("| 1 | 30,0% | −20,0 |\n| 2 | 51,0% | −32,0 |"), "{markdown}");
}

#[test]
fn outcomes_make_columns_and_no_dice_is_a_chance_roll() {
    let spec = "[sweep]\ndice = '0..1'\n[[table]]\ncolumns = 'successes'\noutcomes = '0..2'";
    assert_eq!(
        table(&format!("{POOL}{spec}"), "csv"),
        "Dice in the pool,0+,1+,2+\nchance,100%,10.0%,1.0%\n1,100%,30.0%,3.0%\n"
    );
    for change in ["willpower = true", "modifier = 2", "merits = ['specialisation']"] {
        assert!(!table(&format!("{POOL}{change}\n{spec}"), "csv").contains("chance"), "{change}");
    }
}

#[test]
fn a_metric_that_a_cell_lacks_leaves_a_gap() {
    let spec = "engine = 'exact'\n[variants.alone]\n[variants.helped]\nparty.friend.preset = 'casual'\n\
                [[table]]\nrows = 'variant'\nmetric = ['win', 'down.friend']";
    let text = table(&duel(spec), "csv");
    assert_eq!(
        text.lines().map(|line| line.ends_with(',')).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn the_page_has_its_parts_in_order_and_needs_no_other_file() {
    let report = report(&duel(
        "[set]\nparty.hero.tactics = 'best'\nparty.hero.choices = ['attack', 'all-out']\n\
         [[claim]]\nsays = 'The hero is doomed'\nexpect = 'win < 0.15'",
    ));
    let files = written(&report, "csv,html");
    let page = &files["report.html"];
    let parts = ["Verdicts", "Charts", "Tables", "Best play", "Assumptions", "Repeat this run"];
    assert!(parts.map(|part| page.find(&format!("<h2>{part}")).unwrap()).is_sorted());
    assert!(!page.contains("src=") && !page.contains("url("));
    assert!(page.contains(", spend Willpower"));
    assert!(files["policy.csv"].starts_with("when.hp,when.willpower,when.foes,when.to act,do."));
    assert!(report.terminal().contains("✗ fails"));
}

#[test]
fn each_download_of_a_screen_is_a_file_of_the_folder() {
    let spec =
        duel("[set]\nparty.hero.tactics = 'best'\nparty.hero.choices = ['attack', 'all-out']");
    let [shown, filed] = [report(&spec), report(&spec)];
    let files = filed.files(Formats::ALL);
    let screen = serde_json::to_value(shown.screen(ScreenWidth::Narrow).unwrap()).unwrap();
    let mut names = Vec::new();
    for export in
        screen["blocks"].as_array().unwrap().iter().filter_map(|block| block.get("export"))
    {
        for format in export["formats"].as_array().unwrap() {
            let place = export["place"].as_u64().unwrap() as usize;
            let download = shown.export(place, format.as_str().unwrap().parse().unwrap()).unwrap();
            let file = files.iter().find(|file| file.name == download.name).unwrap();
            assert!(file.bytes().unwrap() == download.bytes().unwrap(), "{}", file.name);
            names.push(download.name);
        }
    }
    for name in ["odds.png", "best-play.svg", "tables/summary.xlsx", "tables/policy.csv"] {
        assert!(names.iter().any(|found| found == name), "{name} is not among {names:?}");
    }
    assert_eq!(shown.preview(ScreenWidth::Wide).unwrap().blocks.len(), 2);
}

#[test]
fn a_mission_prints_its_assumptions() {
    assert!(report(&mission("")).terminal().contains("in force:\n  ["));
    assert!(!report(&duel("trials = 10")).terminal().contains("in force"));
}

#[test]
fn paths_and_metrics_become_plain_words() {
    let english = results(&duel("trials = 10\n[set]\nparty.hero.tactics = ['all-out']"));
    let words = Words::of(&english);
    assert_eq!(words.path("foes.thug.count"), "Number of foes (thug)");
    assert_eq!(words.path("party.hero.weapon.damage"), "Weapon: damage (hero)");
    let used = english.cells[0].metric("used.hero.all-out").unwrap();
    assert_eq!(words.metric(&used.name), "Times used (hero, all-out)");
    assert_eq!([1_234_567, 100_000].map(|count| words.count(count)), ["1,234,567", "100,000"]);

    let russian = results(&duel("trials = 10\nlanguage = 'ru'"));
    let words = Words::of(&russian);
    assert_eq!(words.path("party.герой.defense"), "Защита (герой)");
    assert_eq!(words.metric(&used.name), "Число применений (герой, ва-банк)");
    assert_eq!(words.number("-3.2%"), "−3,2%");
    let labels = [("foes.thug.count".to_owned(), "Thugs".to_owned())];
    assert_eq!(words.with(&labels).path("foes.thug.count"), "Thugs");
}

/// A table and a chart with keys drawn at random, which may well make no sense.
fn random_layout(random: &mut impl FnMut(usize) -> usize) -> String {
    let places =
        ["'blocks'", "'variant'", "'metric'", "'turn'", "'outcome'", "'turns'", "'threat'"];
    let metrics = ["'win'", "['win', 'loss']", "'turns'", "'threat'", "'survival'", "'at_least'"];
    let forms = ["'line'", "'bar'", "'heatmap'", "'stacked'", "'histogram'", "'survival'", "'fan'"];
    let shared: [(&str, &[&str]); 3] = [
        ("metric", &metrics),
        ("where", &["'blocks == 1'", "\"blocks > 1 or variant == 'b'\""]),
        ("outcomes", &["'3'", "'-5..90000'"]),
    ];
    let (header, keys): (_, &[(&str, &[&str])]) = match random(3) {
        0 => ("table", &[("rows", &places), ("columns", &places), ("baseline", &["'b'"])]),
        _ => {
            ("chart", &[("type", &forms), ("x", &places), ("series", &places), ("facet", &places)])
        }
    };
    let line = |(key, values): &(&str, &[&str])| {
        (random(5) < 2).then(|| format!("{key} = {}\n", values[random(values.len())]))
    };
    format!("[[{header}]]\n{}", keys.iter().chain(&shared).filter_map(line).collect::<String>())
}

#[test]
fn whatever_layout_is_accepted_can_be_shown() {
    use rand::{RngExt, SeedableRng};

    use crate::spec::{Syntax, tree};

    let spec =
        mission("goal = 'reach'\n[sweep]\nblocks = '1..3'\n[variants.a]\n[variants.b]\nturns = 6");
    let results = results(&spec);
    let outline = Outline { axes: results.axes.clone(), ..experiment(&spec).outline(0).unwrap() };
    let mut source = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut shown = 0;
    for _ in 0..600 {
        let text = random_layout(&mut |below| source.random_range(0..below));
        let spec = tree::Table::parse(&text, 0, &mut Vec::new());
        let reading =
            reader::read(&spec, SourceSpan::NOWHERE, &Syntax::PLAIN, reader::Mode::Plain, &|top| {
                layout::read(top, &outline)
            });
        if !reading.problems.is_empty() {
            continue;
        }
        for table in &reading.value.tables {
            let sheet = pivot::table(&results, table, TableRoom::Page);
            assert!(sheet.rows.iter().all(|row| row.len() == sheet.header.len()), "{text}");
            assert!(
                render::markdown::table(&sheet, "")
                    .contains(|letter: char| letter.is_ascii_digit()),
                "{text}"
            );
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
