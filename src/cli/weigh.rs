//! `oddsmith weigh`: what each stat, merit and ruling is worth.

use std::fmt::Write;

use indexmap::IndexMap;

use super::args::Weigh;
use super::figures::{counted, measured};
use super::{Status, console, interrupt, progress};
use crate::order::Order;
use crate::program::Cancel;
use crate::report;
use crate::report::{Folder, Weights};
use crate::spec::{Axis, Document, Experiment, limits};
use crate::stats::Name;
use crate::study::weigh::{NO_EFFECT, Weighed, Worth};
use crate::study::{Error, run, weigh};
use crate::text::{Code, Mistake};

const LINE_LENGTH: usize = 100;

pub fn weigh(args: &Weigh) -> Result<Status, Error> {
    let document = Document::load(&args.spec, crate::games::ALL);
    console::warn_all(&document.warnings);
    let experiment = progress::checking(document, &args.changes.options(), args.output.quiet)?;
    let (cells, axes) = chosen_cells(&experiment, args.cell)?;
    let (metric, is_chance) = chosen_metric(&experiment, cells[0], args.metric.as_deref())?;
    weigh::check_only(&experiment, &cells, &args.only)?;
    let folder = Folder::open(&args.output.out, &experiment.stem, &args.spec)?;

    let weighed =
        progress::shown(&experiment.stem, args.output.quiet, Cancel::default(), |monitor| {
            run::each(&experiment, cells.len(), monitor, |at, task| {
                weigh::weigh(&experiment, cells[at], &metric, &args.only, task)
            })
        })?;

    let mut text = report::heading(&experiment, &[]) + "\n";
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
        setup: report::setup(&experiment, &[]),
        kind: experiment.kind,
        language: experiment.head.heading.language,
        metric,
        is_chance,
        axes,
        worths: weighed.into_iter().map(|own| own.worths).collect(),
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
            return Err(Code::Limit
                .because(cause)
                .help("choose one with --cell, or fix an axis with --set"));
        }
        return Ok(((0..count).collect(), experiment.axes.clone()));
    };
    let cell = experiment.numbered(number)?;
    let places = experiment.axes.iter().zip(experiment.grid.place(cell));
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
    let (outline, spelling) = (experiment.outline(cell)?, experiment.syntax().spelling);
    let names: Vec<_> = outline.metrics.iter().map(|(name, _)| name).collect();
    let find =
        |name| spelling.find(name, &names).ok_or_else(|| Mistake::unknown("metric", name, &names));
    let (name, is_chance) = &outline.metrics[wanted.map_or(Ok(outline.objective()), find)?];
    Ok((name.clone(), *is_chance || name.is_share()))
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
    let mut factors: IndexMap<String, Vec<&Worth>> = IndexMap::new();
    worths.iter().for_each(|worth| factors.entry(worth.factor()).or_default().push(worth));
    let weight =
        |worths: &[&Worth]| worths.iter().map(|own| own.delta.value.abs()).fold(0.0, f64::max);
    let mut factors: Vec<_> = factors.into_values().collect();
    factors.order_by(|a, b| weight(b).total_cmp(&weight(a)));
    let unit = worths.iter().find_map(|worth| Some(format!("per {}", worth.purchase()?.unit)));
    let columns = if unit.is_some() { 4 } else { 3 };
    let line = |worth: &&Worth| {
        let figure = |delta| measured(delta, is_chance, true);
        let for_each_unit =
            worth.for_each_unit().map(|(delta, _)| figure(delta)).unwrap_or_default();
        [worth.factor(), worth.change.to_string(), figure(worth.delta), for_each_unit][..columns]
            .to_vec()
    };
    let header = ["factor", "change", metric, &unit.unwrap_or_default()].map(str::to_owned);
    report::aligned(&header[..columns], &factors.iter().flatten().map(line).collect::<Vec<_>>(), 2)
}

/// A line for each stat or rule, and a paragraph for each character's purchases.
fn listing(heading: &str, worths: &[&Worth]) -> String {
    let mut groups: IndexMap<&str, Vec<String>> = IndexMap::new();
    for worth in worths {
        let item =
            worth.purchase().map_or_else(|| worth.change.to_string(), |own| own.name.clone());
        groups.entry(&worth.path).or_default().push(item);
    }
    let mut text = String::new();
    for (group, items) in groups {
        let mut line = format!("  {}:", report::plain(group));
        for item in items {
            if line.chars().count() + item.chars().count() + 2 > LINE_LENGTH {
                text += &(std::mem::replace(&mut line, "     ".to_owned()) + "\n");
            }
            _ = write!(line, " {},", report::plain(&item));
        }
        _ = writeln!(text, "{}", line.trim_end_matches(','));
    }
    if text.is_empty() { text } else { format!("{heading}\n{text}\n") }
}
