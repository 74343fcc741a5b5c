//! Plays one case under both specs, and keeps the difference in each metric.

use super::{Revision, SharedCase};
use crate::engine::{self, Failure, RunPlan, Task};
use crate::machine::LANES;
use crate::stats::{Evidence, Interval, Name, Outcome, PairedDifference};
use crate::study::gap::EQUAL_WITHIN;
use crate::study::gauge::{DiceFor, Gauge};
use crate::study::limit::AlteredCell;
use crate::study::{Error, run, smart};

/// The interval comes from the spread between blocks, and far out in its tail that takes many.
const FEWEST_BLOCKS: u64 = 128;

#[derive(Clone)]
pub struct MetricDifference {
    pub metric: Name,
    pub is_chance: bool,
    pub values: [Evidence; 2],
    /// None if either was solved.
    paired: Option<PairedDifference>,
}

impl MetricDifference {
    pub fn is_exact(&self) -> bool {
        self.values.iter().all(|value| matches!(value, Evidence::Exact(_)))
    }

    /// The change, if its interval at that `level` leaves out zero.
    pub fn beyond_noise(&self, level: f64) -> Option<Interval> {
        let apart = || {
            let [old, new] = self.values.map(|value| value.interval_at(level));
            new.minus(old)
        };
        let change = self.paired.map_or_else(apart, |paired| paired.interval_at(level));
        let has_moved =
            change.value.abs() > EQUAL_WITHIN && (change.low > 0.0 || change.high < 0.0);
        has_moved.then_some(change)
    }
}

pub struct MeasuredCase {
    pub differences: Vec<MetricDifference>,
    pub is_searched: bool,
}

/// One spec's side of a case.
struct CaseOutcomes {
    /// One if it was solved, and else one for each block.
    outcomes: Vec<Outcome>,
    is_searched: bool,
}

/// With the trials and the seed of the new spec.
pub fn both(
    revision: Revision,
    case: &SharedCase,
    metrics: &[Vec<Name>; 2],
    task: Task,
) -> Result<MeasuredCase, Error> {
    let cells = revision.altered(case);
    let plan = cells[1].job()?.plan;
    let side = |at: usize| {
        let (experiment, cell) = (revision.both()[at], &cells[at]);
        let mix = experiment.bestiary.as_ref().zip(case.mixes.as_ref());
        let mix = mix.map(|(all, mixes)| mixes[at].spelled(&all.monsters)).unwrap_or_default();
        let failed = |cause| run::failure_with(experiment, cell.index, &mix, cause);
        let (mut cell, mut job, task) = (cell.clone(), cell.job()?, task.part(0.0));
        let is_searched = job.rules.is_smart();
        if is_searched {
            cell = cell.with(&smart::lists(experiment, cell.index, &[], task).map_err(failed)?);
            job = cell.job()?;
        }
        job.plan = RunPlan { engine: job.plan.engine, ..plan };
        let outcomes = play(cell, &job, &metrics[at], task).map_err(failed)?;
        Ok::<_, Error>(CaseOutcomes { outcomes, is_searched })
    };
    let sides = [side(0)?, side(1)?];
    // A game that can be solved but not recorded for sampling has named no metrics so far.
    let solved = sides[1].outcomes.iter().take(1).flat_map(|it| &it.metrics).map(|it| &it.name);
    let shared = metrics[1].iter().chain(solved.filter(|_| metrics[1].is_empty()));
    Ok(MeasuredCase {
        differences: shared.filter_map(|name| difference(name, &sides)).collect(),
        is_searched: sides.iter().any(|side| side.is_searched),
    })
}

fn play(
    cell: AlteredCell,
    job: &engine::Job,
    metrics: &[Name],
    task: Task,
) -> Result<Vec<Outcome>, Failure> {
    let (engine, trials) = (job.plan.engine, job.plan.most_trials());
    if let Some(solved) =
        cell.solve_on(engine::try_solve(&*job.rules, engine, task)?, engine, task)?
    {
        return Ok(vec![solved.outcome]);
    }
    // Blocks of these lengths leave no lanes empty.
    let length = match (trials / FEWEST_BLOCKS, LANES as u64) {
        (short, lanes) if short < lanes => 1 << short.max(1).ilog2(),
        (long, lanes) => long / lanes * lanes,
    };
    Gauge::new(cell, job, metrics, task)?.measure_in_step(
        DiceFor::Comparing.set(0),
        trials,
        length,
        task,
    )
}

/// None if either has no value for it, or one has a chance where the other has a mean.
fn difference(name: &Name, sides: &[CaseOutcomes; 2]) -> Option<MetricDifference> {
    let [old, new] = sides.each_ref().map(|side| side.outcomes.iter().map(|it| it.metric(name)));
    let is_chance = new.clone().flatten().next()?.is_chance;
    (old.clone().flatten().next()?.is_chance == is_chance).then_some(())?;
    let [old, new]: [Vec<_>; 2] =
        [old, new].map(|side| side.map(|it| Some(it?.evidence)).collect());
    let whole =
        |blocks: &[Option<Evidence>]| blocks.iter().flatten().copied().reduce(Evidence::pooled);
    let values = [whole(&old)?, whole(&new)?];
    let is_sampled = values.iter().all(|value| value.trials() > 0);
    let paired = is_sampled.then(|| PairedDifference::of(&old, &new)).flatten();
    Some(MetricDifference { metric: name.clone(), is_chance, values, paired })
}
