//! Plain words for the names in a spec, in the report's language.

use super::escape;
use crate::formula::{Dialect, Formula, Vocabulary};
use crate::spec::{Axis, Experiment, Grid, Kind, Syntax, VARIANT, common_label, common_value};
use crate::stats::{Meaning, Name};
use crate::study::results::Results;
use crate::text::{Language, Text, catalogue, text};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    language: Language,
    pub kind: &'static Kind,
    /// The user's labels: those of one table or chart, and then the whole spec's.
    labels: [&'a [(String, String)]; 2],
    /// Keys are English already, and a terminal's user will want to type them.
    pub keeps_keys: bool,
}

impl<'a> Words<'a> {
    pub fn new(language: Language, kind: &'static Kind) -> Self {
        Self { language, kind, labels: [&[], &[]], keeps_keys: false }
    }

    pub fn of(results: &'a Results) -> Self {
        Self { labels: [&[], &results.layout.labels], ..Self::new(results.language, results.kind) }
    }

    /// Without the user's labels, which are for tables and charts.
    pub fn of_experiment(experiment: &Experiment) -> Self {
        Self::new(experiment.head.heading.language, experiment.kind)
    }

    pub fn labelled(experiment: &'a Experiment) -> Self {
        Self { labels: [&[], &experiment.head.layout.labels], ..Self::of_experiment(experiment) }
    }

    pub fn for_terminal(experiment: &'a Experiment) -> Self {
        let words = Self::labelled(experiment);
        Self { keeps_keys: !words.is_russian(), ..words }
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

    pub fn is_russian(self) -> bool {
        self.language == Language::Russian
    }

    /// A formatted number with this language's decimal mark and a true minus sign.
    pub fn number(self, text: &str) -> String {
        text.replace('.', self.language.decimal_mark()).replace('-', "−")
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
        match self.owned(path) {
            (what, Some(whose)) => format!("{what} ({whose})"),
            (what, None) => what,
        }
    }

    /// What a form calls the last key of `path`, beside the others of its table.
    pub fn field(self, path: &[&str]) -> String {
        let patterns = (1..path.len().saturating_sub(1))
            .map(|name| [&path[..name], &["*"], &path[name + 1..]].concat().join("."));
        let known = [path.join(".")].into_iter().chain(patterns).find_map(|own| self.key(&own));
        known.unwrap_or_else(|| self.keys(&path[path.len() - 1..]))
    }

    /// Whether this is the path of a named group.
    pub fn is_group(self, path: &[&str]) -> bool {
        matches!(path, [table, _] if self.kind.game.syntax().group_table(table).is_some())
    }

    /// What a path's key is called, and whose it is.
    pub fn owned(self, path: &str) -> (String, Option<String>) {
        if let Some(known) = self.own(path).or_else(|| self.key(path)) {
            return (known, None);
        }
        if let Some(name) = self.kind.game.own_name(path) {
            return (self.name(name.trim_matches('"')), None);
        }
        let parts: Vec<&str> = path.split('.').map(|part| part.trim_matches('"')).collect();
        let by_pattern = (1..parts.len()).find_map(|name| {
            let pattern = [&parts[..name], &["*"], &parts[name + 1..]].concat().join(".");
            Some((self.key(&pattern)?, parts[name]))
        });
        let syntax = self.kind.game.syntax();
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
        self.own(name).or(known.map(str::to_owned)).unwrap_or_else(|| escape::plain(name))
    }

    /// With its names labelled, and the user's words kept plain.
    pub fn say(self, text: &Text) -> String {
        let mut said = String::new();
        self.spell(text, &mut |_, words| said += words);
        said
    }

    /// The same, piece by piece.
    pub fn spell(self, text: &Text, hear: &mut dyn FnMut(&Text, &str)) {
        text.spell(self.language, &mut |piece, words| match piece {
            Text::Verbatim(_) | Text::Glossed(..) => hear(piece, &escape::plain(words)),
            Text::Table(_, entries) if self.is_russian() => hear(piece, &self.table(entries)),
            Text::Name(_) | Text::Table(..) => hear(piece, &self.name(words)),
            Text::Number { .. } => hear(piece, &self.number(words)),
            _ => hear(piece, words),
        });
    }

    /// Such as `нож (урон: 2)`. The name that it starts from speaks for itself.
    fn table(self, entries: &[(String, Text)]) -> String {
        let syntax = self.kind.game.syntax();
        let is_lead = |key: &str| {
            key == "preset" || syntax.things.iter().chain(syntax.lists).any(|own| own.1 == key)
        };
        let (leads, rest): (Vec<_>, Vec<_>) = entries.iter().partition(|(key, _)| is_lead(key));
        let entry = |(key, value): &(String, Text)| match self.condition(key, &value.english()) {
            Some(condition) => condition,
            None => format!("{}: {}", in_sentence(&self.keys(&[key])), self.say(value)),
        };
        let rest = rest.into_iter().map(entry).collect::<Vec<_>>().join(", ");
        match leads.first().map(|(_, lead)| self.say(lead)) {
            None => rest,
            Some(lead) if rest.is_empty() => lead,
            Some(lead) => format!("{lead} ({rest})"),
        }
    }

    /// The value of `key` in Russian words, if it is a condition on the game's own names.
    pub fn condition(self, key: &str, text: &str) -> Option<String> {
        let context = self.kind.game.term_context().unwrap_or_default();
        if !self.is_russian() || !["when", "among"].contains(&key) {
            return None;
        }
        // Spaces would put a name in brackets.
        let terms = catalogue::russian_names(context).collect::<Vec<_>>();
        let of_target = terms.iter().map(|(name, term)| {
            (format!("target.{name}"), self.say(&text!("the target's {term}", term)))
        });
        let plain = terms.iter().map(|&(name, term)| (name.to_owned(), term.to_owned()));
        let all: Vec<_> = plain
            .chain(of_target)
            .map(|(name, term)| (name, term.replace(' ', "\u{a0}")))
            .collect();
        let names: Vec<&str> = all.iter().map(|own| &*own.0).collect();
        let spelling = self.kind.game.syntax().spelling;
        let vocabulary = Vocabulary { names: &names, spelling, dialect: Dialect::Strict };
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

    /// A metric as the title of a chart's axis: it says whether it is a chance or a mean.
    pub fn measure(self, name: &Name, is_chance: bool) -> String {
        self.qualified(name, |meaning| match (is_chance, meaning.title, self.say(meaning.label)) {
            (true, Some(title), _) => self.say(title),
            (true, None, short) => format!("{}: {}", self.chance(), short.to_lowercase()),
            (false, _, short) => format!("{short}, {}", self.say(&text!("on average"))),
        })
    }

    pub fn chance(self) -> String {
        self.say(&text!("Chance"))
    }

    /// The value at `index` of an axis.
    pub fn value(self, axis: &Axis, index: usize) -> String {
        let value = &axis.values[index];
        let own = self.own(&format!("{}.{}", axis.path, value.label));
        if let Some(own) = own.or_else(|| self.own(&value.label)) {
            return own;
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
        let value = self.value(axis, index);
        if axis.path == VARIANT { value } else { format!("{}: {value}", self.path(&axis.path)) }
    }

    /// Where a cell lies on every axis.
    pub fn cell(self, axes: &[Axis], cell: usize) -> String {
        let place = axes.iter().zip(Grid::of(axes).place(cell));
        place.map(|(axis, index)| self.setting(axis, index)).collect::<Vec<_>>().join(" · ")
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
    pub fn own(self, name: &str) -> Option<String> {
        let mut labels = self.labels.into_iter().flatten();
        labels.find(|(own, _)| own == name).map(|(_, label)| escape::plain(label))
    }

    fn key(self, key: &str) -> Option<String> {
        Some(self.kind.game.key_label(key).or_else(|| common_label(key))?.say(self.language))
    }

    /// The words for what `name` means, with its qualifiers in brackets.
    fn qualified(self, name: &Name, stem: impl Fn(&Meaning) -> String) -> String {
        let (None, Some(meaning)) = (self.own(name), name.meaning()) else {
            return self.name(name);
        };
        let parts: Vec<String> = name.qualifiers().iter().map(|part| self.name(part)).collect();
        if parts.is_empty() {
            stem(meaning)
        } else {
            format!("{} ({})", stem(meaning), parts.join(", "))
        }
    }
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
