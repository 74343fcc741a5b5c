//! Heatmaps, with each cell's value written in it where there is room.

use super::bars::each;
use super::figure::Figure;
use super::font::Type;
use super::legend::Legend;
use super::palette;
use super::ruler::{Ruler, Scale};
use super::scene::{Align, Scene};

/// A spread's rarer outcomes are left blank.
const FAINT: f64 = 0.0005;

pub fn heatmap(figure: &Figure, width: f64) -> Scene {
    let rows = Ruler::slots(&figure.series);
    let rows = if rows.scale == Scale::Names { rows.reversed() } else { rows };
    let (columns, count) = (figure.x.ticks.len() as f64, rows.marks.len() as f64);
    let values = figure.value_ruler();
    let span = values.range.end - values.range.start;
    // A spread is mostly small chances, which a straight scale would wash out.
    let share = |value: f64| match figure.is_spread {
        true => value.max(0.0).sqrt(),
        false => (value - values.range.start) / span,
    };
    let labels = if figure.is_spread {
        [1, 10, 25, 50, 100].map(|one| (share(f64::from(one) / 100.0), format!("{one}%"))).into()
    } else {
        let marks = values.spaced(240.0, |label| Type::NOTE.width(label) + 8.0);
        marks.into_iter().map(|mark| (share(mark.at), mark.label.clone())).collect()
    };
    let mut plot = figure.plot(Ruler::slots(&figure.x), rows);
    figure.note_margin(&mut plot);
    plot.legend = Legend::Heat { title: figure.measure.clone(), labels };
    if !figure.is_spread {
        let tallest = if figure.panels.len() == 1 { 44.0 } else { 32.0 };
        plot.slot_height = Some((360.0 / count).clamp(18.0, tallest));
        plot.least_panel_width = (columns * 46.0).max(150.0);
    }
    plot.draw(width, |index, panel| {
        let (across, down) = panel.unit();
        let wording =
            figure.wording(across - 3.0, 0..3).filter(|(style, _)| down > style.size + 2.0);
        panel.scene.lacks_numbers |= wording.is_none();
        let gap = if across.min(down) > 12.0 { 0.5 } else { 0.0 };
        for (row, column, reading) in each(figure, index) {
            if figure.is_spread && reading.interval.value < FAINT {
                continue;
            }
            let (x, y) = panel.at(column as f64, row as f64);
            let colour = palette::heat(share(reading.interval.value));
            let (right, up) = (across / 2.0 - gap + 0.05, down / 2.0 - gap + 0.05);
            panel.scene.rectangle((x - right, y - up), (x + right, y + up), colour);
            if let Some((style, form)) = wording {
                let form = if figure.is_spread { form.max(1) } else { form };
                let style = Type { colour: palette::text_on(colour), ..style };
                panel.scene.text(&figure.texts(reading)[form], (x, y), style, Align::Middle);
            }
        }
    })
}
