//! Decides what runs along a chart's x axis, its series and its panels, where the spec doesn't.

use std::cmp::Reverse;

use super::palette::DISTINCT;
use crate::order::Order;
use crate::report::selection::Selection;
use crate::spec::layout::{Chart, ChartType, Dimension, Measure};

pub struct Arrangement {
    pub form: ChartType,
    pub x: Dimension,
    pub series: Option<Dimension>,
    pub facets: Vec<Dimension>,
}

impl Arrangement {
    /// Also leaves out of `selection` the values that there is no room for.
    pub fn choose(chart: &Chart, selection: &mut Selection) -> Self {
        let chart = &Self::with_sorted_axis(chart, selection);
        let mut free = selection.unplaced(&placed(chart));
        // The longest first, and names before numbers.
        free.order_by_key(|&one| (Reverse(selection.len(one)), selection.is_numeric(one)));

        let x = chart.x.unwrap_or_else(|| pick_x(chart, selection, &free));
        free.retain(|&one| one != x);
        let form = chart.form.unwrap_or_else(|| pick_form(selection, x));
        let series = chart.series.or_else(|| pick_series(form, selection, &free));
        let series = series.filter(|series| !chart.facets.contains(series));
        free.retain(|&one| Some(one) != series);

        let mut arrangement = Self { form, x, series, facets: Vec::new() };
        // Many names can be read down the side of a heatmap, and not along its foot.
        let is_long_list = |one| !selection.is_numeric(one) && selection.len(one) > 12;
        if let (ChartType::Heatmap, None, None, Some(rows)) = (form, chart.x, chart.series, series)
            && is_long_list(x)
            && selection.len(rows) <= 12
        {
            (arrangement.x, arrangement.series) = (rows, Some(x));
        }
        let Self { x, series, .. } = arrangement;
        if let Some(series) = series {
            selection.thin(series, arrangement.most_series(selection));
        }
        selection.thin(x, arrangement.most_x(selection));
        let usual = match (&selection.view.measure, form) {
            (_, ChartType::Stacked) => 9,
            (Measure::Metrics(_), _) => 12,
            (_, ChartType::Line | ChartType::Survival) => 6,
            _ => 9,
        };
        // A few names each deserve panels more than another number does.
        free.order_by_key(|&one| selection.is_numeric(one) || selection.len(one) > 4);
        arrangement.add_facets(selection, &chart.facets, 24);
        arrangement.add_facets(selection, &free, usual);
        if chart.facets.is_empty() {
            // The last facet runs along a row of panels, which has room for three.
            arrangement.facets.order_by_key(|&one| selection.len(one) <= 3);
        }
        arrangement
    }

    /// Sorts the names down the side if there are any, and else the likeliest axis, which it lays there.
    fn with_sorted_axis(chart: &Chart, selection: &mut Selection) -> Chart {
        let mut chart = chart.clone();
        if chart.view.ranking.is_none() {
            return chart;
        }
        let is_listed = matches!(selection.view.measure, Measure::Metrics(_))
            || chart.form == Some(ChartType::Stacked);
        let placed = placed(&chart);
        let has_series =
            !matches!(chart.form, Some(ChartType::Histogram | ChartType::Fan | ChartType::Stacked));
        let is_along_x = is_listed && chart.form != Some(ChartType::Heatmap);
        let side = if is_along_x { &mut chart.x } else { &mut chart.series };
        let free = selection.unplaced(&placed);
        let names =
            side.filter(|&one| matches!(one, Dimension::Axis(_)) && !selection.is_numeric(one));
        let for_side = if side.is_none() { selection.likeliest_list(&free) } else { names };
        let chosen =
            for_side.or_else(|| selection.likeliest_list(&[placed, free.clone()].concat()));
        if let Some(one @ Dimension::Axis(axis)) = chosen {
            if side.is_none() && free.contains(&one) && (is_listed || has_series) {
                *side = Some(one);
            }
            selection.sort(axis);
        }
        chart
    }

    pub fn dimensions(&self) -> Vec<Dimension> {
        [self.x].into_iter().chain(self.series).chain(self.facets.iter().copied()).collect()
    }

    pub fn most_x(&self, selection: &Selection) -> usize {
        let is_curve = matches!(self.form, ChartType::Line | ChartType::Survival | ChartType::Fan);
        match self.form {
            _ if is_curve && selection.is_numeric(self.x) => 1000,
            ChartType::Histogram => 60,
            ChartType::Heatmap if self.x != Dimension::Step => 31,
            ChartType::Bar => {
                let usual = (96 / self.series.map_or(1, |one| selection.len(one))).clamp(8, 40);
                usual.max(names_listed(selection, self.x))
            }
            _ => 41,
        }
    }

    pub fn most_series(&self, selection: &Selection) -> usize {
        match self.series {
            Some(rows) if self.form == ChartType::Heatmap => names_listed(selection, rows).max(31),
            _ if self.form == ChartType::Heatmap => 31,
            Some(series) if selection.is_numeric(series) => 10,
            _ => DISTINCT.len(),
        }
    }

    /// An axis that would make more than `most` panels is thinned, or else held at one value.
    fn add_facets(&mut self, selection: &mut Selection, dimensions: &[Dimension], most: usize) {
        for &dimension in dimensions {
            let room = most / selection.size(&self.facets);
            if selection.len(dimension) > room {
                selection.thin(dimension, if room >= 3 { room } else { 1 });
            }
            if selection.len(dimension) > 1 || !matches!(dimension, Dimension::Axis(_)) {
                self.facets.push(dimension);
            }
        }
    }
}

/// The dimensions that the spec has laid out.
fn placed(chart: &Chart) -> Vec<Dimension> {
    [chart.x, chart.series].into_iter().flatten().chain(chart.facets.clone()).collect()
}

/// No name stands for its neighbour as a number does, so a list of them may grow tall.
fn names_listed(selection: &Selection, list: Dimension) -> usize {
    let for_each = selection.size(&selection.unplaced(&[list]));
    if selection.is_numeric(list) { 0 } else { (200 / for_each).min(60) }
}

fn pick_x(chart: &Chart, selection: &Selection, free: &[Dimension]) -> Dimension {
    let natural =
        [Dimension::Step, Dimension::Outcome].into_iter().find(|inner| free.contains(inner));
    let natural =
        natural.filter(|&inner| inner == Dimension::Step || chart.form != Some(ChartType::Stacked));
    let axes = || free.iter().copied().filter(|one| matches!(one, Dimension::Axis(_)));
    let is_scale = |&axis: &Dimension| selection.is_numeric(axis) && selection.len(axis) > 2;
    let preferred = match chart.form {
        Some(ChartType::Bar) => axes().find(|&axis| !selection.is_numeric(axis)),
        _ => axes().find(is_scale),
    };
    // Stacks keep the metrics or outcomes for their layers, and so can have nothing along x.
    natural.or(preferred).or_else(|| axes().next()).unwrap_or(Dimension::Metric)
}

fn pick_form(selection: &Selection, x: Dimension) -> ChartType {
    match (&selection.view.measure, x) {
        (Measure::Spread(_), _) => ChartType::Heatmap,
        (Measure::Distribution { at_least: false, .. }, Dimension::Outcome) => ChartType::Histogram,
        (_, Dimension::Step | Dimension::Outcome) => ChartType::Line,
        _ if selection.is_numeric(x) && selection.len(x) > 2 => ChartType::Line,
        _ => ChartType::Bar,
    }
}

fn pick_series(form: ChartType, selection: &Selection, free: &[Dimension]) -> Option<Dimension> {
    let find = |test: &dyn Fn(Dimension) -> bool| free.iter().copied().find(|&one| test(one));
    let of_the_measure = find(&|one| !matches!(one, Dimension::Axis(_)));
    let is_few = |one| selection.len(one) <= DISTINCT.len();
    match form {
        ChartType::Stacked => of_the_measure.or(Some(Dimension::Metric)),
        ChartType::Histogram | ChartType::Fan => None,
        ChartType::Heatmap | ChartType::Survival => of_the_measure.or(free.first().copied()),
        ChartType::Line | ChartType::Bar => of_the_measure
            .or_else(|| find(&|one| is_few(one) && !selection.is_numeric(one)))
            .or_else(|| find(&is_few))
            .or(free.last().copied()),
    }
}
