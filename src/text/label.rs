//! Words that are kept apart from any one language until they are shown.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Russian,
}

impl Language {
    pub fn pick<'t>(self, english: &'t str, russian: &'t str) -> &'t str {
        if self == Self::Russian { russian } else { english }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub english: &'static str,
    pub russian: &'static str,
}

impl Label {
    pub const fn new(english: &'static str, russian: &'static str) -> Self {
        Self { english, russian }
    }

    /// From a table of (name in a spec, English, Russian).
    pub fn find(table: &[(&str, &'static str, &'static str)], name: &str) -> Option<Self> {
        let (_, english, russian) = table.iter().find(|(own, ..)| *own == name)?;
        Some(Self::new(english, russian))
    }

    pub fn text(self, language: Language) -> &'static str {
        language.pick(self.english, self.russian)
    }
}

/// Such as `thug 1: 4 HP, dazed`, in pieces that a report translates. It displays in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// The same in every language.
    Text(String),
    Label(Label),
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
