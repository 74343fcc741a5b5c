//! A selection as a wide table for people.

use super::bands::{self, BandMark};
use super::digits::{Estimate, Rounded, common_decimals};
use super::selection::Selection;
use super::table::{ReportTable, TableCell, TableRoom, TableStyle};
use super::ticks::{Tick, Ticks};
use super::words::{joined, sentences};
use super::{escape, setup};
use crate::order::Order;
use crate::spec::layout::{Dimension, Measure, TableSpec};
use crate::study::results::RunResults;
use crate::text::text;

/// The rows and columns that a table may have before values of its axes are left out.
fn limits(room: TableRoom) -> [usize; 2] {
    match room {
        TableRoom::Terminal => [60, 12],
        TableRoom::Page => [100, 24],
        TableRoom::File => [2_000, 100],
    }
}

pub fn table(results: &RunResults, spec: &TableSpec, room: TableRoom) -> ReportTable {
    let (mut selection, [most_rows, most_columns]) =
        (Selection::new(results, &spec.view), limits(room));
    let [rows, columns] = arrange(&selection, spec, room);
    let axes =
        rows.iter().map(|one| if let Dimension::Axis(axis) = one { Some(*axis) } else { None });
    let ranked = axes.collect::<Option<Vec<_>>>().filter(|_| spec.view.ranking.is_some());
    let order = ranked.map(|axes| selection.rank(&axes, most_rows));
    if order.is_none() {
        fit(&mut selection, &rows, most_rows);
    }
    fit(&mut selection, &columns, most_columns);
    let sides = |dimensions: &[Dimension], room: usize| -> Vec<Ticks> {
        let room = room / selection.size(dimensions);
        dimensions.iter().map(|&dimension| selection.ticks(dimension, room.max(2))).collect()
    };
    let (row_sides, column_sides) = (sides(&rows, most_rows), sides(&columns, most_columns));
    let (mut down, across) = (Ticks::combinations(&row_sides), Ticks::combinations(&column_sides));
    if let Some(order) = order {
        down = order.into_iter().map(|row| down[row].clone()).collect();
    }
    let (origin, words) = (selection.origin(), selection.words);
    let points = (down.iter())
        .flat_map(|(_, row)| across.iter().map(move |(_, column)| origin + *row + *column));
    let readings: Vec<_> =
        points.map(|point| (point.metric, selection.read_beside_baseline(point))).collect();

    let mut table = captioned(&selection, spec, &[rows, columns].concat());
    table.labels = row_sides.len();
    table.across = joined(column_sides.iter().map(|side| &side.title), " / ");
    table.header = row_sides.iter().map(|side| TableCell::text(side.title.clone())).collect();
    table.header.extend(across.iter().map(|(ticks, _)| column_title(&selection, ticks)));
    for corner in table.header.iter_mut().filter(|cell| cell.text.words.is_empty()) {
        corner.plain = Some("metric".to_owned());
    }
    // One column of numbers leaves room for their intervals, which then take the place of margins.
    let has_ranges = column_sides.is_empty()
        && readings.iter().any(|(_, reading)| reading.is_some_and(|one| !one.is_exact()));
    table.header.extend(has_ranges.then(|| TableCell::text(words.say(&text!("95% interval")))));

    let decimals = decimals(&readings, spec.digits);
    let mut has_margins = false;
    let mut number = |&(metric, reading): &(usize, Option<Estimate>)| {
        let Some(estimate) = reading else { return TableCell::missing() };
        let most = spec.digits.unwrap_or(estimate.usual_decimals());
        let mut rounded = estimate.to_decimals(decimals[metric], most);
        if has_ranges {
            let digits =
                if spec.digits.is_none() { estimate.beside_range() } else { rounded.digits };
            rounded = Rounded { digits, margin: String::new(), ..rounded };
        }
        has_margins |= !rounded.margin.is_empty();
        let band = selection.bands(metric).and_then(|bands| BandMark::of(bands, estimate, words));
        TableCell { band, ..TableCell::rounded(words, rounded) }
    };
    let range = |reading: Option<Estimate>| match reading.map(Estimate::range) {
        Some(range) => {
            TableCell { plain: Some(range.clone()), ..TableCell::text(words.number(&range)) }
        }
        None => TableCell::missing(),
    };
    for ((ticks, _), readings) in down.iter().zip(readings.chunks(across.len())) {
        let cells = ticks.iter().map(|tick| label(tick)).chain(readings.iter().map(&mut number));
        table.rows.push(cells.chain(has_ranges.then(|| range(readings[0].1))).collect());
    }
    table.note = sentences([table.note.clone(), bands_note(&selection, &table)]);
    table.margins = if has_margins { words.margins() } else { String::new() };
    table
}

/// Completes the spec's rows and columns, so that every dimension is in one of them.
fn arrange(selection: &Selection, table: &TableSpec, room: TableRoom) -> [Vec<Dimension>; 2] {
    let [most_rows, most_columns] = limits(room);
    let (mut rows, mut columns) = (table.rows.clone(), table.columns.clone());
    let mut free = selection.unplaced(&[&rows[..], &columns].concat());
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
        let size = selection.size(&free) * selection.size(&rows);
        let is_tall = |across: Dimension| size / selection.len(across) > most_rows;
        let merit = |&&one: &&Dimension| match one {
            Dimension::Axis(_) if is_tall(one) && Some(one) != baseline => (0, selection.len(one)),
            Dimension::Axis(_) if selection.len(one) > most_columns.min(12) => {
                (0, usize::MAX - selection.len(one))
            }
            _ if Some(one) == baseline => (3, 0),
            Dimension::Axis(_) => (1 + u8::from(selection.is_numeric(one)), selection.len(one)),
            _ => (4, 0),
        };
        columns.extend(free.iter().max_by_key(merit));
        free.retain(|one| !columns.contains(one));
    }
    // Names make better headings for groups of rows than numbers do.
    free.order_by_key(|&one| (one == Dimension::Metric, selection.is_numeric(one)));
    if rows.is_empty() && columns.is_empty() && free.is_empty() {
        free.push(Dimension::Metric);
    }
    [[free, rows].concat(), columns]
}

/// Halves the longest axis until the combinations number no more than `room`.
fn fit(selection: &mut Selection, dimensions: &[Dimension], room: usize) {
    loop {
        let size = selection.size(dimensions);
        let axes = dimensions.iter().filter(|one| matches!(one, Dimension::Axis(_)));
        let Some(&longest) = axes.max_by_key(|&&axis| selection.len(axis)) else { return };
        let length = selection.len(longest);
        if size <= room || length == 1 {
            return;
        }
        selection.thin(longest, (length * room / size).max(length / 2));
    }
}

/// For each metric, the decimals that most of its readings support.
fn decimals(readings: &[(usize, Option<Estimate>)], digits: Option<usize>) -> Vec<usize> {
    let metrics = readings.iter().map(|(metric, _)| metric + 1).max().unwrap_or(0);
    let common = |wanted: usize| {
        let of_metric = readings.iter().filter(|(metric, _)| *metric == wanted);
        common_decimals(of_metric.filter_map(|(_, reading)| *reading), digits)
    };
    (0..metrics).map(common).collect()
}

/// The words around a table.
fn captioned(selection: &Selection, table: &TableSpec, laid_out: &[Dimension]) -> ReportTable {
    let (words, measure) = (selection.words, selection.measure_title());
    let mut about = selection.fixed(laid_out);
    let title = match (&table.view.title, &table.view.measure) {
        (Some(title), _) => {
            about.splice(0..0, Some(measure).filter(|measure| !measure.is_empty()));
            escape::plain(title)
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
    ReportTable {
        title,
        about: about.join(" · "),
        note: sentences(baseline.into_iter().chain([selection.note(String::new())])),
        setup: setup::of_selection(selection),
        style: TableStyle::Grouped,
        ..ReportTable::default()
    }
}

fn bands_note(selection: &Selection, table: &ReportTable) -> String {
    let shown: Vec<_> = table.rows.iter().flatten().filter_map(|cell| cell.band.as_ref()).collect();
    let bands = (0..selection.metrics.len()).find_map(|metric| selection.bands(metric));
    let key = bands.filter(|_| !shown.is_empty()).map(|bands| bands::note(bands, selection.words));
    let doubt = shown.iter().any(|band| band.is_unsure).then(|| bands::doubt(selection.words));
    sentences(key.into_iter().chain(doubt))
}

fn label(tick: &Tick) -> TableCell {
    TableCell::number(tick.label.clone(), tick.number.filter(|_| tick.is_bare))
}

fn column_title(selection: &Selection, ticks: &[&Tick]) -> TableCell {
    TableCell::text(match ticks {
        [] if selection.metrics.len() > 1 => selection.words.say(&text!("Value")),
        [] => selection.measure_title(),
        [tick] => return label(tick),
        _ => joined(ticks.iter().map(|tick| &tick.label), " / "),
    })
}
