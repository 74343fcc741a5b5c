//! Dice questions: any formulas, thrown once.

mod keys;
mod rules;

use crate::engine::Engine;
use crate::spec::{Game, Highlights, Kind, Syntax};
use crate::text::{self, Text, text};

pub struct RollGame;

static KINDS: [Kind; 1] = [Kind {
    name: "roll",
    label: text!("Any dice"),
    game: &RollGame,
    read: |top| Some(Box::new(keys::read(top)?)),
    starter: include_str!("starter.toml"),
    highlights: Highlights { at_least: true, ..Highlights::USUAL },
}];

static SYNTAX: Syntax = Syntax {
    shared: &["dice", "functions", "decks"],
    name_contexts: &["rule name"],
    ..Syntax::PLAIN
};

const KEYS: &[(&str, Text)] = &[
    ("roll", text!("Roll")),
    ("dialect", text!("Dice notation")),
    ("values", text!("Values")),
    ("results", text!("Results")),
    ("dice", text!("Dice")),
    ("functions", text!("Functions")),
    ("decks", text!("Decks")),
    ("cards", text!("Cards")),
    ("shared", text!("Shared")),
    ("faces", text!("Faces")),
];

impl Game for RollGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        text::label_in(KEYS, key)
    }

    fn user_name<'p>(&self, path: &'p str) -> Option<&'p str> {
        path.strip_prefix("values.").or_else(|| path.strip_prefix("results."))
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn engine(&self) -> Engine {
        Engine::Auto
    }
}
