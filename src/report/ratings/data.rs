//! The CSV files of `rate`, for scripts.

use std::io;

use polars::prelude::{Column, IntoColumn, NewChunkedArray, UInt64Chunked};

use crate::report::csv;
use crate::report::error::from_polars;
use crate::report::folder::Staging;
use crate::report::frames::{Audience, axis_columns, frame, interval_columns, numbers, texts};
use crate::spec::Experiment;
use crate::study::rate::{Fight, Ratings, TWENTIETHS};

const AUDIENCE: Audience = Audience::Spreadsheet;

pub fn write(stage: &mut Staging, experiment: &Experiment, ratings: &Ratings) -> io::Result<()> {
    let Ratings { monsters, scale, objective, checks, suggestions, .. } = ratings;
    let mut write =
        |name, columns| stage.write(name, csv::text(&frame(columns).map_err(from_polars)?)?);
    let each = points(scale.points.iter().map(|&own| Some(own as u64)));
    write("ratings.csv", vec![texts("preset", monsters.iter(), AUDIENCE), each])?;

    let chances = |cell| TWENTIETHS.map(move |step| (cell, f64::from(step) / 20.0));
    let rows: Vec<_> = (0..experiment.cells()).flat_map(chances).collect();
    let mut columns = axis_columns(&experiment.axes, rows.iter().map(|row| row.0), AUDIENCE);
    columns.push(numbers(objective, rows.iter().map(|row| row.1)));
    columns.push(points(rows.iter().map(|&(cell, chance)| ratings.budget(cell, chance))));
    write("budgets.csv", columns)?;

    write("checks.csv", fights(experiment, ratings, &checks.iter().collect::<Vec<_>>()))?;
    let mut columns =
        fights(experiment, ratings, &suggestions.iter().map(|own| &own.fight).collect::<Vec<_>>());
    let bands = experiment.head.layout.bands.clone().unwrap_or_default();
    let names = suggestions.iter().map(|own| &bands.0[own.band].0);
    columns.insert(experiment.axes.len(), texts("band", names, AUDIENCE));
    write("suggestions.csv", columns)
}

fn fights(experiment: &Experiment, ratings: &Ratings, fights: &[&Fight]) -> Vec<Column> {
    let (scale, all) = (&ratings.scale, || fights.iter());
    let mix = |fight: &&Fight| {
        let kind = |(own, count): (usize, usize)| format!("{count} {}", ratings.monsters[own]);
        fight.mix.kinds().map(kind).collect::<Vec<_>>().join(" + ")
    };
    let mut columns = axis_columns(&experiment.axes, all().map(|own| own.cell), AUDIENCE);
    columns.push(texts("monsters", all().map(mix), AUDIENCE));
    columns.push(points(all().map(|own| Some(scale.total(&own.mix) as u64))));
    columns.push(numbers("predicted", all().map(|own| scale.chance(own.cell, &own.mix))));
    let played: Vec<_> = all().map(|own| own.played.interval()).collect();
    columns.extend(interval_columns(&ratings.objective, &played));
    columns.push(wholes("trials", all().map(|own| Some(own.played.trials()))));
    columns
}

fn points(values: impl Iterator<Item = Option<u64>>) -> Column {
    wholes("points", values)
}

fn wholes(name: &str, values: impl Iterator<Item = Option<u64>>) -> Column {
    UInt64Chunked::from_slice_options(name.into(), &values.collect::<Vec<_>>()).into_column()
}
