//! Where each header, key and entry of a spec stands in its text.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use toml_parser::parser::{Event, EventKind, parse_document};

use super::path::PathStep;
use super::{SET, SWEEP, VARIANTS};
use crate::order::Order;
use crate::spec::{KeyPath, Syntax, write};
use crate::text::SourceSpan;

/// One name on the way to a value. Two are equal if they are spellings of one key.
#[derive(Clone, Debug)]
pub struct KeyName {
    pub name: Rc<str>,
    pub folded: Rc<str>,
    /// Where it stands as a key of its own.
    pub at: Option<Range<usize>>,
    /// It is the number of an entry in a list.
    pub is_entry: bool,
}

impl PartialEq for KeyName {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for KeyName {}

impl std::hash::Hash for KeyName {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.folded.hash(hasher);
    }
}

impl KeyName {
    pub fn key(name: &str, syntax: &Syntax) -> Self {
        let folded = syntax.spelling.fold(name.trim()).into();
        Self { name: name.into(), folded, at: None, is_entry: false }
    }

    pub fn entry(number: usize) -> Self {
        let name: Rc<str> = number.to_string().into();
        Self { folded: name.clone(), name, at: None, is_entry: true }
    }

    pub fn step(&self) -> PathStep {
        let number = self.name.parse().ok().filter(|_| self.is_entry);
        number.map_or_else(|| PathStep::Key(self.name.to_string()), PathStep::Entry)
    }
}

pub fn then(path: &[KeyName], name: KeyName) -> Vec<KeyName> {
    path.iter().cloned().chain([name]).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemForm {
    Header,
    Scalar,
    Brackets,
    Braces,
}

/// A header, a key with its value, or an entry between brackets.
pub struct Item {
    pub path: Vec<KeyName>,
    pub form: ItemForm,
    pub span: Range<usize>,
    /// Where its value starts, or it does.
    pub value_start: usize,
    /// The header, braces or brackets that it stands in. None at the top, and for a header.
    pub holder: Option<usize>,
}

impl Item {
    /// It is a value or a list, and no table.
    pub fn is_value(&self) -> bool {
        self.form == ItemForm::Scalar || self.form == ItemForm::Brackets
    }

    pub fn value(&self) -> Range<usize> {
        self.value_start..self.span.end
    }
}

/// A valid TOML text, with its items in their order.
pub struct Markup {
    pub text: String,
    pub items: Vec<Item>,
    pub syntax: &'static Syntax,
    /// Each path that is written, with the item that has just that path, if one does.
    paths: FxHashMap<Vec<KeyName>, Option<usize>>,
}

impl Markup {
    pub fn new(text: String, syntax: &'static Syntax) -> Self {
        let source = toml_parser::Source::new(&text);
        let mut events: Vec<Event> = Vec::new();
        parse_document(&source.lex().into_vec(), &mut events, &mut ());

        let mut items: Vec<Item> = Vec::new();
        let mut entries = FxHashMap::<Vec<KeyName>, usize>::default();
        // What is open, the outermost first; and the key that is being read, with its start.
        let (mut open, mut key): (Vec<usize>, Option<(Vec<KeyName>, usize)>) = (Vec::new(), None);
        for event in &events {
            let span = event.span().start()..event.span().end();
            let holder = open.last().copied();
            let outer = || holder.map_or(Vec::new(), |holder| items[holder].path.clone());
            match event.kind() {
                EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                    open.clear();
                    key = Some((Vec::new(), span.start));
                }
                EventKind::SimpleKey => {
                    let (path, _) = key.get_or_insert_with(|| (outer(), span.start));
                    path.extend(
                        entries.get(path).filter(|_| open.is_empty()).copied().map(KeyName::entry),
                    );
                    let mut name = String::new();
                    source.get(event).inspect(|raw| raw.decode_key(&mut name, &mut ()));
                    extend(path, &name, Some(span), syntax);
                }
                kind @ (EventKind::StdTableClose | EventKind::ArrayTableClose) => {
                    let (mut path, start) = key.take().unwrap_or_default();
                    if kind == EventKind::ArrayTableClose {
                        let count = entries.entry(path.clone()).or_default();
                        *count += 1;
                        path.push(KeyName::entry(*count));
                    }
                    open.push(items.len());
                    let (form, span) = (ItemForm::Header, start..span.end);
                    items.push(Item { path, form, span, value_start: start, holder: None });
                }
                kind @ (EventKind::Scalar | EventKind::ArrayOpen | EventKind::InlineTableOpen) => {
                    let (path, start) = key.take().unwrap_or_else(|| {
                        let count = entries.entry(outer()).or_default();
                        *count += 1;
                        (then(&outer(), KeyName::entry(*count)), span.start)
                    });
                    let form = match kind {
                        EventKind::Scalar => ItemForm::Scalar,
                        EventKind::ArrayOpen => ItemForm::Brackets,
                        _ => ItemForm::Braces,
                    };
                    open.extend((form != ItemForm::Scalar).then_some(items.len()));
                    let (value_start, span) = (span.start, start..span.end);
                    items.push(Item { path, form, span, value_start, holder });
                }
                EventKind::ArrayClose | EventKind::InlineTableClose => {
                    open.pop().into_iter().for_each(|closed| items[closed].span.end = span.end);
                }
                _ => {}
            }
        }

        // A text that is being typed may end within a key.
        let unfinished = |(path, start)| Item {
            path,
            form: ItemForm::Header,
            span: start..text.len(),
            value_start: start,
            holder: None,
        };
        items.extend(key.map(unfinished));

        let mut paths = FxHashMap::default();
        for (at, Item { path, .. }) in items.iter().enumerate() {
            for outer in (1..path.len()).rev().map(|names| &path[..names]) {
                if paths.contains_key(outer) {
                    break;
                }
                paths.insert(outer.to_vec(), None);
            }
            paths.insert(path.clone(), Some(at));
        }
        Self { text, items, syntax, paths }
    }

    /// Replaces parts of the text, which don't overlap.
    pub fn splice(&mut self, mut changes: Vec<(Range<usize>, String)>) {
        if changes.is_empty() {
            return;
        }
        changes.order_by_key(|(span, _)| std::cmp::Reverse((span.start, span.end)));
        let mut text = std::mem::take(&mut self.text);
        changes.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
        *self = Self::new(text, self.syntax);
    }

    pub fn replace(&mut self, span: Range<usize>, new: String) {
        self.splice(vec![(span, new)]);
    }

    /// `path` as the text would have it, where one value stands for a list of one.
    pub fn names(&self, path: &[PathStep]) -> Vec<KeyName> {
        let mut names = Vec::new();
        for step in path {
            match step {
                PathStep::Entry(1) if self.is_single(&names) => {}
                &PathStep::Entry(number) => names.push(KeyName::entry(number)),
                PathStep::Key(key) => extend(&mut names, key, None, self.syntax),
            }
        }
        names
    }

    /// It is written, and not as a list.
    pub fn is_single(&self, path: &[KeyName]) -> bool {
        self.has(path)
            && self.item(path).is_none_or(|item| item.form != ItemForm::Brackets)
            && !self.has(&then(path, KeyName::entry(1)))
    }

    pub fn has(&self, path: &[KeyName]) -> bool {
        self.paths.contains_key(path)
    }

    pub fn place(&self, path: &[KeyName]) -> Option<usize> {
        *self.paths.get(path)?
    }

    pub fn item(&self, path: &[KeyName]) -> Option<&Item> {
        Some(&self.items[self.place(path)?])
    }

    /// How many of its first names are written.
    pub fn known(&self, path: &[KeyName]) -> usize {
        (1..=path.len()).take_while(|&names| self.has(&path[..names])).count()
    }

    /// The item at `path`, and those inside it.
    pub fn within(&self, path: &[KeyName]) -> impl DoubleEndedIterator<Item = &Item> {
        self.items.iter().filter(move |item| item.path.starts_with(path))
    }

    /// The keys or entries just inside `path`.
    pub fn inner_names(&self, path: &[KeyName]) -> Vec<KeyName> {
        let names = self.within(path).filter_map(|item| item.path.get(path.len()).cloned());
        itertools::Itertools::unique(names).collect()
    }

    pub fn held(&self, holder: Option<usize>) -> Vec<&Item> {
        let is_held = |item: &&Item| item.holder == holder && item.form != ItemForm::Header;
        self.items.iter().filter(is_held).collect()
    }

    /// The names of `path` after the first `skipped`, spelt as the text already spells them.
    pub fn key(&self, path: &[KeyName], skipped: usize) -> String {
        let name = |at: usize| {
            let known = self.paths.get_key_value(&path[..=at]);
            let written = known.and_then(|(known, _)| known[at].at.clone());
            written.map_or_else(|| write::key(&path[at].name), |span| self.text[span].to_owned())
        };
        (skipped..path.len()).map(name).collect::<Vec<_>>().join(".")
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |before| before + 1)
    }

    /// Before its line break.
    pub fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    /// The start of the lines of comment just above `at`, or of its own line.
    pub fn comments_start(&self, at: usize) -> usize {
        let mut start = self.line_start(at);
        // A line of a long string may begin as a comment does.
        let ends = self.items.iter().map(|item| item.span.end);
        let floor = ends.filter(|&end| end <= at).max().unwrap_or(0);
        while start > floor {
            let above = self.line_start(start - 1);
            if above < floor || !self.text[above..].trim_start_matches([' ', '\t']).starts_with('#')
            {
                break;
            }
            start = above;
        }
        start
    }

    /// The space before it, if it starts its line.
    pub fn indent(&self, item: &Item) -> Option<&str> {
        let before = &self.text[self.line_start(item.span.start)..item.span.start];
        before.trim().is_empty().then_some(before)
    }

    /// Where the comma after it is.
    pub fn comma(&self, item: &Item) -> Option<usize> {
        let mut rest = self.text[item.span.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        rest.starts_with(',').then_some(self.text.len() - rest.len())
    }

    /// What ends its line after its comma, if that is no more than a comment.
    pub fn remark(&self, item: &Item) -> Option<Range<usize>> {
        let end = self.line_end(item.span.end);
        let start = self.comma(item).filter(|&at| at < end).map_or(item.span.end, |at| at + 1);
        let rest = self.text[start..end].trim_start();
        (rest.is_empty() || rest.starts_with('#')).then_some(start..end)
    }
}

/// What is being typed at the end of a text.
pub enum Typing {
    /// A key of the table at this path.
    Key(Vec<PathStep>),
    Value {
        path: Vec<PathStep>,
        is_quoted: bool,
    },
}

/// None within a comment.
pub fn typing(before: &str, syntax: &'static Syntax) -> Option<Typing> {
    const MARK: &str = "zzqtypedqzz";
    let markup = Markup::new(format!("{before}{MARK}"), syntax);
    let item = markup.items.last()?;
    let steps = |names: &[KeyName]| names.iter().map(KeyName::step).collect();
    if let Some(at) = item.path.iter().position(|name| name.name.ends_with(MARK)) {
        return Some(Typing::Key(steps(&item.path[..at])));
    }
    let value = &markup.text[item.value()];
    let is_quoted = value.starts_with(['"', '\'']);
    value.ends_with(MARK).then(|| Typing::Value { path: steps(&item.path), is_quoted })
}

/// The first key of an override, in quotes, may be a whole path.
fn extend(path: &mut Vec<KeyName>, key: &str, at: Option<Range<usize>>, syntax: &'static Syntax) {
    let is_override = match path.first().map(|first| &*first.folded) {
        Some(SWEEP | SET) => path.len() == 1,
        Some(VARIANTS) => path.len() == 2,
        _ => false,
    };
    let parse = || KeyPath::parse(key, SourceSpan::COMPUTED, syntax).ok();
    match (is_override && key.contains('.')).then(parse).flatten() {
        Some(whole) => {
            path.extend(whole.segments().iter().map(|segment| KeyName::key(&segment.name, syntax)));
        }
        None => path.push(KeyName { at, ..KeyName::key(key, syntax) }),
    }
}
