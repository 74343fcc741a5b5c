//! The keys that a preset takes in one spec, by every name that a heading can give them.

use std::sync::Arc;

use indexmap::IndexMap;

use super::values::CellForm;
use crate::spec::bestiary::{PRESETS, RATING};
use crate::spec::published::PUBLISHED;
use crate::spec::reader::{ANY_ITEM, ANY_NAME, NOTES, Setting, Shape};
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::spec::{KeyTree, Kind, common_label};
use crate::text::{self, Language};

/// Each name in its folded form, with the key that it stands for.
type KeyNames<'a> = IndexMap<String, &'a str>;

pub struct PresetKeys<'a> {
    pub(super) kind: &'static Kind,
    /// The game's own. It is empty for a kind that has no presets.
    tree: KeyTree<'a>,
    /// The spec's, with their defaults.
    stats: &'a [Entry],
    names: KeyNames<'a>,
    /// What `rating.published` names, unless that is a key. It is a note without being listed.
    pub(super) published: Option<String>,
}

/// What a column gives.
#[derive(Clone)]
pub struct ColumnKey {
    pub path: Vec<String>,
    pub form: CellForm,
}

impl ColumnKey {
    pub fn note(name: &str) -> Self {
        Self { path: vec![NOTES.to_owned(), name.to_owned()], form: CellForm::Words }
    }
}

impl<'a> PresetKeys<'a> {
    /// `schema` has the kind's keys, and `root` the spec's.
    pub fn new(kind: &'static Kind, schema: &'a [Setting], root: &'a Table) -> Self {
        let syntax = kind.game.syntax();
        let presets = KeyTree::of(schema.iter()).inner.swap_remove(PRESETS);
        let tree = presets.and_then(|mut all| all.inner.swap_remove(ANY_NAME)).unwrap_or_default();
        let entries = |key| root.table(key).map_or(&[][..], |table| &table.entries);
        let stats = syntax.stats.map_or(&[][..], entries);
        let all = stats.iter().map(|stat| stat.name().trim()).chain(tree.inner.keys().copied());
        let names = names(kind, &all.collect::<Vec<_>>(), entries("labels"));
        let mut keys = Self { kind, tree, stats, names, published: None };
        let published = root.table(RATING).and_then(|rating| rating.entry(PUBLISHED));
        let published = published.map(|entry| entry.node.label());
        keys.published = published.filter(|name| keys.find(name).is_none());
        keys
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tree.inner.is_empty()
    }

    pub(super) fn fold(&self, name: &str) -> String {
        folded(self.kind, name)
    }

    /// A report prints the path `a.b` as "A: b".
    pub(super) fn find(&self, heading: &str) -> Option<ColumnKey> {
        let whole = heading.trim_end_matches([':', '.']);
        let parts: Vec<&str> = match self.names.contains_key(&self.fold(whole)) {
            true => vec![whole],
            false => whole.split(['.', ':']).map(str::trim).collect(),
        };
        let first = *self.names.get(&self.fold(parts[0]))?;
        let owned = |parts: &[&str]| parts.iter().map(|&part| part.to_owned()).collect::<Vec<_>>();
        let mut path = owned(&[first]);
        if let Some(stat) = self.stats.iter().find(|stat| stat.name().trim() == first) {
            let form = if parts.len() == 1 { CellForm::like(&stat.node) } else { CellForm::Plain };
            return Some(ColumnKey { path: [path, owned(&parts[1..])].concat(), form });
        }
        if first == NOTES && parts.len() == 1 {
            return Some(ColumnKey::note(whole));
        }
        let mut key = &self.tree.inner[first];
        for (at, &part) in parts.iter().enumerate().skip(1) {
            let draws = key.settings.iter().any(|setting| setting.shape == Shape::OneOf);
            if draws && text::fold(part) == "one_of" {
                let form = if at + 1 == parts.len() { CellForm::List } else { CellForm::Plain };
                return Some(ColumnKey { path: [path, owned(&parts[at..])].concat(), form });
            }
            let named = self.within(key).get(&self.fold(part)).copied();
            let any = if part.parse::<u32>().is_ok() { ANY_ITEM } else { ANY_NAME };
            key = key.inner.get(named.unwrap_or(any))?;
            path.push(named.unwrap_or(part).to_owned());
        }
        Some(ColumnKey { path, form: CellForm::of(key) })
    }

    fn within(&self, key: &KeyTree<'a>) -> KeyNames<'a> {
        names(self.kind, &key.inner.keys().copied().collect::<Vec<_>>(), &[])
    }

    /// The path of a key that `heading` may be meant for, and that is not `taken`.
    pub(super) fn likeliest(&self, heading: &str, taken: &dyn Fn(&str) -> bool) -> Option<String> {
        let folded = self.fold(heading);
        let things = self.kind.game.syntax().things.iter();
        let mut parts = things.filter_map(|(thing, _)| {
            Some(format!("{thing}.{}", self.within(self.tree.inner.get(thing)?).get(&folded)?))
        });
        parts.find(|path| !taken(path)).or_else(|| {
            let free = self.names.iter().filter(|(_, key)| !taken(key)).map(|(name, _)| name);
            let free: Vec<_> = free.collect();
            Some(self.names[text::near_miss(&folded, &free)?].to_owned())
        })
    }

    /// Makes a note of the published points, where one of a file's presets gives them as a key.
    pub fn note_published(&self, file: &mut Table) {
        let Some((name, at)) = self.published.as_ref().zip(file.position(PRESETS)) else { return };
        let SpecValue::Table(presets) = &mut file.entries[at].node.value else { return };
        for preset in &mut Arc::make_mut(presets).entries {
            let SpecValue::Table(preset) = &mut preset.node.value else { continue };
            let preset = Arc::make_mut(preset);
            let Some(points) = preset.remove(name) else { continue };
            let at = points.key.at;
            let mut notes = preset.table(NOTES).cloned().unwrap_or_default();
            notes.entries.push(points);
            preset.remove(NOTES);
            preset.entries.push(Entry::new(NOTES, at, SpecNode::table(notes, at)));
        }
    }
}

/// A heading may be wrapped over lines.
fn folded(kind: &Kind, name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    kind.game.syntax().spelling.fold(&words.join(" ")).into_owned()
}

/// Where two keys share a name, one's spelling beats the user's label, and that beats the game's.
fn names<'a>(kind: &Kind, keys: &[&'a str], labels: &[Entry]) -> KeyNames<'a> {
    let label = |key: &str| kind.game.key_label(key).or_else(|| common_label(key));
    type Naming<'n> = &'n dyn Fn(&str) -> Option<String>;
    let ways: [Naming; 5] = [
        &|key| Some(key.to_owned()),
        &|key| {
            let is_its = |label: &&Entry| folded(kind, label.name()) == folded(kind, key);
            Some(labels.iter().find(is_its)?.node.as_text()?.to_owned())
        },
        &|key| Some(label(key)?.say(Language::English)),
        &|key| Some(label(key)?.say(Language::Russian)),
        &|key| kind.game.syntax().russian_name(key).map(str::to_owned),
    ];
    let mut names = KeyNames::new();
    for way in ways {
        for &key in keys.iter().filter(|key| ![ANY_NAME, ANY_ITEM].contains(key)) {
            if let Some(name) = way(key) {
                names.entry(folded(kind, &name)).or_insert(key);
            }
        }
    }
    names
}
