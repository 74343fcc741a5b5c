//! The bestiary's grid, and the tables that are pasted or imported into it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Asked, FIGHT, Studio, items, string};
use crate::support::assert_mentions;

const SHEET: &str =
    "Имя;preset;Здоровье;AC;xp\r\nволк;casual;4;1;50\r\nмедведь;dangerous;9;2;200\r\n";

fn read_table(studio: &Studio, source: Value, text: &str) -> Value {
    studio.ask(
        json!({ "readTable": { "source": source, "columns": [["AC", "armour"]] } }),
        "fight.toml",
        text,
    )
}

/// Each row's name and home, with its HP and armour.
fn rows(studio: &Studio, text: &str) -> Vec<String> {
    let grid = studio.ask(json!({ "grid": {} }), "fight.toml", text)["grid"].take();
    let column = |key: &str| {
        items(&grid["columns"]).iter().position(|column| column["heading"] == key).unwrap()
    };
    let row = |row: &Value| {
        let [hp, armour, xp] =
            ["hp", "armour", "notes.xp"].map(|key| string(&row["cells"][column(key)][0]));
        format!("{} {} {hp} {armour} {xp}", string(&row["name"]), string(&row["home"]["in"]))
    };
    items(&grid["rows"]).iter().map(row).collect()
}

#[test]
fn pasted_rows_are_written_in_and_leave_a_presets_other_keys() {
    let studio = Studio::start();
    let text = format!("{FIGHT}\n[presets.\"волк\"]\nhp = 3  # playtest\nviolence = 5\n");
    let table = read_table(&studio, json!({ "text": SHEET.replace(';', "\t") }), &text);
    assert_eq!([&table["rows"], &table["unknown"]], [&json!(2), &json!(["xp"])]);
    let edited = studio.edited(&text, table["edits"].clone());
    assert_mentions(&edited, &["hp = 4  # playtest\nviolence = 5\n"]);
    assert_eq!(rows(&studio, &edited), ["волк spec 4 1 50", "медведь spec 9 2 200"]);
}

#[test]
fn an_imported_sheet_is_included_and_replaces_no_file() {
    let studio = Studio::start();
    let import = |text: &str| json!({ "import": { "bytes": BASE64_STANDARD.encode(text) } });
    let stamp = studio.ask(import(SHEET), "beasts.csv", "")["stamp"].take();
    let edited = studio
        .edited(FIGHT, read_table(&studio, json!({ "file": "beasts.csv" }), FIGHT)["edits"].take());
    assert_eq!(rows(&studio, &edited), ["волк sheet 4 1 50", "медведь sheet 9 2 200"]);

    assert_mentions(
        &string(&studio.problem(import("other"), "beasts.csv", "")["cause"]),
        &["another"],
    );
    assert_mentions(
        &string(&studio.problem(import(SHEET), "run.sh", "")["cause"]),
        &["neither a spreadsheet nor a spec"],
    );
    let stamps = || {
        studio.ask(json!({ "stamps": { "names": ["beasts.csv", "gone.csv"] } }), "", "")["stamps"]
            .take()
    };
    assert_eq!(stamps(), json!({ "beasts.csv": stamp, "gone.csv": null }));
    studio.write("beasts.csv", &SHEET.replace('9', "8"));
    assert_ne!(stamps()["beasts.csv"], stamp);
}
