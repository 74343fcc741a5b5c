//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::catalogue::{MERITS, PRESETS, WEAPONS};
use crate::games::pool::house::{HouseRules, Numbers};
use crate::spec::NumberSource;
use crate::spec::listing::{definitions, line, numbers};

pub fn presets() -> String {
    let mut lines = vec!["The pool game".to_owned()];
    lines.extend(definitions(&[
        ("Presets: change one, or add your own, under [presets.NAME]", &PRESETS),
        ("Weapons: change one, or add your own, under [weapons.NAME]", &WEAPONS),
        ("Merits: change one, or add your own, under [merits.NAME]", &MERITS),
    ]));
    lines.push("\nEvery preset is unarmed and unarmoured until a spec says otherwise.".to_owned());
    lines.push("Where none are given, Elegance and Intelligence are assumed to be 2.".to_owned());
    lines.push("\nNumbers: change one under [rules]".to_owned());
    lines.extend(numbers(Numbers::KEYS));
    let about = "The chance that a knockout blow takes its target out";
    lines.push(line("knockout", HouseRules::default().knockout, NumberSource::Assumed, about));
    lines.join("\n") + "\n"
}
