//! The words of a fight's own keys and values.

use crate::games::combat::rules;
use crate::text::{self, Text, text};

const KEYS: &[(&str, Text)] = &[
    ("game", text!("Game")),
    ("order", text!("Turn order")),
    ("reorder", text!("New order each round")),
    ("out", text!("Goes down if")),
    ("danger", text!("Danger")),
    ("stats", text!("Stats")),
    ("roll", text!("Roll")),
    ("results", text!("Results")),
    ("max_rounds", text!("Round limit")),
    ("party", text!("Party")),
    ("foes", text!("Foes")),
    ("hp", text!("HP")),
    ("arrives", text!("Arrives in round")),
    ("attacks", text!("Attacks in a turn")),
    ("target", text!("Target")),
    ("among", text!("Targets that fit")),
    ("tactics", text!("Tactics")),
    ("choices", text!("Choices")),
    ("one_of", text!("One of")),
];

pub fn of_key(key: &str) -> Option<Text> {
    text::label_in(KEYS, key).or_else(|| rules::key_label(key))
}
