//! What a new entry of a table or a list can start as: the least that works, and never a copy.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use super::field::FormBuilder;
use super::key::{AskedKey, Control};
use crate::spec::reader::{ANY_ITEM, ANY_NAME};
use crate::spec::{RuleNameSort, write};
use crate::studio::edit::{PathStep, is_prose};
use crate::text::{SourceSpan, text};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewEntry {
    label: String,
    value: Value,
}

impl FormBuilder<'_> {
    /// Empty if the user adds no entries at `path`.
    pub fn new_entries(&self, key: AskedKey, path: &[PathStep]) -> Vec<NewEntry> {
        let is_list = key.control() == Control::List;
        // In a group, other names are the stats that the spec has defined elsewhere.
        let is_open =
            is_list || path.len() == 1 || key.possible.is_some_and(|all| all.inner.len() == 1);
        let Some(possible) =
            key.within(if is_list { ANY_ITEM } else { ANY_NAME }).filter(|_| is_open)
        else {
            return Vec::new();
        };
        let (words, blank) = (self.words, AskedKey { read: possible, possible: None });
        let entry = |label, value| NewEntry { label, value };
        let named = |name: &str| entry(words.name(name), name.into());
        let first = key.read.inner.values().next().map(|read| AskedKey { read, possible: None });
        let names = first.map_or(blank.names(), |first| {
            let lead = words.syntax().long_key(&path[path.len() - 1].text());
            let lead = lead.and_then(|lead| first.read.inner.get(lead));
            lead.map_or(first, |read| AskedKey { read, possible: None }).names()
        });
        let needed = self.needed(path);
        let mut all = Vec::new();
        if possible.inner.contains_key("preset") {
            let base =
                |name: &String| entry(words.name(name), Value::from_iter([("preset", &**name)]));
            all.extend(self.sketch.outline.presets.iter().map(base));
            // A game with presets of its own has stats that no one example could give.
            if blank
                .read
                .inner
                .get("preset")
                .is_some_and(|read| AskedKey { read, possible: None }.names().is_empty())
            {
                all.insert(0, entry(words.say(&text!("nothing")), needed.into()));
            }
            return all;
        }
        if let Some((least, most, _)) = blank.range() {
            let number = (if path.len() == 1 { 0_f64 } else { 1.0 }).clamp(least, most) as i64;
            all.push(entry(words.say(&text!("a number")), number.into()));
        }
        let any = [path, &[PathStep::Key(ANY_NAME.to_owned())]].concat();
        all.extend(
            self.example(&any).map(|dice| entry(words.say(&text!("dice, thrown each time")), dice)),
        );
        match needed.keys().next() {
            Some(_) if names.is_empty() => all.push(entry(String::new(), needed.into())),
            _ if !all.is_empty() => {}
            _ if is_list && !names.is_empty() => all.extend(names.into_iter().map(named)),
            _ if blank.control() == Control::Table => all.push(entry(String::new(), needed.into())),
            _ => {
                all.push(entry(
                    String::new(),
                    self.example(path)
                        .filter(|_| is_list)
                        .unwrap_or(if is_prose(&path[0].text()) { "…".into() } else { 1.into() }),
                ))
            }
        }
        all
    }

    /// Those that the entries at `path` can have, unless the user makes them up.
    pub fn entry_names(&self, path: &[&str]) -> Vec<&str> {
        let (syntax, sketch) = (self.words.syntax(), self.sketch);
        match (path, syntax.bestiary) {
            ([] | [_], _) => Vec::new(),
            ([.., last], _) if syntax.reserves == Some(last) => {
                sketch.outline.presets.iter().map(String::as_str).collect()
            }
            ([first, ..], _) if syntax.self_applying.contains(first) => {
                let is_stat = |sort| matches!(sort, RuleNameSort::Stat | RuleNameSort::Bonus);
                let stats = sketch
                    .rule_names
                    .iter()
                    .filter(|it| is_stat(it.sort) && !it.name.contains('.'));
                stats.map(|stat| &*stat.name).unique().collect()
            }
            (_, Some(bestiary)) => {
                let paths = sketch
                    .settings
                    .iter()
                    .filter_map(|setting| setting.path.strip_prefix(bestiary));
                paths.filter_map(|path| path.split('.').nth(1)).unique().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The keys that an entry at `path` must have, with values that would do.
    fn needed(&self, path: &[PathStep]) -> Map<String, Value> {
        let inner = self.examples.iter().filter_map(|(pattern, example)| {
            let (key, outer) = pattern.split_last()?;
            (outer.len() == path.len() + 1 && fits(outer, path))
                .then(|| (key.clone(), example.clone()))
        });
        inner.collect()
    }

    fn example(&self, path: &[PathStep]) -> Option<Value> {
        let mut all = self
            .examples
            .iter()
            .filter(|(pattern, _)| pattern.len() == path.len() && fits(pattern, path));
        Some(all.next()?.1.clone())
    }
}

fn fits(pattern: &[String], path: &[PathStep]) -> bool {
    pattern
        .iter()
        .zip(path)
        .all(|(name, step)| [ANY_NAME, ANY_ITEM, &step.text()].contains(&&**name))
}

/// Each path as its names, and each value as the page takes it.
pub fn examples(needed: Vec<(String, String)>) -> Vec<(Vec<String>, Value)> {
    let example = |(path, toml): (String, String)| {
        let node = crate::spec::value_of(&toml, SourceSpan::COMPUTED, crate::text::Spelling::PLAIN)
            .ok()?;
        Some((path.split('.').map(str::to_owned).collect(), write::json(&node)))
    };
    needed.into_iter().filter_map(example).collect()
}
