//! What an edit does to a rating: the fights of its check, and its monsters' points.

use itertools::Itertools;

use super::sameness::{ChangedKeys, Likeness};
use super::{MovedResult, Revision, SharedCase};
use crate::engine::{Task, in_parallel};
use crate::spec::{Bestiary, Experiment};
use crate::stats::hypot;
use crate::study::Error;
use crate::study::rate::{self, FittedPoints, Mix, middle_ratio};
use crate::text::Text;

/// Margins are for one monster at a time. Among many, one must be this many of them out.
const MARGINS_APART: f64 = 1.5;

pub struct OldRating {
    fitted: FittedPoints,
    /// For each old monster, its place among the new, and whether its own fights may differ.
    heirs: Vec<Option<(usize, bool)>>,
}

pub struct PointChange {
    pub monster: String,
    /// As `rate` gives them before and after. None where it is not in the bestiary.
    pub points: [Option<f64>; 2],
    /// How many times its old worth it now has, beside the others.
    pub ratio: Option<f64>,
    /// The edit did it, and not a new fit's unit, rounding and noise.
    pub is_real: bool,
}

pub enum Repricing {
    /// Every monster of either spec.
    Points(Vec<PointChange>),
    /// Why the new spec can't be rated.
    Refused(Text),
}

fn bestiary(experiment: &Experiment) -> &Bestiary {
    experiment.bestiary.as_ref().expect("both are rated, or neither is")
}

impl OldRating {
    /// `changes` are those of each of the `pairs` of cells, of which there is at least one.
    pub fn new(
        revision: Revision,
        fitted: FittedPoints,
        pairs: &[[usize; 2]],
        changes: &[ChangedKeys],
        task: Task,
    ) -> Self {
        let [old, new] = revision.both().map(|it| &bestiary(it).monsters);
        let spelling = revision.new.syntax().spelling;
        let heirs = old.iter().map(|name| Some((spelling.find(name, new)?, false))).collect();
        let rating = Self { fitted, heirs };
        let Ok(heirs) = in_parallel(old.len(), |monster| {
            let differs = |at: usize| {
                let case = rating.case(revision, pairs[at], &rating.alone(monster));
                case.is_some_and(|case| {
                    !matches!(Likeness::of(revision, &case, &changes[at], task), Likeness::Proved)
                })
            };
            let heir = rating.heirs[monster].map(|(heir, _)| heir);
            Ok::<_, std::convert::Infallible>(
                heir.map(|heir| (heir, [0, pairs.len() - 1].into_iter().any(differs))),
            )
        });
        Self { heirs, ..rating }
    }

    fn alone(&self, monster: usize) -> Mix {
        Mix((0..self.heirs.len()).map(|at| usize::from(at == monster)).collect())
    }

    /// None if a monster of the `mix` is gone.
    fn case(&self, revision: Revision, cells: [usize; 2], mix: &Mix) -> Option<SharedCase> {
        let mut now = Mix(vec![0; bestiary(revision.new).monsters.len()]);
        for (monster, count) in mix.kinds() {
            now.0[self.heirs[monster]?.0] = count;
        }
        Some(SharedCase { cells, mixes: Some([mix.clone(), now]) })
    }

    /// Those of the old check that the new spec can play, and how many it can't. A changed monster
    /// that is in none of them, as one off the scale is, fights on its own.
    pub fn fights(
        &self,
        revision: Revision,
        pairs: &[[usize; 2]],
    ) -> (Vec<SharedCase>, [usize; 2]) {
        let checks = &self.fitted.to_check;
        let is_unseen = |&monster: &usize| checks.iter().all(|(_, mix)| mix.0[monster] == 0);
        let unseen =
            self.changed().filter(is_unseen).map(|monster| self.alone(monster)).collect_vec();
        let in_pair = |&cells: &[usize; 2]| {
            let own = checks.iter().filter(move |(cell, _)| *cell == cells[0]).map(|(_, mix)| mix);
            own.chain(&unseen).filter_map(move |mix| self.case(revision, cells, mix))
        };
        let is_lost = |(cell, mix): &&(usize, Mix)| {
            pairs.iter().all(|cells| cells[0] != *cell)
                || mix.kinds().any(|(at, _)| self.heirs[at].is_none())
        };
        (pairs.iter().flat_map(in_pair).collect(), [checks.iter().filter(is_lost).count(), 0])
    }

    fn changed(&self) -> impl Iterator<Item = usize> {
        self.heirs.iter().positions(|heir| matches!(heir, Some((_, true))))
    }

    /// None if no fight has `moved`, and the monsters are the same.
    pub fn repriced(
        &self,
        revision: Revision,
        moved: &[MovedResult],
        task: Task,
    ) -> Result<Option<Repricing>, Error> {
        let [old, new] = revision.both().map(bestiary);
        let kept = || self.heirs.iter().enumerate().filter_map(|(at, heir)| Some((at, (*heir)?)));
        if moved.is_empty() && [old, new].iter().all(|it| it.monsters.len() == kept().count()) {
            return Ok(None);
        }
        let (then, now) = match rate::points(revision.new, new, task) {
            Err(error) if error.is_bad_input() && task.go_on().is_ok() => {
                return Ok(Some(Repricing::Refused(error.message().first_cause())));
            }
            now => (&self.fitted, now?),
        };
        // Each fit has a unit of its own. The monsters that haven't changed give the rate between.
        let ratio = |at: usize, heir: usize| now.unrounded.points[heir] / then.unrounded.points[at];
        let unit_of = |wanted: &dyn Fn(bool) -> bool| {
            middle_ratio(kept().filter(|it| wanted(it.1.1)).map(|(at, (heir, _))| ratio(at, heir)))
        };
        let steady = unit_of(&|is_changed| !is_changed);
        let unit = steady.or(unit_of(&|_| true)).unwrap_or(1.0);
        let change = |(at, monster): (usize, &String)| {
            let (monster, before) = (monster.clone(), Some(then.scale.points[at]));
            let Some((heir, is_changed)) = self.heirs[at] else {
                return PointChange { monster, points: [before, None], ratio: None, is_real: true };
            };
            let ratio = ratio(at, heir) / unit;
            let [a, b] =
                [(then, at), (&now, heir)].map(|(fit, at)| fit.margins[at] / fit.scale.points[at]);
            let stands_out =
                steady.is_some() || ratio.max(1.0 / ratio) - 1.0 > MARGINS_APART * hypot(a, b);
            let is_in = |it: &MovedResult| it.case.mixes.iter().any(|mixes| mixes[0].0[at] > 0);
            let is_real = is_changed && stands_out && moved.iter().any(is_in);
            PointChange {
                monster,
                points: [before, Some(now.scale.points[heir])],
                ratio: Some(ratio),
                is_real,
            }
        };
        let added =
            new.monsters.iter().enumerate().filter(|(at, _)| kept().all(|it| it.1.0 != *at));
        let added = added.map(|(at, monster)| PointChange {
            monster: monster.clone(),
            points: [None, Some(now.scale.points[at])],
            ratio: None,
            is_real: true,
        });
        Ok(Some(Repricing::Points(
            old.monsters.iter().enumerate().map(change).chain(added).collect(),
        )))
    }
}
