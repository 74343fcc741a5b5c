//! Reads a spec's file, and then those that it includes.

use std::io;
use std::path::{Path, PathBuf};

use super::{Layer, LoadedSpec, encoding, mend, typography};
use crate::spec::sheet::{SheetFormat, SheetRequest, Spreadsheet};
use crate::spec::tree::{SpecNode, Table};
use crate::spec::{Bundled, Files, Games, is_spec, limits, run_record, write};
use crate::text::{self, Code, Diagnostic, Mistake, SourceSpan, Text, mistake, text};

impl LoadedSpec {
    /// Reads the spec at `path`, or the `run.json` of an earlier run. With a `text`, that is what
    /// the spec says, whatever its file holds.
    pub fn read(path: &Path, text: Option<&str>, files: &dyn Files, games: Games) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let spec = Self::named(&stem);
        let mut loader = Loader { spec, files, games, chain: Vec::new(), bytes: 0 };
        let is_record = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let root = match text {
            Some(text) => loader.given(text, path, Text::verbatim(path.display())),
            None if is_record => loader.record(path),
            None if SheetFormat::of(path).is_some() => Err(mistake!(
                File,
                "`{path}` is a spreadsheet, and not a spec",
                "name it in a spec, with the line `include = {name}`",
                path = path.display(),
                name = write::string(&path.file_name().unwrap_or_default().to_string_lossy())
            )),
            None => loader.file(path),
        };
        let root =
            root.map_err(|mistake| loader.spec.problems.push(mistake.at(SourceSpan::NOWHERE)));
        Self { root: root.ok().flatten(), ..loader.spec }
    }
}

struct Loader<'a> {
    spec: LoadedSpec,
    files: &'a dyn Files,
    /// Their files can be included by name.
    games: Games,
    /// The files that are including the present one.
    chain: Vec<PathBuf>,
    /// Of all the files so far.
    bytes: usize,
}

/// An error is about the file as a whole. None is for a text whose own problems have been noted.
type Loaded = Result<Option<Layer>, Mistake>;

impl Loader<'_> {
    fn record(&mut self, path: &Path) -> Loaded {
        let record = run_record::parse(&self.read(path, limits::RECORD_BYTES)?, path)?;
        self.spec.warnings.extend(record.version_warning());
        self.spec.stem = record.name;
        Ok(self.layer(&record.spec, path, text!("{path} (its spec)", path = path.display())))
    }

    fn file(&mut self, path: &Path) -> Loaded {
        let real = self.admit(path)?;
        let text = self.read(path, limits::FILE_BYTES)?;
        self.chain.push(real);
        let layer = self.layer(&text, path, Text::verbatim(path.display()));
        self.chain.pop();
        Ok(layer)
    }

    fn sheet(&mut self, request: SheetRequest, path: &Path, format: SheetFormat) -> Loaded {
        self.admit(path)?;
        let bytes = self.bytes(path, format.most_bytes())?;
        let (sheet, doubt) = Spreadsheet::read(request, (path, format), &bytes)?;
        self.count(sheet.bytes(), path, limits::TOTAL_BYTES)?;
        self.spec.warnings.extend(doubt.map(Mistake::warning));
        Ok(Some(Layer { sheet: Some(sheet.into()), ..Layer::default() }))
    }

    /// The one name of a file that may be included here.
    fn admit(&self, path: &Path) -> Result<PathBuf, Mistake> {
        let real = self.files.admit(path)?;
        if self.chain.contains(&real) {
            return Err(mistake!(
                Repeated,
                "`{path}` includes itself",
                "remove this `include` to break the circle",
                path = path.display()
            ));
        }
        let (deep, many) = (limits::INCLUDE_DEPTH, limits::INCLUDED_FILES);
        if self.chain.len() > deep || self.spec.files.len() > many {
            return Err(mistake!(
                Limit,
                "includes go more than {deep} deep, or to more than {many} files",
                "gather them into fewer files",
                deep,
                many
            ));
        }
        Ok(real)
    }

    /// A text that was read from no file.
    fn given(&mut self, text: &str, path: &Path, name: Text) -> Loaded {
        let text = self.decoded(text.as_bytes(), path, limits::FILE_BYTES)?;
        Ok(self.layer(&text, path, name))
    }

    fn read(&mut self, path: &Path, most: usize) -> Result<String, Mistake> {
        let bytes = self.bytes(path, most)?;
        self.decoded(&bytes, path, most)
    }

    /// One more than the `most`, if it has more.
    fn bytes(&mut self, path: &Path, most: usize) -> Result<Vec<u8>, Mistake> {
        self.spec.files.push(path.to_owned());
        self.files.read(path, most + 1).map_err(|error| self.unread(path, &error))
    }

    /// Adds a file's `bytes` to those so far, and refuses either if it is too many.
    fn count(&mut self, bytes: usize, path: &Path, most: usize) -> Result<(), Mistake> {
        self.bytes += bytes;
        let remedy =
            text!("check that it is the right file; a range under [sweep] can replace a long list");
        let too_large = |cause| Err(Code::Limit.because(cause).help(remedy));
        let (name, total) = (path.display(), limits::TOTAL_BYTES);
        if bytes > most {
            too_large(text!("`{name}` is larger than {most} MB", name, most = most >> 20))
        } else if self.bytes > total.max(most) {
            let most = total >> 20;
            too_large(text!(
                "`{name}` makes the spec and its includes larger than {most} MB",
                name,
                most
            ))
        } else {
            Ok(())
        }
    }

    fn decoded(&mut self, bytes: &[u8], path: &Path, most: usize) -> Result<String, Mistake> {
        let decoded =
            self.count(bytes.len(), path, most).and_then(|()| encoding::decode(bytes, path));
        let (text, doubt) =
            decoded.inspect_err(|_| self.spec.glimpse_language(&String::from_utf8_lossy(bytes)))?;
        self.spec.warnings.extend(doubt.map(Mistake::warning));
        Ok(text)
    }

    /// Errors show `text` under `name`, and its includes lie beside `path`.
    fn layer(&mut self, text: &str, path: &Path, name: Text) -> Option<Layer> {
        let spec = &mut self.spec;
        spec.glimpse_language(text);
        let straight = typography::straighten(text);
        let mut source = spec.add_source(&name, &straight);
        let (mended, problems) = mend::mend(&straight, source);
        spec.problems.extend(problems);
        let text = mended?;
        if text != straight {
            source = spec.add_source(&name, &text);
        }
        let start = *spec.start.get_or_insert(SourceSpan::new(source, 0..text.len()));
        let known = spec.problems.len();
        let mut keys = Table::parse(&text, source, &mut spec.problems);
        if keys.entries.is_empty() && spec.problems.len() > known {
            return None;
        }
        if let Some(refusal) = keys.entry("format").and_then(|format| newer_format(&format.node)) {
            spec.problems = vec![refusal];
            return None;
        }
        let include = keys.remove("include").map(|entry| entry.node);
        if start.source == source {
            spec.include.clone_from(&include);
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let entries = include.iter().flat_map(|all| all.items().iter().map(move |one| (one, all)));
        let included: Vec<_> = entries.map(|(one, all)| self.include(one, all, folder)).collect();
        Some(Layer { included: included.into_iter().collect::<Option<_>>()?, keys, sheet: None })
    }

    /// One `entry` of `all` that a file includes.
    fn include(&mut self, entry: &SpecNode, all: &SpecNode, folder: &Path) -> Option<Layer> {
        if entry.as_text().is_none() && entry.as_table().is_none() {
            let mistake = mistake!(
                BadValue,
                "`include` can't be {value}",
                "it must be a file's name in quotes, or a list of them",
                value = entry.described()
            );
            self.spec.problems.push(mistake.at(entry.at));
            return None;
        }
        let request = SheetRequest::read(entry, all);
        let request = request.map_err(|problems| self.spec.problems.extend(problems)).ok()?;
        let path = folder.join(request.file.replace('\\', "/"));
        // Excel's "Unicode text" ends in .txt, and so may a file of TOML.
        let is_text = entry.as_table().is_some() && path.extension().is_some() && !is_spec(&path);
        let loaded = match SheetFormat::of(&path).or(is_text.then_some(SheetFormat::Delimited)) {
            Some(format) => self.sheet(request, &path, format),
            None if request.is_only_a_name() => self.file_or_bundled(&request.file, path, folder),
            None => Err(mistake!(
                BadValue,
                "`{file}` is not a spreadsheet, so it has no sheets or columns",
                "include it by its name alone",
                file = request.file
            )),
        };
        loaded.map_err(|mistake| self.spec.problems.push(mistake.at(entry.at))).ok()?
    }

    /// The user's own file wins over a built-in one, which it may itself include.
    fn file_or_bundled(&mut self, name: &str, path: PathBuf, folder: &Path) -> Loaded {
        let files = self.files;
        let Some(bundled) = Bundled::find(self.games, name) else {
            let names: Vec<_> = Bundled::all(self.games).map(|file| file.name).collect();
            let near = text::near_miss(name.trim_end_matches(".toml"), &names);
            let near = near.filter(|_| !files.is_file(&path));
            let hint = near.map(|near| text!("or write `{near}`, which is built in", near));
            return self
                .file(&path)
                .map_err(|mistake| hint.into_iter().fold(mistake, Mistake::help));
        };
        let is_including =
            |path| files.resolve(path).is_some_and(|real| self.chain.contains(&real));
        let paths = [path, folder.join(bundled.file_name())];
        if let Some(path) = paths.iter().find(|path| files.is_file(path) && !is_including(path)) {
            return self.file(path);
        }
        let (first, name) = (self.spec.sources.len(), bundled.name);
        let layer = self.given(bundled.text, Path::new(name), Bundled::source_name(name));
        self.spec.bundled.push(first..self.spec.sources.len());
        layer
    }

    fn unread(&self, path: &Path, error: &io::Error) -> Mistake {
        let mistake = mistake!(File, "can't read `{path}`: {error}", path = path.display(), error);
        let beside = self.files.list(path.parent().unwrap_or(Path::new("")));
        let names: Vec<_> = beside.map(|entry| entry.name).collect();
        match text::near_miss(&path.file_name().unwrap_or_default().to_string_lossy(), &names) {
            Some(near) if error.kind() == io::ErrorKind::NotFound => mistake
                .help(text!("did you mean `{near}`?", near = path.with_file_name(near).display())),
            _ => mistake.help(text!("check the name and the folder that it is relative to")),
        }
    }
}

/// A newer spec would otherwise be refused key by key, with advice that misleads.
fn newer_format(format: &SpecNode) -> Option<Diagnostic> {
    let version = text::whole(&format.label()).ok()?;
    (version > i128::from(limits::FORMAT)).then(|| {
        mistake!(
            File,
            "this spec is in format {version}, which is newer than format {known}",
            "install a newer oddsmith to run it",
            version,
            known = limits::FORMAT
        )
        .at(format.at)
    })
}
