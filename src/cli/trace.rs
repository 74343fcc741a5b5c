//! `oddsmith trace`: one trial, told so that a game master can check it against the book.

use super::args::Trace;
use super::{Status, console, progress};
use crate::engine::{self, Job, Monitor, Story, Tracer};
use crate::formula::{self, Quoted};
use crate::program::Cancel;
use crate::report::plain;
use crate::spec::{Document, Experiment, SpecError, limits};
use crate::study::{Error, run, smart};
use crate::text::Code;

pub fn trace(args: &Trace) -> Result<Status, Error> {
    let experiment = progress::checking(
        Document::load(&args.spec, crate::games::ALL),
        &args.changes.options(),
        false,
    )?;
    console::warn_all(&experiment.warnings);
    let cells = experiment.cells();
    let cell = experiment.numbered(args.cell)?;
    let (mut job, mut lists) = (experiment.cell(cell), Vec::new());
    if job.rules.is_smart() {
        let failed = |failure| run::failure(&experiment, cell, failure);
        lists = progress::shown(&experiment.stem, false, Cancel::default(), |monitor| {
            run::each(&experiment, 1, monitor, |_, task| {
                smart::lists(&experiment, cell, &[], task).map_err(failed)
            })
        })?
        .concat();
        job = smart::job(&experiment, cell, &lists).map_err(failed)?;
    }
    let (trial, story) = progress::shown(&experiment.stem, false, Cancel::default(), |_| {
        engine::with_threads(experiment.options.threads, || find(args, &experiment, cell, &job))
    })?;

    let mut lines = vec![experiment.title().to_owned()];
    if !experiment.axes.is_empty() {
        lines.push(format!("Cell {} of {cells}: {}", args.cell, experiment.describe(cell)));
    }
    if !lists.is_empty() {
        let language = experiment.head.heading.language;
        lines.push(language.pick("Smart tactics:", "Умная тактика:").to_owned());
        lines.extend(smart::as_keys(&lists).lines().map(|own| format!("  {own}")));
    }
    lines.extend([format!("Trial {trial}, seed {}", job.plan.seed), String::new()]);
    // The title, and names in the story, are a user's text.
    let text: String = lines.iter().chain(&story.lines).map(|line| plain(line) + "\n").collect();
    console::print(&text).map(|()| Status::Done)
}

/// The trial that was asked for, with its number from 1.
fn find(
    args: &Trace,
    experiment: &Experiment,
    cell: usize,
    job: &Job,
) -> Result<(u64, Story), Error> {
    let failed = |failure| run::failure(experiment, cell, failure);
    let tracer = Tracer::new(&*job.rules, Monitor::default().task(experiment.options.simd))
        .map_err(failed)?;
    let (seed, first) = (job.plan.seed, args.trial - 1);
    let story = tracer.tell(seed, first).map_err(failed)?;
    let Some(text) = &args.wanted else { return Ok((args.trial, story)) };

    let names: Vec<_> =
        story.metrics.iter().enumerate().map(|(at, (name, _))| (name, at)).collect();
    let wanted = formula::parse(text, &names, Quoted::Refused, experiment.syntax().spelling)
        .map_err(|slip| SpecError::in_flag("--where", text, slip))?;
    let is_wanted = |story: &Story| formula::holds(&wanted, &|&at| story.metrics[at].1);
    let searched = job.plan.trials.min(limits::TRACE_SEARCH);
    match tracer.find(seed, first..first + searched, is_wanted).map_err(failed)? {
        Some(trial) => Ok((trial + 1, tracer.tell(seed, trial).map_err(failed)?)),
        None => Err(Error::fault(
            Code::NoAnswer.because(format!("none of {searched} trials ended with `{text}`")).help(format!(
                "it is rare or impossible here; try another --cell, or look further with --trial {}",
                args.trial + searched
            )),
        )),
    }
}
