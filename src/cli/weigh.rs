//! `oddsmith weigh`: what each stat, merit and ruling is worth.

use std::fmt::Write;

use indexmap::IndexMap;

use super::args::Weigh;
use super::figures::{counted, measured};
use super::progress::Bar;
use super::{Status, console, interrupt};
use crate::analysis::weigh::{self, NO_EFFECT, Weighed, Worth};
use crate::report::{self, Folder, Weight, Weights};
use crate::results::{Axis, coordinates};
use crate::spec::{Document, Experiment, Mistake, Outline, forms, limits};
use crate::stats::Name;
use crate::{Error, run};

const LINE_LENGTH: usize = 100;

pub fn weigh(args: &Weigh) -> Result<Status, Error> {
    let document = Document::load(&args.spec);
    console::warn_all(&document.warnings);
    let experiment = Experiment::new(document, &args.changes.options())?;
    let (cells, axes) = chosen_cells(&experiment, args.cell)?;
    let (metric, is_chance) = chosen_metric(&experiment, cells[0], args.metric.as_deref())?;
    let folder = Folder::open(&args.output.out, &experiment.stem, &args.spec)?;

    let bar = Bar::new(&experiment.stem, args.output.quiet);
    let weighed = run::each(&experiment, cells.len(), &|share| bar.show(share), |at, progress| {
        weigh::weigh(&experiment, cells[at], &metric, progress)
    });
    drop(bar);
    let weighed = weighed?;

    let mut text = format!("{}\n\n", report::plain(experiment.title()));
    for (&cell, weighed) in cells.iter().zip(&weighed) {
        if !experiment.axes.is_empty() {
            _ = writeln!(text, "Cell {}: {}", cell + 1, report::plain(&experiment.describe(cell)));
        }
        text += &answer(weighed, &metric, is_chance);
    }
    let print = |text: &str| if args.output.quiet { Ok(()) } else { console::print(text) };
    let printed = print(&text);
    weighed.iter().for_each(|cell| console::warn_all(&cell.warnings));
    let weights = Weights {
        title: experiment.title().to_owned(),
        kind: experiment.kind,
        language: experiment.head.heading.language,
        metric: metric.to_string(),
        is_chance,
        axes,
        rows: weighed.iter().enumerate().flat_map(|(cell, own)| rows(cell, &own.worths)).collect(),
    };
    let written = interrupt::shielded(|| folder.write_weights(&weights, args.output.formats()))?;
    console::warn_all(&written.warnings);
    printed?;
    print(&format!("Every change: {}\n", written.folder.join("weights.csv").display()))?;
    Ok(Status::Done)
}

/// The cells to weigh, and the axes that they make up.
fn chosen_cells(
    experiment: &Experiment,
    wanted: Option<u64>,
) -> Result<(Vec<usize>, Vec<Axis>), Mistake> {
    let count = experiment.cells();
    let Some(number) = wanted else {
        if count > limits::WEIGHED_CELLS {
            let cause = format!(
                "this spec has {count} cells, and at most {} are weighed",
                limits::WEIGHED_CELLS
            );
            return Err(
                Mistake::new(cause).help("choose one with --cell, or fix an axis with --set")
            );
        }
        return Ok(((0..count).collect(), experiment.axes.clone()));
    };
    let cell = experiment.numbered(number)?;
    let places = experiment.axes.iter().zip(coordinates(&experiment.axes, cell));
    let axes = places
        .map(|(axis, at)| Axis { path: axis.path.clone(), values: vec![axis.values[at].clone()] });
    Ok((vec![cell], axes.collect()))
}

/// With whether it is a chance.
fn chosen_metric(
    experiment: &Experiment,
    cell: usize,
    wanted: Option<&str>,
) -> Result<(Name, bool), Mistake> {
    let mut outline = Outline::default();
    outline.include(&*experiment.cell(cell).rules)?;
    let names: Vec<_> = outline.metrics.iter().map(|(name, _)| name).collect();
    let find =
        |name| forms::find(name, &names).ok_or_else(|| Mistake::unknown("metric", name, &names));
    Ok(outline.metrics[wanted.map_or(Ok(0), find)?].clone())
}

/// A merit gets a second row, for each of its dots.
fn rows(cell: usize, worths: &[Worth]) -> impl Iterator<Item = Weight> {
    worths.iter().flat_map(move |worth| {
        let row = |change, delta| Weight { cell, factor: worth.factor.clone(), change, delta };
        let for_each_dot =
            worth.for_each_dot().map(|delta| row(worth.change.clone() + report::PER_DOT, delta));
        [row(worth.change.clone(), worth.delta)].into_iter().chain(for_each_dot)
    })
}

fn answer(weighed: &Weighed, metric: &str, is_chance: bool) -> String {
    let base = measured(weighed.base.interval(), is_chance, false);
    let unit = if is_chance { " Changes are in percentage points." } else { "" };
    let mut text = format!("As it stands, {} is {base}.{unit}\n\n", report::plain(metric));
    let (idle, rest): (Vec<_>, Vec<_>) =
        weighed.worths.iter().partition(|own| own.delta == NO_EFFECT);
    let (unseen, rest): (Vec<_>, Vec<_>) = rest.into_iter().partition(|own| own.delta.value == 0.0);
    if !rest.is_empty() {
        text += &(table(rest, metric, is_chance) + "\n");
    }
    text += &listing("These have no effect:", &idle);
    text += &listing("These showed no effect in the trials played:", &unseen);
    match weighed.trials {
        0 => text + "Solved exactly.\n\n",
        trials => text + &format!("Played {}; ± is a 95% interval.\n\n", counted(trials, "trial")),
    }
}

/// The weightiest factor first, with its changes together.
fn table(worths: Vec<&Worth>, metric: &str, is_chance: bool) -> String {
    let mut factors: IndexMap<&str, Vec<&Worth>> = IndexMap::new();
    worths.iter().for_each(|worth| factors.entry(&worth.factor).or_default().push(worth));
    let weight =
        |worths: &[&Worth]| worths.iter().map(|own| own.delta.value.abs()).fold(0.0, f64::max);
    factors.sort_by(|_, a, _, b| weight(b).total_cmp(&weight(a)));
    let columns = if worths.iter().any(|worth| worth.dots.is_some()) { 4 } else { 3 };
    let line = |worth: &&Worth| {
        let figure = |delta| measured(delta, is_chance, true);
        let for_each_dot = worth.for_each_dot().map(figure).unwrap_or_default();
        [worth.factor.clone(), worth.change.clone(), figure(worth.delta), for_each_dot][..columns]
            .to_vec()
    };
    let header = ["factor", "change", metric, "per dot"].map(str::to_owned);
    report::aligned(
        &header[..columns],
        &factors.values().flatten().map(line).collect::<Vec<_>>(),
        2,
    )
}

/// A line for each stat or rule, and a paragraph for each character's merits.
fn listing(heading: &str, worths: &[&Worth]) -> String {
    let mut groups: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for Worth { factor, change, dots, .. } in worths {
        let merit = dots.and_then(|_| factor.rsplit_once('.'));
        let (group, item) = merit.unwrap_or((factor, change));
        groups.entry(group).or_default().push(item);
    }
    let mut text = String::new();
    for (group, items) in groups {
        let mut line = format!("  {}:", report::plain(group));
        for item in items {
            if line.chars().count() + item.chars().count() + 2 > LINE_LENGTH {
                text += &(std::mem::replace(&mut line, "     ".to_owned()) + "\n");
            }
            _ = write!(line, " {},", report::plain(item));
        }
        _ = writeln!(text, "{}", line.trim_end_matches(','));
    }
    if text.is_empty() { text } else { format!("{heading}\n{text}\n") }
}
