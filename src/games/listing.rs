//! The lines that the games' parts of `oddsmith presets` are made of.

use std::fmt::Display;

use crate::spec::listing::listed;
use crate::spec::tree::Table;
use crate::spec::{NumberSource, RuleNumber};
use crate::text::Named;

/// Each heading, with the built-ins below it.
pub fn definitions(sections: &[(&str, &Table)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (heading, defined) in sections {
        lines.push(format!("\n{heading}"));
        lines.extend(defined.tables().flat_map(|(name, table)| listed(name, table)));
    }
    lines
}

pub fn numbers<R: Default>(keys: &[RuleNumber<R>]) -> impl Iterator<Item = String> {
    keys.iter().map(|rule| line(rule.key, (rule.field)(&mut R::default()), rule.source, rule.about))
}

pub fn line(key: &str, value: impl Display, source: NumberSource, about: &str) -> String {
    format!("  {:36}{}: {about}", format!("{key} = {value}"), source.name())
}
