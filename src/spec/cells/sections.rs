//! Reads the tables whose keys are paths: `[variants.*]`, `[set]`, and the paths of `[sweep]`.

use super::Variant;
use crate::order::Order;
use crate::spec::Syntax;
use crate::spec::common::{RUN_KEYS, WHOLE_EXPERIMENT_KEYS};
use crate::spec::overrides::{KeyPath, Override};
use crate::spec::tree::{Entry, SpecNode, Table};
use crate::text::{self, Diagnostic, Mistake, SourceSpan, mistake, text};

/// The overrides of `[set]` and then of `flags`, without those that a later one replaces.
/// Any that concern the whole experiment, such as its title, are put into `root` at once.
pub fn take_set(
    root: &mut Table,
    flags: Vec<Override>,
    syntax: &'static Syntax,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Override> {
    let mut written = changes(&take_table(root, "set", problems), syntax, problems);
    written.order_by_key(|change| change.node.at);
    let mut set: Vec<Override> = Vec::new();
    for change in written.into_iter().chain(flags.into_iter().flat_map(Override::leaves)) {
        match &change.path.segments()[0] {
            first if ["include", "set"].contains(&&*first.folded) => {
                let mistake =
                    mistake!(MisplacedKey, "`{first}` can't be set from here", first = first.name);
                problems.push(
                    mistake.help(text!("write it at the top level of the spec")).at(first.at),
                );
            }
            first if WHOLE_EXPERIMENT_KEYS.contains(&&*first.folded) => {
                problems.extend(change.apply(root).err());
            }
            _ => {
                set.retain(|earlier| !earlier.path.is_within(&change.path));
                set.push(change);
            }
        }
    }
    set
}

pub fn take_table(root: &mut Table, key: &str, problems: &mut Vec<Diagnostic>) -> Table {
    root.remove(key).and_then(|entry| table_of(&entry, key, problems).cloned()).unwrap_or_default()
}

fn table_of<'a>(entry: &'a Entry, path: &str, problems: &mut Vec<Diagnostic>) -> Option<&'a Table> {
    if entry.node.as_table().is_none() {
        let mistake = mistake!(
            BadValue,
            "`{path}` can't be {value}",
            "it must be a table: write the header [{path}], with its keys below it",
            path,
            value = entry.node.described()
        );
        problems.push(mistake.at(entry.key.at));
    }
    entry.node.as_table()
}

/// Each key of `table` as an override. A key in quotes may be a whole path.
pub fn keyed(
    table: &Table,
    syntax: &'static Syntax,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Override> {
    let keyed = table.entries.iter().filter_map(|entry| {
        let path = KeyPath::parse(entry.name(), entry.key.at, syntax);
        let path = path.map_err(|problem| problems.push(problem)).ok()?;
        Some(Override { path, node: entry.node.clone() })
    });
    keyed.collect()
}

fn changes(
    table: &Table,
    syntax: &'static Syntax,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Override> {
    let leaves = keyed(table, syntax, problems).into_iter().flat_map(Override::leaves).collect();
    distinct(leaves, problems)
}

/// Without the second of two that have one path, as a quoted and a bare spelling can.
pub fn distinct(mut changes: Vec<Override>, problems: &mut Vec<Diagnostic>) -> Vec<Override> {
    let mut seen = rustc_hash::FxHashSet::default();
    changes.retain(|Override { path, .. }| {
        let is_new = seen.insert(path.folded());
        if !is_new {
            let mistake = mistake!(Repeated, "`{path}` is given twice", "keep one", path);
            problems.push(mistake.at(path.last().at));
        }
        is_new
    });
    changes
}

/// Without the changes to keys that can't differ between cells. `table` is where they stand.
pub fn for_cells(
    mut changes: Vec<Override>,
    table: &str,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Override> {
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
        problems.push(mistake.at(first.at));
        false
    });
    changes
}

pub fn read_variants(
    table: &Table,
    syntax: &'static Syntax,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Variant> {
    let read = |entry: &Entry| {
        let (name, path) = (entry.name().trim().to_owned(), format!("variants.{}", entry.name()));
        problems.extend(text::check_name(&name).err().map(|mistake| mistake.at(entry.key.at)));
        let is_top_key =
            RUN_KEYS.iter().chain(&WHOLE_EXPERIMENT_KEYS).any(|key| **key == *entry.folded);
        if is_top_key && entry.node.as_table().is_none() {
            problems.push(Mistake::misplaced(&name, "variants").at(entry.key.at));
            return None;
        }
        let changes = changes(table_of(entry, &path, problems)?, syntax, problems);
        Some(Variant { name, changes: for_cells(changes, &path, problems) })
    };
    table.entries.iter().filter_map(read).collect()
}

/// Makes `key` of `root` a flat table of these paths, or removes it if there are none.
pub fn restate<'a>(
    root: &mut Table,
    key: &str,
    values: impl Iterator<Item = (&'a KeyPath, &'a SpecNode)>,
) {
    let at = SourceSpan::NOWHERE;
    let entry = |(path, node): (&KeyPath, &SpecNode)| Entry::new(&path.quoted(), at, node.clone());
    let table = Table::of(values.map(entry).collect());
    root.remove(key);
    if !table.entries.is_empty() {
        root.entries.push(Entry::new(key, at, SpecNode::table(table, at)));
    }
}
