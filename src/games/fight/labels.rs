//! The words of a fight's own keys and values.

use crate::games::combat;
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
];

pub fn of_key(key: &str) -> Option<Text> {
    text::label_in(KEYS, key).or_else(|| combat::key_label(key))
}
