//! Words that are kept apart from any one language until they are shown.

use std::fmt;

use super::{Label, Language, Wording};

/// Such as `thug 1: 4 HP, dazed`, in pieces that a report translates. It displays in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// The same in every language.
    Text(String),
    Label(Label),
    /// The English and the Russian, whose pieces may differ or come in another order.
    Both(Phrase, Phrase),
    /// A name from the spec, which its game or its user may have a label for.
    Name(String),
    /// A table from the spec: its text, which English shows, and its keys with their values.
    Table(String, Vec<(String, Phrase)>),
    Number {
        amount: i32,
        per_unit: i32,
    },
}

impl Phrase {
    pub fn name(name: &str) -> Self {
        Self(vec![Piece::Name(name.to_owned())])
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self(Vec::from_iter((!text.is_empty()).then(|| Piece::Text(text.to_owned()))))
    }
}

impl From<Label> for Phrase {
    fn from(label: Label) -> Self {
        Self(vec![Piece::Label(label)])
    }
}

impl From<Wording> for Phrase {
    fn from(wording: Wording) -> Self {
        let side = |language| wording.text(language).into();
        Self(vec![Piece::Both(side(Language::English), side(Language::Russian))])
    }
}

impl From<i32> for Phrase {
    fn from(amount: i32) -> Self {
        Self(vec![Piece::Number { amount, per_unit: 1 }])
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) | Self::Name(ref text) | Self::Table(ref text, _) => {
                out.write_str(text)
            }
            Self::Label(label) => out.write_str(label.english),
            Self::Both(ref english, _) => english.fmt(out),
            Self::Number { amount, per_unit } => {
                write!(out, "{}", f64::from(amount) / f64::from(per_unit))
            }
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| piece.fmt(out))
    }
}
