//! Charts. A `Figure` holds one's numbers, a `Plot` lays it out as a `Scene` of shapes,
//! and plotters draws that as PNG or SVG.

mod arrange;
mod bars;
mod figure;
mod font;
mod hatch;
mod heatmap;
mod image;
mod legend;
mod lines;
mod palette;
mod plot;
mod ruler;
mod scatter;
mod scene;
mod smooth;
#[cfg(test)]
#[path = "../../../tests/internal/charts.rs"]
mod tests;
mod tornado;

pub use figure::Figure;
pub use palette::table_shade;
pub use scatter::Scatter;
pub use scene::Scene;
pub use tornado::{change_name, tornado};

use crate::spec::layout::Form;

/// A chart's width in points, as a file and on a desktop.
pub const WIDE: f64 = 720.0;
/// On a phone, where a wide chart would shrink until its text couldn't be read.
pub const NARROW: f64 = 400.0;

impl Figure<'_> {
    pub fn scene(&self, width: f64) -> Scene {
        let draw = match self.form {
            Form::Line | Form::Survival => lines::lines,
            Form::Fan => lines::fan,
            Form::Bar => bars::bars,
            Form::Histogram => bars::histogram,
            Form::Stacked => bars::stacked,
            Form::Heatmap => heatmap::heatmap,
        };
        draw(self, width)
    }

    /// As narrow as it can be and keep its numbers, or else [`NARROW`].
    pub fn for_phones(&self) -> Scene {
        let mut scenes = [NARROW, 560.0, WIDE, 1000.0].into_iter().map(|width| self.scene(width));
        scenes.find(|scene| !scene.lacks_numbers).unwrap_or_else(|| self.scene(NARROW))
    }
}
