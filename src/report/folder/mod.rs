//! A spec's report folder, which is replaced whole or not at all.
//!
//! The new report is written beside the old one. The files that must stay are linked into it,
//! and then the two folders change places.

mod carry;
mod manifest;
mod swap;
#[cfg(test)]
#[path = "../../../tests/internal/folder.rs"]
mod tests;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use carry::Carrier;
use manifest::{Identity, Manifest};
use swap::Lock;

use super::ReportError;
use crate::text::{Code, Warning};

pub(super) const RUN_FILE: &str = "run.json";

#[derive(Debug)]
pub struct Folder {
    /// As the user named it.
    path: PathBuf,
    source: Identity,
}

#[derive(Clone, Debug)]
pub struct Written {
    pub folder: PathBuf,
    /// Paths within the folder, in the order written.
    pub files: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// The new files of one command, before they go public.
pub(super) struct Staging<'a> {
    root: &'a Path,
    files: Vec<String>,
}

impl Staging<'_> {
    pub fn create(&mut self, name: &str) -> io::Result<File> {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.root))?;
        self.files.push(name.to_owned());
        File::create_new(path)
    }

    pub fn write(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.create(name)?.write_all(bytes.as_ref())
    }
}

impl Folder {
    /// Checks that the report of `source` can be written to `out/stem`, before a long run
    /// is spent on it.
    pub fn open(out: &Path, stem: &str, source: &Path) -> Result<Self, ReportError> {
        if Path::new(stem).file_name().is_none_or(|name| name != stem) {
            return Err(ReportError::BadName(stem.to_owned()));
        }
        let path = out.join(stem);
        fs::create_dir_all(out).map_err(ReportError::at(out))?;
        let folder = Self { source: Identity::of(source, out), path };
        let (lock, home, _) = folder.claim()?;
        probe(&lock, &home).map_err(ReportError::at(&folder.path))?;
        Ok(folder)
    }

    /// Replaces the files that `command` wrote last time with those that `fill` writes.
    pub(super) fn replace(
        &self,
        command: &str,
        title: Option<&str>,
        fill: impl FnOnce(&mut Staging) -> io::Result<()>,
    ) -> Result<Written, ReportError> {
        let (lock, home, mut manifest) = self.claim()?;
        if !manifest.is_repeated_by(&self.source) {
            manifest.spec = self.source.clone();
        }
        manifest.title = title.map_or(manifest.title, str::to_owned);
        let stale = manifest.files.remove(command).unwrap_or_default();
        let commit = || {
            let new = lock.stage()?;
            let mut stage = Staging { root: new.path(), files: Vec::new() };
            fill(&mut stage)?;
            if let Ok(run) = fs::read(new.path().join(RUN_FILE)) {
                manifest.run = manifest::fingerprint(&run);
            }
            manifest.files.insert(command.to_owned(), stage.files.iter().cloned().collect());
            manifest.write(new.path())?;
            let warnings = publish(new.path(), &home, stale)?;
            Ok(Written { folder: self.path.clone(), files: stage.files, warnings })
        };
        commit().map_err(ReportError::at(&self.path))
    }

    /// Locks the folder, wherever it really is, and makes sure that it is this spec's.
    fn claim(&self) -> Result<(Lock, PathBuf, Manifest), ReportError> {
        let home = fs::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path));
        let home = home.map_err(ReportError::at(&self.path))?;
        let parent = home.parent().unwrap_or(&home);
        let lock = fs::create_dir_all(parent).and_then(|()| Lock::acquire(parent));
        let lock = lock.map_err(ReportError::at(&self.path))?;
        match Manifest::read(&home) {
            Some(other) if !other.is_about(&self.source) => {
                Err(ReportError::Taken { path: self.path.clone(), title: other.title })
            }
            manifest => Ok((lock, home, manifest.unwrap_or_default())),
        }
    }
}

/// Writes one file among the report folders, whole or not at all.
pub(super) fn replace_file(out: &Path, name: &str, text: &str) -> io::Result<()> {
    fs::create_dir_all(out)?;
    let lock = Lock::acquire(out)?;
    let stage = lock.stage()?;
    fs::write(stage.path().join(name), text)?;
    fs::rename(stage.path().join(name), out.join(name))
}

fn probe(lock: &Lock, home: &Path) -> io::Result<()> {
    if home.symlink_metadata().is_ok() {
        if !home.is_dir() {
            return Err(io::Error::other("a file has the report folder's name"));
        }
        tempfile::tempfile_in(home)?;
    }
    // One byte, so that a disk that is full already is found too.
    fs::write(lock.stage()?.path().join("probe"), "\n")
}

/// Returns a warning for each of the user's files that had to be renamed.
fn publish(new: &Path, home: &Path, stale: BTreeSet<String>) -> io::Result<Vec<Warning>> {
    let stale = stale.into_iter().chain([manifest::FILE.to_owned()]);
    let mut carrier = Carrier::leaving(stale.map(PathBuf::from));
    if home.exists() {
        carrier.carry(home, new)?;
        carry::copy_permissions(home, new);
    }
    if let Some(old) = swap::swap(new, home)? {
        // The report is in place, so nothing from here on is a failure. The second pass
        // is for a file that was saved during the swap.
        drop(carrier.carry(&old, home).and_then(|()| fs::remove_dir_all(old)));
    }
    let warn = |(from, to): (PathBuf, PathBuf)| {
        let (from, to) = (from.display(), to.display());
        let cause = format!("the report folder held a {from} that oddsmith didn't write");
        Code::File.because(cause).help(format!("it is now {to}")).warning()
    };
    Ok(carrier.renamed.into_iter().map(warn).collect())
}
