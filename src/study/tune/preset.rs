//! A tuned setting as TOML that can be pasted at the end of its spec.

use indexmap::IndexSet;
use itertools::Itertools;

use crate::spec::tree::{Entry, SpecNode, Table};
use crate::spec::{Override, Syntax, write};
use crate::text::{SourceSpan, Text, text};

/// `keys` are those of the cell with `changes` made. `suffix` sets apart the presets of cells.
/// Each changed group becomes a whole preset, and any other key goes under `[set]`.
pub fn snippet(keys: &Table, changes: &[Override], suffix: &str, syntax: &Syntax) -> Text {
    let mut groups = IndexSet::new();
    let mut others = String::new();
    for change in changes {
        match group_of(change, keys, syntax) {
            Some(path) => drop(groups.insert(path)),
            None => {
                let names = change.path.segments().iter().map(|segment| &segment.name);
                let path = names.map(|name| write::key(name)).join(".");
                others += &format!("{path} = {}\n", write::value(&change.node));
            }
        }
    }
    let mut taken: Vec<_> =
        keys.table("presets").iter().flat_map(|presets| &presets.entries).cloned().collect();
    let mut parts: Vec<_> =
        groups.iter().filter_map(|path| preset(keys, path, suffix, &mut taken, syntax)).collect();
    if !others.is_empty() {
        parts.push(text!(
            "# [set] overrides these keys wherever else the spec gives them.\n[set]\n{others}",
            others
        ));
    }
    Text::joined(parts, text!("\n"))
}

/// The path of the group that a change lies in, as the spec spells it.
fn group_of(change: &Override, keys: &Table, syntax: &Syntax) -> Option<Vec<String>> {
    match change.path.segments() {
        [side, name, _, ..] if syntax.group_table(&side.folded).is_some() => {
            let group = keys.table(&side.name)?.entry(&name.name)?;
            Some(vec![side.folded.to_string(), group.name().to_owned()])
        }
        [part, _, ..] if syntax.characters.contains(&&*part.folded) => {
            Some(vec![part.folded.to_string()])
        }
        _ => None,
    }
}

fn preset(
    keys: &Table,
    path: &[String],
    suffix: &str,
    taken: &mut Vec<Entry>,
    syntax: &Syntax,
) -> Option<Text> {
    let group = path.iter().try_fold(keys, |table, key| table.table(key))?;
    let body = SpecNode::table(Table { inline: false, ..group.clone() }, SourceSpan::NOWHERE);
    let mut name = format!("{}-tuned{suffix}", path.last()?);
    let entry = loop {
        let entry = Entry::new(&name, SourceSpan::NOWHERE, body.clone());
        if taken.iter().all(|entry| *entry.folded != *syntax.spelling.fold(&name)) {
            break entry;
        }
        name += "-again";
    };
    taken.push(entry.clone());
    let holding = |entry| Table::of(vec![entry]);
    let presets = SpecNode::table(holding(entry), SourceSpan::NOWHERE);
    let presets = Entry::new("presets", SourceSpan::NOWHERE, presets);
    let header = path.iter().map(|key| write::key(key)).join(".");
    let table = write::loaded(&holding(presets), syntax);
    Some(text!(
        "# To use it, leave one line under [{header}]: preset = {quoted}{table}",
        header,
        quoted = write::string(&name),
        table
    ))
}
