//! A chart's numbers and words, before any of it has a place on the page.

use std::ops::Range;
use std::sync::OnceLock;

use indexmap::IndexSet;
use itertools::Itertools;
use plotters::style::RGBColor;

use super::arrange::Arrangement;
use super::font::Type;
use super::legend::{Legend, LegendKey, Swatch};
use super::palette;
use super::plot::{Caption, Plot};
use super::ruler::{Ruler, Unit};
use crate::report::data::QUANTILES;
use crate::report::digits::{Estimate, common_decimals};
use crate::report::selection::{Point, Selection};
use crate::report::ticks::{Tick, Ticks};
use crate::report::words::{Words, in_sentence};
use crate::report::{defaults, escape, setup};
use crate::spec::VARIANT;
use crate::spec::layout::{Bands, Chart, ChartType, Dimension, Measure, View};
use crate::study::results::RunResults;
use crate::text::{Text, text};

/// A reading for each x.
pub type Series = Vec<Option<Estimate>>;
/// Those of one panel.
pub type Readings = Vec<Series>;

pub struct Figure {
    pub words: Words<'static>,
    pub form: ChartType,
    pub caption: Caption,
    /// What the numbers are.
    pub measure: String,
    pub is_chance: bool,
    /// They are differences from a baseline.
    pub is_change: bool,
    /// The numbers are a spread's chances, turn by turn.
    pub is_spread: bool,
    /// Those of a heatmap.
    pub bands: Option<Bands>,
    pub x: Ticks,
    pub series: Ticks,
    pub colours: Vec<RGBColor>,
    pub panels: Vec<(String, Readings)>,
    row_length: usize,
    decimals: usize,
    /// The widest of each form of [`Self::texts`], in ems.
    widths: OnceLock<[f64; 3]>,
}

impl Figure {
    pub fn new(results: &RunResults, chart: &Chart) -> Self {
        let view = completed(results, chart);
        let mut selection = Selection::new(results, &view);
        let arrangement = Arrangement::choose(chart, &mut selection);
        let Arrangement { form, x, series, ref facets } = arrangement;
        let along = Some(x).filter(|x| Some(*x) != series && !facets.contains(x));
        let x = side(&selection, along, arrangement.most_x(&selection));
        let series = side(&selection, series, arrangement.most_series(&selection));
        let facets: Vec<Ticks> = facets.iter().map(|&facet| selection.ticks(facet, 6)).collect();

        let mut panels = Vec::new();
        for (ticks, offset) in Ticks::combinations(&facets) {
            let title = ticks.iter().map(|tick| tied(tick)).join(" · ");
            let origin = selection.origin() + offset;
            let readings = match form {
                ChartType::Fan => read_fan(&selection, origin, &x),
                ChartType::Heatmap => {
                    read_panel(&|point| selection.read_beside_baseline(point), origin, &x, &series)
                }
                _ => read_panel(&|point| selection.read_change(point), origin, &x, &series),
            };
            if panels.is_empty() || readings.iter().flatten().any(Option::is_some) {
                panels.push((title, readings));
            }
        }
        let all = panels.iter().flat_map(|(_, readings)| readings).flatten().flatten().copied();
        let (metrics, is_change) = (selection.metrics.len(), view.baseline.is_some());
        let is_chance = (0..metrics.max(1)).all(|metric| selection.is_chance(metric));
        let is_whole = all.clone().all(is_whole_percent);
        Self {
            words: selection.words.unlabelled(),
            form,
            caption: caption(&selection, &arrangement, &x),
            measure: match (&view.measure, form) {
                (Measure::Timeline(name), ChartType::Fan) => selection.words.metric(name),
                _ => measure(&selection),
            },
            is_change,
            is_chance,
            is_spread: matches!(view.measure, Measure::Spread(_)),
            bands: selection.bands(0).filter(|_| metrics == 1 && is_chance && !is_change).cloned(),
            colours: colours(&selection, &arrangement, &series),
            row_length: facets.last().map_or(1, |facet| facet.ticks.len()),
            decimals: if is_whole { 0 } else { common_decimals(all, None) },
            widths: OnceLock::new(),
            x,
            series,
            panels,
        }
    }

    pub fn readings(&self) -> impl Iterator<Item = Estimate> {
        self.panels.iter().flat_map(|(_, readings)| readings).flatten().flatten().copied()
    }

    pub fn text(&self, reading: Estimate) -> String {
        let (decimals, most) = (self.decimals, reading.usual_decimals());
        self.words.number(&(reading.text(decimals, most) + &reading.margin(decimals, most)))
    }

    /// Ways to write a reading, each shorter than the last, for when room is tight.
    pub fn texts(&self, reading: Estimate) -> [String; 3] {
        let full = reading.text(self.decimals, reading.usual_decimals());
        let coarse = reading.coarse();
        [&full, &coarse, &coarse.replace('%', "")].map(|text| self.words.number(text))
    }

    /// The type and the one of `forms` of [`Self::texts`] in which every reading fits `room`.
    pub fn wording(&self, room: f64, forms: Range<usize>) -> Option<(Type, usize)> {
        let widths = self.widths.get_or_init(|| {
            // All digits are equally wide, so only the shapes of the texts need measuring.
            let mut shapes: [IndexSet<String>; 3] = Default::default();
            for reading in self.readings() {
                for (shapes, text) in shapes.iter_mut().zip(self.texts(reading)) {
                    shapes.insert(text.replace(|letter: char| letter.is_ascii_digit(), "0"));
                }
            }
            shapes.map(|shapes| Type::VALUE.widest(shapes) / Type::VALUE.size)
        });
        let mut choices = forms.flat_map(|form| [12.0, 11.0, 10.0].map(|size| (size, form)));
        let (size, form) = choices.find(|&(size, form)| widths[form] * size <= room)?;
        Some((Type { size, ..Type::VALUE }, form))
    }

    pub fn unit(&self) -> Unit {
        match (self.is_chance, self.is_change) {
            (true, true) => Unit::Points,
            (true, false) => Unit::Percent,
            (false, _) => Unit::Plain,
        }
    }

    pub fn value_ruler(&self) -> Ruler {
        let ends = self.readings().flat_map(|one| [one.interval.low, one.interval.high]);
        let ends = ends.map(|end| if end.abs() < 1e-9 { 0.0 } else { end });
        Ruler::values(&self.measure, ends, self.unit(), self.words)
    }

    /// As far below 0 as above it, for the differences alone.
    pub fn diverging_ruler(&self) -> Ruler {
        let sizes = self.readings().filter(|one| one.is_change).map(|one| one.interval.value.abs());
        let most = sizes.fold(1e-3, f64::max);
        Ruler::values(&self.measure, [-most, most].into_iter(), self.unit(), self.words)
    }

    pub fn legend(&self, swatch: fn(usize) -> Swatch) -> Option<Legend> {
        let key = |(index, colour): (usize, &RGBColor)| LegendKey {
            label: self.series.ticks[index].label.clone(),
            colour: *colour,
            swatch: swatch(index),
        };
        let (title, keys) = (&self.series.title, self.colours.iter().enumerate().map(key));
        (keys.len() != 1 || !title.is_empty()).then(|| Legend::of(title, keys))
    }

    /// A plot with this figure's caption and panels, and as yet no legend.
    pub fn plot(&self, x: Ruler, y: Ruler) -> Plot {
        Plot {
            panels: self.panels.iter().map(|(title, _)| title.clone()).collect(),
            row_length: self.row_length,
            least_panel_width: if self.panels.len() > 3 { 135.0 } else { 160.0 },
            ..Plot::new(&self.caption, x, y)
        }
    }

    /// For a chart that draws no intervals: says how far off its values may be, if any is coarse.
    pub fn note_margin(&self, plot: &mut Plot) {
        let margin = |one: &Estimate| one.margin(self.decimals, one.usual_decimals());
        let coarse = self.readings().filter(|one| !margin(one).is_empty());
        if let Some(widest) = coarse.max_by(|a, b| a.error().total_cmp(&b.error())) {
            let margin = self.words.number(margin(&widest).trim_start());
            plot.caption.add_note(self.words.say(&match self.is_chance {
                true => text!("The 95% intervals reach up to {margin} points.", margin),
                false => text!("The 95% intervals reach up to {margin}.", margin),
            }));
        }
    }

    /// Whether any interval is wide enough to see along `values`. The plot's note gets
    /// `if_visible`, or says that they are not.
    pub fn note_intervals(&self, plot: &mut Plot, values: &Ruler, if_visible: Text) -> bool {
        let width = |one: Estimate| one.interval.high - one.interval.low;
        let span = values.range.end - values.range.start;
        let is_visible = self.readings().any(|one| width(one) > span * 0.008);
        if is_visible {
            plot.caption.add_note(self.words.say(&if_visible));
        } else if !self.readings().all(Estimate::is_exact) {
            plot.caption
                .add_note(self.words.say(&text!("The 95% intervals are too narrow to see.")));
        }
        is_visible
    }
}

/// The chart's view, with the endings if it stacks metrics and names none.
fn completed(results: &RunResults, chart: &Chart) -> View {
    let mut view = chart.view.clone();
    if chart.form == Some(ChartType::Stacked) && view.measure == Measure::default() {
        view.measure = Measure::Metrics(defaults::seen_endings(results));
    }
    view
}

/// A panel's title, in which a number stays on the line of what it counts.
fn tied(tick: &Tick) -> String {
    if tick.is_bare { tick.caption.replace(": ", ":\u{a0}") } else { tick.caption.clone() }
}

fn measure(selection: &Selection) -> String {
    let (words, what) = (selection.words, selection.measure_title());
    match (selection.baseline(), selection.is_chance(0)) {
        (None, _) => what,
        (Some(name), true) => {
            words.say(&text!("{what}: difference from “{name}”, in percentage points", what, name))
        }
        (Some(name), false) => words.say(&text!("{what}: difference from “{name}”", what, name)),
    }
}

/// The odds of a d20 are, and would only gain a `.0` from a decimal.
fn is_whole_percent(reading: Estimate) -> bool {
    let percent = reading.interval.value * 100.0;
    reading.is_chance && reading.is_exact() && (percent - percent.round()).abs() < 1e-9
}

/// The names of variants need no title, unless the user has given one.
fn side(selection: &Selection, dimension: Option<Dimension>, most: usize) -> Ticks {
    let Some(dimension) = dimension else { return Ticks::single() };
    let mut side = selection.ticks(dimension, most);
    let is_variant =
        matches!(dimension, Dimension::Axis(axis) if selection.results.axes[axis].path == VARIANT);
    if is_variant && selection.words.user_label(VARIANT).is_none() {
        side.title.clear();
    }
    side
}

fn read_panel(
    read: &dyn Fn(Point) -> Option<Estimate>,
    origin: Point,
    x: &Ticks,
    series: &Ticks,
) -> Readings {
    let mut readings = vec![Vec::new(); series.ticks.len()];
    for along in &x.ticks {
        for (line, tick) in readings.iter_mut().zip(&series.ticks) {
            line.push(read(origin + along.offset + tick.offset));
        }
    }
    readings
}

/// A series for each of [`QUANTILES`], and then the mean.
fn read_fan(selection: &Selection, origin: Point, x: &Ticks) -> Readings {
    let points = || x.ticks.iter().map(|tick| origin + tick.offset);
    let quantile = |point: Point, percent: u8| {
        let distribution =
            selection.distribution(point).filter(|_| selection.includes(point.cell))?;
        Some(Estimate::certain(distribution.quantile(f64::from(percent) / 100.0)?, false))
    };
    let quantiles =
        QUANTILES.map(|percent| points().map(|point| quantile(point, percent)).collect());
    let mean = |point| Some(Estimate::certain(selection.read(point)?.interval.value, false));
    quantiles.into_iter().chain([points().map(mean).collect()]).collect()
}

fn colours(selection: &Selection, arrangement: &Arrangement, series: &Ticks) -> Vec<RGBColor> {
    let of_endings: Option<Vec<_>> =
        selection.metrics.iter().map(|name| name.ending().map(palette::ending)).collect();
    let of_endings = of_endings.filter(|colours| !colours.is_empty());
    let is_solid = matches!(arrangement.form, ChartType::Stacked | ChartType::Bar);
    let is_by_metric = arrangement.series == Some(Dimension::Metric);
    if let Some(colours) = of_endings.filter(|_| is_solid && is_by_metric) {
        return colours;
    }
    let count = series.ticks.len();
    let is_ordered = arrangement.series.is_some_and(|series| selection.is_numeric(series));
    (0..count).map(|index| palette::series(index, count, is_ordered)).collect()
}

fn caption(selection: &Selection, arrangement: &Arrangement, x: &Ticks) -> Caption {
    let words = selection.words;
    let is_spread = match selection.view.measure {
        Measure::Timeline(_) => !selection.is_chance(0),
        ref other => matches!(other, Measure::Spread(_)),
    };
    let survivors = text!("Each turn counts only the trials that are still going.");
    let given = selection.view.title.as_deref().map(escape::plain);
    Caption {
        title: given.unwrap_or_else(|| title(selection, arrangement, x)),
        subtitle: selection.fixed(&arrangement.dimensions()).join(" · "),
        note: selection.note(words.say_if(is_spread, &survivors)),
        setup: setup::of_selection(selection),
    }
}

fn title(selection: &Selection, arrangement: &Arrangement, x: &Ticks) -> String {
    let words = selection.words;
    let what = match &selection.view.measure {
        Measure::Distribution { name, at_least } => {
            let name = words.metric(name);
            return words.say(&match at_least {
                true => text!("{name}: the chance of at least so many", name),
                false => text!("{name}: the chance of each outcome", name),
            });
        }
        Measure::Timeline(name) | Measure::Spread(name) => {
            let (name, step) = (words.metric(name), words.step().to_lowercase());
            return words.say(&text!("{name} by {step}", name, step));
        }
        Measure::Metrics(_) if arrangement.form == ChartType::Stacked => {
            words.say(&text!("Outcomes"))
        }
        Measure::Metrics(_) if selection.metrics.len() > 1 => words.say(&text!("Results")),
        Measure::Metrics(_) => selection.measure_title(),
    };
    if x.title.is_empty() || arrangement.form == ChartType::Heatmap {
        return what;
    }
    words.say(&text!("{what} by {axis}", what, axis = in_sentence(&x.title)))
}
