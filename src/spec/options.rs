//! What a caller changes about a spec, and about how it is run.

use crate::engine::Engine;
use crate::machine::Simd;
use crate::text;
use crate::text::Named;

/// Changes to a spec, as the command line's flags make them, and how to use the machine.
///
/// Values are checked when the spec is loaded. Threads and SIMD never change a result.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) flags: Vec<GivenFlag>,
    /// The spec is loaded with only the first of the settings that will be tried.
    pub(crate) is_search: bool,
    pub(crate) rated: super::Rated,
    /// A lower limit than the usual one.
    pub(crate) most_cells: Option<usize>,
    pub(crate) threads: Option<usize>,
    pub(crate) simd: Simd,
}

#[derive(Clone, Debug)]
pub struct GivenFlag {
    pub name: &'static str,
    pub path: String,
    /// None if the user left it out.
    pub value: Option<String>,
}

impl Options {
    /// Leaves the spec as it is, and uses every core and the widest SIMD instructions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays this many trials in each cell; with a precision, at most this many.
    pub fn trials(self, trials: u64) -> Self {
        self.flag("--trials", "trials", Some(trials))
    }

    /// Plays each cell until every probability's interval is this close on either side.
    pub fn precision(self, precision: f64) -> Self {
        self.flag("--precision", "precision", Some(precision))
    }

    /// Seeds the dice.
    pub fn seed(self, seed: u64) -> Self {
        self.flag("--seed", "seed", Some(seed))
    }

    /// Chooses between playing trials and solving exactly.
    pub fn engine(self, engine: Engine) -> Self {
        self.flag("--engine", "engine", Some(engine.name()))
    }

    /// Sets the key at `path` in every cell, as `--set PATH=VALUE` does.
    pub fn set(self, path: &str, value: impl std::fmt::Display) -> Self {
        self.flag("--set", path, Some(value))
    }

    /// Uses this many threads; 0 is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads.min(super::limits::THREADS)), ..self }
    }

    /// With `false`, uses no instructions beyond those that every processor of its family has.
    pub fn simd(self, simd: bool) -> Self {
        Self { simd: if simd { Simd::Auto } else { Simd::Off }, ..self }
    }

    pub(crate) fn flag(
        mut self,
        name: &'static str,
        path: &str,
        value: Option<impl ToString>,
    ) -> Self {
        let (path, value) = (path.to_owned(), value.map(|value| value.to_string()));
        self.flags.push(GivenFlag { name, path, value });
        self
    }

    /// Whether a flag sets this top-level key.
    pub(crate) fn sets(&self, key: &str) -> bool {
        text::find(key, self.flags.iter().map(|flag| &flag.path)).is_some()
    }
}
