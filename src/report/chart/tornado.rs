//! The tornado chart of `weigh`: what each factor is worth, the weightiest first.

use super::Drawing;
use super::bars::{Bar, WHISKERS};
use super::font::Type;
use super::legend::{Legend, LegendKey, Swatch};
use super::palette::DISTINCT;
use super::plot::{Caption, Plot};
use super::ruler::{Ruler, Unit};
use super::scene::Scene;
use crate::report::digits::Estimate;
use crate::report::ticks::{Tick, Ticks};
use crate::report::words::Words;
use crate::stats::Name;
use crate::study::weigh::{Alteration, Purchase, Worth, weightiest};
use crate::text::{Text, text};

const MOST_ROWS: usize = 24;

/// A row of the chart: one change, or a step down and a step up.
type TornadoRow = (String, Vec<Worth>);

pub struct Tornado {
    words: Words<'static>,
    caption: Caption,
    rows: Vec<TornadoRow>,
    /// The title of its axis.
    measure: String,
    is_chance: bool,
}

impl Tornado {
    pub fn new(
        worths: &[Worth],
        (metric, is_chance): (&Name, bool),
        [subtitle, setup]: [String; 2],
        words: Words,
    ) -> Self {
        let (rows, note) = rows(worths, words);
        let measure = words.measure(metric, is_chance);
        let measure = words.say(&match is_chance {
            true => text!("{measure}: change in percentage points", measure),
            false => text!("{measure}: change", measure),
        });
        let title = words.say(&text!("What each change is worth"));
        let caption = Caption { title, subtitle, note, setup };
        Self { words: words.unlabelled(), caption, rows, measure, is_chance }
    }
}

impl Drawing for Tornado {
    fn scene(&self, width: f64) -> Scene {
        let &Self { words, ref rows, is_chance, .. } = self;
        let shown = || rows.iter().flat_map(|(_, changes)| changes);
        let text = |worth: &Worth| match is_idle(worth) {
            true => words.say(&text!("no effect")),
            false => words.number(&Estimate::change(worth.delta, is_chance).rounded()),
        };
        let unit = if is_chance { Unit::Points } else { Unit::Plain };
        let ends = shown().flat_map(|worth| [worth.delta.low, worth.delta.high]);
        let mut x = Ruler::values(&self.measure, ends, unit, words);
        let label_room = Type::VALUE.widest(shown().map(text)) + 8.0;
        x.inset = (label_room, label_room);
        let tick = |(label, _): &TornadoRow| Tick { label: label.clone(), ..Tick::default() };
        let mut side = Ticks { title: String::new(), ticks: rows.iter().map(tick).collect() };
        side.ticks.resize_with(rows.len().max(1), Tick::default);
        let mut plot = Plot::new(&self.caption, x, Ruler::slots(&side).reversed());
        (plot.legend, plot.slot_height) = (Some(legend(shown(), words)), Some(28.0));
        plot.draw(width, |_, panel| {
            for (row, (_, changes)) in rows.iter().enumerate() {
                let is_left = |worth: &Worth| worth.delta.value < -1e-9;
                // A pair that points the same way has to share the row's height.
                let lanes =
                    if matches!(&changes[..], [a, b] if is_left(a) == is_left(b)) { 2 } else { 1 };
                let thickness = if lanes == 2 { 0.46 } else { 0.7 };
                for (index, worth) in changes.iter().enumerate() {
                    let middle = row as f64
                        + ((index % lanes) as f64 - (lanes - 1) as f64 / 2.0) * thickness;
                    let has_whiskers = !Estimate::new(worth.delta, false).is_exact();
                    let series = series(worth);
                    let bar =
                        Bar { middle, thickness, colour: DISTINCT[series], series, has_whiskers };
                    bar.draw(panel, worth.delta, &text(worth));
                }
            }
        })
    }
}

/// The rows to show, and a note on the rest.
fn rows(worths: &[Worth], words: Words) -> (Vec<TornadoRow>, String) {
    // A step down and a step up share a row.
    let sort = |worth: &Worth| match &worth.change {
        Alteration::Step(_) => None,
        other => Some(other.to_string()),
    };
    let row = |mut changes: Vec<Worth>| {
        let mut label = words.path(&changes[0].factor());
        if sort(&changes[0]).is_some() {
            label = format!("{label}: {}", change_name(&changes[0].change, words));
        }
        changes.dedup_by(|a, b| is_idle(a) && is_idle(b));
        (label, changes)
    };
    let mut rows: Vec<_> = weightiest(worths, sort).into_iter().map(row).collect();
    let lesser = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    let mut changes = rows.iter().flat_map(|(_, changes)| changes);
    let is_exact = changes.all(|worth| Estimate::new(worth.delta, false).is_exact());
    let mut notes = vec![if is_exact { text!("Exact values.") } else { WHISKERS }];
    if lesser > 0 {
        notes.push(text!("weights.csv has {lesser} more that matter less, or not at all.", lesser));
    }
    (rows, words.say_all(&notes))
}

pub fn change_name(change: &Alteration, words: Words) -> String {
    match change {
        Alteration::Step(_) | Alteration::Shift(_) => words.number(&change.to_string()),
        Alteration::Halved => words.say(&text!("halved")),
        Alteration::Doubled => words.say(&text!("doubled")),
        Alteration::Becomes(name) => words.name(name),
        Alteration::Purchase(Purchase { is_added, with, .. }) => {
            let others = Text::joined(with.iter().map(|name| Text::name(name)), ", ");
            words.say(&match (is_added, with.is_empty()) {
                (true, true) => text!("added"),
                (false, true) => text!("removed"),
                (true, false) => text!("added (+ {others})", others),
                (false, false) => text!("removed (+ {others})", others),
            })
        }
    }
}

fn is_idle(worth: &Worth) -> bool {
    worth.delta.low.abs().max(worth.delta.high.abs()) < 1e-8
}

fn series(worth: &Worth) -> usize {
    match worth.change {
        Alteration::Step(1) => 0,
        Alteration::Step(-1) => 1,
        _ => 2,
    }
}

fn legend<'a>(shown: impl Iterator<Item = &'a Worth>, words: Words) -> Legend {
    let shown: Vec<usize> = shown.map(series).collect();
    let labels = [(1, text!("1 less")), (0, text!("1 more")), (2, text!("another change"))];
    let key = |(series, label): (usize, Text)| LegendKey {
        label: words.say(&label),
        colour: DISTINCT[series],
        swatch: Swatch::Block(series),
    };
    Legend::of("", labels.into_iter().filter(|label| shown.contains(&label.0)).map(key))
}
