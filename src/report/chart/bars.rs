//! Bar charts, histograms and stacks.

use plotters::style::RGBColor;

use super::figure::Figure;
use super::font::Type;
use super::legend::Swatch;
use super::palette::{self, INK};
use super::plot::Panel;
use super::ruler::{Ruler, Spacing};
use super::scene::{Align, Scene};
use crate::report::digits::Estimate;
use crate::stats::Interval;
use crate::text::{Text, text};

/// The share of a slot that its bars fill.
const FILL: f64 = 0.8;
pub const WHISKERS: Text = text!("Whiskers show 95% intervals.");

/// Bars lie on their side, so that names of any length can be read.
pub fn bars(figure: &Figure, width: f64) -> Scene {
    let count = figure.series.ticks.len();
    let mut values = figure.value_ruler();
    let label_room = Type::VALUE.widest(figure.readings().map(|one| figure.text(one))) + 8.0;
    values.inset = (if values.range.start < 0.0 { label_room } else { 0.0 }, label_room);
    let mut plot = figure.plot(values.clone(), listed(figure));
    plot.legend = figure.legend(Swatch::Block);
    plot.slot_height = Some(if count == 1 { 30.0 } else { count as f64 * 20.0 });
    plot.least_panel_width = 220.0;
    let has_whiskers = figure.note_intervals(&mut plot, &values, WHISKERS);
    plot.draw(width, |index, panel| {
        for (series, slot, reading) in each(figure, index) {
            let thickness = FILL / count as f64;
            let middle = slot as f64 - FILL / 2.0 + (series as f64 + 0.5) * thickness;
            let bar =
                Bar { middle, thickness, colour: figure.colours[series], series, has_whiskers };
            bar.draw(panel, reading.interval, &figure.text(reading));
        }
    })
}

/// One bar on its side, with its value at its end.
pub struct Bar {
    pub middle: f64,
    pub thickness: f64,
    pub colour: RGBColor,
    /// Whose pattern it has.
    pub series: usize,
    pub has_whiskers: bool,
}

impl Bar {
    pub fn draw(&self, panel: &mut Panel, Interval { value, low, high }: Interval, label: &str) {
        let half = self.thickness * 0.47;
        let corners = (panel.at(0.0, self.middle - half), panel.at(value, self.middle + half));
        panel.scene.hatched(corners.0, corners.1, self.colour, self.series);
        let (low, high) = (panel.at(low, self.middle), panel.at(high, self.middle));
        if self.has_whiskers {
            panel.scene.rule(low, high, INK);
        }
        if value < -1e-9 {
            panel.scene.text(label, (low.0 - 5.0, low.1), Type::VALUE, Align::End);
        } else {
            panel.scene.text(label, (high.0 + 5.0, high.1), Type::VALUE, Align::Start);
        }
    }
}

pub fn histogram(figure: &Figure, width: f64) -> Scene {
    let count = figure.series.ticks.len() as f64;
    let mut values = figure.value_ruler();
    values.inset.1 = 12.0;
    let mut plot = figure.plot(Ruler::slots(&figure.x), values.clone());
    plot.legend = figure.legend(Swatch::Block);
    let has_whiskers = figure.note_intervals(&mut plot, &values, WHISKERS);
    plot.draw(width, |index, panel| {
        let thickness = 0.88 / count;
        let wording = figure.wording(panel.unit().0 * thickness, 0..2);
        for (series, slot, reading) in each(figure, index) {
            let left = slot as f64 - 0.44 + series as f64 * thickness;
            let Interval { value, low, high } = reading.interval;
            let corners = (panel.at(left, 0.0), panel.at(left + thickness, value));
            panel.scene.hatched(corners.0, corners.1, figure.colours[series], series);
            let [low, high] = [low, high].map(|end| panel.at(left + thickness / 2.0, end));
            if has_whiskers {
                panel.scene.rule(low, high, INK);
            }
            let is_visible = value >= 0.001 || reading.is_change && value <= -0.001;
            if let Some((style, form)) = wording.filter(|_| is_visible) {
                let text = &figure.texts(reading)[form];
                panel.scene.text(text, (high.0, high.1 - 9.0), style, Align::Middle);
            }
        }
    })
}

/// Stacks stand along numbers, and lie on their side along names.
pub fn stacked(figure: &Figure, width: f64) -> Scene {
    let slots = Ruler::slots(&figure.x);
    let is_upright = slots.scale == Spacing::Numbers;
    let total = |readings: &Vec<Vec<Option<Estimate>>>, slot: usize| {
        readings.iter().filter_map(|series| series[slot]).map(|one| one.interval.value).sum()
    };
    let totals = (figure.panels.iter())
        .flat_map(|(_, readings)| (0..figure.x.ticks.len()).map(move |slot| total(readings, slot)));
    let values = Ruler::values(&figure.measure, totals, figure.unit(), figure.words);
    let mut plot =
        if is_upright { figure.plot(slots, values) } else { figure.plot(values, listed(figure)) };
    plot.legend = figure.legend(Swatch::Block);
    figure.note_margin(&mut plot);
    // A few panels can afford the width that their labels need.
    let slot_width = if figure.panels.len() <= 4 { 25.0 } else { 12.0 };
    plot.least_panel_width = (figure.x.ticks.len() as f64 * slot_width).max(160.0);
    if !is_upright {
        (plot.slot_height, plot.least_panel_width, plot.x.inset.1) = (Some(36.0), 280.0, 12.0);
    }
    plot.draw(width, |index, panel| {
        let mut heights = vec![0.0; figure.x.ticks.len()];
        let wording =
            figure.wording(if is_upright { panel.unit().0 * 0.88 - 3.0 } else { 60.0 }, 0..3);
        for (series, slot, reading) in each(figure, index) {
            let at = |along, up| if is_upright { panel.at(along, up) } else { panel.at(up, along) };
            let from = at(slot as f64 - 0.44, heights[slot]);
            heights[slot] += reading.interval.value;
            let (to, colour) = (at(slot as f64 + 0.44, heights[slot]), figure.colours[series]);
            panel.scene.hatched(from, to, colour, series);
            let Some((style, form)) = wording else { continue };
            let text = &figure.texts(reading)[form];
            if (to.1 - from.1).abs() > style.size + 2.0 && to.0 - from.0 > style.width(text) + 2.0 {
                let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
                let style = Type { colour: palette::text_on(colour), ..style };
                // A plain patch keeps the pattern off the number.
                let (right, up) = (style.width(text) / 2.0 + 1.0, style.size / 2.0 + 1.0);
                let (x, y) = middle;
                panel.scene.rectangle((x - right, y - up), (x + right, y + up), colour);
                panel.scene.text(text, middle, style, Align::Middle);
            }
        }
    })
}

/// The x values down the side. Names need no title, and a short list has no room for one.
fn listed(figure: &Figure) -> Ruler {
    let mut ruler = Ruler::slots(&figure.x).reversed();
    let is_short = figure.x.ticks.len() * figure.series.ticks.len() * figure.panels.len() < 5;
    if is_short && ruler.scale == Spacing::Numbers || figure.x.is_terse() {
        let marks = ruler.marks.iter_mut().zip(&figure.x.ticks);
        marks.for_each(|(mark, tick)| mark.label.clone_from(&tick.caption));
        ruler.scale = Spacing::Names;
    }
    if ruler.scale == Spacing::Names {
        ruler.title.clear();
    }
    ruler
}

/// A panel's readings, each with its series and its slot.
pub fn each(figure: &Figure, panel: usize) -> impl Iterator<Item = (usize, usize, Estimate)> {
    figure.panels[panel].1.iter().enumerate().flat_map(|(series, readings)| {
        readings.iter().enumerate().filter_map(move |(slot, one)| Some((series, slot, (*one)?)))
    })
}
