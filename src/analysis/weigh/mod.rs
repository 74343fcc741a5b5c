//! What each stat, merit, ruling and assumed number of a cell is worth.

mod factors;
mod merits;
mod scales;

use factors::{Change, Factor};
use indexmap::IndexMap;
pub use scales::NO_EFFECT;
use scales::{Delta, Scales};

use crate::engine::{Engine, Job, in_parallel};
use crate::lanes::fingerprint;
use crate::spec::{Experiment, Mistake, Override};
use crate::stats::{Evidence, Interval};
use crate::{Error, run};

pub struct Worth {
    pub factor: String,
    pub change: String,
    /// [`NO_EFFECT`] only if that is proved.
    pub delta: Interval,
    /// For a merit.
    pub dots: Option<u32>,
}

impl Worth {
    pub fn for_each_dot(&self) -> Option<Interval> {
        let dots = f64::from(self.dots.filter(|&dots| dots > 0)?);
        let Interval { value, low, high } = self.delta;
        Some(Interval { value: value / dots, low: low / dots, high: high / dots })
    }
}

pub struct Weighed {
    /// The metric with no change made.
    pub base: Evidence,
    /// In the spec's order.
    pub worths: Vec<Worth>,
    pub trials: u64,
    pub warnings: Vec<String>,
}

/// A game with the fingerprint of all that the metric depends on.
type Game = (u64, Job);
type Changed = (Change, Game);

/// `progress` hears of each share of the cell that gets done.
pub fn weigh(
    experiment: &Experiment,
    cell: usize,
    metric: &str,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Weighed, Error> {
    let game = |changes: &[Override]| {
        let job = experiment.cell_with(cell, changes).ok()?;
        Some((fingerprint(&*job.rules, metric).ok()??, job))
    };
    let no_value = || {
        Mistake::new(format!("`{metric}` has no value{}", experiment.place(cell)))
            .help("weigh another metric, or another --cell")
    };
    let (unchanged, base) = game(&[]).ok_or_else(no_value)?;
    let (changes, mut left_out) = changed_games(factors::find(experiment, cell), unchanged, &game)?;

    // A change that leaves the fingerprint alone can't matter, and two that share one are one.
    let mut distinct: IndexMap<_, _> =
        changes.iter().map(|(_, (print, job))| (*print, job)).collect();
    distinct.shift_remove(&unchanged);
    let (engine, simd) = (engine_for(experiment, cell, &base), experiment.options.simd);
    let scales = Scales { base: &base, metric, engine, simd, progress };
    let measured = scales.measure(&distinct.values().copied().collect::<Vec<_>>());
    let measured = measured
        .map_err(|failure| run::failure(experiment, cell, &failure))?
        .ok_or_else(no_value)?;

    let (mut worths, mut is_capped) = (Vec::new(), false);
    for (Change { factor, name, dots, .. }, (print, _)) in &changes {
        let delta = match distinct.get_index_of(print).map(|at| &measured.deltas[at]) {
            None => NO_EFFECT,
            Some(&Delta::Solved(interval)) => interval,
            Some(&Delta::Sampled { interval, capped }) => {
                is_capped |= capped;
                interval
            }
            Some(Delta::Unknown) => {
                left_out.push(format!(
                    "`{factor}` {name} (too big to solve, or `{metric}` has no value)"
                ));
                continue;
            }
        };
        worths.push(Worth { factor: factor.clone(), change: name.clone(), delta, dots: *dots });
    }
    let place = experiment.place(cell);
    let mut warnings: Vec<_> =
        left_out.iter().map(|what| format!("not weighed{place}: {what}")).collect();
    if is_capped {
        warnings.push(format!(
            "the cap of {} trials came before the precision{place}; raise `trials`, \
             or ask for a coarser `precision`",
            base.plan.trials
        ));
    }
    Ok(Weighed { base: measured.base, worths, trials: measured.trials, warnings })
}

/// Each change that the spec allows with its game, and the factors that can't be changed alone.
fn changed_games(
    factors: Vec<Factor>,
    unchanged: u64,
    game: &(dyn Fn(&[Override]) -> Option<Game> + Sync),
) -> Result<(Vec<Changed>, Vec<String>), Error> {
    let with = |change: &Override| game(std::slice::from_ref(change));
    let games = in_parallel(factors.len(), |at| {
        let Factor { restated, changes } = &factors[at];
        // A key inside a preset's tactics or `one_of` can't be changed alone.
        let is_alone = with(restated).is_some_and(|(print, _)| print == unchanged);
        Ok::<_, Error>(
            is_alone.then(|| changes.iter().map(|own| with(&own.made)).collect::<Vec<_>>()),
        )
    })?;
    let (mut allowed, mut left_out) = (Vec::new(), Vec::new());
    for (Factor { restated, changes }, games) in factors.into_iter().zip(games) {
        match games {
            Some(games) => {
                let pairs = changes.into_iter().zip(games);
                allowed.extend(pairs.filter_map(|(change, game)| Some((change, game?))));
            }
            None => left_out.push(format!(
                "`{}`, which is part of a preset's value; write that value out in the spec",
                restated.path
            )),
        }
    }
    Ok((allowed, left_out))
}

/// Differences are small, so they are solved where that is quick, unless the user names an engine.
fn engine_for(experiment: &Experiment, cell: usize, base: &Job) -> Engine {
    let settings = experiment.settings(cell, &[]);
    let is_named = settings.iter().any(|own| own.path == "engine" && own.at.is_somewhere());
    if is_named { base.plan.engine } else { Engine::Auto }
}
