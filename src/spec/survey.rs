//! Looks over an experiment's cells before anything is run.

use std::thread;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::document::{Node, Span, Value};
use super::forms::fold;
use super::idle::IdleKeys;
use super::reader::{Given, Mode, Role, Setting, Shape};
use super::{Diagnostic, Experiment, Mistake};
use crate::games::Source;
use crate::results::{Assumption, Axis, AxisValue, coordinates};

/// Checking stops after this many wrong cells, since the rest will be wrong in the same ways.
const MOST_WRONG_CELLS: usize = 100;
/// Fewer cells than this are not worth a thread.
const CELLS_FOR_A_THREAD: usize = 500;
const MOST_THREADS: usize = 8;
/// An assumption with more values than this shows only its first and last.
const MOST_VALUES: usize = 6;

pub struct Survey {
    /// With paths and values in their standard spelling.
    pub axes: Vec<Axis>,
    pub assumptions: Vec<Assumption>,
    /// The top-level keys of a cell.
    pub top_keys: Vec<String>,
    /// Cells that between them have every listed value, and both ends of each range of numbers.
    pub samples: Vec<usize>,
}

/// Reads the sample cells closely.
pub fn take(experiment: &Experiment, problems: &mut Vec<Diagnostic>) -> Survey {
    let mut survey = Survey {
        axes: experiment.axes.clone(),
        assumptions: Vec::new(),
        top_keys: Vec::new(),
        samples: Vec::new(),
    };
    let mut assumed = IndexMap::new();
    let mut findings = Findings::default();
    for (axis, value) in samples(&experiment.axes) {
        let later = experiment.axes.iter().skip(axis + 1);
        let index = value * later.map(|axis| axis.values.len()).product::<usize>();
        let place = coordinates(&experiment.axes, index);
        let reading = experiment.read(&place, &[], Mode::Record);
        findings.add(experiment, index, reading.problems);
        if findings.wrong_cells > MOST_WRONG_CELLS {
            break;
        }
        note_assumptions(&reading.settings, &mut assumed);
        if index == 0 {
            let paths = reading.settings.iter().map(|setting| setting.path.clone());
            survey.top_keys = paths.filter(|path| !path.contains('.')).collect();
        }
        if let Some(node) = experiment.grid.swept_value(axis, value) {
            standardise(&mut survey.axes[axis], value, &node, &reading.settings);
        }
        survey.samples.push(index);
    }
    survey.samples.sort_unstable();
    survey.samples.dedup();
    for axis in &survey.axes {
        if let Some((_, values)) = assumed.get_mut(&axis.path) {
            *values = axis.values.iter().map(|value| value.label.clone()).collect();
        }
    }
    survey.assumptions = assumed.into_iter().map(assumption).collect();
    problems.extend(findings.problems);
    problems.extend(repeated_values(experiment, &survey.axes));
    survey
}

/// Each as an axis and a value on it, with every other axis at its first value.
fn samples(axes: &[Axis]) -> Vec<(usize, usize)> {
    let on_axis = |(axis, Axis { values, .. }): (usize, &Axis)| {
        let is_sample =
            |&at: &usize| at == 0 || at + 1 == values.len() || values[at].number.is_none();
        (0..values.len()).filter(is_sample).map(|value| (axis, value)).collect::<Vec<_>>()
    };
    if axes.is_empty() { vec![(0, 0)] } else { axes.iter().enumerate().flat_map(on_axis).collect() }
}

/// Respells an axis and one value as the game's reader took them: `DEF = "2"` as `defense = 2`.
fn standardise(axis: &mut Axis, value: usize, node: &Node, settings: &[Setting]) {
    let folded = fold(&axis.path).into_owned();
    let Some(own) = settings.iter().find(|own| fold(&own.path) == folded) else { return };
    axis.path.clone_from(&own.path);
    if axis.values[value].number.is_none() {
        axis.values[value] = standard_value(node, &axis.path, settings);
    }
}

fn standard_value(node: &Node, path: &str, settings: &[Setting]) -> AxisValue {
    let given = |path: &str| {
        let mut own =
            settings.iter().rev().filter(|own| own.path == path && own.shape != Shape::List);
        own.find_map(|own| own.value.as_ref().filter(|_| own.at == node.at))
    };
    let given = match &node.value {
        Value::Text(_) => given(path).or_else(|| given(&format!("{path}.1"))),
        Value::List(items) if !items.is_empty() => {
            let label = |(item, at)| standard_value(item, &format!("{path}.{at}"), settings).label;
            let labels: Vec<_> = items.iter().zip(1_usize..).map(label).collect();
            return AxisValue { label: labels.join("+"), number: None };
        }
        _ => None,
    };
    let number = match given {
        Some(Given::Whole(whole)) => Some(*whole as f64),
        Some(Given::Number(number)) => Some(*number),
        _ => None,
    };
    AxisValue { label: given.map_or_else(|| node.label(), Given::to_string), number }
}

/// Two cells with one label could not be told apart in a report.
fn repeated_values(experiment: &Experiment, axes: &[Axis]) -> Vec<Diagnostic> {
    let on_axis = |(index, axis): (usize, &Axis)| {
        let mut seen = FxHashSet::default();
        let repeat = axis.values.iter().position(|value| !seen.insert(&value.label))?;
        let cause = format!("`{}` is swept over `{}` twice", axis.path, axis.values[repeat].label);
        let at = experiment.grid.swept_value(index, repeat)?.at;
        Some(Mistake::new(cause).help("list each value once").at(at))
    };
    axes.iter().enumerate().filter_map(on_axis).collect()
}

type Assumed = IndexMap<String, (Source, Vec<String>)>;

/// A stat that the user has given is no longer our assumption. A rule is in force either way.
fn note_assumptions(settings: &[Setting], assumed: &mut Assumed) {
    for setting in settings {
        let is_rule = matches!(setting.role, Some(Role::RuleSwitch | Role::RuleNumber));
        let source = setting.source.filter(|&source| source != Source::Book);
        let source = source.filter(|_| is_rule || !setting.at.is_somewhere());
        if let (Some(source), Some(value)) = (source, &setting.value) {
            let (_, values) = assumed.entry(setting.path.clone()).or_insert((source, Vec::new()));
            if !values.contains(&value.to_string()) {
                values.push(value.to_string());
            }
        }
    }
}

fn assumption((path, (source, values)): (String, (Source, Vec<String>))) -> Assumption {
    let value = match &values[..] {
        [first, .., last] if values.len() > MOST_VALUES => format!("{first} … {last}"),
        _ => values.join(" / "),
    };
    Assumption { path, value, source }
}

/// What is wrong in any cell, beyond what is `known`, and what is idle.
pub fn check_cells(experiment: &Experiment, known: &[Diagnostic]) -> (Vec<Diagnostic>, IdleKeys) {
    let cells = experiment.cells();
    let check = |range: std::ops::Range<usize>| {
        let (mut findings, mut idle) = (Findings::default(), IdleKeys::default());
        for index in range {
            let place = coordinates(&experiment.axes, index);
            let reading = experiment.read(&place, &[], Mode::Plain);
            findings.add(experiment, index, reading.problems);
            idle.add(index, reading.idle);
            if findings.wrong_cells > MOST_WRONG_CELLS {
                break;
            }
        }
        (findings.problems, idle)
    };
    let share =
        cells.div_ceil(experiment.options.thread_count().min(MOST_THREADS)).max(CELLS_FOR_A_THREAD);
    let (found, idle) = thread::scope(|scope| {
        let spawn = |start: usize| scope.spawn(move || check(start..cells.min(start + share)));
        let others: Vec<_> = (share..cells).step_by(share).map(spawn).collect();
        let (mut found, mut idle) = check(0..cells.min(share));
        for other in others {
            let later = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            found.extend(later.0);
            idle.extend(later.1);
        }
        (found, idle)
    });
    let mut seen: FxHashSet<_> = known.iter().map(sameness).collect();
    (found.into_iter().filter(|problem| seen.insert(sameness(problem))).collect(), idle)
}

#[derive(Default)]
struct Findings {
    problems: Vec<Diagnostic>,
    seen: FxHashSet<(Span, String)>,
    wrong_cells: usize,
}

impl Findings {
    fn add(&mut self, experiment: &Experiment, index: usize, problems: Vec<Diagnostic>) {
        self.wrong_cells += usize::from(!problems.is_empty());
        for mut problem in problems.into_iter().filter(|own| self.seen.insert(sameness(own))) {
            if index > 0 {
                let place = format!("this is in the cell where {}", experiment.describe(index));
                problem.mistake = problem.mistake.also(&place);
            }
            self.problems.push(problem);
        }
    }
}

/// Errors at one place that differ only in their numbers are one error, met in several cells.
fn sameness(problem: &Diagnostic) -> (Span, String) {
    (problem.at, problem.mistake.cause.replace(|c: char| c.is_ascii_digit() || c == '-', ""))
}
