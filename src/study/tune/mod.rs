//! Searches each cell of an experiment for the settings nearest a goal.

mod goal;
mod preset;
mod race;
mod space;

pub use goal::{Extreme, TuningGoal};
pub use race::Standing;
use race::{Entrant, Race};
pub use space::Dial;
use space::Space;

use super::gap::EQUAL_WITHIN;
use super::limit::AlteredCell;
use super::results::Verdict;
use super::{Error, run, smart};
use crate::engine::{Monitor, Task, in_parallel};
use crate::spec::{Experiment, LoadedSpec, Options, Override, claims, limits};
use crate::stats::{Evidence, LEVEL, Metric, Precision};
use crate::text::{Code, Mistake, Text, Warning, mistake, text};

/// A spec's own `precision` and `trials` are for `run`; only flags change these.
const USUAL_PRECISION: f64 = 0.005;
/// The cap on a setting's trials, as a multiple of what any chance needs. Means can need more.
const USUAL_CAP: u64 = 100;

/// The share of the work that goes on smart tactics, where there are any.
const SEARCHING: f64 = 0.95;

/// How many settings of each rank a cell shows.
const SHORTLIST: [(Standing, usize); 3] =
    [(Standing::Best, 1), (Standing::Tied, 9), (Standing::Worse, 3)];

pub struct Search<'a> {
    pub experiment: &'a Experiment,
    dials: Vec<Dial>,
    /// Those of the dials, in their standard spelling.
    pub paths: Vec<String>,
    pub goal: TuningGoal,
    /// What is doubtful about the goal.
    pub doubts: Vec<Warning>,
    pub precision: f64,
    cap: u64,
}

pub struct TunedRow {
    /// The value of each dial.
    pub labels: Vec<String>,
    pub metrics: Vec<Metric>,
    pub rank: Standing,
    /// Whether it reaches the goal.
    pub reached: Verdict,
    pub unfinished: Option<Evidence>,
}

/// What the search found in one cell.
pub struct Tuned {
    /// Best first, and never empty.
    pub rows: Vec<TunedRow>,

    /// The rows worth showing, by their places, with what each changes.
    pub shortlist: Vec<(usize, Vec<Override>)>,
    pub preset: Text,
    pub trials: u64,
    /// How many settings were solved exactly.
    pub solved: usize,
    /// For each dial, whether its values all gave the same results.
    pub idle: Vec<bool>,
    pub warnings: Vec<Warning>,
}

/// Reads each `--vary` and `--slide`, and gives the options to load the spec with.
pub fn dials(
    loaded: &LoadedSpec,
    options: Options,
    varied: &[String],
    slid: &[String],
) -> Result<(Vec<Dial>, Options), Mistake> {
    let mut options = Options { is_search: true, ..options };
    let syntax = loaded.syntax(crate::games::ALL, &options);
    let varied = varied.iter().map(|text| Dial::varied(text, syntax));
    let slid = slid.iter().map(|text| Dial::slid(text, syntax));
    let dials: Vec<_> = varied.chain(slid).collect::<Result<_, _>>()?;
    for dial in dials.iter().filter(|dial| !dial.slides()) {
        options = options.flag("--vary", &dial.path, dial.first());
    }
    Ok((dials, options))
}

impl<'a> Search<'a> {
    /// `experiment` was loaded with the options that came with the [`dials`].
    pub fn new(
        experiment: &'a Experiment,
        mut dials: Vec<Dial>,
        goal: &str,
    ) -> Result<Self, Error> {
        Dial::spend_budgets(&mut dials, experiment)?;
        let outline = experiment.outline(0)?;
        let goal = TuningGoal::parse(goal, &outline, experiment.syntax().spelling)?;
        let doubts = claims::odd_chances(&goal.condition, &outline);
        let doubts = doubts.into_iter().map(Mistake::warning).collect();
        for (at, Dial { path, .. }) in dials.iter().enumerate() {
            let earlier = dials[..at].iter().map(|dial| &dial.path);
            if experiment.syntax().spelling.find(path, earlier).is_some() {
                return Err(
                    mistake!(Repeated, "`{path}` is searched twice", "keep one", path).into()
                );
            }
        }
        let size = dials.iter().map(|dial| dial.count() as f64).product::<f64>();
        let (cells, most) = (experiment.cells(), limits::TUNED);
        if size * cells as f64 > most as f64 {
            let cause = match cells {
                1 => text!("there are {size} settings, and the limit is {most} in all", size, most),
                _ => text!(
                    "there are {size} settings in each of {cells} cells, and the limit is {most} in all",
                    size,
                    cells,
                    most
                ),
            };
            let remedy = text!("vary fewer keys or values, or fix an axis with --set")
                .on_a_page(text!("vary fewer keys or values"));
            return Err(Code::Limit.because(cause).help(remedy).into());
        }
        let (plan, options) = (experiment.cell(0).plan, &experiment.options);
        let precision =
            plan.precision.filter(|_| options.sets("precision")).unwrap_or(USUAL_PRECISION);
        let usual_cap = (USUAL_CAP * Precision(precision).most_trials()).min(limits::TRIALS);
        let cap = if options.sets("trials") { plan.trials } else { usual_cap };
        let settings = experiment.settings(0, &[]);
        let path = |dial: &Dial| {
            dial.setting(&settings).map_or(&dial.path, |setting| &setting.path).clone()
        };
        let paths = dials.iter().map(path).collect();
        Ok(Self { experiment, dials, paths, goal, doubts, precision, cap })
    }

    pub fn run(&self, monitor: &Monitor) -> Result<Vec<Tuned>, Error> {
        let cells = self.experiment.cells();
        run::each(self.experiment, cells, monitor, |cell, task| self.tune(cell, task))
    }

    pub fn warnings(&self, cells: &[Tuned]) -> Vec<Warning> {
        let is_idle = |&dial: &usize| cells.iter().all(|cell| cell.idle[dial]);
        let paths = (0..self.paths.len()).filter(is_idle).map(|dial| &self.paths[dial]);
        let idle = paths
            .map(|path| mistake!(Idle, "`{path}` made no difference to the goal", path).warning());
        cells.iter().flat_map(|cell| cell.warnings.clone()).chain(idle).collect()
    }

    fn tune(&self, cell: usize, task: Task) -> Result<Tuned, Error> {
        let Self { experiment, ref goal, precision, cap, .. } = *self;
        let space = Space::new(&self.dials, &experiment.settings(cell, &[]))?;
        let (allowed, smart, mut warnings) = self.allowed(cell, &space)?;
        let failed =
            |(setting, cause)| run::failure_with(experiment, cell, &space.describe(setting), cause);
        let share = if smart.is_empty() { 0.0 } else { SEARCHING };
        let lists = in_parallel(smart.len(), |at| {
            let (changes, task) = (space.changes(smart[at]), task.part(share / smart.len() as f64));
            smart::lists(experiment, cell, &changes, task)
                .map_err(|cause| failed((smart[at], cause)))
        })?;
        let task = task.part(1.0 - share);
        let setting = |setting: usize| {
            let lists = smart.binary_search(&setting).map_or(&[][..], |at| &lists[at]);
            AlteredCell::new(experiment, cell, [&space.changes(setting), lists].concat())
        };

        let race = Race { goal, setting: &setting, precision, cap, task, played: 0.into() };
        let entrants = race.run(space.grid.cells()).map_err(failed)?;

        let names = Text::joined(goal.metrics().iter().map(|metric| &**metric), text!("` or `"));
        let place = experiment.place(cell);
        let best = entrants.first().ok_or_else(|| {
            mistake!(
                NoAnswer,
                "no setting gives `{names}` a value{place}",
                "aim at another metric, or fix the axis with --set",
                names,
                place
            )
            .on_a_page(text!("aim at another result, or choose another case"))
        })?;
        if let count @ 1.. = allowed.saturating_sub(entrants.len()) {
            let left_out = text!(
                "settings that give `{names}` no value are left out{place}: {count}",
                names,
                place,
                count
            );
            warnings.push(Code::NoAnswer.because(left_out).warning());
        }
        let standing = |entrant: &Entrant| entrant.rank.unwrap_or(Standing::Worse);
        let is_capped = |entrant| standing(entrant) != Standing::Worse && race.is_capped(entrant);
        if entrants.iter().any(is_capped) {
            let cause =
                text!("the cap of {cap} trials came before the precision{place}", cap, place);
            let remedy = text!("raise --trials, or ask for a coarser --precision")
                .on_a_page(text!("raise the trials under Report"));
            warnings.push(Code::Limit.because(cause).help(remedy).warning());
        }
        let changes = space.changes(best.setting);
        let keys = experiment.keys(cell, &changes);
        let suffix =
            if experiment.axes.is_empty() { String::new() } else { format!("-{}", cell + 1) };
        let row = |entrant: &Entrant| TunedRow {
            labels: space.labels(entrant.setting),
            metrics: entrant.metrics.clone(),
            rank: standing(entrant),
            unfinished: entrant.unfinished,
            reached: goal.score(&entrant.metrics, LEVEL).verdict(precision + EQUAL_WITHIN),
        };
        let ranked = |(rank, most)| {
            let all = entrants.iter().enumerate();
            all.filter(move |(_, entrant)| standing(entrant) == rank).take(most)
        };
        let listed = |(at, entrant): (usize, &Entrant)| (at, space.changes(entrant.setting));
        Ok(Tuned {
            shortlist: SHORTLIST.into_iter().flat_map(ranked).map(listed).collect(),
            rows: entrants.iter().map(row).collect(),
            preset: preset::snippet(&keys, &changes, &suffix, experiment.syntax()),
            trials: race.played.into_inner(),
            solved: entrants.iter().filter(|entrant| entrant.trials == 0).count(),
            idle: (0..self.dials.len()).map(|dial| is_idle(dial, &space, &entrants)).collect(),
            warnings,
        })
    }

    /// How many settings the spec allows, those that are smart, and a warning about the rest.
    /// A listed value that no setting allows is a slip, while a slide may well run off the end of
    /// its key's range.
    fn allowed(
        &self,
        cell: usize,
        space: &Space,
    ) -> Result<(usize, Vec<usize>, Vec<Warning>), Error> {
        let refusal = |setting| self.experiment.cell_with(cell, &space.changes(setting)).err();
        let is_smart = in_parallel(space.grid.cells(), |setting| {
            let job = self.experiment.cell_with(cell, &space.changes(setting)).ok();
            Ok::<_, Error>(job.map(|job| job.rules.is_smart()))
        })?;
        let is_allowed: Vec<bool> = is_smart.iter().map(Option::is_some).collect();
        let allowed = || (0..space.grid.cells()).filter(|&setting| is_allowed[setting]);
        let count = allowed().count();
        let mut placed = (count == 0).then_some(0);
        for (at, dial) in self.dials.iter().enumerate().filter(|(_, dial)| !dial.slides()) {
            let mut is_used = vec![false; dial.count()];
            allowed().for_each(|setting| is_used[space.grid.position(setting, at)] = true);
            let unused = is_used.iter().position(|used| !used);
            if let Some((value, valid)) = unused.zip(allowed().next()) {
                placed = Some(space.grid.moved(valid, at, value));
            }
        }
        if let Some(error) = placed.and_then(refusal) {
            return Err(error.into());
        }
        let first = is_allowed.iter().position(|allowed| !allowed);
        let warning = first.and_then(|setting| {
            let cause = text!("settings that the spec doesn't allow are left out{place}: {more}, first {cell} ({cause})", place = self.experiment.place(cell), more = space.grid.cells() - count, cell = space.describe(setting), cause = refusal(setting)?.first_cause());
            Some(Code::BadValue.because(cause).warning())
        });
        let smart: Vec<_> = allowed().filter(|&setting| is_smart[setting] == Some(true)).collect();
        if smart.len() * self.experiment.cells() > limits::SEARCHED {
            let mistake = mistake!(
                Limit,
                "smart tactics are searched anew for each setting, and the limit is {most} in all cells",
                "vary fewer keys or values, or tune with the lists that `oddsmith run` writes to tactics.toml",
                most = limits::SEARCHED
            ).on_a_page(text!("vary fewer keys or values, or first apply the lists that Smart tactics finds"));
            return Err(mistake.into());
        }
        Ok((count, smart, warning.into_iter().collect()))
    }
}

/// All settings play the same dice, so a dial that changes nothing leaves the very same values.
fn is_idle(dial: usize, space: &Space, entrants: &[Entrant]) -> bool {
    let mut lines = rustc_hash::FxHashMap::default();
    let is_alike = entrants.iter().all(|entrant| {
        let start = space.grid.moved(entrant.setting, dial, 0);
        let first: &Entrant = lines.entry(start).or_insert(entrant);
        let mut pairs = entrant.metrics.iter().zip(&first.metrics);
        pairs.all(|(a, b)| (a.evidence.value() - b.evidence.value()).abs() <= EQUAL_WITHIN)
    });
    is_alike && lines.len() < entrants.len()
}
