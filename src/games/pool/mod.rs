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
mod words;

use crate::spec::{
    Bundled, Game, Highlights, Kind, Offer, OpeningQuestion, QuestionStarter, Reader, Ruling,
    Syntax,
};
use crate::text::{self, Text, text};

pub struct PoolGame;

const ONE_ROLL: Highlights = Highlights { at_least: true, ..Highlights::USUAL };

static KINDS: [Kind; 4] = [
    Kind {
        name: "pool",
        label: text!("Pool game: a roll"),
        game: &PoolGame,
        read: |top| Some(Box::new(keys::pool(top)?)),
        starter: include_str!("starters/pool.toml"),
        highlights: ONE_ROLL,
    },
    Kind {
        name: "contest",
        label: text!("Pool game: a contest"),
        game: &PoolGame,
        read: |top| Some(Box::new(keys::contest(top)?)),
        starter: include_str!("starters/contest.toml"),
        highlights: ONE_ROLL,
    },
    Kind {
        name: "attack",
        label: text!("Pool game: one attack"),
        game: &PoolGame,
        read: |top| Some(Box::new(keys::attack(top)?)),
        starter: include_str!("starters/attack.toml"),
        // The chance to hit is blind to weapons and armour.
        highlights: Highlights { leading: Some("damage"), second: Some("hit"), ..ONE_ROLL },
    },
    Kind {
        name: "encounter",
        label: text!("Pool game: a fight"),
        game: &PoolGame,
        read: |top| Some(Box::new(keys::encounter(top)?)),
        starter: include_str!("starters/encounter.toml"),
        highlights: Highlights { step: text!("Round"), ..Highlights::USUAL },
    },
];

const GAME: Text = text!("Pools of d10s (nWoD micro)");

static QUESTIONS: [QuestionStarter; 4] = [
    QuestionStarter {
        question: OpeningQuestion::Survival,
        name: "encounter",
        game: GAME,
        text: include_str!("starters/encounter.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::Strength,
        name: "pool-monster",
        game: GAME,
        text: include_str!("questions/monster.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::Bestiary,
        name: "pool-bestiary",
        game: GAME,
        text: include_str!("questions/bestiary.toml"),
    },
    QuestionStarter {
        question: OpeningQuestion::HouseRule,
        name: "pool-house-rule",
        game: GAME,
        text: include_str!("questions/house-rule.toml"),
    },
];

impl Game for PoolGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn questions(&self) -> &'static [QuestionStarter] {
        &QUESTIONS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        text::label_in(labels::KEYS, key).or_else(|| super::combat::key_label(key))
    }

    fn term_context(&self) -> Option<&'static str> {
        Some("pool term")
    }

    fn rulings(&self) -> &'static [Ruling] {
        sentences::RULINGS
    }

    fn syntax(&self) -> &'static Syntax {
        &keys::SYNTAX
    }

    #[cfg(feature = "native")]
    fn presets(&self, list: &mut crate::spec::listing::Listing) {
        keys::presets(list);
    }

    fn files(&self) -> &'static [Bundled] {
        &super::combat::rules::LIBRARY
    }

    fn offers(&self, top: &Reader) -> Vec<Offer> {
        keys::offers(top)
    }

    fn opponents(&self, kind: &Kind) -> Option<&'static str> {
        (kind.name == "encounter").then_some("foes")
    }

    fn explain_key(&self, _: &Kind, path: &str) -> Option<Text> {
        keys::explain_key(path)
    }
}
