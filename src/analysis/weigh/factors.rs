//! The changes worth weighing, found among the settings that a cell's reader noted.

use indexmap::IndexSet;

use super::merits;
use crate::analysis::slide::slid;
use crate::games::Source;
use crate::spec::reader::{Given, Setting, Shape};
use crate::spec::{Experiment, Override, Role, write};

/// An assumed number this large is also halved and doubled, since a step of 1 says little.
const LARGE: i128 = 10;
const CHANCE_STEP: f64 = 0.1;

/// A setting, and what could be put in its place.
pub struct Factor {
    /// The value that it has now.
    pub restated: Override,
    pub changes: Vec<Change>,
}

pub struct Change {
    pub factor: String,
    /// Such as `+1`, `widens` or `added`.
    pub name: String,
    pub made: Override,
    /// What the merits that it adds or removes cost.
    pub dots: Option<u32>,
}

pub fn find(experiment: &Experiment, cell: usize) -> Vec<Factor> {
    let settings = experiment.settings(cell, &[]);
    let mut seen = IndexSet::new();
    let weighed = settings.iter().filter(|own| is_weighed(own) && seen.insert(&own.path));
    let factor = |setting: &Setting| {
        let value = setting.value.as_ref()?;
        let change = |(name, value): (String, String)| {
            let made = Override::new(&setting.path, &value).ok()?;
            Some(Change { factor: setting.path.clone(), name, made, dots: None })
        };
        let changes: Vec<_> = match (&setting.shape, value) {
            (Shape::Choices(all), Given::Words(held)) if setting.role == Some(Role::Merits) => {
                merits::changes(experiment, cell, &setting.path, all, held)
            }
            _ => alternatives(setting, value).into_iter().filter_map(change).collect(),
        };
        let restated = Override::new(&setting.path, &written(value)).ok()?;
        (!changes.is_empty()).then_some(Factor { restated, changes })
    };
    weighed.filter_map(factor).collect()
}

/// The book's own numbers are no question, unless they describe a character.
fn is_weighed(setting: &Setting) -> bool {
    let has_role = matches!(setting.role, Some(Role::Stat | Role::Merits | Role::RuleSwitch));
    setting.value.is_some() && (has_role || is_assumed(setting))
}

fn is_assumed(setting: &Setting) -> bool {
    setting.source.is_some_and(|source| source != Source::Book)
}

/// The name of each change, and the new value.
fn alternatives(setting: &Setting, value: &Given) -> Vec<(String, String)> {
    match (&setting.shape, value) {
        (_, Given::Flag(flag)) => vec![((!flag).to_string(), (!flag).to_string())],
        (Shape::Choice(names), Given::Word(own)) => {
            let others = names.iter().filter(|name| *name != own);
            others.map(|name| (name.clone(), write::string(name))).collect()
        }
        (Shape::Number(allowed), Given::Number(number)) => {
            let tidy = |number: f64| (number * 1e9).round() / 1e9;
            let moved = |step: f64| (number + step).clamp(*allowed.start(), *allowed.end());
            let others =
                [-CHANCE_STEP, CHANCE_STEP].map(moved).into_iter().filter(|new| new != number);
            others.map(|new| (format!("{:+}", tidy(new - number)), tidy(new).to_string())).collect()
        }
        _ => {
            let step = |by: i32| Some((format!("{by:+}"), slid(value, by)?));
            let mut changes: Vec<_> = [-1, 1].into_iter().filter_map(step).collect();
            if let (&Given::Whole(number @ LARGE..), true) = (value, is_assumed(setting)) {
                let scaled = [("halved", number / 2), ("doubled", number * 2)];
                changes.extend(scaled.map(|(name, number)| (name.to_owned(), number.to_string())));
            }
            changes
        }
    }
}

/// A value as `--set` reads it.
pub fn written(value: &Given) -> String {
    match value {
        Given::Words(words) => {
            format!(
                "[{}]",
                words.iter().map(|word| write::string(word)).collect::<Vec<_>>().join(", ")
            )
        }
        Given::Word(word) => slid(value, 0).unwrap_or_else(|| write::string(word)),
        _ => value.to_string(),
    }
}
