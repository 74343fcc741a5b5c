//! Writes and removes keys, in the style that a person would.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike, Value};

use super::trail::{self, PathStep, Trail, follow};
use super::{Editor, SET, SWEEP, VARIANTS, lists, under};

/// A list that would be longer than this gets a line for each entry.
const LINE: usize = 72;

impl Editor<'_> {
    pub(super) fn put(&mut self, path: &[PathStep], value: &Json) -> Option<()> {
        self.remove_rival(path);
        let Trail { steps, names } = self.trail(path);
        let long_key = path[..names].iter().rev().find(|name| matches!(name, PathStep::Key(_)));
        let long_key =
            long_key.and_then(|key| self.syntax.long_key(&self.syntax.spelling.fold(&key.text())));
        let headers = self.headers(path);
        let mut item = follow(self.document.as_item_mut(), &steps)?;
        if names == path.len() {
            if let Item::Value(old) = item {
                let (decor, heading) = (old.decor().clone(), heading(old));
                *old = inline(value)?;
                if let (Some(heading), Some(list)) = (heading, old.as_array_mut()) {
                    spread(list, &heading);
                }
                *old.decor_mut() = decor;
                return Some(());
            }
            if let Some(PathStep::Entry(_)) = steps.last() {
                *item = laid_out(value, 1)?;
                return Some(());
            }
            self.remove(path);
            return (!self.is_written(path)).then(|| self.put(path, value))?;
        }

        if let Item::Value(old) = item
            && !old.is_inline_table()
        {
            // A name grows into its long form, as `"knife"` does into `{ base = "knife" }`.
            let (name, decor) = (long_key.zip(old.as_str()), old.decor().clone());
            *old = InlineTable::from_iter(name).into();
            *old.decor_mut() = decor;
        }
        for (depth, name) in path.iter().enumerate().skip(names) {
            let room = if item.is_table() { headers.saturating_sub(depth) } else { 0 };
            let inner = match depth + 1 == path.len() {
                true if depth == 0 && is_tables(value) => tables(value)?,
                true => laid_out(value, room)?,
                false if item.is_table() => Item::Table(on_the_way(room > 0)),
                false => {
                    let mut table = InlineTable::new();
                    table.set_dotted(true);
                    Item::Value(table.into())
                }
            };
            if let Some(table) = item.as_inline_table_mut() {
                make_room(table);
            }
            item.as_table_like_mut()?.insert(&name.text(), inner);
            item = item.get_mut(&*name.text())?;
        }
        Some(())
    }

    /// How many of the first names of `path` go in a header, if they are new.
    fn headers(&self, path: &[PathStep]) -> usize {
        let (first, syntax) = (path[0].text(), self.syntax);
        let has_names = [VARIANTS, "dice", "decks"].contains(&&*first)
            || syntax.group_table(&first).is_some()
            || syntax.bestiary == Some(&first)
            || syntax.definition_tables.iter().any(|defined| defined.0 == first);
        1 + usize::from(has_names)
    }

    /// Where two keys are one setting, a spec may give only one.
    fn remove_rival(&mut self, path: &[PathStep]) {
        let home = match &*path[0].text() {
            SET => 1,
            VARIANTS => 2,
            _ => 0,
        };
        let setting = path.get(home..).filter(|setting| !setting.is_empty());
        let rival = setting.and_then(|setting| PathStep::joined(setting, self.syntax).rival());
        if let Some(rival) = rival {
            let rival = PathStep::Key(rival.last().name.to_string());
            self.remove(&[&path[..path.len() - 1], &[rival]].concat());
        }
    }

    /// TOML can't give `a.b` and `a.b.c` both a value, unless one of them is in quotes.
    pub(super) fn put_axis(&mut self, path: &[PathStep], value: &Json) -> Option<()> {
        let swept = under(&[SWEEP], path);
        let trail = self.trail(&swept);
        let is_table = trail.end(self.document.as_item())?.is_table_like();
        if is_table != (trail.names == swept.len()) {
            return self.put(&swept, value);
        }
        let key = PathStep::joined(path, self.syntax).quoted();
        let axes = follow(self.document.as_item_mut(), &trail.steps[..1])?.as_table_like_mut()?;
        axes.insert(&key, Item::Value(inline(value)?));
        Some(())
    }

    /// Removes the key, with any key in quotes that lies within it.
    pub(super) fn remove(&mut self, path: &[PathStep]) {
        let Trail { steps, names } = self.trail(path);
        if let (true, Some((last, way))) = (names == path.len(), steps.split_last()) {
            match (follow(self.document.as_item_mut(), way), last) {
                (Some(list), &PathStep::Entry(number)) => lists::remove(list, number - 1),
                (Some(table), PathStep::Key(key)) => remove_key(table, key),
                (None, _) => {}
            }
        }
        for outer in 1..path.len().min(3) {
            let (trail, within) =
                (self.trail(&path[..outer]), trail::folded(&path[outer..], self.syntax));
            let Some(table) = follow(self.document.as_item_mut(), &trail.steps) else { continue };
            let entries = table.as_table_like().into_iter().flat_map(|table| table.iter());
            let is_within = |key: &String| {
                trail.names == outer
                    && key.contains('.')
                    && trail::names(key, self.syntax).starts_with(&within)
            };
            let keys: Vec<_> = entries.map(|(key, _)| key.to_owned()).filter(is_within).collect();
            keys.iter().for_each(|key| remove_key(table, key));
        }
    }
}

fn remove_key(table: &mut Item, key: &str) {
    table.as_table_like_mut().and_then(|keys| keys.remove(key));
    if let Some(table) = table.as_inline_table_mut()
        && !table.to_string().trim().contains('\n')
    {
        table.fmt();
    }
}

/// The space before a closing brace would otherwise stand before the new comma.
fn make_room(table: &mut InlineTable) {
    let Some((_, last)) = table.iter_mut().last() else { return };
    if last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ") {
        last.decor_mut().set_suffix("");
    }
}

/// It holds no value, however deep.
pub fn is_blank(table: &dyn TableLike) -> bool {
    table.iter().all(|(_, item)| {
        item.as_table_like().is_some_and(|inner| inner.is_dotted() && is_blank(inner))
    })
}

fn on_the_way(has_header: bool) -> Table {
    let mut table = Table::new();
    table.set_implicit(true);
    table.set_dotted(!has_header);
    table
}

fn is_tables(value: &Json) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(Json::is_object))
}

fn tables(value: &Json) -> Option<Item> {
    let tables = value.as_array()?.iter().map(|item| laid_out(item, 1)?.into_table().ok());
    tables.collect::<Option<ArrayOfTables>>().map(Item::ArrayOfTables)
}

/// With `headers` levels of its tables under headers, and the rest in braces.
pub fn laid_out(value: &Json, headers: usize) -> Option<Item> {
    let Some(entries) = value.as_object().filter(|_| headers > 0) else {
        return inline(value).map(Item::Value);
    };
    let mut table = Table::new();
    table.set_implicit(headers > 1);
    for (key, inner) in entries {
        table.insert(key, laid_out(inner, headers - 1)?);
    }
    Some(Item::Table(table))
}

/// None for JSON's null, which TOML lacks.
pub fn inline(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map(Value::from).or(number.as_f64().map(Value::from))?
        }
        Json::String(text) => text.into(),
        Json::Array(items) => {
            let mut list = items.iter().map(inline).collect::<Option<Array>>()?;
            if items.len() > 1 && list.to_string().chars().count() > LINE {
                spread(&mut list, "");
            }
            list.into()
        }
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, inner)| Some((key, inline(inner)?)));
            entries.collect::<Option<InlineTable>>()?.into()
        }
    })
}

/// A comment just after a list's opening bracket, which is about the whole list.
fn heading(value: &Value) -> Option<String> {
    let before = value.as_array()?.get(0)?.decor().prefix()?.as_str()?;
    before.lines().next().filter(|line| line.contains('#')).map(str::to_owned)
}

/// Gives each entry a line.
fn spread(list: &mut Array, mut heading: &str) {
    for entry in list.iter_mut() {
        entry.decor_mut().set_prefix(format!("{}\n  ", std::mem::take(&mut heading)));
    }
    list.set_trailing(format!("{heading}\n"));
    list.set_trailing_comma(!list.is_empty());
}
