//! A selection's dimensions as labelled ticks: a table's rows, a chart's axis, a legend.

use itertools::Itertools;

use super::selection::{BEST_PLAY, Point, Selection, curve};
use crate::spec::layout::{Dimension, Measure};
use crate::stats::{DistributionRow, Evidence, Method, Name};
use crate::text::text;

/// Outcomes rarer than this everywhere, and steps that change less, are left off the ends.
const NEGLIGIBLE: f64 = 0.001;
/// The share of all trials that the first or last row of a spread may take in from beyond it.
const SPREAD_TAIL: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub struct Ticks {
    pub title: String,
    pub ticks: Vec<Tick>,
}

#[derive(Clone, Debug, Default)]
pub struct Tick {
    pub label: String,
    /// The label where it stands without the title of its ticks.
    pub caption: String,
    pub number: Option<f64>,
    pub offset: Point,
    /// It stands for every outcome from its number outwards, which only its label can say.
    pub is_open: bool,
    /// Its label is its number, and no more.
    pub is_bare: bool,
}

impl Ticks {
    /// Those of something that runs along no dimension.
    pub fn single() -> Self {
        Self { title: String::new(), ticks: vec![Tick::default()] }
    }

    /// Whether its labels, such as "yes" or "3–5", say nothing without its title.
    pub fn is_terse(&self) -> bool {
        let is_word =
            |tick: &Tick| tick.label.chars().filter(|one| one.is_alphabetic()).count() > 3;
        let is_named = self.ticks.iter().any(|tick| tick.number.is_none());
        is_named && !self.title.is_empty() && !self.ticks.iter().any(is_word)
    }

    /// Every combination of the sides' ticks. The last side varies fastest.
    pub fn combinations(sides: &[Ticks]) -> Vec<(Vec<&Tick>, Point)> {
        let offset =
            |ticks: &[&Tick]| ticks.iter().fold(Point::default(), |sum, tick| sum + tick.offset);
        let all = sides.iter().map(|side| &side.ticks).multi_cartesian_product();
        all.map(|ticks| (ticks.clone(), offset(&ticks))).collect()
    }
}

impl Selection<'_> {
    /// Outcomes are grouped, and steps skipped, to make no more than `most` ticks.
    pub fn ticks(&self, dimension: Dimension, most: usize) -> Ticks {
        match dimension {
            Dimension::Axis(axis) => self.axis_ticks(axis),
            Dimension::Metric if self.metrics.is_empty() => Ticks::single(),
            Dimension::Metric => self.metric_ticks(),
            Dimension::Outcome => self.outcome_ticks(most),
            Dimension::Step => self.step_ticks(most),
        }
    }

    /// Whether the metric at this place in `metrics`, or the other measure, is a chance.
    pub fn is_chance(&self, metric: usize) -> bool {
        let cells = &self.results.cells;
        match &self.view.measure {
            Measure::Metrics(_) => {
                let found = cells.iter().find_map(|cell| cell.metric(&self.metrics[metric]));
                found.is_none_or(|metric| metric.is_chance)
            }
            Measure::Timeline(name) => cells.iter().any(|cell| curve(cell, name).is_some()),
            Measure::Distribution { .. } | Measure::Spread(_) => true,
        }
    }

    /// What the numbers are, as the title of an axis. Empty for a mixture.
    pub fn measure_title(&self) -> String {
        let words = self.words;
        let all = |wanted| (0..self.metrics.len()).all(|metric| self.is_chance(metric) == wanted);
        match &self.view.measure {
            Measure::Metrics(_)
                if self.metrics.len() == 1 || self.metrics[0].meaning() == Some(&BEST_PLAY[0]) =>
            {
                words.measure(&self.metrics[0], self.is_chance(0))
            }
            Measure::Metrics(_) if all(true) => words.chance(),
            Measure::Metrics(_) if all(false) => words.say(&text!("On average")),
            Measure::Metrics(_) => String::new(),
            Measure::Distribution { at_least: true, .. } => {
                words.say(&text!("Chance of at least this many"))
            }
            Measure::Distribution { .. } | Measure::Spread(_) => words.chance(),
            Measure::Timeline(name) => words.measure(name, self.is_chance(0)),
        }
    }

    /// How the cells on show were worked out.
    pub fn provenance(&self) -> String {
        let words = self.words;
        let cells: Vec<_> = self.cells().iter().map(|&cell| &self.results.cells[cell]).collect();
        let sampled = cells.iter().filter(|cell| cell.method == Method::Sample);
        let trials: Vec<u64> = sampled.map(|cell| cell.trials).collect();
        let (Some(&least), Some(&most)) = (trials.iter().min(), trials.iter().max()) else {
            return words.say(&text!("Exact values."));
        };
        let count = [least, most].into_iter().dedup().map(|end| words.count(end)).join("–");
        words.say(&match cells.len() {
            all if trials.len() < all => {
                text!("Exact values where possible, otherwise {count} trials a case.", count)
            }
            1 => text!("{count} trials.", count),
            _ => text!("{count} trials for each case.", count),
        })
    }

    fn axis_ticks(&self, index: usize) -> Ticks {
        let (words, axis, lowest) = (self.words, &self.results.axes[index], self.lowest(index));
        let title = words.path(&axis.path);
        let tick = |&at: &usize| {
            let value = &axis.values[at];
            let number = value.number.filter(|_| self.sorted != Some(index));
            let cell = (at - lowest) * self.results.grid.stride(index);
            let (mut label, mut caption) = (words.value(axis, at), words.setting(axis, at));
            // The user's own label comes first.
            if let Some(nickname) = value.nickname.filter(|_| label == value.label) {
                label = words.say(nickname);
                caption = format!("{title}: {label}");
            }
            let is_bare = label == words.number(&value.label);
            let offset = Point { cell, ..Point::default() };
            Tick { label, caption, number, offset, is_open: false, is_bare }
        };
        Ticks { ticks: self.kept[index].iter().map(tick).collect(), title }
    }

    fn metric_ticks(&self) -> Ticks {
        let tick = |(metric, name): (usize, &Name)| Tick {
            label: self.words.metric(name),
            caption: self.words.measure(name, self.is_chance(metric)),
            offset: Point { metric, ..Point::default() },
            ..Tick::default()
        };
        Ticks { title: String::new(), ticks: self.metrics.iter().enumerate().map(tick).collect() }
    }

    fn outcome_ticks(&self, most: usize) -> Ticks {
        let (name, at_least) = match &self.view.measure {
            Measure::Distribution { name, at_least } => (name, *at_least),
            Measure::Spread(name) | Measure::Timeline(name) => (name, false),
            Measure::Metrics(_) => return Ticks::single(),
        };
        let (low, high, unit) = self.outcome_range(at_least);
        let count = ((high - low) / unit) as usize + 1;
        let width = if count <= most { unit } else { round_step(count, most) as f64 * unit };
        let first = (low / width).floor() * width;
        let title = self.words.metric(name);
        let number = |outcome: f64| self.words.number(&(outcome + 0.0).to_string());
        let last = ((high - first) / width) as usize;
        let [has_less, has_more] = self.spills(first, first + (last + 1) as f64 * width);
        let tick = |index: usize| {
            let outcome = first + index as f64 * width;
            let (or_less, or_more) = (has_less && index == 0, has_more && index == last);
            let label = match number(outcome) {
                from if or_more => self.words.say(&text!("{from} or more", from)),
                _ if or_less => {
                    let to = number(outcome + width - unit);
                    self.words.say(&text!("{to} or less", to))
                }
                from if at_least => format!("{from}+"),
                from if width > unit => format!("{from}–{}", number(outcome + width - unit)),
                from => from,
            };
            let from = if or_less { f64::from(i32::MIN) } else { outcome };
            let to = if or_more { f64::INFINITY } else { outcome + width };
            let offset = Point { outcome: from, width: to - from, ..Point::default() };
            let caption = format!("{title}: {label}");
            let (is_open, is_bare) = (or_less || or_more, label == number(outcome));
            Tick { caption, label, number: Some(outcome + 0.0), offset, is_open, is_bare }
        };
        Ticks { ticks: (0..=last).map(tick).collect(), title }
    }

    /// Whether, at any step on show, a spread has more than a trifle below `from`, and from `to`
    /// up. The ends that other distributions lose are trifles, and `outcomes` is the user's cut.
    fn spills(&self, from: f64, to: f64) -> [bool; 2] {
        if !matches!(self.view.measure, Measure::Spread(_)) || self.view.outcomes.is_some() {
            return [false; 2];
        }
        let (cells, last_step, lowest) = (self.cells(), self.last_step(), f64::from(i32::MIN));
        [(lowest, from - lowest), (to, f64::INFINITY)].map(|(outcome, width)| {
            let points = cells.iter().flat_map(|&cell| {
                (0..=last_step).map(move |step| Point { cell, step, outcome, width, metric: 0 })
            });
            points.filter_map(|point| self.read(point)).any(|one| one.interval.value >= NEGLIGIBLE)
        })
    }

    /// The lowest and highest outcomes worth showing, and the gap between neighbours.
    fn outcome_range(&self, at_least: bool) -> (f64, f64, f64) {
        let (mut low, mut high, mut unit) = (f64::INFINITY, f64::NEG_INFINITY, 1.0);
        let is_spread = matches!(self.view.measure, Measure::Spread(_));
        // The tails of a spread are long, and those of its last few trials are noise.
        let (steps, rare) =
            if is_spread { (self.last_step(), SPREAD_TAIL) } else { (0, NEGLIGIBLE) };
        for cell in self.cells() {
            let outcome = &self.results.cells[cell];
            for step in 0..=steps {
                let point = Point { cell, step, ..Point::default() };
                let rows = self.distribution(point).map(|found| found.rows()).unwrap_or_default();
                let share = |row: &DistributionRow| match row.at_least {
                    Evidence::Proportion { hits, .. } => hits as f64 / outcome.trials as f64,
                    solved => solved.value(),
                };
                let Some(total) = rows.first().map(share).filter(|total| *total > rare) else {
                    continue;
                };
                let start = rows.partition_point(|row| total - share(row) < rare);
                let end = rows.partition_point(|row| share(row) >= rare);
                low = low.min(rows[start.saturating_sub(1)].outcome);
                high = high.max(rows[end.saturating_sub(1)].outcome);
                if rows.iter().any(|row| row.outcome.fract() != 0.0) {
                    unit = 0.5;
                }
            }
        }
        match &self.view.outcomes {
            Some(range) => (*range.start() as f64, *range.end() as f64, unit),
            None if low > high => (0.0, 0.0, unit),
            // At least the lowest outcome is certain, and not worth a column.
            None if at_least && low < high => (low + unit, high, unit),
            None => (low, high, unit),
        }
    }

    fn step_ticks(&self, most: usize) -> Ticks {
        let (title, last) = (self.words.step(), self.last_step());
        let tick = |step: usize| Tick {
            label: step.to_string(),
            caption: format!("{title} {step}"),
            number: Some(step as f64),
            offset: Point { step, ..Point::default() },
            is_open: false,
            is_bare: true,
        };
        Ticks { ticks: (0..=last).step_by(round_step(last + 1, most)).map(tick).collect(), title }
    }

    /// The last step at which anything on show still moves.
    fn last_step(&self) -> usize {
        let (Measure::Timeline(name) | Measure::Spread(name)) = &self.view.measure else {
            return 0;
        };
        let last = |cell: usize| {
            let outcome = &self.results.cells[cell];
            if let Some(values @ [.., end]) = curve(outcome, name) {
                let moving =
                    values.iter().rposition(|value| (value - end).abs() > 2.0 * NEGLIGIBLE);
                return moving.map_or(10, |step| (step + 1).max(10)).min(values.len() - 1);
            }
            let spread = outcome.spreads.iter().find(|spread| *spread.name == **name);
            spread.map_or(0, |spread| spread.steps.len().saturating_sub(1))
        };
        self.cells().into_iter().map(last).max().unwrap_or(0).max(1)
    }
}

/// The least of 1, 2, 5, 10, 20 … that cuts `count` things into no more than `most` groups.
pub fn round_step(count: usize, most: usize) -> usize {
    let steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.into_iter().find(|step| count.div_ceil(*step) <= most.max(1)).unwrap_or(count)
}
