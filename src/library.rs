//! The public face of the crate. Each item here is a promise, so it wraps the private types.

use std::fmt;
use std::path::Path;

use crate::engine::Monitor;
use crate::native::frame;
use crate::polars::prelude::{DataFrame, PolarsResult};
use crate::report::data;
use crate::spec::{self, LoadedSpec};
use crate::study::{Error, results};
use crate::{Interval, Options, games};

/// A spec in which every cell has been checked.
pub struct Experiment(spec::Experiment);

impl Experiment {
    /// Loads a spec, or the `run.json` of a report.
    ///
    /// # Errors
    /// If the file can't be read, or if anything in it or in `options` is wrong.
    pub fn load(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::check(LoadedSpec::load(path.as_ref(), games::ALL), options)
    }

    /// Reads a spec from TOML text. Its `include` paths are relative to the current folder.
    ///
    /// # Errors
    /// If anything in `text` or in `options` is wrong.
    pub fn parse(text: &str, options: &Options) -> Result<Self, Error> {
        Self::check(LoadedSpec::parse(text, games::ALL), options)
    }

    fn check(loaded: LoadedSpec, options: &Options) -> Result<Self, Error> {
        let language = loaded.language(options);
        let checked = spec::Experiment::new(loaded, games::ALL, options);
        checked.map(Self).map_err(|error| Error::from(error).in_language(language))
    }

    /// How many combinations of swept values and variants there are.
    pub fn cells(&self) -> usize {
        self.0.cells()
    }

    /// Plays or solves every cell, and judges the claims.
    ///
    /// # Errors
    /// If a cell is too large for the engine that it asks for.
    pub fn run(&self) -> Result<Results, Error> {
        let language = self.0.head.heading.language;
        let results = crate::study::run::run(&self.0, &Monitor::default())
            .map_err(|error| error.in_language(language))?;
        let warnings = results.warnings.iter().map(|warning| warning.say(language)).collect();
        Ok(Results(results, warnings))
    }
}

/// What an experiment showed. Each frame has the columns of the CSV file of the same name.
pub struct Results(results::RunResults, Vec<String>);

impl Results {
    /// A row for each cell and metric.
    pub fn summary(&self) -> PolarsResult<DataFrame> {
        frame(data::summary(&self.0))
    }

    /// A row for each cell, distribution and outcome.
    pub fn distributions(&self) -> PolarsResult<DataFrame> {
        frame(data::distributions(&self.0))
    }

    /// A row for each cell, round or turn, and metric.
    pub fn timeline(&self) -> PolarsResult<DataFrame> {
        frame(data::timeline(&self.0))
    }

    /// A row for each verdict.
    pub fn claims(&self) -> PolarsResult<DataFrame> {
        frame(data::claims(&self.0))
    }

    /// The number, from 0, of the cell that has these values as `summary.csv` shows them, such
    /// as `[("foes.thug.count", "3"), ("variant", "knives")]`. Every axis must be named once.
    pub fn cell(&self, place: &[(&str, &str)]) -> Option<usize> {
        let axes = (place.len() == self.0.axes.len()).then_some(&self.0.axes)?;
        let spelling = self.0.kind.game.syntax().spelling;
        let position = |axis: &spec::Axis| {
            let (_, label) =
                place[spelling.find(&axis.path, place.iter().map(|(path, _)| path))?];
            spelling.find(label, axis.values.iter().map(|value| &value.label))
        };
        Some(self.0.grid.cell_at(axes.iter().map(position).collect::<Option<Vec<_>>>()?))
    }

    /// One metric of one cell, such as `win`. A spec with no sweep has only cell 0.
    pub fn metric(&self, cell: usize, name: &str) -> Option<Interval> {
        let metrics = &self.0.cells.get(cell)?.metrics;
        let spelling = self.0.kind.game.syntax().spelling;
        let index = spelling.find(name, metrics.iter().map(|metric| &metric.name))?;
        Some(metrics[index].evidence.interval())
    }

    /// The lists that `tactics = "smart"` found, as TOML: the text of `tactics.toml`.
    pub fn tactics(&self) -> Option<&str> {
        self.0.lists.as_deref()
    }

    /// What the command line would warn of, such as a tactic that was never taken.
    pub fn warnings(&self) -> &[String] {
        &self.1
    }
}

impl fmt::Debug for Experiment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Experiment").field("spec", &self.0.resolved).finish_non_exhaustive()
    }
}

impl fmt::Debug for Results {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Results").field("spec", &self.0.spec).finish_non_exhaustive()
    }
}
