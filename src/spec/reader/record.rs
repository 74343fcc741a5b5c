//! What a reading can note about each setting, for assumptions, `weigh`, `tune` and the schema.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::ANY_NAME;
use crate::dice::Dice;
use crate::spec::NumberSource;
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::text::SourceSpan;

/// What a setting is to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A number that describes a character or a roll.
    Stat,
    /// A list of what the game [offers](crate::spec::Game::offers).
    Purchases,
    RuleSwitch,
    RuleNumber,
    /// The author's words, which no rule reads.
    Remark,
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
    Choice(Arc<[String]>),
    /// A list of names among these.
    Choices(Arc<[String]>),
    List,
    Table,
    OneOf,
}

impl Shape {
    /// Those that it chooses among.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names =
            if let Self::Choice(names) | Self::Choices(names) = self { &**names } else { &[] };
        names.iter().map(String::as_str).filter(|name| *name != ANY_NAME)
    }
}

/// A setting's value in its standard spelling.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub enum Given {
    Whole(i128),
    #[display("{_0}..{_1}")]
    Range(i32, i32),
    /// Whole numbers with their weights.
    #[display("one of {}", _0.iter().map(|(number, weight)| format!("{number}={weight}")).join(" "))]
    OneOf(Vec<(i32, u32)>),
    Dice(Dice),
    Number(f64),
    Flag(bool),
    Word(String),
    #[display("{}", self.node().label())]
    Words(Vec<String>),
}

impl Given {
    /// The value `by` higher. A range, dice or a `one_of` keep their spread.
    /// None if it is no whole number of any form.
    pub fn slid(&self, by: i32) -> Option<Self> {
        Some(match *self {
            Self::Whole(number) => Self::Whole(number + i128::from(by)),
            Self::Range(low, high) => Self::Range(low.checked_add(by)?, high.checked_add(by)?),
            Self::OneOf(ref values) => {
                let moved =
                    |&(number, weight): &(i32, u32)| Some((number.checked_add(by)?, weight));
                Self::OneOf(values.iter().map(moved).collect::<Option<_>>()?)
            }
            Self::Dice(dice) => Self::Dice(Dice { plus: dice.plus.checked_add(by)?, ..dice }),
            _ => return None,
        })
    }

    /// The value as a spec would give it.
    pub fn node(&self) -> SpecNode {
        let at = SourceSpan::COMPUTED;
        let braces = |entries| SpecNode::table(Table { inline: true, ..Table::of(entries) }, at);
        let value = match self {
            Self::Whole(number) => SpecValue::Whole(*number),
            Self::Number(number) => SpecValue::Number(*number),
            Self::Flag(flag) => SpecValue::Flag(*flag),
            Self::Range(..) | Self::Dice(_) | Self::Word(_) => {
                SpecValue::Text(self.to_string().into())
            }
            Self::Words(words) => {
                SpecValue::List(words.iter().map(|word| SpecNode::word(word)).collect())
            }
            Self::OneOf(values) => {
                let mut weights = IndexMap::<i32, i128>::new();
                for &(number, weight) in values {
                    *weights.entry(number).or_default() += i128::from(weight);
                }
                let entry =
                    |(number, weight): (i32, _)| Entry::whole(&number.to_string(), weight, at);
                let weights = braces(weights.into_iter().map(entry).collect());
                return braces(vec![Entry::new("one_of", at, weights)]);
            }
        };
        SpecNode { value, at }
    }
}

/// One key that a reader asked for.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Entries of a list are numbered from 1: `party.hero.tactics.2.when`.
    pub path: String,
    pub about: &'static str,
    pub shape: Shape,
    /// The value in force, which may be a default or a preset's.
    pub value: Option<Given>,
    pub role: Option<Role>,
    pub source: Option<NumberSource>,
    /// Where the user wrote the value; nowhere for a default or a built-in preset's.
    pub at: SourceSpan,
    /// The value as the spec or a preset has it.
    pub node: Option<SpecNode>,
    /// It was read for the cell, and not only to check a definition.
    pub is_in_use: bool,
}

impl Setting {
    /// Its source, if it is a ruling or an assumption. A stat that the user has given is no
    /// longer ours, and a rule is in force either way.
    pub fn assumed(&self) -> Option<NumberSource> {
        let is_rule = matches!(self.role, Some(Role::RuleSwitch | Role::RuleNumber));
        self.source
            .filter(|&source| source != NumberSource::Book && (is_rule || !self.at.is_somewhere()))
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/spec_reader_record.rs"]
mod tests;
