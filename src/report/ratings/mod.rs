//! What `rate` prints, and the files that it adds to a spec's folder.

mod data;
mod sheets;
mod summary;

use std::io;

use minijinja::{Value, context};

use super::chart::{NARROW, Scatter, WIDE};
use super::formats::Format;
use super::pages::{self, Picture};
use super::publish::{Images, stat_files};
use super::sheet::TextTable;
use super::stat_blocks::{self, StatTable};
use super::words::Words;
use super::{Folder, Formats, ReportError, Written, assumptions, escape, setup};
use crate::spec::layout::Bands;
use crate::spec::{Bestiary, Experiment};
use crate::study::rate::{Fight, Mix, Ratings};
use crate::text::text;

const NAME: &str = "ratings";
/// More cells than this could not be told apart in a chart.
const MOST_SERIES: usize = 8;

/// Ratings, with the spec whose words they are told in.
pub struct Appendix<'a> {
    experiment: &'a Experiment,
    ratings: &'a Ratings,
    words: Words<'a>,
    bands: Bands,
    setup: String,
}

impl<'a> Appendix<'a> {
    pub fn new(experiment: &'a Experiment, bestiary: &Bestiary, ratings: &'a Ratings) -> Self {
        let head = &experiment.head;
        Self {
            experiment,
            ratings,
            words: Words::new(head.heading.language, experiment.kind).with(&head.layout.labels),
            bands: head.layout.bands.clone().unwrap_or_default(),
            setup: setup::of_experiment(experiment, &[bestiary.side.into(), "trials".into()]),
        }
    }

    pub fn terminal(&self) -> String {
        let bare = |table: StatTable| {
            TextTable { about: String::new(), note: String::new(), ..table.sheet }.terminal()
        };
        let mut parts = vec![setup::lines(self.experiment.title(), &self.setup)];
        parts.extend([self.points(), self.budgets()].map(bare));
        parts.extend(self.suggestions().map(bare));
        parts.extend(self.findings().iter().map(|text| super::sheet::wrapped(text)));
        parts.extend(self.misjudged().map(bare));
        parts.join("\n")
    }

    fn name(&self, monster: usize) -> String {
        self.words.name(&self.ratings.monsters[monster])
    }

    /// Such as `2 × rat + troll`.
    fn mix(&self, mix: &Mix) -> String {
        let kind = |(monster, count)| match count {
            1 => self.name(monster),
            _ => format!("{count}\u{a0}×\u{a0}{}", self.name(monster)),
        };
        mix.kinds().map(kind).collect::<Vec<_>>().join(" + ")
    }

    fn chance_title(&self) -> String {
        self.words.measure(&self.ratings.objective, true)
    }

    pub(super) fn scatter(&self) -> Scatter<'a> {
        let (words, Ratings { scale, checks, .. }) = (self.words, self.ratings);
        let Experiment { axes, .. } = self.experiment;
        let cells = Some(self.experiment.cells()).filter(|&own| own <= MOST_SERIES).unwrap_or(1);
        let series = |cell: usize| {
            let own = checks.iter().filter(|own| cells == 1 || own.cell == cell);
            let spot = |own: &Fight| (scale.chance(own.cell, &own.mix), own.chance());
            (words.cell(axes, cell), own.map(spot).collect())
        };
        let chance = self.chance_title();
        Scatter {
            words,
            title: words.say(&text!("How well the points foretell a fight")),
            subtitle: escape::plain(self.experiment.title()),
            x: words.say(&text!("{chance}, by the points", chance)),
            y: words.say(&text!("{chance}, as played", chance)),
            note: words.say(&text!("Each mark is one fight of the check. Above the diagonal, it is easier than its points say. The shaded strip is 10 percentage points either way.")),
            setup: self.setup.clone(),
            series: (0..cells).map(series).collect(),
        }
    }

    fn stat_blocks(&self) -> Option<StatTable> {
        let blocks = crate::study::stat_blocks::of(self.experiment);
        let mut table = stat_blocks::table(&blocks, &self.experiment.axes, self.words)?;
        table.sheet.name = format!("{NAME}-{}", table.sheet.name);
        Some(table)
    }

    fn page(&self, picture: &Picture, table: &dyn Fn(&TextTable) -> Value) -> Value {
        let (experiment, words) = (self.experiment, self.words);
        let is_appendix = experiment.head.layout.is_appendix;
        let untitled = |own: StatTable| table(&TextTable { title: String::new(), ..own.sheet });
        let section =
            |own: StatTable| context! { title => own.sheet.title.clone(), table => untitled(own) };
        let tables =
            [self.stat_blocks(), Some(self.points()), Some(self.budgets()), self.suggestions()];
        let assumptions = assumptions::sheets(&experiment.assumptions, words, is_appendix);
        let seed = experiment.cell(0).plan.seed;
        context! {
            sections => tables.into_iter().flatten().map(section).collect::<Value>(),
            description => pages::paragraphs(&experiment.head.heading.description),
            title => escape::plain(experiment.title()),
            setup => &self.setup,
            check => words.say(&text!("How far to trust the points")),
            findings => self.findings(),
            chart => pages::picture(picture),
            misjudged => self.misjudged().map(|own| table(&own.sheet)),
            assumptions => assumptions.iter().map(table).collect::<Value>(),
            warnings => pages::warnings(&self.ratings.warnings, words.language()),
            words => pages::headings(experiment.head.heading.language),
            ..pages::closing(words, "rate", &experiment.resolved, seed, is_appendix)
        }
    }

    fn write_page(&self, stage: &mut super::folder::Staging, formats: Formats) -> io::Result<()> {
        let scatter = self.scatter();
        let images = Images::new(NAME, || scatter.scene(WIDE), formats)?;
        let mut picture =
            Picture { title: scatter.title.clone(), file: images.first(), ..Picture::default() };
        images.write(stage)?;
        if formats.has(Format::Html) {
            picture.inline = [scatter.scene(WIDE).svg()?, scatter.scene(NARROW).svg()?];
            let page = pages::render("ratings.html", self.page(&picture, &TextTable::value))?;
            stage.write("ratings.html", page)?;
        }
        if formats.has(Format::Md) {
            let context = self.page(&picture, &|sheet| sheet.markdown().into());
            stage.write("ratings.md", pages::render("ratings.md", context)?)?;
        }
        Ok(())
    }
}

impl Folder {
    pub fn write_ratings(
        &self,
        appendix: &Appendix,
        formats: Formats,
    ) -> Result<Written, ReportError> {
        self.replace("rate", Some(appendix.experiment.title()), |stage| {
            data::write(stage, appendix.experiment, appendix.ratings)?;
            let own = [Some(appendix.points()), Some(appendix.budgets()), appendix.suggestions()];
            for mut table in own.into_iter().chain([appendix.stat_blocks()]).flatten() {
                table.sheet.setup.clone_from(&appendix.setup);
                for (name, bytes) in stat_files(&table, formats)? {
                    stage.write(&name, bytes)?;
                }
            }
            appendix.write_page(stage, formats)
        })
    }
}
