//! Plays a cell with lists in the place of `smart`, on dice that no published number uses.

use std::sync::{Mutex, MutexGuard, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::given::{self, GivenList};
use super::list::{List, ListEntry};
use super::merge;
use crate::engine::{Engine, Failure, Job, RunPlan, Sampler, Task, in_parallel};
use crate::program::{MergedList, Purpose, Recording};
use crate::spec::repertoire::{Repertoire, Seeks};
use crate::spec::tree::SpecNode;
use crate::spec::{Experiment, Override};
use crate::stats::{Evidence, Metric, Name, Rank};
use crate::study::gauge::{DiceFor, DiceSet, Gauge};
use crate::study::limit::{AlteredCell, TOLERATED, unless_refused};
use crate::text::{SourceSpan, text};

/// The trials that a list has played after each look, at full effort.
const LOOKS: [u64; 4] = [1 << 12, 1 << 14, 1 << 16, 1 << 18];
pub const LAST_LOOK: usize = LOOKS.len() - 1;

/// A run of fewer trials than this, or a trial of more nodes in all, gets a shorter search.
const FULL_TRIALS: f64 = 100_000.0;
const FULL_NODES: f64 = 20_000.0;
const LEAST_EFFORT: f64 = 1.0 / 16.0;

/// A list for each group of one side that has a repertoire.
pub type Lists = Vec<List>;

/// Those of the side that seeks more, and those of the other.
pub type Pairing = [Lists; 2];

type Tallies = FxHashMap<(Pairing, DiceFor), Vec<u64>>;

pub struct Playtest<'a> {
    experiment: &'a Experiment,
    cell: AlteredCell<'a>,
    /// The same with the next round limit, if it has one. Many lists would be played again with that.
    roomy: AlteredCell<'a>,
    /// Its lists can be merged, and take long enough to prepare for that to pay.
    merges: bool,
    /// In the order of a [`Pairing`].
    pub sides: [Vec<Repertoire>; 2],
    /// The lists that the groups have without a search, and whether each may keep its own.
    pub given: Pairing,
    pub may_stay_plain: [Vec<bool>; 2],
    objective: Name,
    /// The share of the usual lists that are tried, and of the usual trials that each plays.
    pub breadth: f64,
    depth: f64,
    /// How often the objective had come up after each look.
    tallies: Mutex<Tallies>,
    pub task: Task<'a>,
}

/// A pairing that is compiled once it has to be played. One that the spec refuses never is.
pub struct Contender<'a> {
    pairing: Pairing,
    dice: DiceFor,
    gauge: OnceLock<Result<Option<Gauge<'a>>, Failure>>,
}

impl Contender<'_> {
    pub fn new(pairing: Pairing, dice: DiceFor) -> Self {
        Self { pairing, dice, gauge: OnceLock::new() }
    }
}

/// The default action for every group.
pub fn first_lists(repertoires: &[Repertoire]) -> Lists {
    vec![List::always(ListEntry::of(0)); repertoires.len()]
}

/// `ours` on `side`, against `other`.
pub fn pairing(side: usize, ours: &Lists, other: &Lists) -> Pairing {
    let mut pairing = [ours.clone(), other.clone()];
    pairing.rotate_left(side);
    pairing
}

impl<'a> Playtest<'a> {
    pub fn new(
        experiment: &'a Experiment,
        cell: usize,
        extra: &[Override],
        task: Task<'a>,
    ) -> Result<Self, Failure> {
        let (mut all, syntax) = (experiment.repertoires(cell, extra), experiment.syntax());
        let cell = AlteredCell::new(experiment, cell, extra.to_vec());
        let plain = |repertoire: &Repertoire| List::default().changes(repertoire, syntax);
        for repertoire in &mut all {
            // A variant may have taken away what the list that it replaces needs.
            if cell.with(&plain(repertoire)).job().is_err() {
                repertoire.plain[0].1 = SpecNode::list([], SourceSpan::COMPUTED);
            }
        }
        let plain = cell.with(&all.iter().flat_map(plain).collect::<Vec<_>>());
        let Job { rules, plan } =
            plain.job().map_err(|_| Failure::Fault(text!("plain tactics were refused")))?;
        let roomy = if plain.longer().job().is_ok() { cell.longer() } else { cell.clone() };
        let game = Recording::new(&*rules, Purpose::Sample, task.cancel())?;
        let mut names = game.entries.iter().map(|entry| &entry.name);
        let objective = names.find(|name| name.rank() == Rank::Objective).cloned();
        let objective = objective.expect("a recording has an objective");
        let step = game.narrowed(&[&objective]).flattened(task.cancel())?.step;
        let nodes = step.map_or(0, |step| step.nodes.len()) as f64 * all[0].steps as f64;
        let [asked, afforded] =
            [plan.trials as f64 / FULL_TRIALS, FULL_NODES / nodes].map(|share| share.min(1.0));
        let (more, less) = all.into_iter().partition(|repertoire| repertoire.seeks == Seeks::More);
        let mut sides: [Vec<Repertoire>; 2] = [more, less];
        let given: [Vec<GivenList>; 2] = sides.each_mut().map(|side| {
            side.iter_mut().map(|repertoire| given::adopt(repertoire, syntax)).collect()
        });
        Ok(Self {
            experiment,
            cell,
            roomy,
            merges: nodes <= FULL_NODES && rules.with_merged_lists(&[]).is_some(),
            sides,
            may_stay_plain: given
                .each_ref()
                .map(|side| side.iter().map(|own| own.may_stay).collect()),
            given: given.map(|side| side.into_iter().map(|own| own.list).collect()),
            objective,
            breadth: (asked * afforded).sqrt().max(LEAST_EFFORT),
            // A crowd's tactics cost far more than its plain play, and their gains are large.
            depth: (asked.sqrt() * afforded).max(LEAST_EFFORT),
            tallies: Mutex::default(),
            task: task.part(0.0),
        })
    }

    /// Both sides are searched.
    pub fn is_contested(&self) -> bool {
        self.sides.iter().all(|repertoires| !repertoires.is_empty())
    }

    pub fn plain(&self, side: usize) -> Lists {
        vec![List::default(); self.sides[side].len()]
    }

    pub fn changes(&self, pairing: &Pairing) -> Vec<Override> {
        let lists = pairing.iter().flatten().zip(self.sides.iter().flatten());
        let syntax = self.experiment.syntax();
        lists.flat_map(|(list, repertoire)| list.changes(repertoire, syntax)).collect()
    }

    /// Those that a list has played after this look.
    pub fn trials(&self, look: usize) -> u64 {
        ((LOOKS[look] as f64 * self.depth) as u64).max((LOOKS[0] / 4) << look)
    }

    /// The objective's chance after this look. None if the lists can't be played.
    pub fn chance(&self, contender: &Contender<'a>, look: usize) -> Result<Option<f64>, Failure> {
        let key = (contender.pairing.clone(), contender.dice);
        let mut hits = self.tallies().get(&key).cloned().unwrap_or_default();
        for next in hits.len()..=look {
            let (before, played) =
                hits.last().map_or((0, 0), |&so_far| (so_far, self.trials(next - 1)));
            let compiled = contender.gauge.get_or_init(|| self.compile(&contender.pairing));
            let Some(gauge) = compiled.as_ref().map_err(Failure::clone)? else { return Ok(None) };
            let dice = contender.dice.set(next as u64);
            let seen = self.play(gauge, dice, self.trials(next) - played)?;
            let Evidence::Proportion { hits: more, .. } = seen else { return Ok(None) };
            hits.push(before + more);
            self.tallies().insert(key.clone(), hits.clone());
        }
        Ok(Some(hits[look] as f64 / self.trials(look) as f64))
    }

    /// Takes the first look at those of `contenders` that can share programs.
    pub fn screen(&self, contenders: &[&Contender]) -> Result<(), Failure> {
        let Some(dice) = contenders.first().filter(|_| self.merges).map(|first| first.dice) else {
            return Ok(());
        };
        let is_new = |pairing: &Pairing| !self.tallies().contains_key(&(pairing.clone(), dice));
        let pairings = contenders.iter().map(|contender| contender.pairing.clone());
        let batches = merge::batches(pairings.unique().filter(is_new).collect());
        in_parallel(batches.len(), |at| self.screen_batch(&batches[at], dice)).map(drop)
    }

    /// It leaves out the lists that need a longer limit, and all of them if the merger is refused.
    fn screen_batch(&self, batch: &[Pairing], dice: DiceFor) -> Result<(), Failure> {
        let Some((sampler, seed)) = self.compile_merged(batch)? else { return Ok(()) };
        for (nth, pairing) in (0..).zip(batch) {
            let seen = dice.set(0).play(&sampler, &[nth], seed, self.trials(0), self.task)?;
            let is_cut_short = seen.unfinished().is_some_and(|open| open.value() > TOLERATED);
            if let Evidence::Proportion { hits, .. } = seen.objective().evidence
                && !(is_cut_short && self.roomy.lengthened > 0)
            {
                self.tallies().insert((pairing.clone(), dice), vec![hits]);
            }
        }
        Ok(())
    }

    fn tallies(&self) -> MutexGuard<'_, Tallies> {
        self.tallies.lock().expect("keeping a tally doesn't panic")
    }

    /// The same as [`Self::chance`] on dice that had no part in choosing any list. Each `nth` has its own.
    pub fn measure(&self, pairing: &Pairing, nth: usize) -> Result<Option<Evidence>, Failure> {
        let (dice, trials) = (DiceFor::Measuring.set(nth as u64), 4 * self.trials(LAST_LOOK));
        self.compile(pairing)?.map(|gauge| self.play(&gauge, dice, trials)).transpose()
    }

    /// Every metric, with nobody smart.
    pub fn plain_metrics(&self) -> Result<Vec<Metric>, Failure> {
        let cell = self.cell.with(&self.changes(&[self.plain(0), self.plain(1)]));
        let Job { rules, plan } = cell.job().expect("it was read as the search began");
        let trials = 4 * self.trials(LAST_LOOK);
        let plan = RunPlan { engine: Engine::Sample, trials, precision: None, ..plan };
        Ok(cell.play(&Job { rules, plan }, self.task)?.outcome.metrics)
    }

    fn play(&self, gauge: &Gauge, dice: DiceSet, trials: u64) -> Result<Evidence, Failure> {
        Ok(gauge.measure(dice, trials, self.task)?.objective().evidence)
    }

    fn compile(&self, pairing: &Pairing) -> Result<Option<Gauge<'a>>, Failure> {
        let cell = self.roomy.with(&self.changes(pairing));
        let Ok(mut job) = cell.job() else { return Ok(None) };
        // Most lists get no further.
        job.plan.trials = self.trials(0);
        // In a crowd, a tactic that reaches everyone can make too long a step.
        let gauge = Gauge::new(cell, &job, std::slice::from_ref(&self.objective), self.task);
        unless_refused(gauge.map(Some))
    }

    /// With the seed. Its parameter is a place in the `batch`.
    fn compile_merged(&self, batch: &[Pairing]) -> Result<Option<(Sampler, u64)>, Failure> {
        let (mut pairing, mut lists) = (Pairing::default(), Vec::new());
        for (side, repertoires) in self.sides.iter().enumerate() {
            for (at, repertoire) in repertoires.iter().enumerate() {
                let (list, entries) =
                    merge::merged(&batch.iter().map(|it| &it[side][at]).collect_vec());
                pairing[side].push(list);
                lists.push(MergedList { group: &repertoire.path[1], entries });
            }
        }
        let Ok(job) = self.roomy.with(&self.changes(&pairing)).job() else { return Ok(None) };
        let Some(rules) = job.rules.with_merged_lists(&lists) else { return Ok(None) };
        let sampler = Sampler::for_metrics(&*rules, &[&self.objective], self.trials(0), self.task);
        unless_refused(sampler.map(|sampler| Some((sampler, job.plan.seed))))
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/merged_lists.rs"]
mod tests;
