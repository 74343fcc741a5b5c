//! A laid-out chart, in points from its top left corner, and drawing it as SVG with plotters.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::font::Type;
use super::palette::PAPER;

/// plotters places things on whole coordinates, so it is given this many to a point.
pub const FINE: f64 = 10.0;
/// plotters' font sizes are this many ems.
const FONT_SIZE_EMS: f64 = 1.24;

pub type Spot = (f64, f64);

#[derive(Clone, Debug)]
pub enum SceneShape {
    Box(Spot, Spot, RGBColor),
    Line(Vec<Spot>, f64, RGBColor),
    Area(Vec<Spot>, RGBAColor),
    Dot(Spot, f64, RGBColor),
    Text { text: String, at: Spot, style: Type, align: Align },
}

/// Which part of a text lies at its spot. The spot is always halfway up its capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
    /// The middle of a text that reads upwards.
    Upwards,
}

impl Align {
    /// The middle of the small letters, which sit a little below that of the capitals.
    pub fn anchor(self, (x, y): Spot, style: Type) -> Spot {
        let drop = 0.09 * style.size;
        if self == Self::Upwards { (x + drop, y) } else { (x, y + drop) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    /// For those who can't see the chart.
    pub title: String,
    /// It had no room for the numbers that its colours stand for.
    pub lacks_numbers: bool,
    pub(super) shapes: Vec<SceneShape>,
}

impl Scene {
    pub fn new(width: f64, title: &str) -> Self {
        Self { width, title: title.to_owned(), ..Self::default() }
    }

    pub fn rectangle(&mut self, a: Spot, b: Spot, colour: RGBColor) {
        let corners = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        self.shapes.push(SceneShape::Box(corners.0, corners.1, colour));
    }

    /// A crisp horizontal or vertical line, one point thick.
    pub fn rule(&mut self, a: Spot, b: Spot, colour: RGBColor) {
        let (left, top) = (a.0.min(b.0) - 0.5, a.1.min(b.1) - 0.5);
        self.rectangle((left, top), (a.0.max(b.0) + 0.5, a.1.max(b.1) + 0.5), colour);
    }

    pub fn line(&mut self, spots: Vec<Spot>, width: f64, colour: RGBColor) {
        self.shapes.push(SceneShape::Line(spots, width, colour));
    }

    pub fn area(&mut self, outline: Vec<Spot>, colour: RGBAColor) {
        self.shapes.push(SceneShape::Area(outline, colour));
    }

    /// Each series has a shape as well as a colour, for books printed in black.
    pub fn marker(&mut self, at: Spot, series: usize, radius: f64, colour: RGBColor) {
        // Past the fifth series, the shapes come again hollow.
        if series / 5 % 2 == 1 {
            self.shape(at, series, radius * 1.2, colour);
            self.shape(at, series, radius * 0.65, PAPER);
        } else {
            self.shape(at, series, radius, colour);
        }
    }

    fn shape(&mut self, (x, y): Spot, series: usize, radius: f64, colour: RGBColor) {
        let corners: &[Spot] = match series % 5 {
            0 => return self.shapes.push(SceneShape::Dot((x, y), radius, colour)),
            1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            2 => &[(0.0, -1.35), (1.25, 0.9), (-1.25, 0.9)],
            3 => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            _ => &[(0.0, 1.35), (-1.25, -0.9), (1.25, -0.9)],
        };
        let outline = corners.iter().map(|(right, down)| (x + right * radius, y + down * radius));
        self.area(outline.collect(), colour.to_rgba());
    }

    pub fn text(&mut self, text: &str, at: Spot, style: Type, align: Align) {
        if !text.is_empty() {
            self.shapes.push(SceneShape::Text { text: text.to_owned(), at, style, align });
        }
    }

    /// Sets `lines` one after another from `at`, and returns the room that they took.
    pub fn lines(&mut self, lines: &[String], at: Spot, style: Type, align: Align) -> f64 {
        for (index, line) in lines.iter().enumerate() {
            let shift = (index as f64 + 0.5) * style.line_height();
            let is_turned = align == Align::Upwards;
            let at = if is_turned { (at.0 + shift, at.1) } else { (at.0, at.1 + shift) };
            self.text(line, at, style, align);
        }
        lines.len() as f64 * style.line_height()
    }

    /// The first few of its letters that the font can't draw.
    pub fn missing_letters(&self) -> String {
        let mut missing = indexmap::IndexSet::new();
        for shape in &self.shapes {
            if let SceneShape::Text { text, style, .. } = shape {
                missing.extend(text.chars().filter(|&letter| !style.has(letter)));
            }
        }
        missing.into_iter().take(12).collect()
    }

    /// The nearest of plotters' coordinates on the page.
    pub fn fine(&self, (x, y): Spot) -> (i32, i32) {
        let fine = |at: f64, side: f64| (at.clamp(0.0, side) * FINE).round() as i32;
        (fine(x, self.width), fine(y, self.height))
    }

    pub fn draw(&self, backend: SVGBackend) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let page = backend.into_drawing_area();
        let all = |spots: &[Spot]| spots.iter().map(|&spot| self.fine(spot)).collect::<Vec<_>>();
        page.fill(&PAPER)?;
        for shape in &self.shapes {
            match *shape {
                SceneShape::Box(a, b, colour) => {
                    page.draw(&Rectangle::new([self.fine(a), self.fine(b)], colour.filled()))
                }
                SceneShape::Line(ref spots, width, colour) => {
                    let stroke = colour.stroke_width((width * FINE) as u32);
                    page.draw(&PathElement::new(all(spots), stroke))
                }
                SceneShape::Area(ref spots, colour) => page.draw(&Polygon::new(all(spots), colour)),
                SceneShape::Dot(at, radius, colour) => {
                    page.draw(&Circle::new(self.fine(at), (radius * FINE) as u32, colour.filled()))
                }
                SceneShape::Text { ref text, at, style, align } => {
                    let at = self.fine(align.anchor(at, style));
                    page.draw(&Text::new(text.as_str(), at, text_style(style, align)))
                }
            }?;
        }
        page.present()
    }

    /// Its shapes without their colours, as a book printed in black has them.
    #[cfg(test)]
    pub fn outlines(&self) -> Vec<String> {
        let outline = |shape: &SceneShape| match shape {
            SceneShape::Box(a, b, _) => format!("{a:?} {b:?}"),
            SceneShape::Line(spots, width, _) => format!("{spots:?} {width}"),
            SceneShape::Area(spots, _) => format!("{spots:?}"),
            SceneShape::Dot(at, radius, _) => format!("{at:?} {radius}"),
            SceneShape::Text { text, .. } => text.clone(),
        };
        self.shapes.iter().map(outline).collect()
    }

    /// Each text with the corners of its box.
    #[cfg(test)]
    pub fn text_boxes(&self) -> Vec<(&str, Spot, Spot)> {
        let mut boxes = Vec::new();
        for shape in &self.shapes {
            let SceneShape::Text { text, at: (x, y), style, align } = shape else { continue };
            let (width, half) = (style.width(text), style.size * 0.45);
            let (from, to) = match align {
                Align::Start => ((*x, y - half), (x + width, y + half)),
                Align::Middle => ((x - width / 2.0, y - half), (x + width / 2.0, y + half)),
                Align::End => ((x - width, y - half), (*x, y + half)),
                Align::Upwards => ((x - half, y - width / 2.0), (x + half, y + width / 2.0)),
            };
            boxes.push((text.as_str(), from, to));
        }
        boxes
    }
}

fn text_style(style: Type, align: Align) -> TextStyle<'static> {
    let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
    let font = FontDesc::new(FontFamily::SansSerif, style.size * FINE * FONT_SIZE_EMS, weight);
    let (anchor, turn) = match align {
        Align::Start => (HPos::Left, FontTransform::None),
        Align::Middle => (HPos::Center, FontTransform::None),
        Align::End => (HPos::Right, FontTransform::None),
        Align::Upwards => (HPos::Center, FontTransform::Rotate270),
    };
    font.color(&style.colour).pos(Pos::new(anchor, VPos::Center)).transform(turn)
}
