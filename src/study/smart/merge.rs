//! Merges lists that differ a little, so that one program can play each of them in turn.
//!
//! In a small fight a list takes far longer to prepare than its first look does to play.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::list::List;
use super::playtest::Pairing;
use crate::order::Order;

/// Each list of a batch slows the others, since every lane goes through all their entries.
const MOST_MERGED: usize = 12;
const FEWEST_MERGED: usize = 3;

/// Those of `pairings` that are worth merging, with the like ones together.
pub fn batches(pairings: Vec<Pairing>) -> Vec<Vec<Pairing>> {
    let mut kinds = IndexMap::<_, Vec<Pairing>>::new();
    for pairing in pairings {
        let keys = |list: &List| (list.habits.clone(), list.entries.is_empty());
        kinds.entry(pairing.iter().flatten().map(keys).collect_vec()).or_default().push(pairing);
    }
    let mut batches = Vec::new();
    for mut alike in kinds.into_values().filter(|alike| alike.len() >= FEWEST_MERGED) {
        alike.order_by_key(deeds);
        let length = alike.len().div_ceil(alike.len().div_ceil(MOST_MERGED));
        batches.extend(alike.chunks(length).map(<[_]>::to_vec));
    }
    batches
}

/// For each group, a bit for each deed in its list. A deed costs more than an entry does.
fn deeds(pairing: &Pairing) -> Vec<u64> {
    let bits = |list: &List| list.entries.iter().fold(0, |bits, it| bits | 1 << (it.deed % 64));
    pairing.iter().flatten().map(bits).collect()
}

/// A list that has the entries of each of `lists` in their order, and for each of its entries,
/// which of them have it. Their habits are the same.
pub fn merged(lists: &[&List]) -> (List, Vec<Arc<[bool]>>) {
    let mut all = List { habits: lists[0].habits.clone(), entries: Vec::new() };
    let mut owners: Vec<Vec<bool>> = Vec::new();
    for (nth, list) in lists.iter().enumerate() {
        let mut next = 0;
        for entry in &list.entries {
            match all.entries[next..].iter().position(|known| known == entry) {
                Some(skipped) => next += skipped,
                None => {
                    all.entries.insert(next, entry.clone());
                    owners.insert(next, vec![false; lists.len()]);
                }
            }
            owners[next][nth] = true;
            next += 1;
        }
    }
    (all, owners.into_iter().map(Arc::from).collect())
}
