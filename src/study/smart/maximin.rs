//! Which lists are published: one side's best reply, or with both sides searched, the lists whose
//! worst case is highest against the best reply to them.

use std::slice::from_ref;

use indexmap::IndexSet;

use super::climb::{ClimbStart, climb, has_many_rules};
use super::findings::{Examiner, Weighing};
use super::playtest::{Lists, Pairing, Playtest};
use super::race::ListRace;
use crate::engine::{Failure, Task};

/// How often the first side answers the replies so far. Best replies can go round for ever.
const ROUNDS: usize = 2;
/// The share of a whole search's budget that one gets which starts from lists already found.
const WARM: f64 = 0.6;
/// The searches that both sides take as a rule, after their replies to plain play.
const CONTESTED: f64 = 2.0 + (2 * ROUNDS + 1) as f64 * WARM;

pub struct Settled {
    pub published: Pairing,
    pub weighing: Weighing,
    /// Each side's best reply to plain play. It is plain for a side that has no repertoire.
    pub against_plain: Pairing,
    /// With both sides searched: each side's other lists that might do better in `published`.
    pub switches: [Option<Lists>; 2],
}

struct Duel<'a> {
    playtest: &'a Playtest<'a>,
    /// The lists that each side has to choose from.
    found: [IndexSet<Lists>; 2],
    /// Those of the first side to which a reply has been searched for in full.
    answered: IndexSet<Lists>,
    /// That of one whole search, and how many of those may still be reported.
    task: Task<'a>,
    unreported: f64,
}

/// With `switches`, it also looks for what the first side could gain in the end.
pub fn settle(examiner: &Examiner, switches: bool, task: Task) -> Result<Settled, Failure> {
    let playtest = examiner.playtest;
    let is_contested = playtest.is_contested();
    let unreported = if is_contested { 2.0 + CONTESTED } else { 1.0 };
    let (found, answered) = Default::default();
    let mut duel =
        Duel { playtest, found, answered, task: task.part(1.0 / unreported), unreported };

    let mut against_plain = [playtest.plain(0), playtest.plain(1)];
    for side in (0..2).filter(|&side| !playtest.sides[side].is_empty()) {
        against_plain[side] = duel.afresh(side, &[playtest.plain(1 - side)], !is_contested)?;
    }
    duel.found = against_plain.clone().map(|lists| IndexSet::from([lists]));
    if is_contested {
        duel.trade_replies()?;
    }
    let (published, weighing) = duel.conclude(examiner)?;
    let mut others = [None, None];
    if is_contested && switches {
        let [chosen, answer] = &published;
        others[0] = Some(duel.onwards(0, from_ref(answer))?).filter(|lists| lists != chosen);
        duel.found[1].shift_remove(answer);
        others[1] =
            (!duel.found[1].is_empty()).then(|| duel.best(1, from_ref(chosen))).transpose()?;
    }
    duel.task.report(duel.unreported);
    Ok(Settled { published, weighing, against_plain, switches: others })
}

impl<'a> Duel<'a> {
    fn all(&self, side: usize) -> Vec<Lists> {
        self.found[side].iter().cloned().collect()
    }

    /// The lists of one side that do best against these of the other.
    fn best(&self, side: usize, opponents: &[Lists]) -> Result<Lists, Failure> {
        ListRace::new(self.playtest, side, opponents).best(self.all(side))
    }

    /// The task of this `share` of a search.
    fn take(&mut self, share: f64) -> Task<'a> {
        let reported = share.min(self.unreported);
        self.unreported -= reported;
        self.task.part(reported)
    }

    /// From the lists that the groups were given, from the default action and, if it `is_last`
    /// word, from the best rule.
    fn afresh(
        &mut self,
        side: usize,
        opponents: &[Lists],
        is_last: bool,
    ) -> Result<Lists, Failure> {
        let (given, plain) = (&self.playtest.given[side], self.playtest.plain(side));
        let mut starts =
            Vec::from_iter((*given != plain).then(|| (ClimbStart::From(given.clone()), WARM)));
        starts.push((ClimbStart::From(plain), 1.0));
        if is_last && has_many_rules(&self.playtest.sides[side]) {
            starts.push((ClimbStart::BestRule, 1.0));
        }
        let whole: f64 = starts.iter().map(|start| start.1).sum();
        let (race, task) = (ListRace::new(self.playtest, side, opponents), self.take(1.0));
        let reached = starts
            .into_iter()
            .map(|(start, share)| climb(&race, start, share, task.part(share / whole)));
        race.best(reached.collect::<Result<_, _>>()?)
    }

    /// From the best of the lists that it has.
    fn onwards(&mut self, side: usize, opponents: &[Lists]) -> Result<Lists, Failure> {
        let start = ClimbStart::From(self.best(side, opponents)?);
        climb(&ListRace::new(self.playtest, side, opponents), start, WARM, self.take(WARM))
    }

    fn lacks_a_reply(&self, lists: &Lists) -> bool {
        self.playtest.is_contested() && !self.answered.contains(lists)
    }

    /// A reply to other lists may be a poor start, so one search begins anew.
    fn answer(&mut self, lists: &Lists) -> Result<(), Failure> {
        let fresh = self.afresh(1, from_ref(lists), true)?;
        self.found[1].insert(fresh);
        let reply = self.onwards(1, from_ref(lists))?;
        self.found[1].insert(reply);
        self.answered.insert(lists.clone());
        Ok(())
    }

    fn trade_replies(&mut self) -> Result<(), Failure> {
        let reply = self.afresh(1, &self.all(0), false)?;
        self.found[1].insert(reply);
        for round in 1..=ROUNDS {
            let latest = self.onwards(0, &self.all(1))?;
            // The last is answered if it is chosen.
            if !self.found[0].insert(latest.clone()) || round == ROUNDS {
                break;
            }
            let reply = self.onwards(1, &[latest])?;
            self.found[1].insert(reply);
        }
        Ok(())
    }

    /// Nothing is published that has had no full reply, or that has a line which does harm. Each
    /// pass answers some lists, or shortens some for good, so this ends.
    fn conclude(&mut self, examiner: &Examiner) -> Result<(Pairing, Weighing), Failure> {
        let mut retired = IndexSet::new();
        loop {
            let chosen = self.best(0, &self.all(1))?;
            if self.lacks_a_reply(&chosen) {
                self.answer(&chosen)?;
                continue;
            }
            let answer = self.best(1, from_ref(&chosen))?;
            let published = [chosen, answer];
            let weighing = examiner.weigh(&published, &self.all(1))?;
            let Some((side, shorter)) = weighing.without_harm.clone() else {
                return Ok((published, weighing));
            };
            if !retired.contains(&(side, shorter.clone())) {
                self.found[side].insert(shorter.clone());
            }
            // The line may guard against a reply that is yet to be found.
            if side == 0 && self.lacks_a_reply(&shorter) {
                self.answer(&shorter)?;
            } else {
                self.found[side].shift_remove(&published[side]);
                retired.insert((side, published[side].clone()));
            }
        }
    }
}
