//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::{enemies, events, house, squad};
use crate::games::threat::house::{CheckNumbers, Harm, Numbers, SevereHarm};
use crate::spec::NumberSource;
use crate::spec::listing::{definitions, line, numbers};
use crate::text::Named;

pub fn presets() -> String {
    let mut lines = vec!["The threat game".to_owned()];
    lines.extend(definitions(&[
        ("Soldiers: change one, or add your own, under [presets.NAME]", &squad::PRESETS),
        ("Enemies: change a kind, or add your own, under [enemies.KIND]", &enemies::BUILT_IN),
    ]));
    lines.push("\nThe book's events: replace a row under [rules.events]".to_owned());
    lines.extend(events::BOOK_TEXT.lines().map(|row| format!("  {row}")));
    lines.push("\nNumbers: change one under [rules]".to_owned());
    lines.extend(numbers(CheckNumbers::KEYS).chain(numbers(Numbers::KEYS)));
    for table in [&house::DAMAGE, &house::ROUNDS, &house::CONFIDENT_FACTOR] {
        for &(action, usual) in table.defaults {
            let key = format!("{}.{}", table.key, house::action_key(action));
            lines.push(line(&key, usual, table.source, table.about));
        }
    }
    lines.extend(weights::<Harm>("harm", &house::HARM_WEIGHTS));
    lines.extend(weights::<SevereHarm>("severe_harm", &house::SEVERE_HARM_WEIGHTS));
    lines.join("\n") + "\n"
}

fn weights<T: Named>(table: &str, usual: &[i32]) -> impl Iterator<Item = String> {
    let entry = move |(harm, &weight): (&T, &i32)| {
        let key = format!("{table}.{}", harm.name());
        line(&key, weight, NumberSource::Assumed, house::WEIGHT_ABOUT)
    };
    T::ALL.iter().zip(usual).map(entry)
}
