//! The document of `tune`.

use crate::report::data::{self, Datum};
use crate::report::digits::Estimate;
use crate::report::document::{Content, Hint, Placing, Report};
use crate::report::offer::SpecOffer;
use crate::report::render::csv;
use crate::report::setup;
use crate::report::table::{ReportTable, TableCell, TableSet};
use crate::report::words::{Words, sentences};
use crate::spec::{Override, write};
use crate::study::results::Verdict;
use crate::study::tune::{Extreme, Search, Standing, Tuned, TunedRow, TuningGoal};
use crate::text::{Text, text};

const NAME: &str = "tune";
/// The cells, from the first, that pages and tables set out.
const MOST_CELLS: usize = 100;

/// `goal` is as the user typed it.
pub fn tune(search: &Search, goal: &str, cells: &[Tuned]) -> Report {
    let (experiment, words) = (search.experiment, Words::labelled(search.experiment));
    let setup = setup::of_experiment(experiment, &search.paths);
    let mut report = Report::on(experiment, NAME, setup.clone());
    let precision = words.number(&search.precision.to_string());
    let goal = text!("Goal: {goal}, to a precision of {precision}", goal, precision);
    report.add(Placing::Everywhere, words.say(&goal));
    report.warn(search.doubts.iter().chain(&search.warnings(cells)));
    for (cell, tuned) in cells.iter().enumerate() {
        let placing = if cell < MOST_CELLS { Placing::Everywhere } else { Placing::Terminal };
        report.cell_heading(placing, experiment, cell);
        report.add_all(placing, conclusions(&search.goal, &tuned.rows, words));
        report.unfinished(placing, words, tuned.rows[0].unfinished, &|share| {
            text!("Trials left unfinished with the best setting: {share}.", share)
        });
        report.add(placing, TableSet::one(NAME, &setup, shortlist(search, cell, tuned, words)));
        report.add(placing, Content::Code(tuned.preset.say(words.language())));
    }
    if let more @ 1.. = cells.len().saturating_sub(MOST_CELLS) {
        let more = Text::count(more as u64);
        let note = text!("tune.csv has {more} more {more|cell|cells}.", more);
        report.add(Placing::Detail, Content::Aside(words.say(&note)));
    }
    report.add(Placing::Everywhere, Content::Aside(effort(cells, words)));
    report.close(experiment, None);
    report.attach("tune.csv", data_file(search, cells));
    report
}

fn rank_name(rank: Standing) -> Text {
    match rank {
        Standing::Best => text!("best"),
        Standing::Tied => text!("tied"),
        Standing::Worse => text!("worse"),
    }
}

/// A row for each setting.
fn data_file(search: &Search, cells: &[Tuned]) -> Vec<u8> {
    let paths = search.paths.iter().map(String::as_str);
    let columns: Vec<_> = paths.chain(["value", "low", "high", "verdict"]).collect();
    csv::data(&search.experiment.axes, &columns, |take| {
        for (cell, tuned) in cells.iter().enumerate() {
            for row in &tuned.rows {
                let verdict = rank_name(row.rank).english();
                let mut data: Vec<_> = row.labels.iter().map(|label| Datum::Text(label)).collect();
                data.extend(data::ends(row.metrics[0].evidence.interval()));
                data.push(Datum::Text(&verdict));
                take(cell, &data);
            }
        }
    })
}

fn shortlist(search: &Search, cell: usize, tuned: &Tuned, words: Words) -> ReportTable {
    let paths = search.paths.iter().map(|path| TableCell::text(words.keyed_path(path)));
    let metrics = tuned.rows[0].metrics.iter().map(|metric| words.keyed_metric(&metric.name));
    let mut header: Vec<_> = paths.chain(metrics.map(TableCell::text)).collect();
    header.push(TableCell::text(words.column_title(&text!("verdict"))));
    let setting = |label: &String, changes: &[Override]| {
        let change = changes.iter().find(|change| change.node.label() == *label);
        let number = change.and_then(|change| write::json(&change.node).as_f64());
        let worded = match number {
            Some(_) => words.number(label),
            None => words.names(label.split('+'), "+"),
        };
        TableCell::number(words.keyed(label, worded), number)
    };
    let line = |(at, changes): &(usize, Vec<Override>)| {
        let row = &tuned.rows[*at];
        let estimates = row.metrics.iter().map(Estimate::of);
        let measured = estimates.map(|estimate| TableCell::measured(words, estimate));
        let verdict = TableCell::text(words.say(&rank_name(row.rank)));
        let settings = row.labels.iter().map(|label| setting(label, changes));
        settings.chain(measured).chain([verdict]).collect()
    };
    let (experiment, shortlist) = (search.experiment, tuned.shortlist.iter());
    ReportTable {
        title: words.say(&text!("The nearest settings")),
        about: words.cell(&experiment.axes, cell),
        header,
        labels: search.paths.len(),
        rows: shortlist.clone().map(line).collect(),
        margins: if tuned.solved < tuned.rows.len() { words.margins() } else { String::new() },
        offers: shortlist.map(|(_, changes)| SpecOffer::of(experiment, cell, changes)).collect(),
        ..ReportTable::default()
    }
}

fn conclusions(goal: &TuningGoal, rows: &[TunedRow], words: Words) -> Vec<Content> {
    let (best, ties) = (&rows[0], || rows.iter().filter(|row| row.rank == Standing::Tied));
    let is_unproved =
        best.metrics[0].evidence.interval().reach() > 0.0 || best.reached == Verdict::Fails;
    let unproved = goal.certainty(&best.metrics).filter(|_| is_unproved);
    let hint = match &unproved {
        Some(Extreme { metric, is_highest }) => Some(Hint::Goal {
            goal: format!("{} {metric}", if *is_highest { "max" } else { "min" }),
        }),
        None => (best.reached == Verdict::Undecided).then_some(Hint::Precision),
    };
    let others = ties().count() as u64;
    let tied = text!("It ties with {others} {others|other|others}.", others = Text::count(others));
    let tied = words.say_if(others > 0, &tied);
    let said = words.prose(|words| {
        sentences([&words.say(&verdict(goal, best.reached, unproved.as_ref(), words)), &tied])
    });
    let mut conclusions = vec![Content::Paragraph(said, hint)];
    let count = ties().filter(|row| row.reached == Verdict::Undecided).count();
    if best.reached == Verdict::Holds && count > 0 {
        let on_the_edge = words.say(&text!("On the edge of the goal: {count} of those.", count));
        conclusions.push(Content::Paragraph(on_the_edge.into(), Some(Hint::Precision)));
    }
    conclusions
}

/// What the best setting comes to. `unproved` is a certainty that the goal asks for in vain.
fn verdict(goal: &TuningGoal, reached: Verdict, unproved: Option<&Extreme>, words: Words) -> Text {
    let extreme = unproved.or(goal.extreme().filter(|_| reached == Verdict::Holds));
    let Some(Extreme { metric, is_highest }) = extreme else {
        return match reached {
            Verdict::Holds => text!("The best setting reaches the goal."),
            Verdict::Fails => text!("No setting reaches the goal. The best is the nearest."),
            Verdict::Undecided => text!("The best setting is on the edge of the goal."),
        };
    };
    let metric = words.or_key(&format!("`{metric}`"), || words.quoted_metric(metric));
    match (unproved, is_highest, goal.metrics().len()) {
        (Some(_), true, _) => text!(
            "The best setting has the highest {metric}, but none is shown to make it certain.",
            metric
        ),
        (Some(_), false, _) => text!(
            "The best setting has the lowest {metric}, but none is shown to make it impossible.",
            metric
        ),
        (_, true, 1) => text!("The best setting has the highest {metric}.", metric),
        (_, false, 1) => text!("The best setting has the lowest {metric}.", metric),
        (_, true, _) => text!(
            "The best setting has the highest {metric} that the rest of the goal allows.",
            metric
        ),
        (_, false, _) => text!(
            "The best setting has the lowest {metric} that the rest of the goal allows.",
            metric
        ),
    }
}

fn effort(cells: &[Tuned], words: Words) -> String {
    let total = |count: fn(&Tuned) -> u64| cells.iter().map(count).sum::<u64>();
    let (all, solved) =
        (total(|tuned| tuned.rows.len() as u64), total(|tuned| tuned.solved as u64));
    let [exact, sampled, trials] =
        [solved, all - solved, total(|tuned| tuned.trials)].map(Text::count);
    let solving = text!("Solved {exact} {exact|setting|settings} exactly.", exact);
    let playing = text!(
        "Played {trials} {trials|trial|trials} on {sampled} {sampled|setting|settings}.",
        trials,
        sampled
    );
    sentences([words.say_if(solved > 0, &solving), words.say_if(solved < all, &playing)])
}
