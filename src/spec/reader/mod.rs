//! Reads a document's tables into plain values, and collects every error on the way.
//!
//! A reader asks for each key that it knows, whether or not an earlier one was wrong. Any key
//! that nobody asked for is then an error, and the keys that were asked for make the schema.

mod field;
mod formulas;
mod glossary;
mod pass;
mod record;
mod values;

use std::borrow::Cow;
use std::rc::Rc;

pub use field::Field;
use pass::Pass;
pub use pass::{Mode, ParameterValue, SpecReading, read};
pub use record::{Given, Role, Setting, Shape};
pub use values::Drawn;

use super::repertoire::Repertoire;
use super::tree::{SpecNode, Table};
use super::{RuleInPlay, RuleName, RuleNumber};
use crate::text::{self, Code, Language, SourceSpan, Spelling, Text, mistake};

/// In the paths of a schema reading, these stand for any name and for any entry of a list.
pub const ANY_NAME: &str = "*";
pub const ANY_ITEM: &str = "#";

/// The keys of what an author says of a character.
pub const ABOUT: &str = "about";
pub const NOTES: &str = "notes";

/// One table of a spec, perhaps over its presets. It may be absent, and then has no keys.
#[derive(Clone)]
pub struct Reader<'a> {
    pass: &'a Pass,
    path: Rc<str>,
    /// The first layer that has a key gives its value.
    layers: Vec<&'a Table>,
    at: SourceSpan,
    recorded: bool,
}

/// `new` is a dotted part of a list or a `one_of`, and would hide the rest of the `old` one.
fn cuts_into(is_list: bool, new: &SpecNode, old: &SpecNode) -> bool {
    let (Some(new), Some(old)) = (new.as_table(), old.as_table()) else { return false };
    let weighs = new.table("one_of").is_some_and(|weights| !weights.inline);
    !new.inline && (is_list || (weighs && old.position("one_of").is_some()))
}

impl<'a> Reader<'a> {
    /// The value of `key`, if it has one. `about` describes the key to users of the schema.
    pub fn key(&self, key: impl Into<Cow<'a, str>>, about: &'static str) -> Field<'a> {
        let key = key.into();
        let (mut found, mut hidden) = (None, None);
        if !self.layers.is_empty() && self.pass.admits_key() {
            let folded = self.spelling().fold(&key);
            for layer in self.layers.iter().rev() {
                if let Some(entry) = self.pass.ask(layer, &key, &folded) {
                    hidden = found.replace(entry);
                }
            }
        }
        let field = Field::new(self, key, about, found);
        if let Some((new, old)) = found.zip(hidden)
            && cuts_into(self.pass.syntax.is_list(&new.folded), &new.node, &old.node)
        {
            field.report(mistake!(
                BadValue,
                "a dotted key can't change a part of the preset's `{path}`",
                "write the whole value in the group, in braces",
                path = field.path()
            ));
        }
        field
    }

    /// The dotted keys under `key`, such as `weapon.damage`, and the value that they change.
    pub fn changed(&self, key: &'static str, about: &'static str) -> (Option<Self>, Field<'a>) {
        let field = self.key(key, about);
        let is_change = |table: &Table| !table.inline && table.position("one_of").is_none();
        if !field.node.and_then(SpecNode::as_table).is_some_and(is_change) {
            return (None, field);
        }
        let below = self.layers.iter().skip_while(|layer| layer.entry(key).is_none()).skip(1);
        let below = Self { layers: below.copied().collect(), ..self.clone() };
        let (earlier, whole) = below.changed(key, about);
        (Some(earlier.iter().fold(field.table(), Self::over_reader)), whole)
    }

    /// For `keys` that are one setting: this table without the presets below the first to give one.
    pub fn down_to(&self, keys: &[&str]) -> Self {
        let gives = |layer: &&Table| keys.iter().any(|key| layer.entry(key).is_some());
        let mut table = self.clone();
        table.layers.truncate(self.layers.iter().position(gives).map_or(usize::MAX, |at| at + 1));
        table
    }

    /// The first value that any layer gives for `key`, or gave before a search was asked for in
    /// its place, and that is none of these `words`.
    pub fn hidden(&self, key: &str, words: &[&str]) -> Option<&'a SpecNode> {
        let is_listed = |text: &str| self.pass.syntax.find(text, words).is_some();
        let is_word = |node: &SpecNode| matches!(node.items(), [only] if only.as_text().is_some_and(is_listed));
        let entries =
            self.layers.iter().flat_map(|layer| layer.entries.iter().chain(&layer.covered));
        entries
            .filter(|entry| *entry.folded == *key)
            .map(|entry| &entry.node)
            .find(|node| !is_word(node))
    }

    /// Says what a group's list can be made of, if this reading is one that asks.
    pub fn offer(&self, repertoire: &dyn Fn() -> Repertoire) {
        if self.pass.mode == Mode::Record && !self.has_errors() {
            let repertoire = repertoire();
            self.pass.found().repertoires.push(repertoire);
        }
    }

    /// Says what names the formulas here have, if this reading is one that asks.
    pub fn declare(&self, names: &dyn Fn() -> Vec<RuleName>) {
        self.pass.declare(names);
    }

    /// Says what rules are in play, if this reading is one that asks.
    pub fn tell(&self, rules: &dyn Fn(Language) -> Vec<RuleInPlay>) {
        if let Mode::Worded(language) = self.pass.mode {
            let rules = rules(language);
            self.pass.found().in_play = rules;
        }
    }

    /// Takes its `about`, which only reports have a use for.
    pub fn about(&self) {
        self.key(ABOUT, "What it is, for readers").role(Role::Remark).text();
    }

    /// A character's `about` and `notes`, unless a stat of the spec's own `has_taken` the name.
    pub fn remarks(&self, has_taken: &dyn Fn(&str) -> bool) {
        if !has_taken(ABOUT) {
            self.about();
        }
        if !has_taken(NOTES) {
            let notes = self.table(NOTES, "What its stat block also says, such as its source");
            for (_, note) in notes.entries("A word or a number, which no rule reads") {
                note.role(Role::Remark).text();
            }
        }
    }

    /// Makes `key`, which is read elsewhere, a valid name to suggest here.
    pub fn mention(&self, key: &str) {
        self.layers.iter().for_each(|layer| self.pass.mention(layer, key));
    }

    /// The table under `key`, merged key by key with the same table in each preset.
    pub fn table(&self, key: impl Into<Cow<'a, str>>, about: &'static str) -> Reader<'a> {
        let key = key.into();
        let mut table = self.key(key.clone(), about).table();
        if !table.layers.is_empty() && self.layers.len() > 1 {
            let folded = self.spelling().fold(&key);
            let inner = |layer: &&'a Table| layer.entries[layer.position(&folded)?].node.as_table();
            table.layers = self.layers.iter().filter_map(inner).collect();
        }
        table
    }

    /// Each key of a table whose keys the user chooses, as written and in the spec's order.
    pub fn entries(&self, about: &'static str) -> Vec<(&'a str, Field<'a>)> {
        if self.pass.imagines(&self.path) {
            return vec![(ANY_NAME, Field::new(self, ANY_NAME.into(), about, None))];
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let mut fields = Vec::new();
        for entry in self.layers.iter().flat_map(|layer| &layer.entries) {
            self.pass.mark_named(entry);
            let name = entry.name().trim();
            let field = Field::new(self, name.into(), about, Some(entry));
            if let Err(mistake) = text::check_name(name) {
                field.report_key(mistake);
            }
            if seen.insert(&entry.folded) {
                fields.push((name, field));
            }
        }
        fields
    }

    /// The same, where each then becomes a key that other tables take.
    pub fn declarations(&self, about: &'static str) -> Vec<(&'a str, Field<'a>)> {
        match self.pass.mode {
            Mode::Schema { declares: false, .. } => Vec::new(),
            _ => self.entries(about),
        }
    }

    /// Each `[key.NAME]`, with its name as written.
    pub fn named_tables(&self, key: &'a str, about: &'static str) -> Vec<(&'a str, Reader<'a>)> {
        let entries = self.table(key, about).entries(about).into_iter();
        let tables = entries.map(|(name, field)| (name, field.table()));
        tables.filter(|(_, table)| table.is_present()).collect()
    }

    /// This table over a built-in preset, which gives the keys that it lacks.
    pub fn over(mut self, preset: &'a Table) -> Self {
        self.layers.push(preset);
        self
    }

    /// This table over another of the spec, such as a user's preset.
    pub fn over_reader(mut self, preset: &Self) -> Self {
        self.layers.extend(&preset.layers);
        self
    }

    /// The same place, as if the spec had left it out.
    pub fn without_keys(&self) -> Self {
        Self { layers: Vec::new(), ..self.clone() }
    }

    /// What is read through the result is checked, but is no setting of the experiment.
    pub fn unrecorded(self) -> Self {
        Self { recorded: false, ..self }
    }

    /// Sets each of `keys` that this table gives. A dotted key lies in a sub-table.
    pub fn rule_numbers<R>(&self, keys: &[RuleNumber<R>], numbers: &mut R) {
        if self.layers.is_empty() && !self.pass.records() {
            return;
        }
        for rule in keys {
            let field = self.dotted(rule.key, rule.about).role(Role::RuleNumber);
            let number = (rule.field)(numbers);
            *number = field.source(rule.source).whole_or(*number, rule.allowed.clone());
        }
    }

    fn dotted(&self, path: &'a str, about: &'static str) -> Field<'a> {
        match path.split_once('.') {
            Some((first, rest)) => self.table(first, "").dotted(rest, about),
            None => self.key(path, about),
        }
    }

    /// Says which sources are built-in files.
    pub fn know_bundled(&self, sources: &[std::ops::Range<usize>]) {
        self.pass.bundled.replace(sources.to_vec());
    }

    /// In a shared reading, the stats that are read from here on are parameters.
    pub fn admit_parameters(&self) {
        self.pass.has_parameters.set(self.pass.mode == Mode::Shared);
    }

    /// From here on, a [limit](Field::limit) that the spec leaves open is so many `steps` longer.
    pub fn lengthen(&self, steps: usize) {
        self.pass.lengthened.set(steps);
    }

    pub fn spelling(&self) -> Spelling {
        self.pass.syntax.spelling
    }

    pub fn is_present(&self) -> bool {
        !self.layers.is_empty() || self.pass.imagines(&self.path)
    }

    /// Its header is in the spec's own file, and not in an included one.
    pub fn is_in_the_spec_itself(&self) -> bool {
        self.at.source == 0
    }

    /// Such as `party.hero`; empty for the top level.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reports an error at the table's header.
    pub fn error(&self, cause: impl Into<Text>, remedy: impl Into<Text>) {
        let mistake = Code::BadValue.because(cause).help(remedy);
        self.pass.found().problems.push(mistake.at(self.at).about(self.path()));
    }

    /// Whether anything in this reading has been wrong so far. A check across several keys
    /// can then keep quiet, since it would see stand-in values.
    pub fn has_errors(&self) -> bool {
        !self.pass.found().problems.is_empty()
    }
}
