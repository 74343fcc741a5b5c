//! Which cells, metric and factors are weighed.

use super::{Weighed, factors, weigh};
use crate::engine::Monitor;
use crate::spec::{Axis, Experiment, limits};
use crate::stats::Name;
use crate::study::{Error, run};
use crate::text::{Mistake, mistake, text};

pub struct Scope<'a> {
    pub experiment: &'a Experiment,
    pub cells: Vec<usize>,
    /// Those that the cells make up.
    pub axes: Vec<Axis>,
    pub metric: Name,
    pub is_chance: bool,
    pub(super) only: &'a [String],
}

impl<'a> Scope<'a> {
    /// `cell` counts from 1.
    pub fn new(
        experiment: &'a Experiment,
        cell: Option<u64>,
        metric: Option<&str>,
        only: &'a [String],
    ) -> Result<Self, Mistake> {
        let (cells, axes) = chosen_cells(experiment, cell)?;
        let (metric, is_chance) = chosen_metric(experiment, cells[0], metric)?;
        factors::check_only(experiment, &cells, only)?;
        Ok(Self { experiment, cells, axes, metric, is_chance, only })
    }

    pub fn weigh(&self, monitor: &Monitor) -> Result<Vec<Weighed>, Error> {
        let cells = &self.cells;
        run::each(self.experiment, cells.len(), monitor, |at, task| weigh(self, cells[at], task))
    }
}

fn chosen_cells(
    experiment: &Experiment,
    wanted: Option<u64>,
) -> Result<(Vec<usize>, Vec<Axis>), Mistake> {
    let count = experiment.cells();
    let Some(number) = wanted else {
        if count > limits::WEIGHED_CELLS {
            return Err(mistake!(
                Limit,
                "this spec has {count} cells, and at most {most} are weighed",
                "choose one with --cell, or fix an axis with --set",
                count,
                most = limits::WEIGHED_CELLS
            ));
        }
        return Ok(((0..count).collect(), experiment.axes.clone()));
    };
    let cell = experiment.numbered(number)?;
    let places = experiment.axes.iter().zip(experiment.grid.place(cell));
    let axes = places
        .map(|(axis, at)| Axis { path: axis.path.clone(), values: vec![axis.values[at].clone()] });
    Ok((vec![cell], axes.collect()))
}

/// With whether it is a chance.
fn chosen_metric(
    experiment: &Experiment,
    cell: usize,
    wanted: Option<&str>,
) -> Result<(Name, bool), Mistake> {
    let (outline, spelling) = (experiment.outline(cell)?, experiment.syntax().spelling);
    let names: Vec<_> = outline.metrics.iter().map(|(name, _)| name).collect();
    let unknown = |name| Mistake::unknown(text!("unknown metric"), name, &names);
    let find = |name| spelling.find(name, &names).ok_or_else(|| unknown(name));
    let (name, is_chance) = &outline.metrics[wanted.map_or(Ok(outline.objective()), find)?];
    Ok((name.clone(), *is_chance || name.is_share()))
}
