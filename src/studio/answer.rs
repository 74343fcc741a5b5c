//! A spec's answer: previews from a few trials, and then the very run that `oddsmith run` makes.

use std::sync::Arc;

use super::messages::{AxisChoice, LabelledValue, Reply, Shown, ShownStage};
use super::session::Exchange;
use super::studies::drawn;
use crate::engine::{Engine, Job, Monitor};
use crate::report::{self, Report, Words};
use crate::spec::tree::Table;
use crate::spec::{Axis, Experiment, LoadedSpec, Options, RUN_KEYS, VARIANT};
use crate::study::results::RunResults;
use crate::study::{Error, run, smart};

/// The first preview's trials: in all cells together, and the least and the most in one.
const FIRST_TRIALS: (u64, u64, u64) = (64_000, 256, 2048);
/// Each preview has this many times the trials of the last, and so a quarter of its error.
const SHARPER: u64 = 16;
/// The cells that are looked at to learn how a spec is run.
const LOOKED_AT: usize = 32;

impl Exchange<'_> {
    /// `experiment` is `spec`, loaded with `options`.
    pub fn answer(
        &self,
        spec: &LoadedSpec,
        options: &Options,
        experiment: &Experiment,
    ) -> Result<Report, Error> {
        let jobs = some_jobs(experiment);
        let is_solved = jobs.iter().any(|job| job.plan.engine != Engine::Sample);
        let mut solved = None;
        if is_solved
            && !jobs.iter().any(is_searched)
            && let Some(cancel) = self.client.impatient()
        {
            let results = run::run(experiment, &Monitor::new(cancel, &|_| ())).ok();
            solved = results.filter(|results| results.best_play.is_empty());
        }
        let previews = match solved {
            Some(_) => 0,
            None if is_solved => 2,
            None => usize::MAX,
        };
        let ladder = preview_trials(experiment, &jobs, self.client.crew_size() as u64);
        for trials in ladder.into_iter().take(previews).skip(self.client.first_preview()) {
            self.go_on()?;
            // If sampling fails where solving might not, the run itself has the last word.
            let brief = options.clone().engine(Engine::Sample).trials(trials);
            let Ok(sampled) = self.load(spec, &brief) else { continue };
            let Ok(results) = run::run(&sampled, &self.silent()) else { continue };
            let screen = drawn(report::run(&sampled, &Arc::new(results)).preview(self.width()))?;
            self.client
                .send(Reply::Screen(Shown { screen, stage: ShownStage::Preview { trials } }));
        }
        let results = solved.map_or_else(|| self.play(experiment), Ok)?;
        Ok(report::run(experiment, &Arc::new(results)))
    }

    pub fn run(&self, experiment: &Experiment) -> Result<RunResults, Error> {
        let run = |monitor: &Monitor| run::run(experiment, monitor);
        let jobs = some_jobs(experiment);
        let is_smart = jobs.iter().any(|job| job.rules.is_smart());
        match is_smart || jobs.iter().all(repays_help) {
            true => self.helped(is_smart, run),
            false => self.followed(run),
        }
    }

    fn play(&self, experiment: &Experiment) -> Result<RunResults, Error> {
        let mut results = self.run(experiment)?;
        if !results.best_play.is_empty() {
            self.followed(|monitor| smart::sum_up_best_play(experiment, &mut results, monitor))?;
        }
        Ok(results)
    }

    /// For the page to choose one cell by.
    pub fn axes(&self, experiment: &Experiment) -> Vec<AxisChoice> {
        let words =
            Words::new(self.language(), experiment.kind).with(&experiment.head.layout.labels);
        let axis = |axis: &Axis| {
            let value = |at: usize| LabelledValue {
                value: axis.values[at].label.clone(),
                label: words.value(axis, at),
            };
            let options: Vec<_> = (0..axis.values.len()).map(value).collect();
            let (chosen, middle) = match &*axis.path {
                VARIANT => (self.variant().map(str::to_owned), 0),
                path => (written(&experiment.written, path), (options.len() - 1) / 2),
            };
            let usual = options.iter().find(|option| Some(&option.value) == chosen.as_ref());
            let usual = usual.unwrap_or(&options[middle]).value.clone();
            AxisChoice { path: axis.path.clone(), label: words.path(&axis.path), options, usual }
        };
        experiment.axes.iter().map(axis).collect()
    }
}

/// What a swept key says apart from the sweep.
fn written(root: &Table, path: &str) -> Option<String> {
    let (tables, key) = path.rsplit_once('.').unwrap_or(("", path));
    let table = tables.split_terminator('.').try_fold(root, |table, name| table.table(name))?;
    Some(table.entry(key)?.node.label())
}

fn some_jobs(experiment: &Experiment) -> Vec<Job> {
    let cells = experiment.cells();
    let ends = (0..cells).filter(|cell| *cell < LOOKED_AT / 2 || cell + LOOKED_AT / 2 >= cells);
    ends.map(|cell| experiment.cell(cell)).collect()
}

/// Its search would be made anew for each preview, or sampling can't stand in for it.
fn is_searched(job: &Job) -> bool {
    job.rules.is_smart() || job.rules.without_best_play().is_some()
}

/// A brief cell is played sooner than it is sent, and many large solutions would not fit in a tab.
fn repays_help(job: &Job) -> bool {
    job.plan.engine != Engine::Exact && !job.plan.is_brief() && !is_searched(job)
}

fn preview_trials(experiment: &Experiment, jobs: &[Job], crew: u64) -> Vec<u64> {
    if jobs.iter().any(is_searched)
        || experiment.axes.iter().any(|axis| RUN_KEYS.contains(&&*axis.path))
    {
        return Vec::new();
    }
    let ((all, least, most), cells) = (FIRST_TRIALS, experiment.cells() as u64);
    let last = jobs.iter().map(|job| job.plan.most_trials()).min().unwrap_or(0);
    let first = (all / cells).clamp(least, most);
    let ladder = std::iter::successors(Some(first), |trials| Some(trials * SHARPER));
    ladder
        .take_while(|&trials| trials * 4 * if trials == first { 1 } else { crew } <= last)
        .collect()
}
