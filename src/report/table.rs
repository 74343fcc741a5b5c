//! Wide tables for people, pivoted from a long frame of rounded numbers.

use std::io;

use polars::prelude::{Column, DataFrame, IdxSize, PolarsResult};

use super::bands::{self, Band};
use super::digits::{Estimate, common_decimals};
use super::error::from_polars;
use super::frames::{Audience, optional_texts, texts};
use super::selection::{Point, Selection};
use super::sheet::TextTable;
use super::ticks::{Tick, Ticks};
use super::words::Words;
use super::workbook::{self, Number};
use super::{csv, setup};
use crate::order::Order;
use crate::spec::layout::{Dimension, Measure, TableSpec};
use crate::study::results::Results;
use crate::text::text;

/// How large a table may grow before values of its axes are left out.
#[derive(Clone, Copy)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
}

impl Room {
    pub const TERMINAL: Self = Self { rows: 60, columns: 12 };
    pub const PAGE: Self = Self { rows: 100, columns: 24 };
    pub const FILE: Self = Self { rows: 2_000, columns: 100 };
}

/// One reading, as a table shows it.
struct Entry {
    text: String,
    margin: String,
    number: Number,
    band: Option<Band>,
}

/// A table whose numbers are rounded, but not yet written in any language or format.
pub struct Wide<'a> {
    words: Words<'a>,
    /// Everything but the rows.
    heading: TextTable,
    /// The labels of each row and then its numbers, all as text.
    frame: DataFrame,
    /// What follows each number, row by row. The CSV has none, so that its numbers stay numbers.
    margins: Vec<String>,
    /// For the header and then each row, the cells that are numbers.
    numbers: Vec<Vec<Option<Number>>>,
}

impl<'a> Wide<'a> {
    pub fn new(results: &'a Results, table: &'a TableSpec, room: Room) -> io::Result<Self> {
        let mut selection = Selection::new(results, &table.view);
        let (rows, columns) = arrange(&selection, table, room);
        let axes =
            rows.iter().map(|one| if let Dimension::Axis(axis) = one { Some(*axis) } else { None });
        let ranked = axes.collect::<Option<Vec<_>>>().filter(|_| table.view.ranking.is_some());
        let order = ranked.map(|axes| selection.rank(&axes, room.rows));
        if order.is_none() {
            fit(&mut selection, &rows, room.rows);
        }
        fit(&mut selection, &columns, room.columns);
        let sides = |dimensions: &[Dimension], room: usize| -> Vec<Ticks> {
            let room = room / dimensions.iter().map(|&one| selection.len(one)).product::<usize>();
            dimensions.iter().map(|&dimension| selection.ticks(dimension, room.max(2))).collect()
        };
        let (row_sides, column_sides) = (sides(&rows, room.rows), sides(&columns, room.columns));
        let (mut down, across) =
            (Ticks::combinations(&row_sides), Ticks::combinations(&column_sides));
        if let Some(order) = order {
            down = order.into_iter().map(|row| down[row].clone()).collect();
        }
        let origin = selection.origin();
        let points: Vec<Point> = (down.iter())
            .flat_map(|(_, row)| across.iter().map(move |(_, column)| origin + *row + *column))
            .collect();
        let readings: Vec<_> = points.iter().map(|&point| read(&selection, point)).collect();

        let mut heading = heading(&selection, table, &[rows, columns].concat());
        heading.labels = row_sides.len();
        heading.across = joined(column_sides.iter().map(|side| &side.title));
        heading.header = row_sides.iter().map(|side| side.title.clone()).collect();
        heading.header.extend(across.iter().map(|(ticks, _)| column_title(&selection, ticks)));

        let has_ranges =
            column_sides.is_empty() && readings.iter().flatten().any(|one| !one.is_exact());
        let entries = rounded(&points, &readings, table.digits, &selection);
        let band = |entry: &Option<Entry>| entry.as_ref()?.band.clone();
        heading.bands =
            entries.chunks(across.len()).map(|row| row.iter().map(band).collect()).collect();
        heading.note = [heading.note.clone(), bands_note(&selection, &heading)]
            .join(" ")
            .trim_end()
            .to_owned();
        let values = entries.iter().zip(&readings).map(|(entry, reading)| match table.digits {
            None if has_ranges => reading.map(Estimate::beside_range),
            _ => entry.as_ref().map(|entry| entry.text.clone()),
        });
        let margin = |entry: &Option<Entry>| entry.as_ref().map(|own| own.margin.clone());
        let mut margins: Vec<_> =
            entries.iter().map(|own| margin(own).unwrap_or_default()).collect();

        if has_ranges || margins.iter().all(String::is_empty) {
            margins.clear();
        }
        let values = optional_texts("value", values, Audience::Program);
        let mut wide = pivot(&down, across.len(), values).map_err(from_polars)?;
        if has_ranges {
            heading.header.push(selection.words.say(&text!("95% interval")));
            let ranges = readings.iter().map(|reading| reading.map(Estimate::range));
            wide.push(optional_texts("interval", ranges, Audience::Program));
        }
        let frame = DataFrame::new_infer_height(wide).map_err(from_polars)?;
        let numbers = numbers(&down, &across, &entries, frame.width());
        Ok(Self { words: selection.words, heading, frame, margins, numbers })
    }

    pub fn sheet(&self) -> TextTable {
        let mut rows = vec![Vec::new(); self.frame.height()];
        for (index, column) in self.frame.columns().iter().enumerate() {
            for (row, text) in rows.iter_mut().zip(entries(column)) {
                row.push(match text {
                    Some(label) if index < self.heading.labels => label.to_owned(),
                    Some(number) => self.words.number(number),
                    None => "–".to_owned(),
                });
            }
        }
        let numbers = rows.iter_mut().flat_map(|row| &mut row[self.heading.labels..]);
        numbers
            .zip(&self.margins)
            .for_each(|(number, margin)| *number += &self.words.number(margin));
        let mut sheet = TextTable { rows, ..self.heading.clone() };
        if !self.margins.is_empty() {
            sheet.note = format!("{} {}", sheet.note, self.words.margins());
        }
        sheet
    }

    pub fn xlsx(&self) -> io::Result<Vec<u8>> {
        let sheet = TextTable { note: self.heading.note.clone(), ..self.sheet() };
        workbook::write(&sheet, &self.numbers)
    }

    /// Numbers here have decimal points and ASCII signs. Labels are as they were typed.
    pub fn csv(&self) -> io::Result<Vec<u8>> {
        let plain = |row: usize, column: usize, text: &str| match &self.numbers[row][column] {
            Some(number) if row == 0 || column < self.heading.labels => number.value.to_string(),
            Some(_) => text.trim_start_matches('+').to_owned(),
            None => text.to_owned(),
        };
        let column = |(index, column): (usize, &Column)| {
            let values = entries(column).zip(1..).map(|(text, row)| Some(plain(row, index, text?)));
            optional_texts(column.name(), values, Audience::Spreadsheet)
        };
        let columns = self.frame.columns().iter().enumerate().map(column).collect();
        let name = |(index, title): (usize, &String)| match title.is_empty() {
            true => "metric".to_owned(),
            false => plain(0, index, title),
        };
        let header: Vec<String> = self.heading.header.iter().enumerate().map(name).collect();
        let frame = DataFrame::new_infer_height(columns).map_err(from_polars)?;
        csv::with_header(header.iter().map(String::as_str), &frame)
    }
}

/// Completes the spec's rows and columns, so that every dimension is in one of them.
fn arrange(
    selection: &Selection,
    table: &TableSpec,
    room: Room,
) -> (Vec<Dimension>, Vec<Dimension>) {
    let (mut rows, mut columns) = (table.rows.clone(), table.columns.clone());
    let mut free = selection.dimensions();
    free.retain(|one| !rows.contains(one) && !columns.contains(one));
    if table.view.ranking.is_some() {
        // Only axes can be put in order, so the rest goes across.
        columns.extend(free.extract_if(.., |one| !matches!(one, Dimension::Axis(_))));
        if rows.is_empty() {
            rows.extend(selection.likeliest_list(&free));
            free.retain(|one| !rows.contains(one));
        }
    }
    if columns.is_empty() && free.len() + rows.len() > 1 {
        let baseline = table.view.baseline.map(|(axis, _)| Dimension::Axis(axis));
        let size: usize = free.iter().chain(&rows).map(|&one| selection.len(one)).product();
        let is_tall = |across: Dimension| size / selection.len(across) > room.rows;
        let merit = |&&dimension: &&Dimension| match dimension {
            Dimension::Axis(_) if is_tall(dimension) && Some(dimension) != baseline => {
                (0, selection.len(dimension))
            }
            Dimension::Axis(_) if selection.len(dimension) > room.columns.min(12) => {
                (0, usize::MAX - selection.len(dimension))
            }
            _ if Some(dimension) == baseline => (3, 0),
            Dimension::Axis(_) => {
                (1 + u8::from(selection.is_numeric(dimension)), selection.len(dimension))
            }
            _ => (4, 0),
        };
        columns.extend(free.iter().max_by_key(merit));
        free.retain(|one| !columns.contains(one));
    }
    // Names make better headings for groups of rows than numbers do.
    free.order_by_key(|&dimension| {
        (dimension == Dimension::Metric, selection.is_numeric(dimension))
    });
    if rows.is_empty() && columns.is_empty() && free.is_empty() {
        free.push(Dimension::Metric);
    }
    rows.splice(0..0, free);
    (rows, columns)
}

/// Halves the longest axis until the combinations number no more than `room`.
fn fit(selection: &mut Selection, dimensions: &[Dimension], room: usize) {
    loop {
        let size: usize = dimensions.iter().map(|&one| selection.len(one)).product();
        let axes = dimensions.iter().filter(|one| matches!(one, Dimension::Axis(_)));
        let Some(&longest) = axes.max_by_key(|&&axis| selection.len(axis)) else { return };
        let length = selection.len(longest);
        if size <= room || length == 1 {
            return;
        }
        selection.thin(longest, (length * room / size).max(length / 2));
    }
}

/// The baseline keeps its own numbers.
fn read(selection: &Selection, point: Point) -> Option<Estimate> {
    if selection.is_baseline(point.cell) {
        selection.read(point)
    } else {
        selection.read_change(point)
    }
}

fn rounded(
    points: &[Point],
    readings: &[Option<Estimate>],
    digits: Option<usize>,
    selection: &Selection,
) -> Vec<Option<Entry>> {
    let words = selection.words;
    let entries = || points.iter().map(|point| point.metric).zip(readings);
    let metrics = entries().map(|(metric, _)| metric + 1).max().unwrap_or(0);
    let common = |wanted: usize| {
        let own = entries().filter(|(metric, _)| *metric == wanted);
        common_decimals(own.filter_map(|(_, reading)| *reading), digits)
    };
    let decimals: Vec<usize> = (0..metrics).map(common).collect();
    let written = |(metric, reading): (usize, &Option<Estimate>)| {
        let one = (*reading)?;
        let (decimals, most) = (decimals[metric], digits.unwrap_or(one.usual_decimals()));
        let text = one.text(decimals, most);
        let number = Number::of(one, one.places(decimals, most), &words.number(&text));
        let band = selection.bands(metric).and_then(|bands| Band::of(bands, one, words));
        let number = band.iter().fold(number, |number, band| number.followed_by(&band.text()));
        Some(Entry { text, margin: one.margin(decimals, most), number, band })
    };
    entries().map(written).collect()
}

type Lines<'a> = [(Vec<&'a Tick>, Point)];

/// [`Wide::numbers`], for a table of `width` columns.
fn numbers(
    down: &Lines,
    across: &Lines,
    entries: &[Option<Entry>],
    width: usize,
) -> Vec<Vec<Option<Number>>> {
    let label = |tick: &Tick| tick.number.filter(|_| tick.is_bare).map(Number::plain);
    let title = |(ticks, _): &(Vec<&Tick>, Point)| match ticks[..] {
        [tick] => label(tick),
        _ => None,
    };
    let corner = vec![None; down.first().map_or(0, |(ticks, _)| ticks.len())];
    let mut lines = vec![corner.into_iter().chain(across.iter().map(title)).collect::<Vec<_>>()];
    for ((ticks, _), row) in down.iter().zip(entries.chunks(across.len())) {
        let row = row.iter().map(|entry| Some(entry.as_ref()?.number.clone()));
        lines.push(ticks.iter().map(|tick| label(tick)).chain(row).collect());
    }
    lines.iter_mut().for_each(|line| line.resize(width, None));
    lines
}

/// Turns `values`, which run along each row in turn, into `width` columns after the rows' labels.
fn pivot(rows: &Lines, width: usize, values: Column) -> PolarsResult<Vec<Column>> {
    let label = |side: usize| {
        let labels = rows.iter().map(|(ticks, _)| &ticks[side].label);
        Ok(texts(&format!("label {side}"), labels, Audience::Program))
    };
    let column = |column: usize| {
        let places: Vec<_> = (0..rows.len()).map(|row| (row * width + column) as IdxSize).collect();
        Ok(values.take_slice(&places)?.with_name(column.to_string().into()))
    };
    let sides = rows.first().map_or(0, |(ticks, _)| ticks.len());
    (0..sides).map(label).chain((0..width).map(column)).collect()
}

fn heading(selection: &Selection, table: &TableSpec, laid_out: &[Dimension]) -> TextTable {
    let (words, measure) = (selection.words, selection.measure_title());
    let mut about = selection.fixed(laid_out);
    let title = match (&table.view.title, &table.view.measure) {
        (Some(title), _) => {
            about.splice(0..0, Some(measure).filter(|measure| !measure.is_empty()));
            super::escape::plain(title)
        }
        (None, Measure::Distribution { name, .. }) => {
            about.insert(0, measure);
            words.metric(name)
        }
        (None, _) if measure.is_empty() => words.say(&text!("Results")),
        (None, _) => measure,
    };
    let baseline = selection.baseline().map(|name| {
        words.say(&text!("Signed numbers are differences from “{name}”; those of chances are in percentage points.", name))
    });
    let notes =
        [baseline, selection.order_note(), selection.omissions(), Some(selection.provenance())];
    TextTable {
        name: table.view.name.clone(),
        title,
        about: about.join(" · "),
        note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        setup: setup::of_selection(selection),
        ..TextTable::default()
    }
}

fn bands_note(selection: &Selection, table: &TextTable) -> String {
    let shown: Vec<&Band> = table.bands.iter().flatten().flatten().collect();
    let own = (0..selection.metrics.len()).find_map(|metric| selection.bands(metric));
    let key = own.filter(|_| !shown.is_empty()).map(|own| bands::note(own, selection.words));
    let doubt = shown.iter().any(|band| band.is_unsure).then(|| bands::doubt(selection.words));
    key.into_iter().chain(doubt).collect::<Vec<_>>().join(" ")
}

fn column_title(selection: &Selection, ticks: &[&Tick]) -> String {
    match ticks {
        [] if selection.metrics.len() > 1 => selection.words.say(&text!("Value")),
        [] => selection.measure_title(),
        _ => joined(ticks.iter().map(|tick| &tick.label)),
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a String>) -> String {
    parts.filter(|part| !part.is_empty()).map(String::as_str).collect::<Vec<_>>().join(" / ")
}

fn entries(column: &Column) -> impl Iterator<Item = Option<&str>> {
    column.str().into_iter().flat_map(|texts| texts.iter())
}
