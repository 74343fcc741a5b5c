//! What a game calls the things that it measures, and what part each plays in a report.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::text::Text;
use crate::wording::Literal;

const MOST_NAMES: usize = 4096;

thread_local! {
    /// The cells of a sweep share their names, which would else take a fifth of its memory.
    static NAMES: RefCell<FxHashMap<String, Vec<Name>>> = RefCell::default();
}

/// A game's description of a metric, a distribution or a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Meaning {
    #[cfg_attr(target_family = "wasm", serde(deserialize_with = "crate::wording::lasting::read"))]
    pub name: Literal,
    /// A word or two, for a heading or a legend.
    #[cfg_attr(target_family = "wasm", serde(deserialize_with = "crate::wording::lasting::read"))]
    pub label: &'static Text,
    /// For a chart's axis, where "Chance: …" or "…, on average" would read badly.
    #[cfg_attr(target_family = "wasm", serde(deserialize_with = "crate::wording::lasting::read"))]
    pub title: Option<&'static Text>,
    pub rank: Rank,
    pub ending: Option<Ending>,
    /// The mean share of a group that something befalls, and so each member's chance of it.
    pub is_share: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Rank {
    /// The one metric that answers the question, which best play maximises.
    Objective,
    /// Shown without being asked for.
    Main,
    Detail,
}

/// A trial has one ending, so their chances add up to 1. They are in order, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum Ending {
    Good,
    Fair,
    /// Nothing was settled.
    Open,
    Poor,
    Bad,
}

impl Meaning {
    pub const fn new(name: &'static str, label: &'static Text) -> Self {
        Self { name, label, title: None, rank: Rank::Main, ending: None, is_share: false }
    }

    pub const fn titled(self, title: &'static Text) -> Self {
        Self { title: Some(title), ..self }
    }

    pub const fn objective(self) -> Self {
        Self { rank: Rank::Objective, ..self }
    }

    pub const fn detail(self) -> Self {
        Self { rank: Rank::Detail, ..self }
    }

    pub const fn share(self) -> Self {
        Self { is_share: true, ..self }
    }

    pub const fn ending(self, ending: Ending) -> Self {
        Self { ending: Some(ending), ..self }
    }

    /// Of one group, action or the like: `hp_left.hero`.
    pub fn of(self, qualifiers: &[&str]) -> Name {
        let text = qualifiers.iter().fold(self.name.to_owned(), |text, part| text + "." + part);
        Name::shared(text, Some(self), self.rank, qualifiers)
    }
}

/// A metric's or distribution's name as users type it, such as `win` or `hp_left.hero`, with
/// what it means. Names are equal if their texts are.
#[derive(Clone, Debug, derive_more::Display)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
#[display("{}", _0.text)]
#[cfg_attr(target_family = "wasm", serde(from = "NameParts"))]
pub struct Name(Arc<NameParts>);

#[derive(Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
struct NameParts {
    text: String,
    meaning: Option<Meaning>,
    rank: Rank,
    qualifiers: Vec<String>,
}

#[cfg(target_family = "wasm")]
impl From<NameParts> for Name {
    fn from(NameParts { text, meaning, rank, qualifiers }: NameParts) -> Self {
        Self::shared(text, meaning, rank, &Vec::from_iter(qualifiers.iter().map(String::as_str)))
    }
}

impl Name {
    pub fn plain(text: &str) -> Self {
        Self::custom(text, Rank::Detail)
    }

    /// One that the user chose, and that no game has words for.
    pub fn custom(text: &str, rank: Rank) -> Self {
        Self::shared(text.to_owned(), None, rank, &[])
    }

    fn shared(text: String, meaning: Option<Meaning>, rank: Rank, qualifiers: &[&str]) -> Self {
        NAMES.with_borrow_mut(|names| {
            let mut known = names.get(&text).into_iter().flatten();
            if let Some(name) = known.find(|name| name.0.meaning == meaning && name.0.rank == rank)
            {
                return name.clone();
            }
            if names.len() >= MOST_NAMES {
                names.clear();
            }
            let qualifiers = qualifiers.iter().map(|&part| part.to_owned()).collect();
            let name = Self(Arc::new(NameParts { text: text.clone(), meaning, rank, qualifiers }));
            names.entry(text).or_default().push(name.clone());
            name
        })
    }

    pub fn meaning(&self) -> Option<&Meaning> {
        self.0.meaning.as_ref()
    }

    pub fn qualifiers(&self) -> &[String] {
        &self.0.qualifiers
    }

    pub fn rank(&self) -> Rank {
        self.0.rank
    }

    pub fn is_share(&self) -> bool {
        self.meaning().is_some_and(|meaning| meaning.is_share)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.meaning()?.ending
    }
}

impl From<Meaning> for Name {
    fn from(meaning: Meaning) -> Self {
        meaning.of(&[])
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}
