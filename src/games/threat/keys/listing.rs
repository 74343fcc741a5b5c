//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::{enemies, events, house, squad};
use crate::games::threat::house::{CheckNumbers, Harm, Numbers, SevereHarm};
use crate::spec::NumberSource;
use crate::spec::listing::Listing;
use crate::text::{Named, Text, text};

pub fn presets(list: &mut Listing) {
    list.heading(text!("The threat game"));
    let soldiers = text!("Soldiers: change one, or add your own, under [presets.NAME]");
    list.definitions(soldiers, &squad::PRESETS);
    let kinds = text!("Enemies: change a kind, or add your own, under [enemies.KIND]");
    list.definitions(kinds, &enemies::BUILT_IN);
    list.heading(text!("The book's events: replace a row under [rules.events]"));
    events::BOOK_TEXT.lines().for_each(|row| list.sentence(Text::verbatim(format!("  {row}"))));
    list.heading(text!("Numbers: change one under [rules]"));
    list.numbers(CheckNumbers::KEYS);
    list.numbers(Numbers::KEYS);
    for table in [&house::DAMAGE, &house::ROUNDS, &house::CONFIDENT_FACTOR] {
        for &(action, usual) in table.defaults {
            let key = format!("{}.{}", table.key, house::action_key(action));
            list.number(&key, usual, table.source, table.about);
        }
    }
    weights::<Harm>(list, "harm", &house::HARM_WEIGHTS);
    weights::<SevereHarm>(list, "severe_harm", &house::SEVERE_HARM_WEIGHTS);
}

fn weights<T: Named>(list: &mut Listing, table: &str, usual: &[i32]) {
    for (harm, weight) in T::ALL.iter().zip(usual) {
        let key = format!("{table}.{}", harm.name());
        list.number(&key, weight, NumberSource::Assumed, house::WEIGHT_ABOUT);
    }
}
