//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::catalogue::{MERITS, PRESETS, WEAPONS};
use crate::games::pool::house::{HouseRules, Numbers};
use crate::spec::NumberSource;
use crate::spec::listing::Listing;
use crate::text::text;

pub fn presets(list: &mut Listing) {
    list.heading(text!("The pool game"));
    list.definitions(text!("Presets: change one, or add your own, under [presets.NAME]"), &PRESETS);
    list.definitions(text!("Weapons: change one, or add your own, under [weapons.NAME]"), &WEAPONS);
    list.definitions(text!("Merits: change one, or add your own, under [merits.NAME]"), &MERITS);
    list.heading(text!("Every preset is unarmed and unarmoured until a spec says otherwise."));
    list.sentence(text!("Where none are given, Elegance and Intelligence are assumed to be 2."));
    list.heading(text!("Numbers: change one under [rules]"));
    list.numbers(Numbers::KEYS);
    let about = "The chance that a knockout blow takes its target out";
    list.number("knockout", HouseRules::default().knockout, NumberSource::Assumed, about);
}
