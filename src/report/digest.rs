//! A selection boiled down: averaged over axes, set against a baseline, and put in order.

use itertools::Itertools;

use super::digits::Estimate;
use super::selection::{Point, Selection};
use crate::order::Order;
use crate::spec::Grid;
use crate::spec::layout::{Average, Dimension};
use crate::stats::{Name, weighted_mean};
use crate::study::weigh::NO_EFFECT;
use crate::text::text;

/// An average of more values than this only counts them.
const MOST_LISTED: usize = 8;

type ReadCell<'a> = &'a dyn Fn(usize) -> Option<Estimate>;

/// The cells behind one reading: how far each lies from the first, and its weight.
pub fn members(grid: &Grid, averages: &[Average]) -> Vec<(usize, f64)> {
    averages.iter().fold(vec![(0, 1.0)], |members, Average { axis, weights }| {
        let along = |(offset, weight): (usize, f64)| {
            let values = weights.iter().enumerate().filter(|entry| *entry.1 > 0.0);
            values.map(move |(value, share)| (offset + value * grid.stride(*axis), weight * share))
        };
        members.into_iter().flat_map(along).collect()
    })
}

/// How many rows or values were ranked, and how many of them are on show.
#[derive(Clone, Copy)]
pub struct Ranked {
    pub shown: usize,
    pub all: usize,
}

impl Selection<'_> {
    /// What `read` gives for `cell`, on average over the members that `model` has on show. That is
    /// the cell itself, or one that it is compared with.
    pub fn averaged(&self, cell: usize, model: usize, read: ReadCell) -> Option<Estimate> {
        if self.view.averages.is_empty() {
            return self.includes(model).then(|| read(cell))?;
        }
        let members = self.members.iter().filter(|member| self.includes(model + member.0));
        let readings: Vec<_> = members
            .map(|&(offset, weight)| Some((read(cell + offset)?, weight)))
            .collect::<Option<_>>()?;
        let terms: Vec<_> =
            readings.iter().map(|(reading, weight)| (reading.interval, *weight)).collect();
        let (first, _) = readings.first()?;
        Some(Estimate { interval: weighted_mean(&terms), ..*first })
    }

    fn is_baseline(&self, cell: usize) -> bool {
        let grid = &self.results.grid;
        self.view.baseline.is_some_and(|(axis, value)| grid.position(cell, axis) == value)
    }

    /// As [`Self::read`], but the difference from the baseline if there is one.
    pub fn read_change(&self, point: Point) -> Option<Estimate> {
        self.change(point.cell, &|cell| self.read_one(Point { cell, ..point }))
    }

    /// The same, but the baseline keeps its own numbers.
    pub fn read_beside_baseline(&self, point: Point) -> Option<Estimate> {
        if self.is_baseline(point.cell) { self.read(point) } else { self.read_change(point) }
    }

    fn change(&self, cell: usize, read: ReadCell) -> Option<Estimate> {
        let reading = self.averaged(cell, cell, read)?;
        let Some((axis, value)) = self.view.baseline else { return Some(reading) };
        Some(match self.results.grid.moved(cell, axis, value) {
            baseline if baseline == cell => Estimate::change(NO_EFFECT, reading.is_chance),
            baseline => reading.minus(self.averaged(baseline, cell, read)?),
        })
    }

    /// The metric that names are ranked by.
    pub fn yardstick(&self) -> &Name {
        let named = self.view.ranking.as_ref().and_then(|ranking| ranking.by.as_ref());
        named.or(self.metrics.first()).unwrap_or(&self.results.cells[0].objective().name)
    }

    /// The mean yardstick of each combination of the values on show of `axes`, the last fastest.
    pub fn scores(&self, axes: &[usize]) -> Vec<Option<f64>> {
        let combinations = Grid::new(axes.iter().map(|&axis| self.kept[axis].len()));
        let places = |&axis: &usize| {
            let mut places = vec![0; self.results.axes[axis].values.len()];
            self.kept[axis].iter().enumerate().for_each(|(place, &value)| places[value] = place);
            places
        };
        let places: Vec<_> = axes.iter().map(places).collect();
        let (mut sums, name) = (vec![(0.0, 0.0); combinations.cells()], self.yardstick());
        for cell in self.corners() {
            if let Some(reading) = self.change(cell, &|cell| self.metric(cell, name)) {
                let positions = axes.iter().map(|&axis| self.results.grid.position(cell, axis));
                let place = positions.zip(&places).map(|(value, places)| places[value]);
                let (sum, count) = &mut sums[combinations.cell_at(place)];
                (*sum, *count) = (*sum + reading.interval.value, *count + 1.0);
            }
        }
        sums.into_iter().map(|(sum, count)| (count > 0.0).then(|| sum / count)).collect()
    }

    /// The first `room` of those combinations in the view's order. Any with no value come last.
    pub fn rank(&mut self, axes: &[usize], room: usize) -> Vec<usize> {
        let ranking = self.view.ranking.clone().unwrap_or_default();
        let sign = if ranking.is_ascending { 1.0 } else { -1.0 };
        let key = |score: Option<f64>| score.map_or(f64::INFINITY, |score| score * sign + 0.0);
        let keys: Vec<f64> = self.scores(axes).into_iter().map(key).collect();
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.order_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
        order.truncate(ranking.top.unwrap_or(room).min(room));
        self.ranked = Some(Ranked { shown: order.len(), all: keys.len() });
        order
    }

    /// The axis among these that a user would want sorted: names before numbers, then the longest.
    pub fn likeliest_list(&self, among: &[Dimension]) -> Option<Dimension> {
        let axes = among.iter().copied().filter(|one| matches!(one, Dimension::Axis(_)));
        axes.rev().max_by_key(|&one| (!self.is_numeric(one), self.len(one)))
    }

    /// Puts the values of one axis in the view's order. Even its numbers are then only names.
    pub fn sort(&mut self, axis: usize) {
        let order = self.rank(&[axis], usize::MAX);
        self.kept[axis] = order.into_iter().map(|place| self.kept[axis][place]).collect();
        self.sorted = Some(axis);
    }

    /// Such as `Fight: the average of brawl ×2, guns ×1`, for each axis.
    pub fn averages(&self) -> Vec<String> {
        let words = self.words;
        let said = |Average { axis: index, weights }: &Average| {
            let (axis, all) = (&self.results.axes[*index], weights.len());
            let is_in = |&value: &usize| self.seen[*index][value] && weights[value] > 0.0;
            let values: Vec<usize> = (0..all).filter(is_in).collect();
            let is_even = values.windows(2).all(|two| weights[two[0]] == weights[two[1]]);
            let value = |&value: &usize| match words.value(axis, value) {
                name if is_even => name,
                name => format!("{name} ×{}", words.number(&weights[value].to_string())),
            };
            let (name, count) = (words.path(&axis.path), values.len());
            words.say(&match count {
                ..=MOST_LISTED => {
                    let list = values.iter().map(value).join(", ");
                    text!("{name}: the average of {list}", name, list)
                }
                _ if is_even => text!("{name}: the average of {count} values", name, count),
                _ => text!("{name}: the average of {count} values, weighted", name, count),
            })
        };
        self.view.averages.iter().map(said).collect()
    }

    /// Says what the order is, and how much of it is on show.
    pub fn order_note(&self) -> Option<String> {
        let (words, Ranked { shown, all }) = (self.words, self.ranked?);
        let shown = self.sorted.map_or(shown, |axis| self.kept[axis].len());
        let by = words.metric(self.yardstick());
        Some(words.say(&match (shown < all, self.view.ranking.as_ref()?.is_ascending) {
            (true, false) => text!("The highest {shown} of {all} by “{by}”.", shown, all, by),
            (true, true) => text!("The lowest {shown} of {all} by “{by}”.", shown, all, by),
            (false, false) => text!("Highest “{by}” first.", by),
            (false, true) => text!("Lowest “{by}” first.", by),
        }))
    }

    /// What the baseline is called.
    pub fn baseline(&self) -> Option<String> {
        self.view.baseline.map(|(axis, value)| self.words.setting(&self.results.axes[axis], value))
    }
}
