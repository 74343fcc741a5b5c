//! A project as a zip.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Asked, FIGHT, Studio, string};
use crate::support::shipped;

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unpack(zip: &[u8]) -> Value {
    json!({ "unpack": { "bytes": BASE64_STANDARD.encode(zip) } })
}

fn pack(is_whole: bool) -> Value {
    json!({ "pack": { "title": "Marsh: book 2", "isWhole": is_whole } })
}

fn empty() -> Studio {
    let studio = Studio::start();
    studio.files.all().clear();
    studio
}

#[test]
fn a_zip_holds_unsaved_text_and_includes_and_replaces_nothing() {
    let studio = Studio::start();
    studio.write("parts/rats.csv", "name,hp\nrat,2\n");
    studio.write("other.toml", "kind = \"pool\"\n");
    studio.write("reports/other/tactics.toml", "[set]\n");
    studio.write("diary.txt", "private");
    let text = format!("include = \"parts/rats.csv\"\n{FIGHT}");
    let whole = studio.ask(pack(true), "fight.toml", &text);
    assert_eq!(whole["files"], json!(["fight.toml", "other.toml", "parts/rats.csv"]));
    let alone = studio.ask(pack(false), "fight.toml", &text);
    assert_eq!(alone["files"], json!(["fight.toml", "parts/rats.csv"]));

    for folder in ["Marsh  book 2/", "Marsh  book 2-2/"] {
        let taken = studio.ask(json!({ "unpack": { "bytes": alone["bytes"] } }), "a.zip", "");
        assert_eq!(string(&taken["open"]), format!("{folder}fight.toml"));
        assert_eq!(studio.read(&format!("{folder}fight.toml")), text);
        assert_eq!(studio.read(&format!("{folder}parts/rats.csv")), "name,hp\nrat,2\n");
    }
    assert_eq!(studio.read("fight.toml"), FIGHT);
}

#[test]
fn whatever_is_saved_or_included_comes_out_of_the_zip() {
    let studio = Studio::start();
    let others = [".parts/a.toml", "reports/fight/tactics.toml", "a/b/c/d/e/deep.toml"];
    others.iter().for_each(|name| studio.write(name, ""));
    let text = format!("include = {:?}\n{FIGHT}", &others[..2]);
    let (zip, reader) = (studio.ask(pack(true), "fight.toml", &text), empty());
    reader.ask(json!({ "unpack": { "bytes": zip["bytes"] } }), "", "");
    assert!(reader.files.all().keys().eq(studio.files.all().keys()));

    for name in ["who wins?.toml", ".hidden.toml", "reports/mine.toml", "Fight.toml"] {
        let problem = studio.problem(json!({ "save": { "stamp": null } }), name, FIGHT);
        assert!(string(&problem["cause"]).starts_with(&format!("`{name}` ")), "{name}");
    }
}

#[test]
fn a_project_of_format_1_opens_whole() {
    let zip = std::fs::read(shipped("tests/compat/projects/heath.zip")).unwrap();
    let studio = empty();
    let taken = studio.ask(unpack(&zip), "heath.zip", "");
    assert_eq!((&taken["title"], &taken["open"]), (&json!("Пустошь"), &json!("csv.toml")));
    for (path, bytes) in studio.files.all().iter() {
        assert_eq!(*bytes, std::fs::read(shipped("tests/compat/sheets").join(path)).unwrap());
    }
    assert_eq!(studio.files.all().len(), 3);
}

#[test]
fn a_folder_that_was_zipped_by_hand_opens_as_it_is() {
    let files = ["__MACOSX/x/._a.toml", "x/.DS_Store", "x/map.png", "x\\@@@@.toml"];
    let mut zip = zip_of(&files.map(|name| (name, FIGHT.as_bytes())));
    // Explorer writes names in the code page of DOS.
    let name = encoding_rs::IBM866.encode("орки").0;
    while let Some(at) = zip.windows(name.len()).position(|it| it == b"@@@@") {
        zip[at..at + name.len()].copy_from_slice(&name);
    }
    let studio = empty();
    let taken = studio.ask(unpack(&zip), "Моя игра.zip", "");
    assert_eq!((&taken["title"], &taken["leftOut"]), (&json!("Моя игра"), &json!(["map.png"])));
    assert_eq!(taken["open"], "орки.toml");
    assert_eq!(studio.read("орки.toml"), FIGHT);
}

#[test]
fn a_zip_that_is_no_sound_project_is_refused_and_writes_nothing() {
    let fight = ("a.toml", FIGHT.as_bytes());
    let whole = zip_of(&[fight]);
    let many: Vec<_> = (0..301).map(|nth| format!("{nth}.toml")).collect();
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (zip_of(&[fight, ("../b.toml", b"")]), "can't be the name"),
        (zip_of(&[("../b.toml", b"")]), "can't be the name"),
        (zip_of(&[("/b.toml", b"")]), "can't be the name"),
        (zip_of(&[fight, ("c:/b.toml", b"")]), "can't be the name"),
        (zip_of(&[fight, ("A.toml", b"")]), "only in its capitals"),
        (zip_of(&[("a.txt", b"")]), "no spec"),
        (zip_of(&[fight, ("oddsmith.json", br#"{"format":2,"title":[]}"#)]), "newer oddsmith"),
        (zip_of(&[fight, ("b.csv", &vec![b' '; 16 << 20])]), "16 MB"),
        (zip_of(&Vec::from_iter(many.iter().map(|name| (&**name, &b""[..])))), "300 files"),
    ];
    for (zip, cause) in cases {
        let studio = empty();
        let problem = string(&studio.problem(unpack(&zip), "a.zip", "")["cause"]);
        assert!(problem.contains(cause), "{cause}: {problem}");
        assert!(studio.files.all().is_empty());
    }
}
