//! One key's value before it is given a type: its place, its structure and its errors.

use std::borrow::Cow;
use std::rc::Rc;

use super::pass::{Mode, Pass};
use super::{ANY_ITEM, Given, Reader, Role, Setting, Shape};
use crate::spec::tree::{Entry, SpecNode};
use crate::spec::{NumberSource, Syntax, limits};
use crate::text::{self, Code, Mistake, SourceSpan, Spelling, Text, Warning, mistake, text};

/// The value of a key or an entry of a list, which may be absent.
///
/// Each typed read gives nothing if the value is absent or wrong, and reports a wrong one.
#[derive(Clone)]
pub struct Field<'a> {
    pub(super) pass: &'a Pass,
    parent: Rc<str>,
    key: Cow<'a, str>,
    about: &'static str,
    pub(super) node: Option<&'a SpecNode>,
    /// The key, or the table's header if the user didn't write the key.
    key_at: SourceSpan,
    recorded: bool,
    role: Option<Role>,
    source: Option<NumberSource>,
}

impl<'a> Field<'a> {
    pub(super) fn new(
        table: &Reader<'a>,
        key: Cow<'a, str>,
        about: &'static str,
        entry: Option<&'a Entry>,
    ) -> Self {
        let written = entry.map(|entry| entry.key.at).filter(|at| at.is_somewhere());
        Self {
            pass: table.pass,
            parent: table.path.clone(),
            key,
            about,
            node: entry.map(|entry| &entry.node),
            key_at: written.unwrap_or(table.at),
            recorded: table.recorded,
            role: None,
            source: None,
        }
    }

    /// Makes the setting a factor for `weigh`.
    pub fn role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    /// Says where the default or built-in value comes from. Reports list all but the book's.
    pub fn source(self, source: NumberSource) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The same value with no role or source, for a look that is not its real read.
    pub(super) fn unassigned(&self) -> Self {
        Self { role: None, source: None, ..self.clone() }
    }

    /// Reports an absent value. `example` is one that would do, as TOML.
    pub fn required(self, example: &str) -> Self {
        self.starts_as(example);
        if self.node.is_none() {
            self.missing(text!("add a line such as `{key} = {example}`", key = self.key, example));
        }
        self
    }

    /// Says what a form gives it in a new entry, as TOML.
    pub fn starts_as(&self, example: &str) {
        if self.pass.records() {
            self.pass.found().needed.push((self.path(), example.to_owned()));
        }
    }

    pub fn missing(&self, remedy: Text) {
        let remedy = remedy.on_a_page(text!("give it a value"));
        self.report(mistake!(MissingKey, "`{path}` is missing", path = self.path()).help(remedy));
    }

    pub fn spelling(&self) -> Spelling {
        self.pass.syntax.spelling
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.pass.syntax
    }

    /// It is a table with this key. That doesn't count as reading the key.
    pub fn has_key(&self, key: &str) -> bool {
        self.node.and_then(SpecNode::as_table).is_some_and(|table| table.entry(key).is_some())
    }

    pub fn is_present(&self) -> bool {
        self.node.is_some()
    }

    /// The user wrote it, as opposed to a built-in preset.
    pub fn is_written(&self) -> bool {
        self.node.is_some_and(|node| node.at.is_somewhere())
    }

    /// It is written in a file that the user can change.
    pub fn is_the_users(&self) -> bool {
        let is_bundled = |source| self.pass.bundled.borrow().iter().any(|it| it.contains(&source));
        self.is_written() && !is_bundled(self.at().source)
    }

    pub fn is_table(&self) -> bool {
        match self.node {
            Some(node) => node.as_table().is_some(),
            None => {
                matches!(self.pass.mode, Mode::Schema { tables: true, .. }) && self.is_imagined()
            }
        }
    }

    pub fn is_list(&self) -> bool {
        self.node.is_some_and(SpecNode::is_list)
    }

    fn is_imagined(&self) -> bool {
        self.pass.records() && self.pass.imagines(&self.path())
    }

    /// Such as `party.hero.hp`.
    pub fn path(&self) -> String {
        match &*self.parent {
            "" => self.key.to_string(),
            parent => format!("{parent}.{}", self.key),
        }
    }

    /// The value as a table, without the same table of any preset below it.
    pub fn table(&self) -> Reader<'a> {
        self.note(|| (Shape::Table, None));
        let path: Rc<str> = self.path().into();
        let table = self.node.and_then(|node| {
            node.as_table().or_else(|| self.refuse(text!("a table, such as [{path}]", path)))
        });
        if let Some(table) = table {
            self.pass.open(table, &path);
        }
        let at = if self.key_at.is_somewhere() { self.key_at } else { self.at() };
        let layers = table.into_iter().collect();
        Reader { pass: self.pass, path, layers, at, recorded: self.recorded }
    }

    /// As [`Self::table`], for a key that may also hold a plain value, which gives no keys.
    pub fn table_or_absent(&self) -> Reader<'a> {
        Self { node: self.node.filter(|node| node.as_table().is_some()), ..self.clone() }.table()
    }

    /// The entries of a list. One value stands for a list of one, and an absent one for none.
    pub fn items(&self) -> Vec<Self> {
        self.note(|| {
            let items = self.node.map_or(&[][..], SpecNode::items);
            (Shape::List, Some(Given::Words(items.iter().map(SpecNode::label).collect())))
        });
        self.unnoted_items()
    }

    pub(super) fn unnoted_items(&self) -> Vec<Self> {
        if self.is_imagined() {
            return vec![self.child(ANY_ITEM.into(), None)];
        }
        let items = self.node.map_or(&[][..], SpecNode::items).iter().zip(1..);
        items.map(|(item, number): (_, u32)| self.child(number.to_string(), Some(item))).collect()
    }

    fn child(&self, key: String, node: Option<&'a SpecNode>) -> Self {
        let written = node.map(|node| node.at).filter(|at| at.is_somewhere());
        let key_at = written.unwrap_or(self.key_at);
        let parent = self.path().into();
        Self { parent, key: key.into(), node, key_at, role: None, source: None, ..*self }
    }

    /// If the value is `{ one_of = { knife = 2, club = 1 } }` or `{ one_of = ["knife", "club"] }`,
    /// its alternatives with their weights. Those of no weight are given too, to be checked.
    pub fn one_of(&self) -> Option<Vec<(Self, u32)>> {
        if self.is_imagined() {
            self.unassigned().note(|| (Shape::OneOf, None));
        }
        self.node?.as_table()?.entry("one_of")?;
        let choice = self.unassigned().table().key("one_of", "");
        let alternatives: Vec<_> = match choice.node?.as_table() {
            None => choice.items().into_iter().map(|item| (item, Some(1))).collect(),
            Some(table) => {
                let weights = choice.table().entries("").into_iter().zip(&table.entries);
                let weighed = weights.map(|((name, weight), entry)| {
                    let alternative = choice.child(name.to_owned(), Some(&entry.key));
                    (Self { recorded: false, ..alternative }, weight.whole(0..=limits::WEIGHT))
                });
                weighed.collect()
            }
        };
        if alternatives.iter().all(|(_, weight)| *weight == Some(0)) {
            choice.error(
                text!("`one_of` has nothing to draw"),
                text!("give an entry a weight of 1 or more"),
            );
        } else if alternatives.len() > limits::ALTERNATIVES {
            choice.report(mistake!(
                Limit,
                "`one_of` has more than {most} entries",
                "list fewer",
                most = limits::ALTERNATIVES
            ));
        }
        let unsigned = |weight: Option<i32>| weight.map_or(1, i32::unsigned_abs);
        Some(alternatives.into_iter().map(|(field, weight)| (field, unsigned(weight))).collect())
    }

    pub(super) fn at(&self) -> SourceSpan {
        self.node.map(|node| node.at).filter(|at| at.is_somewhere()).unwrap_or(self.key_at)
    }

    /// Reports an error at the value, or at its table if the user didn't write one.
    pub fn error(&self, cause: impl Into<Text>, remedy: impl Into<Text>) {
        self.report(Code::BadValue.because(cause).help(remedy));
    }

    /// Reports a value that does nothing in this cell, which is played without it.
    pub fn idle(&self, cause: impl Into<Text>, remedy: impl Into<Text>) {
        self.report_idle(Code::Idle.because(cause).help(remedy));
    }

    pub fn report_idle(&self, mistake: Mistake) {
        self.pass.found().idle.push(mistake.at(self.at()).about(self.path()));
    }

    pub fn report(&self, mistake: Mistake) {
        self.report_at(mistake, self.at());
    }

    /// As [`Self::report`], where a value was to be given.
    pub fn fail<T>(&self, mistake: Mistake) -> Option<T> {
        self.report(mistake);
        None
    }

    /// Which of `names` a `word` in this value is. `unknown` is such as "unknown metric".
    pub fn find(&self, word: &str, names: &[impl AsRef<str>], unknown: Text) -> Option<usize> {
        let found = self.spelling().find(word, names);
        found.or_else(|| self.fail(Mistake::unknown(unknown, word, names)))
    }

    pub(super) fn report_at(&self, mistake: Mistake, at: SourceSpan) {
        self.pass.found().problems.push(mistake.at(at).about(self.path()));
    }

    /// Reports something that stops no run.
    pub fn warn(&self, mistake: Mistake) {
        self.pass.found().warnings.insert(Warning(mistake.at(self.at()).about(self.path())));
    }

    /// Says what the value is called in this cell. Tables use that if every cell with it agrees.
    pub fn nickname(&self, nickname: &'static Text) {
        self.pass.found().nicknames.push((self.path(), nickname));
    }

    /// Reports an error at the key.
    pub fn report_key(&self, mistake: Mistake) {
        self.report_at(mistake, self.key_at);
    }

    /// Reports that the value is not what is `wanted`, such as "a whole number".
    pub fn refuse<T>(&self, wanted: Text) -> Option<T> {
        let is_range = self.peek().and_then(text::range).is_some();
        self.refuse_values(wanted, self.is_list() || is_range)
    }

    /// As [`Self::refuse`], and says how to sweep the key if its value looks like `several`.
    pub fn refuse_values<T>(&self, wanted: Text, several: bool) -> Option<T> {
        let (value, wanted) = (self.node?.described(), self.or_words(wanted));
        let remedy = match several {
            true => {
                text!("it must be {wanted}; to try several values, list them under [sweep]", wanted)
            }
            false => text!("it must be {wanted}", wanted),
        };
        self.fail(
            mistake!(BadValue, "`{path}` can't be {value}", path = self.path(), value).help(remedy),
        )
    }

    /// Adds the words that it takes in place of its `usual` type.
    pub(super) fn or_words(&self, usual: Text) -> Text {
        let words = self.pass.words_for(self.node).into_iter();
        words.fold(usual, |usual, word| text!("{usual}, or \"{word}\"", usual, word))
    }

    /// What an error calls the value: its key, or for an entry of a list the list's key.
    pub(super) fn noun(&self) -> Text {
        let names = std::iter::once(&*self.key).chain(self.parent.rsplit('.'));
        let listed = self.parent.ends_with(".one_of");
        let is_noun = |name: &&str| name.parse::<u32>().is_err() && *name != "one_of";
        let key = names.skip(usize::from(listed)).find(is_noun).unwrap_or("name");
        self.pass.syntax.noun(key)
    }

    pub(super) fn note(&self, describe: impl FnOnce() -> (Shape, Option<Given>)) {
        self.node.inspect(|node| self.pass.see(node));
        if !self.pass.records() {
            return;
        }
        let (shape, value) = describe();
        self.pass.found().settings.push(Setting {
            path: self.path(),
            about: self.about,
            shape,
            value,
            role: self.role.filter(|_| self.recorded),
            source: self.source.filter(|_| self.recorded),
            at: self.node.map_or(SourceSpan::NOWHERE, |node| node.at),
            node: self.node.cloned(),
            is_in_use: self.recorded,
        });
    }
}
