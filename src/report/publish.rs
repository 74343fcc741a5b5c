//! Writes a run's report: every file of every chosen format.

use std::cell::LazyCell;
use std::io;

use super::chart::{Figure, NARROW, Scene, WIDE};
use super::error::from_polars;
use super::folder::{RUN_FILE, Staging};
use super::formats::Format;
use super::frames::{self, Audience};
use super::long::{DISTRIBUTIONS, SUMMARY, TIMELINE};
use super::pages::{Page, Picture};
use super::sheet::TextTable;
use super::stat_blocks::{self, StatTable};
use super::table::{Room, Wide};
use super::words::Words;
use super::{
    Folder, Formats, ReportError, Written, csv, defaults, escape, policy, smart, workbook,
};
use crate::engine::in_parallel;
use crate::spec::layout::{Chart, TableSpec};
use crate::study::results::Results;
use crate::text::{Code, Named, Warning, text};

/// The cells whose policy is set out for people.
pub(super) const POLICIES: usize = 4;

impl Folder {
    pub fn write_run(
        &self,
        results: &Results,
        formats: Formats,
        run_json: &str,
    ) -> Result<Written, ReportError> {
        self.replace("run", Some(&results.title), |stage| {
            if formats.has(Format::Csv) {
                write_frames(stage, results)?;
            }
            write_tables(stage, results, formats)?;
            let pictures = write_charts(stage, results, formats)?;
            write_pages(stage, results, formats, &pictures)?;
            results.lists.iter().try_for_each(|lists| stage.write(smart::FILE, lists))?;
            stage.write(RUN_FILE, run_json)
        })
    }
}

fn write_frames(stage: &mut Staging, results: &Results) -> io::Result<()> {
    for long in [SUMMARY, DISTRIBUTIONS, TIMELINE] {
        csv::write_long(&mut stage.create(long.file)?, results, &long)?;
    }
    let claims = frames::claims_for(results, Audience::Spreadsheet).map_err(from_polars)?;
    stage.write("claims.csv", csv::text(&claims)?)?;
    if !results.best_play.is_empty() {
        stage.write("policy.csv", csv::text(&policy::long(results).map_err(from_polars)?)?)?;
    }
    Ok(())
}

pub(super) type File = (String, Vec<u8>);

fn write_tables(stage: &mut Staging, results: &Results, formats: Formats) -> io::Result<()> {
    let own = [Format::Csv, Format::Xlsx, Format::Md, Format::Bbcode, Format::Txt];
    if !own.into_iter().any(|format| formats.has(format)) {
        return Ok(());
    }
    let mut tables = defaults::tables(results);
    tables.extend(defaults::best_play_table(results));
    let mut files = in_parallel(tables.len(), |at| table_files(results, &tables[at], formats))?;
    files.extend(stat_table(results).map(|own| stat_files(&own, formats)).transpose()?);
    let lists =
        [smart::sheets(results, smart::Room::FILE), smart::best_play_sheets(results)].concat();
    files.push(texts("policy", &[lists, policy::sheets(results, POLICIES)].concat(), formats));
    files.into_iter().flatten().try_for_each(|(name, bytes)| stage.write(&name, bytes))
}

pub(super) fn table_files(
    results: &Results,
    table: &TableSpec,
    formats: Formats,
) -> io::Result<Vec<File>> {
    let (wide, name) = (Wide::new(results, table, Room::FILE)?, &table.view.name);
    let mut files = texts(name, &[wide.sheet().grouped()], formats);
    if formats.has(Format::Csv) {
        files.insert(0, (table_file(name, Format::Csv), wide.csv()?));
    }
    if formats.has(Format::Xlsx) {
        files.push((table_file(name, Format::Xlsx), wide.xlsx()?));
    }
    Ok(files)
}

pub(super) fn stat_table(results: &Results) -> Option<StatTable> {
    stat_blocks::table(&results.stat_blocks, &results.axes, Words::of(results))
}

pub(super) fn stat_files(
    StatTable { sheet, numbers }: &StatTable,
    formats: Formats,
) -> io::Result<Vec<File>> {
    let mut files = texts(&sheet.name, std::slice::from_ref(sheet), formats);
    if formats.has(Format::Csv) {
        let column = |at: usize| {
            let cells = sheet.rows.iter().zip(&numbers[1..]).map(|(row, numbers)| {
                numbers[at].as_ref().map_or_else(|| row[at].clone(), |own| own.value.to_string())
            });
            frames::texts(&at.to_string(), cells, Audience::Spreadsheet)
        };
        let frame = frames::frame((0..sheet.header.len()).map(column).collect());
        let bytes = csv::with_header(
            sheet.header.iter().map(String::as_str),
            &frame.map_err(from_polars)?,
        )?;
        files.push((table_file(&sheet.name, Format::Csv), bytes));
    }
    if formats.has(Format::Xlsx) {
        files.push((table_file(&sheet.name, Format::Xlsx), workbook::write(sheet, numbers)?));
    }
    Ok(files)
}

fn table_file(name: &str, format: Format) -> String {
    format!("tables/{}.{}", escape::file_stem(name), format.name())
}

/// One file of `sheets` for each of the chosen formats that is text.
fn texts(name: &str, sheets: &[TextTable], formats: Formats) -> Vec<File> {
    let layouts = [
        (Format::Md, TextTable::markdown as fn(&TextTable) -> String),
        (Format::Bbcode, TextTable::bbcode),
        (Format::Txt, TextTable::text),
    ];
    let wanted = layouts.iter().filter(|(format, _)| formats.has(*format) && !sheets.is_empty());
    let file = |(format, layout): &(Format, fn(&TextTable) -> String)| {
        (table_file(name, *format), sheets.iter().map(layout).collect::<Vec<_>>().join("\n").into())
    };
    wanted.map(file).collect()
}

fn write_charts(
    stage: &mut Staging,
    results: &Results,
    formats: Formats,
) -> io::Result<Vec<Picture>> {
    if ![Format::Png, Format::Svg, Format::Html].into_iter().any(|format| formats.has(format)) {
        return Ok(Vec::new());
    }
    let own = defaults::charts(results).into_iter().map(|chart| (chart, false));
    let charts: Vec<_> =
        own.chain(defaults::best_play_chart(results).map(|chart| (chart, true))).collect();
    let draw = |(chart, is_best_play): &(Chart, bool)| -> io::Result<_> {
        let figure = Figure::new(results, chart);
        let images = Images::new(&chart.view.name, || figure.scene(WIDE), formats)?;
        let mut picture = Picture {
            title: figure.caption.title.clone(),
            file: images.first(),
            is_best_play: *is_best_play,
            ..Picture::default()
        };
        if formats.has(Format::Html) {
            let narrow = figure.for_phones();
            picture.scrolls = (narrow.width > NARROW).then_some(narrow.width);
            picture.inline = [figure.scene(WIDE).svg()?, narrow.svg()?];
        }
        Ok((picture, images))
    };
    let mut pictures = Vec::new();
    for (picture, images) in in_parallel(charts.len(), |at| draw(&charts[at]))? {
        images.write(stage)?;
        pictures.push(picture);
    }
    Ok(pictures)
}

/// A chart's files in the chosen formats. With neither, it isn't even laid out.
pub(super) struct Images {
    pub files: Vec<File>,
    warning: Option<Warning>,
}

impl Images {
    pub fn new(name: &str, scene: impl FnOnce() -> Scene, formats: Formats) -> io::Result<Self> {
        let (scene, name) = (LazyCell::new(scene), escape::file_stem(name));
        let (mut files, mut warning) = (Vec::new(), None);
        if formats.has(Format::Png) {
            files.push((format!("{name}.png"), scene.png()?));
            let missing = scene.missing_letters();
            warning = (!missing.is_empty()).then(|| {
                let cause = text!(
                    "{name}.png shows boxes for `{missing}`, which its font lacks",
                    name,
                    missing
                );
                let remedy = text!("use its SVG or the HTML page, which take the reader's fonts");
                Code::Doubtful.because(cause).help(remedy).warning()
            });
        }
        if formats.has(Format::Svg) {
            files.push((format!("{name}.svg"), scene.svg()?.into_bytes()));
        }
        Ok(Self { files, warning })
    }

    /// The name of the file that a Markdown page shows.
    pub fn first(&self) -> Option<String> {
        self.files.first().map(|(name, _)| name.clone())
    }

    pub fn write(self, stage: &mut Staging) -> io::Result<()> {
        stage.warnings.extend(self.warning);
        self.files.into_iter().try_for_each(|(name, bytes)| stage.write(&name, bytes))
    }
}

fn write_pages(
    stage: &mut Staging,
    results: &Results,
    formats: Formats,
    pictures: &[Picture],
) -> io::Result<()> {
    if !formats.has(Format::Html) && !formats.has(Format::Md) {
        return Ok(());
    }
    let sheet = |table: &TableSpec| Ok(Wide::new(results, table, Room::PAGE)?.sheet().grouped());
    let tables = defaults::tables(results).iter().map(sheet).collect::<io::Result<_>>()?;
    let mut best_play =
        Vec::from_iter(defaults::best_play_table(results).as_ref().map(sheet).transpose()?);
    best_play.extend(smart::best_play_sheets(results));
    best_play.extend(policy::sheets(results, POLICIES));
    let stat_blocks = stat_table(results).map(|own| own.sheet);
    let page = Page { results, pictures, stat_blocks, tables, best_play };
    if formats.has(Format::Html) {
        stage.write("report.html", page.html()?)?;
    }
    if formats.has(Format::Md) {
        stage.write("report.md", page.markdown()?)?;
    }
    Ok(())
}
