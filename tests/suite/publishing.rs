//! Files that open in a spreadsheet, on a forum and on Windows.

use std::io::Read;

use crate::support::{Scratch, assert_mentions, reported};

const LABELS: &str = r#"
    kind = "pool"
    engine = "exact"
    language = "ru"
    [sweep]
    dice = [1, 30]
    [variants."1,2"]
    [variants."+1"]
    [variants."a;=1+1"]
    [variants."[/code]"]
    [[table]]
    name = "t"
    rows = "variant"
    columns = "dice"
"#;

#[test]
fn labels_stay_as_typed_and_stay_text() {
    let (scratch, _) = reported(LABELS, "csv,txt");
    let csv = scratch.read("reports/x/tables/t.csv");
    assert_mentions(&csv, &["Вариант,1,30\n", "\n\"1,2\",30.0%,>99.9%\n", "\n+1,", "\na;'=1+1,"]);
    assert!(!scratch.read("reports/x/summary.csv").contains(";="));
    let text = scratch.read("reports/x/tables/t.txt");
    assert_mentions(&text, &["\n  1,2        30,0%  >99,9%\n", "\n  ［/code］  30,0%  >99,9%\n"]);
}

fn workbook_part(scratch: &Scratch, table: &str, part: &str) -> String {
    let file =
        std::fs::File::open(scratch.path(&format!("reports/x/tables/{table}.xlsx"))).unwrap();
    let mut text = String::new();
    zip::ZipArchive::new(file).unwrap().by_name(part).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn number_in(sheet: &str, cell: &str) -> Option<f64> {
    let (_, cell) = sheet.split_once(&format!("<c r=\"{cell}\"")).unwrap();
    let (kind, value) = cell.split_once("</v>").unwrap().0.split_once("<v>").unwrap();
    (!kind.contains("t=")).then(|| value.parse().unwrap())
}

#[test]
fn a_workbook_has_real_numbers_and_no_formula() {
    let (scratch, _) = reported(LABELS, "xlsx");
    let part = |name| workbook_part(&scratch, "t", name);
    let sheet = part("xl/worksheets/sheet1.xml");
    let number = |cell| number_in(&sheet, cell);
    assert_eq!([number("A5"), number("A6"), number("C4")], [None, None, Some(30.0)]);
    assert!((number("B5").unwrap() - 0.3).abs() < 1e-12);
    assert!((number("C5").unwrap() - (1.0 - 0.7_f64.powi(30))).abs() < 1e-12);
    assert!(!sheet.contains("<f>"));
    assert_mentions(&part("xl/sharedStrings.xml"), &[">1,2<", ">+1<", ">a;=1+1<"]);
    assert_mentions(&part("xl/styles.xml"), &["\"0.0%\"", "&gt;99,9%"]);
}

#[test]
fn no_file_has_the_name_of_a_windows_device() {
    let spec =
        "kind = 'pool'\ndice = 2\ntrials = 10\n[[table]]\nname = 'com1'\n[[chart]]\nname = 'NUL'";
    let (scratch, _) = reported(spec, "md,svg");
    assert!(scratch.path("reports/x/tables/com1-.md").exists());
    assert!(scratch.path("reports/x/NUL-.svg").exists());
    assert_mentions(&scratch.read("reports/x/report.md"), &["(NUL-.svg)"]);
}

#[test]
fn letters_that_a_png_cannot_show_get_a_warning() {
    let scratch = Scratch::with("x.toml", "kind = 'pool'\ndice = 2\ntrials = 10\ntitle = 'Бой 龍'");
    let errors = |formats| scratch.oddsmith(&["run", "x.toml", "--formats", formats]).err;
    assert_mentions(&errors("png"), &["odds.png shows boxes for `龍`"]);
    assert_eq!(errors("svg,html"), "");
}

#[test]
fn out_writes_what_would_be_printed_and_spares_a_spec() {
    let scratch = Scratch::with("schema.json", "old");
    scratch.succeed(&["schema", "--out", "schema.json"]);
    assert_eq!(scratch.read("schema.json"), scratch.succeed(&["schema"]));
    scratch.succeed(&["new", "pool", "--out", "x.toml"]);
    assert_mentions(&scratch.refuse(&["new", "check", "--out", "x.toml"]), &["exists already"]);
    assert_eq!(scratch.read("x.toml"), scratch.succeed(&["new", "pool"]));
    assert_eq!(scratch.oddsmith(&["new", "pool", "--out", "no/x.toml"]).status, 1);
}

#[cfg(unix)]
#[test]
fn a_shell_in_the_report_sees_the_new_files() {
    let (scratch, _) = reported("kind = 'pool'\ndice = 2\ntrials = 10", "csv");
    let script = "\"$0\" run ../../x.toml --out .. --trials 77 -q --formats csv && cat summary.csv";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_oddsmith")]);
    let finished = crate::support::Finished::of(shell.current_dir(scratch.path("reports/x")));
    assert_mentions(&finished.out, &[",77,sample"]);
}

#[test]
fn a_russian_page_words_its_tables_of_keys_and_its_rulings() {
    let spec = r#"
        kind = "encounter"
        language = "ru"
        trials = 10
        party.hero.preset = "starting"
        foes.thug.preset = "dangerous"
        [sweep]
        party.hero.tactics = [["all-out"], [{ do = "disarm", when = "target.armed and HP > 2" }]]
        foes.thug = [{ weapon = "knife", count = 2 }]
    "#;
    assert_mentions(
        &reported(spec, "md").0.read("reports/x/report.md"),
        &[
            "обезоружить (если цель вооружена и Здоровье больше 2)",
            "оружие: нож, число: 2",
            "| Сила воли превращает бросок шанса в обычный",
            "| Здоровье (герой): 6. |",
        ],
    );
}

#[test]
fn the_workbooks_of_tune_and_weigh_have_real_numbers() {
    let scratch = Scratch::with("x.toml", "kind = 'check'\ndifficulty = 8\nengine = 'exact'");
    scratch.succeed(&["tune", "x.toml", "--vary", "bonus=0..2", "--goal", "success=0.65"]);
    scratch.succeed(&["weigh", "x.toml", "--only", "difficulty"]);
    // A chance is a fraction, and a change of one is in percentage points.
    for (name, cell, value) in [("tune", "A5", 1.0), ("tune", "B5", 0.65), ("weights", "C5", 5.0)] {
        let sheet = workbook_part(&scratch, name, "xl/worksheets/sheet1.xml");
        assert!((number_in(&sheet, cell).unwrap() - value).abs() < 1e-9, "{name} {cell}");
    }
}
