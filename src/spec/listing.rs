//! What `oddsmith presets` prints.

use std::fmt::Display;

use super::definitions::source;
use super::tree::{Entry, Table};
use super::{Bundled, NumberSource, RuleNumber, write};
use crate::text::Named;

const NAME_WIDTH: usize = 22;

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

/// A built-in's lines in `oddsmith presets`, with the source of each of its values.
fn listed(name: &str, table: &Table) -> Vec<String> {
    let is_note =
        |key: &str| key == "about" || NumberSource::ALL.iter().any(|origin| origin.name() == key);
    let values_from = |from: &NumberSource| {
        let is_wanted =
            |entry: &&Entry| !is_note(entry.name()) && source(table, entry.name()) == *from;
        let pair = |entry: &Entry| format!("{} = {}", entry.name(), write::value(&entry.node));
        let values: Vec<_> = table.entries.iter().filter(is_wanted).map(pair).collect();
        (!values.is_empty()).then(|| format!("{}: {}", from.name(), values.join(", ")))
    };
    let about = table.entry("about").map(|entry| entry.node.label());
    let lines = about.into_iter().chain(NumberSource::ALL.iter().filter_map(values_from));
    let margin = std::iter::once(name).chain(std::iter::repeat(""));
    margin.zip(lines).map(|(name, line)| format!("  {name:NAME_WIDTH$}{line}")).collect()
}

impl Bundled {
    /// Its part of `oddsmith presets`: what it is, and each thing that it defines.
    pub fn listing(&self) -> String {
        let (name, root) = (self.name, Table::built_in(self.text));
        let about = self.text.lines().next().unwrap_or_default().trim_start_matches("# ");
        let mut lines = format!(
            "A file for `include = \"{name}\"`; `oddsmith presets {name}` prints it\n{about}\n"
        );
        for (defined, definitions) in root.tables() {
            for (name, definition) in definitions.tables() {
                let about = definition.entry("about").map(|entry| entry.node.label());
                if about.is_some() || defined == "presets" {
                    let path = format!("{defined}.{name}");
                    lines += format!("  {path:26}{}", about.unwrap_or_default()).trim_end();
                    lines.push('\n');
                }
            }
        }
        lines
    }
}
