//! Line charts with interval bands, and fan charts.

use plotters::style::Color;

use super::figure::{Figure, Series};
use super::font::Type;
use super::legend::{Legend, LegendKey, Swatch};
use super::palette::{self, BLUE, PAPER, VERMILION};
use super::plot::Panel;
use super::ruler::Ruler;
use super::scene::{Align, Scene, Spot};
use crate::order::Order;
use crate::report::digits::Estimate;
use crate::stats::Interval;
use crate::text::text;

/// With more points than this, a marker on each would only blur a line.
const MARKED: usize = 16;
/// The markers that such a line still gets, to tell it from others.
const FEW_MARKERS: usize = 6;

pub fn lines(figure: &Figure, width: f64) -> Scene {
    let is_marked = figure.x.ticks.len() <= MARKED;
    let is_alone = figure.series.ticks.len() == 1 && figure.panels.len() == 1;
    let mut values = figure.value_ruler();
    values.inset.1 = if is_alone { 14.0 } else { 0.0 };
    let mut plot = figure.plot(Ruler::numbers(&figure.x), values.clone());
    if is_alone && is_marked {
        plot.x.inset = (24.0, 24.0);
    }
    let count = figure.series.ticks.len();
    let has_markers = is_marked || count > 1;
    plot.legend = figure.legend(if has_markers { Swatch::Marked } else { |_| Swatch::Line });
    let has_bands = figure.note_intervals(&mut plot, &values, text!("Bands show 95% intervals."));
    plot.draw(width, |index, panel| {
        let all = || figure.panels[index].1.iter().zip(&figure.colours);
        for (readings, colour) in all().filter(|_| has_bands) {
            let ends = |end| stretches(panel, readings, end);
            for outline in between(ends(|one| one.low), ends(|one| one.high)) {
                panel.scene.area(outline, colour.mix(0.2));
            }
        }
        let radius = if panel.width() < 260.0 { 2.9 } else { 3.6 };
        for (series, (readings, &colour)) in all().enumerate() {
            for spots in stretches(panel, readings, |one| one.value) {
                panel.scene.line(spots.clone(), radius * 0.64, colour);
                let stride = if is_marked { 1 } else { spots.len().div_ceil(FEW_MARKERS) };
                // Staggered, so that lines which run together each show theirs.
                let marked = spots.iter().skip(series * stride / count).step_by(stride);
                for &spot in marked.filter(|_| has_markers || spots.len() == 1) {
                    panel.scene.marker(spot, series, radius, colour);
                }
            }
        }
        if is_alone && is_marked {
            label_points(figure, panel, &figure.panels[index].1[0]);
        }
    })
}

pub fn fan(figure: &Figure, width: f64) -> Scene {
    let (outer, inner) = (palette::mixed(BLUE, PAPER, 0.83), palette::mixed(BLUE, PAPER, 0.6));
    let key = |label, colour, swatch| LegendKey { label: figure.words.say(&label), colour, swatch };
    let keys = [
        key(text!("Median"), BLUE, Swatch::Line),
        key(text!("Mean"), VERMILION, Swatch::Marked(1)),
        key(text!("Middle half of trials"), inner, Swatch::Block(0)),
        key(text!("Middle 80%"), outer, Swatch::Block(0)),
    ];
    let mut plot = figure.plot(Ruler::numbers(&figure.x), figure.value_ruler());
    plot.legend = Some(Legend::of("", keys));
    plot.x.inset = (4.0, 4.0);
    plot.draw(width, |index, panel| {
        let spots =
            |series: usize| stretches(panel, &figure.panels[index].1[series], |one| one.value);
        let [p10, p25, median, p75, p90, mean] = std::array::from_fn(spots);
        for (low, high, colour) in [(p10, p90, outer), (p25, p75, inner)] {
            between(low, high).for_each(|outline| panel.scene.area(outline, colour.to_rgba()));
        }
        median.into_iter().for_each(|spots| panel.scene.line(spots, 2.4, BLUE));
        for spots in mean {
            panel.scene.line(spots.clone(), 1.3, VERMILION);
            let marked = spots.iter().step_by(spots.len().div_ceil(2 * FEW_MARKERS));
            marked.for_each(|&spot| panel.scene.marker(spot, 1, 2.9, VERMILION));
        }
    })
}

/// The spots of a series from left to right, broken wherever a reading is missing.
fn stretches(panel: &Panel, series: &Series, part: fn(Interval) -> f64) -> Vec<Vec<Spot>> {
    let mut points: Vec<_> = panel.xs().zip(series.iter().copied()).collect();
    points.order_by(|a, b| a.0.total_cmp(&b.0));
    let spot = |&(x, reading): &(f64, Option<Estimate>)| Some(panel.at(x, part(reading?.interval)));
    let runs = points.split(|(_, reading)| reading.is_none()).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().filter_map(spot).collect()).collect()
}

fn between(low: Vec<Vec<Spot>>, high: Vec<Vec<Spot>>) -> impl Iterator<Item = Vec<Spot>> {
    std::iter::zip(low, high)
        .map(|(low, high)| low.into_iter().chain(high.into_iter().rev()).collect())
}

/// Writes each value above its point, on the side that the line leaves free, if all have room.
fn label_points(figure: &Figure, panel: &mut Panel, readings: &Series) {
    let point = |(x, reading): (f64, &Option<Estimate>)| {
        reading.map(|one| (panel.at(x, one.interval.value), figure.text(one)))
    };
    let mut points: Vec<(Spot, String)> = panel.xs().zip(readings).filter_map(point).collect();
    points.order_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let place = |index: usize| {
        let ((x, y), text) = &points[index];
        let steepness = |other: Option<usize>| {
            let other = other.and_then(|other| points.get(other));
            other.map_or(0.0, |((other_x, other_y), _)| {
                ((y - other_y) / (x - other_x).abs()).clamp(0.0, 1.0)
            })
        };
        let (left, right) = (steepness(index.checked_sub(1)), steepness(Some(index + 1)));
        let half = Type::VALUE.width(text) / 2.0;
        let shift = ((left - right) * 2.0).clamp(-1.0, 1.0) * half * 0.8;
        (x + shift, y - 13.0 - left.min(right) * half, half)
    };
    let places: Vec<_> = (0..points.len()).map(place).collect();
    let touch = |pair: &[(f64, f64, f64)]| {
        pair[0].0 + pair[0].2 + 3.0 > pair[1].0 - pair[1].2 && (pair[0].1 - pair[1].1).abs() < 14.0
    };
    if !places.windows(2).any(touch) {
        for ((x, y, _), (_, text)) in places.into_iter().zip(&points) {
            panel.scene.text(text, (x, y), Type::VALUE, Align::Middle);
        }
    }
}
