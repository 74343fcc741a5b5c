//! A fight in the user's own game, which is all in the spec's rules.
//!
//! [`keys`] reads a spec into a [`setup`], which [`play`] gives to the [`combat`] loop.

mod keys;
mod play;
mod results;
mod setup;

use super::combat;
use crate::spec::{Bundled, Game, Highlights, Kind, OpeningQuestion, QuestionStarter, Syntax};
use crate::text::{self, Text, text};

pub struct FightGame;

static KINDS: [Kind; 1] = [Kind {
    name: "fight",
    label: text!("A fight in your own game"),
    game: &FightGame,
    read: |top| Some(Box::new(keys::read(top)?)),
    starter: include_str!("starter.toml"),
    highlights: Highlights { step: text!("Round"), ..Highlights::USUAL },
}];

static FILES: [Bundled; 7] = [
    Bundled { name: "d20", text: include_str!("files/d20.toml") },
    Bundled { name: "d20-party", text: include_str!("files/d20-party.toml") },
    Bundled { name: "rules-light", text: include_str!("files/rules-light.toml") },
    Bundled { name: "wargame", text: include_str!("files/wargame.toml") },
    Bundled { name: "modifier-deck", text: include_str!("files/modifier-deck.toml") },
    Bundled { name: "wild-die", text: include_str!("files/wild-die.toml") },
    Bundled { name: "armies", text: include_str!("files/armies.toml") },
];

static SYNTAX: Syntax = combat::SYNTAX;

const LABELS: &[(&str, Text)] = &[
    ("game", text!("Game")),
    ("order", text!("Turn order")),
    ("reorder", text!("New order each round")),
    ("out", text!("Goes down if")),
    ("danger", text!("Danger")),
    ("down", text!("Down while")),
    ("dead", text!("Dead if")),
    ("results", text!("Results")),
];

const GAME: Text = text!("A d20 game, or one of your own");

static QUESTIONS: [QuestionStarter; 4] = [
    QuestionStarter {
        question: OpeningQuestion::Survival,
        name: "fight",
        game: GAME,
        text: include_str!("starter.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::Strength,
        name: "d20-monster",
        game: GAME,
        text: include_str!("questions/monster.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::Bestiary,
        name: "d20-bestiary",
        game: GAME,
        text: include_str!("questions/bestiary.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::HouseRule,
        name: "d20-house-rule",
        game: GAME,
        text: include_str!("questions/house-rule.toml"),
    },
];

impl Game for FightGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn questions(&self) -> &'static [QuestionStarter] {
        &QUESTIONS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        text::label_in(LABELS, key).or_else(|| combat::key_label(key))
    }

    fn user_name<'p>(&self, path: &'p str) -> Option<&'p str> {
        path.strip_prefix("stats.").or_else(|| path.strip_prefix("results."))
    }

    fn opponents(&self, _: &Kind) -> Option<&'static str> {
        Some("foes")
    }

    fn files(&self) -> &'static [Bundled] {
        &FILES
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }
}
