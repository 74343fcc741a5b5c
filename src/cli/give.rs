//! Hands over a text that the program holds. `>` in Windows PowerShell would save it as UTF-16.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use super::{Ending, ExitStatus, console};
use crate::study::Error;
use crate::text::{mistake, text};

/// Prints `text`, or writes it to the file `out`. `create` says if that may be there already.
pub fn give(text: &str, out: Option<PathBuf>, create: fn(PathBuf) -> io::Result<File>) -> Ending {
    let Some(path) = out else { return console::print(text).map(|()| ExitStatus::Done) };
    let name = path.display();
    match create(path.clone()).and_then(|mut file| file.write_all(text.as_bytes())) {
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
