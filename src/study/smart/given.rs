//! The list that a group would follow without a search, put in the terms of its repertoire.

use itertools::Itertools;

use super::list::{List, ListEntry, Pick};
use crate::order::Order;
use crate::spec::Syntax;
use crate::spec::repertoire::{Clause, ClauseScale, Deed, Repertoire};
use crate::spec::tree::{Entry, SpecNode};
use crate::text::{Text, text};

#[derive(Default)]
pub struct GivenList {
    /// Empty if the group has none.
    pub list: List,
    /// The group may keep it as it is written, since it may choose all that is in it.
    pub may_stay: bool,
}

/// Adds to the `repertoire` the parts that it lacks.
pub fn adopt(repertoire: &mut Repertoire, syntax: &Syntax) -> GivenList {
    let written = repertoire.plain[0].1.clone();
    let adopted: Vec<_> =
        written.items().iter().map(|node| entry(node, repertoire, syntax)).collect();
    let may_stay = !adopted.is_empty() && adopted.iter().all(Option::is_some);
    let mut entries: Vec<_> = adopted.into_iter().flatten().unique().collect();
    let usual = ListEntry::of(0);
    if entries.last().is_some_and(|last| !last.conditions.is_empty()) {
        entries.retain(|entry| *entry != usual);
        entries.push(usual);
    }
    GivenList { list: List { habits: Vec::new(), entries }, may_stay }
}

/// None if the group may not choose its action.
fn entry(node: &SpecNode, repertoire: &mut Repertoire, syntax: &Syntax) -> Option<ListEntry> {
    let action_key = repertoire.deeds.first()?.keys[0].0;
    let bare = [Entry::new(action_key, node.at, node.clone())];
    let keys = node.as_table().map_or(&bare[..], |table| &table.entries);
    let given =
        |key: &str| keys.iter().find(|entry| *entry.folded == *key).map(|entry| &entry.node);
    let is_given = |(key, value): &(&str, SpecNode)| {
        given(key).is_some_and(|node| syntax.find(&node.label(), [value.label()]).is_some())
    };
    let action = given(action_key)?;
    let deeds = &mut repertoire.deeds;
    if repertoire.is_limited && !deeds.iter().any(|deed| is_given(&deed.keys[0])) {
        return None;
    }
    let deed = deeds.iter().position(|deed| deed.keys.iter().all(is_given)).unwrap_or_else(|| {
        deeds.push(Deed::bare(action_key, &action.label()));
        deeds.len() - 1
    });

    let mut entry = ListEntry::of(deed);
    for Entry { folded, node, .. } in keys {
        if repertoire.deeds[deed].keys.iter().any(|(key, _)| **key == **folded) {
            continue;
        }
        let is_condition = |scale: &ClauseScale| scale.clauses[0].key == **folded;
        let value = node.label();
        if repertoire.conditions.iter().any(is_condition) {
            entry.conditions.push(pick(
                &mut repertoire.conditions,
                folded,
                node,
                Text::verbatim(value),
            ));
        } else {
            let words =
                text!("{key} = {value}", key = Text::verbatim(folded), value = Text::name(&value));
            entry.manners.push(pick(&mut repertoire.manners, folded, node, words));
        }
    }
    entry.conditions.order();
    entry.manners.order();
    Some(entry)
}

/// The clause that says just this, which is added with these `words` if there is none.
fn pick(scales: &mut Vec<ClauseScale>, key: &str, value: &SpecNode, words: Text) -> Pick {
    let clause = Clause { key: key.to_owned().into(), value: value.clone(), words };
    clause.among(scales).unwrap_or_else(|| {
        scales.push(ClauseScale { is_given: true, ..ClauseScale::of(vec![clause]) });
        (scales.len() - 1, 0)
    })
}
