//! What `oddsmith roll` prints: how each formula was read, and its odds with bars.

use unicode_width::UnicodeWidthStr;

use crate::order::Order;
use crate::report::{Words, plain, rounded};
use crate::spec::Experiment;
use crate::stats::{Distribution, Evidence, Method, Outcome};
use crate::study;
use crate::text::{Text, text};

/// In a table with more rows than this, the rare ends share a row each.
const FEW_ROWS: usize = 40;
/// Together, those ends are rarer than this.
const RARE: f64 = 0.000_05;
/// Beyond this, each row is a band of outcomes.
const MOST_ROWS: usize = 120;
const MOST_COLUMNS: usize = 8;
/// The letters that a table's bars take between them.
const BARS: usize = 40;

pub fn text(experiment: &Experiment, cells: &[Outcome]) -> String {
    let page = Page(Words::for_terminal(experiment));
    let readings = study::run::readings(experiment).into_iter().map(|line| plain(&line) + "\n");
    let labelled: Vec<_> =
        (0..cells.len()).map(|cell| label(experiment, cell)).zip(cells).collect();
    let (numbers, chances): (Vec<_>, Vec<_>) =
        labelled.iter().partition(|own| !own.1.distributions.is_empty());
    let mut parts = vec![readings.collect::<String>()];
    parts.extend((!chances.is_empty()).then(|| page.chances(&chances)));
    parts.extend((!numbers.is_empty()).then(|| page.means(&numbers)));
    parts.extend(numbers.chunks(MOST_COLUMNS).flat_map(|columns| page.tables(columns)));
    parts.join("\n")
}

/// Such as `2d6`, or `n=3`. Empty if there is only one cell.
fn label(experiment: &Experiment, cell: usize) -> String {
    let part = |(index, axis): (usize, &crate::spec::Axis)| {
        let value = axis.values[experiment.grid.position(cell, index)].label.trim();
        let value = plain(value);
        experiment
            .kind
            .game
            .own_name(&axis.path)
            .map_or(value.clone(), |name| format!("{name}={value}"))
    };
    experiment.axes.iter().enumerate().map(part).collect::<Vec<_>>().join(", ")
}

type Labelled<'a> = &'a (String, &'a Outcome);

struct Page<'a>(Words<'a>);

impl Page<'_> {
    fn say(&self, text: &Text) -> String {
        self.0.say(text)
    }

    fn number(&self, text: impl ToString) -> String {
        text.to_string().replace('.', self.0.language().decimal_mark())
    }

    /// Only what is certain shows as 0% or 100%. It is given the chance that it doesn't happen too.
    fn percent(&self, chance: f64, rest: f64, decimals: usize) -> String {
        let step = 10_f64.powi(-(decimals as i32));
        self.number(match [chance, rest].map(|share| share > 0.0 && share * 100.0 < step / 2.0) {
            [true, _] => format!("<{step:.decimals$}%"),
            [_, true] => format!(">{:.decimals$}%", 100.0 - step),
            _ => format!("{:.decimals$}%", rounded(chance * 100.0, decimals)),
        })
    }

    fn method(&self, outcome: &Outcome) -> String {
        let trials = outcome.trials;
        match outcome.method {
            Method::Exact => self.say(&text!("exact")),
            Method::Sample => self.say(&text!(
                "sampled, {trials} {trials|trial|trials}",
                trials = Text::count(trials)
            )),
        }
    }

    fn chances(&self, cells: &[Labelled]) -> String {
        let mut rows = vec![vec![String::new(), self.say(&text!("chance"))]];
        for (label, outcome) in cells {
            for metric in &outcome.metrics {
                let (word, chance) =
                    (metric.name.split_once('.').map(|own| own.1), metric.evidence.value());
                let name: Vec<&str> = [label.as_str()]
                    .into_iter()
                    .chain(word)
                    .filter(|own| !own.is_empty())
                    .collect();
                let shown = match metric.evidence {
                    Evidence::Exact(_) => self.percent(chance, 1.0 - chance, 4),
                    sampled => self.number(self.0.measured(sampled.interval(), true, false)),
                };
                rows.push(vec![
                    name.join(": "),
                    shown,
                    bar(chance, BARS / 2),
                    self.method(outcome),
                ]);
            }
        }
        aligned(&rows, &|column| column != 1)
    }

    fn means(&self, cells: &[Labelled]) -> String {
        let mut rows = vec![vec![
            String::new(),
            self.say(&text!("mean")),
            self.say(&text!("standard deviation")),
        ]];
        for (label, outcome) in cells {
            let (mean, odds) = (outcome.metrics[0].evidence, shares(&outcome.distributions[0].1));
            let variance: f64 =
                odds.iter().map(|(value, share)| (value - mean.value()).powi(2) * share).sum();
            let shown = match mean {
                Evidence::Exact(_) => format!("{:.4}", rounded(mean.value(), 4)),
                sampled => self.0.measured(sampled.interval(), false, false),
            };
            let deviation =
                format!("{:.*}", if outcome.trials > 0 { 2 } else { 4 }, variance.sqrt());
            rows.push(vec![
                label.clone(),
                self.number(shown),
                self.number(deviation),
                self.method(outcome),
            ]);
        }
        aligned(&rows, &|column| column % 3 == 0)
    }

    /// One formula gets one table. Several are set side by side, in a table for each heading.
    fn tables(&self, cells: &[Labelled]) -> Vec<String> {
        let odds: Vec<_> = cells.iter().map(|own| shares(&own.1.distributions[0].1)).collect();
        let bands = bands(&odds);
        let share = |cell: usize, fits: &dyn Fn(f64) -> bool| {
            odds[cell].iter().filter(|own| fits(own.0)).fold(0.0, |sum, own| sum + own.1)
        };
        let exactly = |cell: usize, [low, high]: [f64; 2]| {
            share(cell, &|value| low <= value && value <= high)
        };
        let each = (0..cells.len()).flat_map(|cell| bands.iter().map(move |&band| (cell, band)));
        let tallest = each.map(|(cell, band)| exactly(cell, band)).fold(0.0, f64::max);
        let entry = |cell: usize, [low, high]: [f64; 2], heading: usize| {
            let fits =
                |value: f64| (heading == 2 || low <= value) && (heading == 1 || value <= high);
            self.percent(share(cell, &fits), share(cell, &|value| !fits(value)), 2)
        };
        let headings = [text!("exactly"), text!("at least"), text!("at most")];
        let headings = headings.map(|heading| self.say(&heading));
        let table = |head: Vec<String>,
                     row: &dyn Fn([f64; 2]) -> Vec<String>,
                     is_bar: &dyn Fn(usize) -> bool| {
            let rows = bands.iter().map(|&band| [vec![self.band(band)], row(band)].concat());
            aligned(&[head].into_iter().chain(rows).collect::<Vec<_>>(), is_bar)
        };
        if cells.len() == 1 {
            let head = [&[cells[0].0.clone()][..], &headings].concat();
            let row = |band| {
                (0..3)
                    .map(|at| entry(0, band, at))
                    .chain([bar(exactly(0, band) / tallest, BARS)])
                    .collect()
            };
            return vec![table(head, &row, &|column| column == 4)];
        }
        let beside = |(at, heading): (usize, &String)| {
            let labels = cells.iter().flat_map(|own| [own.0.clone(), String::new()]);
            let barred = |cell, band| {
                if at == 0 {
                    bar(exactly(cell, band) / tallest, BARS / cells.len())
                } else {
                    String::new()
                }
            };
            let row = |band| {
                (0..cells.len())
                    .flat_map(|cell| [entry(cell, band, at), barred(cell, band)])
                    .collect()
            };
            table([heading.clone()].into_iter().chain(labels).collect(), &row, &|column| {
                column > 0 && column % 2 == 0
            })
        };
        headings.iter().enumerate().map(beside).collect()
    }

    fn band(&self, [low, high]: [f64; 2]) -> String {
        match [low, high].map(|end| self.number(end + 0.0)) {
            [_, high] if low.is_infinite() => format!("≤{high}"),
            [low, _] if high.is_infinite() => format!("≥{low}"),
            [one, _] if low == high => one,
            [low, high] => format!("{low}…{high}"),
        }
    }
}

/// Each outcome that can happen, with its probability.
fn shares(distribution: &Distribution) -> Vec<(f64, f64)> {
    let rows = distribution.rows().into_iter();
    rows.map(|row| (row.outcome, row.probability.value())).filter(|own| own.1 > 0.0).collect()
}

/// The lowest and highest outcome of each row. Between them they hold every outcome.
fn bands(odds: &[Vec<(f64, f64)>]) -> Vec<[f64; 2]> {
    let mut values: Vec<f64> = odds.iter().flatten().map(|own| own.0).collect();
    values.order_by(f64::total_cmp);
    values.dedup();
    let common = |each: &mut dyn Iterator<Item = &(f64, f64)>| {
        let mut tail = 0.0;
        let is_past = |own: &&(f64, f64)| {
            tail += own.1;
            tail >= RARE
        };
        each.filter(is_past).map(|own| own.0).next()
    };
    let low = odds.iter().filter_map(|own| common(&mut own.iter())).fold(f64::INFINITY, f64::min);
    let high = odds.iter().filter_map(|own| common(&mut own.iter().rev())).fold(low, f64::max);
    let (start, end) = match values.len() {
        ..=FEW_ROWS => (0, values.len()),
        _ => (
            values.partition_point(|&value| value < low),
            values.partition_point(|&value| value <= high),
        ),
    };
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

fn bar(share: f64, width: usize) -> String {
    let eighths = (share * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Columns that are empty throughout take no room.
fn aligned(rows: &[Vec<String>], is_left: &dyn Fn(usize) -> bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|own| own.width()).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().filter(|(at, _)| widths[*at] > 0).map(|(at, text)| {
            let room = " ".repeat(widths[at] - text.width());
            if is_left(at) { format!("{text}{room}") } else { format!("{room}{text}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
