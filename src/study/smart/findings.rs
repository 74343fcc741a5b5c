//! What there is to say about the lists that were found, all of it measured on fresh dice.

use std::cell::Cell;

use indexmap::IndexMap;

use super::climb::first_lists;
use super::edits::Edit;
use super::list::{List, ListEntry, clause_of};
use super::maximin::Settled;
use super::playtest::{Lists, Pairing, Playtest, pairing};
use super::race::ListRace;
use super::{Dominance, GroupList, ListLine, SideFindings, SmartPlay};
use crate::engine::{Failure, in_parallel};
use crate::spec::repertoire::Repertoire;
use crate::stats::Evidence;
use crate::text::Text;

/// One tactic dominates if the search gains this much, and it alone gains this share of that.
const NOTABLE_GAIN: f64 = 0.1;
const DOMINANT_SHARE: f64 = 0.9;
/// Its neighbours on a scale are named with it if they come this close to it.
const AS_GOOD: f64 = 0.01;

struct Examiner<'a> {
    playtest: &'a Playtest<'a>,
    /// How many measurements have been made, so that each gets its own dice.
    made: Cell<usize>,
}

/// One habit or one deed, for each group that has it.
struct Single {
    lists: Lists,
    /// The place of its habit, if that is an ordered one, and of its clause.
    on_scale: Option<(usize, usize)>,
}

pub fn examine(playtest: &Playtest, settled: &Settled) -> Result<SmartPlay, Failure> {
    let examiner = Examiner { playtest, made: Cell::new(0) };
    let plain = examiner.measure(&[playtest.plain(0), playtest.plain(1)])?;
    let together = examiner.measure(&settled.published)?;
    let mut sides = Vec::new();
    for side in (0..2).filter(|&side| !playtest.sides[side].is_empty()) {
        let alone = pairing(side, &settled.against_plain[side], &playtest.plain(1 - side));
        let is_alone = playtest.sides[1 - side].is_empty();
        let against_plain = if is_alone { together } else { examiner.measure(&alone)? };
        let other = &settled.published[1 - side];
        let switched = settled.switches[side].first().map(|switch| pairing(side, switch, other));
        let repertoire = &playtest.sides[side][0];
        sides.push(SideFindings {
            name: repertoire.side.clone(),
            seeks: repertoire.seeks,
            lists: examiner.lists(side, &settled.published)?,
            fallback: repertoire.fallback.clone(),
            against_plain,
            if_it_switched: switched.map(|switched| examiner.measure(&switched)).transpose()?,
            dominance: examiner.dominance(side, plain, against_plain)?,
        });
    }
    Ok(SmartPlay { changes: playtest.changes(&settled.published), plain, together, sides })
}

impl Examiner<'_> {
    fn measure_all(&self, pairings: &[Option<Pairing>]) -> Result<Vec<Option<Evidence>>, Failure> {
        let (first, playtest) =
            (self.made.replace(self.made.get() + pairings.len()), self.playtest);
        in_parallel(pairings.len(), |at| {
            pairings[at].as_ref().map_or(Ok(None), |pairing| playtest.measure(pairing, first + at))
        })
    }

    fn measure(&self, pairing: &Pairing) -> Result<Evidence, Failure> {
        self.measure_all(&[Some(pairing.clone())])?[0].ok_or(Failure::LongStep)
    }

    fn lists(&self, side: usize, published: &Pairing) -> Result<Vec<GroupList>, Failure> {
        let mut all = Vec::new();
        for (group, repertoire) in self.playtest.sides[side].iter().enumerate() {
            let list = &published[side][group];
            let (mut lines, edits): (Vec<_>, Vec<_>) = lines(list, repertoire).into_iter().unzip();
            let without = |edit: &Option<Edit>| {
                let mut pairing = published.clone();
                pairing[side][group] = edit.as_ref()?.made(list, repertoire)?;
                Some(pairing)
            };
            let measured = self.measure_all(&edits.iter().map(without).collect::<Vec<_>>())?;
            lines.iter_mut().zip(measured).for_each(|(line, evidence)| line.without = evidence);
            let habits = lines.split_off(list.entries.len());
            all.push(GroupList { group: repertoire.path[1].clone(), entries: lines, habits });
        }
        Ok(all)
    }

    fn dominance(
        &self,
        side: usize,
        plain: Evidence,
        searched: Evidence,
    ) -> Result<Option<Dominance>, Failure> {
        let worth =
            |evidence: Evidence| if side == 0 { evidence.value() } else { 1.0 - evidence.value() };
        let gain = worth(searched) - worth(plain);
        if gain < NOTABLE_GAIN {
            return Ok(None);
        }
        let opponents = [self.playtest.plain(1 - side)];
        let race = ListRace::new(self.playtest, side, &opponents);
        let singles = singles(&self.playtest.sides[side]);
        let worths = in_parallel(singles.len(), |at| race.worst(&singles[at].lists, 1))?;
        let top = (0..singles.len()).rev().max_by(|&a, &b| worths[a].total_cmp(&worths[b]));
        let bar = worth(plain) + DOMINANT_SHARE * gain;
        let Some(top) = top.filter(|&at| worths[at] >= bar - AS_GOOD) else { return Ok(None) };
        let chance = self.measure(&pairing(side, &singles[top].lists, &opponents[0]))?;
        let habit = singles[top].on_scale.map(|pick| pick.0);
        let is_as_good = |&at: &usize| {
            habit.is_some()
                && singles[at].on_scale.map(|pick| pick.0) == habit
                && worths[at] >= bar.max(worths[top] - AS_GOOD)
        };
        let first = (0..top).rev().take_while(is_as_good).last().unwrap_or(top);
        let last = (top + 1..singles.len()).take_while(is_as_good).last().unwrap_or(top);
        let words = |at: usize| singles.get_index(at).expect("it is one of them").0.clone();
        // A scale has its mildest clauses in the middle, and those are named first.
        let count =
            singles.values().filter(|single| single.on_scale.map(|pick| pick.0) == habit).count();
        let is_low = singles[top].on_scale.is_some_and(|pick| 2 * pick.1 < count);
        let range =
            (first < last).then(|| if is_low { [last, first] } else { [first, last] }.map(words));
        Ok((worth(chance) >= bar).then(|| Dominance { tactic: words(top), range, chance }))
    }
}

/// Its entries and then its habits, each with the edit that takes it out.
fn lines(list: &List, repertoire: &Repertoire) -> Vec<(ListLine, Option<Edit>)> {
    let mut lines = Vec::new();
    for (at, entry) in list.entries.iter().enumerate() {
        let (when, does) = (entry.condition_words(repertoire), entry.deed_words(repertoire));
        let edit = match at + 1 == list.entries.len() {
            true => Edit::Replace(entry.clone(), ListEntry::of(0)),
            false => Edit::Remove(entry.clone()),
        };
        lines.push((ListLine { when, does, without: None }, Some(edit)));
    }
    for (at, habit) in repertoire.habits.iter().enumerate().filter(|_| !list.entries.is_empty()) {
        let clause =
            clause_of(&list.habits, at).map(|clause| habit.scale.clauses[clause].words.clone());
        let edit = clause.is_some().then_some(Edit::Habit(at, None));
        let line = |does| (ListLine { when: Vec::new(), does, without: None }, edit);
        lines.extend(clause.or(habit.usual.clone()).map(line));
    }
    lines
}

/// By their words. A scale's clauses are next to each other.
fn singles(repertoires: &[Repertoire]) -> IndexMap<Text, Single> {
    let mut all = IndexMap::new();
    for (group, repertoire) in repertoires.iter().enumerate() {
        let mut add = |words: &Text, on_scale, list| {
            let new = || Single { lists: first_lists(repertoires), on_scale };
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
    all
}
