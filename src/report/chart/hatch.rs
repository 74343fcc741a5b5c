//! Each series has a pattern as well as a colour, for books printed in black.

use plotters::style::RGBColor;

use super::palette::{self, INK, PAPER};
use super::scene::{Scene, Spot};

#[derive(Clone, Copy)]
enum Stroke {
    Rising,
    Falling,
    Upright,
    Level,
}

use Stroke::{Falling, Level, Rising, Upright};

/// The strokes of each pattern, and the gap between them. The first series is plain.
const PATTERNS: [(&[Stroke], f64); 11] = [
    (&[], 0.0),
    (&[Rising], 7.0),
    (&[Upright], 6.0),
    (&[Falling], 7.0),
    (&[Rising, Falling], 9.0),
    (&[Level], 5.0),
    (&[Upright, Level], 6.0),
    (&[Rising], 3.6),
    (&[Upright], 2.8),
    (&[Falling], 3.6),
    (&[Level], 2.6),
];
const THICKNESS: f64 = 1.0;

impl Scene {
    /// A rectangle in the pattern of `series`.
    pub fn hatched(&mut self, a: Spot, b: Spot, colour: RGBColor, series: usize) {
        self.rectangle(a, b, colour);
        let inset = THICKNESS / 2.0;
        let (left, top) = (a.0.min(b.0) + inset, a.1.min(b.1) + inset);
        let (right, bottom) = (a.0.max(b.0) - inset, a.1.max(b.1) - inset);
        let (strokes, gap) = PATTERNS[series % PATTERNS.len()];
        if strokes.is_empty() || right <= left || bottom <= top {
            return;
        }
        let ink = match palette::text_on(colour) {
            PAPER => palette::mixed(colour, PAPER, 0.7),
            _ => palette::mixed(colour, INK, 0.6),
        };
        for &stroke in strokes {
            self.line(zigzag(stroke, gap, (left, top), (right, bottom)), THICKNESS, ink);
        }
    }
}

/// All the strokes as one line, which keeps an SVG small. It starts with the outline, and gets
/// from each stroke to the next along that.
fn zigzag(stroke: Stroke, gap: f64, (left, top): Spot, (right, bottom): Spot) -> Vec<Spot> {
    let (width, height) = (right - left, bottom - top);
    let reach = match stroke {
        Upright => width,
        Level => height,
        Rising | Falling => width + height,
    };
    // Strokes are counted from the top left corner, and the falling ones are then mirrored.
    let ends = |along: f64| match stroke {
        Upright => [(along, 0.0), (along, height)],
        Level => [(width, along), (0.0, along)],
        Rising | Falling => [
            (along.min(width), (along - width).max(0.0)),
            ((along - height).max(0.0), along.min(height)),
        ],
    };
    let mut spots = vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
    let places = (0..).map(|nth| (nth, (f64::from(nth) + 0.5) * gap));
    for (nth, along) in places.take_while(|place| place.1 < reach) {
        let ([upper, lower], last) = (ends(along), spots[spots.len() - 1]);
        let (corner, from, to) = match nth % 2 {
            0 => ((upper.0, last.1), upper, lower),
            _ => ((last.0, lower.1), lower, upper),
        };
        spots.extend((corner != last && corner != from).then_some(corner));
        spots.extend([from, to]);
    }
    let is_mirrored = matches!(stroke, Falling);
    let placed = |(x, y): Spot| (if is_mirrored { right - x } else { left + x }, top + y);
    spots.into_iter().map(placed).collect()
}
