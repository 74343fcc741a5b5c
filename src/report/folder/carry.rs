//! Takes the files that must stay from an old report folder into its successor.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Carrier {
    /// Paths within the folder to pass over: our stale files, and what is carried already.
    done: BTreeSet<PathBuf>,
    /// Each of the user's files that had to make way for one of ours, and its new name.
    pub renamed: Vec<(PathBuf, PathBuf)>,
}

impl Carrier {
    pub fn leaving(stale: impl Iterator<Item = PathBuf>) -> Self {
        Self { done: stale.collect(), renamed: Vec::new() }
    }

    /// Leaves `old` as it is, so that the files are never missing from the report's place.
    pub fn carry(&mut self, old: &Path, new: &Path) -> io::Result<()> {
        self.carry_within(old, new, Path::new(""))
    }

    fn carry_within(&mut self, old: &Path, new: &Path, within: &Path) -> io::Result<()> {
        for entry in fs::read_dir(old)? {
            let entry = entry?;
            let inner = within.join(entry.file_name());
            let (from, to) = (entry.path(), new.join(entry.file_name()));
            let is_folder = entry.file_type()?.is_dir();
            if !is_folder && (!self.done.insert(inner.clone()) || same_file(&from, &to)) {
                continue;
            }
            let is_in_the_way = to.symlink_metadata().is_ok() && !(is_folder && to.is_dir());
            let to = if is_in_the_way { self.make_way(&inner, &to) } else { to };
            if is_folder {
                self.carry_folder(&from, &to, &inner)?;
            } else {
                link(&from, &to)?;
            }
        }
        Ok(())
    }

    fn carry_folder(&mut self, from: &Path, to: &Path, inner: &Path) -> io::Result<()> {
        let was_ours = self.done.iter().any(|path| path.starts_with(inner));
        fs::create_dir_all(to)?;
        self.carry_within(from, to, inner)?;
        // Only an empty folder can be removed this way.
        if !(was_ours && fs::remove_dir(to).is_ok()) {
            copy_permissions(from, to);
        }
        Ok(())
    }

    fn make_way(&mut self, inner: &Path, taken: &Path) -> PathBuf {
        let name = taken.file_name().unwrap_or_default().to_string_lossy();
        let mut free = format!("kept-{name}");
        while taken.with_file_name(&free).symlink_metadata().is_ok() {
            free.insert_str(0, "kept-");
        }
        self.renamed.push((inner.to_owned(), inner.with_file_name(&free)));
        taken.with_file_name(free)
    }
}

/// Where the file system has no permissions, there are none to lose.
pub fn copy_permissions(from: &Path, to: &Path) {
    drop(fs::metadata(from).and_then(|old| fs::set_permissions(to, old.permissions())));
}

fn same_file(a: &Path, b: &Path) -> bool {
    let size =
        |path: &Path| Some(path.symlink_metadata().ok().filter(fs::Metadata::is_file)?.len());
    size(b).is_some()
        && size(a) == size(b)
        && matches!((fs::read(a), fs::read(b)), (Ok(a), Ok(b)) if a == b)
}

/// A hard link keeps the file itself, with its dates, and needs no space.
fn link(from: &Path, to: &Path) -> io::Result<()> {
    match fs::hard_link(from, to) {
        // Another disk mounted within the folder must not be emptied with the old report.
        Err(error) if error.kind() != io::ErrorKind::CrossesDevices && from.is_file() => {
            fs::copy(from, to).map(drop)
        }
        linked => linked,
    }
}
