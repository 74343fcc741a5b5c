//! One character's keys in one cell, from the settings that its game read.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::spec::reader::{ABOUT, ANY_ITEM, ANY_NAME, Given, Setting};
use crate::spec::{Experiment, NumberSource, Role, Syntax, schema};
use crate::study::setup::{self, FixedKeys};

/// For each key, its values by their paths from the character on. None if it is swept.
pub type KeyValues = IndexMap<String, Option<FixedKeys>>;

/// They say who is in a fight, and not what they are like.
pub const UNSHOWN: [&str; 2] = ["preset", "count"];

/// What a character of this kind has before a spec or a preset says anything.
pub struct Blank {
    syntax: &'static Syntax,
    /// The keys of its stats, in the game's order.
    pub stats: IndexSet<String>,
    /// By the path from the character on, as a schema has it.
    defaults: FxHashMap<String, Given>,
}

impl Blank {
    pub fn of(experiment: &Experiment) -> Self {
        let syntax = experiment.syntax();
        let (mut stats, mut defaults) = (IndexSet::new(), FxHashMap::default());
        for Setting { path, value, role, source, .. } in schema::of_kind(experiment.kind) {
            let Some((table, rest)) = path.split_once('.') else { continue };
            if !syntax.is_participant(table) && syntax.bestiary != Some(table) {
                continue;
            }
            let rest =
                rest.strip_prefix(ANY_NAME).map_or(rest, |rest| rest.trim_start_matches('.'));
            // No kind of opponent is met in a schema, so none of its keys has a role there.
            let is_number = matches!(value, Some(Given::Whole(_))) && !syntax.is_participant(table);
            let is_stat = role == Some(Role::Stat) || is_number;
            if is_stat && !rest.contains(['.', '*']) && !UNSHOWN.contains(&rest) {
                stats.insert(rest.to_owned());
            }
            // An assumed value is a preset's that everyone starts from, and worth showing.
            let value = value.filter(|given| {
                source != Some(NumberSource::Assumed) && !matches!(given, Given::Words(_))
            });
            defaults.extend(value.map(|value| (rest.to_owned(), value)));
        }
        for name in syntax.custom_stats(&experiment.keys(0, &[])) {
            if syntax.spelling.find(name, &stats).is_none() {
                stats.insert(name.to_owned());
            }
        }
        Self { syntax, stats, defaults }
    }

    /// Whether `block` lacks the stat `key`, or has the game's default for it.
    pub fn is_usual(&self, key: &str, block: &KeyValues) -> bool {
        let usual = self.defaults.get(key).unwrap_or(&Given::Whole(0));
        let is_usual = |values: &FixedKeys| values.values().all(|given| given == usual);
        block.get(key).is_none_or(|values| values.as_ref().is_some_and(is_usual))
    }

    /// The stats of the character at the path `owner`, and the other keys that are not as usual.
    pub fn filled(&self, owner: &str, settings: &[Setting]) -> KeyValues {
        // One who only strikes, or is only struck, has stand-ins for the stats that it lacks.
        let is_whole = !self.syntax.characters.contains(&owner);
        let counts = |path: &str, setting: &Setting| {
            // What we say of a built-in preset is not for the user's book.
            if path == ABOUT && !self.stats.contains(ABOUT) {
                return setting.at.is_somewhere();
            }
            let general = |part| if str::parse::<u32>(part).is_ok() { ANY_ITEM } else { part };
            let usual = self.defaults.get(&path.split('.').map(general).join("."));
            let is_usual = setting.value.as_ref() == usual;
            is_whole && self.stats.contains(first(path)) || setting.at.is_somewhere() || !is_usual
        };
        let mut block = KeyValues::new();
        for (path, value) in below(owner, settings, &counts) {
            if !UNSHOWN.contains(&first(&path)) && value != Given::Words(Vec::new()) {
                let definition = self.definition(&path, &value, settings);
                let values =
                    block.entry(first(&path).to_owned()).or_default().get_or_insert_default();
                values.insert(path, value);
                values.extend(definition);
            }
        }
        let shared = self.syntax.stats.map(|table| below(table, settings, &|_, _| true));
        for (path, value) in shared.into_iter().flatten() {
            block.entry(first(&path).to_owned()).or_insert_with(|| Some([(path, value)].into()));
        }
        block
    }

    /// What the spec says of a thing that is given by its name, as if it were written in place.
    fn definition(&self, key: &str, value: &Given, settings: &[Setting]) -> FixedKeys {
        let is_thing = |key: &str| self.syntax.things.iter().any(|thing| thing.0 == key);
        let defined = self.syntax.definition_tables.iter().find(|defined| is_thing(defined.1));
        let (Some((defined, _)), Given::Word(name), true) = (defined, value, is_thing(key)) else {
            return FixedKeys::new();
        };
        let is_base = |path: &str| self.syntax.things.contains(&(key, path));
        let written = below(&format!("{defined}.{name}"), settings, &|path, setting| {
            setting.at.is_somewhere() && !is_base(path)
        });
        written.into_iter().map(|(path, value)| (format!("{key}.{path}"), value)).collect()
    }
}

fn first(path: &str) -> &str {
    path.split('.').next().unwrap_or(path)
}

/// The values within `table` that `count`, by their paths from there on.
fn below(table: &str, settings: &[Setting], counts: &dyn Fn(&str, &Setting) -> bool) -> FixedKeys {
    let prefix = format!("{table}.");
    let within = |setting: &Setting| {
        setting.path.strip_prefix(&prefix).is_some_and(|path| counts(path, setting))
    };
    let values = setup::values(settings, &within).into_iter();
    values.map(|(path, value)| (path[prefix.len()..].to_owned(), value)).collect()
}
