//! From a file and its includes to one document.

mod encoding;
mod fence;
mod flags;
mod language;
mod mend;
mod repair;
pub(super) mod toml_errors;
mod typography;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use encoding::decode;
pub use fence::Fence;
pub use flags::value_of;

use super::diagnostics::SourceText;
use super::document::{Entry, Node, Table};
use super::overrides::{self, KeyPath, Override};
use super::{Bundled, Games, Options, Syntax, cells, common, limits, run_record};
use crate::text::{Code, Diagnostic, Language, Mistake, SourceSpan, Text, Warning, mistake, text};

/// A spec as it was written, and what was wrong with the writing.
#[derive(Clone, Default)]
pub struct Document {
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
    bytes: usize,
    /// Their files can be included by name.
    games: Games,
    /// Includes may not leave it.
    fence: Option<Fence>,
    /// What its own `include` says.
    pub(super) include: Option<Node>,
}

/// One file. Its game says how it is laid over its includes, and any of them may name that game.
#[derive(Clone)]
struct Layer {
    included: Vec<Layer>,
    own: Table,
}

impl Layer {
    fn merged(mut self, syntax: &'static Syntax, problems: &mut Vec<Diagnostic>) -> Table {
        syntax.adopt(&mut self.own, problems);
        if self.included.is_empty() {
            return self.own;
        }
        let included = self.included.into_iter().map(|layer| layer.merged(syntax, problems));
        let mut merged = Table::default();
        for table in included.chain([self.own]).collect::<Vec<_>>() {
            let change =
                |entry: Entry| Override { path: KeyPath::of(&entry, syntax), node: entry.node };
            let changes: Vec<_> = table.entries.into_iter().map(change).collect();
            overrides::apply_layer(&changes, &mut merged, problems);
        }
        merged
    }

    fn has_key(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.own.entries.iter().any(|entry| test(&entry.folded))
            || self.included.iter().any(|layer| layer.has_key(test))
    }
}

impl Document {
    /// Loads a spec, or the `run.json` of an earlier run.
    pub fn load(path: &Path, games: Games) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut document = Self { stem, games, ..Self::default() };
        let is_record = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let loaded = match is_record {
            true => document.record(path),
            false => document.file(path, &mut Vec::new()),
        };
        document.root = loaded.unwrap_or_else(|mistake| {
            document.problems.push(mistake.at(SourceSpan::NOWHERE));
            None
        });
        document
    }

    /// Reads a spec from text. Its includes are relative to the current folder.
    pub fn parse(text: &str, games: Games) -> Self {
        Self { games, ..Self::default() }.with_text(text, Path::new("spec.toml"))
    }

    /// Reads the text that the file at `path` would have if it were saved.
    pub fn unsaved(text: &str, path: &Path, fence: &Fence, games: Games) -> Self {
        Self { games, fence: Some(fence.clone()), ..Self::default() }.with_text(text, path)
    }

    fn with_text(mut self, text: &str, path: &Path) -> Self {
        self.stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        match self.admit(text.as_bytes(), path, limits::FILE_BYTES) {
            Ok(text) => self.root = self.text(&text, path, None, &mut Vec::new()),
            Err(mistake) => self.problems.push(mistake.at(SourceSpan::NOWHERE)),
        }
        self
    }

    /// The value of a top-level key, unchecked. None too if the text can't be read.
    pub fn stated(&self, key: &str) -> Option<String> {
        let (root, _) = self.clone().merged(&Syntax::PLAIN, &Options::new())?;
        Some(root.entry(key)?.node.label())
    }

    pub fn is_readable(&self) -> bool {
        self.root.is_some()
    }

    /// It holds nothing but what specs include, such as presets, so it is no experiment.
    pub fn is_library(&self, games: Games) -> bool {
        let is_shared = |key: &str| {
            ["labels", "format"].contains(&key)
                || games.iter().any(|game| game.syntax().shared.contains(&key))
        };
        self.problems.is_empty()
            && self.root.as_ref().is_some_and(|root| !root.has_key(&|key| !is_shared(key)))
    }

    pub fn has_kind(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.has_key(&|key| key == "kind"))
    }

    /// That of the game which it names, with `options` over it.
    pub fn syntax(&self, games: Games, options: &Options) -> &'static Syntax {
        let merged = self.clone().merged(&Syntax::PLAIN, options);
        let kind = merged.and_then(|(mut root, _)| {
            common::take_kind(&mut root, games, SourceSpan::NOWHERE, &mut Vec::new())
        });
        kind.map_or(&Syntax::PLAIN, |kind| kind.game.syntax())
    }

    /// Its keys over those of its includes, and the overrides of `[set]` and of the flags.
    pub(super) fn merged(
        &mut self,
        syntax: &'static Syntax,
        options: &Options,
    ) -> Option<(Table, Vec<Override>)> {
        let flags = options.flags.iter().filter_map(|flag| self.flag(flag, syntax)).collect();
        let mut root = self.root.take()?.merged(syntax, &mut self.problems);
        let set = cells::take_set(&mut root, flags, syntax, &mut self.problems);
        Some((root, set))
    }

    fn record(&mut self, path: &Path) -> Result<Option<Layer>, Mistake> {
        let json = self.read(path, limits::RECORD_BYTES)?;
        let record = run_record::parse(&json, path)?;
        self.warnings.extend(record.version_warning());
        self.stem = record.name;
        let note = text!(" (its spec)");
        Ok(self.text(&record.spec, path, Some(note), &mut Vec::new()))
    }

    /// `chain` holds the files that are including this one.
    fn file(&mut self, path: &Path, chain: &mut Vec<PathBuf>) -> Result<Option<Layer>, Mistake> {
        let identity = identity(path);
        if chain.contains(&identity) {
            let cause = text!("`{path}` includes itself", path = path.display());
            return Err(Code::Repeated
                .because(cause)
                .help(text!("remove this `include` to break the circle")));
        }
        if chain.len() > limits::INCLUDE_DEPTH || self.files.len() > limits::INCLUDED_FILES {
            let (deep, many) = (limits::INCLUDE_DEPTH, limits::INCLUDED_FILES);
            let cause = text!(
                "includes go more than {deep} deep, or to more than {many} files",
                deep,
                many
            );
            return Err(Code::Limit.because(cause).help(text!("gather them into fewer files")));
        }
        let text = self.read(path, limits::FILE_BYTES)?;
        chain.push(identity);
        let table = self.text(&text, path, None, chain);
        chain.pop();
        Ok(table)
    }

    fn read(&mut self, path: &Path, most: usize) -> Result<String, Mistake> {
        self.files.push(path.to_owned());
        self.fence.as_ref().map(|fence| fence.admit(path)).transpose()?;
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(path, &error))?;
        self.admit(&bytes, path, most)
    }

    fn admit(&mut self, bytes: &[u8], path: &Path, most: usize) -> Result<String, Mistake> {
        self.bytes += bytes.len();
        let too_large = |what: Text, bytes: usize| {
            Err(mistake!(
                Limit,
                "{what} larger than {bytes} MB",
                "check that it is the right file; a range under [sweep] can replace a long list",
                what,
                bytes = bytes >> 20
            ))
        };
        let decoded = if bytes.len() > most {
            too_large(text!("size" | "is"), most)
        } else if self.bytes > limits::TOTAL_BYTES.max(most) {
            too_large(text!("makes the spec and its includes"), limits::TOTAL_BYTES)
        } else {
            encoding::decode(bytes)
        };
        let named = |own: Mistake| Mistake {
            cause: text!("`{path}` {cause}", path = path.display(), cause = own.cause),
            ..own
        };
        if decoded.is_err() {
            self.glimpse_language(&String::from_utf8_lossy(bytes));
        }
        let (text, doubt) = decoded.map_err(named)?;
        self.warnings.extend(doubt.map(|own| named(own).warning()));
        Ok(text)
    }

    /// A `note` says where the text is from, if it isn't the file's own.
    fn text(
        &mut self,
        text: &str,
        path: &Path,
        note: Option<Text>,
        chain: &mut Vec<PathBuf>,
    ) -> Option<Layer> {
        let name = Text::verbatim(path.display()) + note.unwrap_or_default();
        self.glimpse_language(text);
        let straight = typography::straighten(text);
        let mut source = self.add_source(&name, &straight);
        let mended = mend::mend(&straight, source);
        self.problems.extend(mended.problems);
        let text = mended.text?;
        if text != straight {
            source = self.add_source(&name, &text);
        }
        self.start.get_or_insert(SourceSpan::new(source, 0..text.len()));
        let known = self.problems.len();
        let mut own = Table::parse(&text, source, &mut self.problems);
        if own.entries.is_empty() && self.problems.len() > known {
            return None;
        }
        if let Some(refusal) = own.entry("format").and_then(|format| newer_format(&format.node)) {
            self.problems = vec![refusal];
            return None;
        }
        let include = own.remove("include");
        if self.start.is_some_and(|own| own.source == source) {
            self.include = include.as_ref().map(|own| own.node.clone());
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let items = include.iter().flat_map(|include| include.node.items());
        let included: Vec<_> = items.map(|item| self.include(item, folder, chain)).collect();
        Some(Layer { included: included.into_iter().collect::<Option<_>>()?, own })
    }

    fn include(&mut self, name: &Node, folder: &Path, chain: &mut Vec<PathBuf>) -> Option<Layer> {
        let loaded = match name.as_text() {
            Some(name) => self.own_or_bundled(name, folder, chain),
            None => Err(mistake!(
                BadValue,
                "`include` can't be {value}",
                "it must be a file's name in quotes, or a list of them",
                value = name.described()
            )),
        };
        loaded.map_err(|mistake| self.problems.push(mistake.at(name.at))).ok()?
    }

    /// The user's own file wins over a built-in one, which it may itself include.
    fn own_or_bundled(
        &mut self,
        name: &str,
        folder: &Path,
        chain: &mut Vec<PathBuf>,
    ) -> Result<Option<Layer>, Mistake> {
        let path = folder.join(name.replace('\\', "/"));
        let Some(bundled) = Bundled::find(self.games, name) else {
            let names: Vec<_> = Bundled::all(self.games).map(|own| own.name).collect();
            let near = crate::text::near_miss(name.trim_end_matches(".toml"), &names);
            return self.file(&path, chain).map_err(|mistake| {
                match near.filter(|_| !path.exists()) {
                    Some(near) => mistake.help(text!("or write `{near}`, which is built in", near)),
                    None => mistake,
                }
            });
        };
        let own = [path, folder.join(bundled.file_name())];
        if let Some(own) = own.iter().find(|own| own.is_file() && !chain.contains(&identity(own))) {
            return self.file(own, chain);
        }
        let (name, note) = (Path::new(bundled.name), text!(" (built in)"));
        let text = self.admit(bundled.text.as_bytes(), name, limits::FILE_BYTES)?;
        let (first, layer) = (self.sources.len(), self.text(&text, name, Some(note), chain));
        self.bundled.push(first..self.sources.len());
        Ok(layer)
    }

    fn add_source(&mut self, name: &Text, text: &str) -> usize {
        self.sources.push(SourceText { name: name.into(), text: text.into() });
        self.sources.len() - 1
    }
}

/// `text` as valid TOML with the same lines, if its slips can be mended.
pub fn mended(text: &str) -> Option<String> {
    let mended = mend::mend(&typography::straighten(text), 0);
    mended.text.filter(|_| mended.problems.is_empty())
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A newer spec would otherwise be refused key by key, with advice that misleads.
fn newer_format(format: &Node) -> Option<Diagnostic> {
    let version = crate::text::whole(&format.label()).ok()?;
    (version > i128::from(limits::FORMAT)).then(|| {
        let known = limits::FORMAT;
        mistake!(
            File,
            "this spec is in format {version}, which is newer than format {known}",
            "install a newer oddsmith to run it",
            version,
            known
        )
        .at(format.at)
    })
}

fn unreadable(path: &Path, error: &io::Error) -> Mistake {
    let mistake = mistake!(
        File,
        "can't read `{path}`: {error}",
        path = path.display(),
        error = Text::from(error)
    );
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let entries = folder.unwrap_or(Path::new(".")).read_dir().into_iter().flatten().flatten();
    let names: Vec<_> = entries.map(|own| own.file_name().to_string_lossy().into_owned()).collect();
    match crate::text::near_miss(&path.file_name().unwrap_or_default().to_string_lossy(), &names) {
        Some(near) if error.kind() == io::ErrorKind::NotFound => mistake
            .help(text!("did you mean `{near}`?", near = path.with_file_name(near).display())),
        _ => mistake.help(text!("check the name and the folder that it is relative to")),
    }
}
