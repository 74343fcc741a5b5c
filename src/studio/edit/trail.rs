//! Finds a key in a document, however its path is spelt, quoted or nested.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use toml_edit::Item;

use crate::spec::{KeyPath, Syntax};
use crate::text::SourceSpan;

/// One step of a path.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub enum PathStep {
    Key(String),
    /// Of a list, counted from 1.
    Entry(usize),
}

impl PathStep {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Key(key) => key.into(),
            Self::Entry(number) => number.to_string().into(),
        }
    }

    pub fn joined(path: &[Self], syntax: &'static Syntax) -> KeyPath {
        KeyPath::named(path.iter().map(Self::text), syntax)
    }

    /// `path`, with each number that follows the key of a list as an entry of it.
    pub fn counted(path: &[Self], syntax: &Syntax) -> Vec<Self> {
        let counted = |at: usize| {
            let is_listed = at > 0 && syntax.is_list(&syntax.spelling.fold(&path[at - 1].text()));
            path[at].text().parse().ok().filter(|_| is_listed).map_or(path[at].clone(), Self::Entry)
        };
        (0..path.len()).map(counted).collect()
    }
}

/// The way to as much of a path as is written.
#[derive(Default)]
pub struct Trail {
    /// With keys as the document has them.
    pub steps: Vec<PathStep>,
    /// How many of the path's names they cover.
    pub names: usize,
}

impl Trail {
    pub fn towards(item: &Item, path: &[PathStep], syntax: &'static Syntax) -> Self {
        let through = |step: Option<PathStep>, names: usize, inner: &Item| {
            let rest = Self::towards(inner, &path[names..], syntax);
            Self { steps: step.into_iter().chain(rest.steps).collect(), names: names + rest.names }
        };
        let is_list = item.is_array() || item.is_array_of_tables();
        let found = match (path.first(), item.as_table_like()) {
            (None, _) => None,
            (Some(&PathStep::Entry(number)), _) if is_list => {
                let entry = number.checked_sub(1).and_then(|index| item.get(index));
                entry.map(|inner| through(Some(PathStep::Entry(number)), 1, inner))
            }
            // One value stands for a list of one.
            (Some(PathStep::Entry(1)), table)
                if table.is_none_or(|table| !table.contains_key("1")) =>
            {
                Some(through(None, 1, item))
            }
            (_, table) => {
                let entries = table.into_iter().flat_map(|keys| keys.iter());
                let trails = entries.filter_map(|(key, inner)| {
                    let names = begins(path, key, syntax)?;
                    Some(through(Some(PathStep::Key(key.to_owned())), names, inner))
                });
                trails.max_by_key(|trail| trail.names)
            }
        };
        found.unwrap_or_default()
    }

    pub fn end<'d>(&self, root: &'d Item) -> Option<&'d Item> {
        self.steps.iter().try_fold(root, |item, step| match step {
            PathStep::Key(key) => item.get(key),
            PathStep::Entry(number) => item.get(number - 1),
        })
    }
}

pub fn follow<'d>(root: &'d mut Item, steps: &[PathStep]) -> Option<&'d mut Item> {
    steps.iter().try_fold(root, |item, step| match step {
        PathStep::Key(key) => item.get_mut(key),
        PathStep::Entry(number) => item.get_mut(number - 1),
    })
}

/// The folded names of a key, which in quotes may be a whole path.
pub fn names(key: &str, syntax: &'static Syntax) -> Vec<String> {
    let path = KeyPath::parse(key, SourceSpan::COMPUTED, syntax);
    path.iter().flat_map(KeyPath::segments).map(|segment| segment.folded.to_string()).collect()
}

pub fn folded(path: &[PathStep], syntax: &Syntax) -> Vec<String> {
    path.iter().map(|name| syntax.spelling.fold(&name.text()).into_owned()).collect()
}

/// How many of the first names of `path` the `key` stands for.
fn begins(path: &[PathStep], key: &str, syntax: &'static Syntax) -> Option<usize> {
    if syntax.spelling.fold(key.trim()) == syntax.spelling.fold(&path[0].text()) {
        return Some(1);
    }
    let names = key.contains('.').then(|| names(key, syntax))?;
    (!names.is_empty() && folded(path, syntax).starts_with(&names)).then_some(names.len())
}
