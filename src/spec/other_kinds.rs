//! Keys that belong to another kind of the same game.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::document::{Node, Table, Value};
use super::forms::fold;
use super::{Mistake, schema};
use crate::games::{Kind, Named};

/// The kinds of the pool game all take the same rules already.
const THREAT_GAME: [Kind; 3] = [Kind::Check, Kind::Threat, Kind::Mission];
const RULES: &str = "rules";
const EVENT: &str = "rules.events.*";

/// The folded paths that each kind of the threat game reads.
static PATHS: LazyLock<[Vec<String>; 3]> = LazyLock::new(|| {
    let paths = |kind| schema::of_kind(kind).iter().map(|own| fold(&own.path).into()).collect();
    THREAT_GAME.map(paths)
});

/// The kinds that take `key` in `table`, unless `kind` is one of them.
fn owners(table: &str, key: &str, kind: Kind) -> Option<Vec<Kind>> {
    let path = fold(&format!("{table}.{key}")).into_owned();
    let takers = THREAT_GAME.into_iter().zip(&*PATHS).filter(|(_, paths)| paths.contains(&path));
    let kinds: Vec<_> = takers.map(|(kind, _)| kind).collect();
    (!kinds.is_empty() && !kinds.contains(&kind)).then_some(kinds)
}

/// Takes out the rules that the `included` sources give for other kinds, so that one file of
/// house rules serves a whole game.
pub fn drop_included_rules(root: &mut Table, kind: Kind, included: &Range<usize>) {
    if included.is_empty() || !THREAT_GAME.contains(&kind) {
        return;
    }
    let sift = |table: &mut Table, path| {
        table.entries.retain(|own| {
            !comes_from(&own.node, included) || owners(path, own.name(), kind).is_none()
        });
    };
    let Some(rules) = inner(root, RULES) else { return };
    sift(rules, RULES);
    let rows = inner(rules, "events").into_iter().flat_map(|events| &mut events.entries);
    rows.filter_map(|row| opened(&mut row.node)).for_each(|row| sift(row, EVENT));
}

fn comes_from(node: &Node, sources: &Range<usize>) -> bool {
    let mut entries = node.as_table().into_iter().flat_map(|table| &table.entries);
    sources.contains(&node.at.source) && entries.all(|own| comes_from(&own.node, sources))
}

fn inner<'a>(table: &'a mut Table, key: &str) -> Option<&'a mut Table> {
    let index = table.position(key)?;
    opened(&mut table.entries[index].node)
}

fn opened(node: &mut Node) -> Option<&mut Table> {
    if let Value::Table(table) = &mut node.value { Some(Arc::make_mut(table)) } else { None }
}

/// If `mistake` is an unknown key that another kind takes, says so in place of a likely spelling.
pub fn explain(mistake: &mut Mistake, kind: Kind) {
    let parts: Vec<_> = mistake.cause.split('`').collect();
    let ["unknown key ", key, " in ", table, ""] = parts[..] else { return };
    let table = if table.starts_with("rules.events.") { EVENT } else { table };
    let remedy = match (table, &*fold(key)) {
        ("attacker" | "target", "count" | "tactics") => format!(
            "`{key}` applies only to the kind `encounter`; \
             here one attacker makes one attack, which the top-level `action` names"
        ),
        (RULES | EVENT, _) if THREAT_GAME.contains(&kind) => {
            let Some(kinds) = owners(table, key, kind) else { return };
            let names: Vec<_> = kinds.iter().map(|own| own.name()).collect();
            format!(
                "`{key}` applies only to the kind `{}`; remove it, or move it to an included file",
                names.join("` or `")
            )
        }
        _ => return,
    };
    mistake.remedy = Some(remedy);
}
