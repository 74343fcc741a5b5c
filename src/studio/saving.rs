//! Opens and saves the user's specs, and takes in their spreadsheets.

use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::path::Path;

use serde::Serialize;

use super::drafts::file_name;
use super::project::check_new_name;
use crate::spec::{self, Files, SheetFormat, is_spec, limits};
use crate::text::{Mistake, mistake, text};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opened {
    pub text: String,
    /// It changes whenever the file does. A built-in spec has none.
    pub stamp: Option<String>,
}

pub fn open(name: &str, files: &dyn Files) -> Result<Opened, Mistake> {
    let path = admit(name, files)?;
    let bytes = files.read(path, limits::FILE_BYTES + 1).map_err(|error| failed(name, &error))?;
    check_size(name, bytes.len())?;
    Ok(Opened { text: spec::decode(&bytes, path)?.0, stamp: Some(stamp(&bytes)) })
}

/// Gives the new stamp, or none if the file is not the one that `opened` stands for.
pub fn save(
    name: &str,
    text: &str,
    opened: Option<&str>,
    files: &dyn Files,
) -> Result<Option<String>, Mistake> {
    let path = admit(name, files)?;
    let old = match files.read(path, limits::FILE_BYTES + 1) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| failed(name, &error))?),
    };
    if old.as_deref().is_some_and(|old| Some(&*stamp(old)) != opened) {
        return Ok(None);
    }
    if old.is_none() {
        check_new_name(&file_name(name), files)?;
    }
    let has_returns = old.as_ref().is_some_and(|old| old.contains(&b'\r'));
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    check_size(name, text.len())?;
    files.write(path, text.as_bytes(), old.is_none()).map_err(|error| failed(name, &error))?;
    Ok(Some(stamp(text.as_bytes())))
}

/// Adds a spreadsheet or a spec, and gives its stamp. It replaces no file.
pub fn import(name: &str, bytes: &[u8], files: &dyn Files) -> Result<String, Mistake> {
    let path = Path::new(name);
    let admitted = files.admit(path)?;
    if is_spec(&admitted) {
        check_size(name, bytes.len())?;
    } else if SheetFormat::of(&admitted).is_none() {
        return Err(mistake!(
            File,
            "`{name}` is neither a spreadsheet nor a spec",
            "save a spreadsheet as .xlsx, .ods or .csv; a spec's name ends in .toml",
            name
        ));
    }
    match stamp_of(name, files) {
        Some(there) if there == stamp(bytes) => {}
        Some(_) => {
            let hint = text!("choose the one that is there, or give this one another name");
            return Err(mistake!(File, "there is another `{name}` already", name).help(hint));
        }
        None => {
            check_new_name(&file_name(name), files)?;
            files.write(path, bytes, true).map_err(|error| failed(name, &error))?
        }
    }
    Ok(stamp(bytes))
}

/// Of a spec or a spreadsheet, if it is there.
pub fn stamp_of(name: &str, files: &dyn Files) -> Option<String> {
    let path = Path::new(name);
    files.read(path, limits::WORKBOOK_BYTES + 1).ok().map(|bytes| stamp(&bytes))
}

fn admit<'n>(name: &'n str, files: &dyn Files) -> Result<&'n Path, Mistake> {
    let path = Path::new(name);
    let refusal = mistake!(File, "`{name}` is not a spec", "a spec's name ends in .toml", name);
    if is_spec(&files.admit(path)?) { Ok(path) } else { Err(refusal) }
}

fn check_size(name: &str, bytes: usize) -> Result<(), Mistake> {
    let refusal = mistake!(
        Limit,
        "`{name}` is larger than {most} MB",
        "move a part of it to a file that it includes",
        name,
        most = limits::FILE_BYTES >> 20
    );
    if bytes > limits::FILE_BYTES { Err(refusal) } else { Ok(()) }
}

fn stamp(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

pub fn failed(name: &str, error: &io::Error) -> Mistake {
    mistake!(
        File,
        "`{name}` can't be used: {error}",
        "check the name and the file's permissions",
        name,
        error
    )
}
