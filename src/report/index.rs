//! The page that lists the reports of a folder of specs.

use std::fs;
use std::path::{Path, PathBuf};

use minijinja::{Value, context};

use super::formats::Format;
use super::{Formats, ReportError, Written, escape, folder, pages};
use crate::study::results::Results;
use crate::text::Language;

/// Both templates have this, so that an index of the user's own is known from ours.
const SIGNATURE: &str = "<!-- oddsmith rewrites this index. -->";

/// What the index says of one spec. It is small, so that the results needn't be kept.
#[derive(Clone)]
pub struct IndexEntry {
    language: Option<Language>,
    value: Value,
}

impl IndexEntry {
    pub fn new(results: &Results, written: &Written) -> Self {
        let stem = written.folder.file_name().unwrap_or_default().to_string_lossy();
        let link = |endings: &[&str]| {
            let find = |ending: &&str| written.files.iter().find(|file| file.ends_with(ending));
            endings.iter().find_map(find).map(|file| escape::url(&format!("{stem}/{file}")))
        };
        let value = context! {
            title => escape::plain(&results.title),
            description => pages::paragraphs(&results.description),
            claims => pages::claims(results),
            html => link(&["report.html", "report.md", "summary.csv", "run.json"]),
            markdown => link(&["report.md"]),
            chart => link(&[".png", ".svg"]),
        };
        Self { language: Some(results.language), value }
    }

    pub fn failed(stem: &str) -> Self {
        Self { language: None, value: context! { title => escape::plain(stem), failed => true } }
    }
}

/// Writes index.html, and index.md if Markdown is among the formats. Returns the former.
pub fn write_index(
    out: &Path,
    entries: &[IndexEntry],
    formats: Formats,
) -> Result<PathBuf, ReportError> {
    let mut languages = entries.iter().filter_map(|entry| entry.language).peekable();
    let is_russian = languages.peek().is_some() && languages.all(|one| one == Language::Russian);
    let language = if is_russian { Language::Russian } else { Language::English };
    let write = |template: &str| {
        let mut name = template.to_owned();
        let is_theirs = |text: Vec<u8>| !String::from_utf8_lossy(&text).contains(SIGNATURE);
        while fs::read(out.join(&name)).is_ok_and(is_theirs) {
            name.insert_str(0, "oddsmith-");
        }
        let context = context! {
            words => pages::headings(language),
            signature => Value::from_safe_string(SIGNATURE.to_owned()),
            entries => entries.iter().map(|entry| &entry.value).collect::<Value>(),
        };
        let page = pages::render(template, context);
        page.and_then(|page| folder::replace_file(out, &name, &page))
            .map_err(ReportError::at(out))?;
        Ok(out.join(name))
    };
    if formats.has(Format::Md) {
        write("index.md")?;
    }
    write("index.html")
}
