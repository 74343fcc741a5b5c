//! One trial, played so that a game master can check it against the book.

use super::limit::{AlteredCell, TOLERATED};
use super::{Error, run, smart};
use crate::engine::{Job, Monitor, Story, Task, Tracer};
use crate::formula::{Condition, Quoted};
use crate::spec::{Experiment, Override, SpecError, limits};
use crate::stats::{Ending, Evidence};
use crate::text::{mistake, text};

/// The most trials that are played to find how long the cell needs.
const PILOT: u64 = 1 << 14;

/// Which trial to tell.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub cell: usize,
    /// From 1. With an `ending`, the first to look at.
    pub trial: u64,
    /// A condition on its metrics.
    pub ending: Option<&'a str>,
}

pub struct Trace {
    pub cell: usize,
    /// From 1.
    pub trial: u64,
    pub seed: u64,
    /// What smart groups follow.
    pub lists: Vec<Override>,
    pub story: Story,
    /// If time ran out in it: the share of the trials in which that happens.
    pub unfinished: Option<Evidence>,
}

pub fn trace(experiment: &Experiment, wanted: Wanted, monitor: &Monitor) -> Result<Trace, Error> {
    Ok(run::each(experiment, 1, monitor, |_, task| tell(experiment, wanted, task))?.remove(0))
}

fn is_unfinished(story: &Story) -> bool {
    story.metrics.iter().any(|(name, value)| name.ending() == Some(Ending::Open) && *value > 0.0)
}

fn tell(experiment: &Experiment, wanted: Wanted, task: Task) -> Result<Trace, Error> {
    let cell = wanted.cell;
    let failed = |failure| run::failure(experiment, cell, failure);
    let (mut job, mut lists) = (experiment.cell(cell), Vec::new());
    if job.rules.is_smart() {
        lists = smart::lists(experiment, cell, &[], task).map_err(failed)?;
        job = smart::job(experiment, cell, &lists).map_err(failed)?;
    }
    let (seed, first) = (job.plan.seed, wanted.trial - 1);
    let begin = |job: &Job| {
        let tracer = Tracer::new(&*job.rules, task.part(0.0)).map_err(failed)?;
        Ok::<_, Error>((tracer.tell(seed, first).map_err(failed)?, tracer))
    };
    let ((mut story, mut tracer), mut share) = (begin(&job)?, None);
    if is_unfinished(&story) || wanted.ending.is_some() {
        let altered = AlteredCell::new(experiment, cell, lists.clone());
        let settled = altered.settled(job.plan.trials.min(PILOT), TOLERATED, task);
        let (settled, unfinished) = settled.map_err(failed)?;
        if settled.lengthened > 0 {
            (story, tracer) = begin(&settled.job()?)?;
        }
        share = unfinished;
    }
    let traced = |trial, story| {
        let unfinished = share.filter(|_| is_unfinished(&story));
        Trace { cell, trial, seed, lists, story, unfinished }
    };
    let Some(text) = wanted.ending else { return Ok(traced(wanted.trial, story)) };

    let names: Vec<_> =
        story.metrics.iter().enumerate().map(|(at, (name, _))| (name, at)).collect();
    let ending = Condition::parse(text, &names, Quoted::Refused, experiment.syntax().spelling)
        .map_err(|placed| SpecError::in_flag("--where", text, placed))?;
    let is_last = |story: &Story| task.go_on().is_err() || ending.holds(&|&at| story.metrics[at].1);
    let searched = job.plan.trials.min(limits::TRACE_SEARCH);
    let found = tracer.find(seed, first..first + searched, is_last).map_err(failed)?;
    task.go_on().map_err(failed)?;
    let trial = found.ok_or_else(|| {
        Error::fault(mistake!(NoAnswer, "none of {searched} trials ended with `{text}`", "it is rare or impossible here; try another --cell, or look further with --trial {trial}", searched, text, trial = wanted.trial + searched).on_a_page(text!("it is rare or impossible here; try another case, or a later trial")))
    })?;
    Ok(traced(trial + 1, tracer.tell(seed, trial).map_err(failed)?))
}
