//! A folder that files must lie in.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::{Code, Mistake, text};

#[derive(Clone, Debug)]
pub struct Fence(PathBuf);

impl Fence {
    pub fn round(folder: &Path) -> io::Result<Self> {
        folder.canonicalize().map(Self)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Where `path` really leads, if that is a plain file inside, or a free name there.
    pub fn admit(&self, path: &Path) -> Result<PathBuf, Mistake> {
        let free = || {
            let folder = path.parent().filter(|own| !own.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new(".")).canonicalize().ok()?;
            path.symlink_metadata().is_err().then_some(folder.join(path.file_name()?))
        };
        let real = path.canonicalize().map_or_else(|_| free(), |own| own.is_file().then_some(own));
        real.filter(|own| own.starts_with(&self.0)).ok_or_else(|| {
            let cause =
                text!("`{path}` is not a file in the studio's folder", path = path.display());
            Code::File.because(cause).help(text!(
                "check the name; copy the file in, or start the studio in a folder that holds it"
            ))
        })
    }
}
