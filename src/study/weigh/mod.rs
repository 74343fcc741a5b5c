//! What each stat, purchase, ruling and assumed number of a cell is worth.

mod deltas;
mod factors;
mod purchases;
mod scope;

use std::slice::from_ref;

pub use deltas::NO_EFFECT;
use deltas::{Delta, DeltaMeter};
use factors::WeighedKey;
pub use factors::{Alteration, Purchase};
use indexmap::IndexMap;
pub use scope::Scope;

use super::{Error, run};
use crate::engine::{Engine, Job, Task, in_parallel};
use crate::program::{Purpose, Recording};
use crate::spec::{Experiment, Override};
use crate::stats::{Evidence, Interval};
use crate::text::{Text, Warning, mistake, text};

#[derive(Clone, Debug)]
pub struct Worth {
    pub path: String,
    pub change: Alteration,
    /// [`NO_EFFECT`] only if that is proved.
    pub delta: Interval,
}

impl Worth {
    pub fn purchase(&self) -> Option<&Purchase> {
        if let Alteration::Purchase(purchase) = &self.change { Some(purchase) } else { None }
    }

    /// The setting's path, and after it the name of what is bought or given up.
    pub fn factor(&self) -> String {
        self.purchase().map_or_else(
            || self.path.clone(),
            |purchase| format!("{}.{}", self.path, purchase.name),
        )
    }

    /// What a purchase is worth for each unit of its price, with that unit.
    pub fn for_each_unit(&self) -> Option<(Interval, Text)> {
        let purchase = self.purchase().filter(|purchase| purchase.price > 0)?;
        let (Interval { value, low, high }, price) = (self.delta, f64::from(purchase.price));
        Some((
            Interval { value: value / price, low: low / price, high: high / price },
            purchase.unit.clone(),
        ))
    }
}

pub struct Weighed {
    /// The metric with no change made.
    pub base: Evidence,
    /// In the spec's order.
    pub worths: Vec<Worth>,
    /// What makes each of those changes.
    pub changes: Vec<Override>,
    pub trials: u64,
    pub warnings: Vec<Warning>,
}

/// A game with the fingerprint of all that the metric depends on.
type Printed = (u64, Job);
/// A setting's path, a change to it, and the game that that makes.
type Changed = (String, (Alteration, Override), Printed);

fn weigh(
    experiment: &Experiment,
    cell: usize,
    metric: &str,
    only: &[String],
    task: Task,
) -> Result<Weighed, Error> {
    if experiment.cell(cell).rules.is_smart() {
        let mistake = mistake!(
            NoAnswer,
            "smart tactics can't be weighed{place}: a search's own noise would hide small changes",
            "`oddsmith run` writes the lists that it finds to tactics.toml; paste those into the spec, and weigh that",
            "to see a change with the lists searched anew, put it under [sweep]",
            place = experiment.place(cell)
        );
        return Err(experiment.refusal(mistake).into());
    }
    let game = |changes: &[Override]| {
        let job = experiment.cell_with(cell, changes).ok()?;
        let game =
            Recording::new(&*job.rules, Purpose::Sample, task.cancel()).ok()?.narrowed(&[metric]);
        (!game.entries.is_empty()).then(|| (game.fingerprint(), job))
    };
    let no_value = || {
        mistake!(
            NoAnswer,
            "`{metric}` has no value{place}",
            "weigh another metric, or another --cell",
            metric,
            place = experiment.place(cell)
        )
    };
    let failed = |failure| run::failure(experiment, cell, failure);
    let base = game(&[]);
    task.go_on().map_err(failed)?;
    let (unchanged, base) = base.ok_or_else(no_value)?;
    let (changes, mut left_out) = changed_games(experiment, cell, only, unchanged, &game)?;

    task.go_on().map_err(failed)?;

    // A change that leaves the fingerprint alone can't matter, and two that share one are one.
    let mut distinct: IndexMap<_, _> =
        changes.iter().map(|(.., (print, job))| (*print, job)).collect();
    distinct.shift_remove(&unchanged);
    let engine = engine_for(experiment, cell, &base);
    let meter = DeltaMeter { base: &base, metric, engine, task };
    let measured = meter.measure(&distinct.values().copied().collect::<Vec<_>>());
    let measured = measured.map_err(failed)?.ok_or_else(no_value)?;

    let (mut worths, mut made, mut is_capped) = (Vec::new(), Vec::new(), false);
    for (path, (change, keys), (print, _)) in &changes {
        let worth = Worth { path: path.clone(), change: change.clone(), delta: NO_EFFECT };
        let delta = match distinct.get_index_of(print).map(|at| &measured.deltas[at]) {
            None => NO_EFFECT,
            Some(&Delta::Solved(interval)) => interval,
            Some(&Delta::Sampled { interval, capped }) => {
                is_capped |= capped;
                interval
            }
            Some(Delta::Unknown) => {
                left_out.push(text!(
                    "`{factor}` {change} (too big to solve, or `{metric}` has no value)",
                    factor = worth.factor(),
                    change = change.to_string(),
                    metric
                ));
                continue;
            }
        };
        worths.push(Worth { delta, ..worth });
        made.push(keys.clone());
    }
    let place = experiment.place(cell);
    let mut warnings: Vec<_> = left_out
        .iter()
        .map(|what| mistake!(NoAnswer, "not weighed{place}: {what}", place, what).warning())
        .collect();
    if is_capped {
        warnings.push(
            mistake!(
                Limit,
                "the cap of {trials} trials came before the precision{place}",
                "raise `trials`, or ask for a coarser `precision`",
                trials = base.plan.trials,
                place
            )
            .warning(),
        );
    }
    Ok(Weighed { base: measured.base, worths, changes: made, trials: measured.trials, warnings })
}

/// Each change that the spec allows with its game, and the factors that can't be changed alone.
fn changed_games(
    experiment: &Experiment,
    cell: usize,
    only: &[String],
    unchanged: u64,
    game: &(dyn Fn(&[Override]) -> Option<Printed> + Sync),
) -> Result<(Vec<Changed>, Vec<Text>), Error> {
    let with = |change: &Override| game(from_ref(change));
    let values = |extra: &[Override]| -> Vec<_> {
        experiment
            .settings(cell, extra)
            .into_iter()
            .map(|setting| (setting.path, setting.value))
            .collect()
    };
    let (factors, settings) = (factors::find(experiment, cell, only), values(&[]));
    let games = in_parallel(factors.len(), |at| {
        let WeighedKey { restated, changes, .. } = &factors[at];
        // A key inside a preset's tactics or `one_of` can't be changed alone.
        // Reading is quicker than recording, and nearly always settles it.
        let is_alone = values(from_ref(restated)) == settings
            || with(restated).is_some_and(|(print, _)| print == unchanged);
        Ok::<_, Error>(
            is_alone.then(|| changes.iter().map(|(_, made)| with(made)).collect::<Vec<_>>()),
        )
    })?;
    let (mut allowed, mut left_out) = (Vec::new(), Vec::new());
    for (WeighedKey { path, changes, .. }, games) in factors.into_iter().zip(games) {
        match games {
            Some(games) => {
                let pairs = changes.into_iter().zip(games);
                allowed
                    .extend(pairs.filter_map(|(change, game)| Some((path.clone(), change, game?))));
            }
            None => left_out.push(text!(
                "`{path}`, which is part of a preset's value; write that value out in the spec",
                path
            )),
        }
    }
    Ok((allowed, left_out))
}

/// Differences are small, so they are solved where that is quick, unless the user names an engine.
fn engine_for(experiment: &Experiment, cell: usize, base: &Job) -> Engine {
    let settings = experiment.settings(cell, &[]);
    let is_named =
        settings.iter().any(|setting| setting.path == "engine" && setting.at.is_somewhere());
    if is_named { base.plan.engine } else { Engine::Auto }
}
