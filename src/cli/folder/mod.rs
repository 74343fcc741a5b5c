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
use std::io;
use std::path::{Path, PathBuf};

use manifest::{Identity, Manifest};

use crate::engine::in_parallel;
use crate::report::{self, Format, Formats, INDEX_SIGNATURE, IndexEntry, RUN_FILE, Report};
use crate::study::Error;
use crate::text::{Warning, WordedIoError, mistake, text};

#[derive(Debug)]
pub struct Folder {
    /// As the user named it.
    path: PathBuf,
    source: Identity,
}

#[derive(Clone, Debug)]
pub struct WrittenFiles {
    pub folder: PathBuf,
    /// Paths within the folder.
    pub files: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Folder {
    /// Checks that the report of `source` can be written to `out/stem`, before a long run
    /// is spent on it.
    pub fn open(out: &Path, stem: &str, source: &Path) -> Result<Self, Error> {
        if Path::new(stem).file_name().is_none_or(|name| name != stem) {
            let name = format!("{stem:?}");
            return Err(mistake!(
                BadValue,
                "{name} can't be the name of a report folder",
                "rename the spec's file",
                name
            )
            .into());
        }
        let path = out.join(stem);
        fs::create_dir_all(out).map_err(unwritable(out))?;
        let folder = Self { source: Identity::of(source, out), path };
        let (claim, _) = folder.claim()?;
        // One byte, so that a disk that is full already is found too.
        let probe = fs::write(moves::staged(&claim.home).join("probe"), "\n");
        probe.map_err(unwritable(&folder.path))?;
        Ok(folder)
    }

    /// Replaces the files that `command` wrote last time with those of `report`.
    pub fn write(
        &self,
        command: &str,
        report: &Report,
        formats: Formats,
    ) -> Result<WrittenFiles, Error> {
        let files = report.files(formats);
        let mut written = self.replace(command, &report.title, |stage| {
            in_parallel(files.len(), |at| {
                files[at].write(&mut create(stage, &files[at].name)?)?;
                Ok(files[at].name.clone())
            })
        })?;
        written.warnings.extend(report.file_warnings(formats));
        Ok(written)
    }

    /// `fill` writes the new files in the folder that it is given, and names them.
    fn replace(
        &self,
        command: &str,
        title: &str,
        fill: impl FnOnce(&Path) -> io::Result<Vec<String>>,
    ) -> Result<WrittenFiles, Error> {
        let (claim, mut manifest) = self.claim()?;
        if !manifest.is_repeated_by(&self.source) {
            manifest.spec = self.source.clone();
        }
        title.clone_into(&mut manifest.title);
        let mut stale = manifest.files.remove(command).unwrap_or_default();
        let commit = || {
            let new = moves::staged(&claim.home);
            let files = fill(&new)?;
            if let Ok(run) = fs::read(new.join(RUN_FILE)) {
                manifest.run = manifest::fingerprint(&run);
            }
            // `run` and `rate` both write a run.json, which is then the later one's.
            for theirs in manifest.files.values_mut() {
                stale.extend(theirs.extract_if(.., |name| files.contains(name)));
            }
            manifest.files.insert(command.to_owned(), files.iter().cloned().collect());
            manifest.write(&new)?;

            let stale: Vec<&str> =
                stale.iter().map(String::as_str).chain([manifest::FILE]).collect();
            let new: Vec<&str> = files.iter().map(String::as_str).chain([manifest::FILE]).collect();
            let kept = stand_in::during(&claim.home, &stand_in::exchange, |home| {
                moves::commit(home, &stale, &new).inspect_err(|_| drop(moves::recover(home)))
            })?;
            let warnings = kept.iter().map(renamed).collect();
            Ok(WrittenFiles { folder: self.path.clone(), files, warnings })
        };
        commit().map_err(unwritable(&self.path))
    }

    /// Takes the folder, wherever it really is, and makes sure that it is this spec's.
    fn claim(&self) -> Result<(FolderLock, Manifest), Error> {
        let claim = FolderLock::new(&self.path).map_err(unwritable(&self.path))?;
        match Manifest::read(&claim.home) {
            Some(other) if !other.is_about(&self.source) => Err(mistake!(
                Repeated,
                "{path} holds the report of another spec with the same file name ({title})",
                "rename one of the specs, choose another place with --out, or delete that folder",
                path = self.path.display(),
                title = format!("{:?}", other.title)
            )
            .into()),
            manifest => Ok((claim, manifest.unwrap_or_default())),
        }
    }
}

/// The sole right to change a report's folder, with an empty place in it for new files.
struct FolderLock {
    home: PathBuf,
    is_new: bool,
    _lock: Option<File>,
}

impl FolderLock {
    fn new(path: &Path) -> io::Result<Self> {
        let home = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let lock = lock(home.parent().unwrap_or(&home))?;
        if home.symlink_metadata().is_ok() && !home.is_dir() {
            let cause = text!("a file has the report folder's name");
            return Err(io::Error::other(WordedIoError(cause)));
        }
        let claim = Self { is_new: !home.exists(), home, _lock: lock };
        moves::recover(&claim.home)?;
        fs::create_dir_all(moves::staged(&claim.home))?;
        Ok(claim)
    }
}

impl Drop for FolderLock {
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

fn create(folder: &Path, name: &str) -> io::Result<File> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    File::create_new(path)
}

/// Writes index.html, and index.md if Markdown is among the formats. Returns the former.
pub fn write_index(out: &Path, entries: &[IndexEntry], formats: Formats) -> Result<PathBuf, Error> {
    let write = |usual: &str| {
        let mut name = usual.to_owned();
        let is_theirs = |text: Vec<u8>| !String::from_utf8_lossy(&text).contains(INDEX_SIGNATURE);
        while fs::read(out.join(&name)).is_ok_and(is_theirs) {
            name.insert_str(0, "oddsmith-");
        }
        let (page, _lock) = (report::index(usual, entries)?, lock(out)?);
        let (new, path) = (out.join(format!(".oddsmith-{name}")), out.join(name));
        let written = fs::write(&new, page).and_then(|()| fs::rename(&new, &path));
        written.inspect_err(|_| drop(fs::remove_file(&new))).map(|()| path)
    };
    if formats.has(Format::Md) {
        write("index.md").map_err(unwritable(out))?;
    }
    write("index.html").map_err(unwritable(out))
}

fn renamed([from, to]: &[PathBuf; 2]) -> Warning {
    let (from, to) = (from.display(), to.display());
    mistake!(
        File,
        "the report folder held a {from} that oddsmith didn't write",
        "it is now {to}",
        from,
        to
    )
    .warning()
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    move |error| {
        let remedy = match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                text!("free some space, or choose another place with --out")
            }
            // Windows keeps a file that is open in a spreadsheet.
            _ if cfg!(windows) => text!(
                "close any program that has its files open, or choose another place with --out"
            ),
            _ => text!("check that you can write there, or choose another place with --out"),
        };
        let path = path.display();
        let mistake = mistake!(File, "can't write the report to {path}: {error}", path, error);
        Error::fault(mistake.help(remedy).also(text!("any earlier report is as it was")))
    }
}
