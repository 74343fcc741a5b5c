//! Finds the specs that the command line names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::console;
use crate::games;
use crate::native::real;
use crate::order::Order;
use crate::spec::{self, LoadedSpec};
use crate::text::{Mistake, mistake, text};

pub struct Found {
    pub path: PathBuf,
    /// What its report folder is called.
    pub stem: Option<String>,
    /// It and all that it includes.
    pub files: Vec<PathBuf>,
    /// An error stands for a folder with nothing to run, or a spec whose report folder is taken.
    pub loaded: Result<LoadedSpec, Mistake>,
}

pub struct FoundSpecs {
    pub specs: Vec<Found>,
    pub has_folder: bool,
}

/// Makes a spec an error if an earlier one has its report folder.
fn refuse_namesakes(specs: &mut [Found]) {
    let mut owners = HashMap::new();
    for Found { path, stem, loaded, .. } in specs {
        let Some(stem) = stem else { continue };
        // Some file systems don't tell letter cases apart.
        let owner = owners.entry(stem.to_lowercase()).or_insert_with(|| path.clone());
        if owner != path {
            *loaded = Err(mistake!(
                Repeated,
                "`{second}` would overwrite the report of `{first}`, which has the same name",
                "rename one of them, or run it on its own with another --out",
                second = path.display(),
                first = owner.display()
            ));
        }
    }
}

/// Files that are only there to be included are left out, with a note unless it is to be `quiet`.
pub fn find(arguments: &[PathBuf], quiet: bool) -> FoundSpecs {
    let mut seen = HashSet::new();
    let mut specs = Vec::new();
    for argument in arguments {
        match files_of(argument) {
            Ok(paths) => {
                specs.extend(paths.into_iter().filter(|path| seen.insert(real(path))).map(load))
            }
            Err(mistake) => {
                let (path, files) = (argument.clone(), vec![argument.clone()]);
                specs.push(Found { path, stem: None, files, loaded: Err(mistake) });
            }
        }
    }
    let included = specs.iter().flat_map(|spec| spec.files.iter().skip(1));
    let included: HashSet<_> = included.map(|file| real(file)).collect();
    let is_part = |spec: &Found| {
        let Ok(loaded) = &spec.loaded else { return false };
        loaded.is_library(games::ALL) || !loaded.has_kind() && included.contains(&real(&spec.path))
    };
    // With nothing else to run, each gets its error, which says what it lacks.
    let has_others = !specs.iter().all(is_part);
    let (skipped, mut specs): (Vec<_>, _) =
        specs.into_iter().partition(|found| has_others && is_part(found));
    refuse_namesakes(&mut specs);
    for Found { path, .. } in skipped.iter().filter(|_| !quiet) {
        let path = path.display();
        console::note(text!("skipped {path}: it has no `kind`, and is for specs to include", path));
    }
    let has_folder = arguments.iter().any(|argument| argument.is_dir() && !is_report(argument));
    FoundSpecs { specs, has_folder }
}

fn load(path: PathBuf) -> Found {
    let loaded = LoadedSpec::load(&path, games::ALL);
    Found { path, stem: Some(loaded.stem.clone()), files: loaded.files.clone(), loaded: Ok(loaded) }
}

pub fn is_report(folder: &Path) -> bool {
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
            error
        )),
    }
}

fn specs_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_spec = |path: &PathBuf| {
        // Editors and other systems leave hidden files beside the real ones.
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && spec::is_spec(path) && !path.is_dir()
    };
    let mut paths: Vec<_> = folder.read_dir()?.map_ok(|entry| entry.path()).try_collect()?;
    paths.retain(is_spec);
    paths.order();
    Ok(paths)
}
