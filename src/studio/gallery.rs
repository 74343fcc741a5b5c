//! What there is to open: the user's specs, the starters and the shipped experiments.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::saving::{self, Opened};
use crate::engine::Monitor;
use crate::games;
use crate::order::Order;
use crate::spec::{
    Experiment, Files, FolderEntry, LoadedSpec, MemoryFiles, Options, Rated, is_spec, kinds,
};
use crate::text::{self, Language, Mistake, text};

/// Folders within each other that are searched, and the most specs and files that are looked at.
const DEPTH: usize = 3;
const MOST_SPECS: usize = 300;
const MOST_FILES: usize = 20_000;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");

/// These names are in the page's addresses, and in the keys of its drafts.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    #[serde(rename = "own")]
    User,
    Starter,
    Shipped,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Gallery {
    folder: String,
    #[serde(rename = "own")]
    user: Vec<SpecCard>,
    /// Those are all of the user's.
    is_whole: bool,
    starter: Vec<SpecCard>,
    shipped: Vec<SpecCard>,
}

#[derive(Serialize)]
struct SpecCard {
    name: String,
    title: Option<String>,
    /// None if the spec is broken.
    kind: Option<String>,
}

pub fn list(folder: &str, files: &dyn Files, language: Language) -> Gallery {
    let card = |name: String, text: &str| {
        let spec = LoadedSpec::read(Path::new(&name), Some(text), files, games::ALL);
        let (all, named) = (kinds(games::ALL), spec.stated("kind"));
        let kind = named.and_then(|named| text::find(&named, all.iter().map(|kind| kind.name)));
        let kind = kind.map(|at| all[at].label.say(language));
        // A broken spec is listed, so that it can be mended. Another program's TOML is not.
        let is_listed = kind.is_some() || !spec.is_readable();
        is_listed.then(|| SpecCard { name, title: spec.stated("title"), kind })
    };
    let cards = |specs: Vec<_>| specs.into_iter().filter_map(|(name, text)| card(name, text));
    let (names, is_whole) = user_names(files);
    let user = names.into_iter().filter_map(|name| {
        files.resolve(Path::new(&name))?;
        match saving::open(&name, files) {
            Ok(opened) => card(name, &opened.text),
            Err(_) => Some(SpecCard { name, title: None, kind: None }),
        }
    });
    let (starter, shipped) = (cards(starters()).collect(), cards(shipped()).collect());
    Gallery { folder: folder.to_owned(), user: user.collect(), is_whole, starter, shipped }
}

pub fn open(origin: Origin, name: &str, files: &dyn Files) -> Result<Opened, Mistake> {
    let (names, texts): (Vec<_>, Vec<_>) = match origin {
        Origin::User => return saving::open(name, files),
        Origin::Starter => starters().into_iter().unzip(),
        Origin::Shipped => shipped().into_iter().unzip(),
    };
    let at = names.iter().position(|known| known == name);
    let at = at.ok_or_else(|| Mistake::unknown(text!("unknown spec"), name, &names))?;
    Ok(Opened { text: texts[at].to_owned(), stamp: None })
}

fn starters() -> Vec<(String, &'static str)> {
    kinds(games::ALL).iter().map(|kind| (format!("{}.toml", kind.name), kind.starter)).collect()
}

fn shipped() -> Vec<(String, &'static str)> {
    static ALL: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
        let (all, beside) =
            (SHIPPED.files().chain(SHIPPED.dirs().flat_map(Dir::files)), MemoryFiles::default());
        let all: Vec<_> =
            all.filter(|file| beside.write(file.path(), file.contents(), true).is_ok()).collect();
        let specs = all.iter().filter(|file| is_spec(file.path())).filter_map(|file| {
            let spec = LoadedSpec::read(file.path(), None, &beside, games::ALL);
            let text = match spec.files.len() {
                1 => file.contents_utf8()?.to_owned(),
                // The user's folder lacks the files that it includes, so they are written in.
                _ => {
                    let options = Options { rated: Rated::IfUnopposed, ..Options::new() };
                    Experiment::followed(spec, games::ALL, &options, &Monitor::default())
                        .ok()?
                        .resolved
                }
            };
            Some((file.path().file_name()?.to_str()?.to_owned(), text))
        });
        specs.collect()
    });
    ALL.iter().map(|(name, text)| (name.clone(), &**text)).collect()
}

/// The nearest first, and whether they are all. Hidden folders and links to folders are left out.
fn user_names(files: &dyn Files) -> (Vec<String>, bool) {
    let (mut names, mut seen) = (Vec::new(), 0);
    let mut folders = VecDeque::from([(String::new(), 0)]);
    while let Some((folder, depth)) = folders.pop_front() {
        let mut entries: Vec<_> = files.list(Path::new(&folder)).take(MOST_FILES).collect();
        entries.order_by_key(|entry| entry.name.clone());
        for FolderEntry { name, is_folder } in entries {
            seen += 1;
            if seen >= MOST_FILES || names.len() == MOST_SPECS {
                return (names, false);
            }
            if name.starts_with('.') {
                continue;
            }
            if !is_folder {
                names.extend(is_spec(Path::new(&name)).then(|| format!("{folder}{name}")));
            } else if depth < DEPTH {
                folders.push_back((format!("{folder}{name}/"), depth + 1));
            }
        }
    }
    (names, true)
}
