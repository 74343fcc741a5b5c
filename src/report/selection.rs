//! The numbers that a table or chart can show, addressed along its dimensions.

use std::cell::RefCell;

use itertools::Itertools;

use super::digest::{self, Ranked};
use super::digits::Estimate;
use super::ticks::round_step;
use super::words::{Words, sentences};
use crate::order::Order;
use crate::spec::layout::{Dimension, Measure, View};
use crate::stats::{
    Distribution, DistributionRow, Ending, Evidence, Meaning, Method, Name, Outcome,
};
use crate::study::results::RunResults;
use crate::text::text;

/// Best play and its rival, which can be shown like metrics.
pub const BEST_PLAY: [Meaning; 2] = [
    Meaning::new("best_win", &text!("Best play"))
        .titled(&text!("Chance to win"))
        .ending(Ending::Good),
    Meaning::new("default_win", &text!("Default tactics")).ending(Ending::Open),
];

/// Once a smaller share of trials than this is still going, their spread is only noise.
const FEW_GOING: f64 = 0.005;

/// A place in the selection. Adding the offsets of ticks to [`Selection::origin`] gives one.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Add)]
pub struct Point {
    pub cell: usize,
    pub metric: usize,
    pub step: usize,
    /// Outcomes from `outcome` up to, but not including, `outcome + width`.
    pub outcome: f64,
    pub width: f64,
}

type CellAndStep = (usize, usize);

pub struct Selection<'a> {
    pub results: &'a RunResults,
    pub view: &'a View,
    pub words: Words<'a>,
    /// The names along [`Dimension::Metric`].
    pub metrics: Vec<Name>,
    /// For each axis, the values on show. One that is averaged over keeps only its first.
    pub kept: Vec<Vec<usize>>,
    /// For each axis and value, whether `where` lets it in anywhere.
    pub seen: Vec<Vec<bool>>,
    /// See [`digest::members`].
    pub members: Vec<(usize, f64)>,
    pub ranked: Option<Ranked>,
    /// The axis whose values are in the order of their results.
    pub sorted: Option<usize>,
    /// For each axis, how many values there were before any were left out for lack of room.
    wanted: Vec<usize>,
    /// Reading runs along one distribution at a time, so the last one's rows are kept.
    rows: RefCell<(Option<CellAndStep>, Vec<DistributionRow>)>,
}

impl<'a> Selection<'a> {
    pub fn new(results: &'a RunResults, view: &'a View) -> Self {
        let mut seen: Vec<Vec<bool>> =
            results.axes.iter().map(|axis| vec![view.cells.is_none(); axis.values.len()]).collect();
        for (cell, _) in view.cells.iter().flatten().enumerate().filter(|(_, is_in)| **is_in) {
            for (seen, value) in seen.iter_mut().zip(results.grid.place(cell)) {
                seen[value] = true;
            }
        }
        let indices = |seen: &Vec<bool>| (0..seen.len()).filter(|&value| seen[value]).collect();
        let mut kept: Vec<Vec<usize>> = seen.iter().map(indices).collect();
        view.averages.iter().for_each(|average| kept[average.axis] = vec![0]);
        let metrics = match &view.measure {
            Measure::Metrics(names) if names.is_empty() => {
                vec![results.cells[0].objective().name.clone()]
            }
            Measure::Metrics(names) => names.clone(),
            _ => Vec::new(),
        };
        let wanted = kept.iter().map(Vec::len).collect();
        let words = Words::of(results).with(&view.labels);
        let members = digest::members(&results.grid, &view.averages);
        let (ranked, sorted, rows) = (None, None, RefCell::default());
        Self { results, view, words, metrics, kept, seen, members, ranked, sorted, wanted, rows }
    }

    /// The axes with more than one value on show.
    pub fn axes(&self) -> Vec<usize> {
        (0..self.kept.len()).filter(|&axis| self.kept[axis].len() > 1).collect()
    }

    /// The dimensions that must still be laid out, or narrowed to one value.
    pub fn unplaced(&self, placed: &[Dimension]) -> Vec<Dimension> {
        let of_the_measure: &[Dimension] = match self.view.measure {
            Measure::Metrics(_) if self.metrics.len() > 1 => &[Dimension::Metric],
            Measure::Metrics(_) => &[],
            Measure::Distribution { .. } => &[Dimension::Outcome],
            Measure::Timeline(_) => &[Dimension::Step],
            Measure::Spread(_) => &[Dimension::Step, Dimension::Outcome],
        };
        let axes = self.axes().into_iter().map(Dimension::Axis);
        axes.chain(of_the_measure.iter().copied()).filter(|one| !placed.contains(one)).collect()
    }

    /// How many combinations these have on show.
    pub fn size(&self, dimensions: &[Dimension]) -> usize {
        dimensions.iter().map(|&one| self.len(one)).product()
    }

    pub fn is_numeric(&self, dimension: Dimension) -> bool {
        match dimension {
            Dimension::Axis(axis) if self.sorted == Some(axis) => false,
            Dimension::Axis(axis) => {
                let values = &self.results.axes[axis].values;
                self.kept[axis].iter().all(|&value| values[value].number.is_some())
            }
            Dimension::Metric => false,
            Dimension::Outcome | Dimension::Step => true,
        }
    }

    /// How many values an axis or the metrics have on show. Outcomes and steps count as one,
    /// since they shrink to fit any room.
    pub fn len(&self, dimension: Dimension) -> usize {
        match dimension {
            Dimension::Axis(axis) => self.kept[axis].len(),
            Dimension::Metric => self.metrics.len().max(1),
            Dimension::Outcome | Dimension::Step => 1,
        }
    }

    /// Keeps `most` values of an axis: evenly spaced numbers, or the names with the highest and
    /// the lowest results. With room for one, it keeps the middle number or the first name.
    pub fn thin(&mut self, dimension: Dimension, most: usize) {
        let Dimension::Axis(axis) = dimension else { return };
        let count = self.kept[axis].len();
        let picks: Vec<usize> = match most {
            _ if count <= most => return,
            _ if self.sorted == Some(axis) => (0..most.max(1)).collect(),
            0 | 1 if self.is_numeric(dimension) => vec![(count - 1) / 2],
            0 | 1 => vec![0],
            _ if !self.is_numeric(dimension) => self.extremes(axis, most),
            ..=6 => (0..most).map(|nth| (nth * (count - 1)).div_ceil(most - 1)).collect(),
            _ => {
                // Start from a round number, where there is one.
                let step = round_step(count, most);
                let number =
                    |pick: usize| self.results.axes[axis].values[self.kept[axis][pick]].number;
                let is_round = |&pick: &usize| number(pick).is_some_and(|n| n % step as f64 == 0.0);
                ((0..step).find(is_round).unwrap_or(0)..count).step_by(step).collect()
            }
        };
        self.kept[axis] = picks.into_iter().map(|pick| self.kept[axis][pick]).collect();
    }

    /// The places in `kept` of the `most` values that are highest and lowest on average.
    fn extremes(&self, axis: usize, most: usize) -> Vec<usize> {
        let scores = self.scores(&[axis]);
        let mean = |pick: usize| scores[pick].unwrap_or(0.0);
        let mut picks: Vec<usize> = (0..self.kept[axis].len()).collect();
        picks.order_by(|&a, &b| mean(b).total_cmp(&mean(a)));
        picks.drain(most.div_ceil(2)..picks.len() - most / 2);
        picks.order();
        picks
    }

    /// The first value on show in the axis's own order, from which its ticks' offsets count.
    pub fn lowest(&self, axis: usize) -> usize {
        self.kept[axis].iter().copied().min().unwrap_or(0)
    }

    pub fn origin(&self) -> Point {
        let cell = self.results.grid.cell_at((0..self.kept.len()).map(|axis| self.lowest(axis)));
        Point { cell, ..Point::default() }
    }

    /// The cells on show.
    pub fn cells(&self) -> Vec<usize> {
        let members = |cell: usize| self.members.iter().map(move |member| cell + member.0);
        self.corners().into_iter().flat_map(members).filter(|&cell| self.includes(cell)).collect()
    }

    /// The cell of each combination of the values on show, even if `where` leaves it out.
    pub fn corners(&self) -> Vec<usize> {
        let mut cells = vec![0];
        for (axis, kept) in self.kept.iter().enumerate() {
            let along = |cell: usize| {
                kept.iter().map(move |&value| self.results.grid.moved(cell, axis, value))
            };
            cells = cells.into_iter().flat_map(along).collect();
        }
        cells
    }

    /// The settings that hold for everything on show, apart from those in `laid_out`.
    pub fn fixed(&self, laid_out: &[Dimension]) -> Vec<String> {
        let is_fixed = |&axis: &usize| {
            let is_averaged = self.view.averages.iter().any(|average| average.axis == axis);
            self.kept[axis].len() == 1 && !is_averaged && !laid_out.contains(&Dimension::Axis(axis))
        };
        let setting = |axis: usize| self.words.titled(&self.results.axes[axis], self.kept[axis][0]);
        (0..self.kept.len()).filter(is_fixed).map(setting).chain(self.averages()).collect()
    }

    /// What stands under a table or chart: its order, its omissions, a `remark` and its provenance.
    pub fn note(&self, remark: String) -> String {
        let counts = (0..self.kept.len()).filter_map(|axis| self.omission(axis)).join("; ");
        let omissions =
            self.words.say_if(!counts.is_empty(), &text!("Values shown: {counts}.", counts));
        sentences([self.order_note().unwrap_or_default(), omissions, remark, self.provenance()])
    }

    /// Says that `axis` has had values left out. One that is down to a single value is fixed.
    fn omission(&self, axis: usize) -> Option<String> {
        let (words, shown, all) = (self.words, self.kept[axis].len(), self.wanted[axis]);
        let (name, by) =
            (words.path(&self.results.axes[axis].path), words.metric(self.yardstick()));
        let said = match self.is_numeric(Dimension::Axis(axis)) {
            true => text!("{name}, {shown} of {all}", name, shown, all),
            false => text!(
                "{name}, {shown} of {all}, the highest and lowest by “{by}”",
                name,
                shown,
                all,
                by
            ),
        };
        (1 < shown && shown < all && self.sorted != Some(axis)).then(|| words.say(&said))
    }

    pub fn read(&self, point: Point) -> Option<Estimate> {
        self.averaged(point.cell, point.cell, &|cell| self.read_one(Point { cell, ..point }))
    }

    /// In that cell alone, even if `where` leaves it out.
    pub fn read_one(&self, point: Point) -> Option<Estimate> {
        let outcome = &self.results.cells[point.cell];
        match &self.view.measure {
            Measure::Metrics(_) => self.metric(point.cell, &self.metrics[point.metric]),
            Measure::Distribution { at_least, .. } => self.share(point, *at_least),
            Measure::Spread(_) => self.share(point, false),
            Measure::Timeline(name) => match curve(outcome, name) {
                Some([start, ..]) if point.step == 0 => Some(Estimate::certain(*start, true)),
                // A curve ends with the longest trial, and nothing changes after that.
                Some(values) => Some(chance(*values.get(point.step).or(values.last())?, outcome)),
                None => mean(self.distribution(point)?),
            },
        }
    }

    /// The distribution at a point, or the spread's at its step.
    pub fn distribution(&self, point: Point) -> Option<&'a Distribution> {
        let outcome = &self.results.cells[point.cell];
        match &self.view.measure {
            Measure::Metrics(_) => None,
            Measure::Distribution { name, .. } => outcome.distribution(name),
            Measure::Timeline(name) | Measure::Spread(name) => {
                let spread = outcome.spreads.iter().find(|spread| *spread.name == **name)?;
                let going = spread.steps.get(point.step)?;
                (going.weight() >= FEW_GOING * spread.steps[0].weight()).then_some(going)
            }
        }
    }

    pub fn includes(&self, cell: usize) -> bool {
        self.view.cells.as_ref().is_none_or(|cells| cells[cell])
    }

    pub fn metric(&self, cell: usize, name: &Name) -> Option<Estimate> {
        if let Some(which) = BEST_PLAY.iter().position(|meaning| name.meaning() == Some(meaning)) {
            let (_, best) = self.results.best_play.iter().find(|(solved, _)| *solved == cell)?;
            return Some(Estimate::unbounded([best.best_win, best.default_win][which]));
        }
        self.results.cells[cell].metric(name).map(Estimate::of)
    }

    fn share(&self, point: Point, at_least: bool) -> Option<Estimate> {
        let (cached, rows) = &mut *self.rows.borrow_mut();
        if *cached != Some((point.cell, point.step)) {
            *rows = self.distribution(point)?.rows();
            *cached = Some((point.cell, point.step));
        }
        let from = |outcome: f64| {
            let first = rows.get(rows.partition_point(|row| row.outcome < outcome));
            first.map_or(0.0, |row| row.at_least.value())
        };
        let beyond = if at_least { 0.0 } else { from(point.outcome + point.width) };
        let share = (from(point.outcome) - beyond).max(0.0);
        let last = rows.last()?;
        let end = if at_least { f64::INFINITY } else { point.outcome + point.width };
        let distribution = self.distribution(point)?;
        let solved = |share: f64| distribution.settled(share, [point.outcome, end]);
        Some(match (&self.view.measure, last.probability) {
            // A spread counts only the trials that are still going.
            (Measure::Spread(_), _) => match (rows[0].at_least, share / from(f64::NEG_INFINITY)) {
                (Evidence::Proportion { hits, .. }, share) if point.step > 0 => {
                    sampled(share, hits)
                }
                (Evidence::Proportion { .. }, share) => Estimate::certain(share, true),
                (_, share) => Estimate::certain(solved(share), true),
            },
            (_, Evidence::Exact(_)) => Estimate::certain(solved(share), true),
            _ => chance(share, &self.results.cells[point.cell]),
        })
    }
}

pub fn curve<'a>(outcome: &'a Outcome, name: &str) -> Option<&'a [f64]> {
    outcome.curves.iter().find(|curve| &*curve.name == name).map(|curve| &*curve.values)
}

/// A share of a cell's trials, with the interval that their number gives it.
fn chance(share: f64, outcome: &Outcome) -> Estimate {
    match outcome.method {
        Method::Exact => Estimate::certain(share, true),
        Method::Sample => sampled(share, outcome.trials),
    }
}

fn sampled(share: f64, trials: u64) -> Estimate {
    let hits = ((share * trials as f64).round() as u64).min(trials);
    Estimate::chance(Evidence::Proportion { hits, trials })
}

fn mean(distribution: &Distribution) -> Option<Estimate> {
    let (mean, rows) = (distribution.mean()?, distribution.rows());
    let Evidence::Proportion { hits: trials, .. } = rows.first()?.at_least else {
        return Some(Estimate::certain(mean, false));
    };
    let squares = |row: &DistributionRow| row.probability.value() * (row.outcome - mean).powi(2);
    let variance = rows.iter().map(squares).sum::<f64>() / rows[0].at_least.value();
    let (least, most) = (rows[0].outcome, rows[rows.len() - 1].outcome);
    Some(Estimate::new(Evidence::Mean { mean, variance, trials, least, most }.interval(), false))
}
