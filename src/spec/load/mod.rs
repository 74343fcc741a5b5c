//! From a file and its includes to one document.

#[cfg(feature = "native")]
mod command_line;
mod encoding;
mod flags;
mod language;
mod loader;
mod mend;
mod repair;
mod sheets;
pub(super) mod toml_errors;
mod typography;

use std::path::PathBuf;
use std::sync::Arc;

pub use encoding::decode;
pub use flags::value_of;
pub use sheets::GivenTable;

use super::cells::Sections;
use super::diagnostics::SourceText;
use super::overrides::{self, KeyPath, Override};
use super::sheet::Spreadsheet;
use super::tree::{Entry, SpecNode, Table};
use super::{Games, Kind, Options, SpecError, Syntax, common};
use crate::text::{Diagnostic, Language, SourceSpan, Text, Warning};

/// A spec as it was written, and what was wrong with the writing.
#[derive(Clone, Default)]
pub struct LoadedSpec {
    /// What its report folder is called.
    pub stem: String,
    /// The spec's file and each that it includes, whether or not they could be read.
    pub files: Vec<PathBuf>,
    /// Nothing if the text was too broken to read on.
    root: Option<Layer>,
    /// The start of the spec's own text, where errors about it as a whole are shown.
    pub(super) start: Option<SourceSpan>,
    pub(super) sources: Vec<SourceText>,
    /// Those of the sources that are built in.
    pub(super) bundled: Vec<std::ops::Range<usize>>,
    pub(super) problems: Vec<Diagnostic>,
    /// What the user should know that is no error.
    pub warnings: Vec<Warning>,
    /// See [`Self::glimpse_language`].
    seeming_language: Option<Language>,
    /// What its own `include` says.
    pub(super) include: Option<SpecNode>,
}

/// One file. Its game says how it is laid over its includes, and any of them may name that game.
#[derive(Clone, Default)]
struct Layer {
    included: Vec<Layer>,
    keys: Table,
    /// A spreadsheet, until its rows have been made its keys.
    sheet: Option<Arc<Spreadsheet>>,
}

impl Layer {
    fn merged(mut self, syntax: &'static Syntax, problems: &mut Vec<Diagnostic>) -> Table {
        syntax.adopt(&mut self.keys, problems);
        if self.included.is_empty() {
            return self.keys;
        }
        let included = self.included.into_iter().map(|layer| layer.merged(syntax, problems));
        let mut merged = Table::default();
        for table in included.chain([self.keys]).collect::<Vec<_>>() {
            let change =
                |entry: Entry| Override { path: KeyPath::of(&entry, syntax), node: entry.node };
            let changes: Vec<_> = table.entries.into_iter().map(change).collect();
            overrides::apply_layer(&changes, &mut merged, problems);
        }
        merged
    }
}

impl LoadedSpec {
    /// A spec that has no keys yet.
    pub fn named(stem: &str) -> Self {
        Self { stem: stem.to_owned(), ..Self::default() }
    }

    /// Text that was typed into no file, which an error will show under this name.
    pub fn typed(&mut self, name: &str, text: &str) -> SpecNode {
        let source = self.add_source(&Text::verbatim(name), text);
        SpecNode::text(text, SourceSpan::new(source, 0..text.len()))
    }

    pub fn holding(self, keys: Table) -> Self {
        Self { root: Some(Layer { keys, ..Layer::default() }), ..self }
    }

    /// The value of a top-level key, unchecked. None too if the text can't be read.
    pub fn stated(&self, key: &str) -> Option<String> {
        Some(self.plain(&Options::new())?.entry(key)?.node.label())
    }

    /// Its keys with `options` over them, before its game is known.
    fn plain(&self, options: &Options) -> Option<Table> {
        Some(self.clone().merged(&Syntax::PLAIN, options)?.0)
    }

    /// Some value in it is this word.
    pub fn mentions(&self, word: &str) -> bool {
        fn says(node: &SpecNode, word: &str) -> bool {
            match node.as_table() {
                Some(table) => table.entries.iter().any(|entry| says(&entry.node, word)),
                None if node.is_list() => node.items().iter().any(|item| says(item, word)),
                None => node.as_text() == Some(word),
            }
        }
        self.plain(&Options::new())
            .is_some_and(|keys| says(&SpecNode::table(keys, SourceSpan::NOWHERE), word))
    }

    pub fn is_readable(&self) -> bool {
        self.root.is_some()
    }

    /// That of the game which it names, with `options` over it.
    pub fn syntax(&self, games: Games, options: &Options) -> &'static Syntax {
        self.kind(games, options).map_or(&Syntax::PLAIN, |(kind, _)| kind.game.syntax())
    }

    /// With its other keys, but for the presets of its spreadsheets.
    fn kind(&self, games: Games, options: &Options) -> Option<(&'static Kind, Table)> {
        let mut root = self.plain(options)?;
        Some((common::take_kind(&mut root, games, SourceSpan::NOWHERE, &mut Vec::new())?, root))
    }

    /// Its keys over those of its includes, and the overrides of `[set]` and of the flags.
    pub(super) fn merged(
        &mut self,
        syntax: &'static Syntax,
        options: &Options,
    ) -> Option<(Table, Vec<Override>)> {
        let flags = options.flags.iter().filter_map(|flag| self.flag(flag, syntax)).collect();
        let mut root = self.root.take()?.merged(syntax, &mut self.problems);
        let set = Sections { syntax, problems: &mut self.problems }.take_set(&mut root, flags);
        Some((root, set))
    }

    pub(super) fn error(&self) -> SpecError {
        SpecError::new(&self.sources, self.problems.clone())
    }

    fn add_source(&mut self, name: &Text, text: &str) -> usize {
        self.sources.push(SourceText::new(name.into(), text));
        self.sources.len() - 1
    }
}

/// `text` as valid TOML with the same lines, if its slips can be mended.
pub fn mended(text: &str) -> Option<String> {
    let (mended, problems) = mend::mend(&typography::straighten(text), 0);
    mended.filter(|_| problems.is_empty())
}
