//! Which control suits a key, by what was asked of it.

use itertools::Itertools;
use serde::Serialize;

use crate::spec::KeyTree;
use crate::spec::reader::{Given, Setting, Shape};
use crate::spec::tree::SpecNode;

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Control {
    Number,
    Flag,
    Choice,
    Choices,
    /// A formula, or a word or two that a rule reads.
    #[default]
    Text,
    /// For people to read.
    Prose,
    /// A value of any form, such as a `one_of`, which is typed as TOML.
    Typed,
    Table,
    List,
}

/// What a cell's reading and the schema say of one key.
#[derive(Clone, Copy)]
pub struct AskedKey<'a> {
    pub read: &'a KeyTree<'a>,
    pub possible: Option<&'a KeyTree<'a>>,
}

impl<'a> AskedKey<'a> {
    pub fn settings(self) -> impl Iterator<Item = &'a Setting> {
        let possible = self.possible.into_iter().flat_map(|tree| &tree.settings);
        self.read.settings.iter().chain(possible).copied()
    }

    pub fn about(self) -> Option<&'static str> {
        self.settings().map(|setting| setting.about).find(|about| !about.is_empty())
    }

    pub fn node(self) -> Option<&'a SpecNode> {
        self.read.settings.iter().find_map(|setting| setting.node.as_ref())
    }

    /// The user wrote it, here or in a preset of their own.
    pub fn is_given(self) -> bool {
        self.node().is_some_and(|node| node.at.is_somewhere())
    }

    /// The last reading counts, since an earlier one may have been only a look.
    pub fn given(self) -> Option<&'a Given> {
        self.read.settings.iter().rev().find_map(|setting| setting.value.as_ref())
    }

    pub fn within(self, name: &str) -> Option<&'a KeyTree<'a>> {
        self.possible?.inner.get(name)
    }

    pub fn names(self) -> Vec<&'a str> {
        self.settings().flat_map(|setting| setting.shape.names()).unique().collect()
    }

    pub fn range(self) -> Option<(f64, f64, bool)> {
        self.settings().find_map(|setting| match &setting.shape {
            Shape::Whole(range) | Shape::Drawn(range) => {
                Some((*range.start() as f64, *range.end() as f64, true))
            }
            Shape::Number(range) => Some((*range.start(), *range.end(), false)),
            _ => None,
        })
    }

    pub fn control(self) -> Control {
        let of = |setting: &Setting| match setting.shape {
            Shape::Whole(_) | Shape::Drawn(_) | Shape::Number(_) => Some(Control::Number),
            Shape::Flag => Some(Control::Flag),
            Shape::Text => Some(Control::Text),
            Shape::Choice(_) => Some(Control::Choice),
            Shape::Choices(_) => Some(Control::Choices),
            Shape::List => Some(Control::List),
            Shape::Table => Some(Control::Table),
            Shape::OneOf => None,
        };
        let read: Vec<_> = self.read.settings.iter().copied().filter_map(of).collect();
        let all: Vec<_> = self.settings().filter_map(of).collect();
        let table = self.node().and_then(SpecNode::as_table);
        if table.is_some_and(|table| table.entry("one_of").is_some()) {
            return Control::Typed;
        }
        let first = |wanted: &[Control], some: &[Control]| {
            wanted.iter().copied().find(|control| some.contains(control))
        };
        let is_list = self.node().is_some_and(SpecNode::is_list);
        let (lists, plain) =
            ([Control::Choices, Control::List], [Control::Number, Control::Text, Control::Flag]);
        let is_table = table.is_some() && read.contains(&Control::Table);
        // A key that takes a word or something more is shown as the latter, with the word on offer.
        first(&lists, &read)
            .or(is_table.then_some(Control::Table))
            .or(first(&plain, &read).filter(|_| !is_list))
            .or(first(&lists, &all))
            .or(first(&plain, &all))
            .or(first(&[Control::Choice], &all))
            .unwrap_or(Control::Table)
    }
}
