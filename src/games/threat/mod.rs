//! The d20 game of a squad against demons: checks, threat over time, and missions.

mod check;
mod events;
mod house;
mod keys;
mod labels;
mod metrics;
mod mission;
mod rolls;
mod sentences;
mod setup;
mod spiral;

use std::ops::Range;

use crate::spec::tree::Table;
use crate::spec::{Game, Highlights, Kind, OpeningQuestion, QuestionStarter, Ruling, Syntax};
use crate::text::{self, Text, text};

pub struct ThreatGame;

static KINDS: [Kind; 3] = [
    Kind {
        name: "check",
        label: text!("Threat game: a check"),
        game: &ThreatGame,
        read: |top| keys::if_sound(top, keys::check(top)?),
        starter: include_str!("starters/check.toml"),
        highlights: Highlights { stacks_endings: true, ..Highlights::USUAL },
    },
    Kind {
        name: "threat",
        label: text!("Threat game: the threat spiral"),
        game: &ThreatGame,
        read: |top| keys::if_sound(top, keys::spiral(top)),
        starter: include_str!("starters/threat.toml"),
        highlights: Highlights {
            second: Some(metrics::CHECKS_PASSED.name),
            histogram: Some(metrics::TURNS.name),
            ..Highlights::USUAL
        },
    },
    Kind {
        name: "mission",
        label: text!("Threat game: a mission"),
        game: &ThreatGame,
        read: |top| keys::if_sound(top, keys::mission(top)),
        starter: include_str!("starters/mission.toml"),
        highlights: Highlights {
            second: Some(metrics::DEAD.name),
            lists_assumptions: true,
            ..Highlights::USUAL
        },
    },
];

const GAME: Text = text!("A squad against demons (d20 and threat)");

static QUESTIONS: [QuestionStarter; 1] = [QuestionStarter {
    question: OpeningQuestion::Survival,
    name: "mission",
    game: GAME,
    text: include_str!("starters/mission.toml"),
}];

impl Game for ThreatGame {
    fn kinds(&self) -> &'static [Kind] {
        &KINDS
    }

    fn questions(&self) -> &'static [QuestionStarter] {
        &QUESTIONS
    }

    fn key_label(&self, key: &str) -> Option<Text> {
        text::label_in(labels::KEYS, key)
    }

    fn term_context(&self) -> Option<&'static str> {
        Some("threat term")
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

    fn explain_key(&self, kind: &Kind, path: &str) -> Option<Text> {
        keys::explain_key(kind, path)
    }

    fn sift_included(&self, kind: &Kind, root: &mut Table, included: &Range<usize>) {
        keys::sift_included(kind, root, included);
    }
}

/// A worst case worked out in 64 bits, as a var's bound. One that doesn't fit overflows
/// as it is recorded, and so the spec is refused as too large.
fn bound(worst: i64) -> i32 {
    i32::try_from(worst).unwrap_or(i32::MAX)
}
