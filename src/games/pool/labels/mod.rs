//! The game's words in English and Russian. The Russian is the book's own where it has a word,
//! which is why the affinities stay in English.

mod keys;
mod names;

use std::sync::LazyLock;

use super::setup::Action;
use crate::games::combat::rules;
use crate::text::{Label, Named};

/// The English for each of [`keys::PLAIN`].
static SPELLED_OUT: LazyLock<Vec<String>> = LazyLock::new(|| {
    let spelled_out = |key: &str| key[..1].to_uppercase() + &key[1..].replace('_', " ");
    keys::PLAIN.iter().map(|(key, _)| spelled_out(key)).collect()
});

pub fn of_key(key: &str) -> Option<Label> {
    Label::find(keys::WORDED, key)
        .or_else(|| {
            let place = keys::PLAIN.iter().position(|(own, _)| *own == key)?;
            Some(Label::new(&SPELLED_OUT[place], keys::PLAIN[place].1))
        })
        .or_else(|| rules::key_label(key))
}

pub fn russian_name(name: &str) -> Option<&'static str> {
    let actions = Action::ALL.iter().map(|action| (action.name(), action.russian()));
    let found = actions.chain(names::RUSSIAN.iter().copied()).find(|(own, _)| *own == name);
    found.map(|(_, russian)| russian).or_else(|| rules::russian_name(name))
}
