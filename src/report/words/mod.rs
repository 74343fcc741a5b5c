//! Plain words for the names in a spec, in the report's language.

mod glossary;
mod metrics;

use super::escape;
use crate::games::Kind;
use crate::results::{Axis, Language, Results, coordinates};

/// Formats whichever of two texts, English and Russian, is in the report's language.
macro_rules! say {
    ($words:expr, $english:literal, $russian:literal $(,)?) => {
        if $words.is_russian() { format!($russian) } else { format!($english) }
    };
}
pub(super) use say;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    language: Language,
    kind: Kind,
    /// The user's labels: those of one table or chart, and then the whole spec's.
    labels: [&'a [(String, String)]; 2],
}

impl<'a> Words<'a> {
    pub fn new(language: Language, kind: Kind) -> Self {
        Self { language, kind, labels: [&[], &[]] }
    }

    pub fn of(results: &'a Results) -> Self {
        Self { labels: [&[], &results.layout.labels], ..Self::new(results.language, results.kind) }
    }

    pub fn with(self, labels: &'a [(String, String)]) -> Self {
        Self { labels: [labels, self.labels[1]], ..self }
    }

    pub fn is_russian(self) -> bool {
        self.language == Language::Russian
    }

    pub fn pick<'t>(self, english: &'t str, russian: &'t str) -> &'t str {
        if self.is_russian() { russian } else { english }
    }

    /// A formatted number with this language's decimal mark and a true minus sign.
    pub fn number(self, text: &str) -> String {
        text.replace('.', self.pick(".", ",")).replace('-', "−")
    }

    /// A whole number with its thousands set apart.
    pub fn count(self, count: u64) -> String {
        let mut text = count.to_string();
        for place in (1..text.len()).rev().skip(2).step_by(3) {
            text.insert_str(place, self.pick(",", "\u{a0}"));
        }
        text
    }

    /// What a step of the timeline is called.
    pub fn step(self) -> &'static str {
        self.pick(if self.kind == Kind::Encounter { "Round" } else { "Turn" }, "Ход")
    }

    /// A key's path, such as `party.hero.hp`, as "HP (hero)".
    pub fn path(self, path: &str) -> String {
        if let Some(own) = self.own(path) {
            return own;
        }
        if let Some(known) = self.look_up(glossary::KEYS, path) {
            return known.to_owned();
        }
        let parts: Vec<&str> = path.split('.').map(|part| part.trim_matches('"')).collect();
        let (what, whose) = match parts[..] {
            [side, group, "count"] => match self.look_up(glossary::COUNTS, side) {
                Some(count) => (count.to_owned(), group),
                None => (self.keys(&parts[2..]), group),
            },
            ["rules", "modifiers", name] => (self.keys(&["modifier"]), name),
            ["rules", ref rule @ ..] if !rule.is_empty() => return self.keys(rule),
            [side @ ("a" | "b" | "attacker" | "target"), ref keys @ ..] if !keys.is_empty() => {
                (self.keys(keys), side)
            }
            [_, group, ref keys @ ..] if !keys.is_empty() => (self.keys(keys), group),
            _ => return self.keys(&parts),
        };
        format!("{what} ({})", self.name(whose))
    }

    /// A name that a spec gives as a value, such as a weapon, an action or a group.
    pub fn name(self, name: &str) -> String {
        let known = || Some(self.look_up(glossary::VALUES, name)?.to_owned());
        let russian = || {
            let found = glossary::RUSSIAN_NAMES.iter().find(|(own, _)| *own == name);
            found.filter(|_| self.is_russian()).map(|(_, russian)| (*russian).to_owned())
        };
        self.own(name).or_else(known).or_else(russian).unwrap_or_else(|| escape::plain(name))
    }

    /// What best play says of a situation or a choice, such as "thug 1: 4 HP, dazed, aim 2".
    pub fn phrase(self, text: &str) -> String {
        let marks = [',', ';', ':', '(', ')'];
        let piece = |piece: &str| {
            let name = piece.trim_end_matches(marks).trim();
            let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
            let stat = self.look_up(glossary::KEYS, &name.to_lowercase());
            match (self.name(name), stat) {
                (same, Some(stat)) if same == name && self.is_russian() => {
                    piece.replacen(name, stat, 1)
                }
                (words, _) => piece.replacen(name, &words, 1),
            }
        };
        escape::plain(text).split_inclusive(marks).map(piece).collect()
    }

    /// The value at `index` of an axis.
    pub fn value(self, axis: &Axis, index: usize) -> String {
        let value = &axis.values[index];
        let own = self.own(&format!("{}.{}", axis.path, value.label));
        if let Some(own) = own.or_else(|| self.own(&value.label)) {
            return own;
        }
        if value.number.is_some() {
            return self.number(&value.label);
        }
        let is_whole = |text: &str| text.parse::<u32>().is_ok();
        match value.label.split_once("..") {
            Some((low, high)) if is_whole(low) && is_whole(high) => format!("{low}–{high}"),
            _ if value.label.is_empty() => self.name("none"),
            _ => value.label.split('+').map(|one| self.name(one)).collect::<Vec<_>>().join("+"),
        }
    }

    /// An axis with one of its values. A variant's name speaks for itself.
    pub fn setting(self, axis: &Axis, index: usize) -> String {
        let value = self.value(axis, index);
        if axis.path == "variant" { value } else { format!("{}: {value}", self.path(&axis.path)) }
    }

    /// Where a cell lies on every axis.
    pub fn cell(self, axes: &[Axis], cell: usize) -> String {
        let place = axes.iter().zip(coordinates(axes, cell));
        place.map(|(axis, index)| self.setting(axis, index)).collect::<Vec<_>>().join(" · ")
    }

    fn keys(self, keys: &[&str]) -> String {
        let word = |key: &&str| match self.look_up(glossary::KEYS, key) {
            Some(known) => known.to_owned(),
            None => self.name(key).replace(['_', '-'], " "),
        };
        let mut words = keys.iter().map(word);
        let first = capitalised(&words.next().unwrap_or_default());
        words.fold(first, |text, word| format!("{text}: {}", word.to_lowercase()))
    }

    fn own(self, name: &str) -> Option<String> {
        let mut labels = self.labels.into_iter().flatten();
        labels.find(|(own, _)| own == name).map(|(_, label)| escape::plain(label))
    }

    fn look_up(self, glossary: glossary::Glossary, name: &str) -> Option<&'static str> {
        let found = glossary.iter().find(|(own, ..)| *own == name);
        found.map(|(_, english, russian)| self.pick(english, russian))
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_metrics_become_plain_words() {
        let english = Words::new(Language::English, Kind::Encounter);
        assert_eq!(english.path("foes.thug.count"), "Number of foes (thug)");
        assert_eq!(english.path("party.hero.weapon.damage"), "Weapon: damage (hero)");
        assert_eq!(english.path("rules.not_yet_known"), "Not yet known");
        assert_eq!(english.metric("used.hero.all-out"), "Times used (hero, all-out)");
        assert_eq!(english.metric("new_metric.hero"), "New metric (hero)");
        assert_eq!(english.count(1_234_567), "1,234,567");
        assert_eq!(english.count(100_000), "100,000");

        let russian = Words::new(Language::Russian, Kind::Encounter);
        assert_eq!(russian.path("party.герой.defense"), "Защита (герой)");
        assert_eq!(russian.name("all-out"), "ва-банк");
        assert_eq!(
            russian.phrase("вор 1: 4 HP, dazed, armour 2"),
            "вор 1: 4 HP, ошарашен, Броня 2"
        );
        assert_eq!(russian.number("-3.2%"), "−3,2%");
    }

    #[test]
    fn the_users_labels_come_first() {
        let labels = [("foes.thug.count".to_owned(), "Thugs".to_owned())];
        let words = Words::new(Language::Russian, Kind::Encounter).with(&labels);
        assert_eq!(words.path("foes.thug.count"), "Thugs");
    }
}
