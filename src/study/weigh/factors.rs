//! The changes worth weighing, found among the settings that a cell's reader noted.

use std::fmt;

use indexmap::IndexSet;

use super::purchases;
use crate::spec::reader::{Given, Setting, Shape};
use crate::spec::{Experiment, NumberSource, Override, Role};
use crate::text::{Mistake, Text, mistake, text};

/// An assumed number this large is also halved and doubled, since a step of 1 says little.
const LARGE: i128 = 10;
const CHANCE_STEP: f64 = 0.1;

/// A setting, and what could be put in its place.
pub struct WeighedKey {
    pub path: String,
    /// The value that it has now.
    pub restated: Override,
    pub changes: Vec<(Alteration, Override)>,
}

/// It displays as `weights.csv` has it: `+1`, `widens` or `added with tough`.
#[derive(Clone, Debug, PartialEq)]
pub enum Alteration {
    Step(i32),
    Shift(f64),
    Halved,
    Doubled,
    /// To the value of this name.
    Becomes(String),
    Purchase(Purchase),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Purchase {
    pub name: String,
    pub is_added: bool,
    /// What must come or go with it.
    pub with: Vec<String>,
    /// Of all that moves.
    pub price: u32,
    pub unit: Text,
}

/// A change, with the value that it leads to.
pub type Alternative = (Alteration, Given);

impl fmt::Display for Alteration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(by) => write!(out, "{by:+}"),
            Self::Shift(by) => write!(out, "{by:+}"),
            Self::Halved => out.write_str("halved"),
            Self::Doubled => out.write_str("doubled"),
            Self::Becomes(name) => out.write_str(name),
            Self::Purchase(Purchase { is_added, with, .. }) => {
                out.write_str(if *is_added { "added" } else { "removed" })?;
                if with.is_empty() { Ok(()) } else { write!(out, " with {}", with.join(" and ")) }
            }
        }
    }
}

/// Refuses words that leave nothing to weigh in any of the `cells`.
pub fn check_only(
    experiment: &Experiment,
    cells: &[usize],
    only: &[String],
) -> Result<(), Mistake> {
    let finds =
        |words: &[String]| cells.iter().any(|&cell| !find(experiment, cell, words).is_empty());
    if only.is_empty() || finds(only) {
        return Ok(());
    }
    let Some(word) = only.chunks(1).find(|word| !finds(word)) else {
        return Err(mistake!(
            NoAnswer,
            "in --only: no factor has all of `{only}`",
            "each --only narrows the last, so give fewer",
            only = Text::joined(only, text!("` and `"))
        ));
    };
    let factors = find(experiment, cells[0], &[]);
    let keys: IndexSet<&str> = factors.iter().flat_map(|factor| factor.path.split('.')).collect();
    Err(Mistake::unknown(text!("unknown key"), &word[0], &Vec::from_iter(keys))
        .within(text!("in --only")))
}

/// Those whose paths have each word of `only`, which is a key or several with dots between.
pub fn find(experiment: &Experiment, cell: usize, only: &[String]) -> Vec<WeighedKey> {
    let dotted = |path: &str| format!(".{}.", experiment.syntax().spelling.fold(path));
    let is_wanted = |path: &str| only.iter().all(|word| dotted(path).contains(&dotted(word)));
    let (settings, offers) = (experiment.settings(cell, &[]), experiment.offers(cell));
    let mut seen = IndexSet::new();
    let weighed = settings.iter().filter(|setting| {
        is_weighed(setting) && is_wanted(&setting.path) && seen.insert(&setting.path)
    });
    let factor = |setting: &Setting| {
        let set =
            |value: &Given| Override::of(&setting.path, value.node(), experiment.syntax()).ok();
        let value = setting.value.as_ref()?;
        let alternatives = match value {
            Given::Words(held) if setting.role == Some(Role::Purchases) => {
                purchases::alternatives(&offers, held)
            }
            _ => alternatives(setting, value),
        };
        let changes =
            alternatives.into_iter().filter_map(|(change, new)| Some((change, set(&new)?)));
        let (path, changes): (_, Vec<_>) = (setting.path.clone(), changes.collect());
        (!changes.is_empty()).then_some(WeighedKey { path, restated: set(value)?, changes })
    };
    weighed.filter_map(factor).collect()
}

/// The book's own numbers are no question, unless they describe a character.
fn is_weighed(setting: &Setting) -> bool {
    let has_role = matches!(setting.role, Some(Role::Stat | Role::Purchases | Role::RuleSwitch));
    setting.value.is_some() && (has_role || is_assumed(setting))
}

fn is_assumed(setting: &Setting) -> bool {
    setting.source.is_some_and(|source| source != NumberSource::Book)
}

fn alternatives(setting: &Setting, value: &Given) -> Vec<Alternative> {
    let becomes = |new: Given| (Alteration::Becomes(new.to_string()), new);
    match (&setting.shape, value) {
        (_, Given::Flag(flag)) => vec![becomes(Given::Flag(!flag))],
        (Shape::Choice(names), Given::Word(current)) => {
            let others = names.iter().filter(|name| *name != current);
            others.cloned().map(Given::Word).map(becomes).collect()
        }
        (Shape::Number(allowed), Given::Number(number)) => {
            let tidy = |number: f64| (number * 1e9).round() / 1e9;
            let moved = |step: f64| (number + step).clamp(*allowed.start(), *allowed.end());
            let others =
                [-CHANCE_STEP, CHANCE_STEP].map(moved).into_iter().filter(|new| new != number);
            let shift =
                |new: f64| (Alteration::Shift(tidy(new - number)), Given::Number(tidy(new)));
            others.map(shift).collect()
        }
        _ => {
            let step = |by: i32| Some((Alteration::Step(by), value.slid(by)?));
            let mut changes: Vec<_> = [-1, 1].into_iter().filter_map(step).collect();
            if let (&Given::Whole(number @ LARGE..), true) = (value, is_assumed(setting)) {
                changes.push((Alteration::Halved, Given::Whole(number / 2)));
                changes.push((Alteration::Doubled, Given::Whole(number * 2)));
            }
            changes
        }
    }
}
