//! What there is to open: the user's specs, the starters and the shipped experiments.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use serde::{Deserialize, Serialize};

use super::cookbook::cookbook;
use super::drafts::file_name;
use super::edit::localise;
use super::messages::LabelledValue;
use super::saving::{self, Opened};
use crate::engine::Monitor;
use crate::games;
use crate::order::Order;
use crate::spec::repertoire::SMART;
use crate::spec::{
    Experiment, Files, FolderEntry, LoadedSpec, MemoryFiles, OpeningQuestion, Options,
    QuestionStarter, Rated, SheetFormat, is_spec, kinds,
};
use crate::study::Error;
use crate::text::{self, Language, Mistake, text};

/// Folders within each other that are searched, and the most specs and files that are looked at.
const DEPTH: usize = 3;
pub const MOST_SPECS: usize = 300;
const MOST_FILES: usize = 20_000;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/experiments");
static BESIDE: LazyLock<MemoryFiles> = LazyLock::new(|| {
    let files = MemoryFiles::default();
    files.all().extend(shipped_files().map(|file| (file.path().into(), file.contents().into())));
    files
});

/// These names are in the page's addresses, and in the keys of its drafts.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Origin {
    #[serde(rename = "own")]
    User,
    Starter,
    Shipped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Gallery {
    folder: String,
    #[serde(rename = "own")]
    user: Vec<SpecCard>,
    /// The folder's spreadsheets.
    sheets: Vec<String>,
    /// Those are all of the user's.
    is_whole: bool,
    questions: Vec<QuestionCard>,
    starter: Vec<SpecCard>,
    shipped: Vec<SpecCard>,
    /// Formulas, each with what it is.
    cookbook: Vec<LabelledValue>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SpecCard {
    name: String,
    title: Option<String>,
    description: Option<String>,
    /// None if the spec is broken.
    kind: Option<String>,
    /// It searches for tactics.
    is_slow: bool,
    includes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct QuestionCard {
    question: OpeningQuestion,
    /// That of its starter.
    name: String,
    game: String,
}

pub fn list(folder: &str, files: &dyn Files, language: Language) -> Gallery {
    let card_of = |name: String, spec: LoadedSpec| {
        let (all, named) = (kinds(games::ALL), spec.stated("kind"));
        let kind = named.and_then(|named| text::find(&named, all.iter().map(|kind| kind.name)));
        let kind = kind.map(|at| all[at].label.say(language));
        // A broken spec is listed, so that it can be mended. Another program's TOML is not.
        (kind.is_some() || !spec.is_readable()).then(|| SpecCard {
            name,
            title: spec.stated("title"),
            description: spec.stated("description"),
            kind,
            is_slow: spec.mentions(SMART),
            includes: spec.files.iter().map(file_name).collect(),
        })
    };
    let card = |name: String, text: &str| {
        let spec = LoadedSpec::read(Path::new(&name), Some(text), files, games::ALL);
        card_of(name, spec)
    };
    let starter = |(name, text)| card(name, &localise(text, language));
    let example = |(name, file): (String, &File)| {
        let text = localise(file.contents_utf8()?, language);
        card_of(name, LoadedSpec::read(file.path(), Some(&text), &*BESIDE, games::ALL))
    };
    let (names, is_whole) = user_names(files, DEPTH);
    let (specs, sheets): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| is_spec(name.as_ref()));
    let user = specs.into_iter().filter_map(|name| match saving::open(&name, files) {
        Ok(opened) => card(name, &opened.text),
        Err(_) => Some(SpecCard { name, ..SpecCard::default() }),
    });
    let question = |starter: &QuestionStarter| QuestionCard {
        question: starter.question,
        name: format!("{}.toml", starter.name),
        game: starter.game.say(language),
    };
    Gallery {
        folder: folder.to_owned(),
        user: user.collect(),
        sheets,
        is_whole,
        questions: questions().map(question).collect(),
        starter: starters().into_iter().filter_map(starter).collect(),
        shipped: shipped().filter_map(example).collect(),
        cookbook: cookbook(language),
    }
}

pub fn open(
    origin: Origin,
    name: &str,
    files: &dyn Files,
    language: Language,
) -> Result<Opened, Error> {
    let asked = questions().map(|starter| (format!("{}.toml", starter.name), starter.text));
    let text = match origin {
        Origin::User => return Ok(saving::open(name, files)?),
        Origin::Starter => named(name, starters().into_iter().chain(asked))?.to_owned(),
        Origin::Shipped => self_contained(named(name, shipped())?)?,
    };
    Ok(Opened { text: localise(&text, language), stamp: None })
}

fn named<T: Copy>(name: &str, all: impl Iterator<Item = (String, T)>) -> Result<T, Mistake> {
    let (names, all): (Vec<_>, Vec<_>) = all.unzip();
    let at = names.iter().position(|known| known == name);
    Ok(all[at.ok_or_else(|| Mistake::unknown(text!("unknown spec"), name, &names))?])
}

pub fn specs_including(file: &str, files: &dyn Files) -> Vec<String> {
    let includes_it = |name: &String| {
        let spec = LoadedSpec::read(Path::new(name), None, files, games::ALL);
        spec.stated("kind").is_some() && spec.files.iter().skip(1).any(|it| file_name(it) == file)
    };
    user_names(files, DEPTH)
        .0
        .into_iter()
        .filter(|name| is_spec(name.as_ref()))
        .filter(includes_it)
        .collect()
}

fn questions() -> impl Iterator<Item = &'static QuestionStarter> {
    games::ALL.iter().flat_map(|game| game.questions())
}

fn starters() -> Vec<(String, &'static str)> {
    kinds(games::ALL).iter().map(|kind| (format!("{}.toml", kind.name), kind.starter)).collect()
}

fn shipped_files() -> impl Iterator<Item = &'static File<'static>> {
    SHIPPED.files().chain(SHIPPED.dirs().flat_map(Dir::files))
}

/// Each by its name without its folder.
fn shipped() -> impl Iterator<Item = (String, &'static File<'static>)> {
    let specs = shipped_files().filter(|file| is_spec(file.path()));
    specs.filter_map(|file| Some((file.path().file_name()?.to_str()?.to_owned(), file)))
}

/// The user's folder lacks the files that it includes, so they are written in.
fn self_contained(file: &File) -> Result<String, Error> {
    let spec = LoadedSpec::read(file.path(), None, &*BESIDE, games::ALL);
    if spec.files.len() == 1 {
        return Ok(String::from_utf8_lossy(file.contents()).into_owned());
    }
    let options = Options { rated: Rated::IfUnopposed, ..Options::new() };
    Ok(Experiment::followed(spec, games::ALL, &options, &Monitor::default())?.resolved)
}

/// A spec or a spreadsheet, and not the table of a report.
fn is_project_file(name: &str) -> bool {
    let is_sheet = SheetFormat::of(name.as_ref()).is_some() && !name.starts_with("reports/");
    is_spec(name.as_ref()) || is_sheet
}

/// The nearest first, and whether they are all. Hidden folders and links to folders are left out.
pub fn user_names(files: &dyn Files, deepest: usize) -> (Vec<String>, bool) {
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
                let path = format!("{folder}{name}");
                let is_ours = is_project_file(&path);
                names.extend((is_ours && files.resolve(path.as_ref()).is_some()).then_some(path));
            } else if depth < deepest {
                folders.push_back((format!("{folder}{name}/"), depth + 1));
            }
        }
    }
    (names, true)
}
