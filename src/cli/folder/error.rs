//! Why a report could not be written.

use std::io;
use std::path::{Path, PathBuf};

use crate::study::Error;
use crate::text::{Text, mistake, text};

#[derive(Debug)]
pub enum ReportError {
    Unwritable { path: PathBuf, source: io::Error },
    Taken { path: PathBuf, title: String },
    BadName(String),
}

#[doc(hidden)]
impl From<ReportError> for Error {
    fn from(error: ReportError) -> Self {
        match error {
            ReportError::Unwritable { path, source } => {
                let mistake = mistake!(
                    File,
                    "can't write the report to {path}: {error}",
                    path = path.display(),
                    error = source
                );
                Self::fault(
                    mistake.help(remedy(&source)).also(text!("any earlier report is as it was")),
                )
            }
            ReportError::Taken { path, title } => mistake!(
                Repeated,
                "{path} holds the report of another spec with the same file name ({title})",
                "rename one of the specs, choose another place with --out, or delete that folder",
                path = path.display(),
                title = format!("{title:?}")
            )
            .into(),
            ReportError::BadName(name) => mistake!(
                BadValue,
                "{name} can't be the name of a report folder",
                "rename the spec's file",
                name = format!("{name:?}")
            )
            .into(),
        }
    }
}

impl ReportError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Unwritable { path: path.to_owned(), source }
    }
}

fn remedy(error: &io::Error) -> Text {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            text!("free some space, or choose another place with --out")
        }
        // Windows keeps a file that is open in a spreadsheet.
        _ if cfg!(windows) => {
            text!("close any program that has its files open, or choose another place with --out")
        }
        _ => text!("check that you can write there, or choose another place with --out"),
    }
}
