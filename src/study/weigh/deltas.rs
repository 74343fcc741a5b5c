//! Measures the difference that each of several changed games makes to one metric.

use std::slice::from_ref;
use std::sync::{Mutex, PoisonError};

use crate::engine::{self, Engine, Failure, Job, Played, Task, in_parallel};
use crate::stats::{Evidence, Interval, Name, Outcome, paired_difference};
use crate::study::gap::{self, EQUAL_WITHIN};
use crate::study::gauge::{DiceFor, Gauge};
use crate::study::limit::{AlteredCell, unfinished};

/// The interval comes from the spread between blocks, so there must be enough of them.
const FEWEST_BLOCKS: u64 = 32;
const USUAL_BLOCKS: u64 = 128;
/// Blocks that are a multiple of this long leave no lanes empty.
const FULL_LANES: u64 = crate::machine::LANES as u64;
/// With a precision, the trials that show how many are needed.
const PILOT: u64 = USUAL_BLOCKS * FULL_LANES / 2;
/// The pilot's idea of the spread is itself uncertain.
const SAFETY: f64 = 1.4;

pub const NO_EFFECT: Interval = Interval { value: 0.0, low: 0.0, high: 0.0 };

/// None if the changed game gives the metric no value, or is too big for the engine asked for.
type Delta = Option<Interval>;

/// A cell with its job.
pub type WeighedGame<'a> = (AlteredCell<'a>, Job);

pub struct DeltaMeter<'a> {
    pub base: &'a WeighedGame<'a>,
    pub metric: &'a Name,
    pub engine: Engine,
    pub task: Task<'a>,
    /// The unfinished share of each game that has been measured.
    pub unfinished: Mutex<Vec<Evidence>>,
}

pub struct Measured {
    /// The metric with no change made.
    pub base: Evidence,
    pub deltas: Vec<Delta>,
    pub trials: u64,
    /// The trials ran out before some delta had the precision.
    pub is_capped: bool,
}

impl DeltaMeter<'_> {
    /// None if the metric has no value in the unchanged game.
    pub fn measure(&self, changed: &[&WeighedGame]) -> Result<Option<Measured>, Failure> {
        let share = 1.0 / changed.len().max(1) as f64;
        let solved = engine::try_solve_first(&*self.base.1.rules, self.engine, self.task)?;
        let solved = self.solved_on(&self.base.0, solved)?;
        let mut base = solved.as_ref().and_then(|solved| self.evidence(&solved.outcome));
        if solved.is_some() && base.is_none() {
            return Ok(None);
        }
        let mut deltas = in_parallel(changed.len(), |at| {
            let delta = base.map_or(Ok(None), |base| self.solved(changed[at], base));
            self.task.report(if matches!(delta, Ok(Some(_))) { share } else { 0.0 });
            delta
        })?;

        let (plan, mut is_capped) = (self.base.1.plan, false);
        let (mut trials, mut played) =
            (plan.precision.map_or(plan.trials, |_| PILOT.min(plan.trials)), 0);
        for round in 1.. {
            let open: Vec<_> = (0..changed.len()).filter(|&at| deltas[at].is_none()).collect();
            if open.is_empty() && base.is_some() {
                break;
            }
            let before = self.blocks(self.base, trials, round)?;
            base = base.or(before.iter().flatten().copied().reduce(Evidence::pooled));
            let Some(base) = base else { return Ok(None) };
            let found = in_parallel(open.len(), |at| {
                let interval =
                    paired_difference(&before, &self.blocks(changed[open[at]], trials, round)?);
                let is_last = trials == plan.trials
                    || interval.is_none_or(|interval| self.coarseness(interval, base) <= 1.0);
                self.task.report(if is_last { share } else { 0.0 });
                Ok::<_, Failure>((interval, is_last))
            })?;
            played += trials * (open.len() as u64 + 1);
            let mut coarsest = 1_f64;
            for (at, (interval, is_last)) in open.into_iter().zip(found) {
                let coarseness = interval.map_or(0.0, |interval| self.coarseness(interval, base));
                deltas[at] = is_last.then_some(interval);
                is_capped |= is_last && coarseness > 1.0;
                coarsest = coarsest.max(coarseness);
            }
            trials = ((trials as f64 * coarsest * coarsest * SAFETY) as u64).min(plan.trials);
        }
        let deltas = deltas.into_iter().flatten().collect();
        Ok(base.map(|base| Measured { base, deltas, trials: played, is_capped }))
    }

    fn evidence(&self, outcome: &Outcome) -> Option<Evidence> {
        outcome.metric(self.metric).map(|metric| metric.evidence)
    }

    fn note_unfinished(&self, outcomes: &[Outcome]) {
        self.unfinished.lock().unwrap_or_else(PoisonError::into_inner).extend(unfinished(outcomes));
    }

    fn solved_on(
        &self,
        cell: &AlteredCell,
        first: Option<Played>,
    ) -> Result<Option<Played>, Failure> {
        let solved = cell.solve_on(first, self.engine, self.task)?;
        Ok(solved.inspect(|solved| self.note_unfinished(from_ref(&solved.outcome))))
    }

    /// None if it is to be sampled instead.
    fn solved(
        &self,
        (cell, changed): &WeighedGame,
        base: Evidence,
    ) -> Result<Option<Delta>, Failure> {
        let played = match engine::try_solve(&*changed.rules, self.engine, self.task) {
            Err(failure) if failure.is_refusal() => return Ok(Some(None)),
            played => self.solved_on(cell, played?)?,
        };
        let difference = |after: Evidence| {
            let interval = after.interval().minus(base.interval());
            if interval.value.abs() <= EQUAL_WITHIN { NO_EFFECT } else { interval }
        };
        Ok(played.map(|solved| self.evidence(&solved.outcome).map(difference)))
    }

    /// The metric in each block. Within a round, every game gets the same dice.
    fn blocks(
        &self,
        (cell, job): &WeighedGame,
        trials: u64,
        round: u64,
    ) -> Result<Vec<Option<Evidence>>, Failure> {
        let gauge = Gauge::new(cell.clone(), job, from_ref(self.metric), self.task)?;
        let full = (trials / USUAL_BLOCKS / FULL_LANES).max(1) * FULL_LANES;
        let length = full.min(trials / FEWEST_BLOCKS).max(1);
        let outcomes =
            gauge.measure_in_step(DiceFor::Weighing.set(round), trials, length, self.task)?;
        self.note_unfinished(&outcomes);
        Ok(outcomes.iter().map(|outcome| self.evidence(outcome)).collect())
    }

    /// The interval's reach, in precisions; 0 if none is asked for.
    fn coarseness(&self, delta: Interval, base: Evidence) -> f64 {
        // A chance is never above 1, so its unit is 1 either way.
        let unit = gap::unit(base.value(), false);
        self.base.1.plan.precision.map_or(0.0, |precision| delta.reach() / unit / precision)
    }
}
