//! The formulas that the dice box offers: those of the manual, whose answers are tested.

use super::messages::LabelledValue;
use crate::text::{Language, catalogue};

const MANUAL: &str = include_str!("../../docs/reference/dice.md");

pub fn cookbook(language: Language) -> Vec<LabelledValue> {
    let table = MANUAL.lines().skip_while(|line| *line != "| mechanic | formula | answer |");
    let recipe = |row: &str| {
        let (mechanic, rest) = row.strip_prefix("| ")?.split_once(" | `")?;
        let label = catalogue::about(mechanic, language).to_owned();
        Some(LabelledValue { value: rest.split_once('`')?.0.to_owned(), label })
    };
    table.skip(2).map_while(recipe).collect()
}
