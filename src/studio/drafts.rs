//! The folder as the page has it, with what is yet to be saved.

use std::io;
use std::path::{Path, PathBuf};

use super::messages::Texts;
use crate::games;
use crate::spec::{Files, FolderEntry, LoadedSpec, MemoryFiles};

pub struct Drafted<'a> {
    pub files: &'a dyn Files,
    pub texts: &'a Texts,
}

/// What the page calls the file at `path`.
pub fn file_name(path: impl AsRef<Path>) -> String {
    let plain = MemoryFiles::default().resolve(path.as_ref());
    plain.as_deref().unwrap_or(path.as_ref()).to_string_lossy().replace('\\', "/")
}

impl Drafted<'_> {
    fn text(&self, path: &Path) -> Option<&str> {
        self.texts.get(&file_name(path)).map(String::as_str)
    }

    pub fn spec(&self, name: &str) -> LoadedSpec {
        let path = Path::new(name);
        LoadedSpec::read(path, self.text(path), self, games::ALL)
    }
}

impl Files for Drafted<'_> {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.files.resolve(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.files.is_file(path)
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.text(path) {
            Some(text) => Ok(text.bytes().take(most).collect()),
            None => self.files.read(path, most),
        }
    }

    fn write(&self, _: &Path, _: &[u8], _: bool) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = FolderEntry>> {
        self.files.list(folder)
    }
}
