//! Why a report could not be written.

use std::io;
use std::path::{Path, PathBuf};

use polars::prelude::PolarsError;

use crate::study::Error;
use crate::text::{Code, Wording, both};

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
                let cause = both!("can't write the report to {}: {}", "не удаётся записать отчёт в {}: {}", path.display(), Wording::from(&source));
                let mistake = Code::File.because(cause).help(remedy(&source));
                Self::fault(mistake.also(both!("any earlier report is as it was", "прежний отчёт, если он был, остался цел")))
            }
            ReportError::Taken { path, title } => Code::Repeated
                .because(both!("{} holds the report of another spec with the same file name ({title:?})", "в {} лежит отчёт другого файла с тем же именем ({title:?})",
                    path.display()))
                .help(both!("rename one of the specs, choose another place with --out, or delete that folder", "переименуйте один из файлов, выберите другое место через --out или удалите эту папку"))
                .into(),
            ReportError::BadName(name) => Code::BadValue
                .because(both!("{name:?} can't be the name of a report folder", "{name:?} не годится в имена папки отчёта"))
                .help(both!("rename the spec's file", "переименуйте файл опыта"))
                .into(),
        }
    }
}

impl ReportError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Unwritable { path: path.to_owned(), source }
    }
}

fn remedy(error: &io::Error) -> Wording {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            both!(
                "free some space, or choose another place with --out",
                "освободите место или выберите другую папку через --out"
            )
        }
        // Windows keeps a file that is open in a spreadsheet.
        _ if cfg!(windows) => {
            both!(
                "close any program that has its files open, or choose another place with --out",
                "закройте программы, в которых открыты его файлы, или выберите другую папку через --out"
            )
        }
        _ => both!(
            "check that you can write there, or choose another place with --out",
            "проверьте, можно ли туда писать, или выберите другую папку через --out"
        ),
    }
}

pub(super) fn from_polars(error: PolarsError) -> io::Error {
    io::Error::other(error.to_string())
}
