//! A checked spec, which makes its cells one at a time.

use super::common::{self, Heading, Plan, WHOLE_EXPERIMENT_KEYS};
use super::diagnostics::SourceText;
use super::document::{Entry, Node, Span, Table, Value};
use super::grid::{self, Grid};
use super::reader::{self, Mode, Reader, Reading, Setting};
use super::{Diagnostic, Document, Options, Override, SpecError, games, survey, write};
use crate::games::Kind;
use crate::lanes::Rules;
use crate::results::{Assumption, Axis, coordinates};

/// One combination of an experiment's settings, ready to be played or solved.
pub struct Cell {
    pub rules: Box<dyn Rules>,
    pub plan: Plan,
}

pub struct Experiment {
    pub kind: Kind,
    /// What its report folder is called.
    pub stem: String,
    pub heading: Heading,
    pub axes: Vec<Axis>,
    /// The axes that `--set` has dropped, each with its one value. Claims, tables and charts
    /// may still name them.
    pub pinned: Vec<Axis>,
    pub assumptions: Vec<Assumption>,
    /// The spec as TOML, with its includes and flags written in.
    pub resolved: String,
    pub warnings: Vec<String>,
    pub options: Options,
    pub(super) grid: Grid,
    sources: Vec<SourceText>,
    start: Span,
}

impl Experiment {
    /// Checks every cell, and gives all that is wrong at once.
    pub fn new(mut document: Document, options: &Options) -> Result<Self, SpecError> {
        let flags = options.settings.iter().filter_map(|(name, text)| document.flag(name, text));
        let flags = flags.collect();
        let Document { stem, root, start, sources, mut problems, warnings, .. } = document;
        let start = start.unwrap_or(Span::NOWHERE);
        let Some(mut root) = root else { return Err(SpecError::new(&sources, problems)) };
        let set = grid::take_set(&mut root, flags, &mut problems);
        let mut resolved = root.clone();
        let Some(kind) = common::take_kind(&mut root, start, &mut problems) else {
            return Err(SpecError::new(&sources, problems));
        };
        let grid = Grid::take(&mut root, &mut resolved, set, kind, &mut problems);
        let mut experiment = Self {
            kind,
            stem,
            heading: Heading::default(),
            axes: grid.axes(),
            pinned: grid.pinned.clone(),
            assumptions: Vec::new(),
            resolved: String::new(),
            warnings,
            options: options.clone(),
            grid,
            sources,
            start,
        };
        let survey = survey::take(&experiment, &mut problems);
        experiment.axes = survey.axes;
        experiment.assumptions = survey.assumptions;
        problems.extend(survey::check_cells(&experiment, &problems));
        experiment.read_head(&root, &survey.top_keys, &mut problems);
        if !problems.is_empty() {
            return Err(experiment.error(problems));
        }
        experiment.resolved = with_defaults(resolved);
        Ok(experiment)
    }

    /// Reads the keys that concern the whole experiment.
    fn read_head(&mut self, head: &Table, cell_keys: &[String], problems: &mut Vec<Diagnostic>) {
        let reading = reader::read(head, self.start, Mode::Plain, &|top| {
            // So that one of these, typed below `[[claim]]`, is known to be misplaced.
            for key in cell_keys.iter().map(String::as_str).chain(WHOLE_EXPERIMENT_KEYS) {
                top.mention(key);
            }
            Heading::read(top)
        });
        problems.extend(reading.problems);
        self.heading = reading.value;
    }

    pub fn cells(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// # Panics
    /// If there is no such cell.
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.cells());
        self.cell_with(index, &[]).expect("every cell was checked on loading")
    }

    /// Cell `index` with `extra` over everything else.
    pub fn cell_with(&self, index: usize, extra: &[Override]) -> Result<Cell, SpecError> {
        let reading = self.read(&coordinates(&self.axes, index), extra, Mode::Plain);
        let problems = reading.problems;
        reading.value.filter(|_| problems.is_empty()).ok_or_else(|| self.error(problems))
    }

    /// Each key that the game reads in cell `index`, set or not, with the value in force.
    pub fn settings(&self, index: usize) -> Vec<Setting> {
        self.read(&coordinates(&self.axes, index), &[], Mode::Record).settings
    }

    /// Such as `foes.thug.count = 3, variant = knives`; empty if there is only one cell.
    pub fn describe(&self, index: usize) -> String {
        let places = self.axes.iter().zip(coordinates(&self.axes, index));
        let parts = places.map(|(axis, at)| format!("{} = {}", axis.path, axis.values[at].label));
        parts.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn read(&self, place: &[usize], extra: &[Override], mode: Mode) -> Reading<Option<Cell>> {
        let mut problems = Vec::new();
        let table = self.grid.cell(place, extra, &mut problems);
        let mut reading = reader::read(&table, self.start, mode, &|top| read_cell(self.kind, top));
        reading.problems.extend(problems);
        reading
    }

    fn error(&self, problems: Vec<Diagnostic>) -> SpecError {
        SpecError::new(&self.sources, problems)
    }
}

pub(super) fn read_cell(kind: Kind, top: &Reader) -> Option<Cell> {
    WHOLE_EXPERIMENT_KEYS.into_iter().for_each(|key| top.mention(key));
    let plan = Plan::read(top);
    Some(Cell { rules: games::read(kind, top)?, plan })
}

/// The spec as TOML. It states its format and seed, so that a reader needn't know their defaults.
fn with_defaults(mut root: Table) -> String {
    let whole = |key, whole| {
        Entry::new(key, Span::NOWHERE, Node { value: Value::Whole(whole), at: Span::NOWHERE })
    };
    if root.entry("format").is_none() {
        root.entries.insert(0, whole("format", super::limits::FORMAT.into()));
    }
    if root.entry("seed").is_none() {
        root.entries.push(whole("seed", common::DEFAULT_SEED.into()));
    }
    write::document(&root)
}
