//! Dice questions: any formulas, thrown once.

mod keys;
mod rules;

use crate::engine::Engine;
use crate::spec::{Game, Highlights, Kind, Syntax};
use crate::text::Label;

pub struct RollGame;

pub static GAME: RollGame = RollGame;

static KINDS: [Kind; 1] = [Kind {
    name: "roll",
    label: Label::new("Any dice", "Любые кубики"),
    game: &GAME,
    read: |top| Some(Box::new(keys::read(top)?)),
    starter: include_str!("starter.toml"),
    highlights: Highlights { at_least: true, ..Highlights::USUAL },
}];

static SYNTAX: Syntax = Syntax { shared: &["dice"], ..Syntax::PLAIN };

const KEYS: &[(&str, &str, &str)] = &[
    ("roll", "Roll", "Бросок"),
    ("dialect", "Dice notation", "Запись бросков"),
    ("values", "Values", "Величины"),
    ("results", "Results", "Результаты"),
    ("dice", "Dice", "Кубики"),
    ("faces", "Faces", "Грани"),
];

impl Game for RollGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn key_label(&self, key: &str) -> Option<Label> {
        Label::find(KEYS, key)
    }

    fn own_name<'p>(&self, path: &'p str) -> Option<&'p str> {
        path.strip_prefix("values.").or_else(|| path.strip_prefix("results."))
    }

    fn russian_name(&self, name: &str) -> Option<&'static str> {
        let names = [("strict", "строгая"), ("roll20", "Roll20"), ("foundry", "Foundry")];
        names.iter().find(|own| own.0 == name).map(|own| own.1)
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn engine(&self) -> Engine {
        Engine::Auto
    }
}
