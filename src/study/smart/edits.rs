//! The small changes by which the search goes from one list to the next.

use super::list::{List, ListEntry, Pick, clause_of, with};
use crate::spec::repertoire::{ClauseScale, Repertoire};

/// Before the last, which has no condition.
const MOST_ENTRIES: usize = 4;
const MOST_CONDITIONS: usize = 2;
/// Of the new entries that just failed, this many are tried with changes, and as many of each deed's in pairs.
const NEAR_MISSES: usize = 4;

/// It names entries by what they are, so that it can still be made after others have been.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Habit(usize, Option<usize>),
    /// At the top.
    Insert(ListEntry),
    /// Just before the last.
    Append(ListEntry),
    Replace(ListEntry, ListEntry),
    Remove(ListEntry),
    /// Above the entry before it.
    Raise(ListEntry),
    Sequence(Vec<ListEntry>),
}

impl Edit {
    /// None if it can't be made, or changes nothing.
    pub fn made(&self, list: &List, repertoire: &Repertoire) -> Option<List> {
        let (mut new, last) = (list.clone(), list.entries.len().checked_sub(1)?);
        let place = |entry: &ListEntry| list.entries.iter().position(|listed| listed == entry);
        match self {
            Self::Habit(habit, clause) => new.habits = with(&list.habits, *habit, *clause),
            Self::Insert(entry) => new.entries.insert(0, entry.clone()),
            Self::Append(entry) => new.entries.insert(last, entry.clone()),
            Self::Replace(old, entry) => new.entries[place(old)?] = entry.clone(),
            Self::Remove(entry) => drop(new.entries.remove(place(entry)?)),
            Self::Raise(entry) => new.entries.swap(place(entry)?.checked_sub(1)?, place(entry)?),
            Self::Sequence(entries) => drop(new.entries.splice(0..0, entries.clone())),
        }
        let entries = &new.entries;
        let chosen = |entry: &ListEntry| {
            let usual = repertoire.deeds[entry.deed].usual_condition;
            entry.conditions.iter().filter(|condition| Some(condition.0) != usual).count()
        };
        let is_sound = entries.len() <= list.entries.len().max(MOST_ENTRIES + 1)
            && entries.last().is_some_and(|entry| entry.conditions.is_empty())
            && entries.iter().all(|entry| chosen(entry) <= MOST_CONDITIONS)
            && (1..entries.len()).all(|at| !entries[..at].contains(&entries[at]));
        (is_sound && new != *list).then_some(new)
    }
}

/// The clauses to try in place of `now`.
fn others(scale: &ClauseScale, now: Option<usize>) -> Vec<Option<usize>> {
    let all = 0..scale.clauses.len();
    let clauses: Vec<usize> = match now {
        Some(now) if scale.is_ordered => all.filter(|clause| clause.abs_diff(now) <= 2).collect(),
        None if scale.is_ordered => scale.probes.clone(),
        _ => all.collect(),
    };
    clauses.into_iter().map(Some).chain([None]).filter(|&clause| clause != now).collect()
}

fn probes(places: &[usize], scales: &[ClauseScale], is_minor: bool) -> impl Iterator<Item = Pick> {
    let places = places.iter().filter(move |&&at| scales[at].is_minor == is_minor);
    places.flat_map(|&at| scales[at].probes.iter().map(move |&clause| (at, clause)))
}

impl ListEntry {
    fn with_condition(&self, scale: usize, clause: Option<usize>) -> Self {
        Self { conditions: with(&self.conditions, scale, clause), ..self.clone() }
    }

    fn with_manner(&self, scale: usize, clause: Option<usize>) -> Self {
        Self { manners: with(&self.manners, scale, clause), ..self.clone() }
    }

    /// It keeps what can go with the new deed.
    fn with_deed(&self, deed: usize, repertoire: &Repertoire) -> Self {
        let (mut new, allowed) = (Self { deed, ..self.clone() }, &repertoire.deeds[deed]);
        new.conditions.retain(|condition| allowed.conditions.contains(&condition.0));
        new.manners.retain(|manner| allowed.manners.contains(&manner.0));
        new
    }

    /// With one threshold or manner changed, or a condition dropped.
    pub fn adjusted(&self, repertoire: &Repertoire) -> Vec<Self> {
        let mut all = Vec::new();
        for &(scale, clause) in &self.conditions {
            let others = others(&repertoire.conditions[scale], Some(clause)).into_iter();
            all.extend(others.map(|clause| self.with_condition(scale, clause)));
        }
        for &scale in &repertoire.deeds[self.deed].manners {
            let others = others(&repertoire.manners[scale], clause_of(&self.manners, scale));
            all.extend(others.into_iter().map(|clause| self.with_manner(scale, clause)));
        }
        all
    }
}

/// Those that leave less to remember.
pub fn cuts(list: &List) -> Vec<Edit> {
    let mut edits: Vec<_> = list.habits.iter().map(|habit| Edit::Habit(habit.0, None)).collect();
    for entry in &list.entries {
        let conditions =
            entry.conditions.iter().map(|condition| entry.with_condition(condition.0, None));
        let manners = entry.manners.iter().map(|manner| entry.with_manner(manner.0, None));
        edits.push(Edit::Remove(entry.clone()));
        edits
            .extend(conditions.chain(manners).map(|simpler| Edit::Replace(entry.clone(), simpler)));
    }
    edits.extend(list.entries.last().map(|last| Edit::Replace(last.clone(), ListEntry::of(0))));
    edits
}

/// Those that take no condition: another habit, or one deed whenever it can be done.
pub fn wholesale(list: &List, repertoire: &Repertoire) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, habit) in repertoire.habits.iter().enumerate() {
        let others = others(&habit.scale, clause_of(&list.habits, at));
        edits.extend(others.into_iter().map(|clause| Edit::Habit(at, clause)));
    }
    let Some(last) = list.entries.last() else { return edits };
    for deed in 0..repertoire.deeds.len() {
        let usual = ListEntry::usual(deed, repertoire);
        edits.push(Edit::Replace(last.clone(), last.with_deed(deed, repertoire)));
        edits.extend((!usual.conditions.is_empty()).then_some(Edit::Append(usual)));
    }
    let entries = |deeds: &Vec<usize>| deeds.iter().copied().map(ListEntry::of).collect();
    edits.extend(repertoire.sequences.iter().map(|sequence| Edit::Sequence(entries(sequence))));
    edits
}

/// Changes to the thresholds, manners and order of the entries that it has.
pub fn adjustments(list: &List, repertoire: &Repertoire) -> Vec<Edit> {
    let mut edits = Vec::new();
    for entry in &list.entries {
        let adjusted = entry.adjusted(repertoire).into_iter();
        edits.extend(adjusted.map(|changed| Edit::Replace(entry.clone(), changed)));
        edits.extend([Edit::Remove(entry.clone()), Edit::Raise(entry.clone())]);
    }
    edits
}

/// A new entry with one condition. Each deed comes early in the list, in case that is cut short.
pub fn additions(list: &List, repertoire: &Repertoire, is_minor: bool) -> Vec<Edit> {
    let Some(last) = list.entries.last() else { return Vec::new() };
    let mut kinds = Vec::new();
    for (deed, allowed) in repertoire.deeds.iter().enumerate() {
        let usual = ListEntry::usual(deed, repertoire);
        if deed != last.deed || !last.manners.is_empty() {
            kinds.push(usual.clone());
        }
        if deed == last.deed {
            let manners = probes(&allowed.manners, &repertoire.manners, false);
            kinds.extend(manners.map(|(scale, clause)| usual.with_manner(scale, Some(clause))));
        }
    }
    let with_conditions = |kind: &ListEntry| -> Vec<ListEntry> {
        let conditions =
            probes(&repertoire.deeds[kind.deed].conditions, &repertoire.conditions, is_minor);
        let each = conditions.map(|(scale, clause)| kind.with_condition(scale, Some(clause)));
        (!is_minor).then(|| kind.clone()).into_iter().chain(each).collect()
    };
    let edit = |inserted: ListEntry| {
        if inserted.conditions.is_empty() { Edit::Append(inserted) } else { Edit::Insert(inserted) }
    };
    in_turns(kinds.iter().map(with_conditions).collect()).into_iter().map(edit).collect()
}

/// The first of each, then the second of each, and so on.
pub fn in_turns<T: Clone>(lists: Vec<Vec<T>>) -> Vec<T> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|at| lists.iter().filter_map(move |list| list.get(at))).cloned().collect()
}

/// What no single step leads to: a new entry with two conditions, alone or with another entry
/// that takes up its opening.
pub fn leaps(list: &List, repertoire: &Repertoire) -> Vec<Edit> {
    let Some(last) = list.entries.last() else { return Vec::new() };
    let unusual = || (0..repertoire.deeds.len()).filter(|&deed| deed != last.deed);
    let mut each = Vec::new();
    for deed in unusual() {
        let allowed = &repertoire.deeds[deed];
        let picks: Vec<Pick> = probes(&allowed.conditions, &repertoire.conditions, false).collect();
        let mut entries = Vec::new();
        for (at, &(scale, clause)) in picks.iter().enumerate() {
            let half = ListEntry::usual(deed, repertoire).with_condition(scale, Some(clause));
            let others = picks[..at].iter().filter(|pick| pick.0 != scale);
            entries.extend(others.map(|pick| half.with_condition(pick.0, Some(pick.1))));
        }
        each.push(entries.iter().cloned().map(Edit::Insert).collect());
        let Some(opening) = allowed.opening else { continue };
        for next in unusual().filter(|&at| repertoire.deeds[at].opening.is_none()) {
            let next = ListEntry { conditions: vec![opening], ..ListEntry::of(next) };
            if repertoire.deeds[next.deed].conditions.contains(&opening.0) {
                let after = |second: &ListEntry| Edit::Sequence(vec![next.clone(), second.clone()]);
                each.push(entries.iter().map(after).collect());
            }
        }
    }
    in_turns(each)
}

/// New entries that may work with another threshold or manner, or with the conditions of two.
/// `failed` has the nearest misses first.
pub fn rescues(failed: &[ListEntry], repertoire: &Repertoire) -> Vec<Edit> {
    let mut edits = Vec::new();
    for entry in failed.iter().take(NEAR_MISSES) {
        edits.extend(entry.adjusted(repertoire).into_iter().map(Edit::Insert));
        edits.push(Edit::Append(entry.clone()));
    }
    for (deed, allowed) in repertoire.deeds.iter().enumerate() {
        let nearest: Vec<&ListEntry> =
            failed.iter().filter(|entry| entry.deed == deed).take(NEAR_MISSES).collect();
        for (at, first) in nearest.iter().enumerate() {
            let and = |entry: ListEntry, pick: &Pick| entry.with_condition(pick.0, Some(pick.1));
            let both = |other: &&ListEntry| other.conditions.iter().fold((*first).clone(), and);
            edits.extend(nearest[at + 1..].iter().map(both).map(Edit::Insert));
            // A manner of few clauses, such as whether to spend something, is cheap to try.
            let manners = probes(&allowed.manners, &repertoire.manners, false)
                .filter(|probe| repertoire.manners[probe.0].clauses.len() <= 2);
            let changed = manners.map(|(scale, clause)| first.with_manner(scale, Some(clause)));
            edits.extend(changed.map(Edit::Insert));
        }
    }
    edits
}

/// Each other deed in the place of an entry's, and above the list under each condition that
/// the list has found to matter.
pub fn recombinations(list: &List, repertoire: &Repertoire) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (deed, allowed) in repertoire.deeds.iter().enumerate() {
        for entry in &list.entries {
            edits.push(Edit::Replace(entry.clone(), entry.with_deed(deed, repertoire)));
            let shared =
                entry.conditions.iter().filter(|pick| allowed.conditions.contains(&pick.0));
            let under = |pick: &Pick| {
                ListEntry::usual(deed, repertoire).with_condition(pick.0, Some(pick.1))
            };
            edits.extend(shared.map(under).map(Edit::Insert));
        }
    }
    edits
}

/// An entry with another deed, a further condition, or another condition.
pub fn revisions(list: &List, repertoire: &Repertoire) -> Vec<Edit> {
    let mut edits = Vec::new();
    for entry in &list.entries[..list.entries.len().saturating_sub(1)] {
        let deeds = (0..repertoire.deeds.len()).map(|deed| entry.with_deed(deed, repertoire));
        let mut revised: Vec<ListEntry> = deeds.collect();
        let places = &repertoire.deeds[entry.deed].conditions;
        let all = [false, true].map(|is_minor| probes(places, &repertoire.conditions, is_minor));
        for (scale, clause) in all.into_iter().flatten() {
            let more = entry.with_condition(scale, Some(clause));
            let dropped = entry.conditions.last().filter(|condition| condition.0 != scale);
            revised.extend(dropped.map(|pick| more.with_condition(pick.0, None)));
            revised.push(more);
        }
        edits.extend(revised.into_iter().map(|changed| Edit::Replace(entry.clone(), changed)));
    }
    edits
}
