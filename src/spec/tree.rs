//! A TOML document in which every key and value remembers where it was written.
//!
//! Nodes share their children, so a cell copies only the tables that its overrides touch.

use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits;
use super::load::toml_errors;
use crate::text::{Code, Diagnostic, SourceSpan, Spelling, Text, fold, mistake, text};

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct SpecNode {
    pub value: SpecValue,
    pub at: SourceSpan,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub enum SpecValue {
    Whole(i128),
    Number(f64),
    Flag(bool),
    Text(Arc<str>),
    List(Arc<[SpecNode]>),
    Table(Arc<Table>),
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Table {
    pub entries: Vec<Entry>,
    /// It was written in braces, or its game takes it as if it were.
    pub inline: bool,
    pub has_header: bool,
    /// Lists that an override has replaced by a search, which starts from them.
    pub covered: Vec<Entry>,
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    /// Always text. It is a node because the keys of a `one_of` are read as values.
    pub key: SpecNode,
    /// The key in the form that all its spellings share.
    pub folded: Arc<str>,
    pub node: SpecNode,
}

impl Entry {
    pub fn new(name: &str, at: SourceSpan, node: SpecNode) -> Self {
        Self { key: SpecNode::text(name, at), folded: fold(name).into(), node }
    }

    pub fn whole(name: &str, whole: i128, at: SourceSpan) -> Self {
        Self::new(name, at, SpecNode { value: SpecValue::Whole(whole), at })
    }

    /// The key as it was written.
    pub fn name(&self) -> &str {
        self.key.as_text().unwrap_or_default()
    }
}

impl Table {
    /// Parses a document that ships with the program, such as the built-in presets.
    ///
    /// # Panics
    /// If `text` is not valid TOML.
    pub fn built_in(text: &str) -> Self {
        let mut problems = Vec::new();
        let table = Self::parse(text, SourceSpan::NOWHERE.source, &mut problems);
        assert!(problems.is_empty(), "built-in TOML is broken: {problems:?}");
        table
    }

    /// Parses `text`, which is source number `source`, or gives an empty table.
    pub fn parse(text: &str, source: usize, problems: &mut Vec<Diagnostic>) -> Self {
        let (parsed, errors) = DeTable::parse_recoverable(text);
        for error in &errors {
            let at = SourceSpan::new(source, error.span().unwrap_or_default());
            problems.push(Code::Syntax.because(toml_errors::worded(error.message())).at(at));
        }
        if !errors.is_empty() {
            return Self::default();
        }
        let mut converter = Converter { text, source, limits_passed: Vec::new() };
        let mut table = converter.table(parsed.get_ref(), false, 0);
        if !converter.limits_passed.is_empty() {
            problems.extend(converter.limits_passed);
            return Self::default();
        }
        table.respell(Spelling::PLAIN, problems);
        table
    }

    pub fn of(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    /// Folds every key in this spelling, and drops those that then repeat another.
    pub(super) fn respell(&mut self, spelling: Spelling, problems: &mut Vec<Diagnostic>) {
        let mut seen = rustc_hash::FxHashMap::<_, SpecNode>::default();
        self.entries.retain_mut(|entry| {
            entry.folded = spelling.fold(entry.name()).into();
            entry.node.respell(spelling, problems);
            let Some(first) = seen.get(&entry.folded) else {
                seen.insert(entry.folded.clone(), entry.key.clone());
                return true;
            };
            let (first, second) = (first.label(), entry.name());
            let mistake = mistake!(
                Repeated,
                "`{second}` and `{first}` are two spellings of one key",
                "keep one spelling",
                second,
                first
            );
            problems.push(mistake.at(entry.key.at));
            false
        });
    }

    /// The entry for one of the program's own keys, in whatever spelling it has.
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.position(&fold(key)).map(|index| &self.entries[index])
    }

    pub fn position(&self, folded: &str) -> Option<usize> {
        self.entries.iter().position(|entry| &*entry.folded == folded)
    }

    pub fn remove(&mut self, key: &str) -> Option<Entry> {
        self.position(&fold(key)).map(|index| self.entries.remove(index))
    }

    pub fn table(&self, key: &str) -> Option<&Table> {
        self.entry(key)?.node.as_table()
    }

    /// Each key whose value is a table, with that table.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Table)> {
        self.entries.iter().filter_map(|entry| Some((entry.name(), entry.node.as_table()?)))
    }
}

impl SpecNode {
    pub fn text(text: &str, at: SourceSpan) -> Self {
        Self { value: SpecValue::Text(text.into()), at }
    }

    pub fn list(items: impl IntoIterator<Item = Self>, at: SourceSpan) -> Self {
        Self { value: SpecValue::List(items.into_iter().collect()), at }
    }

    pub fn table(table: Table, at: SourceSpan) -> Self {
        Self { value: SpecValue::Table(Arc::new(table)), at }
    }

    pub(super) fn respell(&mut self, spelling: Spelling, problems: &mut Vec<Diagnostic>) {
        match &mut self.value {
            SpecValue::Table(table) => Arc::make_mut(table).respell(spelling, problems),
            SpecValue::List(items) => {
                Arc::make_mut(items).iter_mut().for_each(|item| item.respell(spelling, problems))
            }
            _ => {}
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let SpecValue::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let SpecValue::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, SpecValue::List(_))
    }

    /// The entries of a list. Any other value stands for a list of itself.
    pub fn items(&self) -> &[SpecNode] {
        if let SpecValue::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The value in few words, as an axis shows it: `3`, `knife`, `tough+rock`.
    pub fn label(&self) -> String {
        match &self.value {
            SpecValue::Whole(number) => number.to_string(),
            SpecValue::Number(number) => number.to_string(),
            SpecValue::Flag(flag) => flag.to_string(),
            SpecValue::Text(text) => text.to_string(),
            SpecValue::List(items) if items.is_empty() => "none".to_owned(),
            SpecValue::List(items) => items.iter().map(Self::label).join("+"),
            SpecValue::Table(table) => {
                let pair = |entry: &Entry| format!("{}={}", entry.name(), entry.node.label());
                format!("{{{}}}", table.entries.iter().map(pair).join(" "))
            }
        }
    }

    /// The value as an error message mentions it.
    pub fn described(&self) -> Text {
        match &self.value {
            SpecValue::Text(text) => text!("\"{text}\"", text),
            SpecValue::List(_) => text!("a list"),
            SpecValue::Table(_) => text!("a table"),
            _ => self.label().into(),
        }
    }
}

struct Converter<'a> {
    text: &'a str,
    source: usize,
    /// At each, a part of the text was left out.
    limits_passed: Vec<Diagnostic>,
}

impl Converter<'_> {
    fn table(&mut self, parsed: &DeTable, inline: bool, depth: usize) -> Table {
        let mut entries: Vec<Entry> = Vec::with_capacity(parsed.len());
        for (key, value) in parsed {
            let at = SourceSpan::new(self.source, key.span());
            if entries.len() == limits::KEYS {
                let most = limits::KEYS;
                let mistake =
                    mistake!(Limit, "a table has more than {most} keys", "split the spec", most);
                self.limits_passed.push(mistake.at(at));
                break;
            }
            let mut node = self.node(value, depth + 1);
            if let SpecValue::Table(table) = &mut node.value {
                let after_key = self.text.get(at.end..).unwrap_or_default();
                Arc::make_mut(table).has_header = after_key.trim_start().starts_with(']');
            }
            entries.push(Entry::new(key.get_ref(), at, node));
        }
        Table { inline, ..Table::of(entries) }
    }

    fn node(&mut self, parsed: &Spanned<DeValue>, depth: usize) -> SpecNode {
        let at = SourceSpan::new(self.source, parsed.span());
        let written = self.text.get(parsed.span()).unwrap_or_default();
        // A number too large for us is kept as text, for its reader to refuse with its limits.
        let as_written = || SpecValue::Text(written.into());
        let value = match parsed.get_ref() {
            DeValue::Array(_) | DeValue::Table(_) if depth > limits::NESTING => {
                let most = limits::NESTING;
                let mistake =
                    mistake!(Limit, "this is nested more than {most} deep", "flatten it", most);
                self.limits_passed.push(mistake.at(at));
                SpecValue::List(Arc::new([]))
            }
            DeValue::String(text) => SpecValue::Text(text.as_ref().into()),
            DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| as_written(), SpecValue::Whole),
            DeValue::Float(number) => match number.as_str().parse::<f64>() {
                Ok(number) if number.is_finite() => SpecValue::Number(number),
                _ => as_written(),
            },
            DeValue::Boolean(flag) => SpecValue::Flag(*flag),
            DeValue::Datetime(_) => as_written(),
            DeValue::Array(items) => {
                SpecValue::List(items.iter().map(|item| self.node(item, depth + 1)).collect())
            }
            DeValue::Table(table) => {
                SpecValue::Table(Arc::new(self.table(table, written.starts_with('{'), depth)))
            }
        };
        SpecNode { value, at }
    }
}
