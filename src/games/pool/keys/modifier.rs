//! Reads `modifier` and `conditions`: the numbers and circumstances that change a pool.

use super::limits;
use crate::games::pool::setup::Circumstance;
use crate::spec::lists::{choose_each_once, is_too_long, names};
use crate::spec::{Field, Reader};
use crate::text::{Named, text};

/// What a whole fight can be under: its ground, light and weather.
const SURROUNDINGS: &[Circumstance] = &[
    Circumstance::BadWeather,
    Circumstance::DimLight,
    Circumstance::Dark,
    Circumstance::Dazzle,
    Circumstance::Smoke,
    Circumstance::DenseTerrain,
    Circumstance::HardTerrain,
    Circumstance::Forest,
    Circumstance::City,
    Circumstance::Desert,
    Circumstance::Arctic,
];

pub fn conditions(top: &Reader) -> Vec<Circumstance> {
    let field = top.key("conditions", "The ground, light and weather");
    choose_each_once(&field, SURROUNDINGS).into_iter().map(|(condition, _)| condition).collect()
}

/// It holds a list, or a name, and so is no plain stat.
pub fn is_listed(field: &Field) -> bool {
    field.is_present() && !field.is_numeric() && !field.is_table()
}

/// A list of numbers and names, as the sum of the numbers and the circumstances named.
pub fn list(field: &Field) -> (i32, Vec<Circumstance>) {
    let entries = field.items();
    if entries.is_empty() || is_too_long(field, entries.len()) {
        return (0, Vec::new());
    }
    // Hard terrain slows a combatant down, and changes no pool.
    let mut allowed = Circumstance::ALL.to_vec();
    allowed.retain(|circumstance| *circumstance != Circumstance::HardTerrain);
    let (mut sum, mut circumstances) = (0, Vec::new());
    for entry in entries {
        if entry.is_numeric() || !entry.is_present() {
            sum += entry.whole(limits::CHANGE).unwrap_or(0);
        }
        if !entry.is_numeric() {
            circumstances.extend(entry.pick(&names(&allowed)).map(|place| allowed[place]));
        }
    }
    if !limits::CHANGE.contains(&sum) {
        let remedy = text!("keep their sum within {most} of zero", most = limits::DICE);
        field.error(text!("these modifiers come to {sum} dice", sum), remedy);
    }
    (sum, circumstances)
}
