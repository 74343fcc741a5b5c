//! Keeps a whole copy of the old report in a folder's place while its files are being moved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::manifest;
use super::moves::WORK;

/// Gives each of two folders the other's name, in one step.
pub type FolderSwap<'a> = &'a dyn Fn(&Path, &Path) -> io::Result<()>;

/// Calls `change` with the place where the folder `home` is meanwhile. That is `home` itself
/// if it holds no report yet, or if `exchange` doesn't work on its drive.
pub fn during<T>(
    home: &Path,
    exchange: FolderSwap,
    change: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let aside =
        home.with_file_name(format!("{WORK}-{}", home.file_name().unwrap_or_default().display()));
    // A killed run may have left it.
    drop(fs::remove_dir_all(&aside));
    if !home.join(manifest::FILE).exists() || !works(exchange, &aside) {
        return change(home);
    }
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

/// Tries it on two folders in `scratch`, since some drives answer that they have swapped, and
/// have put one folder over the other.
fn works(exchange: FolderSwap, scratch: &Path) -> bool {
    let [a, b] = ["a", "b"].map(|name| scratch.join(name));
    let made = fs::create_dir_all(a.join("a")).and_then(|()| fs::create_dir_all(b.join("b")));
    let has_swapped = made.and_then(|()| exchange(&a, &b)).is_ok()
        && a.join("b").exists()
        && b.join("a").exists();
    fs::remove_dir_all(scratch).is_ok() && has_swapped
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
pub fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
