//! Reads the tables whose keys are paths: `[variants.*]`, `[set]`, and the paths of `[sweep]`.

use super::Variant;
use crate::order::Order;
use crate::spec::Syntax;
use crate::spec::common::{RUN_KEYS, WHOLE_EXPERIMENT_KEYS};
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::text::{self, Diagnostic, Mistake, SourceSpan, mistake, text};

pub struct Sections<'a> {
    pub syntax: &'static Syntax,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl Sections<'_> {
    /// The overrides of `[set]` and then of `flags`, without those that a later one replaces.
    /// Any that concern the whole experiment, such as its title, are put into `root` at once.
    pub fn take_set(&mut self, root: &mut Table, flags: Vec<Override>) -> Vec<Override> {
        let table = self.take(root, "set");
        let mut written = self.changes(&table);
        written.order_by_key(|change| change.node.at);
        let mut set: Vec<Override> = Vec::new();
        for change in written.into_iter().chain(flags.into_iter().flat_map(Override::leaves)) {
            let first = &change.path.segments()[0];
            if ["include", "set"].contains(&&*first.folded) {
                let mistake = mistake!(
                    MisplacedKey,
                    "`{first}` can't be set from here",
                    "write it at the top level of the spec",
                    first = first.name
                );
                self.problems.push(mistake.at(first.at));
            } else if WHOLE_EXPERIMENT_KEYS.contains(&&*first.folded) {
                self.problems.extend(change.apply(root).err());
            } else {
                for replaced in set.extract_if(.., |earlier| earlier.path.is_within(&change.path)) {
                    // A search starts from the list that was in force, so its group keeps that.
                    let has_owner = matches!(replaced.path.segments(), [side, name, _]
                        if root.table(&side.folded).is_some_and(|side| side.position(&name.folded).is_some()));
                    if change.asks_for_a_search() && has_owner && !replaced.asks_for_a_search() {
                        self.problems.extend(replaced.apply(root).err());
                    }
                }
                set.push(change);
            }
        }
        set
    }

    pub fn take(&mut self, root: &mut Table, key: &str) -> Table {
        root.remove(key).and_then(|entry| self.table_of(&entry, key).cloned()).unwrap_or_default()
    }

    fn table_of<'e>(&mut self, entry: &'e Entry, path: &str) -> Option<&'e Table> {
        if entry.node.as_table().is_none() {
            let mistake = mistake!(
                BadValue,
                "`{path}` can't be {value}",
                "it must be a table: write the header [{path}], with its keys below it",
                path,
                value = entry.node.described()
            );
            self.problems.push(mistake.at(entry.key.at));
        }
        entry.node.as_table()
    }

    /// Each key of `table` as overrides, which `split` makes of it. A key in quotes may be a path.
    pub fn keyed(&mut self, table: &Table, split: fn(Override) -> Vec<Override>) -> Vec<Override> {
        let keyed = table.entries.iter().filter_map(|entry| {
            let path = KeyPath::parse(entry.name(), entry.key.at, self.syntax);
            let path = path.map_err(|problem| self.problems.push(problem)).ok()?;
            Some(Override { path, node: entry.node.clone() })
        });
        keyed.flat_map(split).collect()
    }

    fn changes(&mut self, table: &Table) -> Vec<Override> {
        let leaves = self.keyed(table, Override::leaves);
        self.distinct(leaves)
    }

    /// Without the second of two that have one path, as a quoted and a bare spelling can.
    pub fn distinct(&mut self, mut changes: Vec<Override>) -> Vec<Override> {
        let mut seen = rustc_hash::FxHashSet::default();
        changes.retain(|Override { path, .. }| {
            let is_new = seen.insert(path.folded());
            if !is_new {
                let mistake = mistake!(Repeated, "`{path}` is given twice", "keep one", path);
                self.problems.push(mistake.at(path.last().at));
            }
            is_new
        });
        changes
    }

    /// Without the changes to keys that can't differ between cells. `table` is where they stand.
    pub fn for_cells(&mut self, mut changes: Vec<Override>, table: &str) -> Vec<Override> {
        changes.retain(|Override { path, node }| {
            let first = &path.segments()[0];
            if !WHOLE_EXPERIMENT_KEYS.contains(&&*first.folded) {
                return true;
            }
            let mistake = if path.segments().len() == 1 && node.items().len() == 1 {
                Mistake::misplaced(&first.name, table).also(text!("it can't differ between cells"))
            } else {
                mistake!(
                    BadValue,
                    "`{first}` can't differ between cells",
                    "set it once at the top level, or write a spec for each value",
                    first = first.name
                )
            };
            self.problems.push(mistake.at(first.at));
            false
        });
        changes
    }

    pub(super) fn variants(&mut self, table: &Table) -> Vec<Variant> {
        let read = |entry: &Entry| {
            let (name, path) =
                (entry.name().trim().to_owned(), format!("variants.{}", entry.name()));
            self.problems
                .extend(text::check_name(&name).err().map(|mistake| mistake.at(entry.key.at)));
            let is_top_key =
                RUN_KEYS.iter().chain(&WHOLE_EXPERIMENT_KEYS).any(|key| **key == *entry.folded);
            if is_top_key && entry.node.as_table().is_none() {
                self.problems.push(Mistake::misplaced(&name, "variants").at(entry.key.at));
                return None;
            }
            let table = self.table_of(entry, &path)?;
            let changes = self.changes(table);
            Some(Variant { name, changes: self.for_cells(changes, &path) })
        };
        table.entries.iter().filter_map(read).collect()
    }
}

/// Makes `key` of `root` a flat table of these paths, or removes it if there are none.
pub fn restate(root: &mut Table, key: &str, values: &[Override]) {
    let at = SourceSpan::NOWHERE;
    let entry = |change: &Override| Entry::new(&change.path.quoted(), at, change.node.clone());
    let table = Table::of(values.iter().map(entry).collect());
    root.remove(key);
    if !table.entries.is_empty() {
        root.entries.push(Entry::new(key, at, SpecNode::table(table, at)));
    }
}
