//! Moves a report's new files into its folder, all of them or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::text::{Text, WordedIoError};

/// Inside the report's folder, and so on its disk wherever that is mounted.
pub const WORK: &str = ".oddsmith-new";
const STAGED: &str = "files";
/// Lists each move before it is made. While it exists, the moves are to be undone.
const JOURNAL: &str = "moves";

/// Undoes whatever a failed or killed run began in `home`, and clears its files away.
pub fn recover(home: &Path) -> io::Result<()> {
    let work = home.join(WORK);
    let journal = fs::read(work.join(JOURNAL)).unwrap_or_default();
    let moves = serde_json::Deserializer::from_slice(&journal).into_iter::<[PathBuf; 2]>();
    for ends in moves.map_while(Result::ok).collect::<Vec<_>>().iter().rev() {
        let [from, to] = ends.each_ref().map(|end| home.join(end));
        if ends.iter().all(|end| lies_in(home, end)) && exists(&to) && !exists(&from) {
            fs::rename(to, from)?;
        }
    }
    if exists(&work.join(JOURNAL)) {
        fs::remove_file(work.join(JOURNAL))?;
    }
    if exists(&work) { fs::remove_dir_all(work) } else { Ok(()) }
}

/// Where the new files wait.
pub fn staged(home: &Path) -> PathBuf {
    home.join(WORK).join(STAGED)
}

/// Takes out the `stale` files and puts in the `new` ones. Gives each of the user's files that
/// had to make way, with its new name. After an error, [`recover`] restores the old report.
pub fn commit(home: &Path, stale: &[&str], new: &[&str]) -> io::Result<Vec<[PathBuf; 2]>> {
    let (work, mut kept) = (Path::new(WORK), Vec::new());
    let mut journal = File::create(home.join(work).join(JOURNAL))?;
    let mut rename = |from: &Path, to: &Path| {
        journal.write_all(&serde_json::to_vec(&[from, to])?)?;
        let named = |error: io::Error| {
            let cause = Text::verbatim(from.display()) + ": " + &error;
            io::Error::new(error.kind(), WordedIoError(cause))
        };
        fs::rename(home.join(from), home.join(to)).map_err(named)
    };
    let stale: Vec<&Path> =
        stale.iter().map(Path::new).filter(|name| lies_in(home, name)).collect();
    for (number, name) in stale.iter().enumerate() {
        if exists(&home.join(name)) && !is_folder(&home.join(name)) {
            rename(name, &work.join(number.to_string()))?;
        }
    }
    for name in new.iter().map(Path::new) {
        let (from, folder) = (work.join(STAGED).join(name), name.parent().unwrap_or(name));
        let is_inner = folder != Path::new("");
        let taken = if is_inner && !is_folder(&home.join(folder)) { folder } else { name };
        if is_same(&home.join(taken), &home.join(&from)) {
            continue;
        }
        if exists(&home.join(taken)) {
            let free = free_name(home, taken);
            rename(taken, &free)?;
            kept.push([taken.to_owned(), free]);
        }
        fs::create_dir_all(home.join(folder))?;
        rename(&from, name)?;
    }
    drop(journal);
    fs::remove_file(home.join(work).join(JOURNAL))?;
    // Only an empty folder can be removed this way.
    let folders =
        stale.iter().filter_map(|name| name.parent()).filter(|folder| *folder != Path::new(""));
    folders.for_each(|folder| drop(fs::remove_dir(home.join(folder))));
    Ok(kept)
}

fn free_name(home: &Path, taken: &Path) -> PathBuf {
    let mut free = taken.to_owned();
    while exists(&home.join(&free)) {
        free.set_file_name(format!("kept-{}", free.file_name().unwrap_or_default().display()));
    }
    free
}

/// A folder may have come from anyone, so no name in its records may lead out of it.
fn lies_in(home: &Path, name: &Path) -> bool {
    let mut folders = name.ancestors().skip(1).filter(|folder| *folder != Path::new(""));
    name.components().all(|part| matches!(part, Component::Normal(_)))
        && folders.all(|folder| is_folder(&home.join(folder)))
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A link to a folder is not one.
fn is_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
}

fn is_same(a: &Path, b: &Path) -> bool {
    a.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && matches!((fs::read(a), fs::read(b)), (Ok(a), Ok(b)) if a == b)
}
