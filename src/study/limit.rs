//! Plays a cell on with longer limits, where the spec sets none and time runs out in its trials.

use super::gauge::DiceFor;
use crate::engine::{self, Failure, Job, Played, Sampler, Task};
use crate::spec::{Experiment, Override, SpecError};
use crate::stats::{Evidence, Method, Metric, Outcome};

/// The share of a cell's trials that may stay unfinished.
pub const TOLERATED: f64 = 0.001;
/// The trials that tell whether anything still happens.
const PILOT: u64 = 2048;
/// In standard errors: a fall in the unfinished share, and a move in any one of the other metrics.
const FALLEN: f64 = 2.5;
const MOVED: f64 = 4.0;
/// Solved values have no error, and would else be followed for any change at all.
const LEAST_MOVE: f64 = 1e-5;

/// A cell with some keys laid over it.
#[derive(Clone)]
pub struct AlteredCell<'a> {
    experiment: &'a Experiment,
    pub index: usize,
    changes: Vec<Override>,
    /// How often its limit has been lengthened.
    pub lengthened: usize,
}

/// Plays a cell whose limit is longer. None if the spec doesn't allow that.
pub type Replay<'r, T> = &'r dyn Fn(&AlteredCell) -> Result<Option<T>, Failure>;

/// The share of the trials in which time ran out, for a game in which it can.
pub fn unfinished(outcomes: &[Outcome]) -> Option<Evidence> {
    outcomes.iter().filter_map(Outcome::unfinished).reduce(Evidence::pooled)
}

/// The same whatever their order.
pub fn largest(shares: impl IntoIterator<Item = Evidence>) -> Option<Evidence> {
    let size = |share: &Evidence| (share.value(), share.interval().high);
    shares.into_iter().reduce(|most, share| if size(&share) > size(&most) { share } else { most })
}

pub fn outcome_of(played: &Played) -> &[Outcome] {
    std::slice::from_ref(&played.outcome)
}

impl<'a> AlteredCell<'a> {
    pub fn new(experiment: &'a Experiment, index: usize, changes: Vec<Override>) -> Self {
        Self { experiment, index, changes, lengthened: 0 }
    }

    /// With the same limit, and these changes too.
    pub fn with(&self, changes: &[Override]) -> Self {
        Self { changes: [&self.changes, changes].concat(), ..*self }
    }

    pub fn longer(&self) -> Self {
        Self { lengthened: self.lengthened + 1, ..self.clone() }
    }

    pub fn job(&self) -> Result<Job, SpecError> {
        self.experiment.lengthened(self.index, &self.changes, self.lengthened)
    }

    /// Solves or samples its `job`, as a run does.
    pub fn play(&self, job: &Job, task: Task) -> Result<Played, Failure> {
        let replay = |longer: &AlteredCell| {
            let with_plan = |rules: Job| Job { plan: job.plan, ..rules };
            longer.job().ok().map(|job| engine::play(&with_plan(job), task.part(0.0))).transpose()
        };
        self.play_on(engine::play(job, task)?, outcome_of, &replay, task)
    }

    /// Its exact answer, given what `engine::try_solve` found with its own limit.
    pub fn solve_on(
        &self,
        first: Option<Played>,
        engine: engine::Engine,
        task: Task,
    ) -> Result<Option<Played>, Failure> {
        let replay = |longer: &AlteredCell| {
            longer.job().ok().map(|job| engine::try_solve(&*job.rules, engine, task)).transpose()
        };
        self.play_on(first, |solved| solved.as_ref().map_or(&[], outcome_of), &replay, task)
    }

    /// What stands in the place of `first`, which was played with its own limit.
    pub fn play_on<T>(
        &self,
        first: T,
        outcomes: fn(&T) -> &[Outcome],
        replay: Replay<T>,
        task: Task,
    ) -> Result<T, Failure> {
        Ok(self.climb(first, outcomes, replay, TOLERATED, task)?.0)
    }

    /// With the limit that leaves no more than a `tolerated` share of so many trials unfinished,
    /// and the share that it leaves.
    pub fn settled(
        &self,
        trials: u64,
        tolerated: f64,
        task: Task,
    ) -> Result<(Self, Option<Evidence>), Failure> {
        let replay = |cell: &AlteredCell| cell.pilot(trials, task);
        let Some(first) = replay(self)? else { return Ok((self.clone(), None)) };
        let (last, lengthened) =
            self.climb(first, std::slice::from_ref, &replay, tolerated, task)?;
        Ok((Self { lengthened, ..self.clone() }, last.unfinished()))
    }

    fn climb<T>(
        &self,
        mut last: T,
        outcomes: fn(&T) -> &[Outcome],
        replay: Replay<T>,
        tolerated: f64,
        task: Task,
    ) -> Result<(T, usize), Failure> {
        let mut lengthened = self.lengthened;
        while let Some(before) = unfinished(outcomes(&last)).filter(|open| open.value() > tolerated)
        {
            let cell = Self { lengthened, ..self.clone() };
            // A replay costs most where nothing ends, and there a few trials tell if it would help.
            let asks_first = before.value() > 1.0 - tolerated && before.trials() > 4 * PILOT;
            if asks_first && !cell.goes_on(task)? {
                break;
            }
            let Some(next) = unless_refused(replay(&cell.longer()))? else { break };
            let has_fallen = unfinished(outcomes(&next)).is_none_or(|after| {
                after.value() <= tolerated
                    || is_apart(before, after, FALLEN) && after.value() < before.value()
            });
            // A very long fight is still unfinished at the next limit, but nearer its end.
            let is_nearer = || match (outcomes(&last), outcomes(&next)) {
                ([before], [after]) if has_every_metric(before) => Ok(has_moved(before, after)),
                _ => cell.goes_on(task),
            };
            if !(asks_first || has_fallen || is_nearer()?) {
                break;
            }
            (last, lengthened) = (next, lengthened + 1);
        }
        Ok((last, lengthened))
    }

    /// Whether anything happens between its limit and the next.
    fn goes_on(&self, task: Task) -> Result<bool, Failure> {
        let Some(after) = self.longer().pilot(PILOT, task)? else { return Ok(false) };
        Ok(self.pilot(PILOT, task)?.is_some_and(|before| has_moved(&before, &after)))
    }

    /// Best play can't be sampled, so the default tactics stand in for it.
    fn pilot(&self, trials: u64, task: Task) -> Result<Option<Outcome>, Failure> {
        let Ok(Job { rules, plan }) = self.job() else { return Ok(None) };
        let play = || {
            let sampler = Sampler::new(&*rules.without_best_play().unwrap_or(rules), 0, task)?;
            let dice = DiceFor::Piloting.set(0);
            dice.play(&sampler, &[], plan.seed, trials, task.part(0.0)).map(Some)
        };
        unless_refused(play())
    }
}

/// None for a game that is too large to be played.
pub fn unless_refused<T>(played: Result<Option<T>, Failure>) -> Result<Option<T>, Failure> {
    played.or_else(|failure| if failure.is_refusal() { Ok(None) } else { Err(failure) })
}

/// A gauge leaves metrics out along with the distributions, and a solved mean has no range.
fn has_every_metric(outcome: &Outcome) -> bool {
    outcome.method == Method::Sample && !outcome.distributions.is_empty()
}

/// A metric whose range grows with the limit, such as a count of turns, moves in a stalemate too.
fn has_moved(before: &Outcome, after: &Outcome) -> bool {
    before.metrics.iter().any(|Metric { name, evidence, .. }| {
        after.metric(name).is_some_and(|later| {
            evidence.bounds() == later.evidence.bounds()
                && is_apart(*evidence, later.evidence, MOVED)
        })
    })
}

fn is_apart(a: Evidence, b: Evidence, errors: f64) -> bool {
    let noise = (a.squared_error() + b.squared_error()).sqrt();
    (a.value() - b.value()).abs() > LEAST_MOVE.max(errors * noise)
}
