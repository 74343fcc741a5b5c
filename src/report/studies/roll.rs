//! The document of `roll`: how each formula was read, and its odds with bars.

use itertools::Itertools;

use crate::order::Order;
use crate::report::digits::{Estimate, rounded};
use crate::report::document::{Placing, Report};
use crate::report::escape::plain;
use crate::report::table::{CellValue, ReportTable, TableCell, TableSet, TableStyle};
use crate::report::words::{Words, joined};
use crate::spec::{Axis, Experiment};
use crate::stats::{Distribution, Evidence, Method, Outcome};
use crate::study;
use crate::text::{Text, text};

/// In a table with more rows than this, the rare ends share a row each.
const FEW_ROWS: usize = 40;
/// Together, those ends are rarer than this.
const RARE: f64 = 0.000_05;
/// Beyond this, each row is a range of outcomes.
const MOST_ROWS: usize = 120;
const MOST_COLUMNS: usize = 8;

/// One result of one cell, with what it is called.
struct Labelled<'a> {
    label: String,
    outcome: &'a Outcome,
    evidence: Evidence,
    /// A chance has none.
    distribution: Option<&'a Distribution>,
}

/// Each outcome that can happen, with its probability.
type Shares = Vec<(f64, f64)>;

pub fn roll(experiment: &Experiment, cells: &[Outcome]) -> Report {
    let words = Words::labelled(experiment);
    // Each reading begins with its formula, which is all that a title would say.
    let mut report =
        Report { title: String::new(), ..Report::on(experiment, "roll", String::new()) };
    report.add_all(Placing::Lead, study::run::readings(experiment).iter().map(|line| plain(line)));
    let labelled = cells.iter().enumerate().flat_map(|(cell, outcome)| {
        outcome.metrics.iter().map(move |metric| {
            let own = metric.name.strip_prefix("result.").unwrap_or(&metric.name);
            let own = (&*metric.name != "result").then(|| plain(own));
            let label = joined([&*label(experiment, cell)].into_iter().chain(own.as_deref()), ": ");
            let distribution = outcome.distribution(&metric.name);
            Labelled { label, outcome, evidence: metric.evidence, distribution }
        })
    });
    let (chances, numbers): (Vec<_>, Vec<_>) =
        labelled.partition(|result| result.distribution.is_none());
    let mut add = |name, table: ReportTable| {
        if !table.rows.is_empty() {
            report.add(Placing::Lead, TableSet::one(name, "", table));
        }
    };
    add("chances", chances_table(&chances, words));
    add("means", means(&numbers, words));
    let odds = numbers.chunks(MOST_COLUMNS).flat_map(|columns| odds(columns, words));
    odds.for_each(|table| add("odds", table));
    report
}

/// Such as `2d6`, or `n=3`. Empty if there is only one cell.
fn label(experiment: &Experiment, cell: usize) -> String {
    let part = |(axis, at): (&Axis, usize)| {
        let value = plain(axis.values[at].label.trim());
        let name = experiment.kind.game.user_name(&axis.path);
        name.map_or(value.clone(), |name| format!("{name}={value}"))
    };
    experiment.axes.iter().zip(experiment.grid.place(cell)).map(part).join(", ")
}

/// If it `is_listed`, its first column names its rows, and its last says how they were worked out.
fn table(header: Vec<String>, rows: Vec<Vec<TableCell>>, is_listed: bool) -> ReportTable {
    let [labels, prose] = [usize::from(is_listed); 2];
    let header = header.into_iter().map(TableCell::text).collect();
    ReportTable { header, rows, labels, prose, style: TableStyle::Odds, ..ReportTable::default() }
}

fn chances_table(cells: &[Labelled], words: Words) -> ReportTable {
    let mut rows = Vec::new();
    for Labelled { label, outcome, evidence, .. } in cells {
        let chance = evidence.value();
        let shown = match *evidence {
            Evidence::Exact(_) => percent(chance, 1.0 - chance, 4, words),
            sampled => TableCell::measured(words, Estimate::chance(sampled)),
        };
        let shown = TableCell { bar: Some(chance / 2.0), ..shown };
        rows.push(vec![TableCell::text(label.clone()), shown, method(outcome, words)]);
    }
    table(vec![String::new(), words.say(&text!("chance")), String::new()], rows, true)
}

fn means(cells: &[Labelled], words: Words) -> ReportTable {
    let fixed = |value: f64, shown: f64, decimals: usize| {
        TableCell::number(words.decimal(&format!("{shown:.decimals$}")), Some(value))
    };
    let row = |&Labelled { ref label, outcome, evidence: mean, distribution }: &Labelled| {
        let squares = distribution.into_iter().flat_map(shares);
        let variance: f64 =
            squares.map(|(value, share)| (value - mean.value()).powi(2) * share).sum();
        let shown = match mean {
            Evidence::Exact(_) => fixed(mean.value(), rounded(mean.value(), 4), 4),
            sampled => TableCell::measured(words, Estimate::new(sampled.interval(), false)),
        };
        let deviation =
            fixed(variance.sqrt(), variance.sqrt(), if outcome.trials > 0 { 2 } else { 4 });
        vec![TableCell::text(label.clone()), shown, deviation, method(outcome, words)]
    };
    let header = [Text::EMPTY, text!("mean"), text!("standard deviation"), Text::EMPTY];
    table(header.map(|title| words.say(&title)).into(), cells.iter().map(row).collect(), true)
}

/// What a column gives the chance of, for a row's range of outcomes.
#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

/// One formula gets one table. Several are set side by side, in a table for each bound.
fn odds(cells: &[Labelled], words: Words) -> Vec<ReportTable> {
    let distributions: Vec<_> = cells.iter().filter_map(|result| result.distribution).collect();
    let shares: Vec<_> = distributions.iter().copied().map(shares).collect();
    let (ranges, odds) = (ranges(&shares), Vec::from_iter(0..cells.len()));
    // The chance that it happens, and that it doesn't.
    let chances = |&column: &usize, [low, high]: [f64; 2], bound: Bound| {
        let low = if bound == Bound::AtMost { f64::NEG_INFINITY } else { low };
        let high = if bound == Bound::AtLeast { f64::INFINITY } else { high };
        let [chance, rest] = [true, false].map(|wanted| {
            let some = shares[column].iter().filter(|it| (low..=high).contains(&it.0) == wanted);
            some.fold(0.0, |sum, (_, share)| sum + share)
        });
        let all = distributions[column];
        let chance = match cells[column].outcome.method {
            Method::Exact => all.settled(chance, [low, all.just_above(high)]),
            Method::Sample => return [chance, rest],
        };
        [chance, 1.0 - chance]
    };
    let each = odds.iter().flat_map(|column| ranges.iter().map(move |&range| (column, range)));
    let tallest =
        each.map(|(column, range)| chances(column, range, Bound::Exactly)[0]).fold(0.0, f64::max);
    let of_columns = |header: Vec<String>, columns: &[(&usize, Bound)]| {
        let row = |&range: &[f64; 2]| {
            let entries = columns.iter().map(|&(column, bound)| {
                let [chance, rest] = chances(column, range, bound);
                let bar = (bound == Bound::Exactly).then(|| chance / tallest);
                TableCell { bar, ..percent(chance, rest, 2, words) }
            });
            [range_label(range, words)].into_iter().chain(entries).collect()
        };
        table(header, ranges.iter().map(row).collect(), false)
    };
    let bounds = [Bound::Exactly, Bound::AtLeast, Bound::AtMost];
    let titles =
        [text!("exactly"), text!("at least"), text!("at most")].map(|title| words.say(&title));
    let labels: Vec<_> = cells.iter().map(|result| result.label.clone()).collect();
    if let [only] = &odds[..] {
        let columns = bounds.map(|bound| (only, bound));
        return vec![of_columns([&labels[..], &titles].concat(), &columns)];
    }
    let beside = |(bound, title): (Bound, String)| {
        let columns: Vec<_> = odds.iter().map(|column| (column, bound)).collect();
        of_columns([&[title], &labels[..]].concat(), &columns)
    };
    bounds.into_iter().zip(titles).map(beside).collect()
}

/// Only what is certain shows as 0% or 100%. `rest` is the chance that it doesn't happen.
fn percent(chance: f64, rest: f64, decimals: usize, words: Words) -> TableCell {
    let step = 10_f64.powi(-(decimals as i32));
    let (digits, shown) =
        match [chance, rest].map(|share| share > 0.0 && share * 100.0 < step / 2.0) {
            [true, _] => (format!("<{step:.decimals$}%"), None),
            [_, true] => (format!(">{:.decimals$}%", 100.0 - step), None),
            _ => (format!("{:.decimals$}%", rounded(chance * 100.0, decimals)), Some(decimals)),
        };
    let quantity = Some(CellValue::Rounded(Estimate::certain(chance, true), shown));
    let cell = TableCell::text(words.decimal(&digits));
    TableCell { quantity, plain: Some(digits), ..cell }
}

fn method(outcome: &Outcome, words: Words) -> TableCell {
    let trials = Text::count(outcome.trials);
    TableCell::text(words.say(&match outcome.method {
        Method::Exact => text!("exact"),
        Method::Sample => text!("sampled, {trials} {trials|trial|trials}", trials),
    }))
}

fn range_label([low, high]: [f64; 2], words: Words) -> TableCell {
    let label = match [low, high].map(|end| words.decimal(&(end + 0.0).to_string())) {
        [_, high] if low.is_infinite() => format!("≤{high}"),
        [low, _] if high.is_infinite() => format!("≥{low}"),
        [one, _] if low == high => one,
        [low, high] => format!("{low}…{high}"),
    };
    TableCell::number(label, (low == high).then_some(low + 0.0))
}

fn shares(distribution: &Distribution) -> Shares {
    let rows = distribution.rows().into_iter().map(|row| (row.outcome, row.probability.value()));
    rows.filter(|&(_, share)| share > 0.0).collect()
}

/// The lowest and highest outcome of each row. Between them they hold every outcome.
fn ranges(odds: &[Shares]) -> Vec<[f64; 2]> {
    let mut values: Vec<f64> = odds.iter().flatten().map(|&(value, _)| value).collect();
    values.order_by(f64::total_cmp);
    values.dedup();
    let first_common = |shares: &mut dyn Iterator<Item = &(f64, f64)>| {
        let mut tail = 0.0;
        let is_past = |(_, share): &&(f64, f64)| {
            tail += share;
            tail >= RARE
        };
        shares.filter(is_past).map(|&(value, _)| value).next()
    };
    let lows = odds.iter().filter_map(|shares| first_common(&mut shares.iter()));
    let low = lows.fold(f64::INFINITY, f64::min);
    let high =
        odds.iter().filter_map(|shares| first_common(&mut shares.iter().rev())).fold(low, f64::max);
    let is_long = values.len() > FEW_ROWS;
    let start = values.partition_point(|&value| is_long && value < low);
    let end = values.partition_point(|&value| !is_long || value <= high);
    let steps = (0..10).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    let step = steps
        .filter(|_| end - start > MOST_ROWS)
        .find(|step| (high - low) / step < FEW_ROWS as f64);
    let rows = values[start..end]
        .chunk_by(|a, b| step.is_some_and(|step| (a / step).floor() == (b / step).floor()));
    let below = values[..start].last().map(|&last| [f64::NEG_INFINITY, last]);
    let above = values.get(end).map(|&first| [first, f64::INFINITY]);
    below.into_iter().chain(rows.map(|row| [row[0], row[row.len() - 1]])).chain(above).collect()
}
