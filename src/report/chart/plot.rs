//! Lays out what every chart has: a title, a legend, a grid of panels with axes, and a note.

use super::font::Type;
use super::legend::Legend;
use super::palette::{AXIS, GRID};
use super::ruler::{Ruler, Spacing};
use super::scene::{Align, Scene, Spot};
use crate::report::words::sentences;

const MARGIN: f64 = 20.0;
const TICK_GAP: f64 = 7.0;
const MOST_TITLE_LINES: usize = 3;
const PANEL_GAP: f64 = 22.0;
const MOST_NOTE_LINES: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub title: String,
    pub subtitle: String,
    pub note: String,
    pub setup: String,
}

impl Caption {
    pub fn add_note(&mut self, sentence: String) {
        self.note = sentences([&self.note, &sentence]);
    }
}

#[derive(Default)]
pub struct Plot {
    pub caption: Caption,
    pub legend: Option<Legend>,
    pub x: Ruler,
    pub y: Ruler,
    /// The title of each panel.
    pub panels: Vec<String>,
    /// How many panels make a natural row.
    pub row_length: usize,
    pub least_panel_width: f64,
    /// The height of each slot along `y`. Without one, a panel's height follows its width.
    pub slot_height: Option<f64>,
}

/// One panel, for marks to be drawn in by their values.
pub struct Panel<'a> {
    pub scene: &'a mut Scene,
    plot: &'a Plot,
    across: (f64, f64),
    up: (f64, f64),
}

impl Panel<'_> {
    pub fn at(&self, x: f64, y: f64) -> Spot {
        (self.plot.x.place(x, self.across), self.plot.y.place(y, self.up))
    }

    /// Where the marks along x are.
    pub fn xs(&self) -> impl Iterator<Item = f64> {
        self.plot.x.marks.iter().map(|mark| mark.at)
    }

    pub fn width(&self) -> f64 {
        self.across.1 - self.across.0
    }

    /// The width and height of one unit.
    pub fn unit(&self) -> Spot {
        let (x, y) = (&self.plot.x.range, &self.plot.y.range);
        let (from, to) = (self.at(x.start, y.start), self.at(x.end, y.end));
        (((to.0 - from.0) / (x.end - x.start)).abs(), ((to.1 - from.1) / (y.end - y.start)).abs())
    }
}

/// Where the panels go.
struct Panels {
    left: f64,
    columns: usize,
    size: Spot,
    /// The lines of each label along `y`.
    y_labels: Vec<(f64, Vec<String>)>,
}

impl Plot {
    /// Of one panel, with no legend.
    pub fn new(caption: &Caption, x: Ruler, y: Ruler) -> Self {
        Self { caption: caption.clone(), x, y, panels: vec![String::new()], ..Self::default() }
    }

    pub fn draw(&self, width: f64, marks: impl Fn(usize, &mut Panel)) -> Scene {
        let mut scene = Scene::new(width, &self.caption.title);
        let inner = width - 2.0 * MARGIN;
        let paragraph = |scene: &mut Scene, text: &str, top: f64, style: Type| {
            scene.lines(&style.wrap(text, inner, 6), (MARGIN, top), style, Align::Start)
        };
        let mut top = MARGIN - 3.0;
        top += paragraph(&mut scene, &self.caption.title, top, Type::TITLE) + 3.0;
        top += paragraph(&mut scene, &self.caption.subtitle, top, Type::SUBTITLE) + 6.0;
        let legend = self.legend.as_ref();
        top += legend.map_or(0.0, |legend| legend.draw(&mut scene, (MARGIN, top), inner)) + 6.0;

        // A long title of the y axis takes more lines, which narrows the panels.
        let lines = |count| (count, self.grid(width, count as u32));
        let fits = |(count, grid): &(usize, Panels)| {
            Type::LABEL.wrap(&self.y.title, self.extent(grid), count + 1).len() <= *count
        };
        let (title_lines, grid) =
            (1..MOST_TITLE_LINES).map(lines).find(fits).unwrap_or_else(|| lines(MOST_TITLE_LINES));
        let (first, mut last) = (top, top);
        for start in (0..self.panels.len()).step_by(grid.columns) {
            (last, top) = self.draw_row(&mut scene, &grid, start, top, &marks);
        }
        let y_title = Type::LABEL.wrap(&self.y.title, self.extent(&grid), title_lines);
        scene.lines(&y_title, (MARGIN - 3.0, (first + last) / 2.0), Type::LABEL, Align::Upwards);
        let x_title = Type::LABEL.wrap(&self.x.title, width - MARGIN - grid.left, MOST_TITLE_LINES);
        let middle = (grid.left + width - MARGIN) / 2.0;
        top += scene.lines(&x_title, (middle, top - 10.0), Type::LABEL, Align::Middle);
        // Cutting these short would hide what the numbers rest on.
        for text in [&self.caption.note, &self.caption.setup] {
            let lines = Type::NOTE.wrap(text, inner, MOST_NOTE_LINES);
            top += scene.lines(&lines, (MARGIN, top), Type::NOTE, Align::Start);
        }
        scene.height = (top + MARGIN - 6.0).ceil();
        scene
    }

    /// The room for the title of the y axis.
    fn extent(&self, grid: &Panels) -> f64 {
        self.panels.len().div_ceil(grid.columns) as f64 * (grid.size.1 + 24.0)
    }

    fn grid(&self, width: f64, title_lines: u32) -> Panels {
        let wrap = |label: &str| Type::VALUE.wrap(label, width * 0.33, 3);
        let labels: Vec<_> = self.y.marks.iter().map(|mark| wrap(&mark.label)).collect();
        let title = f64::from(title_lines) * Type::LABEL.line_height() + 5.0;
        let title = if self.y.title.is_empty() { 0.0 } else { title };
        let left = MARGIN + title + Type::VALUE.widest(labels.iter().flatten()) + TICK_GAP;
        let room = width - MARGIN - left + PANEL_GAP;
        let columns = self.columns((room / (self.least_panel_width + PANEL_GAP)) as usize);
        let panel_width = room / columns as f64 - PANEL_GAP;
        let lines = labels.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let label_height = lines * Type::VALUE.line_height() + 4.0;
        let slots = self.y.marks.len() as f64;
        let height = match (self.slot_height, self.y.scale) {
            (Some(slot), Spacing::Names) => slots * slot.max(label_height),
            (Some(slot), _) => slots * slot,
            (None, _) if self.panels.len() == 1 => (panel_width * 0.52).max(240.0),
            (None, _) if self.panels.len() == columns => (panel_width * 0.75).max(250.0),
            (None, _) => (panel_width * 0.6).clamp(140.0, 220.0),
        };
        let shown =
            self.y.spaced(height, |_| if self.y.scale == Spacing::Names { 0.0 } else { 17.0 });
        let y_labels = shown.into_iter().map(|mark| (mark.at, wrap(&mark.label))).collect();
        Panels { left, columns, size: (panel_width, height), y_labels }
    }

    /// The natural row if it fits, or an even part of it, or the fewest columns for the fewest rows.
    fn columns(&self, most: usize) -> usize {
        let (most, panels) = (most.max(1), self.panels.len());
        if self.row_length <= most {
            return self.row_length.max(1);
        }
        let even = (2..=most).rfind(|columns| self.row_length.is_multiple_of(*columns));
        even.filter(|_| panels > self.row_length)
            .unwrap_or_else(|| panels.div_ceil(panels.div_ceil(most)))
    }

    /// Returns where the row's panels end, and where the next row may begin.
    fn draw_row(
        &self,
        scene: &mut Scene,
        grid: &Panels,
        start: usize,
        top: f64,
        marks: &impl Fn(usize, &mut Panel),
    ) -> (f64, f64) {
        let (width, height) = grid.size;
        let all_fit = Type::PANEL.widest(&self.panels) <= width;
        let wrap = |title: &String| match all_fit {
            true => Type::PANEL.wrap(title, width, 1),
            false => title.split(" · ").flat_map(|part| Type::PANEL.wrap(part, width, 4)).collect(),
        };
        let titles: Vec<Vec<String>> =
            self.panels[start..].iter().take(grid.columns).map(wrap).collect();
        let lines = titles.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let roof = top + lines * Type::PANEL.line_height() + if lines > 0.0 { 8.0 } else { 2.0 };
        let up = (roof + height, roof);
        for (at, lines) in &grid.y_labels {
            let style = if self.y.scale == Spacing::Names { Type::VALUE } else { Type::TICK };
            let y = self.y.place(*at, up) - lines.len() as f64 * style.line_height() / 2.0;
            scene.lines(lines, (grid.left - TICK_GAP, y), style, Align::End);
        }
        let mut below = 0.0;
        for (column, title) in titles.iter().enumerate() {
            let left = grid.left + column as f64 * (width + PANEL_GAP);
            scene.lines(title, (left, top), Type::PANEL, Align::Start);
            let mut panel = Panel { scene, plot: self, across: (left, left + width), up };
            self.draw_grid_lines(&mut panel);
            below = self.draw_x_labels(&mut panel);
            marks(start + column, &mut panel);
        }
        (up.0, up.0 + below + 18.0)
    }

    fn draw_grid_lines(&self, panel: &mut Panel) {
        let (across, up) = (panel.across, panel.up);
        let colour = |at: f64| if at == 0.0 { AXIS } else { GRID };
        for mark in self.y.marks.iter().filter(|_| self.y.scale == Spacing::Values) {
            let y = self.y.place(mark.at, up);
            panel.scene.rule((across.0, y), (across.1, y), colour(mark.at));
        }
        for mark in self.x.marks.iter().filter(|_| self.x.scale == Spacing::Values) {
            let x = self.x.place(mark.at, across);
            panel.scene.rule((x, up.0), (x, up.1), colour(mark.at));
        }
    }

    /// Returns the height that they take.
    fn draw_x_labels(&self, panel: &mut Panel) -> f64 {
        let (across, top) = (panel.across, panel.up.0 + 5.0);
        if self.x.scale != Spacing::Names {
            for mark in self.x.spaced(panel.width(), |label| Type::TICK.width(label) + 7.0) {
                let at = (self.x.place(mark.at, across), top + 8.0);
                panel.scene.text(&mark.label, at, Type::TICK, Align::Middle);
            }
            return 5.0 + Type::TICK.line_height();
        }
        let slot = panel.unit().0;
        let words =
            self.x.marks.iter().flat_map(|mark| mark.label.split_inclusive([' ', '-', '+']));
        let is_level = Type::VALUE.widest(words) <= slot - 4.0;
        let mut tallest = 0.0_f64;
        for mark in &self.x.marks {
            let x = self.x.place(mark.at, across);
            tallest = tallest.max(if is_level {
                let lines = Type::VALUE.wrap(&mark.label, slot - 4.0, 4);
                panel.scene.lines(&lines, (x, top), Type::VALUE, Align::Middle)
            } else {
                let style = Type { size: Type::VALUE.size.min(slot), ..Type::VALUE };
                let label = style.wrap(&mark.label, 160.0, 1).concat();
                let length = style.width(&label);
                panel.scene.text(&label, (x, top + 2.0 + length / 2.0), style, Align::Upwards);
                length + 2.0
            });
        }
        5.0 + tallest
    }
}
