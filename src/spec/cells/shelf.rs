//! Keeps out of each cell the definitions that it doesn't name, so that reading a sweep over
//! hundreds of presets takes time in proportion to their number.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Cells;
use crate::spec::tree::{SpecNode, SpecValue, Table};
use crate::spec::{Kind, Override, schema};
use crate::text::Spelling;

/// Fewer unnamed definitions than this are not worth the looking.
const FEWEST: usize = 16;

/// A table of definitions by its place among the spec's keys, and one of its entries.
type Berth = (usize, usize);

pub struct Shelf {
    spelling: Spelling,
    /// By their places among the spec's keys.
    tables: FxHashMap<usize, Arc<Table>>,
    by_name: FxHashMap<Arc<str>, Vec<Berth>>,
    /// Those that every cell has.
    named: BTreeSet<Berth>,
}

impl Shelf {
    pub fn of(cells: &Cells, kind: &Kind) -> Option<Self> {
        let syntax = kind.game.syntax();
        let (tables, by_name, named) = Default::default();
        let mut shelf = Self { spelling: syntax.spelling, tables, by_name, named };
        let (mut roots, mut named) = (Vec::new(), BTreeSet::new());
        for (place, entry) in cells.body.entries.iter().enumerate() {
            let naming =
                syntax.definition_tables.iter().find(|(table, _)| **table == *entry.folded);
            let (Some((_, key)), SpecValue::Table(table)) = (naming, &entry.node.value) else {
                roots.push(&entry.node);
                continue;
            };
            if table.entries.len() < FEWEST || syntax.self_applying.contains(&&*entry.folded) {
                roots.push(&entry.node);
                continue;
            }
            let built_in = schema::choices(kind, key);
            for (at, definition) in table.entries.iter().enumerate() {
                shelf.by_name.entry(definition.folded.clone()).or_default().push((place, at));
                // A game may use a built-in that the spec has changed and never names.
                if syntax.find(definition.name(), &built_in).is_some() {
                    named.insert((place, at));
                    roots.push(&definition.node);
                }
            }
            shelf.tables.insert(place, table.clone());
        }
        if shelf.tables.is_empty() {
            return None;
        }
        roots.into_iter().for_each(|node| shelf.follow(node, &mut named));
        let all: usize = shelf.tables.values().map(|table| table.entries.len()).sum();
        (all - named.len() >= FEWEST).then_some(Self { named, ..shelf })
    }

    /// Leaves in the spec's `keys` the definitions that they or these `layers` of changes name.
    pub(super) fn leave_named(&self, layers: &[&[Override]], keys: &mut Table) {
        let mut named = self.named.clone();
        for Override { path, node } in layers.iter().copied().flatten() {
            path.segments().iter().for_each(|segment| self.take(&segment.folded, &mut named));
            self.follow(node, &mut named);
        }
        for (&place, all) in &self.tables {
            let kept = named.range((place, 0)..(place + 1, 0));
            let entries = kept.map(|&(_, at)| all.entries[at].clone()).collect();
            let table =
                Table { inline: all.inline, has_header: all.has_header, ..Table::of(entries) };
            keys.entries[place].node.value = SpecValue::Table(Arc::new(table));
        }
    }

    /// Any text or key may be a name.
    fn follow(&self, node: &SpecNode, named: &mut BTreeSet<Berth>) {
        match &node.value {
            SpecValue::List(items) => items.iter().for_each(|item| self.follow(item, named)),
            SpecValue::Table(table) => table.entries.iter().for_each(|entry| {
                self.take(&entry.folded, named);
                self.follow(&entry.node, named);
            }),
            SpecValue::Text(text) => self.take(&self.spelling.fold(text), named),
            _ => {}
        }
    }

    fn take(&self, folded: &str, named: &mut BTreeSet<Berth>) {
        for &(place, at) in self.by_name.get(folded).into_iter().flatten() {
            if named.insert((place, at)) {
                self.follow(&self.tables[&place].entries[at].node, named);
            }
        }
    }
}
