//! Puts a value at a dotted path of a document, as includes, variants, sweeps and `--set` do.

use std::sync::Arc;

use itertools::Itertools;

use super::repertoire::SMART;
use super::tree::{Entry, SpecNode, SpecValue, Table};
use super::{Syntax, limits, load};
use crate::text::{Argument, Code, Diagnostic, Mistake, SourceSpan, Text, mistake, text};

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    pub name: Arc<str>,
    pub folded: Arc<str>,
    pub at: SourceSpan,
}

/// Such as `foes.thug.count`. It is never empty, and a number in it counts a list from 1.
#[derive(Clone, Debug, derive_more::Display)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
#[display("{}", _0.iter().map(|segment| &segment.name).join("."))]
pub struct KeyPath(
    Vec<Segment>,
    #[cfg_attr(target_family = "wasm", serde(skip, default = "plain"))] &'static Syntax,
);

#[cfg(target_family = "wasm")]
fn plain() -> &'static Syntax {
    &Syntax::PLAIN
}

impl Argument for KeyPath {
    fn to_text(&self) -> Text {
        Text::verbatim(self)
    }
}

impl KeyPath {
    pub fn of(entry: &Entry, syntax: &'static Syntax) -> Self {
        Self(vec![Segment::of(entry)], syntax)
    }

    #[cfg(target_family = "wasm")]
    pub fn read_by(&mut self, syntax: &'static Syntax) {
        self.1 = syntax;
    }

    /// Of these names, whatever letters they have.
    pub fn named(names: impl IntoIterator<Item: AsRef<str>>, syntax: &'static Syntax) -> Self {
        Self::written(names, SourceSpan::COMPUTED, syntax)
    }

    /// The same, where it stands `at` a place that an error can show.
    pub(super) fn written(
        names: impl IntoIterator<Item: AsRef<str>>,
        at: SourceSpan,
        syntax: &'static Syntax,
    ) -> Self {
        let segment = |name: &str| Segment::new(name, at, syntax);
        Self(names.into_iter().map(|name| segment(name.as_ref())).collect(), syntax)
    }

    pub fn parse(text: &str, at: SourceSpan, syntax: &'static Syntax) -> Result<Self, Diagnostic> {
        let advice =
            text!("join keys with dots and count a list from 1, as in `party.hero.tactics.1.when`");
        let wrong = |cause| Err(Code::Syntax.because(cause).help(advice).at(at));
        let mut segments = Vec::new();
        let mut rest = Some(text);
        while let Some(unread) = rest {
            let name;
            (name, rest) = first_segment(unread.trim());
            segments.push(Segment::new(name, at, syntax));
            if segments.len() > limits::NESTING {
                return wrong(text!("the path `{text}` is too long", text));
            }
        }
        let is_index =
            |name: &str| name.rsplit_once('[').is_some_and(|(key, _)| syntax.is_list(key));
        match &segments[..] {
            [first, ..] if first.name.is_empty() => {
                wrong(text!("the path `{text}` has no first key", text))
            }
            _ if segments.iter().any(|segment| is_index(&segment.folded)) => {
                wrong(text!("the path `{text}` has brackets", text))
            }
            _ => Ok(Self(segments, syntax)),
        }
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.1
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    pub fn last(&self) -> &Segment {
        &self.0[self.0.len() - 1]
    }

    /// It is the single key `folded`.
    pub fn is(&self, folded: &str) -> bool {
        self.0.len() == 1 && *self.0[0].folded == *folded
    }

    /// The form that all its spellings share.
    pub fn folded(&self) -> String {
        self.0.iter().map(|segment| &*segment.folded).join(".")
    }

    /// What follows the path of the game's table of rows, if it starts so.
    pub fn in_rows(&self) -> &[Segment] {
        match (&self.0[..], self.1.rows) {
            ([a, b, rest @ ..], Some((path, _))) if [&*a.folded, &*b.folded] == path => rest,
            _ => &[],
        }
    }

    /// The path of the other key of this setting, if it has two.
    pub fn rival(&self) -> Option<Self> {
        let name: Arc<str> = (self.1.rival)(&self.0)?.into();
        let last = Segment { folded: name.clone(), name, at: self.last().at };
        Some(Self([&self.0[..self.0.len() - 1], &[last]].concat(), self.1))
    }

    /// It is `outer`, or lies inside it.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.len() >= outer.0.len()
            && self.0.iter().zip(&outer.0).all(|(a, b)| a.folded == b.folded)
    }

    /// The text that [`Self::parse`] reads back as this path.
    pub fn quoted(&self) -> String {
        let quoted = |Segment { name, .. }: &Segment| match name.contains('"') {
            _ if !name.contains('.') && !name.starts_with(['"', '\'']) => name.to_string(),
            true => format!("'{name}'"),
            false => format!("\"{name}\""),
        };
        self.0.iter().map(quoted).join(".")
    }
}

/// The first name of a path, and what follows its dot.
fn first_segment(text: &str) -> (&str, Option<&str>) {
    let quoted = ['"', '\''].into_iter().find_map(|quote| {
        let (name, after) = text.strip_prefix(quote)?.split_once(quote)?;
        let after = after.trim_start();
        let rest = after.strip_prefix('.');
        (rest.is_some() || after.is_empty()).then_some((name, rest))
    });
    let bare =
        || text.split_once('.').map_or((text, None), |(name, rest)| (name.trim(), Some(rest)));
    quoted.unwrap_or_else(bare)
}

impl Segment {
    fn new(name: &str, at: SourceSpan, syntax: &Syntax) -> Self {
        Self { name: name.into(), folded: syntax.spelling.fold(name).into(), at }
    }

    fn of(entry: &Entry) -> Self {
        Self { name: entry.name().into(), folded: entry.folded.clone(), at: entry.key.at }
    }
}

/// An error is about a path that leads nowhere.
type Applied = Result<(), Diagnostic>;

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Override {
    pub path: KeyPath,
    pub node: SpecNode,
}

impl Override {
    /// `value` is read as `--set` reads it: `3`, `3..5`, `knife` or `[tough, rock]`.
    pub fn new(path: &str, value: &str, syntax: &'static Syntax) -> Result<Self, Mistake> {
        let node = load::value_of(value, SourceSpan::COMPUTED, syntax.spelling);
        Self::of(path, node.map_err(|problem| *problem.mistake)?, syntax)
    }

    pub fn of(path: &str, node: SpecNode, syntax: &'static Syntax) -> Result<Self, Mistake> {
        let path = KeyPath::parse(path, SourceSpan::COMPUTED, syntax);
        Ok(Self { path: path.map_err(|problem| *problem.mistake)?, node })
    }

    pub fn at(names: &[&str], node: SpecNode, syntax: &'static Syntax) -> Self {
        Self { path: KeyPath::named(names, syntax), node }
    }

    pub fn apply(&self, root: &mut Table) -> Applied {
        // A row replaces the book's, so one made for a single key would lose the book's others.
        let syntax = self.path.1;
        if let ([row, _, ..], Some(([outer, inner], noun))) = (self.path.in_rows(), syntax.rows) {
            let rows = root.table(outer).and_then(|outer| outer.table(inner));
            if rows.and_then(|rows| first_entry(rows, self.path.in_rows())).is_none() {
                return Err(mistake!(
                    UnknownName,
                    "`{path}` changes {row} that the spec doesn't have",
                    "write the whole row under [{outer}.{inner}] first, or give it in braces",
                    path = self.path,
                    row = Text::glossed(noun, text!("changes" | "a row")),
                    outer,
                    inner
                )
                .at(row.at));
            }
        }
        syntax.put_in_table(root, &self.path.0, &self.node)
    }

    /// It puts a search in the place of a list.
    pub(super) fn asks_for_a_search(&self) -> bool {
        let syntax = self.path.1;
        let is_smart = |word| syntax.find(word, [SMART]).is_some();
        syntax.is_list(&self.path.last().folded)
            && matches!(self.node.items(), [only] if only.as_text().is_some_and(is_smart))
    }

    /// The change of one `entry` of its table.
    pub fn inner(&self, entry: &Entry) -> Self {
        let path = KeyPath([&self.path.0[..], &[Segment::of(entry)]].concat(), self.path.1);
        Self { path, node: entry.node.clone() }
    }

    /// The same change as one override for each value that it sets.
    pub fn leaves(self) -> Vec<Self> {
        let is_row = matches!(self.path.in_rows(), [_]);
        match self.path.1.merged_table(&self.path.last().folded, &self.node) {
            Some(table) if !(table.entries.is_empty() || (is_row && table.inline)) => {
                table.entries.iter().flat_map(|entry| self.inner(entry).leaves()).collect()
            }
            _ => vec![self],
        }
    }
}

/// Makes the changes of one layer, such as a variant. Each key replaces its rival in earlier ones.
pub fn apply_layer(changes: &[Override], root: &mut Table, problems: &mut Vec<Diagnostic>) {
    let may_rival =
        |change: &&Override| change.node.as_table().is_some() || change.path.rival().is_some();
    for leaf in changes.iter().filter(may_rival).cloned().flat_map(Override::leaves) {
        if let (Some(rival), None) = (leaf.path.rival(), leaf.node.as_table()) {
            remove(root, &rival.0);
        }
    }
    problems.extend(changes.iter().filter_map(|change| change.apply(root).err()));
}

/// Keeps each list that one of `changes` is about to replace by a search.
pub fn keep_covered(changes: &[Override], root: &mut Table) {
    let may_cover =
        |change: &&Override| change.node.as_table().is_some() || change.asks_for_a_search();
    let leaves = changes.iter().filter(may_cover).cloned().flat_map(Override::leaves);
    leaves.filter(Override::asks_for_a_search).for_each(|leaf| cover(root, &leaf.path.0));
}

fn cover(table: &mut Table, path: &[Segment]) {
    let Some((index, taken)) = first_entry(table, path) else { return };
    if taken == path.len() {
        table.covered.insert(0, table.entries[index].clone());
    } else if let SpecValue::Table(inner) = &mut table.entries[index].node.value {
        cover(Arc::make_mut(inner), &path[taken..]);
    }
}

fn remove(table: &mut Table, path: &[Segment]) {
    let Some((index, taken)) = first_entry(table, path) else { return };
    match &path[taken..] {
        [] => drop(table.entries.remove(index)),
        rest => remove_within(&mut table.entries[index].node, rest),
    }
}

fn remove_within(node: &mut SpecNode, path: &[Segment]) {
    let index = path[0].name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    match (&mut node.value, index.filter(|_| path.len() > 1)) {
        (SpecValue::List(items), Some(index)) if index < items.len() => {
            remove_within(&mut Arc::make_mut(items)[index], &path[1..]);
        }
        // One tactic stands for a list of one.
        (SpecValue::Table(table), Some(0)) if table.position("1").is_none() => {
            remove(Arc::make_mut(table), &path[1..]);
        }
        (SpecValue::Table(table), _) => remove(Arc::make_mut(table), path),
        _ => {}
    }
}

/// The entry that `path` starts with, and how many segments that takes: two for `Mr. X`.
fn first_entry(table: &Table, path: &[Segment]) -> Option<(usize, usize)> {
    let dotted = |(index, entry): (usize, &Entry)| {
        let count = entry.folded.matches('.').count() + 1;
        let names = path.get(..count)?.iter().map(|segment| &*segment.folded);
        names.eq(entry.folded.split('.')).then_some((index, count))
    };
    let plain = table.position(&path[0].folded).map(|index| (index, 1));
    plain.or_else(|| table.entries.iter().enumerate().find_map(dotted))
}

impl Syntax {
    /// The table in `value`, if it is merged into the value of `key` and doesn't replace it.
    fn merged_table<'a>(&self, key: &str, value: &'a SpecNode) -> Option<&'a Table> {
        let is_whole = |table: &Table| {
            let is_entry = || self.lists.iter().any(|(_, name)| table.position(name).is_some());
            let draws = key == "one_of" || table.position("one_of").is_some();
            let in_list = key.parse::<u32>().is_ok() && is_entry();
            table.inline && (in_list || draws || self.is_thing(key) || self.is_list(key))
        };
        value.as_table().filter(|table| !is_whole(table))
    }

    fn put_in_table(&self, table: &mut Table, path: &[Segment], value: &SpecNode) -> Applied {
        if let Some((index, taken)) = first_entry(table, path) {
            let Entry { folded, node, .. } = &mut table.entries[index];
            return self.put(node, folded, &path[taken..], value);
        }
        let Segment { name, folded, at } = path[0].clone();
        let mut node = value.clone();
        if path.len() > 1 {
            node = SpecNode::table(Table::default(), at);
            self.put(&mut node, &folded, &path[1..], value)?;
        }
        let key = SpecNode { value: SpecValue::Text(name), at };
        table.entries.push(Entry { key, folded, node });
        Ok(())
    }

    /// Puts `value` at `path` inside `node`, which is the value of `key`.
    fn put(&self, node: &mut SpecNode, key: &str, path: &[Segment], value: &SpecNode) -> Applied {
        let Some(next) = path.first() else {
            let Some(table) = self.merged_table(key, value) else {
                *node = value.clone();
                return Ok(());
            };
            if table.entries.is_empty() {
                self.opened(node, key, "");
            }
            let mut entries = table.entries.iter();
            return entries
                .try_for_each(|entry| self.put(node, key, &[Segment::of(entry)], &entry.node));
        };
        let is_list = node.as_table().is_none() || self.is_list(key);
        let Some(number) = next.name.parse::<usize>().ok().filter(|_| is_list && key != "one_of")
        else {
            if (self.is_list(key) || key == "one_of") && node.is_list() {
                return Err(mistake!(
                    BadValue,
                    "`{key}` is a list, so it has no `{next}`",
                    "give the whole list, or name a tactic by its number, as in `tactics.1.when`",
                    key,
                    next = next.name
                )
                .at(next.at));
            }
            return self.put_in_table(self.opened(node, key, &next.folded), path, value);
        };
        // A table with no keys was made just now, for a list that the spec doesn't have.
        let is_absent = node.as_table().is_some_and(|table| table.entries.is_empty());
        let mut items = if is_absent { Vec::new() } else { node.items().to_vec() };
        let count = items.len();
        let Some(item) = number.checked_sub(1).and_then(|index| items.get_mut(index)) else {
            return Err(mistake!(
                UnknownName,
                "`{key}` has no entry {number}: the spec lists {count}",
                "entries count from 1, and must be written in the spec, not only in a preset",
                key,
                number,
                count
            )
            .at(next.at));
        };
        self.put(item, key, &path[1..], value)?;
        node.value = SpecValue::List(items.into());
        Ok(())
    }

    /// `node` as a table that is about to get the key `next`. A name grows into its long form,
    /// as `"knife"` does into `{ base = "knife" }`.
    fn opened<'a>(&self, node: &'a mut SpecNode, key: &str, next: &str) -> &'a mut Table {
        let draws = |table: &Table| table.position("one_of").is_some();
        if node.as_table().is_none_or(|table| next == "one_of" && !draws(table)) {
            let long_key =
                self.long_key(key).filter(|_| node.as_text().is_some() && next != "one_of");
            let entry = long_key.map(|name| Entry::new(name, node.at, node.clone()));
            let table = Table { inline: entry.is_some(), ..Table::of(Vec::from_iter(entry)) };
            *node = SpecNode::table(table, node.at);
        }
        let SpecValue::Table(table) = &mut node.value else {
            unreachable!("it was just made a table")
        };
        Arc::make_mut(table)
    }
}
