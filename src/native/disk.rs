//! The files of this machine.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::spec::{Files, FolderEntry, Games, LoadedSpec};

pub struct Disk {
    /// A folder that names start from, and that nothing may lead out of.
    fence: Option<PathBuf>,
}

impl LoadedSpec {
    /// Loads a spec, or the `run.json` of an earlier run, from the disk.
    pub fn load(path: &Path, games: Games) -> Self {
        Self::read(path, None, &Disk { fence: None }, games)
    }

    /// Reads a spec from text. Its includes are relative to the current folder.
    pub fn parse(text: &str, games: Games) -> Self {
        Self::read(Path::new("spec.toml"), Some(text), &Disk { fence: None }, games)
    }
}

/// With no links in it, if it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Disk {
    pub fn fenced(folder: &Path) -> io::Result<Self> {
        folder.read_dir()?;
        Ok(Self { fence: Some(folder.canonicalize()?) })
    }

    /// That which names start from.
    pub fn folder(&self) -> &Path {
        self.fence.as_deref().unwrap_or(Path::new("."))
    }

    /// Without a fence a name is used as it is, since a pipe has no other.
    fn allowed(&self, path: &Path) -> io::Result<PathBuf> {
        let path = if self.fence.is_some() { self.resolve(path) } else { Some(path.to_owned()) };
        Ok(path.ok_or(io::ErrorKind::PermissionDenied)?)
    }
}

impl Files for Disk {
    /// Within a fence, it must be a plain file or a free name, wherever its links lead.
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let Some(fence) = &self.fence else { return Some(real(path)) };
        let path = fence.join(path);
        let real = match path.canonicalize() {
            Ok(real) => real.is_file().then_some(real)?,
            Err(_) if path.symlink_metadata().is_ok() => return None,
            Err(_) => path.parent()?.canonicalize().ok()?.join(path.file_name()?),
        };
        real.starts_with(fence).then_some(real)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.folder().join(path).is_file()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(self.allowed(path)?)?.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8], is_new: bool) -> io::Result<()> {
        let path = self.allowed(path)?;
        let folder = path.parent().unwrap_or(&path);
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if is_new {
            // Not every drive can rename without replacing, but any can create a file only once.
            File::create_new(&path)?;
            return Ok(file
                .persist(&path)
                .map(drop)
                .inspect_err(|_| drop(fs::remove_file(&path)))?);
        }
        let permissions = fs::metadata(&path)?.permissions();
        if permissions.readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A drive that keeps no permissions may refuse to set any.
        if file.as_file().metadata()?.permissions() != permissions {
            file.as_file().set_permissions(permissions)?;
        }
        Ok(file.persist(path).map(drop)?)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(self.allowed(path)?)
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = FolderEntry>> {
        let is_within = |real: &PathBuf| self.fence.iter().all(|fence| real.starts_with(fence));
        let real = self.folder().join(folder).canonicalize().ok().filter(is_within);
        let entry = |entry: DirEntry| {
            let is_folder = entry.file_type().is_ok_and(|sort| sort.is_dir());
            Some(FolderEntry { name: entry.file_name().into_string().ok()?, is_folder })
        };
        let entries = real.and_then(|real| real.read_dir().ok());
        Box::new(entries.into_iter().flatten().flatten().filter_map(entry))
    }
}
