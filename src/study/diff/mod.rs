//! What an edit did: two versions of a spec, played on the same dice.
//!
//! Every pair of specs is [`replay`]ed first. Only then is it known how many differences have been
//! looked at, and so how far one must lie from zero before it is [believed](Replayed::conclude).

mod flips;
mod measure;
mod pairing;
mod points;
mod sameness;
mod settings;

pub use flips::FlippedClaim;
pub use points::{PointChange, Repricing};
pub use settings::{SettingChange, SettingValue};

use super::limit::AlteredCell;
use super::rate::{self, FittedPoints, Mix};
use super::{Error, gap};
use crate::engine::{Monitor, Task, in_parallel, with_threads};
use crate::spec::Experiment;
use crate::stats::{Evidence, Interval, Name};
use measure::MetricDifference;
use sameness::{ChangedKeys, Likeness};

/// The chance of even one false finding in a whole comparison is at most this.
pub const FALSE_ALARMS: f64 = 0.01;

/// The share of a rated spec's work that goes on finding the fights of its check.
const FITTING: f64 = 0.3;

/// Both are rated, or neither is.
#[derive(Clone, Copy)]
pub struct Revision<'a> {
    pub old: &'a Experiment,
    pub new: &'a Experiment,
}

/// One thing that is played under both.
#[derive(Clone)]
pub struct SharedCase {
    /// In the old spec, and in the new.
    pub cells: [usize; 2],
    /// In a rating, the fight: by the monsters of each.
    pub mixes: Option<[Mix; 2]>,
}

/// What became of the cells, or of a rating's fights.
#[derive(Clone, Copy, Default)]
pub struct CaseCounts {
    /// Their rules are provably the same.
    pub skipped: usize,
    pub played: usize,
    /// Those that only the old spec has, and only the new.
    pub unshared: [usize; 2],
}

pub struct Replayed<'a> {
    revision: Revision<'a>,
    /// For each new cell, the old one that it is set against.
    twins: Vec<Option<usize>>,
    played: Vec<(SharedCase, Vec<MetricDifference>)>,
    counts: CaseCounts,
    is_searched: bool,
    rating: Option<points::OldRating>,
}

/// A result that moved beyond noise.
pub struct MovedResult {
    pub case: SharedCase,
    pub metric: Name,
    pub is_chance: bool,
    /// Before and after.
    pub values: [Evidence; 2],
    /// Its ends hold together with those of every other difference that was looked at.
    pub change: Interval,
}

pub struct EditEffects<'a> {
    pub revision: Revision<'a>,
    pub settings: Vec<SettingChange>,
    pub moved: Vec<MovedResult>,
    pub flips: Vec<FlippedClaim>,
    /// For a rating in which something moved.
    pub points: Option<Repricing>,
    pub counts: CaseCounts,
    /// Some cell's smart tactics were searched for under each spec.
    pub is_searched: bool,
}

impl MovedResult {
    /// A chance's is its change, and a mean's the share of itself that it changed by.
    pub fn size(&self) -> f64 {
        let [old, new] = self.values.map(|value| value.value().abs());
        self.change.value.abs() / gap::unit(old.max(new), self.is_chance)
    }
}

impl<'a> Revision<'a> {
    fn both(self) -> [&'a Experiment; 2] {
        [self.old, self.new]
    }

    fn altered(self, case: &SharedCase) -> [AlteredCell<'a>; 2] {
        [0, 1].map(|side| {
            let experiment = self.both()[side];
            let mix = experiment.bestiary.as_ref().zip(case.mixes.as_ref());
            let monsters =
                mix.map(|(bestiary, mixes)| experiment.against(bestiary, &mixes[side].0, true));
            AlteredCell::new(experiment, case.cells[side], Vec::from_iter(monsters))
        })
    }

    fn on_threads<T: Send>(self, monitor: &Monitor, work: impl FnOnce(Task) -> T + Send) -> T {
        let options = &self.new.options;
        with_threads(options.threads, || work(monitor.task(options.simd)))
    }
}

/// Plays each case that the two share, unless its rules are the same in both.
pub fn replay<'a>(revision: Revision<'a>, monitor: &Monitor) -> Result<Replayed<'a>, Error> {
    revision.on_threads(monitor, |task| replay_in(revision, task))
}

fn replay_in<'a>(revision: Revision<'a>, task: Task) -> Result<Replayed<'a>, Error> {
    let twins = pairing::twins(revision);
    let mut counts =
        CaseCounts { unshared: pairing::unshared(revision, &twins), ..Default::default() };
    let pair = |(new, old): (usize, &Option<usize>)| Some([(*old)?, new]);
    let pairs: Vec<_> = twins.iter().enumerate().filter_map(pair).collect();
    let changes = in_parallel(pairs.len(), |at| {
        task.go_on().map_err(|cause| super::run::failure(revision.new, pairs[at][1], cause))?;
        Ok::<_, Error>(ChangedKeys::between(revision, pairs[at]))
    })?;
    let (mut rating, mut share) = (None, 1.0);
    let mut cases: Vec<_> = pairs.iter().map(|&cells| SharedCase { cells, mixes: None }).collect();
    let is_changed = changes.iter().any(|keys| !keys.is_empty());
    if let Some(bestiary) = revision.old.bestiary.as_ref().filter(|_| is_changed) {
        let fitted: FittedPoints = rate::points(revision.old, bestiary, task.part(FITTING))?;
        let old = points::OldRating::new(revision, fitted, &pairs, &changes, task);
        (cases, counts.unshared) = old.fights(revision, &pairs);
        (rating, share) = (Some(old), 1.0 - FITTING);
    }
    let task = task.part(share / cases.len().max(1) as f64);
    let measured = in_parallel(cases.len(), |at| {
        let case = &cases[at];
        let keys = &changes[pairs.partition_point(|cells| cells[1] < case.cells[1])];
        let found = match Likeness::of(revision, case, keys, task) {
            Likeness::Proved => None,
            Likeness::Unproved(metrics) => Some(measure::both(revision, case, &metrics, task)?),
        };
        task.report(1.0);
        Ok::<_, Error>(found)
    })?;
    let is_searched = measured.iter().flatten().any(|found| found.is_searched);
    let all = cases.len();
    let played = cases.into_iter().zip(measured);
    let played: Vec<_> =
        played.filter_map(|(case, found)| Some((case, found?.differences))).collect();
    (counts.played, counts.skipped) = (played.len(), all - played.len());
    Ok(Replayed { revision, twins, played, counts, is_searched, rating })
}

/// That at which all the sampled differences hold together, by Bonferroni's bound.
pub fn level(all: &[Replayed]) -> f64 {
    let differences = all.iter().flat_map(|replayed| &replayed.played).flat_map(|(_, all)| all);
    1.0 - FALSE_ALARMS / differences.filter(|it| !it.is_exact()).count().max(1) as f64
}

impl<'a> Replayed<'a> {
    #[cfg(feature = "native")]
    pub fn revision(&self) -> Revision<'a> {
        self.revision
    }

    /// Keeps what moved at that `level`, and finds what it did to the claims and the points.
    pub fn conclude(self, level: f64, monitor: &Monitor) -> Result<EditEffects<'a>, Error> {
        let Self { revision, twins, played, counts, is_searched, rating } = self;
        let mut moved = Vec::new();
        for (case, differences) in &played {
            moved.extend(differences.iter().filter_map(|difference| {
                let MetricDifference { metric, is_chance, values, .. } = difference.clone();
                let change = difference.beyond_noise(level)?;
                Some(MovedResult { case: case.clone(), metric, is_chance, values, change })
            }));
        }
        let changed: Vec<_> = played.iter().map(|(case, _)| case.cells[1]).collect();
        let flips = flips::find(revision, &twins, (&changed, &moved), monitor)?;
        let reprice = |old: points::OldRating| {
            revision.on_threads(monitor, |task| old.repriced(revision, &moved, task))
        };
        let points = rating.map(reprice).transpose()?.flatten();
        let settings = settings::between(revision);
        Ok(EditEffects { revision, settings, moved, flips, points, counts, is_searched })
    }
}
