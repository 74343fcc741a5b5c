//! What a spec sets for all of its cells, and so what every answer rests on.

use indexmap::IndexMap;

use crate::spec::reader::{Given, Setting, Shape};
use crate::spec::{Axis, Experiment, RUN_KEYS, Role, VARIANT};

/// The longest axis whose values are explained.
const MOST_CASES: usize = 40;

/// Each path that the user has given a value, which is the same in every cell.
pub type FixedKeys = IndexMap<String, Given>;

pub fn of(experiment: &Experiment) -> FixedKeys {
    let mut setup = written(experiment, 0);
    for (index, axis) in experiment.axes.iter().enumerate() {
        setup.retain(|path, _| !is_within(path, &axis.path));
        // A name can stand for other keys, as a variant or a preset does. A number can't.
        let names = (1..axis.values.len()).filter(|&at| axis.values[at].number.is_none());
        for value in names {
            let other = written(experiment, experiment.grid.moved(0, index, value));
            setup.retain(|path, given| other.get(path) == Some(given));
        }
    }
    setup
}

/// What a variant or a named table stands for.
#[derive(Clone, Debug)]
pub struct Case {
    pub axis: usize,
    pub value: usize,
    /// The keys in which it differs from others on its axis.
    pub setup: FixedKeys,
}

/// Those of each axis that has few enough for a caption.
pub fn cases(experiment: &Experiment) -> Vec<Case> {
    let (grid, mut cases) = (&experiment.grid, Vec::new());
    for (axis, Axis { path, values }) in experiment.axes.iter().enumerate() {
        let is_named = |value| path == VARIANT || experiment.has_name(axis, value);
        if values.len() > MOST_CASES || !(0..values.len()).any(is_named) {
            continue;
        }
        // What the other axes change is none of its own.
        let keys_of = |value| {
            let [mut first, last] = [0, grid.cells() - 1]
                .map(|cell| written(experiment, grid.moved(cell, axis, value)));
            first.retain(|path, given| last.get(path) == Some(given));
            first
        };
        let all: Vec<FixedKeys> = (0..values.len()).map(keys_of).collect();
        for value in (0..values.len()).filter(|&value| is_named(value)) {
            let mut setup = all[value].clone();
            setup.retain(|path, given| all.iter().any(|other| other.get(path) != Some(given)));
            cases.push(Case { axis, value, setup });
        }
    }
    cases
}

pub fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// A definition counts where it is used, and one from a built-in file only by its name.
fn written(experiment: &Experiment, cell: usize) -> FixedKeys {
    let is_definition = |path: &str| {
        let (table, rest) = path.split_once('.').unwrap_or_default();
        let is_die = table == "dice" && rest.contains(".faces.")
            || table == "decks" && rest.contains(".cards.");
        let is_defined =
            experiment.syntax().definition_tables.iter().any(|(name, _)| *name == table);
        is_die || is_defined && rest.contains('.')
    };
    let settings = experiment.settings_in_use(cell, &[]);
    values(&settings, &|Setting { path, at, role, .. }| {
        at.is_somewhere()
            && *role != Some(Role::Remark)
            && !RUN_KEYS.contains(&&**path)
            && !is_definition(path)
            && !experiment.is_built_in(*at)
    })
}

/// Those of the settings that `count`: a list by its entries, and a drawn number as a whole.
pub fn values(settings: &[Setting], counts: &dyn Fn(&Setting) -> bool) -> FixedKeys {
    let entry = |setting: &Setting| {
        let has_entries =
            matches!(&setting.value, Some(Given::Words(entries)) if !entries.is_empty());
        let is_kept = setting.shape != Shape::List && !has_entries && counts(setting);
        let value = setting.value.as_ref().filter(|_| is_kept)?;
        Some((setting.path.clone(), value.clone()))
    };
    let mut setup: FixedKeys = settings.iter().filter_map(entry).collect();
    let drawn = setup.iter().filter(|(_, given)| matches!(given, Given::OneOf(_)));
    let drawn: Vec<String> = drawn.map(|(path, _)| format!("{path}.")).collect();
    setup.retain(|path, _| !drawn.iter().any(|prefix| path.starts_with(prefix)));
    setup
}
