//! Hands over a text that the program holds. `>` in Windows PowerShell would save it as UTF-16.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::{ExitStatus, console};
use crate::study::Error;
use crate::text::{mistake, text};

/// What becomes of a file that is there already.
pub enum Existing {
    /// It may be the user's own work.
    Keep,
    Replace,
}

/// Prints `text`, or writes it to the file `out`.
pub fn give(text: &str, out: Option<PathBuf>, existing: Existing) -> Result<ExitStatus, Error> {
    let Some(path) = out else { return console::print(text).map(|()| ExitStatus::Done) };
    let file = match existing {
        Existing::Keep => File::create_new(&path),
        Existing::Replace => File::create(&path),
    };
    let name = path.display();
    match file.and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => {
            console::tell_unless(false, text!("Wrote {name}", name)).map(|()| ExitStatus::Done)
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(mistake!(
            File,
            "`{name}` exists already",
            "choose another name, or delete that file first",
            name
        )
        .into()),
        Err(error) => Err(Error::fault(mistake!(
            File,
            "can't write `{name}`: {error}",
            "give --out a file in a folder that you can write in",
            name,
            error
        ))),
    }
}
