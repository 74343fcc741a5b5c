//! The tornado chart of `weigh`: what each factor is worth, the weightiest first.

use indexmap::IndexMap;

use super::bars::Bar;
use super::font::Type;
use super::legend::{Key, Legend, Swatch};
use super::palette::{BLUE, DISTINCT, VERMILION};
use super::plot::{Caption, Plot};
use super::ruler::{Ruler, Unit};
use super::scene::Scene;
use crate::report::digits::Reading;
use crate::report::side::{Side, Tick};
use crate::report::words::{Words, say};
use crate::report::{PER_DOT, Weight, Weights, escape};

const MOST_ROWS: usize = 24;

/// A row of the chart: one change, or a step down and a step up.
type Row<'a> = (String, Vec<&'a Weight>);

pub fn tornado(weights: &Weights, cell: usize, width: f64) -> Scene {
    let words = Words::new(weights.language, weights.kind);
    let (rows, note) = rows(weights, cell, words);
    let shown = || rows.iter().flat_map(|(_, changes)| changes);
    let text = |weight: &Weight| match is_idle(weight) {
        true => say!(words, "no effect", "не влияет"),
        false => {
            let reading =
                Reading { is_change: true, ..Reading::new(weight.delta, weights.is_chance) };
            words.number(&reading.rounded())
        }
    };
    let measure = words.measure(&weights.metric, weights.is_chance);
    let (unit, title) = match weights.is_chance {
        true => (
            Unit::Points,
            say!(
                words,
                "{measure}: change in percentage points",
                "{measure}: изменение в процентных пунктах"
            ),
        ),
        false => (Unit::Plain, say!(words, "{measure}: change", "{measure}: изменение")),
    };
    let ends = shown().flat_map(|weight| [weight.delta.low, weight.delta.high]);
    let mut x = Ruler::values(title, ends, unit, words);
    let label_room = Type::VALUE.widest(shown().map(|weight| text(weight))) + 8.0;
    x.inset = (label_room, label_room);
    let tick = |(label, _): &Row| Tick { label: label.clone(), ..Tick::default() };
    let mut side = Side { title: String::new(), ticks: rows.iter().map(tick).collect() };
    side.ticks.resize_with(rows.len().max(1), Tick::default);
    let plot = Plot {
        caption: Caption {
            title: say!(words, "What each change is worth", "Цена каждого изменения"),
            subtitle: [escape::plain(&weights.title), words.cell(&weights.axes, cell)].join(" · "),
            note,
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
            let is_left = |weight: &Weight| weight.delta.value < -1e-9;
            // A pair that points the same way has to share the row's height.
            let lanes =
                if matches!(changes[..], [a, b] if is_left(a) == is_left(b)) { 2 } else { 1 };
            let thickness = if lanes == 2 { 0.46 } else { 0.7 };
            for (index, weight) in changes.iter().enumerate() {
                let middle =
                    row as f64 + ((index % lanes) as f64 - (lanes - 1) as f64 / 2.0) * thickness;
                let has_whiskers = !Reading::new(weight.delta, false).is_exact();
                let bar =
                    Bar { middle, thickness, colour: key(weight, words).colour, has_whiskers };
                bar.draw(panel, weight.delta, &text(weight));
            }
        }
    })
}

/// The rows to show, and a note on the rest.
fn rows<'a>(weights: &'a Weights, cell: usize, words: Words) -> (Vec<Row<'a>>, String) {
    let mut rows: IndexMap<(&str, &str), Row> = IndexMap::new();
    let is_shown = |weight: &&Weight| weight.cell == cell && !weight.change.ends_with(PER_DOT);
    for weight in weights.rows.iter().filter(is_shown) {
        let (factor, change) = (words.path(&weight.factor), change_name(&weight.change, words));
        let (own, label) = match weight.change.as_str() {
            "-1" | "+1" => ("", factor),
            other => (other, format!("{factor}: {change}")),
        };
        rows.entry((&weight.factor, own)).or_insert((label, Vec::new())).1.push(weight);
    }
    let mut rows: Vec<Row> = rows.into_values().collect();
    let reach =
        |(_, changes): &Row| changes.iter().map(|one| one.delta.value.abs()).fold(0.0, f64::max);
    rows.sort_by(|a, b| reach(b).total_cmp(&reach(a)));
    for (_, changes) in &mut rows {
        changes.dedup_by(|a, b| is_idle(a) && is_idle(b));
    }
    let lesser = rows.len().saturating_sub(MOST_ROWS);
    rows.truncate(MOST_ROWS);
    let mut changes = rows.iter().flat_map(|(_, changes)| changes);
    let mut note = match changes.all(|weight| Reading::new(weight.delta, false).is_exact()) {
        true => say!(words, "Exact values.", "Точные значения."),
        false => say!(words, "Whiskers show 95% intervals.", "Усы — 95% интервалы."),
    };
    if lesser > 0 {
        note += &say!(
            words,
            " weights.csv has {lesser} more that matter less, or not at all.",
            " В weights.csv есть и другие факторы ({lesser}): они влияют слабее или не влияют.",
        );
    }
    (rows, note)
}

/// A merit may move with others, as in `added with tough`.
fn change_name(change: &str, words: Words) -> String {
    let Some((verb, others)) = change.split_once(" with ") else { return words.name(change) };
    let others: Vec<_> = others.split(" and ").map(|merit| words.name(merit)).collect();
    format!("{} (+ {})", words.name(verb), others.join(", "))
}

fn is_idle(weight: &Weight) -> bool {
    weight.delta.low.abs().max(weight.delta.high.abs()) < 1e-8
}

fn key(weight: &Weight, words: Words) -> Key {
    let (label, colour) = match weight.change.as_str() {
        "-1" => (say!(words, "1 less", "на 1 меньше"), VERMILION),
        "+1" => (say!(words, "1 more", "на 1 больше"), BLUE),
        _ => (say!(words, "another change", "другое изменение"), DISTINCT[2]),
    };
    Key { label, colour, swatch: Swatch::Block }
}

fn legend<'a>(shown: impl Iterator<Item = &'a Weight>, words: Words) -> Legend {
    let mut keys: Vec<Key> = shown.map(|weight| key(weight, words)).collect();
    keys.sort_by_key(|key| {
        [VERMILION, BLUE].iter().position(|own| *own == key.colour).unwrap_or(2)
    });
    keys.dedup_by_key(|key| key.colour);
    Legend::Keys { title: String::new(), keys }
}
