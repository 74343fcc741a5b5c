//! `oddsmith tune`: the settings nearest a goal.

use std::fmt::Write;

use super::args::Tune;
use super::figures::{counted, measured};
use super::{Status, console, interrupt, progress};
use crate::games;
use crate::program::Cancel;
use crate::report::{self, Candidate, Folder, Tuning};
use crate::spec::{Document, Experiment, Options, claims};
use crate::study::results::Verdict;
use crate::study::tune::{Dial, Extreme, Goal, Rank, Row, Search, Tuned};
use crate::study::{Error, run};
use crate::text::{Code, Mistake, Warning};

/// The terminal shows this many of a cell's ties, and this many of its runners-up.
const TIES_SHOWN: usize = 9;
const WORSE_SHOWN: usize = 3;

pub fn tune(args: &Tune) -> Result<Status, Error> {
    let document = Document::load(&args.spec, games::ALL);
    let mut options = Options { is_search: true, ..args.changes.options() };
    let syntax = document.syntax(games::ALL, &options);
    let varied = args.vary.iter().map(|text| Dial::varied(text, syntax));
    let slid = args.slide.iter().map(|text| Dial::slid(text, syntax));
    let mut dials: Vec<_> = varied.chain(slid).collect::<Result<_, _>>()?;
    for dial in dials.iter().filter(|dial| !dial.slides()) {
        options = options.flag("--vary", &dial.path, dial.first());
    }
    // The experiment's other warnings are about claims and tables, which play no part here.
    console::warn_all(&document.warnings);
    let experiment = progress::checking(document, &options, args.output.quiet)?;
    console::warn_all(&experiment.skipped);
    Dial::spend_budgets(&mut dials, &experiment)?;
    let outline = experiment.outline(0)?;
    let goal = Goal::parse(&args.goal, &outline, syntax.spelling)?;
    let odd = claims::odd_chances(&goal.condition, &outline);
    console::warn_all(&odd.into_iter().map(Mistake::warning).collect::<Vec<_>>());
    let search = Search::new(&experiment, &dials, &goal)?;
    let folder = Folder::open(&args.output.out, &experiment.stem, &args.spec)?;

    let cells =
        progress::shown(&experiment.stem, args.output.quiet, Cancel::default(), |monitor| {
            run::each(&experiment, experiment.cells(), monitor, |cell, task| {
                search.tune(cell, task)
            })
        })?;

    let settings = experiment.settings(0, &[]);
    let path = |dial: &Dial| dial.setting(&settings).map_or(&dial.path, |own| &own.path).clone();
    let paths: Vec<_> = dials.iter().map(path).collect();
    let print = |text: &str| if args.output.quiet { Ok(()) } else { console::print(text) };
    let printed =
        print(&answer(&experiment, (&goal, &args.goal), search.precision, &paths, &cells));
    console::warn_all(&warnings(&experiment, &goal, &paths, &cells, args.output.quiet));
    let write = || folder.write_tuning(&tuning(&experiment, paths, &cells));
    let written =
        interrupt::shielded(|| progress::writing(&experiment.stem, args.output.quiet, write))?;
    console::warn_all(&written.warnings);
    printed?;
    print(&format!("Every setting: {}\n", written.folder.join("tune.csv").display()))?;
    Ok(Status::Done)
}

fn rank_name(rank: Rank) -> &'static str {
    match rank {
        Rank::Best => "best",
        Rank::Tied => "tied",
        Rank::Worse => "worse",
    }
}

fn tuning(experiment: &Experiment, varied: Vec<String>, cells: &[Tuned]) -> Tuning {
    let rows = cells
        .iter()
        .enumerate()
        .flat_map(|(cell, own)| own.rows.iter().map(move |row| (cell, row)));
    let candidates = rows.map(|(cell, row)| Candidate {
        cell,
        settings: row.labels.clone(),
        measured: row.metrics[0].evidence.interval(),
        verdict: rank_name(row.rank),
    });
    Tuning { axes: experiment.axes.clone(), varied, candidates: candidates.collect() }
}

fn warnings(
    experiment: &Experiment,
    goal: &Goal,
    paths: &[String],
    cells: &[Tuned],
    quiet: bool,
) -> Vec<Warning> {
    let mut warnings: Vec<_> = cells.iter().flat_map(|cell| cell.warnings.clone()).collect();
    let idle =
        paths.iter().enumerate().filter(|(dial, _)| cells.iter().all(|cell| cell.idle[*dial]));
    warnings.extend(idle.map(|(_, path)| {
        Code::Idle.because(format!("`{path}` made no difference to the goal")).warning()
    }));
    // Otherwise the answer says so.
    let is_missed =
        |best: &Row| best.reached == Verdict::Fails && goal.certainty(&best.metrics).is_none();
    let missed = (0..cells.len()).filter(|&cell| quiet && is_missed(&cells[cell].rows[0]));
    warnings.extend(missed.map(|cell| {
        Code::NoAnswer
            .because(format!("no setting reaches the goal{}", experiment.place(cell)))
            .warning()
    }));
    warnings
}

fn answer(
    experiment: &Experiment,
    (goal, typed): (&Goal, &str),
    precision: f64,
    paths: &[String],
    cells: &[Tuned],
) -> String {
    let mut text = report::heading(experiment, paths);
    _ = write!(text, "Goal: {}, to a precision of {precision}\n\n", report::plain(typed));
    for (cell, tuned) in cells.iter().enumerate() {
        if !experiment.axes.is_empty() {
            _ = writeln!(
                text,
                "Cell {}: {}\n",
                cell + 1,
                report::plain(&experiment.describe(cell))
            );
        }
        _ = writeln!(
            text,
            "{}\n{}\n\n{}",
            table(paths, &tuned.rows),
            conclusion(goal, &tuned.rows),
            tuned.preset
        );
    }
    let total = |count: fn(&Tuned) -> u64| cells.iter().map(count).sum::<u64>();
    let (settings, solved) = (total(|own| own.rows.len() as u64), total(|own| own.solved as u64));
    if solved > 0 {
        _ = writeln!(text, "Solved {} exactly.", counted(solved, "setting"));
    }
    if solved < settings {
        let trials = counted(total(|own| own.trials), "trial");
        _ = writeln!(text, "Played {trials} on {}.", counted(settings - solved, "setting"));
    }
    text
}

fn table(paths: &[String], rows: &[Row]) -> String {
    let metrics = rows[0].metrics.iter().map(|metric| metric.name.to_string());
    let header: Vec<_> =
        paths.iter().cloned().chain(metrics).chain(["verdict".to_owned()]).collect();
    let ranked = |rank, most| rows.iter().filter(move |row| row.rank == rank).take(most);
    let shown = ranked(Rank::Best, 1)
        .chain(ranked(Rank::Tied, TIES_SHOWN))
        .chain(ranked(Rank::Worse, WORSE_SHOWN));
    let line = |row: &Row| {
        let values =
            row.metrics.iter().map(|own| measured(own.evidence.interval(), own.is_chance, false));
        row.labels.iter().cloned().chain(values).chain([rank_name(row.rank).to_owned()]).collect()
    };
    report::aligned(&header, &shown.map(line).collect::<Vec<_>>(), paths.len())
}

fn conclusion(goal: &Goal, rows: &[Row]) -> String {
    let best = &rows[0];
    let furthest = |Extreme { metric, is_highest }: &Extreme| {
        let end = if *is_highest { "highest" } else { "lowest" };
        format!("The best setting has the {end} `{}`", report::plain(metric))
    };
    let mut text = match (goal.certainty(&best.metrics), goal.extreme(), best.reached) {
        (Some(own), ..)
            if best.metrics[0].evidence.interval().reach() > 0.0
                || best.reached == Verdict::Fails =>
        {
            let (what, word) =
                if own.is_highest { ("certain", "max") } else { ("impossible", "min") };
            format!(
                "{}, but none is shown to make it {what}.\n--goal \"{word} {}\" asks for just that.",
                furthest(&own),
                report::plain(&own.metric)
            )
        }
        (_, Some(own), Verdict::Holds) if goal.metrics.len() == 1 => furthest(own) + ".",
        (_, Some(own), Verdict::Holds) => furthest(own) + " that the rest of the goal allows.",
        (.., Verdict::Holds) => "The best setting reaches the goal.".to_owned(),
        (.., Verdict::Fails) => "No setting reaches the goal. The best is the nearest.".to_owned(),
        (.., Verdict::Undecided) => {
            "The best setting is on the edge of the goal; a finer --precision may settle it."
                .to_owned()
        }
    };
    let ties = || rows.iter().filter(|row| row.rank == Rank::Tied);
    if let count @ 1.. = ties().count() {
        _ = write!(text, " It ties with {}.", counted(count as u64, "other"));
    }
    let on_the_edge = ties().filter(|row| row.reached == Verdict::Undecided).count();
    if best.reached == Verdict::Holds && on_the_edge > 0 {
        _ = write!(
            text,
            "\nOn the edge of the goal: {on_the_edge} of those. A finer --precision may settle it."
        );
    }
    text
}
