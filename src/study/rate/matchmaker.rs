//! Plays each cell's heroes against mixes of monsters.

use std::slice::from_ref;

use itertools::Itertools;

use crate::engine::crew::in_shares;
use crate::engine::{Failure, Job, Task, in_parallel};
use crate::spec::{Bestiary, Experiment};
use crate::stats::{Evidence, Name, Outcome};
use crate::study::gauge::{DiceFor, Gauge};
use crate::study::limit::AlteredCell;
use crate::study::{Error, run};
use crate::text::mistake;

/// How many of each monster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Mix(pub Vec<usize>);

impl Mix {
    fn of_one(monster: usize, monsters: usize) -> Self {
        Self((0..monsters).map(|other| usize::from(other == monster)).collect())
    }

    /// Each monster that is there, with its count.
    pub fn kinds(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }

    /// Such as `2 rat + 1 troll`, as a CSV file has it.
    pub fn spelled(&self, monsters: &[String]) -> String {
        self.kinds().map(|(monster, count)| format!("{count} {}", monsters[monster])).join(" + ")
    }

    pub fn size(&self) -> usize {
        self.0.iter().sum()
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct RatedFight {
    pub cell: usize,
    pub mix: Mix,
    pub played: Evidence,
    pub unfinished: Option<Evidence>,
}

impl RatedFight {
    pub fn chance(&self) -> f64 {
        self.played.value()
    }
}

pub struct Matchmaker<'a> {
    pub experiment: &'a Experiment,
    pub bestiary: &'a Bestiary,
    pub objective: Name,
    pub most: usize,
    /// For each cell and monster, whether a fight with that one names the group of another.
    names_others: Vec<Vec<bool>>,
    /// How many fights have been sampled. Each has dice of its own.
    sampled: u64,
    /// In the place of the spec's, while the points are fitted.
    pub seed: Option<u64>,
    task: Task<'a>,
}

impl<'a> Matchmaker<'a> {
    pub fn new(
        experiment: &'a Experiment,
        bestiary: &'a Bestiary,
        task: Task<'a>,
    ) -> Result<Self, Error> {
        for cell in 0..experiment.cells() {
            let rules = experiment.cell(cell).rules;
            if rules.without_best_play().is_some() || rules.is_smart() {
                let mistake = mistake!(
                    BadValue,
                    "`rate` plays too many fights to search for tactics in each",
                    "run one fight, and paste the list from its report's tactics.toml"
                );
                return Err(experiment.refusal(mistake).into());
            }
        }
        let outline = experiment.outline(0)?;
        let monsters = bestiary.monsters.len();
        let names_others = in_parallel(experiment.cells(), |cell| {
            let alone = |at| experiment.against(bestiary, &Mix::of_one(at, monsters).0, false);
            let each = (0..monsters).map(|at| experiment.cell_with(cell, &[alone(at)]).is_err());
            Ok::<_, Error>(each.collect())
        })?;
        Ok(Self {
            names_others,
            experiment,
            bestiary,
            objective: outline.metrics[outline.objective()].0.clone(),
            most: experiment.head.most_rated,
            sampled: 0,
            seed: None,
            task,
        })
    }

    /// Each monster alone, in numbers that double until the chance is under a half.
    pub fn ladders(&mut self, trials: u64, share: f64) -> Fought {
        let monsters = self.bestiary.monsters.len();
        let alone = |at: usize| Mix::of_one(at, monsters);
        let cells = 0..self.experiment.cells();
        let mut next: Vec<_> = cells.cartesian_product((0..monsters).map(alone)).collect();
        let mut fights = Vec::new();
        while !next.is_empty() {
            let played = self.play(next, trials, 0.0)?;
            let open =
                played.iter().filter(|fight| fight.chance() > 0.5 && fight.mix.size() < self.most);
            let doubled =
                |mix: &Mix| Mix(mix.0.iter().map(|count| (count * 2).min(self.most)).collect());
            next = open.map(|fight| (fight.cell, doubled(&fight.mix))).collect();
            fights.extend(played);
        }
        self.task.report(share);
        Ok(fights)
    }

    /// On dice that no other fight has. They are this `share` of all the work.
    pub fn play(&mut self, fights: Vec<(usize, Mix)>, trials: u64, share: f64) -> Fought {
        let first = self.sampled;
        self.sampled += fights.len() as u64;
        self.each(fights, share, &|nth, cell, job, task| {
            job.plan.trials = trials;
            let gauge = Gauge::new(cell, job, from_ref(&self.objective), task)?;
            gauge.measure(DiceFor::Rating.set(first + nth as u64), trials, task)
        })
    }

    /// With the spec's own engine, trials and precision.
    pub fn publish(&self, fights: Vec<(usize, Mix)>, share: f64) -> Fought {
        self.each(fights, share, &|_, cell, job, task| Ok(cell.play(job, task)?.outcome))
    }

    fn each(&self, fights: Vec<(usize, Mix)>, share: f64, play: Measuring) -> Fought {
        let task = self.task.part(share / fights.len().max(1) as f64);
        in_shares(fights.len(), |nth| {
            let (cell, mix) = fights[nth].clone();
            let names_others = mix.kinds().any(|(monster, _)| self.names_others[cell][monster]);
            let monsters = self.experiment.against(self.bestiary, &mix.0, names_others);
            let altered = AlteredCell::new(self.experiment, cell, vec![monsters]);
            let mut job = altered.job()?;
            job.plan.seed = self.seed.unwrap_or(job.plan.seed);
            let failed =
                |cause| run::failure_with(self.experiment, cell, &self.settings(&mix), cause);
            let outcome = play(nth, altered, &mut job, task).map_err(failed)?;
            let (played, unfinished) = (outcome.objective().evidence, outcome.unfinished());
            Ok(RatedFight { cell, mix, played, unfinished })
        })
    }

    fn settings(&self, mix: &Mix) -> String {
        let monsters = &self.bestiary.monsters;
        mix.kinds().map(|(monster, count)| format!("{count} × {}", monsters[monster])).join(", ")
    }
}

type Fought = Result<Vec<RatedFight>, Error>;
type Measuring<'p> =
    &'p (dyn Fn(usize, AlteredCell, &mut Job, Task) -> Result<Outcome, Failure> + Sync);
