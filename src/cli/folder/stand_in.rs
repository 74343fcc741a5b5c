//! Keeps a whole copy of the old report in a folder's place while its files are being moved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::moves::WORK;

/// Calls `change` with the place where the folder `home` is meanwhile. That is `home` itself
/// if the system can't exchange two folders in one step.
pub fn during<T>(home: &Path, change: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let aside =
        home.with_file_name(format!("{WORK}-{}", home.file_name().unwrap_or_default().display()));
    // A killed run may have left it.
    drop(fs::remove_dir_all(&aside));
    let swapped = copy(home, &aside).and_then(|files| exchange(home, &aside).map(|()| files));
    let changed = match swapped {
        Ok(files) => {
            let changed = change(&aside);
            exchange(home, &aside).and_then(|()| {
                // The user may have saved a file in that moment.
                let all = entries(&aside, Path::new("")).unwrap_or_default();
                for (name, _) in all.iter().filter(|entry| !files.contains(*entry)) {
                    drop(fs::rename(aside.join(name), home.join(name)));
                }
                changed
            })
        }
        Err(_) => change(home),
    };
    drop(fs::remove_dir_all(&aside));
    changed
}

type Entries = indexmap::IndexSet<(PathBuf, bool)>;

/// Hard links take no time or space.
fn copy(from: &Path, to: &Path) -> io::Result<Entries> {
    fs::create_dir(to)?;
    fs::set_permissions(to, from.metadata()?.permissions())?;
    let entries = entries(from, Path::new(""))?;
    for (name, is_folder) in &entries {
        let to = to.join(name);
        if *is_folder { fs::create_dir(to) } else { fs::hard_link(from.join(name), to) }?;
    }
    Ok(entries)
}

/// All below `within`, each with whether it is a folder. A folder comes before its files.
fn entries(root: &Path, within: &Path) -> io::Result<Entries> {
    let mut all = Entries::new();
    for entry in fs::read_dir(root.join(within))? {
        let entry = entry?;
        let (name, is_folder) = (within.join(entry.file_name()), entry.file_type()?.is_dir());
        if name != Path::new(WORK) {
            let inner = if is_folder { entries(root, &name)? } else { Entries::new() };
            all.extend([(name, is_folder)].into_iter().chain(inner));
        }
    }
    Ok(all)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
