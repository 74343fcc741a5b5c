//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::catalogue::{MERITS, PRESETS, WEAPONS};
use crate::games::pool::house::{HouseRules, Numbers};
use crate::spec::NumberSource;
use crate::spec::listing::listed;
use crate::text::Named;

pub fn presets() -> String {
    let definition_tables = [
        ("Presets: change one, or add your own, under [presets.NAME]", &*PRESETS),
        ("Weapons: change one, or add your own, under [weapons.NAME]", &*WEAPONS),
        ("Merits: change one, or add your own, under [merits.NAME]", &*MERITS),
    ];
    let mut lines = vec!["The pool game".to_owned()];
    for (heading, defined) in definition_tables {
        lines.push(format!("\n{heading}"));
        lines.extend(defined.tables().flat_map(|(name, table)| listed(name, table)));
    }
    lines.push("\nEvery preset is unarmed and unarmoured until a spec says otherwise.".to_owned());
    lines.push("Where none are given, Elegance and Intelligence are assumed to be 2.".to_owned());
    lines.push("\nNumbers: change one under [rules]".to_owned());
    lines.extend(numbers());
    lines.join("\n") + "\n"
}

fn numbers() -> Vec<String> {
    let mut book = HouseRules::default();
    let line = |setting: String, source: NumberSource, about| {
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
        NumberSource::Assumed,
        "The chance that a knockout blow takes its target out",
    ));
    lines
}
