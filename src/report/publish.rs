//! Writes a run's report: every file of every chosen format.

use std::io;

use super::error::from_polars;
use super::folder::{RUN_FILE, Stage};
use super::formats::Format;
use super::frames::{self, Batch, Reader};
use super::table::{Room, Wide};
use super::{Folder, Formats, ReportError, Written, csv, defaults, policy};
use crate::results::Results;

/// The cells whose policy is set out for people.
pub(super) const POLICIES: usize = 4;

impl Folder {
    pub fn write_run(
        &self,
        results: &Results,
        formats: Formats,
        run_json: &str,
        threads: usize,
    ) -> Result<Written, ReportError> {
        self.replace("run", Some(&results.title), |stage| {
            if formats.has(Format::Csv) {
                write_frames(stage, results, threads)?;
            }
            write_tables(stage, results, formats)?;
            stage.write(RUN_FILE, run_json)
        })
    }
}

fn write_frames(stage: &mut Stage, results: &Results, threads: usize) -> io::Result<()> {
    let long: [(&str, Batch); 3] = [
        ("summary.csv", frames::summary_batch),
        ("distributions.csv", frames::distributions_batch),
        ("timeline.csv", frames::timeline_batch),
    ];
    for (name, batch) in long {
        csv::write_long(&mut stage.create(name)?, results, batch, threads)?;
    }
    let claims = frames::claims_for(results, Reader::Spreadsheet).map_err(from_polars)?;
    stage.write("claims.csv", csv::text(&claims)?)?;
    if !results.best_play.is_empty() {
        stage.write("policy.csv", csv::text(&policy::long(results).map_err(from_polars)?)?)?;
    }
    Ok(())
}

fn write_tables(stage: &mut Stage, results: &Results, formats: Formats) -> io::Result<()> {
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
