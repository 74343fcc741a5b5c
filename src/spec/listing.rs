//! What `oddsmith presets` prints.

use super::definitions::source;
use super::tree::{Entry, Table};
use super::{Bundled, NumberSource, write};
use crate::text::Named;

const NAME_WIDTH: usize = 22;

/// A built-in's lines in `oddsmith presets`, with the source of each of its values.
pub fn listed(name: &str, table: &Table) -> Vec<String> {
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
