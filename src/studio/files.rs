//! Opens and saves the specs in the studio's folder.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};

use crate::spec::{self, Fence, limits};
use crate::text::{Code, Mistake, Text, mistake, text};

/// Two pages may save one file at once, and each must see what the other wrote.
static SAVING: Mutex<()> = Mutex::new(());

pub fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

/// The text, and a stamp that changes whenever the file does.
pub fn open(name: &str, fence: &Fence) -> Result<(String, String), Mistake> {
    let bytes = read(&admit(name, fence)?).map_err(|error| failed(name, &error))?;
    check_size(name, bytes.len())?;
    let (text, _) = spec::decode(&bytes).map_err(|own| Mistake {
        cause: text!("`{name}` {cause}", name, cause = own.cause),
        ..own
    })?;
    Ok((text, stamp(&bytes)))
}

/// Gives the new stamp, or none if the file is not the one that `opened` stands for.
pub fn save(name: &str, text: &str, opened: Option<&str>, fence: &Fence) -> Result<Value, Mistake> {
    let (path, _alone) =
        (admit(name, fence)?, SAVING.lock().unwrap_or_else(PoisonError::into_inner));
    let old = match read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| failed(name, &error))?),
    };
    if old.as_deref().is_some_and(|old| Some(&*stamp(old)) != opened) {
        return Ok(json!({ "stamp": null }));
    }
    let has_returns = old.as_ref().is_some_and(|old| old.contains(&b'\r'));
    let text = if has_returns { text.replace('\n', "\r\n") } else { text.to_owned() };
    check_size(name, text.len())?;
    replace(&path, text.as_bytes(), old.is_some()).map_err(|error| failed(name, &error))?;
    Ok(json!({ "stamp": stamp(text.as_bytes()) }))
}

fn admit(name: &str, fence: &Fence) -> Result<PathBuf, Mistake> {
    let path = fence.admit(Path::new(name))?;
    let refusal = mistake!(File, "`{name}` is not a spec", "a spec's name ends in .toml", name);
    if is_spec(&path) { Ok(path) } else { Err(refusal) }
}

fn check_size(name: &str, bytes: usize) -> Result<(), Mistake> {
    let most = limits::FILE_BYTES >> 20;
    let refusal = mistake!(
        Limit,
        "`{name}` is larger than {most} MB",
        "move a part of it to a file that it includes",
        name,
        most
    );
    if bytes > limits::FILE_BYTES { Err(refusal) } else { Ok(()) }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// At every moment `path` holds either all of its old bytes or all of the new.
fn replace(path: &Path, bytes: &[u8], exists: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |own| File::create_new(own))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if !exists {
        return Ok(file.persist_noclobber(path).map(drop)?);
    }
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    file.as_file().set_permissions(permissions)?;
    Ok(file.persist(path).map(drop)?)
}

fn stamp(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

fn failed(name: &str, error: &io::Error) -> Mistake {
    let cause = text!("`{name}` can't be used: {error}", name, error = Text::from(error));
    Code::File.because(cause).help(text!("check the name and the file's permissions"))
}
