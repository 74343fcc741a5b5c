//! An axis of a chart: its range, and the ticks that have room along it.

use std::ops::Range;

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::scene::FINE;
use crate::order::Order;
use crate::report::ticks::Ticks;
use crate::report::words::Words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// What is measured. Its ticks have grid lines.
    #[default]
    Values,
    /// Numbers, of which some may go unlabelled.
    Numbers,
    /// Names, each of which needs its label.
    Names,
}

#[derive(Clone, Debug, Default)]
pub struct Ruler {
    pub title: String,
    pub scale: Spacing,
    /// From the left or the bottom.
    pub range: Range<f64>,
    /// Points left clear before the range and after it.
    pub inset: (f64, f64),
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub at: f64,
    pub label: String,
    /// Its number in steps from zero, if the marks are evenly spaced.
    rank: Option<i64>,
    /// Its neighbours give way to it.
    is_pinned: bool,
}

impl Ruler {
    /// Round numbers that take in zero and all of `ends`.
    pub fn values(title: &str, ends: impl Iterator<Item = f64>, unit: Unit, words: Words) -> Self {
        let (mut low, mut high) =
            ends.fold((0.0_f64, 0.0_f64), |(low, high), end| (low.min(end), high.max(end)));
        if unit == Unit::Percent && high > 0.75 {
            high = 1.0;
        } else if high - low < 1e-3 {
            high = low + 1e-3;
        }
        let scale = if unit == Unit::Plain { 1.0 } else { 100.0 };
        (low, high) = (low * scale, high * scale);
        let round = RangedCoordf64::from(0.0..high - low).key_points(7);
        let step = round.get(1).map_or(high - low, |second| second - round[0]);
        let (first, last) =
            ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
        let decimals = (-libm::log10(step) - 1e-9).ceil().max(0.0) as usize;
        let mark = |rank: i64| {
            let value = rank as f64 * step;
            let sign = if unit == Unit::Percent { "%" } else { "" };
            let label = words.number(&format!("{value:.decimals$}{sign}"));
            Mark { at: value / scale, label, rank: Some(rank), is_pinned: false }
        };
        let marks: Vec<Mark> = (first..=last).map(mark).collect();
        let range = marks[0].at..marks[marks.len() - 1].at;
        Self { title: title.to_owned(), scale: Spacing::Values, range, inset: (0.0, 0.0), marks }
    }

    /// A slot for each tick, with the middle of slot `i` at `i`.
    pub fn slots(side: &Ticks) -> Self {
        let ranks = ranks(side);
        let mark = |(index, rank): (usize, Option<i64>)| Mark {
            at: index as f64,
            label: side.ticks[index].label.clone(),
            rank,
            is_pinned: side.ticks[index].is_open,
        };
        let is_numeric = side.ticks.iter().all(|tick| tick.number.is_some());
        Self {
            title: side.title.clone(),
            scale: if is_numeric { Spacing::Numbers } else { Spacing::Names },
            range: -0.5..side.ticks.len() as f64 - 0.5,
            inset: (0.0, 0.0),
            marks: ranks.into_iter().enumerate().map(mark).collect(),
        }
    }

    /// Each tick at its own number, or in a slot if it has none.
    pub fn numbers(side: &Ticks) -> Self {
        let mut ruler = Self::slots(side);
        let numbers = || side.ticks.iter().filter_map(|tick| tick.number);
        let range =
            numbers().fold(f64::INFINITY, f64::min)..numbers().fold(f64::NEG_INFINITY, f64::max);
        if ruler.scale == Spacing::Numbers && !range.is_empty() {
            ruler.marks.iter_mut().zip(numbers()).for_each(|(mark, number)| mark.at = number);
            ruler.range = range;
            ruler.inset = (14.0, 14.0);
        }
        ruler
    }

    /// For a list that reads from the top.
    pub fn reversed(self) -> Self {
        Self { range: self.range.end..self.range.start, ..self }
    }

    /// Where `value` lies on the page, if the ruler runs from `start` to `end`.
    pub fn place(&self, value: f64, (start, end): (f64, f64)) -> f64 {
        let onward = (end - start).signum();
        let ends = [start + onward * self.inset.0, end - onward * self.inset.1];
        let [start, end] = ends.map(|end| (end * FINE).round() as i32);
        f64::from(RangedCoordf64::from(self.range.clone()).map(&value, (start, end))) / FINE
    }

    /// The marks whose labels, each `extent` long, can stand along `length` without touching.
    pub fn spaced(&self, length: f64, extent: impl Fn(&str) -> f64) -> Vec<&Mark> {
        let mut placed: Vec<(&Mark, f64, f64)> = (self.marks.iter())
            .map(|mark| (mark, self.place(mark.at, (0.0, length)), extent(&mark.label) / 2.0))
            .collect();
        placed.order_by(|a, b| a.1.total_cmp(&b.1));
        let touch = |a: &(&Mark, f64, f64), b: &(&Mark, f64, f64)| a.1 + a.2 > b.1 - b.2;
        let pinned: Vec<_> = placed.iter().copied().filter(|one| one.0.is_pinned).collect();
        placed.retain(|one| {
            one.0.is_pinned || !pinned.iter().any(|pin| touch(pin, one) && touch(one, pin))
        });
        for stride in [1, 2, 5, 10, 20, 50, 100, 200] {
            let mut kept = placed.clone();
            kept.retain(|(mark, ..)| {
                mark.is_pinned || mark.rank.is_none_or(|rank| rank % stride == 0)
            });
            if !kept.is_empty() && !kept.windows(2).any(|pair| touch(&pair[0], &pair[1])) {
                placed = kept;
                break;
            }
        }
        placed.dedup_by(|next, kept| touch(kept, next));
        placed.into_iter().map(|(mark, ..)| mark).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Percent,
    /// Percentage points.
    Points,
}

fn ranks(side: &Ticks) -> Vec<Option<i64>> {
    let numbers: Vec<f64> = side.ticks.iter().filter_map(|tick| tick.number).collect();
    let gap = numbers.get(1).map_or(1.0, |second| second - numbers[0]);
    let is_even = numbers.windows(2).all(|pair| ((pair[1] - pair[0]) / gap - 1.0).abs() < 1e-6);
    let rank = |number: f64| is_even.then(|| (number / gap + 1e-6).floor() as i64);
    side.ticks.iter().map(|tick| tick.number.and_then(rank)).collect()
}
