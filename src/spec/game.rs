//! All that the rest of the program knows about a game.

use std::fmt;
use std::ops::Range;

use super::tree::Table;
use super::{Bundled, Reader, Syntax};
use crate::engine::Engine;
use crate::program::Rules;
use crate::text::{Text, text};

pub type Games = &'static [&'static dyn Game];

pub fn kinds(games: Games) -> Vec<&'static Kind> {
    games.iter().flat_map(|game| game.kinds()).collect()
}

/// A reading of the rules: its key's path, its value or `*` for any, and its sentence, given that
/// value.
pub type Ruling = (&'static str, &'static str, fn(&str) -> Text);

pub trait Game: Sync {
    fn kinds(&self) -> &'static [Kind];

    /// What a report calls a key, by its name or its whole path. A `*` in a path stands for a
    /// name, which the report adds in brackets.
    fn key_label(&self, key: &str) -> Option<Text>;

    /// The catalogue's context for the names in its conditions.
    fn term_context(&self) -> Option<&'static str> {
        None
    }

    fn rulings(&self) -> &'static [Ruling] {
        &[]
    }

    /// The name at the end of a key's path, if the user chose it and it needs no other words.
    fn user_name<'p>(&self, _path: &'p str) -> Option<&'p str> {
        None
    }

    /// What finds its answers unless the spec says.
    fn engine(&self) -> Engine {
        Engine::Sample
    }

    /// How its keys are spelled and laid over each other.
    fn syntax(&self) -> &'static Syntax {
        &Syntax::PLAIN
    }

    /// Its part of `oddsmith presets`.
    #[cfg(feature = "native")]
    fn presets(&self, _: &mut super::listing::Listing) {}

    /// What any spec can include by name.
    fn files(&self) -> &'static [Bundled] {
        &[]
    }

    /// Specs to start from, for the questions that the studio opens with.
    fn questions(&self) -> &'static [QuestionStarter] {
        &[]
    }

    /// What can be bought for a list with [`super::Role::Purchases`].
    fn offers(&self, _top: &Reader) -> Vec<Offer> {
        Vec::new()
    }

    /// The table of groups that `rate` fills with monsters, if this kind can be rated.
    fn opponents(&self, _kind: &Kind) -> Option<&'static str> {
        None
    }

    /// A better hint than a likely spelling, for an unknown key that another kind takes.
    fn explain_key(&self, _kind: &Kind, _path: &str) -> Option<Text> {
        None
    }

    /// Takes out of `root` what the `included` sources give for its other kinds.
    fn sift_included(&self, _kind: &Kind, _root: &mut Table, _included: &Range<usize>) {}
}

/// What a designer comes to ask.
#[derive(Clone, Copy, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum OpeningQuestion {
    Survival,
    Strength,
    Bestiary,
    HouseRule,
}

pub struct QuestionStarter {
    pub question: OpeningQuestion,
    /// What its file is called at first, without `.toml`.
    pub name: &'static str,
    /// The game, in a few words.
    pub game: Text,
    pub text: &'static str,
}

/// One of the experiments that a game can play, as a spec's `kind` names it.
pub struct Kind {
    pub name: &'static str,
    /// What the studio calls it.
    pub label: Text,
    pub game: &'static dyn Game,
    /// Reads a cell's own keys. Gives nothing only after reporting an error.
    pub read: fn(&Reader) -> Option<Box<dyn Rules>>,
    /// The commented spec that `oddsmith new` prints.
    pub starter: &'static str,
    pub highlights: Highlights,
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name)
    }
}

/// What a report shows when the spec asks for no tables or charts, beyond what the roles of
/// the metrics imply.
pub struct Highlights {
    /// The metric to show first, if that is not the objective.
    pub leading: Option<&'static str>,
    /// A metric that gets a second chart along the sweep.
    pub second: Option<&'static str>,
    /// The distribution that gets a histogram, if that is not the first.
    pub histogram: Option<&'static str>,
    /// The first distribution gets a table of "at least".
    pub at_least: bool,
    /// The answer is how its endings share the chances, so charts stack them.
    pub stacks_endings: bool,
    /// It rests on so many assumptions that the terminal lists them too.
    pub lists_assumptions: bool,
    /// What a step of its timeline is called.
    pub step: Text,
}

impl Highlights {
    pub const USUAL: Self = Self {
        leading: None,
        second: None,
        histogram: None,
        at_least: false,
        stacks_endings: false,
        lists_assumptions: false,
        step: text!("Turn"),
    };
}

/// Something that a character can be given for a price.
#[derive(PartialEq)]
pub struct Offer {
    pub name: String,
    pub price: u32,
    /// What one of the price is called.
    /// The Russian follows «за».
    pub unit: Text,
    /// The offers that it can't be had without.
    pub requires: Vec<String>,
}
