//! Cells that differ only in the values of parameters, and so are read and compiled as one.

use std::convert::Infallible;

use itertools::Itertools;

use super::reader::{Mode, ParameterValue};
use super::tree::{SpecNode, SpecValue};
use super::{Experiment, Grid};
use crate::engine::{Job, in_parallel, with_threads};
use crate::order::Order;
use crate::program::{Parameter, Span};

pub struct Family {
    /// In the grid's order.
    pub cells: Vec<usize>,
    /// Reading it as a whole found nothing to report.
    pub(super) is_clean: bool,
}

/// A cell's rules with its stats as parameters.
pub struct SharedCells {
    pub job: Job,
    /// Each with the axis that alone gives it.
    arguments: Vec<(ParameterValue, Option<usize>)>,
    is_clean: bool,
}

/// For each axis, some of its positions.
type CellBlock = Vec<Vec<usize>>;

impl Experiment {
    /// None if something is wrong with the cell, or might be with another of its family. Its limit
    /// is so many `steps` longer.
    pub fn shared(&self, cell: usize, steps: usize) -> Option<SharedCells> {
        let reading = self.read_longer(cell, &[], Mode::Shared, steps);
        let job = reading.value.filter(|_| reading.problems.is_empty())?;
        let place = self.grid.place(cell).into_iter().enumerate();
        let swept: Vec<_> =
            place.filter_map(|(axis, at)| self.cells.swept_value(axis, at)).collect();
        let with_axis = |argument: ParameterValue| {
            let axes = swept.iter().positions(|node| Some(node.at) == argument.at);
            let is_given = |node: &SpecNode| as_whole(node) == Some(argument.value);
            // The keys of one flag share a place.
            let axis = axes.exactly_one().ok().filter(|&axis| is_given(&swept[axis]));
            (argument, axis)
        };
        let is_clean =
            reading.idle.is_empty() && reading.warnings.is_empty() && reading.nicknames.is_empty();
        let arguments = reading.arguments.into_iter().map(with_axis).collect();
        Some(SharedCells { job, arguments, is_clean })
    }

    /// The value at a position of an axis, if it is a whole number.
    fn whole(&self, axis: usize, position: usize) -> Option<i32> {
        as_whole(&self.cells.swept_value(axis, position)?)
    }
}

fn as_whole(node: &SpecNode) -> Option<i32> {
    if let SpecValue::Whole(value) = node.value { value.try_into().ok() } else { None }
}

impl SharedCells {
    /// With none, its rules are those of a plain reading.
    pub fn has_parameters(&self) -> bool {
        !self.arguments.is_empty()
    }

    /// Those of a cell of its family.
    pub fn arguments(&self, experiment: &Experiment, cell: usize) -> Vec<i32> {
        let value = |(argument, axis): &(ParameterValue, Option<usize>)| {
            let swept =
                axis.and_then(|axis| experiment.whole(axis, experiment.grid.position(cell, axis)));
            swept.unwrap_or(argument.value)
        };
        self.arguments.iter().map(value).collect()
    }

    /// Whether the game would be read the same with any of these values on `axis`.
    fn spans(&self, axis: usize, values: Span) -> bool {
        let mut on_axis =
            self.arguments.iter().filter(|argument| argument.1 == Some(axis)).peekable();
        on_axis.peek().is_some() && on_axis.all(|argument| argument.0.span.covers(values))
    }
}

/// Those of more than one cell, in the order of their first.
pub(super) fn find(experiment: &Experiment) -> Vec<Family> {
    let by_range = |(axis, length): (usize, usize)| {
        let range = |&at: &usize| experiment.whole(axis, at).map(Parameter::range_of).ok_or(at);
        (0..length).into_group_map_by(range).into_values().collect()
    };
    let lengths = experiment.axes.iter().map(|axis| axis.values.len());
    let parts: Vec<Vec<Vec<usize>>> = lengths.enumerate().map(by_range).collect();
    if parts.iter().flatten().all(|part| part.len() == 1) {
        return Vec::new();
    }
    let mut families = with_threads(experiment.options.threads, || among(experiment, &parts));
    families.order_by_key(|family| family.cells[0]);
    families
}

/// Those in every block that one part of each axis makes.
fn among(experiment: &Experiment, parts: &[Vec<Vec<usize>>]) -> Vec<Family> {
    let blocks = Grid::new(parts.iter().map(Vec::len));
    let Ok(families) = in_parallel(blocks.cells(), |nth| {
        let block = parts.iter().zip(blocks.place(nth)).map(|(parts, at)| parts[at].clone());
        Ok::<_, Infallible>(within(experiment, &block.collect()))
    });
    families.into_iter().flatten().collect()
}

fn within(experiment: &Experiment, block: &CellBlock) -> Vec<Family> {
    let members = Grid::new(block.iter().map(Vec::len));
    let cell = |nth: usize| {
        let place = block.iter().zip(members.place(nth)).map(|(positions, at)| positions[at]);
        experiment.grid.cell_at(place)
    };
    let Some(shared) = (members.cells() > 1).then(|| experiment.shared(cell(0), 0)).flatten()
    else {
        return Vec::new();
    };
    let split = |(axis, positions): (usize, &Vec<usize>)| {
        let values = positions.iter().filter_map(|&at| experiment.whole(axis, at));
        match values.map(Span::of).reduce(Span::hull) {
            Some(values) if shared.spans(axis, values) => vec![positions.clone()],
            _ => positions.iter().map(|&at| vec![at]).collect(),
        }
    };
    let parts: Vec<_> = block.iter().enumerate().map(split).collect();
    if parts.iter().any(|part| part.len() > 1) {
        return among(experiment, &parts);
    }
    vec![Family { cells: (0..members.cells()).map(cell).collect(), is_clean: shared.is_clean }]
}

/// For each cell, whether its family's reading stands for its own. A formula is refused only if it
/// can't work for any value in a range, so the cells with the least and the most are still read.
pub(super) fn vouched_for(experiment: &Experiment) -> Vec<bool> {
    let mut vouched = vec![false; experiment.cells()];
    let size = |&cell: &usize| -> i64 {
        let place = experiment.grid.place(cell).into_iter().enumerate();
        place.filter_map(|(axis, at)| experiment.whole(axis, at)).map(i64::from).sum()
    };
    for Family { cells, .. } in experiment.families.iter().filter(|family| family.is_clean) {
        cells.iter().for_each(|&cell| vouched[cell] = true);
        let ends = [cells.iter().copied().min_by_key(size), cells.iter().copied().max_by_key(size)];
        ends.into_iter().flatten().for_each(|cell| vouched[cell] = false);
    }
    vouched
}
