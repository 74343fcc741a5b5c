//! A progress bar with the time left, drawn only on a terminal and only for a long run.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1_000_000;
/// A run that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Bar {
    label: String,
    /// Nothing if it is never to be drawn.
    started: Option<Instant>,
    drawn: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new(label: &str, quiet: bool) -> Self {
        Self {
            label: label.to_owned(),
            started: (!quiet).then(Instant::now),
            drawn: OnceLock::new(),
        }
    }

    /// `share` of the work is done, from 0 to 1. Any thread may say so.
    pub fn show(&self, share: f64) {
        if self.started.is_some_and(|started| started.elapsed() > PATIENCE) {
            let position = (share * STEPS as f64) as u64;
            self.drawn.get_or_init(|| self.draw(position)).set_position(position);
        }
    }

    /// indicatif hides a bar whose stream is no terminal, and clears it when it is dropped.
    fn draw(&self, position: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {eta} left");
        let bar = ProgressBar::new(STEPS)
            .with_style(style.expect("the template is valid"))
            .with_message(self.label.clone())
            .with_position(position)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        bar
    }
}
