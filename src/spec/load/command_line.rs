//! What only the command line and the library ask of a spec.

use super::language::{KEY, first_word};
use super::{Layer, LoadedSpec};
use crate::spec::common::language_named;
use crate::spec::{Games, Options};
use crate::text::{self, Language};

impl LoadedSpec {
    /// That of its errors, with `options` over it.
    pub fn language(&self, options: &Options) -> Language {
        let flag = options.flags.iter().rfind(|flag| text::fold(&flag.path) == KEY);
        let in_force = || language_named(&self.plain(options)?.entry(KEY)?.node.label());
        let flagged = flag.and_then(|flag| first_word(flag.value.as_deref()?));
        flagged.or_else(in_force).or(self.seeming_language).unwrap_or_default()
    }

    /// It holds nothing but what specs include, such as presets, so it is no experiment.
    pub fn is_library(&self, games: Games) -> bool {
        let is_shared = |key: &str| {
            ["labels", "format"].contains(&key)
                || games.iter().any(|game| game.syntax().shared.contains(&key))
        };
        self.problems.is_empty()
            && self.root.as_ref().is_some_and(|root| !root.has_key(&|key| !is_shared(key)))
    }

    pub fn has_kind(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.has_key(&|key| key == "kind"))
    }
}

impl Layer {
    fn has_key(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.keys.entries.iter().any(|entry| test(&entry.folded))
            || self.included.iter().any(|layer| layer.has_key(test))
    }
}
