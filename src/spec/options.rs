//! What a caller changes about a spec, and about how it is run.

use crate::engine::{Engine, Simd};
use crate::games::Named;

/// Changes to a spec, as the command line's flags make them, and how to use the machine.
///
/// Values are checked when the spec is loaded. Threads and SIMD never change a result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each flag's name, and its `PATH=VALUE`.
    pub(crate) settings: Vec<(&'static str, String)>,
    pub(crate) threads: Option<usize>,
    pub(crate) simd: Simd,
}

impl Options {
    /// Leaves the spec as it is, and uses every core and the widest SIMD instructions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays this many trials in each cell; with a precision, at most this many.
    pub fn trials(self, trials: u64) -> Self {
        self.flag("--trials", format!("trials={trials}"))
    }

    /// Plays each cell until every probability's interval is this close on either side.
    pub fn precision(self, precision: f64) -> Self {
        self.flag("--precision", format!("precision={precision}"))
    }

    /// Seeds the dice.
    pub fn seed(self, seed: u64) -> Self {
        self.flag("--seed", format!("seed={seed}"))
    }

    /// Chooses between playing trials and solving exactly.
    pub fn engine(self, engine: Engine) -> Self {
        self.flag("--engine", format!("engine={}", engine.name()))
    }

    /// Sets the key at `path` in every cell, as `--set PATH=VALUE` does.
    pub fn set(self, path: &str, value: impl std::fmt::Display) -> Self {
        self.flag("--set", format!("{path}={value}"))
    }

    /// Uses this many threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads.min(super::limits::THREADS)), ..self }
    }

    /// With `false`, uses no instructions beyond those that every processor of its family has.
    pub fn simd(self, simd: bool) -> Self {
        Self { simd: if simd { Simd::Auto } else { Simd::Off }, ..self }
    }

    pub(crate) fn flag(mut self, name: &'static str, setting: String) -> Self {
        self.settings.push((name, setting));
        self
    }

    /// Whether a flag sets this top-level key.
    pub(crate) fn sets(&self, key: &str) -> bool {
        let paths = self.settings.iter().filter_map(|(_, setting)| setting.split_once('='));
        super::forms::find(key, paths.map(|(path, _)| path)).is_some()
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(cores)
    }
}
