//! Finds the specs that the command line names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::console;
use crate::games;
use crate::order::Order;
use crate::spec::LoadedSpec;
use crate::text::{Mistake, Text, mistake, text};

pub struct Found {
    pub path: PathBuf,
    /// An error stands for a folder with nothing to run.
    pub loaded: Result<LoadedSpec, Mistake>,
}

pub struct FoundSpecs {
    pub specs: Vec<Found>,
    /// Files that are only there to be included.
    skipped: Vec<PathBuf>,
    pub has_folder: bool,
}

impl FoundSpecs {
    pub fn tell_skipped(&self, quiet: bool) {
        for path in self.skipped.iter().filter(|_| !quiet) {
            console::note(text!(
                "skipped {path}: it has no `kind`, and is for specs to include",
                path = path.display()
            ));
        }
    }
}

/// The spec that each report folder belongs to.
#[derive(Default)]
pub struct ReportOwners(HashMap<String, PathBuf>);

impl ReportOwners {
    /// Makes `spec` an error if an earlier one has its folder.
    pub fn claim(&mut self, spec: &mut Found) {
        let Ok(loaded) = &spec.loaded else { return };
        // Some file systems don't tell letter cases apart.
        let owner = self.0.entry(loaded.stem.to_lowercase()).or_insert_with(|| spec.path.clone());
        if *owner != spec.path {
            spec.loaded = Err(same_name(owner, &spec.path));
        }
    }
}

fn same_name(first: &Path, second: &Path) -> Mistake {
    let (first, second) = (first.display(), second.display());
    mistake!(
        Repeated,
        "`{second}` would overwrite the report of `{first}`, which has the same name",
        "rename one of them, or run it on its own with another --out",
        second,
        first
    )
}

pub fn find(arguments: &[PathBuf]) -> FoundSpecs {
    let mut seen = HashSet::new();
    let mut specs = Vec::new();
    for argument in arguments {
        match files_of(argument) {
            Ok(paths) => {
                specs.extend(paths.into_iter().filter(|path| seen.insert(real(path))).map(load))
            }
            Err(mistake) => specs.push(Found { path: argument.clone(), loaded: Err(mistake) }),
        }
    }
    let documents = specs.iter().filter_map(|spec| spec.loaded.as_ref().ok());
    let included: HashSet<_> =
        documents.flat_map(|loaded| loaded.files.iter().skip(1)).map(|file| real(file)).collect();
    let is_part = |spec: &Found| {
        let is_included =
            |loaded: &LoadedSpec| !loaded.has_kind() && included.contains(&real(&spec.path));
        spec.loaded
            .as_ref()
            .is_ok_and(|loaded| loaded.is_library(games::ALL) || is_included(loaded))
    };
    // With nothing else to run, each gets its error, which says what it lacks.
    let has_others = !specs.iter().all(is_part);
    let (skipped, specs): (Vec<_>, _) =
        specs.into_iter().partition(|found| has_others && is_part(found));
    let skipped = skipped.into_iter().map(|spec| spec.path).collect();
    let has_folder = arguments.iter().any(|argument| argument.is_dir() && !is_report(argument));
    FoundSpecs { specs, skipped, has_folder }
}

fn load(path: PathBuf) -> Found {
    Found { loaded: Ok(LoadedSpec::load(&path, games::ALL)), path }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn is_report(folder: &Path) -> bool {
    folder.join("run.json").is_file() && specs_in(folder).is_ok_and(|specs| specs.is_empty())
}

/// The file itself, the specs in a folder, or the `run.json` of a report's folder.
pub fn files_of(argument: &Path) -> Result<Vec<PathBuf>, Mistake> {
    if !argument.is_dir() {
        return Ok(vec![argument.to_owned()]);
    }
    let name = argument.display();
    match specs_in(argument) {
        Ok(specs) if !specs.is_empty() => Ok(specs),
        Ok(_) if is_report(argument) => Ok(vec![argument.join("run.json")]),
        Ok(_) => Err(mistake!(
            File,
            "the folder `{name}` has no .toml files",
            "name the folder that holds the specs; folders inside it are not searched",
            name
        )),
        Err(error) => Err(mistake!(
            File,
            "can't read the folder `{name}`: {error}",
            "check its permissions",
            name,
            error = Text::from(&error)
        )),
    }
}

fn specs_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_spec = |path: &PathBuf| {
        // Editors and other systems leave hidden files beside the real ones.
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden
            && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            && !path.is_dir()
    };
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(is_spec);
    paths.order();
    Ok(paths)
}
