//! Reads the kinds of the threat game: `check`, `threat` and `mission`.

mod character;
mod enemies;
mod events;
mod house;
mod limits;
#[cfg(feature = "native")]
mod listing;
mod mission;
mod other_kinds;
mod smart;
mod squad;
mod waves;

pub use character::{check, spiral};
#[cfg(feature = "native")]
pub use listing::presets;
pub use mission::read as mission;
pub use other_kinds::{explain_key, sift_included};

use crate::program::Rules;
use crate::spec::{GroupTable, Reader, Segment, Syntax};
use crate::text::Spelling;

pub static SYNTAX: Syntax = Syntax {
    spelling: Spelling(&[
        ("armor", "armour"),
        ("arm", "armour"),
        ("defence", "defense"),
        ("def", "defense"),
    ]),
    groups: &[GroupTable { key: "squad", needs: &[] }],
    bestiary: Some("enemies"),
    definition_tables: &[("presets", "preset")],
    shared: &["presets", "rules", "enemies"],
    lists: &[("tactics", "do"), ("wave", "turn")],
    rows: Some((["rules", "events"], "an event")),
    rival,
    nouns: &[("do", "action"), ("tactics", "action"), ("choices", "action")],
    name_contexts: &["threat name"],
    ..Syntax::PLAIN
};

/// `risk` and `caution` are one setting wherever they belong to a roll.
fn rival(path: &[Segment]) -> Option<&'static str> {
    let (key, owner) = path.split_last()?;
    let rolls = |first: &Segment| matches!(&*first.folded, "squad" | "presets" | "tactics");
    let other = match &*key.folded {
        "risk" => "caution",
        "caution" => "risk",
        _ => return None,
    };
    owner.first().is_none_or(rolls).then_some(other)
}

/// After an error, `rules` holds stand-in values, which must not be played.
pub fn if_sound(top: &Reader, rules: impl Rules + 'static) -> Option<Box<dyn Rules>> {
    if top.has_errors() { None } else { Some(Box::new(rules)) }
}
