//! A plotters backend that draws on a bitmap with smooth edges.
//!
//! The plain bitmap backend snaps thick lines to whole pixels and spaces letters unevenly,
//! which shows in print. This one takes fine coordinates and works out each pixel's coverage.

use ab_glyph::{GlyphId, ScaleFont};
use ab_glyph_rasterizer::{Rasterizer, point};
use plotters::backend::BitMapBackend;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};
use rustc_hash::FxHashMap;

use super::font::Type;
use super::scene::{FINE, FONT_SIZE_EMS, Spot};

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

pub struct Smooth<'a> {
    bitmap: BitMapBackend<'a>,
    /// By glyph, size and boldness.
    stamps: FxHashMap<(GlyphId, u64, bool), Stamp>,
}

impl<'a> Smooth<'a> {
    pub fn new(bitmap: BitMapBackend<'a>) -> Self {
        Self { bitmap, stamps: FxHashMap::default() }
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
            for column in
                (ends[0].min(ends[1]) - reach) as i32..=(ends[0].max(ends[1]) + reach) as i32
            {
                let x = f64::from(column) + 0.5 - a.0;
                let along = ((x * across + y * down) / length_squared).clamp(0.0, 1.0);
                let distance = ((x - along * across).powi(2) + (y - along * down).powi(2)).sqrt();
                cover(&mut self.bitmap, (column, row), radius + 0.5 - distance, colour)?;
            }
        }
        Ok(())
    }
}

impl DrawingBackend for Smooth<'_> {
    type ErrorType = BitmapError;

    fn get_size(&self) -> (u32, u32) {
        let (width, height) = self.bitmap.get_size();
        ((f64::from(width) / PIXELS).round() as u32, (f64::from(height) / PIXELS).round() as u32)
    }

    fn ensure_prepared(&mut self) -> Painted {
        self.bitmap.ensure_prepared()
    }

    fn present(&mut self) -> Painted {
        self.bitmap.present()
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Painted {
        self.bitmap.draw_pixel(snapped(at), colour)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Painted {
        self.bitmap.draw_rect(snapped(a), snapped(b), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Painted {
        let spots: Vec<Spot> = path.into_iter().map(in_pixels).collect();
        let radius = f64::from(style.stroke_width()) * PIXELS / 2.0;
        spots.windows(2).try_for_each(|ends| self.stroke(ends[0], ends[1], radius, style.color()))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Painted {
        self.stroke(in_pixels(centre), in_pixels(centre), f64::from(radius) * PIXELS, style.color())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        outline: I,
        style: &S,
    ) -> Painted {
        let spots: Vec<Spot> = outline.into_iter().map(in_pixels).collect();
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
                drawn = cover(&mut self.bitmap, at, coverage.into(), style.color());
            }
        });
        drawn
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> Painted {
        let size = style.size() * PIXELS / FONT_SIZE_EMS;
        let face = Type { size, bold: matches!(style.style(), FontStyle::Bold), ..Type::LABEL };
        let (glyphs, width) = face.set(text);
        let start = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        let (at, baseline) = (snapped(at), (size * MIDLINE).round() as i32);
        let turn: FontTransform = style.transform();
        for (glyph, offset) in glyphs {
            let key = (glyph, size.to_bits(), face.bold);
            let origin = (start + f64::from(offset)).round() as i32;
            for &(x, y, coverage) in
                self.stamps.entry(key).or_insert_with(|| stamp(face, glyph)).iter()
            {
                let (x, y) = turn.transform(origin + x, baseline + y);
                cover(&mut self.bitmap, (at.0 + x, at.1 + y), coverage.into(), style.color())?;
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

fn cover(
    bitmap: &mut BitMapBackend,
    at: BackendCoord,
    coverage: f64,
    colour: BackendColor,
) -> Painted {
    let shade = (coverage.min(1.0) * SHADES + 0.5) as u32;
    if shade == 0 {
        return Ok(());
    }
    bitmap
        .draw_pixel(at, BackendColor { alpha: colour.alpha * f64::from(shade) / SHADES, ..colour })
}

fn in_pixels((x, y): BackendCoord) -> Spot {
    (f64::from(x) * PIXELS, f64::from(y) * PIXELS)
}

fn snapped(at: BackendCoord) -> BackendCoord {
    let (x, y) = in_pixels(at);
    (x.round() as i32, y.round() as i32)
}
