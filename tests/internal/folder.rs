use std::collections::BTreeMap;
use std::io::Write;

use tempfile::TempDir;

use super::*;

use crate::tests::{experiment, results};

/// A checkout with one spec, `specs/x.toml`, whose reports go to `reports`.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        checkout.put("specs/x.toml", "dice = 1");
        checkout
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn put(&self, path: &str, text: &str) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    fn open(&self, source: &str) -> Result<Folder, Error> {
        Folder::open(&self.at("reports"), "x", &self.at(source))
    }

    fn write(&self, command: &str, files: &[(&str, &str)]) -> WrittenFiles {
        write(&self.open("specs/x.toml").unwrap(), command, files)
    }

    /// Every file under `reports` but the manifest, as `path=text`.
    fn contents(&self) -> Vec<String> {
        let mut found = BTreeMap::new();
        let mut pending = vec![self.at("reports")];
        while let Some(path) = pending.pop() {
            let name = path.strip_prefix(self.at("reports")).unwrap().display().to_string();
            if path.is_dir() {
                let before = pending.len();
                pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
                found.extend((pending.len() == before).then(|| (name, "(empty)".to_owned())));
            } else if !path.ends_with(manifest::FILE) && !path.ends_with(".oddsmith-lock") {
                found.insert(name.replace('\\', "/"), fs::read_to_string(path).unwrap());
            }
        }
        found.into_iter().map(|(name, text)| format!("{name}={text}")).collect()
    }
}

fn write(folder: &Folder, command: &str, files: &[(&str, &str)]) -> WrittenFiles {
    let fill = |stage: &Path| files.iter().map(|(name, text)| staged(stage, name, text)).collect();
    folder.replace(command, "Title", fill).unwrap()
}

fn staged(stage: &Path, name: &str, text: &str) -> io::Result<String> {
    create(stage, name)?.write_all(text.as_bytes()).map(|()| name.to_owned())
}

#[test]
fn our_stale_files_go_and_all_others_stay() {
    let checkout = Checkout::new();
    checkout.write("run", &[("a.csv", "1"), ("b.png", "1"), ("tables/t.md", "1")]);
    checkout.write("tune", &[("tune.csv", "1")]);
    checkout.put("reports/x/notes/mine.txt", "mine");
    checkout.write("run", &[("a.csv", "2")]);
    assert_eq!(checkout.contents(), ["x/a.csv=2", "x/notes/mine.txt=mine", "x/tune.csv=1"]);
}

#[test]
fn a_users_file_with_one_of_our_names_is_kept_under_another() {
    let checkout = Checkout::new();
    checkout.put("reports/x/report.md", "mine");
    checkout.put("reports/x/kept-report.md", "mine too");
    let written = checkout.write("run", &[("report.md", "ours")]);
    let contents = checkout.contents();
    assert!(contents.contains(&"x/report.md=ours".to_owned()));
    assert_eq!(contents.iter().filter(|file| file.contains("=mine")).count(), 2);
    assert!(written.warnings[0].say(crate::text::Language::English).contains("kept-report.md"));
}

#[test]
fn a_full_disk_leaves_the_earlier_report_and_nothing_else() {
    let checkout = Checkout::new();
    checkout.write("run", &[("a.csv", "1"), ("b.csv", "1")]);
    let failed = checkout.open("specs/x.toml").unwrap().replace("run", "Title", |stage| {
        staged(stage, "a.csv", "2")?;
        Err(io::ErrorKind::StorageFull.into())
    });
    let error = failed.unwrap_err();
    assert!(!error.is_bad_input() && error.to_string().contains("free some space"));
    assert_eq!(checkout.contents(), ["x/a.csv=1", "x/b.csv=1"]);
}

#[test]
fn the_next_run_undoes_the_moves_of_a_killed_one() {
    let checkout = Checkout::new();
    checkout.write("run", &[("a.csv", "1"), ("b.csv", "1")]);
    checkout.put("reports/x/mine.txt", "mine");
    let before = checkout.contents();
    // It stops at a file that was never staged, and nothing is undone, as after a kill.
    let new = ["a.csv", "mine.txt", "lost", "b.csv"];
    for name in ["a.csv", "mine.txt", "b.csv"] {
        checkout.put(&format!("reports/x/.oddsmith-new/files/{name}"), "2");
    }
    assert!(moves::commit(&checkout.at("reports/x"), &["a.csv", "b.csv"], &new).is_err());
    assert!(checkout.contents().contains(&"x/a.csv=2".to_owned()));
    checkout.open("specs/x.toml").unwrap();
    assert_eq!(checkout.contents(), before);
}

#[test]
fn a_move_that_fails_puts_the_old_files_back() {
    let checkout = Checkout::new();
    checkout.write("run", &[("a.csv", "1"), ("b.csv", "1")]);
    let failed = checkout.open("specs/x.toml").unwrap().replace("run", "Title", |stage| {
        Ok(vec![staged(stage, "a.csv", "2")?, "b.csv".to_owned()])
    });
    assert!(failed.unwrap_err().to_string().contains("b.csv"));
    assert_eq!(checkout.contents(), ["x/a.csv=1", "x/b.csv=1"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_old_report_stands_in_while_files_move() {
    let checkout = Checkout::new();
    checkout.write("run", &[("tables/a.csv", "1")]);
    let home = checkout.at("reports/x");
    let change = |aside: &Path| {
        fs::rename(aside.join("tables/a.csv"), aside.join("b.csv"))?;
        fs::remove_dir(aside.join("tables"))?;
        checkout.put("reports/x/saved.txt", "mine");
        fs::read_to_string(home.join("tables/a.csv"))
    };
    assert_eq!(stand_in::during(&home, &stand_in::exchange, change).unwrap(), "1");
    assert_eq!(checkout.contents(), ["x/b.csv=1", "x/saved.txt=mine"]);
}

#[test]
fn a_swap_that_overwrites_is_not_trusted_and_a_first_report_needs_none() {
    let overwrite = |a: &Path, b: &Path| fs::remove_dir_all(b).and_then(|()| fs::rename(a, b));
    let add = |home: &Path| fs::write(home.join("b.csv"), "2");
    let checkout = Checkout::new();
    let home = checkout.at("reports/x");
    checkout.put("reports/x/mine.txt", "mine");
    stand_in::during(&home, &|_, _| panic!("there is no old report"), add).unwrap();
    assert_eq!(checkout.contents(), ["x/b.csv=2", "x/mine.txt=mine"]);

    fs::remove_file(home.join("b.csv")).unwrap();
    checkout.write("run", &[("a.csv", "1")]);
    stand_in::during(&home, &overwrite, add).unwrap();
    assert_eq!(checkout.contents(), ["x/a.csv=1", "x/b.csv=2", "x/mine.txt=mine"]);
}

#[test]
fn a_folders_records_reach_nothing_outside_it() {
    let checkout = Checkout::new();
    checkout.write("run", &[("a.csv", "1")]);
    let manifest = checkout.at("reports/x").join(manifest::FILE);
    let text = fs::read_to_string(&manifest).unwrap();
    fs::write(manifest, text.replace("a.csv", "../../specs/x.toml")).unwrap();
    checkout.put("reports/x/.oddsmith-new/moves", r#"["taken", "../../specs/x.toml"]"#);
    checkout.write("run", &[]);
    assert!(checkout.at("specs/x.toml").exists());
}

#[test]
fn runs_at_once_never_mix_their_files() {
    let checkout = Checkout::new();
    std::thread::scope(|scope| {
        for text in ["1", "2", "3", "4"] {
            let checkout = &checkout;
            scope.spawn(move || {
                for _ in 0..10 {
                    checkout.write("run", &[("a", text), ("b", text)]);
                }
            });
        }
    });
    let contents = checkout.contents();
    assert_eq!(contents, [contents[0].clone(), contents[0].replace("x/a", "x/b")]);
}

#[test]
fn another_spec_with_the_same_stem_is_refused() {
    let checkout = Checkout::new();
    checkout.put("other/x.toml", "dice = 2");
    let early = checkout.open("other/x.toml").unwrap();
    checkout.write("run", &[("a.csv", "1")]);
    assert!(checkout.open("other/x.toml").unwrap_err().is_bad_input());
    assert!(early.replace("run", "Title", |_| Ok(Vec::new())).unwrap_err().is_bad_input());
    assert_eq!(checkout.contents(), ["x/a.csv=1"]);
}

#[test]
fn a_spec_keeps_its_folder_through_edits_moves_and_repeats() {
    let checkout = Checkout::new();
    checkout.write("run", &[(RUN_FILE, "{}")]);
    write(&checkout.open("reports/x/run.json").unwrap(), "run", &[(RUN_FILE, "{}")]);
    checkout.put("specs/x.toml", "dice = 2");
    write(&checkout.open("reports/../specs/x.toml").unwrap(), "run", &[]);

    let moved = Checkout::new();
    fs::rename(checkout.at("reports"), moved.at("reports")).unwrap();
    moved.write("run", &[]);
    fs::rename(moved.at("specs"), moved.at("elsewhere")).unwrap();
    write(&moved.open("elsewhere/x.toml").unwrap(), "run", &[]);
    let manifest = fs::read_to_string(moved.at("reports/x").join(manifest::FILE)).unwrap();
    assert!(!manifest.contains("elsewhere"));
}

#[test]
fn a_place_that_cannot_be_written_is_found_on_opening() {
    let checkout = Checkout::new();
    checkout.put("reports/x", "a file");
    assert!(!checkout.open("specs/x.toml").unwrap_err().is_bad_input());
    let source = checkout.at("specs/x.toml");
    assert!(Folder::open(&checkout.at("reports/x/below"), "x", &source).is_err());
    assert!(Folder::open(&checkout.at("reports"), "..", &source).unwrap_err().is_bad_input());
}

#[cfg(unix)]
#[test]
fn links_stay_links() {
    use std::os::unix::fs::symlink;
    let checkout = Checkout::new();
    checkout.put("site/page.txt", "mine");
    fs::create_dir(checkout.at("reports")).unwrap();
    symlink(checkout.at("site"), checkout.at("reports/x")).unwrap();
    symlink(checkout.at("specs"), checkout.at("site/specs")).unwrap();
    checkout.write("run", &[("a.csv", "1")]);
    assert!(checkout.at("reports/x").is_symlink() && checkout.at("site/specs").is_symlink());
    assert!(checkout.at("site/a.csv").exists() && checkout.at("specs/x.toml").exists());
}

#[test]
fn an_index_links_each_report_and_spares_the_users_own() {
    let spec = "kind = 'pool'\ndice = 3";
    let (out, report) =
        (TempDir::new().unwrap(), report::run(&experiment(spec), &results(spec).into()));
    let folder = Folder::open(out.path(), "a b", "x.toml".as_ref()).unwrap();
    let written = folder.write("run", &report, "md".parse().unwrap()).unwrap();
    let entries = [IndexEntry::new(&report, "a b", &written.files), IndexEntry::failed("broken")];
    fs::write(out.path().join("index.html"), "mine").unwrap();
    for _ in 0..2 {
        let page = write_index(out.path(), &entries, Formats::default()).unwrap();
        assert_eq!(page, out.path().join("oddsmith-index.html"));
    }
    assert_eq!(fs::read_to_string(out.path().join("index.html")).unwrap(), "mine");
    let index = fs::read_to_string(out.path().join("index.md")).unwrap();
    assert!(index.contains("](a%20b/report.md)") && index.contains("## broken"));
}
