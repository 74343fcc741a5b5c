//! The text of `oddsmith presets`: each built-in, with the source of each of its values.

use super::{enemies, events, house, squad};
use crate::games::threat::house::{CheckNumbers, Harm, Numbers, SevereHarm};
use crate::games::threat::setup::Action;
use crate::spec::listing::listed;
use crate::spec::{NumberSource, RuleNumber};
use crate::text::Named;

pub fn presets() -> String {
    let definition_tables = [
        ("Soldiers: change one, or add your own, under [presets.NAME]", &*squad::PRESETS),
        ("Enemies: change a kind, or add your own, under [enemies.KIND]", &*enemies::BUILT_IN),
    ];
    let mut lines = vec!["The threat game".to_owned()];
    for (heading, defined) in definition_tables {
        lines.push(format!("\n{heading}"));
        lines.extend(defined.tables().flat_map(|(name, table)| listed(name, table)));
    }
    lines.push("\nThe book's events: replace a row under [rules.events]".to_owned());
    lines.extend(events::BOOK_TEXT.lines().map(|row| format!("  {row}")));
    lines.push("\nNumbers: change one under [rules]".to_owned());
    lines.extend(numbers(CheckNumbers::KEYS).chain(numbers(Numbers::KEYS)));
    lines.extend(action_numbers());
    lines.extend(weights::<Harm>("harm", &house::HARM_WEIGHTS));
    lines.extend(weights::<SevereHarm>("severe_harm", &house::SEVERE_HARM_WEIGHTS));
    lines.join("\n") + "\n"
}

fn line(key: &str, value: i32, source: NumberSource, about: &str) -> String {
    format!("  {:36}{}: {about}", format!("{key} = {value}"), source.name())
}

fn numbers<R: Default>(keys: &[RuleNumber<R>]) -> impl Iterator<Item = String> {
    keys.iter()
        .map(|rule| line(rule.key, *(rule.field)(&mut R::default()), rule.source, rule.about))
}

fn action_numbers() -> Vec<String> {
    let mut lines = Vec::new();
    for table in [&house::DAMAGE, &house::ROUNDS, &house::CONFIDENT_FACTOR] {
        for &action in Action::ALL {
            let key = format!("{}.{}", table.key, house::action_key(action));
            lines.extend(
                table.usual(action).map(|usual| line(&key, usual, table.source, table.about)),
            );
        }
    }
    lines
}

fn weights<T: Named>(table: &str, usual: &[i32]) -> impl Iterator<Item = String> {
    let entry = move |(harm, &weight): (&T, &i32)| {
        line(
            &format!("{table}.{}", harm.name()),
            weight,
            NumberSource::Assumed,
            house::WEIGHT_ABOUT,
        )
    };
    T::ALL.iter().zip(usual).map(entry)
}
