//! The keys that two specs write otherwise, whichever of their files has them.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Revision;
use crate::spec::reader::{Given, Shape};
use crate::spec::tree::{Entry, SpecNode, SpecValue, Table};
use crate::spec::{Experiment, Syntax, write};
use crate::text::SourceSpan;

#[derive(Clone)]
pub struct SettingChange {
    pub path: Vec<String>,
    /// Before and after. None where it is not given.
    pub values: [Option<SettingValue>; 2],
}

#[derive(Clone, PartialEq)]
pub enum SettingValue {
    /// As the game took it, so that two spellings are one value.
    Read(Given),
    List(Vec<SettingValue>),
    /// As it was typed, or as TOML.
    Written(String),
}

/// What the game made of each value, by where that is written.
type ReadValues = FxHashMap<SourceSpan, Vec<(String, Given)>>;

struct SettingComparer {
    read: [ReadValues; 2],
    syntax: &'static Syntax,
    changes: Vec<SettingChange>,
}

pub fn between(revision: Revision) -> Vec<SettingChange> {
    if revision.old.resolved == revision.new.resolved {
        return Vec::new();
    }
    let read = revision.both().map(read_values);
    let mut comparer = SettingComparer { read, syntax: revision.new.syntax(), changes: Vec::new() };
    comparer.tables(&[], revision.both().map(|it| &it.written));
    comparer.changes
}

fn read_values(experiment: &Experiment) -> ReadValues {
    let mut read = ReadValues::default();
    for setting in experiment.settings(0, &[]) {
        let is_whole = !matches!(setting.shape, Shape::List | Shape::Choices(_));
        if let Some((node, value)) = setting.node.zip(setting.value).filter(|_| is_whole) {
            // The values in one flag, or in one cell's braces, share a place.
            read.entry(node.at).or_default().push((node.label(), value));
        }
    }
    read
}

impl SettingComparer {
    fn tables(&mut self, path: &[String], [old, new]: [&Table; 2]) {
        let [in_old, in_new] = [old, new].map(|table| {
            table.entries.iter().map(|entry| (&*entry.folded, entry)).collect::<FxHashMap<_, _>>()
        });
        let gone = old.entries.iter().filter(|entry| !in_new.contains_key(&*entry.folded));
        for entry in new.entries.iter().chain(gone) {
            let nodes = [&in_old, &in_new].map(|all| Some(&all.get(&*entry.folded)?.node));
            self.nodes(&[path, &[entry.name().to_owned()]].concat(), nodes);
        }
        // Groups act in the order in which they are written.
        if matches!(path, [side] if self.syntax.group_table(&self.syntax.spelling.fold(side)).is_some())
        {
            let is_shared =
                |it: &&Entry| in_old.contains_key(&*it.folded) && in_new.contains_key(&*it.folded);
            let shared =
                [old, new].map(|table| table.entries.iter().filter(is_shared).collect_vec());
            if shared[0].iter().zip(&shared[1]).any(|(a, b)| a.folded != b.folded) {
                let order = |all: Vec<&Entry>| {
                    Some(SettingValue::Written(all.iter().map(|it| it.name()).join(", ")))
                };
                self.changes.push(SettingChange { path: path.to_vec(), values: shared.map(order) });
            }
        }
    }

    fn nodes(&mut self, path: &[String], nodes: [Option<&SpecNode>; 2]) {
        let (empty, present) = (Table::default(), || nodes.into_iter().flatten());
        let tables = || nodes.map(|node| node.and_then(SpecNode::as_table).unwrap_or(&empty));
        // A whole preset or rule that comes or goes is one change.
        let is_one_thing = nodes.iter().any(Option::is_none) && path.len() == 2;
        let are_tables = present().all(|node| node.as_table().is_some());
        if are_tables && !is_one_thing && tables().iter().any(|table| !table.entries.is_empty()) {
            return self.tables(path, tables());
        }
        // These are claims, tables and charts, and each entry is a thing of its own.
        let is_of_tables = |node: &SpecNode| node.items().iter().all(|it| it.as_table().is_some());
        if path.len() == 1 && present().any(SpecNode::is_list) && present().all(is_of_tables) {
            let lists = nodes.map(|node| node.map_or(&[][..], SpecNode::items));
            for at in 0..lists[0].len().max(lists[1].len()) {
                self.nodes(
                    &[path, &[(at + 1).to_string()]].concat(),
                    lists.map(|list| list.get(at)),
                );
            }
            return;
        }
        let values = [0, 1].map(|side| Some(self.value(side, nodes[side]?)));
        if values[0] != values[1] {
            self.changes.push(SettingChange { path: path.to_vec(), values });
        }
    }

    fn value(&self, side: usize, node: &SpecNode) -> SettingValue {
        let (label, known) = (node.label(), self.read[side].get(&node.at));
        let read = known.into_iter().flatten().rfind(|(written, _)| *written == label);
        match (&node.value, read) {
            (SpecValue::List(items), _) if items.len() == 1 => self.value(side, &items[0]),
            (SpecValue::List(items), _) => {
                SettingValue::List(items.iter().map(|item| self.value(side, item)).collect())
            }
            (SpecValue::Table(_), _) => SettingValue::Written(write::value(node)),
            (_, Some((_, given))) => SettingValue::Read(given.clone()),
            (&SpecValue::Whole(whole), None) => SettingValue::Read(Given::Whole(whole)),
            (&SpecValue::Flag(flag), None) => SettingValue::Read(Given::Flag(flag)),
            (_, None) => SettingValue::Read(Given::Word(label)),
        }
    }
}
