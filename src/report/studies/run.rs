//! The document of a run.

use std::io::Write;
use std::sync::Arc;

use crate::report::chart::Figure;
use crate::report::data::{self, Dataset};
use crate::report::document::{Attachment, Content, Picture, Placing, Report};
use crate::report::formats::Format;
use crate::report::offer::SpecOffer;
use crate::report::table::{ReportTable, TableRoom, TableSet};
use crate::report::words::Words;
use crate::report::{assumptions, defaults, escape, pivot, policy, setup, smart, verdicts};
use crate::spec::Experiment;
use crate::spec::layout::{Chart, ChartType, STAT_BLOCKS, TableSpec};
use crate::stats::Outcome;
use crate::study::limit;
use crate::study::results::RunResults;
use crate::study::run::readings;
use crate::text::text;

/// The tables of smart and best play share their files.
const POLICY: &str = "policy";

pub fn run(experiment: &Experiment, results: &Arc<RunResults>) -> Report {
    let mut report = Report::on(experiment, "report", setup::of_run(results));
    report.add_all(Placing::Lead, readings(experiment).iter().map(|line| escape::plain(line)));
    report.section(text!("Verdicts"));
    report.add_all(Placing::Everywhere, verdicts::claims(results).into_iter().map(Content::Claim));
    report.warn(&results.warnings);

    let placing = |place| if place == 0 { Placing::Lead } else { Placing::Detail };
    report.section(text!("Charts"));
    for (place, chart) in defaults::charts(results).into_iter().enumerate() {
        report.add(placing(place), picture(results, chart));
    }
    report.section(text!("Tables"));
    for (place, table) in defaults::tables(results).into_iter().enumerate() {
        report.add(placing(place), pivoted(results, table));
    }
    // The usual tables have it among the results.
    if !results.layout.tables.is_empty() {
        add_unfinished(&mut report, results);
    }
    add_smart_play(&mut report, experiment, results);
    add_best_play(&mut report, results);

    if results.kind.highlights.lists_assumptions {
        let listing = assumptions::listing(&experiment.assumptions, Words::of(results));
        report.add(Placing::Terminal, Content::ItemList(listing));
    }
    report.characters(experiment, [STAT_BLOCKS, ""], &|_| None);
    report.close(experiment, Some("run"));
    attach_data(&mut report, results);
    report.attach_record(experiment);
    report
}

/// Only what the search for smart tactics found.
pub fn smart_play(experiment: &Experiment, results: &Arc<RunResults>) -> Report {
    let mut report = Report::on(experiment, "report", setup::of_run(results));
    add_unfinished(&mut report, results);
    add_smart_play(&mut report, experiment, results);
    report
}

/// The largest share of any cell, if that is enough to matter.
fn add_unfinished(report: &mut Report, results: &RunResults) {
    let shares = || results.cells.iter().map(Outcome::unfinished);
    let share = limit::largest(shares().flatten()).filter(|share| share.value() > limit::TOLERATED);
    let words = Words::of(results);
    report.unfinished(Placing::Everywhere, words, share, &|figure| {
        let cell = shares().position(|of_cell| of_cell == share).unwrap_or(0);
        match words.cell(&results.axes, cell) {
            place if place.is_empty() => text!("Trials left unfinished: {share}.", share = figure),
            place => {
                text!("Trials left unfinished, at most: {share} ({place}).", share = figure, place)
            }
        }
    });
}

fn add_smart_play(report: &mut Report, experiment: &Experiment, results: &Arc<RunResults>) {
    report.section(text!("Smart play"));
    report.add_all(Placing::Everywhere, smart::findings(results));
    if smart::is_anyone_smart(results) {
        report.add(Placing::Everywhere, tables(POLICY, results, smart::tables));
    }
    if let ([(cell, found)], 1) = (&results.smart_play[..], results.cells.len()) {
        let offer = SpecOffer::of(experiment, *cell, &found.changes);
        report.add(Placing::Everywhere, Content::Offer(offer));
    }
}

fn add_best_play(report: &mut Report, results: &Arc<RunResults>) {
    let Some(view) = defaults::best_play(results) else { return };
    report.section(text!("Best play"));
    let bars = Chart { view: view.clone(), form: Some(ChartType::Bar), ..Chart::default() };
    report.add(Placing::Detail, picture(results, bars));
    report.add(Placing::Everywhere, pivoted(results, defaults::table(view)));
    let advice = |results: &RunResults, room| {
        [smart::best_play_lists(results, room), policy::tables(results, room)].concat()
    };
    if results.best_play.iter().any(|(_, best)| !best.advice.is_empty()) {
        report.add(Placing::Everywhere, tables(POLICY, results, advice));
    }
}

fn attach_data(report: &mut Report, results: &Arc<RunResults>) {
    let mut attach = |name, dataset: fn(&RunResults) -> Dataset| {
        let results = results.clone();
        let write = Box::new(move |out: &mut dyn Write| dataset(&results).write_csv(out));
        report.attachments.push(Attachment { name, format: Some(Format::Csv), write });
    };
    attach("summary.csv", data::summary);
    attach("distributions.csv", data::distributions);
    attach("timeline.csv", data::timeline);
    attach("claims.csv", data::claims);
    if !results.best_play.is_empty() {
        attach("policy.csv", policy::dataset);
    }
    if let Some(lists) = &results.lists {
        report.attach(smart::FILE, lists.clone().into());
    }
}

fn tables(
    name: &str,
    results: &Arc<RunResults>,
    make: impl Fn(&RunResults, TableRoom) -> Vec<ReportTable> + Send + Sync + 'static,
) -> TableSet {
    let results = results.clone();
    TableSet::new(name, move |room| make(&results, room))
}

fn pivoted(results: &Arc<RunResults>, table: TableSpec) -> TableSet {
    let name = table.view.name.clone();
    tables(&name, results, move |results, room| vec![pivot::table(results, &table, room)])
}

fn picture(results: &Arc<RunResults>, chart: Chart) -> Picture {
    let (name, results) = (chart.view.name.clone(), results.clone());
    Picture::new(&name, move || Figure::new(&results, &chart))
}
