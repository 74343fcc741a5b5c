//! A spec's answer: previews from a few trials, and then the very run that `oddsmith run` makes.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::request::Visit;
use crate::engine::{Engine, Job, Monitor};
use crate::program::Cancel;
use crate::report::{self, Report, Words};
use crate::spec::{Axis, Document, Experiment, Options, RUN_KEYS, Rated};
use crate::study::results::Results;
use crate::study::{Error, run, smart};

/// The first preview's trials: in all cells together, and the least and the most in one.
const FIRST_TRIALS: (u64, u64, u64) = (64_000, 256, 2048);
/// Each preview has this many times the trials of the last, and so a quarter of its error.
const SHARPER: u64 = 16;
/// A solver that needs longer than this gets sampled previews.
const PATIENCE: Duration = Duration::from_millis(50);
/// The cells that are looked at to learn how a spec is run.
const LOOKED_AT: usize = 32;

impl Visit<'_> {
    pub fn answer(&self, text: &str, pinned: Option<&str>) -> Result<(), Error> {
        let document = self.document(text);
        let options = Options { rated: Rated::IfUnopposed, ..self.options(&document) };
        let experiment = self.load(&document, &options)?;
        self.reply.send("axes", json!({ "axes": axes(&experiment) }));
        if experiment.bestiary.is_some() {
            return self.rate("answer", &experiment);
        }
        let pinned = pinned.map(|resolved| self.pinned(resolved)).transpose()?;
        let pinned = pinned.as_deref();

        let jobs = some_jobs(&experiment);
        let is_solved = jobs.iter().any(|job| job.plan.engine != Engine::Sample);
        // An untitled spec takes its title from its file.
        let mut known = self
            .studio
            .shelf
            .answer(&experiment.resolved)
            .filter(|own| own.title == experiment.title());
        if known.is_none() && is_solved && !jobs.iter().any(is_searched) {
            known = if_quick(&experiment).map(Arc::new);
        }
        let results = match known {
            Some(results) => results,
            None => {
                let previews = preview_trials(&experiment, &jobs);
                let previews =
                    if is_solved { &previews[..previews.len().min(2)] } else { &previews };
                previews
                    .iter()
                    .try_for_each(|&trials| self.preview(&document, &options, trials, pinned))?;
                self.play(&experiment)?
            }
        };
        self.studio.shelf.keep_answer(&results);
        let screen = self.blank().of(answer(&experiment, &results, pinned), true);
        self.show("answer", screen, json!({ "resolved": results.spec }))
    }

    /// If sampling fails where solving might not, the run itself has the last word.
    fn preview(
        &self,
        document: &Document,
        options: &Options,
        trials: u64,
        pinned: Option<&Results>,
    ) -> Result<(), Error> {
        let experiment =
            self.load(document, &options.clone().engine(Engine::Sample).trials(trials));
        let Ok(experiment) = experiment else { return Ok(()) };
        let Ok(results) = run::run(&experiment, &self.reply.silent()) else {
            return Ok(());
        };
        self.show(
            "preview",
            self.blank().of(answer(&experiment, &Arc::new(results), pinned), false),
            json!({ "trials": trials }),
        )
    }

    fn play(&self, experiment: &Experiment) -> Result<Arc<Results>, Error> {
        let mut results = self.reply.followed(|monitor| run::run(experiment, monitor))?;
        if !results.best_play.is_empty() {
            self.reply
                .followed(|monitor| smart::sum_up_best_play(experiment, &mut results, monitor))?;
        }
        Ok(Arc::new(results))
    }

    fn pinned(&self, resolved: &str) -> Result<Arc<Results>, Error> {
        if let Some(results) = self.studio.shelf.answer(resolved) {
            return Ok(results);
        }
        let document = self.document(resolved);
        let options = Options { flags: Vec::new(), ..self.options(&document) };
        self.play(&self.load(&document, &options)?)
            .inspect(|own| self.studio.shelf.keep_answer(own))
    }
}

fn answer(experiment: &Experiment, results: &Arc<Results>, pinned: Option<&Results>) -> Report {
    match pinned {
        Some(pinned) => report::against_pinned(experiment, results, pinned),
        None => report::run(experiment, results),
    }
}

/// For the page to choose one cell by.
fn axes(experiment: &Experiment) -> Value {
    let words = Words::labelled(experiment);
    let axis = |axis: &Axis| {
        let value =
            |at: usize| json!({ "value": axis.values[at].label, "label": words.value(axis, at) });
        let options: Value = (0..axis.values.len()).map(value).collect();
        json!({ "path": axis.path, "label": words.path(&axis.path), "options": options })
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
        || experiment.axes.iter().any(|own| RUN_KEYS.contains(&&*own.path))
    {
        return Vec::new();
    }
    let ((all, least, most), cells) = (FIRST_TRIALS, experiment.cells() as u64);
    let last = jobs.iter().map(|job| job.plan.most_trials()).min().unwrap_or(0);
    let ladder =
        std::iter::successors(Some((all / cells).clamp(least, most)), |own| Some(own * SHARPER));
    ladder.take_while(|trials| trials * 4 <= last).collect()
}

/// The run, unless it takes longer than [`PATIENCE`] or fails.
fn if_quick(experiment: &Experiment) -> Option<Results> {
    let cancel = Cancel::default();
    thread::scope(|scope| {
        let ((_going, ended), timer) = (mpsc::channel::<()>(), cancel.clone());
        scope.spawn(move || {
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                timer.request();
            }
        });
        let results = run::run(experiment, &Monitor::new(cancel.clone(), &|_| ())).ok();
        results.filter(|own| own.best_play.is_empty())
    })
}
