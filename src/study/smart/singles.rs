//! The simplest orders that a side can have: one habit or one deed, for everyone who has it.

use indexmap::IndexMap;

use super::list::{List, ListEntry};
use super::playtest::{Lists, first_lists};
use super::race::ListRace;
use crate::engine::{Failure, in_parallel};
use crate::spec::repertoire::Repertoire;
use crate::text::Text;

pub struct Single {
    pub words: Text,
    pub lists: Lists,
    /// The place of its habit, if that is an ordered one, and of its clause.
    pub on_scale: Option<(usize, usize)>,
    /// Its worst case in the race.
    pub worth: f64,
}

/// A scale's clauses are next to each other.
pub fn tried(race: &ListRace) -> Result<Vec<Single>, Failure> {
    let mut singles = all(&race.playtest.sides[race.side]);
    let worths = in_parallel(singles.len(), |at| race.worst(&singles[at].lists, 1))?;
    singles.iter_mut().zip(worths).for_each(|(single, worth)| single.worth = worth);
    Ok(singles)
}

/// The place of the first that is worth most.
pub fn best(singles: &[Single]) -> Option<usize> {
    (0..singles.len()).rev().max_by(|&a, &b| singles[a].worth.total_cmp(&singles[b].worth))
}

fn all(repertoires: &[Repertoire]) -> Vec<Single> {
    let mut all = IndexMap::new();
    for (group, repertoire) in repertoires.iter().enumerate() {
        let mut add = |words: &Text, on_scale, list| {
            let new = || Single {
                words: words.clone(),
                lists: first_lists(repertoires),
                on_scale,
                worth: 0.0,
            };
            all.entry(words.clone()).or_insert_with(new).lists[group] = list;
        };
        for (at, habit) in repertoire.habits.iter().enumerate() {
            for (clause, choice) in habit.scale.clauses.iter().enumerate() {
                let list = List { habits: vec![(at, clause)], ..List::always(ListEntry::of(0)) };
                add(&choice.words, habit.scale.is_ordered.then_some((at, clause)), list);
            }
        }
        for (deed, offered) in repertoire.deeds.iter().enumerate().skip(1) {
            let entries = vec![ListEntry::usual(deed, repertoire), ListEntry::of(0)];
            add(&offered.words, None, List { habits: Vec::new(), entries });
        }
    }
    all.into_values().collect()
}
