//! Plain words for the names in a spec, in the report's language.

use std::fmt::Display;

use itertools::Itertools;

use super::digits::{Estimate, Rounded};
use super::document::Prose;
use super::escape;
use super::table::TableCell;
use crate::formula::{Formula, Vocabulary};
use crate::spec::{Axis, Experiment, Grid, Kind, Syntax, VARIANT, common_label, common_value};
use crate::stats::{Meaning, Name};
use crate::study::results::RunResults;
use crate::text::{Language, Text, catalogue, text};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    language: Language,
    pub kind: &'static Kind,
    /// The user's labels: those of one table or chart, and then the whole spec's.
    labels: [&'a [(String, String)]; 2],
    /// Keys stand as they are typed, and are not put into words.
    pub(super) keeps_keys: bool,
}

impl<'a> Words<'a> {
    pub fn new(language: Language, kind: &'static Kind) -> Self {
        Self { language, kind, labels: [&[], &[]], keeps_keys: false }
    }

    pub fn of(results: &'a RunResults) -> Self {
        Self { labels: [&[], &results.layout.labels], ..Self::new(results.language, results.kind) }
    }

    pub fn labelled(experiment: &'a Experiment) -> Self {
        let Experiment { head, kind, .. } = experiment;
        Self { labels: [&[], &head.layout.labels], ..Self::new(head.heading.language, kind) }
    }

    /// For what outlives the spec, once it has named all that it needs to.
    pub fn unlabelled(self) -> Words<'static> {
        Words::new(self.language, self.kind)
    }

    /// A terminal's user will want to type the keys, so they stay if they are words of the language.
    pub fn for_terminal(self) -> Self {
        Self { keeps_keys: self.is_language_of_keys(), ..self }
    }

    /// What `say` gives for a page, and for a terminal.
    pub(super) fn prose(self, say: impl Fn(Self) -> String) -> Prose {
        let words = say(self);
        Prose { typed: Some(say(self.for_terminal())).filter(|typed| *typed != words), words }
    }

    /// `worded`, with `key` for a terminal that keeps keys.
    pub(super) fn keyed(self, key: &str, worded: String) -> Prose {
        self.prose(|words| words.or_key(key, || worded.clone()))
    }

    pub(super) fn keyed_path(self, path: &str) -> Prose {
        self.keyed(path, self.path(path))
    }

    pub(super) fn keyed_metric(self, name: &Name) -> Prose {
        self.keyed(name, self.metric(name))
    }

    /// One that stands beside keys in a terminal, and so has no capital there.
    pub(super) fn column_title(self, title: &Text) -> Prose {
        self.keyed(&self.say(title), capitalised(&self.say(title)))
    }

    pub(super) fn header(self, titles: &[Text]) -> Vec<TableCell> {
        titles.iter().map(|title| TableCell::text(self.say(title))).collect()
    }

    /// `worded`, unless keys are kept.
    pub fn or_key(self, key: &str, worded: impl FnOnce() -> String) -> String {
        if self.keeps_keys { escape::plain(key) } else { worded() }
    }

    /// Where a cell of an experiment lies.
    pub fn place(self, experiment: &Experiment, cell: usize) -> String {
        self.or_key(&experiment.describe(cell), || self.cell(&experiment.axes, cell))
    }

    pub fn language(self) -> Language {
        self.language
    }

    pub fn with(self, labels: &'a [(String, String)]) -> Self {
        Self { labels: [labels, self.labels[1]], ..self }
    }

    /// A spec's keys, names and conditions are English words, which other languages must translate.
    fn is_language_of_keys(self) -> bool {
        self.language == Language::English
    }

    /// A formatted number with this language's decimal mark.
    pub fn decimal(self, text: &str) -> String {
        text.replace('.', self.language.decimal_mark())
    }

    /// The same with a true minus sign.
    pub fn number(self, text: &str) -> String {
        self.decimal(text).replace('-', "−")
    }

    /// Such as `60.2% ±0.5`. A change has a sign, and that of a chance is in points.
    pub fn measured(self, estimate: Estimate) -> String {
        let Rounded { digits, margin, .. } = estimate.to_margin();
        let text = digits + &margin;
        self.or_key(&text, || self.number(&text))
    }

    /// A chance that the user gave, such as `12.5%`.
    pub fn percent(self, chance: f64) -> String {
        self.number(&format!("{}%", (chance * 1e12).round() / 1e10))
    }

    pub fn syntax(self) -> &'static Syntax {
        self.kind.game.syntax()
    }

    /// A whole number with its thousands set apart.
    pub fn count(self, count: u64) -> String {
        self.language.count(count)
    }

    /// The note under numbers that have margins.
    pub fn margins(self) -> String {
        self.say(&text!("± is the reach of the 95% interval; for a chance, in percentage points."))
    }

    /// What a step of the timeline is called.
    pub fn step(self) -> String {
        self.say(&self.kind.highlights.step)
    }

    /// A key's path, such as `party.hero.hp`, as "HP (hero)".
    pub fn path(self, path: &str) -> String {
        match self.key_and_owner(path) {
            (what, Some(whose)) => format!("{what} ({whose})"),
            (what, None) => what,
        }
    }

    /// What a form calls the last key of `path`, beside the others of its table.
    pub fn field(self, path: &[&str]) -> String {
        let patterns = (1..path.len().saturating_sub(1))
            .map(|name| [&path[..name], &["*"], &path[name + 1..]].concat().join("."));
        let known =
            [path.join(".")].into_iter().chain(patterns).find_map(|pattern| self.key(&pattern));
        known.unwrap_or_else(|| self.keys(&path[path.len() - 1..]))
    }

    /// Whether this is the path of a named group.
    pub fn is_group(self, path: &[&str]) -> bool {
        matches!(path, [table, _] if self.syntax().group_table(table).is_some())
    }

    /// What a path's key is called, and whose it is.
    pub fn key_and_owner(self, path: &str) -> (String, Option<String>) {
        if let Some(known) = self.user_label(path).or_else(|| self.key(path)) {
            return (known, None);
        }
        if let Some(name) = self.kind.game.user_name(path) {
            return (self.name(name.trim_matches('"')), None);
        }
        let parts: Vec<&str> = path.split('.').map(|part| part.trim_matches('"')).collect();
        let by_pattern = (1..parts.len()).find_map(|name| {
            let pattern = [&parts[..name], &["*"], &parts[name + 1..]].concat().join(".");
            Some((self.key(&pattern)?, parts[name]))
        });
        let syntax = self.syntax();
        let is_someone = |key| syntax.characters.contains(&key) || syntax.owners.contains(&key);
        let (what, whose) = match (by_pattern, &parts[..]) {
            (Some(found), _) => found,
            (_, ["rules", rule @ ..]) if !rule.is_empty() => return (self.keys(rule), None),
            (_, &[owner, ref keys @ ..]) if !keys.is_empty() && is_someone(owner) => {
                (self.keys(keys), owner)
            }
            (_, &[_, group, ref keys @ ..]) if !keys.is_empty() => (self.keys(keys), group),
            _ => return (self.keys(&parts), None),
        };
        (what, Some(self.name(whose)))
    }

    /// A name that a spec gives as a value, such as an action or a group.
    pub fn name(self, name: &str) -> String {
        let known = match self.language {
            Language::English => common_value(name),
            Language::Russian => self.syntax().russian_name(name),
        };
        self.user_label(name).or(known.map(str::to_owned)).unwrap_or_else(|| escape::plain(name))
    }

    pub fn names(self, names: impl IntoIterator<Item: AsRef<str>>, joint: &str) -> String {
        names.into_iter().map(|name| self.name(name.as_ref())).join(joint)
    }

    /// With its names labelled, and the user's words kept plain.
    pub fn say(self, text: &Text) -> String {
        let mut said = String::new();
        self.spell(text, &mut |_, words| said += words);
        said
    }

    /// Empty unless `it_applies`.
    pub fn say_if(self, it_applies: bool, text: &Text) -> String {
        if it_applies { self.say(text) } else { String::new() }
    }

    pub fn say_all(self, all: &[Text]) -> String {
        sentences(all.iter().map(|sentence| self.say(sentence)))
    }

    /// As [`Self::say`], piece by piece.
    pub fn spell(self, text: &Text, hear: &mut dyn FnMut(&Text, &str)) {
        text.spell(self.language, &mut |piece, words| match piece {
            Text::Verbatim(_) | Text::Glossed(..) => hear(piece, &escape::plain(words)),
            Text::Table(_, entries) if !self.is_language_of_keys() => {
                hear(piece, &self.table(entries))
            }
            Text::Name(_) | Text::Table(..) => hear(piece, &self.name(words)),
            Text::Number { .. } => hear(piece, &self.number(words)),
            _ => hear(piece, words),
        });
    }

    /// Such as `knife (damage: 2)`. The name that it starts from speaks for itself.
    fn table(self, entries: &[(String, Text)]) -> String {
        let syntax = self.syntax();
        let is_lead = |key: &str| {
            key == "preset" || syntax.things.iter().chain(syntax.lists).any(|thing| thing.1 == key)
        };
        let (leads, rest): (Vec<_>, Vec<_>) = entries.iter().partition(|(key, _)| is_lead(key));
        let entry = |(key, value): &(String, Text)| match self.condition(key, &value.english()) {
            Some(condition) => condition,
            None => format!("{}: {}", in_sentence(&self.keys(&[key])), self.say(value)),
        };
        let rest = rest.into_iter().map(entry).join(", ");
        leads.first().map_or_else(|| rest.clone(), |(_, lead)| bracketed(self.say(lead), &rest))
    }

    /// The value of `key` in Russian words, if it is a condition on the game's own names.
    pub fn condition(self, key: &str, text: &str) -> Option<String> {
        let context = self.kind.game.term_context().unwrap_or_default();
        if self.is_language_of_keys() || !["when", "among"].contains(&key) {
            return None;
        }
        // Spaces would put a name in brackets.
        let terms = catalogue::russian_names(context).collect::<Vec<_>>();
        let of_target = terms.iter().map(|(name, term)| {
            (format!("target.{name}"), self.say(&text!("the target's {term}", term)))
        });
        let plain = terms.iter().map(|&(name, term)| (name.to_owned(), term.to_owned()));
        let tied = |(name, term): (String, String)| (name, term.replace(' ', "\u{a0}"));
        let all: Vec<_> = plain.chain(of_target).map(tied).collect();
        let names: Vec<&str> = all.iter().map(|term| &*term.0).collect();
        let spelling = self.syntax().spelling;
        let vocabulary = Vocabulary::plain(&names, spelling);
        let formula = Formula::parse(text, vocabulary).ok()?;
        let used: Vec<&str> = formula.names.iter().map(|&at| &*all[at].1).collect();
        let clause = formula.as_clause_with(self.language, &used).replace('\u{a0}', " ");
        Some(self.say(&match key {
            "when" => text!("if {test}", test = clause),
            _ => text!("among those where {test}", test = clause),
        }))
    }

    /// A metric or distribution in a word or two.
    pub fn metric(self, name: &Name) -> String {
        self.qualified(name, |meaning| self.say(meaning.label))
    }

    pub fn quoted_metric(self, name: &Name) -> String {
        self.say(&text!("“{name}”", name = self.metric(name)))
    }

    /// A metric as the title of a chart's axis: it says whether it is a chance or a mean.
    pub fn measure(self, name: &Name, is_chance: bool) -> String {
        self.qualified(name, |meaning| match (is_chance, meaning.title, self.say(meaning.label)) {
            (true, Some(title), _) => self.say(title),
            (true, None, short) => {
                self.say(&text!("Chance: {event}", event = short.to_lowercase()))
            }
            (false, _, short) => self.say(&text!("{metric}, on average", metric = short)),
        })
    }

    pub fn chance(self) -> String {
        self.say(&text!("Chance"))
    }

    /// The value at `index` of an axis.
    pub fn value(self, axis: &Axis, index: usize) -> String {
        let value = &axis.values[index];
        let of_this_axis = self.user_label(&format!("{}.{}", axis.path, value.label));
        if let Some(label) = of_this_axis.or_else(|| self.user_label(&value.label)) {
            return label;
        }
        match &value.phrase {
            Some(phrase) => self.say(phrase),
            None if value.number.is_some() => self.number(&value.label),
            None if value.label.is_empty() => self.name("none"),
            None => self.name(&value.label),
        }
    }

    /// An axis with one of its values. A variant's name speaks for itself.
    pub fn setting(self, axis: &Axis, index: usize) -> String {
        if axis.path == VARIANT { self.value(axis, index) } else { self.titled(axis, index) }
    }

    /// The same, with the title of any axis.
    pub fn titled(self, axis: &Axis, index: usize) -> String {
        format!("{}: {}", self.path(&axis.path), self.value(axis, index))
    }

    /// Where a cell lies on every axis.
    pub fn cell(self, axes: &[Axis], cell: usize) -> String {
        let place = axes.iter().zip(Grid::of(axes).place(cell));
        place.map(|(axis, index)| self.setting(axis, index)).join(" · ")
    }

    fn keys(self, keys: &[&str]) -> String {
        let word = |key: &&str| match self.key(key) {
            Some(known) => known,
            None => self.name(key).replace(['_', '-'], " "),
        };
        let mut words = keys.iter().map(word);
        let first = capitalised(&words.next().unwrap_or_default());
        words.fold(first, |text, word| format!("{text}: {}", word.to_lowercase()))
    }

    /// The user's label.
    pub fn user_label(self, name: &str) -> Option<String> {
        let mut labels = self.labels.into_iter().flatten();
        labels.find(|(labelled, _)| labelled == name).map(|(_, label)| escape::plain(label))
    }

    fn key(self, key: &str) -> Option<String> {
        Some(self.kind.game.key_label(key).or_else(|| common_label(key))?.say(self.language))
    }

    /// The words for what `name` means, with its qualifiers in brackets.
    fn qualified(self, name: &Name, stem: impl Fn(&Meaning) -> String) -> String {
        let (None, Some(meaning)) = (self.user_label(name), name.meaning()) else {
            return self.name(name);
        };
        bracketed(stem(meaning), &self.names(name.qualifiers(), ", "))
    }
}

/// One after another, less any that are empty.
pub fn joined(parts: impl IntoIterator<Item: Display>, joint: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).filter(|part| !part.is_empty()).join(joint)
}

pub fn sentences(all: impl IntoIterator<Item: Display>) -> String {
    joined(all, " ")
}

/// With `aside` after it in brackets, unless that is empty.
pub fn bracketed(text: String, aside: &str) -> String {
    if aside.is_empty() { text } else { format!("{text} ({aside})") }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Without its capital, unless it begins with an abbreviation.
pub fn in_sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next();
    if letters.as_str().starts_with(char::is_uppercase) {
        return text.to_owned();
    }
    first.into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

#[cfg(test)]
#[path = "../../tests/internal/units/report_words.rs"]
mod tests;
