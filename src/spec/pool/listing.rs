//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::catalogue::{MERITS, PRESETS, WEAPONS, source};
use crate::games::pool::house::{HouseRules, Numbers};
use crate::games::{Named, Source};
use crate::spec::document::{Entry, Table};

const NAME_WIDTH: usize = 22;

pub fn presets() -> String {
    let shelves = [
        ("Presets: change one, or add your own, under [presets.NAME]", &*PRESETS),
        ("Weapons: change one, or add your own, under [weapons.NAME]", &*WEAPONS),
        ("Merits: change one, or add your own, under [merits.NAME]", &*MERITS),
    ];
    let mut lines = vec!["The pool game".to_owned()];
    for (heading, shelf) in shelves {
        lines.push(format!("\n{heading}"));
        lines.extend(shelf.tables().flat_map(|(name, table)| definition(name, table)));
    }
    lines.push("\nEvery preset is unarmed and unarmoured until a spec says otherwise.".to_owned());
    lines.push("Where none are given, Elegance and Intelligence are assumed to be 2.".to_owned());
    lines.push("\nNumbers: change one under [rules]".to_owned());
    lines.extend(numbers());
    lines.join("\n") + "\n"
}

pub fn definition(name: &str, table: &Table) -> Vec<String> {
    let is_note = |key: &str| key == "about" || Source::ALL.iter().any(|own| own.name() == key);
    let values_from = |from: &Source| {
        let is_wanted =
            |entry: &&Entry| !is_note(entry.name()) && source(table, entry.name()) == *from;
        let pair = |entry: &Entry| {
            format!("{} = {}", entry.name(), crate::spec::write::value(&entry.node))
        };
        let values: Vec<_> = table.entries.iter().filter(is_wanted).map(pair).collect();
        (!values.is_empty()).then(|| format!("{}: {}", from.name(), values.join(", ")))
    };
    let about = table.entry("about").map(|entry| entry.node.label());
    let lines = about.into_iter().chain(Source::ALL.iter().filter_map(values_from));
    let margin = std::iter::once(name).chain(std::iter::repeat(""));
    margin.zip(lines).map(|(name, line)| format!("  {name:NAME_WIDTH$}{line}")).collect()
}

fn numbers() -> Vec<String> {
    let mut book = HouseRules::default();
    let line = |setting: String, source: Source, about| {
        format!("  {setting:36}{}: {about}", source.name())
    };
    let mut lines = Vec::new();
    for rule in Numbers::KEYS {
        let setting = format!("{} = {}", rule.key, (rule.field)(&mut book.numbers));
        lines.push(line(setting, rule.source, rule.about));
    }
    let knockout = format!("knockout = {}", book.knockout);
    lines.push(line(
        knockout,
        Source::Assumed,
        "The chance that a knockout blow takes its target out",
    ));
    lines
}
