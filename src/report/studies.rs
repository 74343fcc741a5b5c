//! The files that `tune` and `weigh` add to a spec's folder.

use super::chart::{WIDE, tornado};
use super::error::from_polars;
use super::frames::{Audience, axis_columns, frame, interval_columns, texts};
use super::publish::Images;
use super::{Folder, Formats, ReportError, Written, csv};
use crate::spec::{Axis, Kind};
use crate::stats::{Interval, Name};
use crate::study::weigh::Worth;
use crate::text::Language;

/// The cells, from the first, that get a tornado chart.
const TORNADOES: usize = 24;

#[derive(Clone, Debug)]
pub struct Tuning {
    /// The sweep, each of whose cells is tuned on its own.
    pub axes: Vec<Axis>,
    /// The paths that were searched.
    pub varied: Vec<String>,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub cell: usize,
    /// A value for each varied path.
    pub settings: Vec<String>,
    pub measured: Interval,
    pub verdict: String,
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub title: String,
    /// What the numbers rest on, as a sentence.
    pub setup: String,
    pub kind: &'static Kind,
    pub language: Language,
    pub metric: Name,
    pub is_chance: bool,
    /// The sweep, each of whose cells is weighed on its own.
    pub axes: Vec<Axis>,
    /// For each cell.
    pub worths: Vec<Vec<Worth>>,
}

impl Folder {
    pub fn write_tuning(&self, tuning: &Tuning) -> Result<Written, ReportError> {
        let (audience, rows) = (Audience::Spreadsheet, || tuning.candidates.iter());
        let mut columns = axis_columns(&tuning.axes, rows().map(|row| row.cell), audience);
        for (index, path) in tuning.varied.iter().enumerate() {
            columns.push(texts(path, rows().map(|row| &row.settings[index]), audience));
        }
        let measured: Vec<_> = rows().map(|row| row.measured).collect();
        columns.extend(interval_columns("value", &measured));
        columns.push(texts("verdict", rows().map(|row| &*row.verdict), audience));
        self.replace("tune", None, |stage| {
            stage.write("tune.csv", csv::text(&frame(columns).map_err(from_polars)?)?)
        })
    }

    pub fn write_weights(
        &self,
        weights: &Weights,
        formats: Formats,
    ) -> Result<Written, ReportError> {
        let mut rows = Vec::new();
        for (cell, worths) in weights.worths.iter().enumerate() {
            for worth in worths {
                rows.push((cell, worth.factor(), worth.change.to_string(), worth.delta));
                rows.extend(worth.for_each_unit().map(|(delta, unit)| {
                    (
                        cell,
                        worth.factor(),
                        format!("{}, per {}", worth.change, unit.english()),
                        delta,
                    )
                }));
            }
        }
        let audience = Audience::Spreadsheet;
        let mut columns = axis_columns(&weights.axes, rows.iter().map(|row| row.0), audience);
        columns.push(texts("factor", rows.iter().map(|row| &row.1), audience));
        columns.push(texts("change", rows.iter().map(|row| &row.2), audience));
        columns
            .extend(interval_columns("delta", &rows.iter().map(|row| row.3).collect::<Vec<_>>()));
        self.replace("weigh", Some(&weights.title), |stage| {
            stage.write("weights.csv", csv::text(&frame(columns).map_err(from_polars)?)?)?;

            for cell in 0..weights.worths.len().min(TORNADOES) {
                let name =
                    if cell == 0 { "weights".into() } else { format!("weights-{}", cell + 1) };
                Images::new(&name, || tornado(weights, cell, WIDE), formats)?.write(stage)?;
            }
            Ok(())
        })
    }
}
