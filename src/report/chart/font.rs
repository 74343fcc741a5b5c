//! The embedded font, and fitting text to a width. It is loaded by the first chart.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, ScaleFont};
use plotters::style::RGBColor;

use super::palette::{INK, MUTED};

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    /// The em, in points.
    pub size: f64,
    pub bold: bool,
    pub colour: RGBColor,
}

impl Type {
    pub const TITLE: Self = Self { size: 18.0, bold: true, colour: INK };
    pub const SUBTITLE: Self = Self { size: 13.0, bold: false, colour: MUTED };
    pub const PANEL: Self = Self { size: 12.5, bold: true, colour: INK };
    pub const LABEL: Self = Self { size: 13.0, bold: false, colour: INK };
    pub const TICK: Self = Self { size: 12.0, bold: false, colour: MUTED };
    pub const VALUE: Self = Self { size: 12.0, bold: false, colour: INK };
    pub const NOTE: Self = Self { size: 10.5, bold: false, colour: MUTED };

    pub fn line_height(self) -> f64 {
        self.size * 1.3
    }

    pub fn font(self) -> PxScaleFont<&'static FontRef<'static>> {
        let face = &FACES[usize::from(self.bold)];
        face.as_scaled(
            self.size as f32 * face.height_unscaled() / face.units_per_em().unwrap_or(1.0),
        )
    }

    pub fn has(self, letter: char) -> bool {
        self.font().glyph_id(letter).0 != 0
    }

    /// Each glyph with its distance from the start, and the width of them all.
    pub fn set(self, text: &str) -> (Vec<(GlyphId, f32)>, f64) {
        let font = self.font();
        let (mut glyphs, mut pen) = (Vec::<(GlyphId, f32)>::new(), 0.0);
        for glyph in text.chars().map(|letter| font.glyph_id(letter)) {
            pen += glyphs.last().map_or(0.0, |&(before, _)| font.kern(before, glyph));
            glyphs.push((glyph, pen));
            pen += font.h_advance(glyph);
        }
        (glyphs, pen.into())
    }

    pub fn width(self, text: &str) -> f64 {
        self.set(text).1
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Breaks `text` into at most `most` lines of `width`, and marks any loss with an ellipsis.
    pub fn wrap(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() && lines.len() < most {
            let is_last = lines.len() + 1 == most;
            let mut end = self.fitting(rest, width);
            if end < rest.len() && is_last {
                end = self.fitting(rest, width - self.width("…"));
                lines.push(format!("{}…", rest[..end].trim_end()));
                break;
            }
            if end < rest.len() && !rest[end..].starts_with(' ') {
                let gap = rest[..end].rfind(' ').or_else(|| rest[..end].rfind(['-', '+', '.']));
                end = gap.map_or(end, |gap| gap + 1);
            }
            lines.push(rest[..end].trim_end_matches([' ', '·']).to_owned());
            rest = rest[end..].trim_start_matches([' ', '·']);
        }
        lines
    }

    /// The length in bytes of the start of `text` that fits `width`: one letter at least.
    fn fitting(self, text: &str, width: f64) -> usize {
        let (glyphs, whole) = self.set(text);
        if whole <= width + 0.01 {
            return text.len();
        }
        let letters = glyphs.iter().rposition(|&(_, start)| f64::from(start) <= width);
        text.char_indices().nth(letters.unwrap_or(0).max(1)).map_or(text.len(), |(at, _)| at)
    }
}

#[cfg(test)]
#[path = "../../../tests/internal/units/report_chart_font.rs"]
mod tests;
