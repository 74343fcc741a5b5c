//! The way to a key, as the page gives it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::spec::{KeyPath, Syntax};

/// One step of a path.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

    pub fn of(path: &KeyPath, syntax: &Syntax) -> Vec<Self> {
        let names = path.segments().iter().map(|segment| Self::Key(segment.name.to_string()));
        Self::counted(&names.collect::<Vec<_>>(), syntax)
    }
}

pub fn under(table: &[&str], path: &[PathStep]) -> Vec<PathStep> {
    table.iter().map(|&name| PathStep::Key(name.to_owned())).chain(path.iter().cloned()).collect()
}
