//! The one way by which files reach the core.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::{Mistake, mistake};

/// The files that a host lets the core use. It refuses to touch one that it doesn't resolve.
pub trait Files: Send + Sync {
    /// The one name of the place that `path` leads to, or none if that is out of bounds.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    /// Whether a file is there, even one that can't be read.
    fn is_file(&self, path: &Path) -> bool;

    /// Its first `most` bytes.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Gives the file all of `bytes`, or leaves it as it was. A new one replaces no other.
    fn write(&self, path: &Path, bytes: &[u8], is_new: bool) -> io::Result<()>;

    /// Makes a folder that is not there yet, if folders need making.
    fn make_folder(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// What a folder holds, in any order. The empty path is the folder that names start from.
    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = FolderEntry>>;
}

/// A file or a folder within a folder.
#[derive(PartialEq)]
pub struct FolderEntry {
    /// Without its folder.
    pub name: String,
    /// A link to a folder is not one.
    pub is_folder: bool,
}

pub fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

impl dyn Files + '_ {
    pub(crate) fn admit(&self, path: &Path) -> Result<PathBuf, Mistake> {
        self.resolve(path).ok_or_else(|| {
            mistake!(
                File,
                "`{path}` is not a file in the studio's folder",
                "check the name; copy the file in, or start the studio in a folder that holds it",
                path = path.display()
            )
        })
    }
}

/// A folder of files that are on no disk.
#[derive(Default)]
pub struct MemoryFiles(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl MemoryFiles {
    /// Each file's bytes, by its path.
    pub fn all(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.components().try_fold(PathBuf::new(), |mut plain, step| match step {
            Component::Normal(name) => Some(plain.join(name)),
            Component::CurDir => Some(plain),
            Component::ParentDir => plain.pop().then_some(plain),
            Component::RootDir | Component::Prefix(_) => None,
        })
    }

    fn is_file(&self, path: &Path) -> bool {
        self.read(path, 0).is_ok()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let (all, path) = (self.all(), self.resolve(path).ok_or(io::ErrorKind::PermissionDenied)?);
        let bytes = all.get(&path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(most)].to_vec())
    }

    fn write(&self, path: &Path, bytes: &[u8], is_new: bool) -> io::Result<()> {
        let path = self.resolve(path).ok_or(io::ErrorKind::PermissionDenied)?;
        let mut all = self.all();
        if is_new && all.contains_key(&path) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        all.insert(path, bytes.to_vec());
        Ok(())
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = FolderEntry>> {
        let folder = self.resolve(folder);
        let entry = |path: &PathBuf| {
            let mut steps = path.strip_prefix(folder.as_ref()?).ok()?.iter();
            let name = steps.next()?.to_str()?.to_owned();
            Some(FolderEntry { name, is_folder: steps.next().is_some() })
        };
        let mut entries: Vec<_> = self.all().keys().filter_map(entry).collect();
        entries.dedup();
        Box::new(entries.into_iter())
    }
}
