//! A checked spec, which makes its cells one at a time.

use super::claims::{self, Claim};
use super::common::{self, Heading, WHOLE_EXPERIMENT_KEYS};
use super::diagnostics::SourceText;
use super::document::{Entry, Node, Span, Table, Value};
use super::grid::{self, Grid};
use super::layout::Layout;
use super::reader::{self, Mode, Reader, Reading, Setting};
use super::{
    Diagnostic, Document, Mistake, Options, Outline, Override, SpecError, games, other_kinds,
    survey, write,
};
use crate::engine::Job;
use crate::games::Kind;
use crate::results::{Assumption, Axis, coordinates};

/// What a spec says about the experiment as a whole.
#[derive(Default)]
pub struct Head {
    pub heading: Heading,
    pub claims: Vec<Claim>,
    pub layout: Layout,
}

pub struct Experiment {
    pub kind: Kind,
    /// What its report folder is called.
    pub stem: String,
    pub head: Head,
    pub axes: Vec<Axis>,
    pub assumptions: Vec<Assumption>,
    /// The spec as TOML, with its includes and flags written in.
    pub resolved: String,
    pub warnings: Vec<String>,
    /// The warnings about keys and tactics that some cells can't use.
    pub skipped: Vec<String>,
    pub options: Options,
    pub(super) grid: Grid,
    sources: Vec<SourceText>,
    start: Span,
}

impl Experiment {
    /// Checks every cell, and gives all that is wrong at once.
    pub fn new(mut document: Document, options: &Options) -> Result<Self, SpecError> {
        // The spec's own text comes before that of its includes, and the flags after.
        let included = document.start.map_or(0, |own| own.source + 1)..document.sources.len();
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
        for table in [&mut root, &mut resolved] {
            other_kinds::drop_included_rules(table, kind, &included);
        }
        let grid = Grid::take(&mut root, &mut resolved, set, kind, &mut problems);
        let mut experiment = Self {
            kind,
            stem,
            head: Head::default(),
            axes: grid.axes(),
            assumptions: Vec::new(),
            resolved: String::new(),
            warnings,
            skipped: Vec::new(),
            options: options.clone(),
            grid,
            sources,
            start,
        };
        let mut survey = survey::take(&experiment, &mut problems);
        experiment.axes = std::mem::take(&mut survey.axes);
        experiment.assumptions = std::mem::take(&mut survey.assumptions);
        let (wrong, idle) = survey::check_cells(&experiment, &problems);
        problems.extend(wrong);
        experiment.skipped = idle.judge(&experiment, &mut problems);
        experiment.warnings.extend_from_slice(&experiment.skipped);
        if !experiment.grid.is_whole {
            // The axis or variant that was left out may be the one that gives the key.
            problems.retain(|own| !own.mistake.cause.ends_with("` is missing"));
        }
        experiment.check_head(&root, &survey, &mut problems);
        if !problems.is_empty() {
            return Err(experiment.error(problems));
        }
        experiment.resolved = with_defaults(resolved);
        Ok(experiment)
    }

    fn check_head(
        &mut self,
        head: &Table,
        survey: &survey::Survey,
        problems: &mut Vec<Diagnostic>,
    ) {
        let names_results =
            ["claim", "table", "chart", "labels"].iter().any(|key| head.entry(key).is_some());
        let samples = if names_results { &survey.samples[..] } else { &[] };
        let mut outline = Outline::default();
        (outline.axes, outline.pinned) = (self.axes.clone(), self.grid.pinned.clone());
        for &index in samples {
            let Ok(job) = self.cell_with(index, &[]) else { continue };
            problems.extend(outline.include(&*job.rules).err().map(|own| own.at(self.start)));
        }
        // With a broken cell or axis, a right name in a claim could look wrong.
        let is_reliable =
            problems.is_empty() || (!outline.metrics.is_empty() && self.grid.is_whole);
        let reading = reader::read(head, self.start, Mode::Plain, &|top| {
            // So that one of these, typed below `[[claim]]`, is known to be misplaced.
            survey.top_keys.iter().for_each(|key| top.mention(key));
            read_head(top, &outline)
        });
        let is_about_keys = |own: &Diagnostic| own.mistake.is_about_a_key();
        problems
            .extend(reading.problems.into_iter().filter(|own| is_reliable || is_about_keys(own)));
        self.head = reading.value;
        self.warnings
            .extend(outline.warnings.into_inner().into_iter().collect::<indexmap::IndexSet<_>>());
    }

    pub fn title(&self) -> &str {
        self.head.heading.title.as_ref().unwrap_or(&self.stem)
    }

    pub fn cells(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    /// # Panics
    /// If there is no such cell.
    pub fn cell(&self, index: usize) -> Job {
        assert!(index < self.cells());
        self.cell_with(index, &[]).expect("every cell was checked on loading")
    }

    /// Cell `index` with `extra` over everything else.
    pub fn cell_with(&self, index: usize, extra: &[Override]) -> Result<Job, SpecError> {
        let reading = self.read(&coordinates(&self.axes, index), extra, Mode::Plain);
        let problems = reading.problems;
        reading.value.filter(|_| problems.is_empty()).ok_or_else(|| self.error(problems))
    }

    /// Each key that the game reads in cell `index`, set or not, with the value in force.
    pub fn settings(&self, index: usize, extra: &[Override]) -> Vec<Setting> {
        self.read(&coordinates(&self.axes, index), extra, Mode::Record).settings
    }

    /// The keys that are written for cell `index`, with `extra` over them.
    pub fn keys(&self, index: usize, extra: &[Override]) -> Table {
        self.grid.cell(&coordinates(&self.axes, index), extra, &mut Vec::new())
    }

    /// The index of the cell that a user counts as `number`, from 1.
    pub fn numbered(&self, number: u64) -> Result<usize, Mistake> {
        let cells = self.cells();
        usize::try_from(number - 1).ok().filter(|&cell| cell < cells).ok_or_else(|| {
            Mistake::new(format!("there is no cell {number}"))
                .help(format!("this spec's cells are numbered from 1 to {cells}"))
        })
    }

    /// ` in the cell where ...`, to end a clause with; empty if there is only one cell.
    pub fn place(&self, index: usize) -> String {
        match self.describe(index) {
            cell if cell.is_empty() => cell,
            cell => format!(" in the cell where {cell}"),
        }
    }

    /// Such as `foes.thug.count = 3, variant = knives`; empty if there is only one cell.
    pub fn describe(&self, index: usize) -> String {
        let places = self.axes.iter().zip(coordinates(&self.axes, index));
        let parts = places.map(|(axis, at)| format!("{} = {}", axis.path, axis.values[at].label));
        parts.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn read(
        &self,
        place: &[usize],
        extra: &[Override],
        mode: Mode,
    ) -> Reading<Option<Job>> {
        let mut problems = Vec::new();
        let table = self.grid.cell(place, extra, &mut problems);
        let mut reading = reader::read(&table, self.start, mode, &|top| read_cell(self.kind, top));
        reading.problems.extend(problems);
        reading
    }

    /// An error about the spec as a whole, shown with its file.
    pub fn refusal(&self, mistake: Mistake) -> SpecError {
        let name = self.sources.get(self.start.source).map_or("the spec", |own| &own.name);
        Mistake { cause: format!("{name}: {}", mistake.cause), ..mistake }.into()
    }

    fn error(&self, mut problems: Vec<Diagnostic>) -> SpecError {
        problems.iter_mut().for_each(|own| other_kinds::explain(&mut own.mistake, self.kind));
        SpecError::new(&self.sources, problems)
    }
}

pub(super) fn read_head(top: &Reader, outline: &Outline) -> Head {
    WHOLE_EXPERIMENT_KEYS.into_iter().for_each(|key| top.mention(key));
    Head {
        heading: Heading::read(top),
        claims: claims::read(top, outline),
        layout: super::layout::read(top, outline),
    }
}

pub(super) fn read_cell(kind: Kind, top: &Reader) -> Option<Job> {
    WHOLE_EXPERIMENT_KEYS.into_iter().for_each(|key| top.mention(key));
    let plan = common::read_plan(top);
    Some(Job { rules: games::read(kind, top)?, plan })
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
