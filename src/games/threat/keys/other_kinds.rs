//! Rules that belong to another kind of this game.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::games::threat::KINDS;
use crate::spec::tree::{SpecNode, SpecValue, Table};
use crate::spec::{Kind, schema};
use crate::text::{Text, fold, text};

const RULES: &str = "rules";
const EVENT: &str = "rules.events.*";

/// The folded paths that each kind reads.
static PATHS: LazyLock<[Vec<String>; 3]> = LazyLock::new(|| {
    let paths =
        |kind| schema::of_kind(kind).iter().map(|setting| fold(&setting.path).into()).collect();
    KINDS.each_ref().map(paths)
});

/// The kinds that take `key` in `table`, unless `kind` is one of them.
fn owners(table: &str, key: &str, kind: &Kind) -> Option<Vec<&'static str>> {
    let path = fold(&format!("{table}.{key}")).into_owned();
    let takers = KINDS.iter().zip(&*PATHS).filter(|(_, paths)| paths.contains(&path));
    let names: Vec<_> = takers.map(|(taker, _)| taker.name).collect();
    (!names.is_empty() && !names.contains(&kind.name)).then_some(names)
}

pub fn explain_key(kind: &Kind, path: &str) -> Option<Text> {
    let (table, key) = match path.strip_prefix("rules.events.") {
        Some(in_row) => (EVENT, in_row.rsplit_once('.')?.1),
        None => (RULES, path.strip_prefix("rules.")?),
    };
    let kinds = Text::joined(owners(table, key, kind)?, text!("` or `"));
    Some(text!(
        "`{key}` applies only to the kind `{kinds}`; remove it, or move it to an included file",
        key,
        kinds
    ))
}

/// Lets one included file of house rules serve every kind.
pub fn sift_included(kind: &Kind, root: &mut Table, included: &Range<usize>) {
    if included.is_empty() {
        return;
    }
    let sift = |table: &mut Table, path| {
        table.entries.retain(|entry| {
            !comes_from(&entry.node, included) || owners(path, entry.name(), kind).is_none()
        });
    };
    let Some(rules) = inner(root, RULES) else { return };
    sift(rules, RULES);
    let rows = inner(rules, "events").into_iter().flat_map(|events| &mut events.entries);
    rows.filter_map(|row| opened(&mut row.node)).for_each(|row| sift(row, EVENT));
}

fn comes_from(node: &SpecNode, sources: &Range<usize>) -> bool {
    let mut entries = node.as_table().into_iter().flat_map(|table| &table.entries);
    sources.contains(&node.at.source) && entries.all(|entry| comes_from(&entry.node, sources))
}

fn inner<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut Table> {
    let index = table.position(key)?;
    opened(&mut table.entries[index].node)
}

fn opened(node: &mut SpecNode) -> Option<&mut Table> {
    if let SpecValue::Table(table) = &mut node.value { Some(Arc::make_mut(table)) } else { None }
}
