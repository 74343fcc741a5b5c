//! What there is to say about the lists that were found, all of it measured on fresh dice.

use std::cell::Cell;
use std::slice::from_ref;

use super::edits::Edit;
use super::list::{List, ListEntry, clause_of};
use super::maximin::Settled;
use super::playtest::{Lists, Pairing, Playtest, pairing};
use super::race::ListRace;
use super::{Dominance, GroupList, ListLine, SideFindings, SmartPlay, singles};
use crate::engine::{Failure, in_parallel};
use crate::spec::repertoire::Repertoire;
use crate::stats::Evidence;

/// One tactic dominates if the search gains this much, and it alone gains this share of that.
const NOTABLE_GAIN: f64 = 0.1;
const DOMINANT_SHARE: f64 = 0.9;
/// Its neighbours on a scale are named with it if they come this close to it.
const AS_GOOD: f64 = 0.01;
/// A line that seems to lose less than this shows as 0.0 points.
const HARMFUL: f64 = 0.0005;

pub struct Examiner<'a> {
    pub playtest: &'a Playtest<'a>,
    /// How many measurements have been made, so that each gets its own dice.
    made: Cell<usize>,
}

/// What a pairing and each of its lines are worth.
pub struct Weighing {
    together: Evidence,
    lists: [Vec<GroupList>; 2],
    /// A side's lists without the line that does most harm, if any does.
    pub without_harm: Option<(usize, Lists)>,
}

impl<'a> Examiner<'a> {
    pub fn new(playtest: &'a Playtest<'a>) -> Self {
        Self { playtest, made: Cell::new(0) }
    }

    pub fn examine(&self, settled: Settled) -> Result<SmartPlay, Failure> {
        let (playtest, Weighing { together, lists, .. }) = (self.playtest, settled.weighing);
        let plain = self.measure(&[playtest.plain(0), playtest.plain(1)])?;
        let mut sides = Vec::new();
        for (side, lists) in lists.into_iter().enumerate().filter(|(_, lists)| !lists.is_empty()) {
            let alone = pairing(side, &settled.against_plain[side], &playtest.plain(1 - side));
            let against_plain =
                if playtest.is_contested() { self.measure(&alone)? } else { together };
            let other = &settled.published[1 - side];
            let switched =
                settled.switches[side].as_ref().map(|switch| pairing(side, switch, other));
            let repertoire = &playtest.sides[side][0];
            sides.push(SideFindings {
                name: repertoire.side.clone(),
                seeks: repertoire.seeks,
                lists,
                fallback: repertoire.fallback.clone(),
                against_plain,
                if_it_switched: switched.map(|switched| self.measure(&switched)).transpose()?,
                dominance: self.dominance(side, plain, against_plain)?,
            });
        }
        Ok(SmartPlay {
            changes: playtest.changes(&settled.published),
            plain,
            together,
            plain_metrics: playtest.plain_metrics()?,
            has_given_lists: playtest.given.iter().flatten().any(|list| !list.entries.is_empty()),
            sides,
        })
    }

    /// The first side goes by its worst case, so without a line it meets the best of the `replies`.
    pub fn weigh(&self, published: &Pairing, replies: &[Lists]) -> Result<Weighing, Failure> {
        let together = self.measure(published)?;
        let (mut lists, mut worst) = ([Vec::new(), Vec::new()], (HARMFUL, None));
        for (side, repertoires) in self.playtest.sides.iter().enumerate() {
            for (group, repertoire) in repertoires.iter().enumerate() {
                let list = &published[side][group];
                let (mut lines, edits): (Vec<_>, Vec<_>) =
                    lines(list, repertoire).into_iter().unzip();
                let without = |edit: &Option<Edit>| {
                    let mut pairing = published.clone();
                    pairing[side][group] = edit.as_ref()?.made(list, repertoire)?;
                    Some(pairing)
                };
                let mut pairings: Vec<_> = edits.iter().map(without).collect();
                for [ours, reply] in pairings.iter_mut().flatten().filter(|_| side == 0) {
                    *reply =
                        ListRace::new(self.playtest, 1, from_ref(ours)).best(replies.to_vec())?;
                }
                for ((line, without), pairing) in
                    lines.iter_mut().zip(self.measure_all(&pairings)?).zip(pairings)
                {
                    line.without = without;
                    let harm =
                        without.map_or(0.0, |without| worth(side, without) - worth(side, together));
                    if harm >= worst.0 {
                        worst = (harm, pairing.map(|pairing| (side, pairing[side].clone())));
                    }
                }
                let habits = lines.split_off(list.entries.len());
                lists[side].push(GroupList {
                    group: repertoire.path[1].clone(),
                    entries: lines,
                    habits,
                });
            }
        }
        Ok(Weighing { together, lists, without_harm: worst.1 })
    }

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

    fn dominance(
        &self,
        side: usize,
        plain: Evidence,
        searched: Evidence,
    ) -> Result<Option<Dominance>, Failure> {
        let worth = |evidence| worth(side, evidence);
        let gain = worth(searched) - worth(plain);
        if gain < NOTABLE_GAIN {
            return Ok(None);
        }
        let opponents = [self.playtest.plain(1 - side)];
        let race = ListRace::new(self.playtest, side, &opponents);
        let singles = singles::tried(&race)?;
        let top = singles::best(&singles);
        let bar = worth(plain) + DOMINANT_SHARE * gain;
        let Some(top) = top.filter(|&at| singles[at].worth >= bar - AS_GOOD) else {
            return Ok(None);
        };
        let chance = self.measure(&pairing(side, &singles[top].lists, &opponents[0]))?;
        let habit = singles[top].on_scale.map(|pick| pick.0);
        let is_as_good = |&at: &usize| {
            habit.is_some()
                && singles[at].on_scale.map(|pick| pick.0) == habit
                && singles[at].worth >= bar.max(singles[top].worth - AS_GOOD)
        };
        let first = (0..top).rev().take_while(is_as_good).last().unwrap_or(top);
        let last = (top + 1..singles.len()).take_while(is_as_good).last().unwrap_or(top);
        let words = |at: usize| singles[at].words.clone();
        // A scale has its mildest clauses in the middle, and those are named first.
        let count =
            singles.iter().filter(|single| single.on_scale.map(|pick| pick.0) == habit).count();
        let is_low = singles[top].on_scale.is_some_and(|pick| 2 * pick.1 < count);
        let range =
            (first < last).then(|| if is_low { [last, first] } else { [first, last] }.map(words));
        Ok((worth(chance) >= bar).then(|| Dominance { tactic: words(top), range, chance }))
    }
}

/// The chance of what this side wants.
fn worth(side: usize, evidence: Evidence) -> f64 {
    if side == 0 { evidence.value() } else { 1.0 - evidence.value() }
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
