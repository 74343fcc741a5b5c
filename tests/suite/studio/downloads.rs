//! What the studio downloads is what the command line writes, byte for byte.

use std::fs;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::server::Server;
use super::{Asked, FIGHT, Studio, items, string};
use crate::support::Scratch;

fn download(host: &impl Asked, study: &Value, file: Value, text: &str) -> (String, Vec<u8>) {
    let file = host.ask(json!({ "study": { "study": study, "file": file } }), "fight.toml", text);
    (string(&file["name"]), BASE64_STANDARD.decode(string(&file["bytes"])).unwrap())
}

fn names_in(folder: &Path, prefix: &str) -> Vec<String> {
    let names = |entry: fs::DirEntry| match entry.file_name().into_string().unwrap() {
        name if name.starts_with('.') => Vec::new(),
        name if entry.path().is_dir() => names_in(&entry.path(), &format!("{prefix}{name}/")),
        name => vec![format!("{prefix}{name}")],
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(names).collect()
}

/// Both the whole report and each chart and table.
#[track_caller]
fn assert_same_files(text: &str, command: &[&str], study: Value) {
    let (scratch, studio) = (Scratch::with("fight.toml", text), Studio::start());
    scratch.succeed(&[&command[..1], &["fight.toml"], &command[1..]].concat());
    let folder = scratch.path("reports/fight");
    let screen = studio.study(study.clone(), text);

    let mut written = names_in(&folder, "");
    let mut offered: Vec<_> = items(&screen["files"]).iter().map(string).collect();
    written.sort();
    offered.sort();
    assert_eq!(offered, written);
    assert!(written.iter().any(|name| name.ends_with(".html")), "{written:?}");

    let mut wanted = Vec::from_iter(offered.iter().map(|name| json!({ "named": name })));
    for export in items(&screen["blocks"]).iter().filter_map(|block| block.get("export")) {
        let one = |format| json!({ "block": { "place": export["place"], "format": format } });
        wanted.extend(items(&export["formats"]).iter().map(one));
    }
    assert!(wanted.len() > offered.len());
    for wanted in wanted {
        let (name, bytes) = download(&studio, &study, wanted, text);
        let file = fs::read(folder.join(&name)).unwrap_or_else(|_| panic!("no {name} is written"));
        assert!(bytes == file, "{name} differs");
    }
    let mut zip =
        zip::ZipArchive::new(Cursor::new(download(&studio, &study, json!("all"), text).1)).unwrap();
    assert_eq!(zip.len(), written.len());
    for name in written {
        let bytes: Vec<_> =
            BufReader::new(zip.by_name(&name).unwrap()).bytes().map(Result::unwrap).collect();
        assert!(bytes == fs::read(folder.join(&name)).unwrap(), "{name} differs in the zip");
    }
}

fn fight(more: &str) -> String {
    FIGHT.replace("trials = 200000", &format!("trials = 5000\n{more}"))
}

#[test]
fn of_a_run() {
    let claimed =
        "stat_blocks = true\nsweep.foes.thug.hp = '2..3'\nclaim = { expect = 'win < 99%' }";
    assert_same_files(&fight(claimed), &["run"], json!({ "answer": {} }));
}

#[test]
fn of_tuning() {
    let (vary, goal) = ("foes.thug.count=1..5", "win = 5%");
    let tool = json!({ "tune": { "place": {}, "vary": [vary], "goal": goal } });
    assert_same_files(
        &fight("appendix = true\nbands = true"),
        &["tune", "--vary", vary, "--goal", goal],
        tool,
    );
}

#[test]
fn of_weighing() {
    assert_same_files(&fight("language = 'ru'"), &["weigh"], json!({ "weigh": { "place": {} } }));
}

#[test]
fn of_ratings() {
    let monsters = "presets.rat.preset = 'casual'\npresets.ogre = { preset = 'dangerous', hp = 9 }";
    assert_same_files(&fight(monsters), &["rate"], json!({ "rate": {} }));
}

#[test]
fn a_file_is_made_again_after_a_restart_and_only_a_reports_own_are_given() {
    let (server, text) = (Server::start(), fight(""));
    let (name, bytes) =
        download(&server, &json!({ "answer": {} }), json!({ "named": "report.html" }), &text);
    server.scratch.write("fight.toml", &text);
    server.scratch.succeed(&["run", "fight.toml"]);
    assert!(bytes == server.scratch.read(&format!("reports/fight/{name}")).as_bytes());
    for name in ["fight.toml", "../fight.toml"] {
        let task = json!({ "study": { "study": { "answer": {} }, "file": { "named": name } } });
        server.problem(task, "fight.toml", &text);
    }
}
