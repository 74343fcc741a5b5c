//! Spends trials where settings are close.
//!
//! Every setting gets a first look. Then, round after round, those that are surely worse than
//! another drop out, and the trials of the rest are doubled. The finalists are measured again
//! on fresh dice, since the race favours the lucky.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::goal::{Miss, Score, TuningGoal};
use crate::engine::{self, Failure, Job, Task, in_parallel};
use crate::order::Order;
use crate::stats::{Evidence, LEVEL, Metric, Outcome};
use crate::study::gap::{self, EQUAL_WITHIN};
use crate::study::gauge::{DiceFor, DiceSet, Gauge};
use crate::study::limit::AlteredCell;

const FIRST_LOOK: u64 = 128;
/// Stricter than the published level, since a setting is judged in every round.
const RACE_LEVEL: f64 = 0.98;
/// At this many times the precision, racing on costs more than confirming does.
const RACE_SLACK: f64 = 1.6;
/// Finalists get this many times the trials that they seem to need, so that one go is enough.
const SAFETY: f64 = 1.05;
/// The most [size](Gauge::size) that entrants keep between rounds: about 100 MB.
const KEPT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Best,
    Tied,
    Worse,
}

#[derive(Clone)]
pub struct Entrant<'a> {
    pub setting: usize,
    /// The goal's metrics.
    pub metrics: Vec<Metric>,
    /// Behind `metrics`; none if they were solved.
    pub trials: u64,
    /// None while it is in the race.
    pub rank: Option<Standing>,
    pub unfinished: Option<Evidence>,
    /// Kept for the next round, unless those of all the entrants would take too much memory.
    compiled: Option<Arc<Gauge<'a>>>,
}

impl<'a> Entrant<'a> {
    fn keeping(self, compiled: Arc<Gauge<'a>>) -> Self {
        Self { compiled: Some(compiled), ..self }
    }

    fn among(self, racing: usize) -> Self {
        Self { compiled: self.compiled.filter(|gauge| gauge.size() * racing <= KEPT), ..self }
    }
}

pub struct Race<'a> {
    pub goal: &'a TuningGoal,
    pub setting: &'a (dyn Fn(usize) -> AlteredCell<'a> + Sync),
    pub precision: f64,
    /// The most trials behind one measurement.
    pub cap: u64,
    pub task: Task<'a>,
    pub played: AtomicU64,
}

/// With the setting that it happened in.
type Failed = (usize, Failure);

impl<'a> Race<'a> {
    /// Ranks the settings below `size`, best first. Those that can't be measured are left out.
    pub fn run(&self, size: usize) -> Result<Vec<Entrant<'a>>, Failed> {
        let entered = in_parallel(size, |setting| {
            let entrant = self.enter(setting).map_err(|failure| (setting, failure));
            self.task.report(0.5 / size as f64);
            Ok(entrant?.map(|entrant| entrant.among(size)))
        })?;
        let mut entrants: Vec<_> = entered.into_iter().flatten().collect();
        let mut share_left = 0.3;
        for round in 1.. {
            self.weed(&mut entrants, RACE_LEVEL);
            let dice = DiceFor::Racing.set(round);
            let is_due = |entrant: &Entrant<'a>| self.is_open(entrant, RACE_SLACK);
            let doubled = |entrant: &Entrant<'a>| self.extended(entrant, entrant.trials, dice);
            if !self.advance(&mut entrants, is_due, doubled)? {
                break;
            }
            self.task.report(share_left / 4.0);
            share_left *= 0.75;
        }
        let is_sampled = |entrant: &Entrant<'a>| entrant.trials > 0;
        self.advance(&mut entrants, is_sampled, |entrant| self.confirmed(entrant))?;
        self.task.report(share_left + 0.2);
        Ok(self.ranked(entrants))
    }

    /// Its intervals are wider than the precision, though it has had all the trials it may.
    pub fn is_capped(&self, entrant: &Entrant<'a>) -> bool {
        entrant.trials >= self.cap && self.coarseness(entrant) > 1.0
    }

    fn enter(&self, setting: usize) -> Result<Option<Entrant<'a>>, Failure> {
        let cell = (self.setting)(setting);
        let Ok(job) = cell.job() else { return Ok(None) };
        let solved = engine::try_solve(&*job.rules, job.plan.engine, self.task)?;
        if let Some(solved) = cell.solve_on(solved, job.plan.engine, self.task)? {
            return Ok(self.entrant(setting, &solved.outcome));
        }
        let compiled = self.compile(cell, &job)?;
        let outcome = self.play(&compiled, FIRST_LOOK.min(self.cap), DiceFor::Racing.set(0))?;
        Ok(self.entrant(setting, &outcome).map(|entrant| entrant.keeping(compiled)))
    }

    fn entrant(&self, setting: usize, outcome: &Outcome) -> Option<Entrant<'a>> {
        let metrics = self.goal.metrics().iter().map(|name| outcome.metric(name).cloned());
        let metrics = metrics.collect::<Option<_>>()?;
        let (trials, unfinished) = (outcome.trials, outcome.unfinished());
        Some(Entrant { setting, metrics, trials, rank: None, unfinished, compiled: None })
    }

    fn compile(&self, cell: AlteredCell<'a>, job: &Job) -> Result<Arc<Gauge<'a>>, Failure> {
        Gauge::new(cell, job, self.goal.metrics(), self.task).map(Arc::new)
    }

    fn compiled(&self, entrant: &Entrant<'a>) -> Result<Arc<Gauge<'a>>, Failure> {
        let again = || {
            let cell = (self.setting)(entrant.setting);
            let job = cell.job().expect("it has been played before");
            self.compile(cell, &job)
        };
        entrant.compiled.clone().map_or_else(again, Ok)
    }

    fn play(&self, gauge: &Gauge, trials: u64, dice: DiceSet) -> Result<Outcome, Failure> {
        self.played.fetch_add(trials, Ordering::Relaxed);
        gauge.measure(dice, trials, self.task.part(0.0))
    }

    /// Replaces each entrant that is in the race and due. Says whether there was any.
    fn advance(
        &self,
        entrants: &mut [Entrant<'a>],
        is_due: impl Fn(&Entrant<'a>) -> bool,
        next: impl Fn(&Entrant<'a>) -> Result<Entrant<'a>, Failure> + Sync,
    ) -> Result<bool, Failed> {
        let (mut due, out): (Vec<_>, Vec<_>) =
            entrants.iter_mut().partition(|entrant| entrant.rank.is_none());
        out.into_iter().for_each(|entrant| entrant.compiled = None);
        let racing = due.len();
        due.retain(|entrant| is_due(entrant));
        let advanced = in_parallel(due.len(), |at| {
            Ok(next(due[at]).map_err(|failure| (due[at].setting, failure))?.among(racing))
        })?;
        let any = !due.is_empty();
        due.into_iter().zip(advanced).for_each(|(old, new)| *old = new);
        Ok(any)
    }

    fn extended(
        &self,
        entrant: &Entrant<'a>,
        more: u64,
        dice: DiceSet,
    ) -> Result<Entrant<'a>, Failure> {
        let compiled = self.compiled(entrant)?;
        let outcome = self.play(&compiled, more.min(self.cap - entrant.trials), dice)?;
        let mut entrant = entrant.clone().keeping(compiled);
        entrant.trials += outcome.trials;
        entrant.unfinished = entrant.unfinished.zip(outcome.unfinished()).map(|(a, b)| a.pooled(b));
        for metric in &mut entrant.metrics {
            if let Some(more) = outcome.metric(&metric.name) {
                metric.evidence = metric.evidence.pooled(more.evidence);
            }
        }
        Ok(entrant)
    }

    /// The finalist as fresh trials alone show it.
    fn confirmed(&self, raced: &Entrant<'a>) -> Result<Entrant<'a>, Failure> {
        let trials = self.trials_needed(raced).max(raced.trials).min(self.cap);
        let compiled = self.compiled(raced)?;
        let outcome = self.play(&compiled, trials, DiceFor::Confirming.set(0))?;
        let fresh = self.entrant(raced.setting, &outcome).map(|fresh| fresh.keeping(compiled));
        let mut entrant = fresh.unwrap_or_else(|| raced.clone());
        let mut round = 0;
        while self.is_open(&entrant, 1.0) {
            round += 1;
            let more = self.trials_needed(&entrant) - entrant.trials;
            entrant = self.extended(&entrant, more, DiceFor::Confirming.set(round))?;
        }
        Ok(entrant)
    }

    /// Its widest interval, in precisions.
    fn coarseness(&self, entrant: &Entrant<'a>) -> f64 {
        let reach = |Metric { evidence, is_chance, .. }: &Metric| {
            evidence.bound_at(LEVEL).reach() / gap::unit(evidence.value(), *is_chance)
        };
        entrant.metrics.iter().map(reach).fold(0.0, f64::max) / self.precision
    }

    fn is_open(&self, entrant: &Entrant<'a>, slack: f64) -> bool {
        (1..self.cap).contains(&entrant.trials) && self.coarseness(entrant) > slack
    }

    fn trials_needed(&self, entrant: &Entrant<'a>) -> u64 {
        (entrant.trials as f64 * self.coarseness(entrant).powi(2) * SAFETY).ceil() as u64
    }

    /// Takes out of the race those that are surely worse than another. Of those that surely
    /// meet the goal, all tie, and only the nearest to its first threshold need more trials.
    fn weed(&self, entrants: &mut [Entrant<'a>], level: f64) {
        let racing = entrants.iter_mut().filter(|entrant| entrant.rank.is_none());
        let scored: Vec<_> =
            racing.map(|entrant| (self.goal.score(&entrant.metrics, level), entrant)).collect();
        let scores = || scored.iter().map(|(score, _)| score);
        let mut bar = scores().map(|score| score.at_worst).fold(Miss::UNMEASURED, Miss::nearer);
        bar.distance += EQUAL_WITHIN;
        let sure = scores().filter(|score| score.surely_meets_the_goal());
        let least_room = sure.map(|score| score.room[2]).fold(f64::INFINITY, f64::min);
        for (score, entrant) in scored {
            if score.at_best > bar {
                entrant.rank = Some(Standing::Worse);
            } else if score.surely_meets_the_goal() && score.room[0] > least_room + EQUAL_WITHIN {
                entrant.rank = Some(Standing::Tied);
            }
        }
    }

    fn ranked(&self, mut entrants: Vec<Entrant<'a>>) -> Vec<Entrant<'a>> {
        self.weed(&mut entrants, LEVEL);
        // Rounding errors must not reorder equals: of those, the first listed comes first.
        let steps = |distance: f64| (distance / EQUAL_WITHIN).round() as i128;
        let merit = |entrant: &Entrant<'a>| {
            let Score { measured, at_worst, room, .. } = self.goal.score(&entrant.metrics, LEVEL);
            let (distance, room) = (steps(measured.distance), steps(room[1]));
            (measured.breaks_a_limit, distance, at_worst.breaks_a_limit, room)
        };
        let mut scored: Vec<_> =
            entrants.into_iter().map(|entrant| (merit(&entrant), entrant)).collect();
        scored.order_by_key(|(merit, _)| *merit);
        let mut entrants: Vec<_> = scored.into_iter().map(|(_, entrant)| entrant).collect();
        // The finalists come before the ties that left early, being nearer the threshold.
        entrants.order_by_key(|entrant| entrant.rank);
        let mut rank = Standing::Best;
        for finalist in entrants.iter_mut().filter(|entrant| entrant.rank.is_none()) {
            finalist.rank = Some(std::mem::replace(&mut rank, Standing::Tied));
        }
        entrants
    }
}
