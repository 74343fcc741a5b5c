//! What a reading can note about each setting, for assumptions, `weigh`, `tune` and the schema.

use std::fmt;
use std::ops::RangeInclusive;

use crate::games::Source;
use crate::spec::document::Span;

/// What a setting is to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A number that describes a character or a roll.
    Stat,
    Merits,
    RuleSwitch,
    RuleNumber,
}

/// What a key accepts.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Whole(RangeInclusive<i128>),
    /// A whole number, a range of them, or a `one_of`.
    Drawn(RangeInclusive<i128>),
    Number(RangeInclusive<f64>),
    Flag,
    Text,
    Choice(Vec<String>),
    /// A list of names among these.
    Choices(Vec<String>),
    List,
    Table,
    OneOf,
}

/// A setting's value in its standard spelling.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    Whole(i128),
    Range(i32, i32),
    Number(f64),
    Flag(bool),
    Word(String),
    Words(Vec<String>),
}

impl fmt::Display for Given {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(out, "{number}"),
            Self::Range(low, high) => write!(out, "{low}..{high}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Word(word) => out.write_str(word),
            Self::Words(words) if words.is_empty() => out.write_str("none"),
            Self::Words(words) => out.write_str(&words.join("+")),
        }
    }
}

/// One key that a reader asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// Entries of a list are numbered from 1: `party.hero.tactics.2.when`.
    pub path: String,
    pub about: &'static str,
    pub shape: Shape,
    /// The value in force, which may be a default or a preset's.
    pub value: Option<Given>,
    pub role: Option<Role>,
    pub source: Option<Source>,
    /// Where the user wrote the value; nowhere for a default or a built-in preset's.
    pub at: Span,
}
