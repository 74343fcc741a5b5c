//! The Russian for each English text, and for the names that specs use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Language;

/// An entry's key is its English, after `context::` if it has one.
type Translations = FxHashMap<String, String>;

/// Read only once some Russian is wanted.
pub static RUSSIAN: LazyLock<Translations> = LazyLock::new(|| {
    toml::from_str(include_str!("ru.toml")).expect("the catalogue is a table of texts")
});

/// The text under `key`, with its arguments still to be put in.
pub fn template(key: &str, language: Language) -> &str {
    let russian = (language == Language::Russian).then(|| RUSSIAN.get(key)).flatten();
    let english = || key.split_once("::").map_or(key, |(_, english)| english);
    russian.map_or_else(english, String::as_str)
}

/// The Russian for a name whose English is the name itself, such as an action's.
pub fn russian_name(context: &str, name: &str) -> Option<&'static str> {
    RUSSIAN.get(&format!("{context}::{name}")).map(String::as_str)
}

/// A built-in entry's description. Any other text stays as it is.
pub fn about(english: &str, language: Language) -> &str {
    let russian = (language == Language::Russian).then(|| russian_name("about", english));
    russian.flatten().unwrap_or(english)
}

/// Each name under `context`, with its Russian.
pub fn russian_names(context: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    RUSSIAN.iter().filter_map(move |(key, russian)| {
        Some((key.strip_prefix(context)?.strip_prefix("::")?, russian.as_str()))
    })
}
