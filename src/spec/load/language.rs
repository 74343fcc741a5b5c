//! The language that a spec asks for, found even if the spec can't be read.

use super::Document;
use crate::spec::common::language_named;
use crate::spec::{Options, Syntax};
use crate::text::{self, Language};

const KEY: &str = "language";

impl Document {
    /// That of its errors, with `options` over it.
    pub fn language(&self, options: &Options) -> Language {
        let flag = options.flags.iter().rfind(|flag| text::fold(&flag.path) == KEY);
        let in_force = || {
            let (root, _) = self.clone().merged(&Syntax::PLAIN, options)?;
            language_named(&root.entry(KEY)?.node.label())
        };
        let flagged = flag.and_then(|flag| first_word(flag.value.as_deref()?));
        flagged.or_else(in_force).or(self.seeming_language).unwrap_or_default()
    }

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

fn first_word(value: &str) -> Option<Language> {
    language_named(
        value.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())?,
    )
}
