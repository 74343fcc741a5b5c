//! What the studio reads and writes.

use std::fs;

use serde_json::{Value, json};

use super::server::Server;
use super::{Asked, FIGHT, Studio, answer, items, string};
use crate::support::assert_mentions;

fn open() -> Value {
    json!({ "open": { "source": "own" } })
}

fn save(stamp: &Value) -> Value {
    json!({ "save": { "stamp": stamp } })
}

fn user_names(studio: &impl Asked) -> Vec<String> {
    let gallery = studio.ask(json!({ "gallery": {} }), "", "");
    items(&gallery["own"]).iter().map(|card| string(&card["name"])).collect()
}

#[test]
fn the_gallery_lists_specs_even_if_broken_and_no_other_files() {
    let (studio, server) = (Studio::start(), Server::start());
    for (name, text) in [
        ("глава 2/бой.toml", FIGHT),
        ("глава 2/другой.toml", FIGHT),
        ("broken.toml", "kind = "),
        ("Cargo.toml", "[package]\nname = 'other'"),
        (".hidden/x.toml", FIGHT),
    ] {
        studio.write(name, text);
        server.scratch.write(&format!("in/{name}"), text);
    }
    for names in [user_names(&studio), user_names(&server)] {
        assert_eq!(names, ["broken.toml", "fight.toml", "глава 2/бой.toml", "глава 2/другой.toml"]);
    }
}

#[test]
fn a_save_never_overwrites_a_change_made_elsewhere() {
    let studio = Server::start();
    let opened = studio.ask(open(), "fight.toml", "");
    assert_eq!(opened["text"], FIGHT);
    let saved = studio.ask(save(&opened["stamp"]), "fight.toml", "# mine");
    assert_eq!(studio.scratch.read("in/fight.toml"), "# mine");

    studio.scratch.write("in/fight.toml", "# hers");
    for stamp in [&saved["stamp"], &opened["stamp"], &Value::Null] {
        assert!(studio.ask(save(stamp), "fight.toml", "# again")["stamp"].is_null());
    }
    assert_eq!(studio.scratch.read("in/fight.toml"), "# hers");
    assert_eq!(fs::read_dir(studio.scratch.path("in")).unwrap().count(), 1);
}

#[test]
fn a_file_from_notepad_keeps_its_line_ends() {
    let studio = Studio::start();
    let windows = FIGHT.replace('\n', "\r\n");
    studio.write("fight.toml", &format!("\u{feff}{windows}"));
    let opened = studio.ask(open(), "fight.toml", "");
    assert_eq!(opened["text"], FIGHT);
    studio.ask(save(&opened["stamp"]), "fight.toml", FIGHT);
    assert_eq!(studio.read("fight.toml"), windows);
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_whole_and_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let studio = Server::start();
    let path = studio.scratch.path("in/fight.toml");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let reader = fs::File::open(&path).unwrap();
    studio.ask(save(&studio.ask(open(), "fight.toml", "")["stamp"]), "fight.toml", "# new");
    assert_eq!(std::io::read_to_string(reader).unwrap(), FIGHT);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn only_specs_are_opened_or_saved() {
    let studio = Studio::start();
    studio.write("notes.txt", "private");
    for task in [open(), save(&Value::Null)] {
        assert_mentions(&string(&studio.problem(task, "notes.txt", "")["cause"]), &["not a spec"]);
    }
}

#[test]
fn no_name_include_or_link_leads_out_of_the_folder() {
    let studio = Server::start();
    let outside = studio.scratch.path("outside.toml");
    studio.scratch.write("outside.toml", "[presets.secret]\nhp = 3");
    let mut names = Vec::from(["../outside.toml", "../new.toml"]);
    names.push(outside.to_str().unwrap());
    #[cfg(unix)]
    for (target, link, name) in [
        ("../outside.toml", "in/link.toml", "link.toml"),
        ("..", "in/up", "up/outside.toml"),
        ("../new.toml", "in/dangling.toml", "dangling.toml"),
    ] {
        std::os::unix::fs::symlink(target, studio.scratch.path(link)).unwrap();
        names.push(name);
    }
    let including = |name| format!("include = '{name}'\n{FIGHT}");
    for name in names {
        studio.scratch.write("in/between.toml", format!("include = '{name}'"));
        for problem in [
            studio.problem(open(), name, ""),
            studio.problem(save(&Value::Null), name, FIGHT),
            studio.problem(answer(), "fight.toml", &including(name)),
            studio.problem(answer(), "fight.toml", &including("between.toml")),
        ] {
            assert_mentions(&string(&problem["cause"]), &["studio's folder"]);
        }
        let form = studio.ask(json!({ "form": { "opened": [] } }), "fight.toml", &including(name));
        assert!(!form.to_string().contains("secret"));
    }
    assert_eq!(user_names(&studio), ["between.toml", "fight.toml"]);
    assert!(!studio.scratch.path("new.toml").exists());

    fs::copy(&outside, studio.scratch.path("in/inside.toml")).unwrap();
    let form =
        studio.ask(json!({ "form": { "opened": [] } }), "fight.toml", &including("inside.toml"));
    assert!(form.to_string().contains("secret"));
}

#[test]
fn files_in_memory_are_included_as_those_on_a_disk_are() {
    let studio = Studio::start();
    studio.write("shared/monsters.toml", "include = '../fight.toml'\npresets.ogre.hp = 31");
    let including = |name: &str| format!("include = '{name}'");
    let problem = |name| studio.problem(answer(), "book/x.toml", &including(name));
    let text = including("../shared/./monsters.toml");
    let screen = studio.ask(answer(), "book/x.toml", &text);
    assert_mentions(&string(&screen["resolved"]), &["31", "thug"]);

    assert_mentions(&problem("../shared/monster.toml").to_string(), &["monsters.toml`?"]);
    for outside in ["../../fight.toml", "/fight.toml"] {
        assert_mentions(&string(&problem(outside)["cause"]), &["studio's folder"]);
    }
    studio.write("fight.toml", &including("shared/monsters.toml"));
    assert_mentions(&string(&problem("../fight.toml")["cause"]), &["includes itself"]);
}
