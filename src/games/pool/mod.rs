//! nWoD micro: pools of d10s.
//!
//! [`keys`] reads a spec into a [`setup`], which [`simple`] or [`fight`] plays.

mod circumstances;
mod d10;
mod fight;
mod house;
mod keys;
mod labels;
mod roll;
mod sentences;
mod series;
mod setup;
mod simple;
mod successes;
mod terms;
mod words;

use crate::spec::{Bundled, Game, Highlights, Kind, Offer, Reader, Syntax};
use crate::text::{Label, Wording};

pub struct PoolGame;

pub static GAME: PoolGame = PoolGame;

const ONE_ROLL: Highlights = Highlights { at_least: true, ..Highlights::USUAL };

static KINDS: [Kind; 4] = [
    Kind {
        name: "pool",
        label: Label::new("Pool game: a roll", "Игра с пулом: бросок"),
        game: &GAME,
        read: |top| Some(Box::new(keys::pool(top)?)),
        starter: include_str!("starters/pool.toml"),
        highlights: ONE_ROLL,
    },
    Kind {
        name: "contest",
        label: Label::new("Pool game: a contest", "Игра с пулом: состязание"),
        game: &GAME,
        read: |top| Some(Box::new(keys::contest(top)?)),
        starter: include_str!("starters/contest.toml"),
        highlights: ONE_ROLL,
    },
    Kind {
        name: "attack",
        label: Label::new("Pool game: one attack", "Игра с пулом: одна атака"),
        game: &GAME,
        read: |top| Some(Box::new(keys::attack(top)?)),
        starter: include_str!("starters/attack.toml"),
        // The chance to hit is blind to weapons and armour.
        highlights: Highlights { leading: Some("damage"), second: Some("hit"), ..ONE_ROLL },
    },
    Kind {
        name: "encounter",
        label: Label::new("Pool game: a fight", "Игра с пулом: бой"),
        game: &GAME,
        read: |top| Some(Box::new(keys::encounter(top)?)),
        starter: include_str!("starters/encounter.toml"),
        highlights: Highlights { step: Label::new("Round", "Ход"), ..Highlights::USUAL },
    },
];

impl Game for PoolGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn key_label(&self, key: &str) -> Option<Label> {
        labels::of_key(key)
    }

    fn russian_terms(&self) -> &'static [(&'static str, &'static str)] {
        sentences::TERMS
    }

    fn rulings(&self) -> &'static [[&'static str; 4]] {
        sentences::RULINGS
    }

    fn syntax(&self) -> &'static Syntax {
        &keys::SYNTAX
    }

    fn presets(&self) -> String {
        keys::presets()
    }

    fn files(&self) -> &'static [Bundled] {
        &[super::combat::rules::LIBRARY]
    }

    fn offers(&self, top: &Reader) -> Vec<Offer> {
        keys::offers(top)
    }

    fn opponents(&self, kind: &Kind) -> Option<&'static str> {
        (kind.name == "encounter").then_some("foes")
    }

    fn explain_key(&self, _: &Kind, path: &str) -> Option<Wording> {
        keys::explain_key(path)
    }
}
