//! A tuned setting as TOML that can be pasted at the end of its spec.

use indexmap::IndexSet;

use crate::spec::document::{Entry, Node, Span, Table};
use crate::spec::{Override, write};

/// Tables whose entries can start from a preset. The first three hold named groups.
const GROUPS: [&str; 3] = ["party", "foes", "squad"];
const LONE_COMBATANTS: [&str; 2] = ["attacker", "target"];

/// `keys` are those of the cell with `changes` made. `suffix` sets apart the presets of cells.
/// Each changed group becomes a whole preset, and any other key goes under `[set]`.
pub fn snippet(keys: &Table, changes: &[Override], suffix: &str) -> String {
    let mut groups = IndexSet::new();
    let mut others = String::new();
    for change in changes {
        match group_of(change, keys) {
            Some(path) => drop(groups.insert(path)),
            None => {
                let path = change.path.segments().iter().map(|segment| write::key(&segment.name));
                let path = path.collect::<Vec<_>>().join(".");
                others += &format!("{path} = {}\n", write::value(&change.node));
            }
        }
    }
    let mut taken: Vec<_> =
        keys.table("presets").iter().flat_map(|own| &own.entries).cloned().collect();
    let mut parts: Vec<_> =
        groups.iter().filter_map(|path| preset(keys, path, suffix, &mut taken)).collect();
    if !others.is_empty() {
        parts.push(format!(
            "# [set] overrides these keys wherever else the spec gives them.\n[set]\n{others}"
        ));
    }
    parts.join("\n")
}

/// The path of the group that a change lies in, as the spec spells it.
fn group_of(change: &Override, keys: &Table) -> Option<Vec<String>> {
    match change.path.segments() {
        [side, name, _, ..] if GROUPS.contains(&&*side.folded) => {
            let group = keys.table(&side.name)?.entry(&name.name)?;
            Some(vec![side.folded.to_string(), group.name().to_owned()])
        }
        [part, _, ..] if LONE_COMBATANTS.contains(&&*part.folded) => {
            Some(vec![part.folded.to_string()])
        }
        _ => None,
    }
}

fn preset(keys: &Table, path: &[String], suffix: &str, taken: &mut Vec<Entry>) -> Option<String> {
    let group = path.iter().try_fold(keys, |table, key| table.table(key))?;
    let body = Node::table(Table { inline: false, ..group.clone() }, Span::NOWHERE);
    let mut name = format!("{}-tuned{suffix}", path.last()?);
    let entry = loop {
        let entry = Entry::new(&name, Span::NOWHERE, body.clone());
        if taken.iter().all(|own| own.folded != entry.folded) {
            break entry;
        }
        name += "-again";
    };
    taken.push(entry.clone());
    let holding = |entry| Table { entries: vec![entry], inline: false };
    let presets = Entry::new("presets", Span::NOWHERE, Node::table(holding(entry), Span::NOWHERE));
    let header = path.iter().map(|key| write::key(key)).collect::<Vec<_>>().join(".");
    Some(format!(
        "# To use it, leave one line under [{header}]: preset = {}{}",
        write::string(&name),
        write::document(&holding(presets))
    ))
}
