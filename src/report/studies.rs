//! The files that `tune` and `weigh` add to a spec's folder.

use super::chart::{WIDE, tornado};
use super::error::from_polars;
use super::frames::{Reader, axis_columns, frame, interval_columns, texts};
use super::publish::images;
use super::{Folder, Formats, ReportError, Written, csv};
use crate::games::Kind;
use crate::results::{Axis, Language};
use crate::stats::Interval;

/// The cells, from the first, that get a tornado chart.
const TORNADOES: usize = 24;

/// Ends the `change` of a row that repeats a merit's for one dot. Charts leave those out.
pub const PER_DOT: &str = ", per dot";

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
    pub verdict: &'static str,
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub title: String,
    pub kind: Kind,
    pub language: Language,
    pub metric: String,
    pub is_chance: bool,
    /// The sweep, each of whose cells is weighed on its own.
    pub axes: Vec<Axis>,
    pub rows: Vec<Weight>,
}

#[derive(Clone, Debug)]
pub struct Weight {
    pub cell: usize,
    pub factor: String,
    pub change: String,
    pub delta: Interval,
}

impl Folder {
    pub fn write_tuning(&self, tuning: &Tuning) -> Result<Written, ReportError> {
        let (reader, rows) = (Reader::Spreadsheet, || tuning.candidates.iter());
        let mut columns = axis_columns(&tuning.axes, rows().map(|row| row.cell), reader);
        for (index, path) in tuning.varied.iter().enumerate() {
            columns.push(texts(path, rows().map(|row| &row.settings[index]), reader));
        }
        let measured: Vec<_> = rows().map(|row| row.measured).collect();
        columns.extend(interval_columns("value", &measured));
        columns.push(texts("verdict", rows().map(|row| row.verdict), reader));
        self.replace("tune", None, |stage| {
            stage.write("tune.csv", csv::text(&frame(columns).map_err(from_polars)?)?)
        })
    }

    pub fn write_weights(
        &self,
        weights: &Weights,
        formats: Formats,
    ) -> Result<Written, ReportError> {
        let (reader, rows) = (Reader::Spreadsheet, || weights.rows.iter());
        let mut columns = axis_columns(&weights.axes, rows().map(|row| row.cell), reader);
        columns.push(texts("factor", rows().map(|row| &row.factor), reader));
        columns.push(texts("change", rows().map(|row| &row.change), reader));
        columns.extend(interval_columns("delta", &rows().map(|row| row.delta).collect::<Vec<_>>()));
        self.replace("weigh", Some(&weights.title), |stage| {
            stage.write("weights.csv", csv::text(&frame(columns).map_err(from_polars)?)?)?;
            let cells = weights.axes.iter().map(|axis| axis.values.len()).product::<usize>();
            for cell in 0..cells.min(TORNADOES) {
                let name =
                    if cell == 0 { "weights".into() } else { format!("weights-{}", cell + 1) };
                for (name, bytes) in images(&name, || tornado(weights, cell, WIDE), formats)? {
                    stage.write(&name, bytes)?;
                }
            }
            Ok(())
        })
    }
}
