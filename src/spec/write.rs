//! Writes a document as TOML that reads back the same, with its keys in the same order.

use itertools::Itertools;

use super::Syntax;
use super::tree::{Entry, SpecNode, SpecValue, Table};
use crate::order::Order;

/// Below this depth, dotted keys read better than headers.
const HEADER_DEPTH: usize = 2;

pub fn loaded(root: &Table, syntax: &Syntax) -> String {
    let (lists, mut others): (Vec<_>, Vec<_>) =
        root.entries.iter().cloned().partition(is_section_list);
    others.order_by_key(|entry| is_section(entry, syntax));
    let mut out = String::new();
    section(&others, &[], syntax, &mut out);
    for list in &lists {
        for table in list.node.items().iter().filter_map(SpecNode::as_table) {
            out.push_str(&format!("\n[[{}]]\n", key(list.name())));
            lines(&table.entries, &mut out);
        }
    }
    out
}

fn is_section(entry: &Entry, syntax: &Syntax) -> bool {
    // Under a header, a change to a thing would read back as the whole thing.
    !syntax.is_thing(&entry.folded) && entry.node.as_table().is_some_and(|table| !table.inline)
}

fn is_section_list(entry: &Entry) -> bool {
    matches!(&entry.node.value, SpecValue::List(items)
        if !items.is_empty() && items.iter().all(|item| item.as_table().is_some()))
}

fn section(entries: &[Entry], path: &[String], syntax: &Syntax, out: &mut String) {
    let is_deep = path.len() == HEADER_DEPTH;
    let plain = entries.iter().rposition(|entry| is_deep || !is_section(entry, syntax));
    let (plain, sections) = entries.split_at(plain.map_or(0, |last| last + 1));
    if !path.is_empty() && (sections.is_empty() || !plain.is_empty()) {
        out.push_str(&format!("\n[{}]\n", path.join(".")));
    }
    lines(plain, out);
    for entry in sections {
        let inner = entry.node.as_table().map_or(&[][..], |table| &table.entries);
        section(inner, &[path, &[key(entry.name())]].concat(), syntax, out);
    }
}

fn lines(entries: &[Entry], out: &mut String) {
    out.extend(pairs(entries, "").into_iter().map(|pair| pair + "\n"));
}

fn pairs(entries: &[Entry], prefix: &str) -> Vec<String> {
    let of = |entry: &Entry| {
        let path = format!("{prefix}{}", key(entry.name()));
        match entry.node.as_table().filter(|table| !table.inline && !table.entries.is_empty()) {
            Some(table) => pairs(&table.entries, &format!("{path}.")),
            None => vec![format!("{path} = {}", value(&entry.node))],
        }
    };
    entries.iter().flat_map(of).collect()
}

pub fn value(node: &SpecNode) -> String {
    match &node.value {
        // TOML's whole numbers end at 2^63, and seeds don't.
        SpecValue::Whole(whole) if i64::try_from(*whole).is_err() => format!("\"{whole}\""),
        SpecValue::Whole(_) | SpecValue::Flag(_) => node.label(),
        SpecValue::Number(number) => format!("{number:?}"),
        SpecValue::Text(text) => string(text),
        SpecValue::List(items) => format!("[{}]", items.iter().map(value).join(", ")),
        SpecValue::Table(table) if table.entries.is_empty() => "{}".to_owned(),
        SpecValue::Table(table) => format!("{{ {} }}", pairs(&table.entries, "").join(", ")),
    }
}

/// The same value for a page.
pub fn json(node: &SpecNode) -> serde_json::Value {
    /// JavaScript would round a larger whole number.
    const EXACT: u128 = 1 << 53;
    match &node.value {
        SpecValue::Whole(whole) if whole.unsigned_abs() <= EXACT => (*whole as i64).into(),
        SpecValue::Whole(_) | SpecValue::Text(_) => node.label().into(),
        SpecValue::Number(number) => (*number).into(),
        SpecValue::Flag(flag) => (*flag).into(),
        SpecValue::List(items) => items.iter().map(json).collect(),
        SpecValue::Table(table) => {
            table.entries.iter().map(|entry| (entry.name(), json(&entry.node))).collect()
        }
    }
}

pub fn key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare && !name.is_empty() { name.to_owned() } else { string(name) }
}

pub fn string(text: &str) -> String {
    // JSON's escapes are all valid in TOML, which wants one more.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
