//! Paints a scene on a bitmap, with smooth edges.
//!
//! The plain bitmap backend snaps thick lines to whole pixels and spaces letters unevenly,
//! which shows in print. This takes fine coordinates and works out each pixel's coverage.

use ab_glyph::{GlyphId, ScaleFont};
use ab_glyph_rasterizer::{Rasterizer, point};
use itertools::Itertools;
use plotters::backend::BitMapBackend;
use plotters::style::Color;
use plotters_backend::{BackendColor, BackendCoord, DrawingBackend, DrawingErrorKind};
use rustc_hash::FxHashMap;

use super::font::Type;
use super::palette::PAPER;
use super::scene::{Align, FINE, Scene, SceneShape, Spot};

pub const PIXELS_PER_POINT: f64 = 2.0;
const PIXELS: f64 = PIXELS_PER_POINT / FINE;
/// Levels of coverage. Few keep a PNG small, and at this resolution more don't show.
const SHADES: f64 = 6.0;
/// Half the height of a small letter, in ems.
const MIDLINE: f64 = 0.273;

type BitmapError = <BitMapBackend<'static> as DrawingBackend>::ErrorType;
type Painted = Result<(), DrawingErrorKind<BitmapError>>;
/// The covered pixels of a glyph, from its origin.
type Stamp = Vec<(i32, i32, f32)>;

struct Canvas<'a> {
    bitmap: BitMapBackend<'a>,
    /// By glyph, size and boldness.
    stamps: FxHashMap<(GlyphId, u64, bool), Stamp>,
}

pub fn paint(scene: &Scene, bitmap: BitMapBackend) -> Painted {
    let mut canvas = Canvas { bitmap, stamps: FxHashMap::default() };
    let paper = SceneShape::Box((0.0, 0.0), (scene.width, scene.height), PAPER);
    [&paper].into_iter().chain(&scene.shapes).try_for_each(|shape| canvas.shape(scene, shape))
}

impl Canvas<'_> {
    fn shape(&mut self, scene: &Scene, shape: &SceneShape) -> Painted {
        let place = |spot: &Spot| in_pixels(scene.fine(*spot));
        let length = |points: f64| (points * FINE).trunc() * PIXELS;
        match shape {
            SceneShape::Box(a, b, colour) => {
                let [a, b] = [a, b].map(place).map(snapped);
                self.bitmap.draw_rect(a, b, &colour.to_backend_color(), true)
            }
            SceneShape::Line(spots, width, colour) => {
                let (radius, colour) = (length(*width) / 2.0, colour.to_backend_color());
                let mut segments = spots.iter().map(place).tuple_windows();
                segments.try_for_each(|(from, to)| self.stroke(from, to, radius, colour))
            }
            SceneShape::Area(outline, colour) => {
                self.fill(outline.iter().map(place).collect(), colour.to_backend_color())
            }
            SceneShape::Dot(at, radius, colour) => {
                self.stroke(place(at), place(at), length(*radius), colour.to_backend_color())
            }
            SceneShape::Text { text, at, style, align } => {
                self.write(text, snapped(place(&align.anchor(*at, *style))), *style, *align)
            }
        }
    }

    /// Covers every pixel within `radius` of the line from `a` to `b`.
    fn stroke(&mut self, a: Spot, b: Spot, radius: f64, colour: BackendColor) -> Painted {
        let (across, down, reach) = (b.0 - a.0, b.1 - a.1, radius + 1.0);
        let length_squared = (across * across + down * down).max(1e-9);
        for row in (a.1.min(b.1) - reach) as i32..=(a.1.max(b.1) + reach) as i32 {
            let y = f64::from(row) + 0.5 - a.1;
            // Only the stretch of the line that comes near this row matters to it.
            let x_at = |y: f64, flat| if down == 0.0 { flat } else { (y / down).clamp(0.0, 1.0) };
            let ends = [x_at(y - reach, 0.0), x_at(y + reach, 1.0)].map(|t| a.0 + across * t);
            let (left, right) = (ends[0].min(ends[1]) - reach, ends[0].max(ends[1]) + reach);
            for column in left as i32..=right as i32 {
                let x = f64::from(column) + 0.5 - a.0;
                let along = ((x * across + y * down) / length_squared).clamp(0.0, 1.0);
                let distance = ((x - along * across).powi(2) + (y - along * down).powi(2)).sqrt();
                cover(&mut self.bitmap, (column, row), radius + 0.5 - distance, colour)?;
            }
        }
        Ok(())
    }

    fn fill(&mut self, spots: Vec<Spot>, colour: BackendColor) -> Painted {
        let extent = |of: fn(&Spot) -> f64| {
            let least = spots.iter().map(of).reduce(f64::min).unwrap_or(0.0).floor() - 1.0;
            (least, (spots.iter().map(of).fold(least, f64::max) - least) as usize + 3)
        };
        let ((left, width), (top, height)) = (extent(|spot| spot.0), extent(|spot| spot.1));
        let local = |spot: &Spot| point((spot.0 - left) as f32, (spot.1 - top) as f32);
        let mut shape = Rasterizer::new(width, height);
        for (from, to) in spots.iter().zip(spots.iter().cycle().skip(1)) {
            shape.draw_line(local(from), local(to));
        }
        let mut drawn = Ok(());
        shape.for_each_pixel(|index, coverage| {
            if coverage > 0.05 && drawn.is_ok() {
                let at =
                    (left as i32 + (index % width) as i32, top as i32 + (index / width) as i32);
                drawn = cover(&mut self.bitmap, at, coverage.into(), colour);
            }
        });
        drawn
    }

    fn write(&mut self, text: &str, at: BackendCoord, style: Type, align: Align) -> Painted {
        let face = Type { size: style.size * PIXELS_PER_POINT, ..style };
        let (glyphs, width) = face.set(text);
        let start = match align {
            Align::Start => 0.0,
            Align::Middle | Align::Upwards => -width / 2.0,
            Align::End => -width,
        };
        let (baseline, colour) =
            ((face.size * MIDLINE).round() as i32, face.colour.to_backend_color());
        for (glyph, offset) in glyphs {
            let key = (glyph, face.size.to_bits(), face.bold);
            let origin = (start + f64::from(offset)).round() as i32;
            for &(x, y, coverage) in &*self.stamps.entry(key).or_insert_with(|| stamp(face, glyph))
            {
                let (x, y) = (origin + x, baseline + y);
                let (x, y) = if align == Align::Upwards { (y, -x) } else { (x, y) };
                cover(&mut self.bitmap, (at.0 + x, at.1 + y), coverage.into(), colour)?;
            }
        }
        Ok(())
    }
}

fn stamp(face: Type, glyph: GlyphId) -> Stamp {
    let (font, mut pixels) = (face.font(), Vec::new());
    if let Some(outline) = font.outline_glyph(glyph.with_scale(font.scale())) {
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if coverage > 0.0 {
                pixels.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, coverage));
            }
        });
    }
    pixels
}

fn cover(bitmap: &mut BitMapBackend, at: BackendCoord, share: f64, ink: BackendColor) -> Painted {
    let shade = (share.min(1.0) * SHADES + 0.5) as u32;
    if shade == 0 {
        return Ok(());
    }
    bitmap.draw_pixel(at, BackendColor { alpha: ink.alpha * f64::from(shade) / SHADES, ..ink })
}

fn in_pixels((x, y): BackendCoord) -> Spot {
    (f64::from(x) * PIXELS, f64::from(y) * PIXELS)
}

fn snapped((x, y): Spot) -> BackendCoord {
    (x.round() as i32, y.round() as i32)
}
