//! What there is to open: the user's specs, the starters and the shipped experiments.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};

use super::files;
use crate::games;
use crate::order::Order;
use crate::spec::{Document, Fence, kinds};
use crate::text::{self, Language, Mistake, text};

/// Folders within each other that are searched, and the most specs and files that are looked at.
const DEPTH: usize = 3;
const MOST_SPECS: usize = 300;
const MOST_FILES: usize = 20_000;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    Own,
    Starter,
    Shipped,
}

pub fn list(fence: &Fence, language: Language) -> Value {
    let card = |name: &str, text: &str| {
        let document = Document::unsaved(text, Path::new(name), fence, games::ALL);
        let (all, named) = (kinds(games::ALL), document.stated("kind"));
        let kind = named.and_then(|own| text::find(&own, all.iter().map(|kind| kind.name)));
        // A broken spec is listed, so that it can be mended. Another program's TOML is not.
        (kind.is_some() || !document.is_readable()).then(|| {
            let kind = kind.map(|at| all[at].label.say(language));
            json!({ "name": name, "title": document.stated("title"), "kind": kind })
        })
    };
    let cards = |specs: Vec<(String, &str)>| -> Value {
        specs.iter().filter_map(|(name, text)| card(name, text)).collect()
    };
    let (names, is_whole) = own_names();
    let own = names.iter().filter_map(|name| {
        fence.admit(Path::new(name)).ok()?;
        files::open(name, fence)
            .map_or_else(|_| Some(json!({ "name": name })), |own| card(name, &own.0))
    });
    json!({
        "folder": fence.folder().to_string_lossy(),
        "own": own.collect::<Value>(),
        "isWhole": is_whole,
        "starter": cards(starters()),
        "shipped": cards(shipped()),
    })
}

pub fn open(source: Source, name: &str, fence: &Fence) -> Result<Value, Mistake> {
    let specs = match source {
        Source::Own => {
            return files::open(name, fence)
                .map(|(text, stamp)| json!({ "text": text, "stamp": stamp }));
        }
        Source::Starter => starters(),
        Source::Shipped => shipped(),
    };
    let names: Vec<_> = specs.iter().map(|own| &own.0).collect();
    let found = specs.iter().find(|own| own.0 == name);
    let (_, text) = found.ok_or_else(|| Mistake::unknown(text!("unknown spec"), name, &names))?;
    Ok(json!({ "text": text, "stamp": null }))
}

fn starters() -> Vec<(String, &'static str)> {
    kinds(games::ALL).iter().map(|kind| (format!("{}.toml", kind.name), kind.starter)).collect()
}

fn shipped() -> Vec<(String, &'static str)> {
    let files = SHIPPED.files().chain(SHIPPED.dirs().flat_map(Dir::files));
    let specs = files.filter(|own| files::is_spec(own.path()));
    specs
        .filter_map(|own| {
            Some((own.path().file_name()?.to_str()?.to_owned(), own.contents_utf8()?))
        })
        .collect()
}

/// The nearest first, and whether they are all. Hidden folders and links to folders are left out.
fn own_names() -> (Vec<String>, bool) {
    let (mut names, mut seen) = (Vec::new(), 0);
    let mut folders = VecDeque::from([(String::new(), 0)]);
    while let Some((folder, depth)) = folders.pop_front() {
        let entries = PathBuf::from(".").join(&folder).read_dir().into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.take(MOST_FILES).collect();
        entries.order_by_key(std::fs::DirEntry::file_name);
        for entry in entries {
            seen += 1;
            if seen >= MOST_FILES || names.len() == MOST_SPECS {
                return (names, false);
            }
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|own| !own.starts_with('.')) else { continue };
            if !entry.file_type().is_ok_and(|own| own.is_dir()) {
                names.extend(files::is_spec(Path::new(name)).then(|| format!("{folder}{name}")));
            } else if depth < DEPTH {
                folders.push_back((format!("{folder}{name}/"), depth + 1));
            }
        }
    }
    (names, true)
}
