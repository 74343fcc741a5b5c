//! Gives a key a value, by the least change that does it.

use serde_json::Value as Json;

use super::markup::{Item, ItemForm, KeyName, Markup, then};
use super::{SWEEP, VARIANTS, style};
use crate::spec::write;

impl Markup {
    pub fn put(&mut self, path: &[KeyName], value: &Json) -> Option<()> {
        let written = self.item(path).filter(|item| item.form != ItemForm::Header);
        let has_entries = self.inner_names(path).first().is_some_and(|name| name.is_entry);
        let is_table = match written {
            Some(item) => item.form == ItemForm::Braces,
            None => self.has(path) && !has_entries,
        };
        match (written, value) {
            (Some(item), _) if style::means(&self.text[item.value()], value) => {}
            (_, Json::Object(entries)) if is_table => {
                let keys: Vec<_> =
                    entries.keys().map(|key| KeyName::key(key, self.syntax)).collect();
                let old = self.inner_names(path);
                for (key, inner) in keys.iter().zip(entries.values()) {
                    self.put(&then(path, key.clone()), inner)?;
                }
                for key in old.into_iter().filter(|key| !keys.contains(key)) {
                    self.remove(&then(path, key));
                }
                if !self.has(path) {
                    self.insert(path, value)?;
                }
            }
            (_, Json::Array(entries)) if has_entries && written.is_some() => {
                self.put_entries(path, entries)?;
            }
            (Some(item), _) => {
                self.replace(item.value(), style::like(&self.text[item.value()], value)?);
            }
            (None, _) => {
                self.remove(path);
                self.insert(path, value)?;
            }
        }
        Some(())
    }

    /// The TOML value `text`, just as it is.
    pub fn put_text(&mut self, path: &[KeyName], text: &str) -> Option<()> {
        text.parse::<toml::Value>().ok()?;
        self.put(path, &Json::Bool(true))?;
        self.replace(self.item(path)?.value(), text.to_owned());
        Some(())
    }

    /// Writes what is at `path` again, as `name`.
    pub fn duplicate(&mut self, path: &[KeyName], name: &str) -> Option<()> {
        let copy = then(path.split_last()?.1, KeyName::key(name, self.syntax));
        (!self.has(&copy)).then_some(())?;
        if let Some(item) = self.item(path).filter(|item| item.form != ItemForm::Header) {
            let value = self.text[item.value()].to_owned();
            return self.put_text(&copy, &value);
        }
        let is_key =
            |item: &&Item| item.holder.is_none_or(|at| self.items[at].form == ItemForm::Header);
        let keys = self.within(path).filter(is_key).map(|item| {
            let value = (item.form != ItemForm::Header).then(|| self.text[item.value()].to_owned());
            ([&copy[..], &item.path[path.len()..]].concat(), value)
        });
        for (key, value) in keys.collect::<Vec<_>>() {
            match (value, key.last()) {
                (Some(value), _) => self.put_text(&key, &value)?,
                (None, Some(last)) if last.is_entry => {
                    self.add_table_entry(&key[..key.len() - 1], &Json::Object(Default::default()))?;
                }
                (None, _) => self.add_section(&key, format!("[{}]", self.key(&key, 0))),
            }
        }
        Some(())
    }

    /// Adds a key that is not written.
    fn insert(&mut self, path: &[KeyName], value: &Json) -> Option<()> {
        let known = self.known(path);
        if let Some(item) = self.item(&path[..known]).filter(|item| item.form == ItemForm::Scalar) {
            // A name grows into its long form, as `"knife"` does into `{ base = "knife" }`.
            let key = item.path.iter().rfind(|name| !name.is_entry)?;
            let name = &self.text[item.value()];
            let grown =
                match self.syntax.long_key(&key.folded).filter(|_| name.ends_with(['"', '\''])) {
                    Some(long_key) => format!("{{ {long_key} = {name} }}"),
                    None => "{}".to_owned(),
                };
            self.replace(item.value(), grown);
            return self.put(path, value);
        }
        let holder = (1..=known).rev().find_map(|names| self.place(&path[..names]));
        let depth = holder.map_or(0, |holder| self.items[holder].path.len());
        let form = holder.map_or(ItemForm::Header, |holder| self.items[holder].form);
        let held = self.held(holder);
        let shared = |item: &Item| item.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        let sibling = held
            .iter()
            .copied()
            .filter(|item| shared(item) > depth)
            .max_by_key(|item| shared(item));

        let takes_headers = form == ItemForm::Header
            && sibling.is_none()
            && !path.iter().any(|name| name.is_entry)
            && (depth == 0 || held.is_empty() || known > depth);
        let headers = self.headers(path).max(known);
        match value {
            _ if form == ItemForm::Brackets => None,
            Json::Object(entries)
                if takes_headers && path.len() < headers && !entries.is_empty() =>
            {
                let mut entries = entries.iter();
                entries.try_for_each(|(key, inner)| {
                    self.put(&then(path, KeyName::key(key, self.syntax)), inner)
                })
            }
            Json::Object(_) if takes_headers && path.len() <= headers => {
                self.add_section(path, format!("[{}]{}", self.key(path, 0), style::lines(value)?));
                Some(())
            }
            Json::Array(tables) if takes_headers && path.len() == 1 && is_tables(tables) => {
                tables.iter().try_for_each(|table| self.add_table_entry(path, table))
            }
            _ if takes_headers && depth < headers.min(path.len() - 1) => {
                let table = &path[..headers.min(path.len() - 1)];
                self.add_section(table, format!("[{}]", self.key(table, 0)));
                self.insert(path, value)
            }
            _ => {
                // The order of a sweep's keys is that of its axes, so a new one goes last.
                let after = sibling.filter(|_| &*path[0].folded != SWEEP).or(held.last().copied());
                let after =
                    after.and_then(|after| held.iter().position(|item| item.span == after.span));
                self.add_pair(holder, after.map_or(0, |at| at + 1), &self.key(path, depth), value)
            }
        }
    }

    /// TOML can't give `a.b` and `a.b.c` both a value, unless one of them is in quotes.
    pub fn put_axis(&mut self, path: &[KeyName], quoted: &str, values: &Json) -> Option<()> {
        let known = self.known(path);
        let is_value = self.item(&path[..known]).is_some_and(Item::is_value);
        if is_value == (known == path.len()) {
            return self.put(path, values);
        }
        let holder = self.place(&path[..1]);
        let outer = if holder.is_some() { String::new() } else { self.key(&path[..1], 0) + "." };
        self.add_pair(holder, self.held(holder).len(), &(outer + &write::string(quoted)), values)
    }

    /// As the item at `place` among those that `holder` holds.
    fn add_pair(
        &mut self,
        holder: Option<usize>,
        place: usize,
        key: &str,
        value: &Json,
    ) -> Option<()> {
        let header = holder.map(|holder| &self.items[holder]);
        if header.is_some_and(|header| header.form != ItemForm::Header) {
            self.add_between(holder?, place, &format!("{key} = {}", style::flat(value)?));
            return Some(());
        }
        let pair = format!("{key} = {}", style::inline(value)?);
        let before = place.checked_sub(1).map(|before| self.held(holder)[before]);
        let (at, line) = match before.or(header) {
            Some(before) => {
                let indent = self.indent(before).unwrap_or_default();
                (self.line_end(before.span.end), format!("\n{indent}{pair}"))
            }
            None => (0, pair + "\n"),
        };
        self.replace(at..at, line);
        Some(())
    }

    pub fn add_table_entry(&mut self, list: &[KeyName], table: &Json) -> Option<()> {
        self.add_section(list, format!("[[{}]]{}", self.key(list, 0), style::lines(table)?));
        Some(())
    }

    /// After the last table that shares the most of `path`, or else at the end.
    fn add_section(&mut self, path: &[KeyName], section: String) {
        let kin = (1..=path.len()).rev().find_map(|names| {
            self.items.iter().rposition(|item| {
                item.form == ItemForm::Header && item.path.starts_with(&path[..names])
            })
        });
        let at = kin.map_or(self.text.trim_end().len(), |header| self.section_end(header));
        let at = self.line_end(at);
        self.replace(at..at, if at == 0 { section + "\n" } else { format!("\n\n{section}") });
    }

    /// With the comments that close it, but not those that open the next.
    pub fn section_end(&self, header: usize) -> usize {
        let last = self.held(Some(header)).pop().unwrap_or(&self.items[header]);
        let next = self.items[header + 1..].iter().find(|item| item.form == ItemForm::Header);
        let (end, limit) = (
            self.line_end(last.span.end),
            next.map_or(self.text.len(), |next| self.comments_start(next.span.start)),
        );
        let below = self.text[end..limit].split('\n').skip(1);
        let comments = below.take_while(|line| line.trim_start().starts_with('#'));
        end + comments.map(|line| line.len() + 1).sum::<usize>()
    }

    /// How many of the first names of `path` go in a header, if they are new.
    fn headers(&self, path: &[KeyName]) -> usize {
        let first = &*path[0].folded;
        1 + usize::from(first == VARIANTS || self.syntax.names_its_entries(first))
    }
}

fn is_tables(entries: &[Json]) -> bool {
    !entries.is_empty() && entries.iter().all(Json::is_object)
}
