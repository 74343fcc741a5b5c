//! A spec's answer: previews from a few trials, and then the very run that `oddsmith run` makes.

use std::sync::Arc;

use super::messages::{AxisChoice, LabelledValue, Reply, Shown, ShownStage};
use super::session::{Exchange, drawn};
use crate::engine::{Engine, Job, Monitor};
use crate::report::{self, Words};
use crate::spec::{Axis, Experiment, Options, RUN_KEYS, Rated};
use crate::study::results::RunResults;
use crate::study::{Error, run, smart};

/// The first preview's trials: in all cells together, and the least and the most in one.
const FIRST_TRIALS: (u64, u64, u64) = (64_000, 256, 2048);
/// Each preview has this many times the trials of the last, and so a quarter of its error.
const SHARPER: u64 = 16;
/// The cells that are looked at to learn how a spec is run.
const LOOKED_AT: usize = 32;

impl Exchange<'_> {
    pub fn answer(&self, pinned: Option<&str>) -> Result<Shown, Error> {
        let (spec, recent) = (self.spec(&self.request.text), &self.session.recent);
        let options = Options { rated: Rated::IfUnopposed, ..self.options(&spec) };
        let experiment = self.load(&spec, &options)?;
        self.client.send(Reply::Axes { axes: axes(&experiment) });
        if experiment.bestiary.is_some() {
            return self.finish("answer", self.rate(&experiment)?, None);
        }
        let pinned = pinned.map(|resolved| self.pinned(resolved)).transpose()?;
        let report = |experiment: &Experiment, results: &Arc<RunResults>| match &pinned {
            Some(pinned) => report::against_pinned(experiment, results, pinned),
            None => report::run(experiment, results),
        };

        let jobs = some_jobs(&experiment);
        let is_solved = jobs.iter().any(|job| job.plan.engine != Engine::Sample);
        // An untitled spec takes its title from its file.
        let mut known =
            recent.answer(&experiment.resolved).filter(|kept| kept.title == experiment.title());
        if known.is_none() && is_solved && !jobs.iter().any(is_searched) {
            self.client.try_briefly(&mut |cancel| {
                let results = run::run(&experiment, &Monitor::new(cancel, &|_| ())).ok();
                known = results.filter(|results| results.best_play.is_empty()).map(Arc::new);
            });
        }
        let previews = match known {
            Some(_) => 0,
            None if is_solved => 2,
            None => usize::MAX,
        };
        for trials in preview_trials(&experiment, &jobs).into_iter().take(previews) {
            // If sampling fails where solving might not, the run itself has the last word.
            let options = options.clone().engine(Engine::Sample).trials(trials);
            let Ok(sampled) = self.load(&spec, &options) else { continue };
            let Ok(results) = run::run(&sampled, &self.silent()) else { continue };
            let screen = drawn(report(&sampled, &Arc::new(results)).preview(self.width()))?;
            self.client
                .send(Reply::Screen(Shown { screen, stage: ShownStage::Preview { trials } }));
        }
        let results = known.map_or_else(|| self.play(&experiment), Ok)?;
        recent.keep_answer(&results);
        self.finish("answer", report(&experiment, &results), Some(results.spec.clone()))
    }

    fn play(&self, experiment: &Experiment) -> Result<Arc<RunResults>, Error> {
        let mut results = self.followed(|monitor| run::run(experiment, monitor))?;
        if !results.best_play.is_empty() {
            self.followed(|monitor| smart::sum_up_best_play(experiment, &mut results, monitor))?;
        }
        Ok(Arc::new(results))
    }

    fn pinned(&self, resolved: &str) -> Result<Arc<RunResults>, Error> {
        let recent = &self.session.recent;
        if let Some(results) = recent.answer(resolved) {
            return Ok(results);
        }
        let spec = self.spec(resolved);
        let options = Options { flags: Vec::new(), ..self.options(&spec) };
        self.play(&self.load(&spec, &options)?).inspect(|results| recent.keep_answer(results))
    }
}

/// For the page to choose one cell by.
fn axes(experiment: &Experiment) -> Vec<AxisChoice> {
    let words = Words::labelled(experiment);
    let axis = |axis: &Axis| {
        let value = |at: usize| LabelledValue {
            value: axis.values[at].label.clone(),
            label: words.value(axis, at),
        };
        let options = (0..axis.values.len()).map(value).collect();
        AxisChoice { path: axis.path.clone(), label: words.path(&axis.path), options }
    };
    experiment.axes.iter().map(axis).collect()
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

fn preview_trials(experiment: &Experiment, jobs: &[Job]) -> Vec<u64> {
    if jobs.iter().any(is_searched)
        || experiment.axes.iter().any(|axis| RUN_KEYS.contains(&&*axis.path))
    {
        return Vec::new();
    }
    let ((all, least, most), cells) = (FIRST_TRIALS, experiment.cells() as u64);
    let last = jobs.iter().map(|job| job.plan.most_trials()).min().unwrap_or(0);
    let first = (all / cells).clamp(least, most);
    let ladder = std::iter::successors(Some(first), |trials| Some(trials * SHARPER));
    ladder.take_while(|trials| trials * 4 <= last).collect()
}
