//! Decides what runs along a chart's x axis, its series and its panels, where the spec doesn't.

use std::cmp::Reverse;

use super::palette::DISTINCT;
use crate::report::cube::Cube;
use crate::spec::layout::{Chart, Dimension, Form, Measure};

pub struct Arrangement {
    pub form: Form,
    pub x: Dimension,
    pub series: Option<Dimension>,
    pub facets: Vec<Dimension>,
}

impl Arrangement {
    /// Also leaves out of `cube` the values that there is no room for.
    pub fn choose(chart: &Chart, cube: &mut Cube) -> Self {
        let chosen = [chart.x, chart.series].into_iter().flatten().chain(chart.facets.clone());
        let chosen: Vec<Dimension> = chosen.collect();
        let mut free = cube.dimensions();
        free.retain(|one| !chosen.contains(one));
        // The longest first, and names before numbers.
        free.sort_by_key(|&one| (Reverse(cube.len(one)), cube.is_numeric(one)));

        let x = chart.x.unwrap_or_else(|| pick_x(chart, cube, &free));
        free.retain(|&one| one != x);
        let form = chart.form.unwrap_or_else(|| pick_form(cube, x));
        let series = chart.series.or_else(|| pick_series(form, cube, &free));
        free.retain(|&one| Some(one) != series);

        let mut arrangement = Self { form, x, series, facets: Vec::new() };
        if let Some(series) = series {
            cube.thin(series, arrangement.most_series(cube));
        }
        cube.thin(x, arrangement.most_x(cube));
        let usual = match (&cube.view.measure, form) {
            (_, Form::Stacked) => 9,
            (Measure::Metrics(_), _) => 12,
            (_, Form::Line | Form::Survival) => 6,
            _ => 9,
        };
        // A few names each deserve panels more than another number does.
        free.sort_by_key(|&one| cube.is_numeric(one) || cube.len(one) > 4);
        arrangement.add_facets(cube, &chart.facets, 24);
        arrangement.add_facets(cube, &free, usual);
        if chart.facets.is_empty() {
            // The last facet runs along a row of panels, which has room for three.
            arrangement.facets.sort_by_key(|&one| cube.len(one) <= 3);
        }
        arrangement
    }

    pub fn dimensions(&self) -> Vec<Dimension> {
        [self.x].into_iter().chain(self.series).chain(self.facets.iter().copied()).collect()
    }

    pub fn most_x(&self, cube: &Cube) -> usize {
        match self.form {
            Form::Line | Form::Survival | Form::Fan if cube.is_numeric(self.x) => 1000,
            Form::Histogram => 60,
            Form::Heatmap if self.x != Dimension::Step => 31,
            Form::Bar => (96 / self.series.map_or(1, |series| cube.len(series))).clamp(8, 40),
            Form::Line | Form::Survival | Form::Fan | Form::Heatmap | Form::Stacked => 41,
        }
    }

    pub fn most_series(&self, cube: &Cube) -> usize {
        match self.series {
            _ if self.form == Form::Heatmap => 31,
            Some(series) if cube.is_numeric(series) => 10,
            _ => DISTINCT.len(),
        }
    }

    /// An axis that would make more than `most` panels is thinned, or else held at one value.
    fn add_facets(&mut self, cube: &mut Cube, dimensions: &[Dimension], most: usize) {
        for &dimension in dimensions {
            let room = most / self.facets.iter().map(|&one| cube.len(one)).product::<usize>();
            if cube.len(dimension) > room {
                cube.thin(dimension, if room >= 3 { room } else { 1 });
            }
            if cube.len(dimension) > 1 || !matches!(dimension, Dimension::Axis(_)) {
                self.facets.push(dimension);
            }
        }
    }
}

fn pick_x(chart: &Chart, cube: &Cube, free: &[Dimension]) -> Dimension {
    let own = [Dimension::Step, Dimension::Outcome].into_iter().find(|own| free.contains(own));
    let own = own.filter(|&own| own == Dimension::Step || chart.form != Some(Form::Stacked));
    let axes = || free.iter().copied().filter(|one| matches!(one, Dimension::Axis(_)));
    let is_scale = |&axis: &Dimension| cube.is_numeric(axis) && cube.len(axis) > 2;
    let preferred = match chart.form {
        Some(Form::Bar) => axes().find(|&axis| !cube.is_numeric(axis)),
        _ => axes().find(is_scale),
    };
    // Stacks keep the metrics or outcomes for their layers, and so can have nothing along x.
    own.or(preferred).or_else(|| axes().next()).unwrap_or(Dimension::Metric)
}

fn pick_form(cube: &Cube, x: Dimension) -> Form {
    match (&cube.view.measure, x) {
        (Measure::Spread(_), _) => Form::Heatmap,
        (Measure::Distribution { at_least: false, .. }, Dimension::Outcome) => Form::Histogram,
        (_, Dimension::Step | Dimension::Outcome) => Form::Line,
        _ if cube.is_numeric(x) && cube.len(x) > 2 => Form::Line,
        _ => Form::Bar,
    }
}

fn pick_series(form: Form, cube: &Cube, free: &[Dimension]) -> Option<Dimension> {
    let find = |test: &dyn Fn(Dimension) -> bool| free.iter().copied().find(|&one| test(one));
    let own = find(&|one| !matches!(one, Dimension::Axis(_)));
    let is_few = |one| cube.len(one) <= DISTINCT.len();
    match form {
        Form::Stacked => own.or(Some(Dimension::Metric)),
        Form::Histogram | Form::Fan => None,
        Form::Heatmap | Form::Survival => own.or(free.first().copied()),
        Form::Line | Form::Bar => own
            .or_else(|| find(&|one| is_few(one) && !cube.is_numeric(one)))
            .or_else(|| find(&is_few))
            .or(free.last().copied()),
    }
}
