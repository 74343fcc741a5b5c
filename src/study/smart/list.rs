//! One group's priority list, as places in its repertoire, and as keys and words.

use indexmap::IndexMap;

use crate::spec::repertoire::{Clause, ClauseScale, Repertoire};
use crate::spec::tree::{self, SpecNode, SpecValue, Table};
use crate::spec::{Override, Syntax};
use crate::text::{SourceSpan, Text};

/// A scale, and one of its clauses.
pub type Pick = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListEntry {
    pub deed: usize,
    /// Both are in the order of their scales.
    pub conditions: Vec<Pick>,
    pub manners: Vec<Pick>,
}

/// The last entry has no condition. With no entries, the group plays plainly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    pub habits: Vec<Pick>,
    pub entries: Vec<ListEntry>,
}

/// `picks` with this clause of `scale`, or with none.
pub fn with(picks: &[Pick], scale: usize, clause: Option<usize>) -> Vec<Pick> {
    let (before, after) = picks.split_at(picks.partition_point(|pick| pick.0 < scale));
    let after = after.iter().copied().filter(|pick| pick.0 != scale);
    before.iter().copied().chain(clause.map(|clause| (scale, clause))).chain(after).collect()
}

pub fn clause_of(picks: &[Pick], scale: usize) -> Option<usize> {
    picks.iter().find(|pick| pick.0 == scale).map(|pick| pick.1)
}

fn clauses<'a>(picks: &'a [Pick], scales: &'a [ClauseScale]) -> impl Iterator<Item = &'a Clause> {
    picks.iter().map(|&(scale, clause)| &scales[scale].clauses[clause])
}

impl ListEntry {
    pub fn of(deed: usize) -> Self {
        Self { deed, ..Self::default() }
    }

    /// With the condition that the deed is first tried with.
    pub fn usual(deed: usize, repertoire: &Repertoire) -> Self {
        let usual = repertoire.deeds[deed].usual_condition;
        Self { conditions: Vec::from_iter(usual.map(|scale| (scale, 0))), ..Self::of(deed) }
    }

    fn node(&self, repertoire: &Repertoire) -> SpecNode {
        let mut keys: IndexMap<&str, _> =
            repertoire.deeds[self.deed].keys.iter().cloned().collect();
        for &(scale, clause) in &self.conditions {
            let scale = &repertoire.conditions[scale];
            let Clause { key, value, .. } = &scale.clauses[clause];
            // The user's own come last, and may have an `or`.
            let join = |earlier: &SpecNode| match scale.is_given {
                true => format!("{} and ({})", earlier.label(), value.label()),
                false => format!("{} and {}", earlier.label(), value.label()),
            };
            let joined = keys.get(&**key).map(join);
            keys.insert(key, joined.map_or(value.clone(), |text| SpecNode::word(&text)));
        }
        let manners = clauses(&self.manners, &repertoire.manners);
        keys.extend(manners.map(|clause| (&*clause.key, clause.value.clone())));
        if keys.len() == 1 {
            return keys[0].clone();
        }
        let entry = |(key, node)| tree::Entry::new(key, SourceSpan::COMPUTED, node);
        let table = Table { inline: true, ..Table::of(keys.into_iter().map(entry).collect()) };
        SpecNode::table(table, SourceSpan::COMPUTED)
    }

    pub fn condition_words(&self, repertoire: &Repertoire) -> Vec<Text> {
        let conditions = clauses(&self.conditions, &repertoire.conditions);
        conditions.map(|clause| clause.words.clone()).collect()
    }

    pub fn deed_words(&self, repertoire: &Repertoire) -> Text {
        let manners = clauses(&self.manners, &repertoire.manners);
        let deed = repertoire.deeds[self.deed].words.clone();
        manners.fold(deed, |words, manner| words + ", " + manner.words.clone())
    }
}

impl List {
    pub fn always(entry: ListEntry) -> Self {
        Self { habits: Vec::new(), entries: vec![entry] }
    }

    /// How much there is to remember.
    pub fn size(&self) -> usize {
        let size = |entry: &ListEntry| 2 + entry.conditions.len() + entry.manners.len();
        let is_unusual = self.entries.last().is_some_and(|entry| entry.deed > 0);
        self.habits.len() + self.entries.iter().map(size).sum::<usize>() + usize::from(is_unusual)
    }

    /// The same beyond what the default action takes.
    pub fn extra(&self) -> usize {
        self.size().saturating_sub(Self::always(ListEntry::of(0)).size())
    }

    /// What makes the group follow it.
    pub fn changes(&self, repertoire: &Repertoire, syntax: &'static Syntax) -> Vec<Override> {
        let mut keys: IndexMap<&str, _> = repertoire.plain.iter().cloned().collect();
        if !self.entries.is_empty() {
            let entries = self.entries.iter().map(|entry| entry.node(repertoire));
            keys[0] = SpecNode::computed(SpecValue::List(entries.collect()));
        }
        for &(habit, clause) in &self.habits {
            let Clause { key, value, .. } = &repertoire.habits[habit].scale.clauses[clause];
            keys.insert(key, value.clone());
        }
        let [side, name] = &repertoire.path;
        keys.into_iter().map(|(key, node)| Override::at(&[side, name, key], node, syntax)).collect()
    }
}
