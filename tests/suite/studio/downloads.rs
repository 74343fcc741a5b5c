//! What the studio downloads is what the command line writes, byte for byte.

use std::fs;
use std::path::Path;

use oddsmith::studio::DownloadedFile;
use serde_json::{Value, json};

use super::server::Server;
use super::{Asked, FIGHT, Studio, items, string};
use crate::support::{Scratch, assert_mentions};

fn download(studio: &Studio, wanted: Value) -> Option<DownloadedFile> {
    studio.session.download(&serde_json::from_value(wanted).unwrap()).unwrap()
}

fn names_in(folder: &Path, prefix: &str) -> Vec<String> {
    let names = |entry: fs::DirEntry| match entry.file_name().into_string().unwrap() {
        name if name.starts_with('.') => Vec::new(),
        name if entry.path().is_dir() => names_in(&entry.path(), &format!("{prefix}{name}/")),
        name => vec![format!("{prefix}{name}")],
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(names).collect()
}

/// Both the whole report and each chart and table. `tool` is null for the answer.
#[track_caller]
fn assert_same_files(text: &str, command: &[&str], tool: Value) {
    let (scratch, studio) = (Scratch::with("fight.toml", text), Studio::start());
    scratch.succeed(&[&command[..1], &["fight.toml"], &command[1..]].concat());
    let folder = scratch.path("reports/fight");
    let screen = if tool.is_null() { studio.answer(text) } else { studio.tool(tool, text) };

    let mut written = names_in(&folder, "");
    let mut offered: Vec<_> = items(&screen["files"]).iter().map(string).collect();
    written.sort();
    offered.sort();
    assert_eq!(offered, written);
    assert!(written.iter().any(|name| name.ends_with(".html")), "{written:?}");

    let id = &screen["id"];
    let mut wanted =
        Vec::from_iter(offered.iter().map(|name| json!({ "screen": id, "name": name })));
    for export in items(&screen["blocks"]).iter().filter_map(|block| block.get("export")) {
        let one = |format| json!({ "screen": id, "place": export["place"], "format": format });
        wanted.extend(items(&export["formats"]).iter().map(one));
    }
    assert!(wanted.len() > offered.len());
    for wanted in wanted {
        let DownloadedFile { name, bytes } = download(&studio, wanted).unwrap();
        let file = fs::read(folder.join(&name)).unwrap_or_else(|_| panic!("no {name} is written"));
        assert!(bytes == file, "{name} differs");
    }
}

fn fight(more: &str) -> String {
    FIGHT.replace("trials = 200000", &format!("trials = 5000\n{more}"))
}

#[test]
fn of_a_run() {
    let claimed =
        "stat_blocks = true\nsweep.foes.thug.hp = '2..3'\nclaim = { expect = 'win < 99%' }";
    assert_same_files(&fight(claimed), &["run"], Value::Null);
}

#[test]
fn of_tuning() {
    let (vary, goal) = ("foes.thug.count=1..5", "win = 5%");
    let tool = json!({ "tune": { "vary": [vary], "goal": goal } });
    assert_same_files(
        &fight("appendix = true\nbands = true"),
        &["tune", "--vary", vary, "--goal", goal],
        tool,
    );
}

#[test]
fn of_weighing() {
    assert_same_files(&fight("language = 'ru'"), &["weigh"], json!({ "weigh": {} }));
}

#[test]
fn of_ratings() {
    let monsters = "presets.rat.preset = 'casual'\npresets.ogre = { preset = 'dangerous', hp = 9 }";
    assert_same_files(&fight(monsters), &["rate"], json!({ "rate": {} }));
}

#[test]
fn the_server_sends_a_file_under_its_name_and_no_other() {
    let (server, text) = (Server::start(), fight(""));
    let id = server.answer(&text)["id"].as_u64().unwrap();
    let get = |screen: u64, name: &str| {
        server.post("download", &json!({ "screen": screen, "name": name }).to_string())
    };
    let page = get(id, "report.html");
    assert_mentions(&page.head, &["attachment; filename*=UTF-8''report.html"]);
    server.scratch.write("fight.toml", &text);
    server.scratch.succeed(&["run", "fight.toml"]);
    assert!(page.text() == server.scratch.read("reports/fight/report.html"));
    for (screen, name) in [(id + 1, "report.html"), (id, "fight.toml"), (id, "../fight.toml")] {
        assert_eq!(get(screen, name).status, 404, "{screen} {name}");
    }
}
