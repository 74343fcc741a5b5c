//! Why a report could not be written.

use std::io;
use std::path::{Path, PathBuf};

use polars::prelude::PolarsError;

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error(
        "can't write the report to {}: {source}\n\
         Any earlier report is as it was. {}",
        path.display(),
        remedy(source)
    )]
    Unwritable { path: PathBuf, source: io::Error },
    #[error(
        "{} holds the report of another spec with the same file name ({title:?})\n\
         Rename one of the specs, choose another place with --out, or delete that folder.",
        path.display()
    )]
    Taken { path: PathBuf, title: String },
    #[error("{0:?} can't be the name of a report folder\nRename the spec's file.")]
    BadName(String),
}

impl ReportError {
    /// Whether the user's request is at fault, and not the machine.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Unwritable { .. })
    }

    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Unwritable { path: path.to_owned(), source }
    }
}

fn remedy(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "Free some space, or choose another place with --out."
        }
        _ => "Close any program that has its files open, or choose another place with --out.",
    }
}

pub(super) fn from_polars(error: PolarsError) -> io::Error {
    io::Error::other(error.to_string())
}
