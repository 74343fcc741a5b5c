//! Who takes part in a cell, and where their keys are.

use indexmap::IndexSet;

use super::reader::{Given, Setting};
use super::tree::Table;
use super::{PRESETS, Role, Syntax};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub name: String,
    /// Such as `party.hero`.
    pub path: String,
}

impl Syntax {
    /// Those of a cell whose `keys` were read as `settings`. A group of nobody takes no part.
    pub fn participants(&self, keys: &Table, settings: &[Setting]) -> Vec<Member> {
        let member =
            |table: &str, name: &str| Member { name: name.into(), path: format!("{table}.{name}") };
        let mut members = IndexSet::new();
        for key in self.groups.iter().map(|group| group.key) {
            let groups = keys.table(key).into_iter().flat_map(Table::tables);
            members.extend(groups.map(|(name, _)| member(key, name.trim())));
        }
        let empty = settings.iter().filter(|setting| setting.value == Some(Given::Whole(0)));
        let empty: Vec<_> =
            empty.filter_map(|setting| setting.path.strip_suffix(".count")).collect();
        members.retain(|group| !empty.contains(&&*group.path));
        let alone = self.characters.iter().filter(|key| keys.table(key).is_some());
        members.extend(alone.map(|&key| Member { name: key.to_owned(), path: key.to_owned() }));
        // A kind's stats are settings only if it can be met.
        let stats = settings.iter().filter(|setting| setting.role == Some(Role::Stat));
        members.extend(stats.filter_map(|setting| {
            let (table, rest) = setting.path.split_once('.')?;
            let (name, key) = rest.rsplit_once('.')?;
            (Some(table) == self.bestiary && key != "count").then(|| member(table, name))
        }));
        members.into_iter().collect()
    }

    /// The presets that those of a cell can bring in.
    pub fn in_reserve(&self, keys: &Table, settings: &[Setting]) -> Vec<String> {
        let Some(marker) = self.reserves.map(|key| format!(".{key}.")) else { return Vec::new() };
        let presets = keys.table(PRESETS).into_iter().flat_map(Table::tables);
        let presets: Vec<_> = presets.map(|(name, _)| name.trim()).collect();
        let named = |setting: &Setting| {
            let is_some = setting.is_in_use && matches!(setting.value, Some(Given::Whole(1..)));
            let (_, name) = setting.path.rsplit_once(&marker).filter(|_| is_some)?;
            Some(self.find(name, &presets).map_or(name, |at| presets[at]).to_owned())
        };
        settings.iter().filter_map(named).collect()
    }

    /// Whether `path` lies within a group or a character.
    pub fn is_participant(&self, path: &str) -> bool {
        let first = path.split('.').next().unwrap_or(path);
        self.group_table(first).is_some() || self.characters.contains(&first)
    }

    /// The names of the stats that a spec with these `keys` gives everyone.
    pub fn custom_stats<'a>(&self, keys: &'a Table) -> impl Iterator<Item = &'a str> {
        let table = self.stats.and_then(|key| keys.table(key));
        table.into_iter().flat_map(|stats| &stats.entries).map(|entry| entry.name().trim())
    }
}
