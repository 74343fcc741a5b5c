//! A line of progress, drawn only on a terminal and only for long work.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::console;
use crate::engine::Monitor;
use crate::program::Cancel;
use crate::spec::{Experiment, LoadedSpec, Options, Rated, SpecError};
use crate::text::{Text, mistake, text};
use crate::{games, report};

const STEPS: u64 = 1 << 40;
/// Work that is over sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(300);
const FRAME: Duration = Duration::from_millis(100);

/// Does `work` under a monitor whose progress is drawn.
pub fn shown<T>(label: Text, quiet: bool, cancel: Cancel, work: impl FnOnce(&Monitor) -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    let label = &label.say(console::language());
    follow(label, quiet, cancel, &mut |monitor| result = work.take().map(|work| work(monitor)));
    result.expect("the work is done once")
}

/// The same for an experiment's work, which only Ctrl-C stops.
pub fn working<T>(experiment: &Experiment, quiet: bool, work: impl FnOnce(&Monitor) -> T) -> T {
    shown(Text::verbatim(&experiment.stem), quiet, Cancel::default(), work)
}

/// The experiment, once each of its cells has been checked. The terminal takes up its language.
pub fn checking(
    loaded: LoadedSpec,
    options: &Options,
    quiet: bool,
) -> Result<Experiment, SpecError> {
    console::speak(loaded.language(options));
    let label = text!("{stem}: checking", stem = loaded.stem);
    shown(label, quiet, Cancel::default(), |monitor| {
        Experiment::followed(loaded, games::ALL, options, monitor)
    })
}

/// What a spec asks for: its own experiment unless it has no opponents, and then its rating if it
/// has a `[rating]`.
pub fn studies(
    loaded: LoadedSpec,
    options: &Options,
    quiet: bool,
) -> Result<Vec<Experiment>, SpecError> {
    let as_rated = |rated| Options { rated, ..options.clone() };
    let first = checking(loaded.clone(), &as_rated(Rated::IfUnopposed), quiet)?;
    let second =
        first.is_rated_besides().then(|| checking(loaded, &as_rated(Rated::Besides), quiet));
    let second = second.and_then(|rating| rating.map_err(|error| warn_unrated(&error)).ok());
    Ok([first].into_iter().chain(second).collect())
}

/// A spec that can be played is not at fault because it can't be rated too.
pub fn warn_unrated(error: &SpecError) {
    let cause = error.first_cause();
    let mistake = mistake!(
        NoAnswer,
        "the spec's [rating] is left out: {cause}",
        "`oddsmith rate` says more",
        cause
    );
    console::warn_all(&[mistake.warning()]);
}

/// A thread of its own draws the line, since work can go a long time without a word.
fn follow(label: &str, quiet: bool, cancel: Cancel, work: &mut dyn FnMut(&Monitor)) {
    let done = &AtomicU64::new(0);
    let note = |share| _ = done.fetch_max((share * STEPS as f64) as u64, Ordering::Relaxed);
    thread::scope(|scope| {
        let (_going, ended) = mpsc::channel();
        if !quiet && !ProgressDrawTarget::stderr().is_hidden() {
            // With no thread to be had, the work goes on unseen.
            drop(thread::Builder::new().spawn_scoped(scope, move || draw(label, done, &ended)));
        }
        work(&Monitor::new(cancel, &note));
    });
}

fn draw(label: &str, done: &AtomicU64, ended: &Receiver<()>) {
    let (started, bar) =
        (Instant::now(), ProgressBar::new(STEPS).with_prefix(report::plain(label)));
    let mut wait = DELAY;
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let (steps, spent) = (done.load(Ordering::Relaxed), started.elapsed().as_secs_f64());
        let left = Duration::try_from_secs_f64(spent * (STEPS as f64 / steps as f64 - 1.0));
        let (template, time) = match left {
            Ok(left) => (
                "{prefix} {wide_bar} {percent:>3}%  {msg}",
                Text::glossed(
                    format_args!("{} left", HumanDuration(left)),
                    text!("{time} left", time = FormattedDuration(left).to_string()),
                ),
            ),
            Err(_) => ("{prefix}  {msg}", text!("{spent} s", spent = format!("{spent:.1}"))),
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_position(steps);
        bar.set_message(time.say(console::language()));
        wait = FRAME;
    }
    bar.finish_and_clear();
}
