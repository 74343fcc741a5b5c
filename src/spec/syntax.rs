//! The shape of a game's keys, as far as includes, variants and sweeps need to know it.

use std::sync::Arc;

use super::Segment;
use super::tree::{SpecNode, SpecValue, Table};
use crate::text::{Diagnostic, Mistake, Spelling, Text, catalogue, fold, near_miss, text};

type Keys = &'static [&'static str];
type KeyPairs = &'static [(&'static str, &'static str)];

/// Every key here is in its folded form.
#[derive(Debug)]
pub struct Syntax {
    pub spelling: Spelling,
    pub groups: &'static [GroupTable],
    /// Top-level tables that are one character, which can start from a preset.
    pub characters: Keys,
    /// Other top-level tables whose keys belong to someone, and are labelled so.
    pub owners: Keys,
    /// The top-level table of the kinds of opponent, where those are not groups.
    pub bestiary: Option<&'static str>,
    /// The top-level table in which a spec gives everyone stats of its own, with their defaults.
    pub stats: Option<&'static str>,
    /// A character's table of the presets that it can bring in, with how many of each.
    pub reserves: Option<&'static str>,
    /// Each top-level table of definitions, with the key whose values name them.
    pub definition_tables: KeyPairs,
    /// Those of them whose entries can apply though no value names them.
    pub self_applying: Keys,
    /// The top-level keys of a file that is only there to be included.
    pub shared: Keys,
    /// Keys that hold one whole thing, by its name or as a table, each with the key of that
    /// table which takes the name. Braces or a header replace the thing; a dotted key changes it.
    pub things: KeyPairs,
    /// The same for keys that hold a list of things, whose entries a path counts from 1.
    pub lists: KeyPairs,
    /// The key of a list of [offers](super::Game::offers), and that of a budget for it.
    pub purchases: Option<(&'static str, &'static str)>,
    /// The path of a table whose rows replace built-in ones whole, and what a row is called.
    pub rows: Option<([&'static str; 2], &'static str)>,
    /// Where two keys are one setting, the other one of the key at this path.
    pub rival: fn(&[Segment]) -> Option<&'static str>,
    /// What errors call the values of a key, where its own name would not do.
    pub nouns: KeyPairs,
    /// The catalogue's contexts for values whose name in a spec is their English, such as actions.
    pub name_contexts: Keys,
}

/// A top-level table of named groups.
#[derive(Debug)]
pub struct GroupTable {
    pub key: &'static str,
    /// An override can add a group by giving its preset, or all of these. With none, a group
    /// needs no keys, so a variant can add one by any.
    pub needs: Keys,
}

pub(super) fn look_up(pairs: KeyPairs, key: &str) -> Option<&'static str> {
    pairs.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
}

impl Syntax {
    pub const PLAIN: Self = Self {
        spelling: Spelling::PLAIN,
        groups: &[],
        characters: &[],
        owners: &[],
        bestiary: None,
        stats: None,
        reserves: None,
        definition_tables: &[],
        self_applying: &[],
        shared: &[],
        things: &[],
        lists: &[],
        purchases: None,
        rows: None,
        rival: |_| None,
        nouns: &[],
        name_contexts: &[],
    };

    /// What a Russian report calls the value `name`.
    pub fn russian_name(&self, name: &str) -> Option<&'static str> {
        let mut contexts = ["name"].iter().chain(self.name_contexts);
        contexts.find_map(|context| catalogue::russian_name(context, name))
    }

    /// Which of the values `names` is `word`, in any spelling, or failing that in Russian.
    pub fn find<S: AsRef<str>>(
        &self,
        word: &str,
        names: impl IntoIterator<Item = S, IntoIter: Clone>,
    ) -> Option<usize> {
        let mut names = names.into_iter();
        self.spelling.find(word, names.clone()).or_else(|| {
            let folded = (!word.is_ascii()).then(|| fold(word))?;
            names.position(|candidate| {
                self.russian_name(candidate.as_ref()).is_some_and(|russian| fold(russian) == folded)
            })
        })
    }

    /// A slip in a Russian name gets its hint in Russian.
    pub fn unknown(&self, what: Text, word: &str, names: &[impl AsRef<str>]) -> Mistake {
        let russian: Vec<_> =
            names.iter().filter_map(|valid_name| self.russian_name(valid_name.as_ref())).collect();
        match near_miss(word, &russian).filter(|_| !word.is_ascii()) {
            Some(near) => Mistake::unknown(what, word, &[near]),
            None => Mistake::unknown(what, word, names),
        }
    }

    /// What the value of `key` is called, for [`Mistake::unknown`].
    pub fn noun(&self, key: &str) -> Text {
        let noun = look_up(self.nouns, key).unwrap_or(key);
        Text::glossed(format_args!("unknown {noun}"), text!("`{key}` has no value", key))
    }

    pub fn group_table(&self, key: &str) -> Option<&'static GroupTable> {
        self.groups.iter().find(|table| table.key == key)
    }

    /// The keys of this top-level table are names that the user gives.
    pub fn names_its_entries(&self, key: &str) -> bool {
        ["dice", "decks"].contains(&key)
            || self.group_table(key).is_some()
            || self.bestiary == Some(key)
            || look_up(self.definition_tables, key).is_some()
    }

    pub(super) fn is_thing(&self, key: &str) -> bool {
        look_up(self.things, key).is_some()
    }

    pub fn is_list(&self, key: &str) -> bool {
        look_up(self.lists, key).is_some()
    }

    /// The key that takes the name, when a name under `key` grows into a table.
    pub fn long_key(&self, key: &str) -> Option<&'static str> {
        look_up(self.things, key).or(look_up(self.lists, key))
    }

    /// Reads a file's keys as this game does.
    pub(super) fn adopt(&self, root: &mut Table, problems: &mut Vec<Diagnostic>) {
        root.respell(self.spelling, problems);
        for entry in &mut root.entries {
            let key = &*entry.folded;
            if self.characters.contains(&key) {
                self.close_things(&mut entry.node, 0);
            } else if key == "presets" || self.group_table(key).is_some() {
                self.close_things(&mut entry.node, 1);
            }
        }
    }

    /// Marks the things under a header of their own as whole. Their owners lie `depth` tables
    /// below `node`.
    fn close_things(&self, node: &mut SpecNode, depth: usize) {
        let SpecValue::Table(table) = &mut node.value else { return };
        for entry in &mut Arc::make_mut(table).entries {
            if depth > 0 {
                self.close_things(&mut entry.node, depth - 1);
            } else if let SpecValue::Table(thing) = &mut entry.node.value
                && thing.has_header
                && self.is_thing(&entry.folded)
            {
                Arc::make_mut(thing).inline = true;
            }
        }
    }
}
