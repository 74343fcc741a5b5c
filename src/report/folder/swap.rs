//! Puts a finished folder in place of another, so that a kill at any moment leaves one whole.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const NEW: &str = ".oddsmith-new-";
const OLD: &str = ".oddsmith-old-";

/// The sole right to change the reports in a folder. The system frees it when we die.
pub struct Lock {
    parent: PathBuf,
    _file: File,
}

impl Lock {
    /// Waits for other runs, then tidies up after any that were killed.
    pub fn acquire(parent: &Path) -> io::Result<Self> {
        // Locking the folder itself leaves no file behind, but not every system can.
        let file = File::open(parent).and_then(locked).or_else(|_| {
            let path = parent.join(".oddsmith-lock");
            File::options().create(true).append(true).read(true).open(path).and_then(locked)
        })?;
        let lock = Self { parent: parent.to_owned(), _file: file };
        lock.recover()?;
        Ok(lock)
    }

    /// An empty folder beside the reports, deleted when it is dropped.
    pub fn stage(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix(NEW).tempdir_in(&self.parent)
    }

    fn recover(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.parent)? {
            let entry = entry?;
            let Ok(name) = entry.file_name().into_string() else { continue };
            let home = name.strip_prefix(OLD).map(|stem| self.parent.join(stem));
            match home {
                Some(home) if !home.exists() => fs::rename(entry.path(), home)?,
                // A leftover that resists does no harm to the new report.
                Some(_) => drop(fs::remove_dir_all(entry.path())),
                None if name.starts_with(NEW) => drop(fs::remove_dir_all(entry.path())),
                None => {}
            }
        }
        Ok(())
    }
}

fn locked(file: File) -> io::Result<File> {
    match file.lock() {
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

/// Moves `new` to `home`, and says where the folder that was there now is.
pub fn swap(new: &Path, home: &Path) -> io::Result<Option<PathBuf>> {
    if !home.exists() {
        return fs::rename(new, home).map(|()| None);
    }
    if exchange(new, home) {
        return Ok(Some(new.to_owned()));
    }
    swap_in_two_steps(new, home).map(Some)
}

/// If a kill falls between the steps, the next [`Lock`] puts the old folder back.
pub(super) fn swap_in_two_steps(new: &Path, home: &Path) -> io::Result<PathBuf> {
    let mut name = OsString::from(OLD);
    name.push(home.file_name().unwrap_or_default());
    let old = home.with_file_name(name);
    fs::rename(home, &old)?;
    if let Err(error) = fs::rename(new, home) {
        fs::rename(&old, home)?;
        return Err(error);
    }
    Ok(old)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}
