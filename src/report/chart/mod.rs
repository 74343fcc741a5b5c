//! Charts. A `Figure` holds one's numbers, a `Plot` lays it out as a `Scene` of shapes,
//! and that is drawn as SVG or painted as PNG.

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
pub use font::Type;
pub use palette::table_shade;
pub use plot::Caption;
pub use scatter::Scatter;
pub use scene::Scene;
pub use tornado::{Tornado, change_name};

use crate::spec::layout::ChartType;

/// A chart's width in points, as a file and on a desktop.
pub const WIDE: f64 = 720.0;
/// On a phone, where a wide chart would shrink until its text couldn't be read.
pub const NARROW: f64 = 400.0;

/// A chart that can be laid out at any width.
pub trait Drawing: Send + Sync {
    fn scene(&self, width: f64) -> Scene;

    /// As narrow as it can be and keep its numbers, or else [`NARROW`].
    fn for_phones(&self) -> Scene {
        let mut scenes = [NARROW, 560.0, WIDE, 1000.0].into_iter().map(|width| self.scene(width));
        scenes.find(|scene| !scene.lacks_numbers).unwrap_or_else(|| self.scene(NARROW))
    }
}

impl Drawing for Figure {
    fn scene(&self, width: f64) -> Scene {
        let draw = match self.form {
            ChartType::Line | ChartType::Survival => lines::lines,
            ChartType::Fan => lines::fan,
            ChartType::Bar => bars::bars,
            ChartType::Histogram => bars::histogram,
            ChartType::Stacked => bars::stacked,
            ChartType::Heatmap => heatmap::heatmap,
        };
        draw(self, width)
    }
}
