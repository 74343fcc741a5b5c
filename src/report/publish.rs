//! Writes a run's report: every file of every chosen format.

use std::cell::LazyCell;
use std::io;

use super::chart::{Figure, NARROW, Scene, WIDE};
use super::error::from_polars;
use super::folder::{RUN_FILE, Staging};
use super::formats::Format;
use super::frames::{self, Audience, Batch};
use super::pages::{Page, Picture};
use super::table::{Room, Wide};
use super::{Folder, Formats, ReportError, Written, csv, defaults, policy};
use crate::engine::in_parallel;
use crate::spec::layout::{Chart, TableSpec};
use crate::study::results::Results;

/// The cells whose policy is set out for people.
const POLICIES: usize = 4;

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
            stage.write(RUN_FILE, run_json)
        })
    }
}

fn write_frames(stage: &mut Staging, results: &Results) -> io::Result<()> {
    let long: [(&str, Batch); 3] = [
        ("summary.csv", frames::summary_batch),
        ("distributions.csv", frames::distributions_batch),
        ("timeline.csv", frames::timeline_batch),
    ];
    for (name, batch) in long {
        csv::write_long(&mut stage.create(name)?, results, batch)?;
    }
    let claims = frames::claims_for(results, Audience::Spreadsheet).map_err(from_polars)?;
    stage.write("claims.csv", csv::text(&claims)?)?;
    if !results.best_play.is_empty() {
        stage.write("policy.csv", csv::text(&policy::long(results).map_err(from_polars)?)?)?;
    }
    Ok(())
}

fn write_tables(stage: &mut Staging, results: &Results, formats: Formats) -> io::Result<()> {
    if ![Format::Csv, Format::Md, Format::Bbcode].into_iter().any(|format| formats.has(format)) {
        return Ok(());
    }
    let mut files = Vec::new();
    for table in defaults::tables(results).into_iter().chain(defaults::best_play_table(results)) {
        let wide = Wide::new(results, &table, Room::FILE)?;
        if formats.has(Format::Csv) {
            stage.write(&format!("tables/{}.csv", table.view.name), wide.csv()?)?;
        }
        files.push((table.view.name.clone(), vec![wide.sheet().grouped()]));
    }
    files.push(("policy".to_owned(), policy::sheets(results, POLICIES)));
    for (name, sheets) in files.into_iter().filter(|(_, sheets)| !sheets.is_empty()) {
        if formats.has(Format::Md) {
            let parts: Vec<String> = sheets.iter().map(|sheet| sheet.markdown()).collect();
            stage.write(&format!("tables/{name}.md"), parts.join("\n"))?;
        }
        if formats.has(Format::Bbcode) {
            let parts: Vec<String> = sheets.iter().map(|sheet| sheet.bbcode()).collect();
            stage.write(&format!("tables/{name}.bbcode"), parts.join("\n"))?;
        }
    }
    Ok(())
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
        let files = images(&chart.view.name, || figure.scene(WIDE), formats)?;
        let inline = |width| {
            if formats.has(Format::Html) { figure.scene(width).svg() } else { Ok(String::new()) }
        };
        let picture = Picture {
            title: figure.caption.title.clone(),
            file: files.first().map(|(name, _)| name.clone()),
            inline: [inline(WIDE)?, inline(NARROW)?],
            is_best_play: *is_best_play,
        };
        Ok((picture, files))
    };
    let mut pictures = Vec::new();
    for (picture, files) in in_parallel(charts.len(), |at| draw(&charts[at]))? {
        files.into_iter().try_for_each(|(name, bytes)| stage.write(&name, bytes))?;
        pictures.push(picture);
    }
    Ok(pictures)
}

/// A chart's files in the chosen formats. With neither, it isn't even laid out.
pub(super) fn images(
    name: &str,
    scene: impl FnOnce() -> Scene,
    formats: Formats,
) -> io::Result<Vec<(String, Vec<u8>)>> {
    let (scene, mut files) = (LazyCell::new(scene), Vec::new());
    if formats.has(Format::Png) {
        files.push((format!("{name}.png"), scene.png()?));
    }
    if formats.has(Format::Svg) {
        files.push((format!("{name}.svg"), scene.svg()?.into_bytes()));
    }
    Ok(files)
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
    best_play.extend(policy::sheets(results, POLICIES));
    let page = Page { results, pictures, tables, best_play };
    if formats.has(Format::Html) {
        stage.write("report.html", page.html()?)?;
    }
    if formats.has(Format::Md) {
        stage.write("report.md", page.markdown()?)?;
    }
    Ok(())
}
