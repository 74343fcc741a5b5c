//! The keys that every kind of spec has.

use super::tree::{Entry, Table};
use super::{Games, Kind, Reader, kinds, limits};
use crate::engine::{Engine, RunPlan};
use crate::text::{self, Diagnostic, Language, Mistake, SourceSpan, Text, mistake, text};

/// These can't differ between cells.
pub const WHOLE_EXPERIMENT_KEYS: [&str; 18] = [
    "format",
    "kind",
    "title",
    "description",
    "language",
    "include",
    "sweep",
    "variants",
    "set",
    "claim",
    "chart",
    "table",
    "labels",
    "bands",
    "stat_blocks",
    "appendix",
    "paper",
    "rating",
];
/// These say how a cell is run, and can be swept like a game's own keys.
pub const RUN_KEYS: [&str; 4] = ["trials", "precision", "seed", "engine"];

/// What a report calls a key that belongs to no one game.
pub fn common_label(key: &str) -> Option<Text> {
    const LABELS: &[(&str, Text)] = &[
        ("variant", text!("Variant")),
        ("seed", text!("Seed")),
        ("trials", text!("Trials")),
        ("precision", text!("Precision")),
        ("engine", text!("Engine")),
        ("rules", text!("Rules")),
        ("presets", text!("Presets")),
        ("preset", text!("Preset")),
        ("count", text!("Number")),
        ("about", text!("About")),
        ("notes", text!("Notes")),
    ];
    text::label_in(LABELS, key)
}

/// What an English report calls a value that belongs to no one game.
pub fn common_value(name: &str) -> Option<&'static str> {
    match name {
        "true" => Some("yes"),
        "false" => Some("no"),
        _ => None,
    }
}

const DEFAULT_TRIALS: u64 = 1_000_000;
const DEFAULT_CAP: u64 = 1_000_000_000;
pub const DEFAULT_SEED: u64 = 1;

pub fn read_plan(top: &Reader, engine: Engine) -> RunPlan {
    let trials = top.key("trials", "Trials for each cell; with `precision`, the most to play");
    let precision = top
        .key("precision", "Play until each probability's interval is this close on either side")
        .number(0.000_001..=0.5);
    let default_trials = if precision.is_some() { DEFAULT_CAP } else { DEFAULT_TRIALS };
    let seed = top.key("seed", "The same seed gives the same results");
    RunPlan {
        engine: top.key("engine", "Play trials, solve exactly, or choose").choice_or(engine),
        seed: seed.large(0..=u64::MAX).unwrap_or(DEFAULT_SEED),
        trials: trials.large(1..=limits::TRIALS).unwrap_or(default_trials),
        precision,
    }
}

const LANGUAGES: [&str; 5] = ["en", "english", "ru", "russian", "русский"];

pub fn language_named(word: &str) -> Option<Language> {
    text::find(word, LANGUAGES).map(|at| if at < 2 { Language::English } else { Language::Russian })
}

/// What a report says about the experiment as a whole.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: Option<String>,
    pub description: String,
    pub language: Language,
}

impl Heading {
    pub fn read(top: &Reader) -> Self {
        top.key("format", "The version of the spec format").whole(1..=limits::FORMAT);
        let language = top.key("language", "The language of reports, traces, errors and warnings");
        let language = language.pick(&LANGUAGES).and_then(|at| language_named(LANGUAGES[at]));
        Self {
            title: top.key("title", "The question that the experiment answers").text(),
            description: top.key("description", "Text below the title").text().unwrap_or_default(),
            language: language.unwrap_or_default(),
        }
    }
}

/// Takes `kind` out of `root`. After a slip it gives the kind that was meant, to read on with.
pub fn take_kind(
    root: &mut Table,
    games: Games,
    start: SourceSpan,
    problems: &mut Vec<Diagnostic>,
) -> Option<&'static Kind> {
    let kinds = kinds(games);
    let names: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
    let named = |entry: &Entry| text::find(&entry.node.label(), &names).map(|at| kinds[at]);
    if let Some(entry) = root.remove("kind") {
        return named(&entry).or_else(|| {
            let word = entry.node.label();
            problems.push(Mistake::unknown(text!("unknown kind"), &word, &names).at(entry.node.at));
            let (near, _) = text::nearest(&word, &names).filter(|(_, is_close)| *is_close)?;
            Some(kinds[text::find(near, &names)?])
        });
    }
    let is_slip = |entry: &Entry| text::nearest(entry.name(), &["kind"]).is_some_and(|near| near.1);
    // Reading the rest reports the misspelt key.
    if let Some(kind) = root.entries.iter().filter(|entry| is_slip(entry)).find_map(named) {
        return Some(kind);
    }
    let problem = match nested_kind(root, "") {
        Some((path, entry)) => Mistake::misplaced("kind", &path).at(entry.key.at),
        None => mistake!(
            MissingKey,
            "`kind` is missing",
            "begin with a line such as `kind = \"encounter\"`; the kinds are: {names}",
            names = names.join(", ")
        )
        .at(start),
    };
    problems.push(problem);
    None
}

fn nested_kind<'a>(table: &'a Table, path: &str) -> Option<(String, &'a Entry)> {
    table.entry("kind").map(|entry| (path.to_owned(), entry)).or_else(|| {
        table.entries.iter().find_map(|entry| {
            let path = format!("{path}.{}", entry.name());
            let mut tables = entry.node.items().iter().filter_map(|item| item.as_table());
            tables.find_map(|inner| nested_kind(inner, path.trim_start_matches('.')))
        })
    })
}
