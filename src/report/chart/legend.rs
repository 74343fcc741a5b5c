//! What the colours mean. A legend has its own rows above the panels, and covers no data.

use plotters::style::RGBColor;

use super::font::Type;
use super::palette::{self, HEAT_SHADES};
use super::scene::{Align, Scene, Spot};

const ROW: f64 = 21.0;
const KEY: f64 = 22.0;

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub title: String,
    pub keys: Vec<LegendKey>,
    /// If it shows a heatmap's colours: their labels, at shares of the way along them.
    pub heat: Vec<(f64, String)>,
    /// Those have 0 in their middle.
    pub diverges: bool,
}

#[derive(Clone, Debug)]
pub struct LegendKey {
    pub label: String,
    pub colour: RGBColor,
    pub swatch: Swatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    /// In the pattern of this series.
    Block(usize),
    Line,
    /// A line with the marker of this series.
    Marked(usize),
    /// That marker alone.
    Mark(usize),
}

impl Legend {
    pub fn of(title: &str, keys: impl IntoIterator<Item = LegendKey>) -> Self {
        Self { title: title.to_owned(), keys: keys.into_iter().collect(), ..Self::default() }
    }

    /// Draws within `width` from `corner`, and returns the height taken.
    pub fn draw(&self, scene: &mut Scene, corner: Spot, width: f64) -> f64 {
        let mut flow = LegendRows { corner, width, used: (0.0, 0.0) };
        flow.title(scene, &self.title);
        self.keys.iter().for_each(|key| flow.key(scene, key));
        if !self.heat.is_empty() {
            flow.heat(scene, &self.heat, self.diverges);
        }
        flow.used.1 + ROW + 9.0
    }
}

/// Sets things side by side, and starts a new row when one is full.
struct LegendRows {
    corner: Spot,
    width: f64,
    used: Spot,
}

impl LegendRows {
    /// The left end and the middle height of the next `length` of room.
    fn take(&mut self, length: f64, gap: f64) -> Spot {
        if self.used.0 > 0.0 && self.used.0 + length > self.width {
            self.used = (0.0, self.used.1 + ROW);
        }
        let at = (self.corner.0 + self.used.0, self.corner.1 + self.used.1 + ROW / 2.0);
        self.used.0 += length + gap;
        at
    }

    fn title(&mut self, scene: &mut Scene, title: &str) {
        for line in Type::SUBTITLE.wrap(title, self.width, 2) {
            let at = self.take(Type::SUBTITLE.width(&line), 14.0);
            scene.text(&line, at, Type::SUBTITLE, Align::Start);
        }
    }

    fn key(&mut self, scene: &mut Scene, key: &LegendKey) {
        let label = Type::LABEL.wrap(&key.label, self.width - KEY - 6.0, 1).concat();
        let (x, y) = self.take(KEY + 6.0 + Type::LABEL.width(&label), 16.0);
        match key.swatch {
            Swatch::Block(series) => {
                scene.hatched((x, y - 7.0), (x + KEY, y + 7.0), key.colour, series)
            }
            Swatch::Mark(_) => {}
            _ => scene.line(vec![(x + 1.0, y), (x + KEY - 1.0, y)], 2.2, key.colour),
        }
        if let Swatch::Marked(series) | Swatch::Mark(series) = key.swatch {
            scene.marker((x + KEY / 2.0, y), series, 3.6, key.colour);
        }
        scene.text(&label, (x + KEY + 6.0, y), Type::LABEL, Align::Start);
    }

    fn heat(&mut self, scene: &mut Scene, labels: &[(f64, String)], diverges: bool) {
        let (length, margin) = (HEAT_SHADES * 5.0, 16.0);
        let (x, y) = self.take(length + 2.0 * margin, 0.0);
        let along = |share: f64| x + margin + share * length;
        for shade in 0..HEAT_SHADES as u32 {
            let share = f64::from(shade) / HEAT_SHADES;
            // Each shade runs to the end, under the next, so that no seams show.
            scene.rectangle(
                (along(share), y - 5.0),
                (along(1.0), y + 5.0),
                palette::heat(share, diverges),
            );
        }
        for (share, label) in labels {
            scene.text(label, (along(*share), y + 14.0), Type::NOTE, Align::Middle);
        }
        self.used.1 += 12.0;
    }
}
