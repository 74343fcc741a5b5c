//! Adds, removes and moves the entries of a list. Each takes its comments with it.

use itertools::chain;
use serde_json::Value as Json;
use toml_edit::{Array, Item, RawString, Table, Value};

use super::Editor;
use super::put::{inline, laid_out};
use super::trail::{PathStep, follow};

/// An entry with what stands before it on its line and above, and after it on its line.
struct ListRow {
    before: String,
    value: Value,
    after: String,
}

impl Editor<'_> {
    pub(super) fn push(&mut self, path: &[PathStep], value: &Json) -> Option<()> {
        let trail = self.trail(path);
        if trail.names < path.len() {
            return self.put(path, &Json::Array(vec![value.clone()]));
        }
        let item = follow(self.document.as_item_mut(), &trail.steps)?;
        match item {
            Item::Table(only) => *item = Item::ArrayOfTables([only.clone()].into_iter().collect()),
            Item::Value(only) if !only.is_array() => {
                let decor = only.decor().clone();
                *only = Array::from_iter([only.clone().decorated("", "")]).into();
                *only.decor_mut() = decor;
            }
            _ => {}
        }
        match item {
            Item::ArrayOfTables(tables) => tables.push(laid_out(value, 1)?.into_table().ok()?),
            _ => {
                let value = inline(value)?;
                rearrange(item.as_array_mut()?, |rows| {
                    let before = rows.last().and_then(|row| row.before.rsplit('\n').next());
                    let before = format!("\n{}", before.unwrap_or_default());
                    rows.push(ListRow { before, value, after: String::new() });
                });
            }
        }
        Some(())
    }

    /// Moves the entry at `path` so that it is number `to`.
    pub(super) fn shift(&mut self, path: &[PathStep], to: usize) -> Option<()> {
        let trail = Some(self.trail(path)).filter(|trail| trail.names == path.len())?;
        let (&PathStep::Entry(from), way) = trail.steps.split_last()? else { return None };
        let list = follow(self.document.as_item_mut(), way)?;
        list.get(to.checked_sub(1)?)?;
        match list {
            Item::ArrayOfTables(tables) => {
                let mut all: Vec<Table> = tables.iter().cloned().collect();
                let first = all[0].position();
                shift(&mut all, from, to);
                all.iter_mut().for_each(|table| place(table, first));
                *tables = all.into_iter().collect();
            }
            _ => rearrange(list.as_array_mut()?, |rows| shift(rows, from, to)),
        }
        Some(())
    }
}

pub fn remove(list: &mut Item, index: usize) {
    match list {
        Item::ArrayOfTables(tables) => drop(tables.remove(index)),
        Item::Value(Value::Array(list)) => rearrange(list, |rows| drop(rows.remove(index))),
        _ => {}
    }
}

fn shift<T>(list: &mut Vec<T>, from: usize, to: usize) {
    let moved = list.remove(from - 1);
    list.insert(to - 1, moved);
}

/// Tables that share a position are written in their own order.
fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => place(inner, position),
            Item::ArrayOfTables(all) => all.iter_mut().for_each(|inner| place(inner, position)),
            _ => {}
        }
    }
}

fn rearrange(list: &mut Array, change: impl FnOnce(&mut Vec<ListRow>)) {
    let text =
        |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    // What lies between each entry and the one before it, and then before the closing bracket.
    let afters = chain([None], list.iter().map(|value| value.decor().suffix()));
    let befores = chain(list.iter().map(|value| value.decor().prefix()), [Some(list.trailing())]);
    let gaps: Vec<_> =
        afters.zip(befores).map(|(after, before)| text(after) + &text(before)).collect();
    let is_tall = gaps.iter().any(|gap| gap.contains('\n'));
    let split = |gap: &String| match gap.find('\n') {
        Some(end) => (gap[..end].to_owned(), gap[end..].to_owned()),
        None => (String::new(), "\n  ".to_owned()),
    };
    let gaps: Vec<_> = gaps.iter().map(split).collect();
    let row = |(at, value): (usize, &Value)| ListRow {
        before: gaps[at].1.clone(),
        value: value.clone(),
        after: gaps[at + 1].0.clone(),
    };
    let mut rows: Vec<_> = list.iter().enumerate().map(row).collect();
    change(&mut rows);

    let (mut after, closing) = (gaps[0].0.clone(), &gaps[list.len()].1);
    list.clear();
    for row in rows {
        list.push_formatted(row.value.decorated(after + &row.before, ""));
        after = row.after;
    }
    if is_tall {
        list.set_trailing(after + closing.trim_end_matches(' '));
        list.set_trailing_comma(true);
    } else {
        list.fmt();
    }
}
