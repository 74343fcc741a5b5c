//! Heatmaps, with each cell's value written in it where there is room.

use super::bars::each;
use super::figure::Figure;
use super::font::Type;
use super::legend::{Legend, LegendKey, Swatch};
use super::palette;
use super::ruler::{Ruler, Spacing};
use super::scene::{Align, Scene};
use crate::report::bands::{self, BandMark};
use crate::report::digits::Estimate;
use crate::text::text;

/// A spread's rarer outcomes are left blank.
const FAINT: f64 = 0.0005;
/// A band's word, and the height of a row that has one under its number.
const WORD: Type = Type { size: 9.5, ..Type::VALUE };
const WORDED_HEIGHT: f64 = 30.0;

pub fn heatmap(figure: &Figure, width: f64) -> Scene {
    let rows = Ruler::slots(&figure.series);
    let rows = if rows.scale == Spacing::Names { rows.reversed() } else { rows };
    let (columns, count) = (figure.x.ticks.len() as f64, rows.marks.len() as f64);
    let diverges = figure.is_change;
    let values = if diverges { figure.diverging_ruler() } else { figure.value_ruler() };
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
    let band = |reading| BandMark::of(figure.bands.as_ref()?, reading, figure.words);
    plot.legend = Some(match &figure.bands {
        Some(bands) => Legend::of(&figure.measure, bands::key(bands, figure.words).map(key)),
        None => Legend { heat: labels, diverges, ..Legend::of(&figure.measure, []) },
    });
    let is_baseline = |reading: Estimate| diverges && !reading.is_change;
    if figure.readings().any(is_baseline) {
        plot.caption
            .add_note(figure.words.say(&text!("Grey cells give the baseline's own values.")));
    }
    let word_width = WORD.widest(figure.readings().filter_map(band).map(|shown| shown.text()));
    if figure.readings().filter_map(band).any(|shown| shown.is_unsure) {
        plot.caption.add_note(bands::doubt(figure.words));
    }
    if !figure.is_spread {
        let tallest = if figure.panels.len() == 1 { 44.0 } else { 32.0 };
        let least = if figure.bands.is_some() { WORDED_HEIGHT } else { 18.0 };
        plot.slot_height = Some((360.0 / count).clamp(least, tallest));
        plot.least_panel_width = (columns * (word_width + 4.0).max(46.0)).max(150.0);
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
            let (band, value) = (band(reading), reading.interval.value);
            let shade = band.as_ref().map(|band| palette::band(band.depth));
            let shade = shade.or(is_baseline(reading).then_some(palette::BASELINE));
            let colour = shade.unwrap_or_else(|| palette::heat(share(value), diverges));
            let (right, up) = (across / 2.0 - gap + 0.05, down / 2.0 - gap + 0.05);
            panel.scene.rectangle((x - right, y - up), (x + right, y + up), colour);
            if let Some((style, form)) = wording {
                let form = if figure.is_spread { form.max(1) } else { form };
                let style = Type { colour: palette::text_on(colour), ..style };
                let text = &figure.texts(reading)[form];
                match band {
                    Some(band) if word_width + 2.0 <= across => {
                        panel.scene.text(text, (x, y - 5.5), style, Align::Middle);
                        let style = Type { colour: style.colour, ..WORD };
                        panel.scene.text(&band.text(), (x, y + 7.0), style, Align::Middle);
                    }
                    // The number and the legend still tell the band.
                    _ => panel.scene.text(text, (x, y), style, Align::Middle),
                }
            }
        }
    })
}

fn key((band, label): (BandMark, String)) -> LegendKey {
    LegendKey { label, colour: palette::band(band.depth), swatch: Swatch::Block(0) }
}
