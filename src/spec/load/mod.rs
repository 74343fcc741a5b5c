//! From files to one document, with its includes merged in.

mod encoding;
mod flags;
mod repair;
mod syntax;
mod typography;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use flags::value_of;

use super::diagnostics::SourceText;
use super::document::{Entry, Node, Span, Table};
use super::overrides::{self, KeyPath, Override};
use super::{Diagnostic, Mistake, limits, run_record};

/// A spec as it was written, and what was wrong with the writing.
#[derive(Clone, Default)]
pub struct Document {
    /// What its report folder is called.
    pub stem: String,
    /// The spec's file and each that it includes, whether or not they could be read.
    pub files: Vec<PathBuf>,
    /// Nothing if the text was too broken to read on.
    pub(super) root: Option<Table>,
    /// The start of the spec's own text, where errors about it as a whole are shown.
    pub(super) start: Option<Span>,
    pub(super) sources: Vec<SourceText>,
    pub(super) problems: Vec<Diagnostic>,
    /// What the user should know that is no error.
    pub warnings: Vec<String>,
    bytes: usize,
}

impl Document {
    /// Loads a spec, or the `run.json` of an earlier run.
    pub fn load(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut document = Self { stem, ..Self::default() };
        let is_record = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let loaded = match is_record {
            true => document.record(path),
            false => document.file(path, &mut Vec::new()),
        };
        document.root = loaded.unwrap_or_else(|mistake| {
            document.problems.push(mistake.at(Span::NOWHERE));
            None
        });
        document
    }

    /// Reads a spec from text. Its includes are relative to the current folder.
    pub fn parse(text: &str) -> Self {
        let mut document = Self { stem: "spec".to_owned(), ..Self::default() };
        let name = Path::new("spec.toml");
        match document.admit(text.as_bytes(), name, limits::FILE_BYTES) {
            Ok(text) => document.root = document.text(&text, name, &mut Vec::new()),
            Err(mistake) => document.problems.push(mistake.at(Span::NOWHERE)),
        }
        document
    }

    /// It holds nothing but what specs include, such as presets, so it is no experiment.
    pub fn is_library(&self) -> bool {
        const SHARED: [&str; 7] =
            ["presets", "weapons", "merits", "rules", "enemies", "labels", "format"];
        let is_shared =
            |root: &Table| root.entries.iter().all(|own| SHARED.contains(&&*own.folded));
        self.problems.is_empty() && self.root.as_ref().is_some_and(is_shared)
    }

    pub fn has_kind(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.entry("kind").is_some())
    }

    fn record(&mut self, path: &Path) -> Result<Option<Table>, Mistake> {
        let json = self.read(path, limits::RECORD_BYTES)?;
        let record = run_record::parse(&json, path)?;
        self.warnings.extend(record.version_warning());
        self.stem = record.name;
        let name = PathBuf::from(format!("{} (its spec)", path.display()));
        Ok(self.text(&record.spec, &name, &mut Vec::new()))
    }

    /// `chain` holds the files that are including this one.
    fn file(&mut self, path: &Path, chain: &mut Vec<PathBuf>) -> Result<Option<Table>, Mistake> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if chain.contains(&identity) {
            let cause = format!("`{}` includes itself", path.display());
            return Err(Mistake::new(cause).help("remove this `include` to break the circle"));
        }
        if chain.len() > limits::INCLUDE_DEPTH || self.files.len() > limits::INCLUDED_FILES {
            let (deep, many) = (limits::INCLUDE_DEPTH, limits::INCLUDED_FILES);
            let cause = format!("includes go more than {deep} deep, or to more than {many} files");
            return Err(Mistake::new(cause).help("gather them into fewer files"));
        }
        let text = self.read(path, limits::FILE_BYTES)?;
        chain.push(identity);
        let table = self.text(&text, path, chain);
        chain.pop();
        Ok(table)
    }

    fn read(&mut self, path: &Path, most: usize) -> Result<String, Mistake> {
        self.files.push(path.to_owned());
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(path, &error))?;
        self.admit(&bytes, path, most)
    }

    fn admit(&mut self, bytes: &[u8], path: &Path, most: usize) -> Result<String, Mistake> {
        self.bytes += bytes.len();
        let too_large = |what: &str, bytes: usize| {
            Err(Mistake::new(format!("{what} larger than {} MB", bytes >> 20)).help(
                "check that it is the right file; a range under [sweep] can replace a long list",
            ))
        };
        let decoded = if bytes.len() > most {
            too_large("is", most)
        } else if self.bytes > limits::TOTAL_BYTES.max(most) {
            too_large("makes the spec and its includes", limits::TOTAL_BYTES)
        } else {
            encoding::decode(bytes)
        };
        decoded
            .map_err(|own| Mistake { cause: format!("`{}` {}", path.display(), own.cause), ..own })
    }

    fn text(&mut self, text: &str, path: &Path, chain: &mut Vec<PathBuf>) -> Option<Table> {
        let name = path.display().to_string();
        let straight = typography::straighten(text);
        let mut source = self.add_source(&name, &straight);
        let mended = syntax::mend(&straight, source);
        self.problems.extend(mended.problems);
        let text = mended.text?;
        if text != straight {
            source = self.add_source(&name, &text);
        }
        self.start.get_or_insert(Span::new(source, 0..text.len()));
        let known = self.problems.len();
        let mut own = Table::parse(&text, source, &mut self.problems);
        if own.entries.is_empty() && self.problems.len() > known {
            return None;
        }
        if let Some(refusal) = own.entry("format").and_then(|format| newer_format(&format.node)) {
            self.problems = vec![refusal];
            return None;
        }
        let Some(include) = own.remove("include") else { return Some(own) };
        let folder = path.parent().unwrap_or(Path::new(""));
        let items = include.node.items().iter();
        let included: Vec<_> = items.map(|item| self.include(item, folder, chain)).collect();
        let mut merged = Table::default();
        for table in included.into_iter().chain([Some(own)]) {
            let change = |entry: Entry| Override { path: KeyPath::of(&entry), node: entry.node };
            let changes: Vec<_> = table?.entries.into_iter().map(change).collect();
            overrides::apply_layer(&changes, &mut merged, &mut self.problems);
        }
        Some(merged)
    }

    fn include(&mut self, name: &Node, folder: &Path, chain: &mut Vec<PathBuf>) -> Option<Table> {
        let loaded = match name.as_text() {
            Some(name) => self.file(&folder.join(name.replace('\\', "/")), chain),
            None => Err(Mistake::new(format!("`include` can't be {}", name.described()))
                .help("it must be a file's name in quotes, or a list of them")),
        };
        loaded.map_err(|mistake| self.problems.push(mistake.at(name.at))).ok()?
    }

    fn add_source(&mut self, name: &str, text: &str) -> usize {
        self.sources.push(SourceText { name: name.into(), text: text.into() });
        self.sources.len() - 1
    }
}

/// A newer spec would otherwise be refused key by key, with advice that misleads.
fn newer_format(format: &Node) -> Option<Diagnostic> {
    let version = super::forms::whole(&format.label()).ok()?;
    (version > i128::from(limits::FORMAT)).then(|| {
        let known = limits::FORMAT;
        Mistake::new(format!(
            "this spec is in format {version}, which is newer than format {known}"
        ))
        .help("install a newer oddsmith to run it")
        .at(format.at)
    })
}

fn unreadable(path: &Path, error: &io::Error) -> Mistake {
    let mistake = Mistake::new(format!("can't read `{}`: {error}", path.display()));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let entries = folder.unwrap_or(Path::new(".")).read_dir().into_iter().flatten().flatten();
    let names: Vec<_> = entries.map(|own| own.file_name().to_string_lossy().into_owned()).collect();
    match super::forms::nearest(&path.file_name().unwrap_or_default().to_string_lossy(), &names) {
        Some((near, true)) if error.kind() == io::ErrorKind::NotFound => {
            mistake.help(format!("did you mean `{}`?", path.with_file_name(near).display()))
        }
        _ => mistake.help("check the name and the folder that it is relative to"),
    }
}
