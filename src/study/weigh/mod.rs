//! What each stat, purchase, ruling and assumed number of a cell is worth.

mod deltas;
mod factors;
mod purchases;
mod scope;

use std::slice::from_ref;
use std::sync::{Mutex, PoisonError};

pub use deltas::NO_EFFECT;
use deltas::{DeltaMeter, WeighedGame};
use factors::WeighedKey;
pub use factors::{Alteration, Purchase};
use indexmap::IndexMap;
pub use scope::Scope;

use super::limit::{self, AlteredCell, TOLERATED};
use super::{Error, run};
use crate::engine::{Engine, Job, Task, in_parallel};
use crate::order::Order;
use crate::program::{Purpose, Recording};
use crate::spec::{Experiment, Override};
use crate::stats::{Evidence, Interval};
use crate::text::{Code, Mistake, Text, Warning, mistake, text};

/// The most trials that are played to find the limit that all the games start from.
const PILOT: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub struct Worth {
    pub path: String,
    pub change: Alteration,
    /// What makes the change.
    pub keys: Override,
    /// [`NO_EFFECT`] only if that is proved.
    pub delta: Interval,
}

impl Worth {
    pub fn purchase(&self) -> Option<&Purchase> {
        if let Alteration::Purchase(purchase) = &self.change { Some(purchase) } else { None }
    }

    /// The setting's path, and after it the name of what is bought or given up.
    pub fn factor(&self) -> String {
        match self.purchase() {
            Some(purchase) => format!("{}.{}", self.path, purchase.name),
            None => self.path.clone(),
        }
    }

    /// What a purchase is worth for each unit of its price, with that unit.
    pub fn for_each_unit(&self) -> Option<(Interval, Text)> {
        let purchase = self.purchase().filter(|purchase| purchase.price > 0)?;
        let (Interval { value, low, high }, price) = (self.delta, f64::from(purchase.price));
        let each = Interval { value: value / price, low: low / price, high: high / price };
        Some((each, purchase.unit.clone()))
    }
}

/// Grouped by their factor and their `sort`, and the group with the largest delta first.
pub fn weightiest<'a>(
    worths: impl IntoIterator<Item = &'a Worth>,
    sort: fn(&Worth) -> Option<String>,
) -> Vec<Vec<Worth>> {
    let mut groups: IndexMap<_, Vec<Worth>> = IndexMap::new();
    for worth in worths {
        groups.entry((worth.factor(), sort(worth))).or_default().push(worth.clone());
    }
    let weight = |all: &[Worth]| all.iter().map(|one| one.delta.value.abs()).fold(0.0, f64::max);
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.order_by(|a, b| weight(b).total_cmp(&weight(a)));
    groups
}

pub struct Weighed {
    /// The metric with no change made.
    pub base: Evidence,
    /// In the spec's order.
    pub worths: Vec<Worth>,
    pub trials: u64,
    /// The largest unfinished share of any of the games.
    pub unfinished: Option<Evidence>,
    pub warnings: Vec<Warning>,
}

/// A game with the fingerprint of all that the metric depends on.
type Printed<'a> = (u64, WeighedGame<'a>);
/// A change that is yet to be measured, and the game that it makes.
type Changed<'a> = (Worth, Printed<'a>);

fn weigh(scope: &Scope, cell: usize, task: Task) -> Result<Weighed, Error> {
    let (experiment, place) = (scope.experiment, scope.experiment.place(cell));
    let Job { rules, plan } = experiment.cell(cell);
    if rules.is_smart() {
        let mistake = mistake!(
            NoAnswer,
            "smart tactics can't be weighed{place}: a search's own noise would hide small changes",
            "`oddsmith run` writes the lists that it finds to tactics.toml; paste those into the spec, and weigh that",
            "to see a change with the lists searched anew, put it under [sweep]",
            place
        ).on_a_page(text!("apply the lists that Smart tactics finds, and weigh those"));
        return Err(experiment.refusal(mistake).into());
    }
    let as_written = AlteredCell::new(experiment, cell, Vec::new());
    // A difference is finer than a chance, so less may stay unfinished.
    if experiment.lengthened(cell, &[], 1).is_ok() {
        let settled = as_written.settled(plan.trials.min(PILOT), TOLERATED / 10.0, task);
        let (longer, _) = settled.map_err(|cause| run::failure(experiment, cell, cause))?;
        // What was sampled with that limit may be too big to solve with it.
        match (longer.lengthened > 0).then(|| weigh_from(scope, &longer, task)) {
            Some(Err(error)) if error.is_bad_input() => {}
            Some(weighed) => return weighed,
            None => {}
        }
    }
    weigh_from(scope, &as_written, task)
}

/// Every game starts from the limit of the cell `as_it_stands`, if its rules allow that.
fn weigh_from(scope: &Scope, as_it_stands: &AlteredCell, task: Task) -> Result<Weighed, Error> {
    let (experiment, metric): (_, &str) = (scope.experiment, &scope.metric);
    let (cell, place) = (as_it_stands.index, experiment.place(as_it_stands.index));
    let failed = |failure| run::failure(experiment, cell, failure);
    let game = |changes: &[Override]| {
        let cells =
            [as_it_stands.with(changes), AlteredCell::new(experiment, cell, changes.into())];
        let (job, changed) = cells.into_iter().find_map(|cell| Some((cell.job().ok()?, cell)))?;
        let game =
            Recording::new(&*job.rules, Purpose::Sample, task.cancel()).ok()?.narrowed(&[metric]);
        (!game.entries.is_empty()).then(|| (game.fingerprint(), (changed, job)))
    };
    let no_value = || {
        let cause = text!("`{metric}` has no value{place}", metric, place);
        Code::NoAnswer
            .because(cause)
            .help(text!("weigh another metric, or another --cell"))
            .on_a_page(text!("weigh another result, or another case"))
    };
    let base = game(&[]);
    task.go_on().map_err(failed)?;
    let (unchanged, base) = base.ok_or_else(no_value)?;
    let (changes, mut warnings) = changed_games(scope, cell, unchanged, &game)?;

    task.go_on().map_err(failed)?;

    // A change that leaves the fingerprint alone can't matter, and two that share one are one.
    let mut distinct: IndexMap<_, _> =
        changes.iter().map(|(.., (print, job))| (*print, job)).collect();
    distinct.shift_remove(&unchanged);
    let engine = engine_for(experiment, cell, &base.1);
    let meter = DeltaMeter {
        base: &base,
        metric: &scope.metric,
        engine,
        task,
        unfinished: Mutex::default(),
    };
    let measured = meter.measure(&distinct.values().copied().collect::<Vec<_>>());
    let measured = measured.map_err(failed)?.ok_or_else(no_value)?;

    let mut worths = Vec::new();
    for (worth, (print, _)) in &changes {
        match distinct.get_index_of(print).map_or(Some(NO_EFFECT), |at| measured.deltas[at]) {
            Some(delta) => worths.push(Worth { delta, ..worth.clone() }),
            None => warnings.push(mistake!(
                NoAnswer,
                "not weighed{place}: `{factor}` {change} (too big to solve, or `{metric}` has no value)",
                place,
                factor = worth.factor(),
                change = worth.change.to_string(),
                metric
            )),
        }
    }
    if measured.is_capped {
        warnings.push(mistake!(
            Limit,
            "the cap of {trials} trials came before the precision{place}",
            "raise `trials`, or ask for a coarser `precision`",
            trials = base.1.plan.trials,
            place
        ));
    }
    let warnings = warnings.into_iter().map(Mistake::warning).collect();
    let shares = meter.unfinished.into_inner().unwrap_or_else(PoisonError::into_inner);
    let unfinished = limit::largest(shares);
    Ok(Weighed { base: measured.base, worths, trials: measured.trials, unfinished, warnings })
}

/// Each change that the spec allows with its game, and the factors that can't be changed alone.
fn changed_games<'a>(
    &Scope { experiment, only, .. }: &Scope,
    cell: usize,
    unchanged: u64,
    game: &(dyn Fn(&[Override]) -> Option<Printed<'a>> + Sync),
) -> Result<(Vec<Changed<'a>>, Vec<Mistake>), Error> {
    let with = |change: &Override| game(from_ref(change));
    let values = |extra: &[Override]| -> Vec<_> {
        let settings = experiment.settings(cell, extra).into_iter();
        settings.map(|setting| (setting.path, setting.value)).collect()
    };
    let (factors, settings) = (factors::find(experiment, cell, only), values(&[]));
    let games = in_parallel(factors.len(), |at| {
        let WeighedKey { restated, changes, .. } = &factors[at];
        // A key inside a preset's tactics or `one_of` can't be changed alone.
        // Reading is quicker than recording, and nearly always settles it.
        let is_alone = values(from_ref(restated)) == settings
            || with(restated).is_some_and(|(print, _)| print == unchanged);
        let games = || changes.iter().map(|(_, keys)| with(keys)).collect::<Vec<_>>();
        Ok::<_, Error>(is_alone.then(games))
    })?;
    let (mut allowed, mut left_out) = (Vec::new(), Vec::new());
    for (WeighedKey { path, changes, .. }, games) in factors.into_iter().zip(games) {
        let Some(games) = games else {
            left_out.push(mistake!(
                NoAnswer,
                "not weighed{place}: `{path}`, which is part of a preset's value; write that value out in the spec",
                place = experiment.place(cell),
                path
            ));
            continue;
        };
        for ((change, keys), game) in changes.into_iter().zip(games) {
            let worth = Worth { path: path.clone(), change, keys, delta: NO_EFFECT };
            allowed.extend(game.map(|game| (worth, game)));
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
