//! The language that a spec asks for, found even if the spec can't be read.

use super::LoadedSpec;
use crate::spec::common::language_named;
use crate::text::{self, Language};

pub(super) const KEY: &str = "language";

impl LoadedSpec {
    /// Notes the first line that looks like `language = "ru"`, however it is placed or spelt.
    pub(super) fn glimpse_language(&mut self, text: &str) {
        let asked = |line: &str| {
            let (key, value) = line.split_once(['=', ':'])?;
            let language = first_word(value).filter(|_| !key.contains('#'))?;
            text::near_miss(key.trim_matches(|letter: char| !letter.is_alphabetic()), &[KEY])?;
            Some(language)
        };
        self.seeming_language = self.seeming_language.or_else(|| text.lines().find_map(asked));
    }
}

pub(super) fn first_word(value: &str) -> Option<Language> {
    language_named(
        value.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())?,
    )
}
