//! Improves one side's lists, an edit at a time, until nothing helps or its budget is spent.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::edits::{self, Edit};
use super::list::List;
use super::playtest::{LAST_LOOK, Lists, first_lists};
use super::race::ListRace;
use super::singles;
use crate::engine::{Failure, Task, in_parallel};
use crate::order::Order;
use crate::spec::repertoire::Repertoire;

/// The lists that are tried for a side of one group, at full effort.
const BUDGET: f64 = 800.0;
/// The share of that which a last look over the finished lists may add.
const POLISHING: f64 = 0.4;
/// In standard errors: a gain that is no luck.
const SURELY: f64 = 3.0;
/// In one race: the edits that were tried on an earlier list, and those that never were.
const MOST_KNOWN: usize = 24;
const MOST_NEW: usize = 160;
/// After a race, this many of those that also gained are tried on top of the winner.
const RUNNERS_UP: usize = 6;

/// An edit to the list of the group at this place.
type GroupEdit = (usize, Edit);

#[derive(Clone, Copy)]
enum ClimbStage {
    Wholesale,
    Adjust,
    Add,
    Revise,
    RescueNearMisses,
    AddMinor,
    Leap,
    Recombine,
}

struct Trial {
    gain: f64,
    /// It lost by too much to be tried again.
    is_hopeless: bool,
    /// How many edits had been taken by then.
    step: usize,
}

pub struct Climb<'a> {
    race: &'a ListRace<'a>,
    repertoires: &'a [Repertoire],
    lists: Lists,
    tried: FxHashMap<GroupEdit, Trial>,
    steps: usize,
    budget: usize,
    spent: usize,
    task: Task<'a>,
}

pub enum ClimbStart {
    /// An empty list stands for the default action.
    From(Lists),
    /// From the best of all single entries with a condition. A climb from the default action
    /// has room for only some, and may be far up another hill before it comes to the rest.
    BestRule,
}

/// Whether a climb from the default action can't try each new entry at its first step.
pub fn has_many_rules(repertoires: &[Repertoire]) -> bool {
    let lists = first_lists(repertoires).into_iter().zip(repertoires);
    lists
        .map(|(list, repertoire)| edits::additions(&list, repertoire, false).len())
        .any(|rules| rules > MOST_NEW)
}

/// The best that it finds, with this `share` of the usual budget.
pub fn climb(race: &ListRace, start: ClimbStart, share: f64, task: Task) -> Result<Lists, Failure> {
    let repertoires = &race.playtest.sides[race.side];
    let budget = BUDGET * share * race.playtest.breadth * (repertoires.len() as f64).sqrt();
    let first = first_lists(repertoires);
    let or_first = |(list, first): (List, List)| if list.entries.is_empty() { first } else { list };
    let lists = match &start {
        ClimbStart::From(lists) => lists.iter().cloned().zip(first).map(or_first).collect(),
        ClimbStart::BestRule => first,
    };
    let (tried, budget) = (FxHashMap::default(), budget as usize);
    let mut climb = Climb { race, repertoires, lists, tried, steps: 0, budget, spent: 0, task };
    if let ClimbStart::BestRule = start {
        let mut rules = climb.moves(ClimbStage::Add);
        rules.truncate(budget * 3 / 4);
        climb.advance(rules)?;
        climb.rise_through(&[ClimbStage::Recombine])?;
    }
    climb.rise(true)?;
    climb.take_detours()?;
    climb.leap()?;
    climb.report_rest();
    let singles = singles::tried(race)?;
    let single = singles::best(&singles).map(|at| &singles[at].lists);
    climb.or_single(single)?;
    climb.polish()?;
    climb.cut()?;
    climb.or_single(single)?;
    climb.or_plain()
}

impl Climb<'_> {
    fn is_done(&self) -> Result<bool, Failure> {
        let worth = self.race.worst(&self.lists, 2)?;
        Ok(self.spent >= self.budget || 1.0 - worth < 2.0 * self.race.resolution(worth))
    }

    /// No one edit helps, but one that loses may pay once the rest has been fitted to it.
    fn take_detours(&mut self) -> Result<(), Failure> {
        let mut taken = Vec::new();
        while !self.is_done()? {
            let mut detours = self.moves(ClimbStage::Wholesale);
            detours.retain(|detour| !taken.contains(detour));
            let (mut detours, rivals) = self.made(detours);
            let worths = in_parallel(rivals.len(), |at| self.race.worst(&rivals[at], 0))?;
            let Some(best) = worths.into_iter().position_max_by(f64::total_cmp) else { break };
            taken.push(detours.swap_remove(best));
            let home = std::mem::replace(&mut self.lists, rivals[best].clone());
            self.tried.clear();
            self.spend(1);
            self.rise(false)?;
            let reached = std::slice::from_ref(&self.lists);
            if self.lists != home && self.race.run(&home, reached)?.winner.is_some() {
                self.rise(true)?;
            } else {
                self.lists = home;
            }
        }
        Ok(())
    }

    /// With few deeds to choose among, every leap is tried, even if that takes more than the budget.
    fn leap(&mut self) -> Result<(), Failure> {
        let leaps = self.moves(ClimbStage::Leap).len();
        if leaps <= self.budget / 2 {
            self.report_rest();
            self.budget = self.budget.max(self.spent + leaps + MOST_NEW);
        }
        while !self.is_done()? {
            let moves = self.affordable(ClimbStage::Leap);
            if moves.is_empty() {
                break;
            }
            if self.advance(moves)? {
                self.rise(true)?;
            }
        }
        Ok(())
    }

    /// An edit that was hopeless in an earlier list may suit this one, so all that is forgotten.
    fn polish(&mut self) -> Result<(), Failure> {
        use ClimbStage::*;
        self.budget = self.spent + (POLISHING * self.budget as f64) as usize;
        self.tried.clear();
        self.rise_through(&[Recombine, Adjust, Wholesale])
    }

    fn affordable(&self, stage: ClimbStage) -> Vec<GroupEdit> {
        let mut moves = self.promising(self.moves(stage));
        moves.truncate(self.budget.saturating_sub(self.spent));
        moves
    }

    /// Nothing is reported after this.
    fn report_rest(&mut self) {
        self.task.report(1.0 - self.spent.min(self.budget) as f64 / self.budget as f64);
        self.task = self.task.part(0.0);
    }

    fn spend(&mut self, lists: usize) {
        let counted = lists.min(self.budget.saturating_sub(self.spent));
        self.task.report(counted as f64 / self.budget as f64);
        self.spent += lists;
    }

    /// Unless it `is_thorough`, it leaves out the edits that would only undo a detour, and the least likely.
    fn rise(&mut self, is_thorough: bool) -> Result<(), Failure> {
        use ClimbStage::*;
        self.rise_through(match is_thorough {
            true => &[Wholesale, Adjust, Add, Revise, RescueNearMisses, AddMinor],
            false => &[Add, Adjust],
        })
    }

    fn rise_through(&mut self, stages: &[ClimbStage]) -> Result<(), Failure> {
        'rise: while !self.is_done()? {
            for &stage in stages {
                if self.advance(self.affordable(stage))? {
                    continue 'rise;
                }
            }
            break;
        }
        Ok(())
    }

    /// The groups take turns in it, in case it is cut short.
    fn moves(&self, stage: ClimbStage) -> Vec<GroupEdit> {
        let of_group = |(group, list): (usize, &List)| {
            let repertoire = &self.repertoires[group];
            let edits = match stage {
                ClimbStage::Wholesale => edits::wholesale(list, repertoire),
                ClimbStage::Adjust => edits::adjustments(list, repertoire),
                ClimbStage::Add => edits::additions(list, repertoire, false),
                ClimbStage::Revise => edits::revisions(list, repertoire),
                ClimbStage::RescueNearMisses => self.rescues(group),
                ClimbStage::AddMinor => edits::additions(list, repertoire, true),
                ClimbStage::Recombine => edits::recombinations(list, repertoire),
                ClimbStage::Leap => edits::leaps(list, repertoire),
            };
            edits.into_iter().map(|edit| (group, edit)).collect()
        };
        edits::in_turns(self.lists.iter().enumerate().map(of_group).collect())
    }

    fn rescues(&self, group: usize) -> Vec<Edit> {
        let (list, repertoire) = (&self.lists[group], &self.repertoires[group]);
        let gain = |edit: Edit| Some((self.tried.get(&(group, edit.clone()))?.gain, edit));
        let mut near: Vec<_> =
            edits::additions(list, repertoire, false).into_iter().filter_map(gain).collect();
        near.order_by(|a, b| b.0.total_cmp(&a.0));
        let entry = |(_, edit)| {
            if let Edit::Insert(entry) | Edit::Append(entry) = edit { Some(entry) } else { None }
        };
        edits::rescues(&near.into_iter().filter_map(entry).collect::<Vec<_>>(), repertoire)
    }

    fn after(&self, (group, edit): &GroupEdit) -> Option<Lists> {
        let mut lists = self.lists.clone();
        lists[*group] = edit.made(&self.lists[*group], &self.repertoires[*group])?;
        Some(lists)
    }

    /// Those of `moves` that can be made, and the lists that they give.
    fn made(&self, moves: Vec<GroupEdit>) -> (Vec<GroupEdit>, Vec<Lists>) {
        moves.into_iter().filter_map(|step| self.after(&step).map(|lists| (step, lists))).unzip()
    }

    /// Those that did best on earlier lists, and then those that are new.
    fn promising(&self, moves: Vec<GroupEdit>) -> Vec<GroupEdit> {
        let moves: IndexSet<GroupEdit> =
            moves.into_iter().filter(|step| self.after(step).is_some()).collect();
        let (mut known, new): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|step| self.tried.contains_key(step));
        known.retain(|step| self.tried[step].step < self.steps && !self.tried[step].is_hopeless);
        known.order_by(|a, b| self.tried[b].gain.total_cmp(&self.tried[a].gain));
        known.into_iter().take(MOST_KNOWN).chain(new.into_iter().take(MOST_NEW)).collect()
    }

    /// Takes the best of `moves`, and then any that still gain. Says whether it took one.
    fn advance(&mut self, mut moves: Vec<GroupEdit>) -> Result<bool, Failure> {
        let steps = self.steps;
        loop {
            let mut rivals: Vec<Lists>;
            (moves, rivals) = self.made(moves);
            if moves.is_empty() {
                break;
            }
            let finish = self.race.run(&self.lists, &rivals)?;
            self.spend(moves.len());
            for (step, &gain) in moves.iter().zip(&finish.gains) {
                let is_hopeless = gain < -8.0 * finish.noise;
                self.tried.insert(step.clone(), Trial { gain, is_hopeless, step: self.steps });
            }
            let Some(winner) = finish.winner else { break };
            (self.lists, self.steps) = (rivals.swap_remove(winner), self.steps + 1);
            moves.remove(winner);
            moves.retain(|step| self.tried[step].gain > 0.0);
            moves.order_by(|a, b| self.tried[b].gain.total_cmp(&self.tried[a].gain));
            moves.truncate(RUNNERS_UP);
        }
        Ok(self.steps > steps)
    }

    /// Drops all that can't be told from nothing. Each cut shortens a list, so this ends.
    fn cut(&mut self) -> Result<(), Failure> {
        loop {
            let each = self.lists.iter().enumerate();
            let cuts = each.flat_map(|(group, list)| {
                edits::cuts(list).into_iter().map(move |cut| (group, cut))
            });
            let mut rivals: Vec<Lists> = cuts.filter_map(|step| self.after(&step)).collect();
            let Some(winner) = self.race.for_shortening().run(&self.lists, &rivals)?.winner else {
                return Ok(());
            };
            self.lists = rivals.swap_remove(winner);
        }
    }

    /// One order for everyone is easier to follow than anything else, so it need only be as good.
    fn or_single(&mut self, single: Option<&Lists>) -> Result<(), Failure> {
        let Some(single) = single else { return Ok(()) };
        let race = self.race.for_shortening();
        let (found, simple) = (race.worst(&self.lists, LAST_LOOK)?, race.worst(single, LAST_LOOK)?);
        let order = single.iter().map(List::extra).max().unwrap_or(0);
        let is_taken = match self.lists.iter().map(List::extra).sum::<usize>() > order {
            true => simple >= found,
            false => simple > found + SURELY * race.resolution(found),
        };
        if is_taken {
            self.lists = single.clone();
        }
        Ok(())
    }

    /// The groups keep the lists that they were given, together or each alone, unless those that
    /// were found do better.
    fn or_plain(mut self) -> Result<Lists, Failure> {
        let (race, groups) = (self.race.for_shortening(), 0..self.lists.len());
        let may_stay = &race.playtest.may_stay_plain[race.side];
        let mut plain = first_lists(self.repertoires);
        for group in groups.filter(|&group| may_stay[group]) {
            let mut kept = self.lists.clone();
            (kept[group], plain[group]) = Default::default();
            self.lists = race.best(vec![kept, self.lists])?;
        }
        if may_stay.contains(&true) { race.best(vec![plain, self.lists]) } else { Ok(self.lists) }
    }
}
