//! The document of `tune`.

use crate::report::data::{self, Dataset, Datum, DatumKind};
use crate::report::digits::Estimate;
use crate::report::document::{Content, Hint, Reach, Report};
use crate::report::offer::Offer;
use crate::report::setup;
use crate::report::table::{ReportTable, TableCell, TableSet};
use crate::report::words::{Words, sentences};
use crate::study::results::Verdict;
use crate::study::tune::{Extreme, Goal, Rank, Row, Search, Tuned};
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
    report.add(Reach::Everywhere, words.say(&goal));
    report.warn(search.doubts.iter().chain(&search.warnings(cells)));
    for (cell, tuned) in cells.iter().enumerate() {
        let reach = if cell < MOST_CELLS { Reach::Everywhere } else { Reach::Terminal };
        report.cell_heading(reach, experiment, cell);
        report.add_all(reach, conclusions(&search.goal, &tuned.rows, words));
        report.add(reach, TableSet::one(NAME, &setup, shortlist(search, cell, tuned, words)));
        report.add(reach, Content::Code(tuned.preset.say(words.language())));
    }
    if let more @ 1.. = cells.len().saturating_sub(MOST_CELLS) {
        let more = Text::count(more as u64);
        let note = text!("tune.csv has {more} more {more|cell|cells}.", more);
        report.add(Reach::Detail, Content::Aside(words.say(&note)));
    }
    report.add(Reach::Everywhere, Content::Aside(effort(cells, words)));
    report.close(experiment, experiment.cell(0).plan.seed, None);
    report.attach("tune.csv", dataset(search, cells).csv());
    report
}

fn rank_name(rank: Rank) -> Text {
    match rank {
        Rank::Best => text!("best"),
        Rank::Tied => text!("tied"),
        Rank::Worse => text!("worse"),
    }
}

/// A row for each setting.
fn dataset<'a>(search: &'a Search, cells: &'a [Tuned]) -> Dataset<'a> {
    let paths: Vec<_> = search.paths.iter().map(String::as_str).collect();
    let columns: [(_, &[_]); _] = [
        (DatumKind::Text, &paths),
        (DatumKind::Number, &["value", "low", "high"]),
        (DatumKind::Text, &["verdict"]),
    ];
    Dataset::new(&search.experiment.axes, &columns, cells, |cell, tuned: &Tuned, take| {
        for row in &tuned.rows {
            let verdict = rank_name(row.rank).english();
            let mut data: Vec<_> = row.labels.iter().map(|label| Datum::Text(label)).collect();
            data.extend(data::ends(row.metrics[0].evidence.interval()));
            data.push(Datum::Text(&verdict));
            take(cell, &data);
        }
    })
}

fn shortlist(search: &Search, cell: usize, tuned: &Tuned, words: Words) -> ReportTable {
    let paths = search.paths.iter().map(|path| TableCell::text(words.keyed_path(path)));
    let metrics = tuned.rows[0].metrics.iter().map(|metric| words.keyed_metric(&metric.name));
    let mut header: Vec<_> = paths.chain(metrics.map(TableCell::text)).collect();
    header.push(TableCell::text(words.column_title(&text!("verdict"))));
    let setting = |label: &String| {
        let number = label.parse().ok().filter(|number: &f64| number.is_finite());
        let worded = match number {
            Some(_) => words.number(label),
            None => label.split('+').map(|name| words.name(name)).collect::<Vec<_>>().join("+"),
        };
        TableCell::number(words.keyed(label, worded), number)
    };
    let line = |row: &Row| {
        let measured = row.metrics.iter().map(|metric| {
            TableCell::measured(words, Estimate::new(metric.evidence.interval(), metric.is_chance))
        });
        let verdict = TableCell::text(words.say(&rank_name(row.rank)));
        row.labels.iter().map(setting).chain(measured).chain([verdict]).collect()
    };
    let (experiment, shortlist) = (search.experiment, tuned.shortlist.iter());
    ReportTable {
        title: words.say(&text!("The nearest settings")),
        about: words.cell(&experiment.axes, cell),
        header,
        labels: search.paths.len(),
        rows: shortlist.clone().map(|(at, _)| line(&tuned.rows[*at])).collect(),
        margins: if tuned.solved < tuned.rows.len() { words.margins() } else { String::new() },
        offers: shortlist.map(|(_, changes)| Offer::of(experiment, cell, changes)).collect(),
        ..ReportTable::default()
    }
}

fn conclusions(goal: &Goal, rows: &[Row], words: Words) -> Vec<Content> {
    let ties = || rows.iter().filter(|row| row.rank == Rank::Tied);
    let others = ties().count() as u64;
    let tied = text!("It ties with {others} {others|other|others}.", others = Text::count(others));
    let said = words.prose(|words| {
        let (verdict, _) = verdict(goal, &rows[0], words);
        sentences(
            [Some(&verdict), (others > 0).then_some(&tied)]
                .iter()
                .flatten()
                .map(|text| words.say(text)),
        )
    });
    let mut conclusions = vec![Content::Paragraph(said, verdict(goal, &rows[0], words).1)];
    let count = ties().filter(|row| row.reached == Verdict::Undecided).count();
    if rows[0].reached == Verdict::Holds && count > 0 {
        let on_the_edge = words.say(&text!("On the edge of the goal: {count} of those.", count));
        conclusions.push(Content::Paragraph(on_the_edge.into(), Some(Hint::Precision)));
    }
    conclusions
}

/// What the `best` setting comes to.
fn verdict(goal: &Goal, best: &Row, words: Words) -> (Text, Option<Hint>) {
    let quoted = |Extreme { metric, .. }: &Extreme| {
        words.or_key(&format!("`{metric}`"), || {
            words.say(&text!("“{name}”", name = words.metric(metric)))
        })
    };
    let is_unproved =
        best.metrics[0].evidence.interval().reach() > 0.0 || best.reached == Verdict::Fails;
    if let Some(extreme) = goal.certainty(&best.metrics).filter(|_| is_unproved) {
        let metric = quoted(&extreme);
        let (verdict, word) = match extreme.is_highest {
            true => (
                text!(
                    "The best setting has the highest {metric}, but none is shown to make it certain.",
                    metric
                ),
                "max",
            ),
            false => (
                text!(
                    "The best setting has the lowest {metric}, but none is shown to make it impossible.",
                    metric
                ),
                "min",
            ),
        };
        return (verdict, Some(Hint::Goal { goal: format!("{word} {}", extreme.metric) }));
    }
    let verdict = match (best.reached, goal.extreme()) {
        (Verdict::Holds, Some(extreme)) => {
            match (quoted(extreme), extreme.is_highest, goal.metrics.len()) {
                (metric, true, 1) => text!("The best setting has the highest {metric}.", metric),
                (metric, false, 1) => text!("The best setting has the lowest {metric}.", metric),
                (metric, true, _) => text!(
                    "The best setting has the highest {metric} that the rest of the goal allows.",
                    metric
                ),
                (metric, false, _) => text!(
                    "The best setting has the lowest {metric} that the rest of the goal allows.",
                    metric
                ),
            }
        }
        (Verdict::Holds, None) => text!("The best setting reaches the goal."),
        (Verdict::Fails, _) => text!("No setting reaches the goal. The best is the nearest."),
        (Verdict::Undecided, _) => text!("The best setting is on the edge of the goal."),
    };
    (verdict, (best.reached == Verdict::Undecided).then_some(Hint::Precision))
}

fn effort(cells: &[Tuned], words: Words) -> String {
    let total = |count: fn(&Tuned) -> u64| cells.iter().map(count).sum::<u64>();
    let solved = total(|tuned| tuned.solved as u64);
    let sampled = total(|tuned| tuned.rows.len() as u64) - solved;
    let said = [
        (
            solved,
            text!(
                "Solved {settings} {settings|setting|settings} exactly.",
                settings = Text::count(solved)
            ),
        ),
        (
            sampled,
            text!(
                "Played {trials} {trials|trial|trials} on {settings} {settings|setting|settings}.",
                trials = Text::count(total(|tuned| tuned.trials)),
                settings = Text::count(sampled)
            ),
        ),
    ];
    sentences(said.iter().filter(|(settings, _)| *settings > 0).map(|(_, text)| words.say(text)))
}
