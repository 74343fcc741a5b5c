//! Foretold chances against played ones.

use plotters::style::Color;

use super::Drawing;
use super::legend::{Legend, LegendKey, Swatch};
use super::palette::{self, AXIS, MUTED};
use super::plot::{Caption, Plot};
use super::ruler::{Ruler, Unit};
use super::scene::{Scene, Spot};
use crate::report::words::Words;

/// How far the shaded strip reaches on either side of the diagonal.
const STRIP: f64 = 0.1;

pub struct Scatter {
    pub words: Words<'static>,
    pub caption: Caption,
    pub x: String,
    pub y: String,
    pub series: Vec<(String, Vec<Spot>)>,
}

impl Drawing for Scatter {
    fn scene(&self, width: f64) -> Scene {
        let ruler = |title: &str| Ruler {
            inset: (5.0, 5.0),
            ..Ruler::values(title, [1.0].into_iter(), Unit::Percent, self.words)
        };
        let colour = |series| palette::series(series, self.series.len(), false);
        let key = |(series, (label, _)): (usize, &(String, _))| LegendKey {
            label: label.clone(),
            colour: colour(series),
            swatch: Swatch::Mark(series),
        };
        let mut plot = Plot::new(&self.caption, ruler(&self.x), ruler(&self.y));
        let keys = self.series.iter().enumerate().map(key);
        plot.legend = (keys.len() != 1).then(|| Legend::of("", keys));
        plot.draw(width, |_, panel| {
            let far = 1.0 - STRIP;
            let strip =
                [(0.0, 0.0), (STRIP, 0.0), (1.0, far), (1.0, 1.0), (far, 1.0), (0.0, STRIP)];
            panel.scene.area(strip.map(|(x, y)| panel.at(x, y)).into(), AXIS.mix(0.18));
            panel.scene.line(vec![panel.at(0.0, 0.0), panel.at(1.0, 1.0)], 1.0, MUTED);
            for (series, (_, spots)) in self.series.iter().enumerate() {
                for &(x, y) in spots {
                    panel.scene.marker(panel.at(x, y), series, 2.9, colour(series));
                }
            }
        })
    }
}
