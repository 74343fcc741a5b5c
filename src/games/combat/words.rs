//! How the keys that every fight has are laid out, and what a report calls them.

use crate::spec::{GroupTable, Syntax};
use crate::text::{self, Text, text};

pub const SYNTAX: Syntax = Syntax {
    groups: &[
        GroupTable { key: "party", needs: &["hp"] },
        GroupTable { key: "foes", needs: &["hp"] },
    ],
    definition_tables: &[
        ("presets", "preset"),
        ("abilities", "abilities"),
        ("actions", "actions"),
        ("tracks", "tracks"),
    ],
    self_applying: &["abilities", "actions", "tracks"],
    shared: &[
        "presets",
        "game",
        "stats",
        "tracks",
        "abilities",
        "actions",
        "dice",
        "functions",
        "decks",
    ],
    stats: Some("stats"),
    reserves: Some(super::minions::KEY),
    lists: &[("tactics", "do")],
    nouns: &[
        ("do", "action"),
        ("tactics", "action"),
        ("choices", "action"),
        ("actions", "action"),
        ("abilities", "ability"),
        ("brings", "ability"),
        ("tracks", "track"),
        ("on", "event"),
    ],
    name_contexts: &["fight name", "rule name"],
    ..Syntax::PLAIN
};

const KEYS: &[(&str, Text)] = &[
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
    ("scene", text!("Scene")),
    ("tracks", text!("Tracks")),
    ("abilities", text!("Abilities")),
    ("actions", text!("Actions")),
    ("most", text!("Most")),
    ("start", text!("Starts at")),
    ("fades", text!("Fades")),
    ("resets", text!("Resets")),
    ("everyone", text!("House rule")),
    ("brings", text!("Brings")),
    ("on", text!("Event")),
    ("when", text!("Condition")),
    ("do", text!("Does")),
    ("change", text!("Change")),
    ("aims", text!("Aims at")),
    ("uses", text!("Uses")),
    ("even_down", text!("Fires while down")),
    ("slot", text!("Slot")),
    ("stuns", text!("Stuns")),
    ("keeps", text!("Stays between scenes")),
    ("minions", text!("Minions")),
    ("lowest", text!("Lowest")),
    ("highest", text!("Highest")),
    ("shared", text!("Shared")),
    ("cards", text!("Cards")),
    ("decks", text!("Decks")),
    ("stats", text!("Stats")),
    ("roll", text!("Roll")),
    ("word", text!("Word")),
    ("dialect", text!("Dice notation")),
    ("dice", text!("Dice")),
    ("functions", text!("Functions")),
    ("faces", text!("Faces")),
];

pub fn key_label(key: &str) -> Option<Text> {
    text::label_in(KEYS, key)
}
