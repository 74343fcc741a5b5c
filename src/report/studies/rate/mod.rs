//! The document of `rate`.

mod data;
mod findings;
mod published;
mod tables;

use itertools::Itertools;

use crate::report::chart::{Caption, Scatter};
use crate::report::document::{Picture, Placing, Report, RunIn};
use crate::report::table::{ReportTable, TableSet};
use crate::report::words::{Words, bracketed};
use crate::report::{escape, setup};
use crate::spec::layout::{Bands, STAT_BLOCKS};
use crate::spec::{Bestiary, Experiment};
use crate::study::rate::{Mix, RatedFight, Ratings};
use crate::study::stat_blocks::StatBlock;
use crate::text::text;

const NAME: &str = "ratings";
/// More cells than this could not be told apart in a chart.
const MOST_SERIES: usize = 8;

/// Ratings, with the spec whose words they are told in.
struct Appendix<'a> {
    experiment: &'a Experiment,
    ratings: &'a Ratings,
    words: Words<'a>,
    bands: Bands,
}

pub fn rate(experiment: &Experiment, bestiary: &Bestiary, ratings: &Ratings) -> Report {
    let words = Words::labelled(experiment);
    let bands = experiment.head.layout.bands.clone().unwrap_or_default();
    let appendix = Appendix { experiment, ratings, words, bands };
    let setup = setup::of_experiment(experiment, &[bestiary.side.into(), "trials".into()]);
    let filed =
        |name: &str, table: ReportTable| TableSet::one(&format!("{NAME}-{name}"), &setup, table);

    let mut report = Report::on(experiment, NAME, setup.clone());
    report.warn(&ratings.warnings);
    report.section(text!("Points"));
    report.add(Placing::Lead, filed("points", appendix.points()));
    report.section(text!("Budgets"));
    report.add(Placing::Lead, filed("budgets", appendix.budgets()));
    report.section(text!("Fights to use"));
    report
        .add_all(Placing::Lead, appendix.suggestions(bestiary).map(|table| filed("fights", table)));
    report.add_all(Placing::Lead, appendix.lacking().iter().map(|reason| words.say(reason)));
    report.section(text!("How far to trust the points"));
    report.add_all(Placing::Lead, appendix.findings().iter().map(|finding| words.say(finding)));
    let scatter = appendix.scatter(&setup);
    report.add(Placing::Lead, Picture::new(NAME, || scatter));
    report.add_all(Placing::Lead, appendix.misjudged().map(|table| filed("misjudged", table)));
    if let Some(prices) = &ratings.prices {
        report.section(text!("The book's points"));
        report.add_all(Placing::Lead, appendix.price_findings(prices));
        report.add(Placing::Lead, filed("published", appendix.prices(prices)));
        report.add(Placing::Detail, filed("published-budgets", appendix.published_budgets(prices)));
    }
    let points = |block: &StatBlock| {
        let names = ratings.monsters.iter();
        let monster = experiment.syntax().spelling.find(&block.member.name, names)?;
        let text = appendix.points_of(monster).text.words;
        Some(RunIn { name: words.say(&text!("Points")), text })
    };
    report.characters(experiment, [&format!("{NAME}-{STAT_BLOCKS}"), &setup], &points);
    report.close(experiment, Some("rate"));
    report.attach_record(experiment);
    appendix.attach_data(&mut report);
    report
}

/// Such as `2 × rat + troll`.
pub(super) fn mix_in_words(mix: &Mix, monsters: &[String], words: Words) -> String {
    let kind = |(monster, count): (usize, usize)| match count {
        1 => words.name(&monsters[monster]),
        _ => format!("{count}\u{a0}×\u{a0}{}", words.name(&monsters[monster])),
    };
    mix.kinds().map(kind).join(" + ")
}

impl Appendix<'_> {
    fn name(&self, monster: usize) -> String {
        self.words.name(&self.ratings.monsters[monster])
    }

    fn mix(&self, mix: &Mix) -> String {
        mix_in_words(mix, &self.ratings.monsters, self.words)
    }

    /// With its cell in brackets, unless there is only one.
    fn placed(&self, text: String, cell: Option<usize>) -> String {
        let place = cell.map(|cell| self.words.cell(&self.experiment.axes, cell));
        bracketed(text, &place.unwrap_or_default())
    }

    fn chance_title(&self) -> String {
        self.words.measure(&self.ratings.objective, true)
    }

    fn scatter(&self, setup: &str) -> Scatter {
        let (words, Ratings { scale, checks, .. }) = (self.words, self.ratings);
        let cells = Some(self.experiment.cells()).filter(|&all| all <= MOST_SERIES).unwrap_or(1);
        let series = |cell: usize| {
            let fights = checks.iter().filter(|fight| cells == 1 || fight.cell == cell);
            let spot = |fight: &RatedFight| (scale.chance(fight.cell, &fight.mix), fight.chance());
            (words.cell(&self.experiment.axes, cell), fights.map(spot).collect())
        };
        let chance = self.chance_title();
        Scatter {
            words: words.unlabelled(),
            caption: Caption {
                title: words.say(&text!("How well the points foretell a fight")),
                subtitle: escape::plain(self.experiment.title()),
                note: words.say(&text!(
                    "Each mark is one fight of the check. Above the diagonal, it is easier than its points say. The shaded strip is 10 percentage points either way."
                )),
                setup: setup.to_owned(),
            },
            x: words.say(&text!("{chance}, by the points", chance)),
            y: words.say(&text!("{chance}, as played", chance)),
            series: (0..cells).map(series).collect(),
        }
    }
}
