//! A spec's answer: previews from a few trials, and then the very run that `oddsmith run` makes.

use std::sync::Arc;

use super::messages::{AxisChoice, LabelledValue, Reply, Shown, ShownStage};
use super::session::{Exchange, drawn};
use crate::engine::{Engine, Job, Monitor};
use crate::report::{self, Report, Words};
use crate::spec::{Axis, Experiment, Options, RUN_KEYS, Rated};
use crate::study::diff::{self, Revision};
use crate::study::results::RunResults;
use crate::study::{Error, run, smart};
use crate::text::mistake;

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
            let report = self.compared(self.rate(&experiment)?, &experiment, pinned, None)?;
            return self.finish("answer", report, Some(experiment.resolved.clone()));
        }
        let report = |experiment: &Experiment, results: &Arc<RunResults>, preview| {
            self.compared(report::run(experiment, results), experiment, pinned, preview)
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
            let Ok(sampled) = self.load(&spec, &brief(options.clone(), trials)) else { continue };
            let Ok(results) = run::run(&sampled, &self.silent()) else { continue };
            let Ok(report) = report(&sampled, &Arc::new(results), Some(trials)) else { continue };
            let screen = drawn(report.preview(self.width()))?;
            self.client
                .send(Reply::Screen(Shown { screen, stage: ShownStage::Preview { trials } }));
        }
        let results = known.map_or_else(|| self.play(&experiment), Ok)?;
        recent.keep_answer(&results);
        self.finish("answer", report(&experiment, &results, None)?, Some(results.spec.clone()))
    }

    fn play(&self, experiment: &Experiment) -> Result<Arc<RunResults>, Error> {
        let mut results = self.followed(|monitor| run::run(experiment, monitor))?;
        if !results.best_play.is_empty() {
            self.followed(|monitor| smart::sum_up_best_play(experiment, &mut results, monitor))?;
        }
        Ok(Arc::new(results))
    }

    /// The pinned spec, whose claims wait for the end if this is a `preview`.
    fn pinned(&self, resolved: &str, preview: Option<u64>) -> Result<Experiment, Error> {
        let spec = self.spec(resolved);
        let options =
            Options { flags: Vec::new(), rated: Rated::IfUnopposed, ..self.options(&spec) };
        let mut pinned = self.load(&spec, &preview.into_iter().fold(options, brief))?;
        pinned.head.claims.retain(|_| preview.is_none());
        Ok(pinned)
    }

    /// `report`, led by what has changed since the `pinned` spec, if there is one. A `preview` has
    /// so many trials.
    fn compared(
        &self,
        report: Report,
        new: &Experiment,
        pinned: Option<&str>,
        preview: Option<u64>,
    ) -> Result<Report, Error> {
        let Some(pinned) = pinned else { return Ok(report) };
        let old = &self.pinned(pinned, preview)?;
        if old.bestiary.is_some() != new.bestiary.is_some() {
            let mistake = mistake!(
                BadValue,
                "one version is only rated and the other only played, so they can't be compared",
                "unpin the earlier answer"
            );
            return Err(mistake.into());
        }
        let replay = |monitor: &Monitor| diff::replay(Revision { old, new }, monitor);
        let replayed =
            if preview.is_some() { replay(&self.silent()) } else { self.followed(replay) }?;
        let level = diff::level(std::slice::from_ref(&replayed));
        Ok(report::against_pinned(report, &replayed.conclude(level, &self.silent())?))
    }
}

/// For a preview.
fn brief(options: Options, trials: u64) -> Options {
    options.engine(Engine::Sample).trials(trials)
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
