//! Looks over an experiment's cells before anything is run.

use indexmap::IndexMap;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cells::shown;
use super::idle::IdleKeys;
use super::reader::{Given, Mode, Setting, Shape};
use super::tree::{Entry, SpecNode, SpecValue};
use super::{Axis, AxisValue, Experiment, NumberSource, families};
use crate::engine::{Task, with_threads};
use crate::order::Order;
use crate::text::{Code, Diagnostic, SourceSpan, Spelling, Text, Warning, text};

/// Checking a stretch stops after this many wrong cells, since the rest will be wrong in the same ways.
const MOST_WRONG_CELLS: usize = 100;
const MOST_WARNINGS: usize = 100;
/// The cells that a thread checks in one go.
const STRETCH: usize = 500;
/// An assumption with more values than this shows only its first and last.
const MOST_VALUES: usize = 6;

/// A ruling or assumed number that the results rest on.
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    /// The spec key that changes it.
    pub path: String,
    /// Those that it has in the cells.
    pub values: Vec<String>,
    /// The first of those in words, if it is a list.
    pub phrase: Option<Text>,
    pub source: NumberSource,
}

impl Assumption {
    /// Its values, summed up.
    pub fn value(&self) -> String {
        match &self.values[..] {
            [first, .., last] if self.values.len() > MOST_VALUES => format!("{first} … {last}"),
            values => values.join(" / "),
        }
    }
}

#[derive(Default)]
pub struct Survey {
    /// The top-level keys of a cell.
    pub top_keys: Vec<String>,
    /// Cells that between them have every listed value, and both ends of each range of numbers.
    pub samples: Vec<usize>,
}

/// Reads the sample cells closely. Notes the assumptions, and gives the axes' paths and values
/// their standard spelling.
pub fn take(experiment: &mut Experiment, problems: &mut Vec<Diagnostic>) -> Survey {
    let (mut survey, mut axes) = (Survey::default(), experiment.axes.clone());
    let mut assumed = IndexMap::new();
    let (mut findings, spelling) = (Checked::default(), experiment.syntax().spelling);
    for (axis, value) in samples(&experiment.axes) {
        let index = if value == 0 { 0 } else { experiment.grid.moved(0, axis, value) };
        let reading = experiment.read(index, &[], Mode::Record);
        findings.add_problems(experiment, index, reading.problems);
        if findings.wrong_cells > MOST_WRONG_CELLS {
            break;
        }
        note_assumptions(&reading.settings, &mut assumed);
        if index == 0 {
            let paths = reading.settings.iter().map(|setting| setting.path.clone());
            survey.top_keys = paths.filter(|path| !path.contains('.')).collect();
        }
        // An axis and its values are respelt as the game took them: `DEF = "2"` as `defense = 2`.
        if let Some(node) = experiment.cells.swept_value(axis, value)
            && let Axis { path, values } = &mut axes[axis]
            && let Some(standard) = standard_path(path, &reading.settings, spelling)
        {
            standard.clone_into(path);
            // A value that has a name keeps it.
            if values[value].number.is_none() && !experiment.has_name(axis, value) {
                values[value] = standard_value(&node, path, &reading.settings);
            }
        }
        survey.samples.push(index);
    }
    survey.samples.order();
    survey.samples.dedup();
    for axis in &axes {
        if let Some(Assumption { values, .. }) = assumed.get_mut(&axis.path) {
            *values = axis.values.iter().map(|value| value.label.clone()).collect();
        }
    }
    problems.extend(findings.problems);
    (experiment.axes, experiment.assumptions) = (axes, assumed.into_values().collect());
    problems.extend(repeated_values(experiment));
    survey
}

/// Each as an axis and a value on it, with every other axis at its first value.
pub(super) fn samples(axes: &[Axis]) -> Vec<(usize, usize)> {
    let on_axis = |(axis, Axis { values, .. }): (usize, &Axis)| {
        let is_sample =
            |&at: &usize| at == 0 || at + 1 == values.len() || values[at].number.is_none();
        (0..values.len()).filter(is_sample).map(|value| (axis, value)).collect::<Vec<_>>()
    };
    if axes.is_empty() { vec![(0, 0)] } else { axes.iter().enumerate().flat_map(on_axis).collect() }
}

fn standard_path<'s>(path: &str, settings: &'s [Setting], spelling: Spelling) -> Option<&'s str> {
    let folded = spelling.fold(path);
    settings.iter().map(|setting| &*setting.path).find(|read| spelling.fold(read) == folded)
}

fn standard_value(node: &SpecNode, path: &str, settings: &[Setting]) -> AxisValue {
    let given = |path: &str| {
        let is_it = |setting: &&Setting| setting.path == path && setting.at == node.at;
        let mut same = settings.iter().rev().filter(is_it);
        same.find_map(|setting| setting.value.as_ref().filter(|_| setting.shape != Shape::List))
    };
    let given = match &node.value {
        SpecValue::Text(_) => given(path).or_else(|| given(&format!("{path}.1"))),
        SpecValue::List(items) if !items.is_empty() => {
            let value = |(item, at)| standard_value(item, &format!("{path}.{at}"), settings);
            let values: Vec<_> = items.iter().zip(1_usize..).map(value).collect();
            let label = values.iter().map(|value| &value.label).join("+");
            let names = values.iter().map(AxisValue::words);
            let phrase = names.reduce(|list, name| list + "+" + name);
            return AxisValue { phrase, ..AxisValue::new(label, None) };
        }
        SpecValue::Table(table) => {
            let entry = |entry: &Entry| {
                let value =
                    standard_value(&entry.node, &format!("{path}.{}", entry.folded), settings);
                (entry.folded.to_string(), value.words())
            };
            let table = Text::Table(node.label().into(), table.entries.iter().map(entry).collect());
            return AxisValue { phrase: Some(table), ..shown(node) };
        }
        _ => None,
    };
    let (number, phrase) = match given {
        Some(&Given::Whole(whole)) => (Some(whole as f64), None),
        Some(&Given::Number(number)) => (Some(number), None),
        Some(&Given::Range(low @ 0.., high)) => (None, Some(Text::from(low) + "–" + high)),
        _ => (None, None),
    };
    let label = given.map_or_else(|| node.label(), Given::to_string);
    AxisValue { phrase, ..AxisValue::new(label, number) }
}

/// Two cells with one label could not be told apart in a report.
fn repeated_values(experiment: &Experiment) -> Vec<Diagnostic> {
    let on_axis = |(index, axis): (usize, &Axis)| {
        let mut seen = FxHashSet::default();
        let repeat = axis.values.iter().position(|value| !seen.insert(&value.label))?;
        let at = experiment.cells.swept_value(index, repeat)?.at;
        let (path, label) = (&axis.path, &axis.values[repeat].label);
        let cause = text!("`{path}` is swept over `{label}` twice", path, label);
        Some(Code::Repeated.because(cause).help(text!("list each value once")).at(at))
    };
    experiment.axes.iter().enumerate().filter_map(on_axis).collect()
}

fn note_assumptions(settings: &[Setting], assumed: &mut IndexMap<String, Assumption>) {
    for setting in settings {
        if let (Some(source), Some(value)) = (setting.assumed(), &setting.value) {
            let first = || {
                let list = setting.node.as_ref().filter(|node| node.is_list());
                let phrase =
                    list.and_then(|list| standard_value(list, &setting.path, settings).phrase);
                Assumption { path: setting.path.clone(), values: Vec::new(), phrase, source }
            };
            let values = &mut assumed.entry(setting.path.clone()).or_insert_with(first).values;
            if !values.contains(&value.to_string()) {
                values.push(value.to_string());
            }
        }
    }
}

/// Adds what is wrong in any cell to `problems`, and notes nicknames and what is idle.
pub fn check_cells(experiment: &mut Experiment, problems: &mut Vec<Diagnostic>, task: Task) {
    let (cells, vouched) = (experiment.cells(), families::vouched_for(experiment));
    let check = |stretch: usize| {
        let indices = stretch * STRETCH..cells.min((stretch + 1) * STRETCH);
        let mut due = indices.clone().filter(|&cell| !vouched[cell] && task.go_on().is_ok());
        let checked = Checked::of(experiment, &mut due);
        task.report(indices.len() as f64 / cells as f64);
        checked
    };
    let stretches = match cells {
        ..=STRETCH => vec![check(0)],
        _ => with_threads(experiment.options.threads, || {
            (0..cells.div_ceil(STRETCH)).into_par_iter().map(check).collect()
        }),
    };
    let (mut idle, mut nicknames) = (IdleKeys::default(), Vec::new());
    let mut seen = problems.iter().map(sameness).collect();
    for checked in stretches {
        problems.extend(unseen(checked.problems, &mut seen));
        idle.extend(checked.idle);
        note_once(&mut experiment.skipped, checked.warnings);
        nicknames.extend(checked.nicknames);
    }
    for ((axis, value, nickname), count) in nicknames.into_iter().counts() {
        let values = &mut experiment.axes[axis].values;
        if count * values.len() == cells {
            values[value].nickname = Some(nickname);
        }
    }
    let unused = idle.judge(experiment, problems);
    experiment.skipped.extend(unused);
}

/// Many cells can give the same warning, and from several places.
pub(super) fn note_once(noted: &mut Vec<Warning>, warnings: impl IntoIterator<Item = Warning>) {
    for new in warnings {
        if noted.len() < MOST_WARNINGS && noted.iter().all(|old| old.0.mistake != new.0.mistake) {
            noted.push(new);
        }
    }
}

#[derive(Default)]
struct Checked {
    problems: Vec<Diagnostic>,
    seen: FxHashSet<Sameness>,
    wrong_cells: usize,
    idle: IdleKeys,
    warnings: Vec<Warning>,
    /// With its axis and its place there, once for each cell that gives it.
    nicknames: Vec<(usize, usize, &'static Text)>,
}

impl Checked {
    fn of(experiment: &Experiment, cells: &mut dyn Iterator<Item = usize>) -> Self {
        let mut checked = Self::default();
        for index in cells {
            let reading = experiment.read(index, &[], Mode::Plain);
            checked.add_problems(experiment, index, reading.problems);
            checked.idle.add(index, reading.idle);
            note_once(&mut checked.warnings, reading.warnings);
            for (path, nickname) in reading.nicknames {
                let axis = experiment.axes.iter().position(|axis| axis.path == path);
                let place = |axis| (axis, experiment.grid.position(index, axis), nickname);
                checked.nicknames.extend(axis.map(place));
            }
            if checked.wrong_cells > MOST_WRONG_CELLS {
                break;
            }
        }
        checked
    }

    fn add_problems(&mut self, experiment: &Experiment, index: usize, problems: Vec<Diagnostic>) {
        self.wrong_cells += usize::from(!problems.is_empty());
        for mut problem in unseen(problems, &mut self.seen) {
            if index > 0 {
                let place =
                    text!("this is in the cell where {cell}", cell = experiment.describe(index));
                problem.mistake.hints.push(place);
            }
            self.problems.push(problem);
        }
    }
}

type Sameness = (SourceSpan, Code, Box<str>);

/// Errors of one sort about one key are one error, met in several cells.
fn sameness(problem: &Diagnostic) -> Sameness {
    (problem.at, problem.mistake.code, problem.key.clone())
}

/// Those of `problems` that no earlier cell had.
fn unseen(mut problems: Vec<Diagnostic>, seen: &mut FxHashSet<Sameness>) -> Vec<Diagnostic> {
    problems.retain(|problem| !seen.contains(&sameness(problem)));
    seen.extend(problems.iter().map(sameness));
    problems
}
