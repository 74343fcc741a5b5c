//! The page that lists the reports of a folder of specs.

use std::path::{Path, PathBuf};

use super::{Formats, ReportError, Written};
use crate::results::Results;

/// What the index says of one spec. It is small, so that the results needn't be kept.
#[derive(Clone)]
pub struct IndexEntry {
    stem: String,
}

impl IndexEntry {
    pub fn new(_results: &Results, written: &Written) -> Self {
        Self { stem: written.folder.file_name().unwrap_or_default().to_string_lossy().into() }
    }

    pub fn failed(stem: &str) -> Self {
        Self { stem: stem.to_owned() }
    }
}

pub fn write_index(
    out: &Path,
    entries: &[IndexEntry],
    _formats: Formats,
) -> Result<PathBuf, ReportError> {
    let text: String = entries.iter().map(|entry| super::escape::url(&entry.stem) + "\n").collect();
    super::folder::replace_file(out, "index.html", &text).map_err(ReportError::at(out))?;
    Ok(out.join("index.html"))
}
