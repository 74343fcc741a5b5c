//! The user's rules as a reader should have them: in their author's words, or else in ours.

use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::games;
use crate::spec::reader::ABOUT;
use crate::spec::tree::Table;
use crate::spec::{Axis, Bundled, Experiment, Override, RuleInPlay, RuleKey};
use crate::text::{Language, Text, catalogue};

/// These keys of a rule don't change what it does for one who has it.
const INCIDENTAL: [&str; 2] = [ABOUT, "everyone"];

static BUNDLED: LazyLock<Vec<Table>> =
    LazyLock::new(|| Bundled::all(games::ALL).map(|file| Table::built_in(file.text)).collect());

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WordedRule {
    /// Empty if its words say what it is.
    pub name: String,
    pub words: Text,
}

/// Each rule, with the groups that have it. One that is everyone's has none.
pub type HeldRules = IndexMap<WordedRule, Option<Vec<String>>>;

/// Those of any cell. A group whose preset is swept goes by that.
pub fn in_force(experiment: &Experiment) -> HeldRules {
    let Experiment { axes, grid, .. } = experiment;
    // Along an axis of numbers, a rule comes in or drops out with a group that may be empty.
    let along = |(index, Axis { values, .. }): (usize, &Axis)| {
        let is_telling = |&at: &usize| at + 1 == values.len() || values[at].number.is_none();
        (1..values.len()).filter(is_telling).map(|at| grid.moved(0, index, at)).collect_vec()
    };
    let mut all = HeldRules::new();
    for cell in [0].into_iter().chain(axes.iter().enumerate().flat_map(along)) {
        let own_name = |group: String| {
            let is_its = |axis: &Axis| axis.path.ends_with(&format!(".{group}.preset"));
            let swept = axes.iter().position(is_its);
            swept.map_or(group, |axis| axes[axis].values[grid.position(cell, axis)].label.clone())
        };
        for (rule, holders) in in_cell(experiment, cell, &[]) {
            let known = all.entry(rule).or_insert(Some(Vec::new()));
            *known = known.take().zip(holders).map(|(mut known, more)| {
                known.extend(more.into_iter().map(own_name));
                known
            });
        }
    }
    all
}

/// None if the cell can't be read with `extra` over it.
pub(super) fn in_cell(experiment: &Experiment, cell: usize, extra: &[Override]) -> HeldRules {
    let language = experiment.head.heading.language;
    let rules = experiment.in_play(cell, extra);
    if rules.is_empty() {
        return HeldRules::new();
    }
    let keys = experiment.keys(cell, extra);
    let abouts: Vec<_> = rules.iter().map(|rule| Description::of(rule, &keys)).collect();
    let is_wanted = |(rule, about): (&RuleInPlay, &Description)| {
        !rule.is_a_part || matches!(about, Description::Authors(_))
    };
    let mut is_shown: Vec<_> = rules.iter().zip(&abouts).map(is_wanted).collect();
    // A paraphrase names the parts that its rule works through, so those need words too.
    let mut waiting: Vec<_> = is_shown.iter().positions(|&is_shown| is_shown).collect();
    while let Some(at) = waiting.pop() {
        let parts = rules[at].leans_on.iter().filter(|_| abouts[at] == Description::Lacking);
        for part in parts.filter_map(|key| rules.iter().position(|it| it.key.as_ref() == Some(key)))
        {
            waiting.extend((!std::mem::replace(&mut is_shown[part], true)).then_some(part));
        }
    }
    let worded = |(rule, about): (RuleInPlay, Description)| {
        let name = rule.key.map(|(_, name)| name).unwrap_or_default();
        (WordedRule { name, words: about.said(language).unwrap_or(rule.paraphrase) }, rule.holders)
    };
    let shown = rules.into_iter().zip(abouts).zip(is_shown).filter(|(_, is_shown)| *is_shown);
    shown.map(|(rule, _)| worded(rule)).collect()
}

#[derive(PartialEq)]
enum Description<'a> {
    Authors(&'a str),
    BuiltIn(&'a str),
    /// A built-in one counts as none once the spec has changed what it describes.
    Lacking,
}

impl<'a> Description<'a> {
    fn of(rule: &RuleInPlay, keys: &'a Table) -> Self {
        let Some(key) = &rule.key else { return Self::Lacking };
        let Some(words) = about(keys, key).filter(|it| !it.trim().is_empty()) else {
            return Self::Lacking;
        };
        let is_as_in = |file: &Table| {
            let is_kept =
                |key| definition(file, key).is_none() || terms(file, key) == terms(keys, key);
            is_kept(key) && rule.leans_on.iter().all(is_kept)
        };
        let homes = BUNDLED.iter().filter(|file| about(file, key) == Some(words));
        match homes.clone().next() {
            None => Self::Authors(words),
            Some(_) if homes.clone().any(is_as_in) => Self::BuiltIn(words),
            Some(_) => Self::Lacking,
        }
    }

    fn said(self, language: Language) -> Option<Text> {
        match self {
            Self::Authors(words) => Some(Text::verbatim(words.split_whitespace().join(" "))),
            Self::BuiltIn(words) => Some(catalogue::about(words, language).replace('`', "").into()),
            Self::Lacking => None,
        }
    }
}

fn definition<'a>(file: &'a Table, (table, name): &RuleKey) -> Option<&'a Table> {
    let mut defined = file.table(table)?.tables();
    defined.find(|(known, _)| known.trim() == name).map(|(_, definition)| definition)
}

fn about<'a>(file: &'a Table, key: &RuleKey) -> Option<&'a str> {
    definition(file, key)?.entry(ABOUT)?.node.as_text()
}

/// What a definition says. Two maps are equal in any order.
fn terms<'a>(file: &'a Table, key: &RuleKey) -> IndexMap<&'a str, String> {
    let entries = definition(file, key).into_iter().flat_map(|table| &table.entries);
    let entries = entries.filter(|entry| !INCIDENTAL.contains(&&*entry.folded));
    entries.map(|entry| (&*entry.folded, entry.node.label())).collect()
}
