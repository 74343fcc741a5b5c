//! A checked spec, which makes its cells one at a time.

use itertools::Itertools;

use super::bestiary::{self, Bestiary};
use super::cells::{Cells, Shelf};
use super::claims::Claim;
use super::common::{Heading, WHOLE_EXPERIMENT_KEYS};
use super::diagnostics::SourceText;
use super::layout::{Layout, show_the_described};
use super::reader::{Mode, Reader, Setting, SpecReading};
use super::repertoire::Repertoire;
use super::survey::Survey;
use super::tree::{Entry, SpecNode, Table};
use super::{
    Assumption, Axis, Family, Games, Grid, Kind, LoadedSpec, Offer, Options, Outline, Override,
    RuleInPlay, SpecError, Syntax, VARIANT, claims, common, families, reader, survey, write,
};
use crate::engine::{Job, Monitor};
use crate::text::{Code, Diagnostic, Mistake, SourceSpan, Text, Warning, mistake, text};

/// What a spec says about the experiment as a whole.
#[derive(Default)]
pub struct Head {
    pub heading: Heading,
    pub claims: Vec<Claim>,
    pub layout: Layout,
    /// The most monsters in a fight that `rate` makes.
    pub most_rated: usize,
}

pub struct Experiment {
    pub kind: &'static Kind,
    /// What its report folder is called.
    pub stem: String,
    pub head: Head,
    pub axes: Vec<Axis>,
    pub grid: Grid,
    pub assumptions: Vec<Assumption>,
    /// The spec as TOML, with its includes and flags written in.
    pub resolved: String,
    /// The keys of that text.
    pub written: Table,
    pub warnings: Vec<Warning>,
    /// The warnings about keys and tactics that some cells can't use, or not as they read.
    pub skipped: Vec<Warning>,
    pub options: Options,
    /// Those of more than one cell.
    pub families: Vec<Family>,
    /// Set if it was loaded to be rated. Each cell then faces one of each monster.
    pub bestiary: Option<Bestiary>,
    pub(super) cells: Cells,
    shelf: Option<Shelf>,
    sources: Vec<SourceText>,
    /// Those of them that are built-in files.
    bundled: Vec<std::ops::Range<usize>>,
    start: SourceSpan,
}

/// A spec that has been parted into its cells and its head, none of which has been read yet.
pub(super) struct UnreadSpec {
    pub loaded: LoadedSpec,
    pub kind: &'static Kind,
    pub head: Table,
    pub cells: Cells,
    /// All its keys, with its includes and flags written in.
    pub resolved: Table,
    pub start: SourceSpan,
}

impl UnreadSpec {
    pub fn new(mut loaded: LoadedSpec, games: Games, options: &Options) -> Result<Self, SpecError> {
        let syntax = loaded.read_sheets(games, options);
        // The spec's own text comes before that of its includes, and the flags after.
        let included = loaded.start.map_or(0, |start| start.source + 1)..loaded.sources.len();
        let start = loaded.start.unwrap_or(SourceSpan::NOWHERE);
        let merged = loaded.merged(syntax, options);
        let (mut head, set) = merged.ok_or_else(|| loaded.error())?;
        let mut resolved = head.clone();
        let kind = common::take_kind(&mut head, games, start, &mut loaded.problems);
        let kind = kind.ok_or_else(|| loaded.error())?;
        for table in [&mut head, &mut resolved] {
            kind.game.sift_included(kind, table, &included);
        }
        let cells = Cells::take(&mut head, &mut resolved, set, kind, &mut loaded.problems);
        Ok(Self { loaded, kind, head, cells, resolved, start })
    }
}

impl Experiment {
    /// Checks every cell, and gives all that is wrong at once.
    #[cfg(feature = "native")]
    pub fn new(loaded: LoadedSpec, games: Games, options: &Options) -> Result<Self, SpecError> {
        Self::followed(loaded, games, options, &Monitor::default())
    }

    /// As [`Self::new`], telling `monitor` what share of the cells has been checked.
    pub fn followed(
        loaded: LoadedSpec,
        games: Games,
        options: &Options,
        monitor: &Monitor,
    ) -> Result<Self, SpecError> {
        let mut spec = UnreadSpec::new(loaded, games, options)?;
        let bestiary = spec.muster(options.rated, games).map_err(|problem| {
            spec.loaded.problems.push(problem);
            spec.loaded.error()
        })?;
        let UnreadSpec { loaded, kind, mut head, cells, resolved, start } = spec;
        let LoadedSpec { stem, sources, bundled, mut problems, warnings, .. } = loaded;
        let axes = cells.axes();
        let mut experiment = Self {
            kind,
            stem,
            head: Head::default(),
            grid: Grid::of(&axes),
            axes,
            assumptions: Vec::new(),
            resolved: String::new(),
            written: with_defaults(resolved),
            warnings,
            skipped: Vec::new(),
            options: options.clone(),
            families: Vec::new(),
            bestiary,
            cells,
            shelf: None,
            sources,
            bundled,
            start,
        };
        experiment.spend_budgets(&mut problems);
        if let Some(most) = options.most_cells.filter(|&most| experiment.cells() > most) {
            return Err(experiment.refusal(mistake!(
                Limit,
                "the sweep makes {cells} {cells|cell|cells}, and the limit here is {most}",
                "compare fewer keys or values",
                cells = experiment.cells(),
                most
            )));
        }
        experiment.shelve();
        let survey = survey::take(&mut experiment, &mut problems);
        experiment.families = families::find(&experiment);
        survey::check_cells(&mut experiment, &mut problems, monitor.task(options.simd));
        if monitor.cancel.is_requested() {
            return Err(mistake!(Cancelled, "it was stopped").into());
        }
        experiment.warnings.extend_from_slice(&experiment.skipped);
        let is_cut_short = problems.iter().any(|problem| problem.mistake.code == Code::Limit);
        if is_cut_short || !experiment.cells.is_whole {
            // The axis, variant or definition that was left out may be the one that gives the key.
            problems.retain(|problem| problem.mistake.code != Code::MissingKey);
        }
        show_the_described(
            &mut head,
            &experiment.keys(0, &[]),
            &experiment.axes,
            kind.game.syntax(),
        );
        experiment.check_head(&head, &survey, &mut problems);
        if let Some(bestiary) = experiment.bestiary.take().filter(|_| problems.is_empty()) {
            let published = experiment.published(&bestiary, &head, &mut problems);
            experiment.bestiary = Some(Bestiary { published, ..bestiary });
        }
        if !problems.is_empty() {
            return Err(experiment.error(problems));
        }
        experiment.resolved = write::loaded(&experiment.written, experiment.syntax());
        Ok(experiment)
    }

    /// Definitions that few cells name are checked here, once, unless they have something wrong.
    fn shelve(&mut self) {
        let Some(shelf) = Shelf::of(&self.cells, self.kind) else { return };
        let [whole, lean] =
            [None, Some(&shelf)].map(|shelf| self.read_from(shelf, 0, &[], Mode::Plain, 0));
        if whole.problems.is_empty() && whole.idle.len() == lean.idle.len() {
            survey::note_once(&mut self.skipped, whole.warnings);
            self.shelf = Some(shelf);
        }
    }

    fn check_head(&mut self, head: &Table, survey: &Survey, problems: &mut Vec<Diagnostic>) {
        let has = |keys: &[&str]| keys.iter().any(|key| head.entry(key).is_some());
        let names_participants = has(&["labels", "stat_blocks", bestiary::RATING]);
        let names_results = names_participants || has(&["claim", "table", "chart"]);
        let samples = if names_results { &survey.samples[..] } else { &[] };
        let (axes, pinned) = (self.axes.clone(), self.cells.pinned.clone());
        let mut outline = Outline { axes, pinned, ..Outline::default() };
        for &index in samples {
            if names_participants {
                let read = if index == 0 { Self::settings } else { Self::settings_in_use };
                let (keys, settings) = (self.keys(index, &[]), read(self, index, &[]));
                outline.include_participants(&keys, &settings, self.syntax());
            }
            let Ok(job) = self.cell_with(index, &[]) else { continue };
            problems
                .extend(outline.include(&*job.rules).err().map(|mistake| mistake.at(self.start)));
        }
        // With a broken cell or axis, a right name in a claim could look wrong.
        let is_reliable =
            problems.is_empty() || (!outline.metrics.is_empty() && self.cells.is_whole);
        let reading = reader::read(head, self.start, self.syntax(), Mode::Plain, &|top| {
            // So that one of these, typed below `[[claim]]`, is known to be misplaced.
            survey.top_keys.iter().for_each(|key| top.mention(key));
            read_head(top, &outline)
        });
        // Mistakes in keys can't follow from any other error.
        let is_sure = |problem: &Diagnostic| {
            is_reliable || matches!(problem.mistake.code, Code::UnknownKey | Code::MisplacedKey)
        };
        problems.extend(reading.problems.into_iter().filter(is_sure));
        self.head = reading.value;
        self.warnings.extend(reading.warnings);
    }

    /// Cell `index` alone, without the claims, tables and charts, which are about all the cells.
    pub fn narrowed(mut self, index: usize) -> Self {
        let place = self.grid.place(index);
        self.cells.narrow(&place);
        for (axis, at) in self.axes.iter_mut().zip(place) {
            axis.values = vec![axis.values.swap_remove(at)];
        }
        (self.grid, self.families) = (Grid::of(&self.axes), Vec::new());
        self.head.claims.clear();
        self.head.layout = Layout { labels: self.head.layout.labels, ..Layout::default() };
        self
    }

    pub fn syntax(&self) -> &'static Syntax {
        self.kind.game.syntax()
    }

    pub fn title(&self) -> &str {
        self.head.heading.title.as_ref().unwrap_or(&self.stem)
    }

    pub fn cells(&self) -> usize {
        self.grid.cells()
    }

    /// # Panics
    /// If there is no such cell.
    pub fn cell(&self, index: usize) -> Job {
        assert!(index < self.cells());
        self.cell_with(index, &[]).expect("every cell was checked on loading")
    }

    /// Cell `index` with `extra` over everything else.
    pub fn cell_with(&self, index: usize, extra: &[Override]) -> Result<Job, SpecError> {
        self.lengthened(index, extra, 0)
    }

    /// The same with a limit that is so many `steps` longer. That is an error if the spec sets
    /// the limit, or if its rules can't be played for so long.
    pub fn lengthened(
        &self,
        index: usize,
        extra: &[Override],
        steps: usize,
    ) -> Result<Job, SpecError> {
        let reading = self.read_longer(index, extra, Mode::Plain, steps);
        let problems = reading.problems;
        reading.value.filter(|_| problems.is_empty()).ok_or_else(|| self.error(problems))
    }

    /// Each key that the game reads in cell `index`, set or not, with the value in force.
    pub fn settings(&self, index: usize, extra: &[Override]) -> Vec<Setting> {
        self.read_from(None, index, extra, Mode::Record, 0).settings
    }

    /// Whether a built-in file has that place.
    pub fn is_built_in(&self, at: SourceSpan) -> bool {
        self.bundled.iter().any(|sources| sources.contains(&at.source))
    }

    /// The same, though it may leave out those of definitions that the cell doesn't name.
    pub fn settings_in_use(&self, index: usize, extra: &[Override]) -> Vec<Setting> {
        self.read(index, extra, Mode::Record).settings
    }

    /// The keys that are written for cell `index`, with `extra` over them.
    pub fn keys(&self, index: usize, extra: &[Override]) -> Table {
        self.cells.cell(&self.grid.place(index), extra).0
    }

    /// What its variant, the sweep and `[set]` change in cell `index`, in order, but for
    /// [`Self::top_level_changes`].
    pub fn changes(&self, index: usize) -> Vec<Override> {
        let (variant, swept) = self.cells.layers(&self.grid.place(index));
        [variant, &swept, &self.cells.set].concat()
    }

    /// What `[set]` and the flags change at the top of the spec, for every cell.
    pub fn top_level_changes(&self) -> &[Override] {
        &self.cells.hoisted
    }

    /// All that `[set]` and the flags say, with their choice of a variant.
    pub fn set(&self) -> Vec<Override> {
        let chosen = self.cells.pinned.iter().filter(|axis| axis.path == VARIANT);
        let chosen = chosen.map(|axis| {
            Override::at(&[VARIANT], SpecNode::word(&axis.values[0].label), self.syntax())
        });
        self.cells.hoisted.iter().cloned().chain(chosen).chain(self.cells.set.clone()).collect()
    }

    /// One for each group of cell `index` that is smart or plays best.
    pub fn repertoires(&self, index: usize, extra: &[Override]) -> Vec<Repertoire> {
        self.read(index, extra, Mode::Record).repertoires
    }

    /// The user's rules in cell `index`. None if it can't be read with `extra` over it.
    pub fn in_play(&self, index: usize, extra: &[Override]) -> Vec<RuleInPlay> {
        self.read(index, extra, Mode::Worded(self.head.heading.language)).in_play
    }

    /// What the characters of cell `index` could be given.
    pub fn offers(&self, index: usize) -> Vec<Offer> {
        self.offers_with(index, &[])
    }

    pub(super) fn offers_with(&self, index: usize, extra: &[Override]) -> Vec<Offer> {
        let offers = |top: &Reader| self.kind.game.offers(top);
        reader::read(&self.keys(index, extra), self.start, self.syntax(), Mode::Record, &offers)
            .value
    }

    /// The names that the results of cell `index` have.
    pub fn outline(&self, index: usize) -> Result<Outline, Mistake> {
        let mut outline = Outline::default();
        outline.include(&*self.cell(index).rules).map(|()| outline)
    }

    /// Whether the spec has given this value of a swept key a name.
    pub fn has_name(&self, axis: usize, value: usize) -> bool {
        self.cells.swept.get(axis).is_some_and(|swept| swept.name(value).is_some())
    }

    /// The index of the cell that a user counts as `number`, from 1.
    pub fn numbered(&self, number: u64) -> Result<usize, Mistake> {
        let cells = self.cells();
        usize::try_from(number - 1).ok().filter(|&cell| cell < cells).ok_or_else(|| {
            mistake!(
                BadValue,
                "there is no cell {number}",
                "this spec's cells are numbered from 1 to {cells}",
                number,
                cells
            )
        })
    }

    /// ` in the cell where ...`, to end a clause with; empty if there is only one cell.
    pub fn place(&self, index: usize) -> Text {
        match self.describe(index) {
            cell if cell.is_empty() => Text::default(),
            cell => text!(" in the cell where {cell}", cell),
        }
    }

    /// Such as `foes.thug.count = 3, variant = knives`; empty if there is only one cell.
    pub fn describe(&self, index: usize) -> String {
        let places = self.axes.iter().zip(self.grid.place(index));
        let mut parts =
            places.map(|(axis, at)| format!("{} = {}", axis.path, axis.values[at].label));
        parts.join(", ")
    }

    pub(super) fn read(
        &self,
        index: usize,
        extra: &[Override],
        mode: Mode,
    ) -> SpecReading<Option<Job>> {
        self.read_longer(index, extra, mode, 0)
    }

    pub(super) fn read_longer(
        &self,
        index: usize,
        extra: &[Override],
        mode: Mode,
        steps: usize,
    ) -> SpecReading<Option<Job>> {
        let read = |shelf| self.read_from(shelf, index, extra, mode, steps);
        // An error's hint needs every name.
        let lean = self.shelf.as_ref().map(|shelf| read(Some(shelf)));
        lean.filter(|reading| reading.problems.is_empty()).unwrap_or_else(|| read(None))
    }

    fn read_from(
        &self,
        shelf: Option<&Shelf>,
        index: usize,
        extra: &[Override],
        mode: Mode,
        steps: usize,
    ) -> SpecReading<Option<Job>> {
        let (table, problems) = self.cells.cell_from(shelf, &self.grid.place(index), extra);
        let mut reading = reader::read(&table, self.start, self.syntax(), mode, &|top| {
            top.lengthen(steps);
            top.know_bundled(&self.bundled);
            read_cell(self.kind, top)
        });
        reading.problems.extend(problems);
        reading.value.take_if(|_| steps > 0 && !reading.is_lengthened);
        reading
    }

    /// An error about the spec as a whole, shown with its file.
    pub fn refusal(&self, mistake: Mistake) -> SpecError {
        let name = self.sources.get(self.start.source).map(|source| source.name.clone());
        mistake.within(name.unwrap_or(text!("the spec"))).into()
    }

    fn error(&self, mut problems: Vec<Diagnostic>) -> SpecError {
        for problem in &mut problems {
            if problem.mistake.code == Code::UnknownKey
                && let Some(hint) = self.kind.game.explain_key(self.kind, &problem.key)
            {
                problem.mistake.hints = vec![hint];
            }
        }
        SpecError::new(&self.sources, problems)
    }
}

pub(super) fn read_head(top: &Reader, outline: &Outline) -> Head {
    WHOLE_EXPERIMENT_KEYS.into_iter().for_each(|key| top.mention(key));
    Head {
        heading: Heading::read(top),
        claims: claims::read(top, outline),
        layout: super::layout::read(top, outline),
        most_rated: bestiary::read(top, outline),
    }
}

pub(super) fn read_cell(kind: &Kind, top: &Reader) -> Option<Job> {
    WHOLE_EXPERIMENT_KEYS.into_iter().for_each(|key| top.mention(key));
    let plan = common::read_plan(top, kind.game.engine());
    if plan.is_brief() {
        top.admit_parameters();
    }
    Some(Job { rules: (kind.read)(top)?, plan })
}

/// With its format and seed stated, so that a reader needn't know their defaults.
fn with_defaults(mut root: Table) -> Table {
    let whole = |key, whole| Entry::whole(key, whole, SourceSpan::NOWHERE);
    if root.entry("format").is_none() {
        root.entries.insert(0, whole("format", super::limits::FORMAT.into()));
    }
    if root.entry("seed").is_none() {
        root.entries.push(whole("seed", common::DEFAULT_SEED.into()));
    }
    root
}
