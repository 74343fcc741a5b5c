//! A spec's report folder, which is replaced whole or not at all.
//!
//! The new files are written to a hidden folder inside it, and then moved into place. So the
//! folder itself stays, with the user's own files, even if it is a mount or a shell stands in it.

mod manifest;
mod moves;
mod stand_in;
#[cfg(test)]
#[path = "../../../tests/internal/folder.rs"]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use manifest::{Identity, Manifest};

use super::ReportError;
use crate::text::{Code, Trouble, Warning, text};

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
    pub warnings: Vec<Warning>,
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
        let (claim, _) = folder.claim()?;
        // One byte, so that a disk that is full already is found too.
        let probe = fs::write(moves::staged(&claim.home).join("probe"), "\n");
        probe.map_err(ReportError::at(&folder.path))?;
        Ok(folder)
    }

    /// Replaces the files that `command` wrote last time with those that `fill` writes.
    pub(super) fn replace(
        &self,
        command: &str,
        title: Option<&str>,
        fill: impl FnOnce(&mut Staging) -> io::Result<()>,
    ) -> Result<Written, ReportError> {
        let (claim, mut manifest) = self.claim()?;
        if !manifest.is_repeated_by(&self.source) {
            manifest.spec = self.source.clone();
        }
        manifest.title = title.map_or(manifest.title, str::to_owned);
        let stale = manifest.files.remove(command).unwrap_or_default();
        let commit = || {
            let new = moves::staged(&claim.home);
            let mut stage = Staging { root: &new, files: Vec::new(), warnings: Vec::new() };
            fill(&mut stage)?;
            if let Ok(run) = fs::read(new.join(RUN_FILE)) {
                manifest.run = manifest::fingerprint(&run);
            }
            manifest.files.insert(command.to_owned(), stage.files.iter().cloned().collect());
            manifest.write(&new)?;
            let Staging { files, mut warnings, .. } = stage;
            let stale: Vec<&str> =
                stale.iter().map(String::as_str).chain([manifest::FILE]).collect();
            let new: Vec<&str> = files.iter().map(String::as_str).chain([manifest::FILE]).collect();
            let kept = stand_in::during(&claim.home, |home| {
                moves::commit(home, &stale, &new).inspect_err(|_| drop(moves::recover(home)))
            })?;
            warnings.extend(kept.iter().map(renamed));
            Ok(Written { folder: self.path.clone(), files, warnings })
        };
        commit().map_err(ReportError::at(&self.path))
    }

    /// Takes the folder, wherever it really is, and makes sure that it is this spec's.
    fn claim(&self) -> Result<(Claim, Manifest), ReportError> {
        let claim = Claim::new(&self.path).map_err(ReportError::at(&self.path))?;
        match Manifest::read(&claim.home) {
            Some(other) if !other.is_about(&self.source) => {
                Err(ReportError::Taken { path: self.path.clone(), title: other.title })
            }
            manifest => Ok((claim, manifest.unwrap_or_default())),
        }
    }
}

/// The sole right to change a report's folder, with an empty place in it for new files.
struct Claim {
    home: PathBuf,
    is_new: bool,
    _lock: Option<File>,
}

impl Claim {
    fn new(path: &Path) -> io::Result<Self> {
        let home = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let lock = lock(home.parent().unwrap_or(&home))?;
        if home.symlink_metadata().is_ok() && !home.is_dir() {
            let cause = text!("a file has the report folder's name");
            return Err(io::Error::other(Trouble(cause)));
        }
        let claim = Self { is_new: !home.exists(), home, _lock: lock };
        moves::recover(&claim.home)?;
        fs::create_dir_all(moves::staged(&claim.home))?;
        Ok(claim)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // What resists is left to the next run.
        drop(moves::recover(&self.home));
        if self.is_new {
            drop(fs::remove_dir(&self.home));
        }
    }
}

/// Waits for other runs that write in `parent`, if its file system has locks.
fn lock(parent: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(parent)?;
    let locked = |file: io::Result<File>| file.ok().filter(|file| file.lock().is_ok());
    // Locking the folder itself leaves no file behind, but not every system can.
    Ok(locked(File::open(parent)).or_else(|| locked(File::create(parent.join(".oddsmith-lock")))))
}

/// Writes one file among the report folders, whole or not at all.
pub(super) fn replace_file(out: &Path, name: &str, text: &str) -> io::Result<()> {
    let (_lock, new) = (lock(out)?, out.join(format!(".oddsmith-{name}")));
    let written = fs::write(&new, text).and_then(|()| fs::rename(&new, out.join(name)));
    written.inspect_err(|_| drop(fs::remove_file(&new)))
}

fn renamed([from, to]: &[PathBuf; 2]) -> Warning {
    let cause = text!(
        "the report folder held a {value} that oddsmith didn't write",
        value = from.display()
    );
    Code::File.because(cause).help(text!("it is now {to}", to = to.display())).warning()
}
