//! What `oddsmith presets` prints.

use std::fmt::Display;

use super::definitions::source;
use super::tree::{Entry, Table};
use super::{Bundled, NumberSource, RuleNumber, Syntax, write};
use crate::text::{Language, Named, Text, catalogue, text};

const NAME_WIDTH: usize = 22;

/// One game's part of the list.
pub struct Listing {
    language: Language,
    syntax: &'static Syntax,
    lines: Vec<String>,
}

impl Listing {
    pub fn new(syntax: &'static Syntax, language: Language) -> Self {
        Self { language, syntax, lines: Vec::new() }
    }

    /// With a blank line before each heading, the first too.
    pub fn lines(self) -> Vec<String> {
        self.lines
    }

    pub fn heading(&mut self, heading: Text) {
        self.lines.push(String::new());
        self.sentence(heading);
    }

    pub fn sentence(&mut self, sentence: Text) {
        self.lines.push(sentence.say(self.language));
    }

    /// Each built-in, with the source of each of its values.
    pub fn definitions(&mut self, heading: Text, defined: &Table) {
        let is_note = |key: &str| {
            key == "about" || NumberSource::ALL.iter().any(|origin| origin.name() == key)
        };
        let pair = |entry: &Entry| format!("{} = {}", entry.name(), write::value(&entry.node));
        self.heading(heading);
        for (name, table) in defined.tables() {
            let values_from = |&from: &NumberSource| {
                let is_wanted =
                    |entry: &&Entry| !is_note(entry.name()) && source(table, entry.name()) == from;
                let values: Vec<_> = table.entries.iter().filter(is_wanted).map(pair).collect();
                (!values.is_empty()).then(|| self.sourced(from, &values.join(", ")))
            };
            let values = NumberSource::ALL.iter().filter_map(values_from);
            let lines: Vec<_> = self.described(name, table).into_iter().chain(values).collect();
            let margin = std::iter::once(name).chain(std::iter::repeat(""));
            let indented = |(name, line)| format!("  {name:NAME_WIDTH$}{line}");
            self.lines.extend(margin.zip(lines).map(indented));
        }
    }

    pub fn numbers<R: Default>(&mut self, keys: &[RuleNumber<R>]) {
        for rule in keys {
            self.number(rule.key, (rule.field)(&mut R::default()), rule.source, rule.about);
        }
    }

    pub fn number(&mut self, key: &str, value: impl Display, source: NumberSource, about: &str) {
        let about = self.sourced(source, catalogue::about(about, self.language));
        self.lines.push(format!("  {:36}{about}", format!("{key} = {value}")));
    }

    /// What it is, and each thing that it defines.
    pub fn file(&mut self, file: &Bundled) {
        self.heading(text!(
            "A file for `include = \"{name}\"`; `oddsmith presets {name}` prints it",
            name = Text::verbatim(file.name)
        ));
        self.lines.push(catalogue::about(file.summary(), self.language).to_owned());
        for (defined, definitions) in Table::built_in(file.text).tables() {
            for (name, definition) in definitions.tables() {
                if definition.entry("about").is_some() || defined == "presets" {
                    let path = format!("{defined}.{name}");
                    let about = self.described(name, definition).unwrap_or_default();
                    self.lines.push(format!("  {path:28}{about}").trim_end().to_owned());
                }
            }
        }
    }

    /// Its `about`, after what the language calls it where that is not its key.
    fn described(&self, name: &str, table: &Table) -> Option<String> {
        let name = self.syntax.russian_name(name).filter(|_| self.language == Language::Russian);
        let about = table.entry("about").and_then(|entry| entry.node.as_text());
        match (name, about.map(|about| catalogue::about(about, self.language))) {
            (Some(name), Some(about)) => Some(format!("«{name}». {about}")),
            (Some(name), None) => Some(format!("«{name}»")),
            (None, about) => about.map(str::to_owned),
        }
    }

    fn sourced(&self, source: NumberSource, words: &str) -> String {
        let source = match source {
            NumberSource::Book => text!("book"),
            NumberSource::Ruling => text!("ruling"),
            NumberSource::Assumed => text!("assumed"),
        };
        format!("{}: {words}", source.say(self.language))
    }
}

impl Bundled {
    fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its text, with its first line and each `about` in that language.
    pub fn said(&self, language: Language) -> String {
        let root = Table::built_in(self.text);
        let definitions = root.tables().flat_map(|(_, defined)| defined.tables());
        let abouts = definitions.filter_map(|(_, table)| table.entry("about")?.node.as_text());
        let summary = catalogue::about(self.summary(), language);
        abouts.fold(self.text.replacen(self.summary(), summary, 1), |text, about| {
            let said = catalogue::about(about, language);
            text.replace(&format!("\"{about}\""), &format!("\"{said}\""))
        })
    }
}
