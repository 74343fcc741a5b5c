//! A scene as the bytes of a PNG or SVG file.

use std::cmp::Reverse;
use std::io;

use minijinja::HtmlEscape;
use plotters::backend::{BitMapBackend, SVGBackend};
use rustc_hash::FxHashMap;

use super::scene::{FINE, Scene};
use super::smooth::{PIXELS_PER_POINT, paint};
use crate::order::Order;

/// 250 to the inch, so that a chart lands on a page as wide as a book's text.
const PIXELS_PER_METRE: u32 = 9843;

impl Scene {
    pub fn svg(&self) -> io::Result<String> {
        let [fine_width, fine_height] = [self.width, self.height].map(|side| (side * FINE) as u32);
        let mut text = String::new();
        let backend = SVGBackend::with_string(&mut text, (fine_width, fine_height));
        self.draw(backend).map_err(io::Error::other)?;
        let shapes = text.split_once('\n').map_or("", |(_, shapes)| shapes);
        // Quotes within a user's text are escaped, so only attributes can match.
        let repeated = [r#" font-family="sans-serif""#, r#" opacity="1""#, r#" stroke="none""#];
        let shapes = repeated.iter().fold(shapes.to_owned(), |text, one| text.replace(one, ""));
        let (width, height, title) = (self.width, self.height, HtmlEscape(&self.title));
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {fine_width} {fine_height}\" role=\"img\" \
             font-family=\"'DejaVu Sans', Verdana, sans-serif\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">\n<title>{title}</title>\n{shapes}"
        ))
    }

    pub fn png(&self) -> io::Result<Vec<u8>> {
        let [width, height] =
            [self.width, self.height].map(|side| (side * PIXELS_PER_POINT) as u32);
        let mut pixels = vec![0; width as usize * height as usize * 3];
        let bitmap = BitMapBackend::with_buffer(&mut pixels, (width, height));
        paint(self, bitmap).map_err(io::Error::other)?;
        let (palette, indices) = indexed(pixels.as_chunks().0);

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
        encoder.set_deflate_compression(png::DeflateCompression::Level(5));
        encoder.set_filter(png::Filter::NoFilter);
        let (xppu, yppu) = (PIXELS_PER_METRE, PIXELS_PER_METRE);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        writer.finish()?;
        Ok(bytes)
    }
}

/// The 256 commonest colours, and the nearest of them to each pixel. The rest are edge shades.
fn indexed(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let runs: Vec<_> = pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    let mut counts: FxHashMap<[u8; 3], usize> = FxHashMap::default();
    for &(colour, length) in &runs {
        *counts.entry(colour).or_default() += length;
    }
    let mut palette: Vec<[u8; 3]> = counts.keys().copied().collect();
    palette.order_by_key(|colour| (Reverse(counts[colour]), *colour));
    palette.truncate(256);
    let nearest = |colour: [u8; 3]| {
        let gap = |other: &[u8; 3], at: usize| u32::from(other[at].abs_diff(colour[at])).pow(2);
        let gaps = palette.iter().map(|other| gap(other, 0) + gap(other, 1) + gap(other, 2));
        (colour, gaps.zip(0..=u8::MAX).min().map_or(0, |(_, index)| index))
    };
    let index: FxHashMap<[u8; 3], u8> = counts.into_keys().map(nearest).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for (colour, length) in runs {
        indices.resize(indices.len() + length, index[&colour]);
    }
    (palette, indices)
}
