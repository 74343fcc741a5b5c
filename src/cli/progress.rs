//! A progress bar with the time left, drawn only on a terminal and only for a long run.

use std::fmt::Write;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::engine::Monitor;
use crate::program::Cancel;

const STEPS: u64 = 1 << 40;
/// A run that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// Does `work` under a monitor whose progress is drawn.
pub fn shown<T>(label: &str, quiet: bool, cancel: Cancel, work: impl FnOnce(&Monitor) -> T) -> T {
    let started = (!quiet).then(Instant::now);
    let line = ProgressLine { label: label.to_owned(), started, drawn: OnceLock::new() };
    work(&Monitor::new(cancel, &|share| line.show(share)))
}

struct ProgressLine {
    label: String,
    /// Nothing if it is never to be drawn.
    started: Option<Instant>,
    drawn: OnceLock<ProgressBar>,
}

impl ProgressLine {
    /// `share` of the work is done, from 0 to 1. Any thread may say so.
    fn show(&self, share: f64) {
        if let Some(started) = self.started.filter(|started| started.elapsed() > DELAY) {
            self.drawn
                .get_or_init(|| self.draw(started))
                .set_position((share * STEPS as f64) as u64);
        }
    }

    /// indicatif hides a bar whose stream is no terminal, and clears it when it is dropped.
    fn draw(&self, started: Instant) -> ProgressBar {
        // indicatif's own estimate would miss the work done before the bar appeared.
        let time_left = move |state: &ProgressState, out: &mut dyn Write| {
            let done = state.pos() as f64 / STEPS as f64;
            let seconds = started.elapsed().as_secs_f64() * (1.0 - done) / done;
            if let Ok(left) = Duration::try_from_secs_f64(seconds) {
                write!(out, "{} left", HumanDuration(left)).unwrap_or_default();
            }
        };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {left}");
        ProgressBar::new(STEPS)
            .with_style(style.expect("the template is valid").with_key("left", time_left))
            .with_message(self.label.clone())
            .with_finish(ProgressFinish::AndClear)
    }
}
