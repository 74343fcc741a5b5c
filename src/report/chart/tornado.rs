//! The tornado chart of `weigh`: what each factor is worth, the weightiest first.

use indexmap::IndexMap;

use super::bars::Bar;
use super::font::Type;
use super::legend::{Key, Legend, Swatch};
use super::palette::DISTINCT;
use super::plot::{Caption, Plot};
use super::ruler::{Ruler, Unit};
use super::scene::Scene;
use crate::order::Order;
use crate::report::digits::Estimate;
use crate::report::ticks::{Tick, Ticks};
use crate::report::words::Words;
use crate::report::{Weights, escape};
use crate::study::weigh::{Change, Purchase, Worth};
use crate::text::text;

const MOST_ROWS: usize = 24;

/// A row of the chart: one change, or a step down and a step up.
type Row<'a> = (String, Vec<&'a Worth>);

pub fn tornado(weights: &Weights, cell: usize, width: f64) -> Scene {
    let words = Words::new(weights.language, weights.kind);
    let (rows, note) = rows(weights, cell, words);
    let shown = || rows.iter().flat_map(|(_, changes)| changes);
    let text = |worth: &Worth| match is_idle(worth) {
        true => words.say(&text!("no effect")),
        false => {
            let reading =
                Estimate { is_change: true, ..Estimate::new(worth.delta, weights.is_chance) };
            words.number(&reading.rounded())
        }
    };
    let measure = words.measure(&weights.metric, weights.is_chance);
    let (unit, title) = match weights.is_chance {
        true => {
            (Unit::Points, words.say(&text!("{measure}: change in percentage points", measure)))
        }
        false => (Unit::Plain, words.say(&text!("{measure}: change", measure))),
    };
    let ends = shown().flat_map(|worth| [worth.delta.low, worth.delta.high]);
    let mut x = Ruler::values(title, ends, unit, words);
    let label_room = Type::VALUE.widest(shown().map(|worth| text(worth))) + 8.0;
    x.inset = (label_room, label_room);
    let tick = |(label, _): &Row| Tick { label: label.clone(), ..Tick::default() };
    let mut side = Ticks { title: String::new(), ticks: rows.iter().map(tick).collect() };
    side.ticks.resize_with(rows.len().max(1), Tick::default);
    let plot = Plot {
        caption: Caption {
            title: words.say(&text!("What each change is worth")),
            subtitle: [escape::plain(&weights.title), words.cell(&weights.axes, cell)].join(" · "),
            note,
            setup: weights.setup.clone(),
        },
        legend: legend(shown().copied(), words),
        x,
        y: Ruler::slots(&side).reversed(),
        panels: vec![String::new()],
        row_length: 1,
        least_panel_width: 0.0,
        slot_height: Some(28.0),
    };
    plot.draw(width, |_, panel| {
        for (row, (_, changes)) in rows.iter().enumerate() {
            let is_left = |worth: &Worth| worth.delta.value < -1e-9;
            // A pair that points the same way has to share the row's height.
            let lanes =
                if matches!(changes[..], [a, b] if is_left(a) == is_left(b)) { 2 } else { 1 };
            let thickness = if lanes == 2 { 0.46 } else { 0.7 };
            for (index, worth) in changes.iter().enumerate() {
                let middle =
                    row as f64 + ((index % lanes) as f64 - (lanes - 1) as f64 / 2.0) * thickness;
                let has_whiskers = !Estimate::new(worth.delta, false).is_exact();
                let series = series(worth);
                let bar = Bar { middle, thickness, colour: DISTINCT[series], series, has_whiskers };
                bar.draw(panel, worth.delta, &text(worth));
            }
        }
    })
}

/// The rows to show, and a note on the rest.
fn rows<'a>(weights: &'a Weights, cell: usize, words: Words) -> (Vec<Row<'a>>, String) {
    let mut rows: IndexMap<(String, String), Row> = IndexMap::new();
    for worth in &weights.worths[cell] {
        let (factor, change) = (words.path(&worth.factor()), change_name(&worth.change, words));
        let (own, label) = match &worth.change {
            Change::Step(_) => (String::new(), factor),
            other => (other.to_string(), format!("{factor}: {change}")),
        };
        rows.entry((worth.factor(), own)).or_insert((label, Vec::new())).1.push(worth);
    }
    let mut rows: Vec<Row> = rows.into_values().collect();
    let reach =
        |(_, changes): &Row| changes.iter().map(|one| one.delta.value.abs()).fold(0.0, f64::max);
    rows.order_by(|a, b| reach(b).total_cmp(&reach(a)));
    for (_, changes) in &mut rows {
        changes.dedup_by(|a, b| is_idle(a) && is_idle(b));
    }
    let lesser = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    let mut changes = rows.iter().flat_map(|(_, changes)| changes);
    let mut note = match changes.all(|worth| Estimate::new(worth.delta, false).is_exact()) {
        true => words.say(&text!("Exact values.")),
        false => words.say(&text!("Whiskers show 95% intervals.")),
    };
    if lesser > 0 {
        note += &words
            .say(&text!(" weights.csv has {lesser} more that matter less, or not at all.", lesser));
    }
    (rows, note)
}

pub fn change_name(change: &Change, words: Words) -> String {
    match change {
        Change::Step(_) | Change::Shift(_) => words.number(&change.to_string()),
        Change::Halved => words.say(&text!("halved")),
        Change::Doubled => words.say(&text!("doubled")),
        Change::Becomes(name) => words.name(name),
        Change::Purchase(Purchase { is_added, with, .. }) => {
            let verb =
                if *is_added { words.say(&text!("added")) } else { words.say(&text!("removed")) };
            let others: Vec<_> = with.iter().map(|name| words.name(name)).collect();
            if others.is_empty() {
                verb.to_owned()
            } else {
                format!("{verb} (+ {})", others.join(", "))
            }
        }
    }
}

fn is_idle(worth: &Worth) -> bool {
    worth.delta.low.abs().max(worth.delta.high.abs()) < 1e-8
}

fn series(worth: &Worth) -> usize {
    match worth.change {
        Change::Step(1) => 0,
        Change::Step(-1) => 1,
        _ => 2,
    }
}

fn legend<'a>(shown: impl Iterator<Item = &'a Worth>, words: Words) -> Legend {
    let shown: Vec<usize> = shown.map(series).collect();
    let labels = [
        (1, words.say(&text!("1 less"))),
        (0, words.say(&text!("1 more"))),
        (2, words.say(&text!("another change"))),
    ];
    let key = |(series, label): (usize, String)| Key {
        label,
        colour: DISTINCT[series],
        swatch: Swatch::Block(series),
    };
    let keys = labels.into_iter().filter(|own| shown.contains(&own.0)).map(key).collect();
    Legend::Keys { title: String::new(), keys }
}
