//! The page that lists the reports of a folder of specs.

use std::io;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::document::{Content, Report};
use super::render::html;
use super::{RUN_FILE, escape};
use crate::spec::layout::Paper;
use crate::text::{Language, Named, text};

/// Both templates have this, so that an index of the user's own is known from ours.
pub const INDEX_SIGNATURE: &str = "<!-- oddsmith rewrites this index. -->";

/// What the index says of one spec. It is small, so that the results needn't be kept.
#[derive(Clone)]
pub struct IndexEntry {
    language: Option<Language>,
    value: Value,
}

impl IndexEntry {
    /// `files` are those that were written of it, in the folder `stem`.
    pub fn new(report: &Report, stem: &str, files: &[String]) -> Self {
        let link = |endings: &[&str]| {
            let find = |ending: &&str| files.iter().find(|file| file.ends_with(ending));
            endings.iter().find_map(find).map(|file| escape::url(&format!("{stem}/{file}")))
        };
        let page = |ending: &str| format!("{}.{ending}", report.stem);
        let claims = report.passages.iter().filter_map(|passage| match &passage.content {
            Content::Claim(claim) => Some(Value::from(Serde(claim))),
            _ => None,
        });
        let value = context! {
            title => &report.title,
            description => report.description.clone(),
            claims => claims.collect::<Value>(),
            html => link(&[&page("html"), &page("md"), &page("docx"), "summary.csv", "ratings.csv", RUN_FILE]),
            markdown => link(&[&page("md")]),
            chart => link(&[".png", ".svg"]),
        };
        Self { language: Some(report.language), value }
    }

    pub fn failed(stem: &str) -> Self {
        Self { language: None, value: context! { title => escape::plain(stem), failed => true } }
    }
}

/// The text of `file`, which is index.html or index.md, in the language that the reports share.
pub fn index(file: &str, entries: &[IndexEntry]) -> io::Result<String> {
    let shared = |a: Language, b: Language| if a == b { a } else { Language::default() };
    let language =
        entries.iter().filter_map(|entry| entry.language).reduce(shared).unwrap_or_default();
    let context = context! {
        language => language.code(),
        paper => Paper::A4.name(),
        title => text!("Reports").say(language),
        failure => text!("This spec could not be run.").say(language),
        signature => Value::from_safe_string(INDEX_SIGNATURE.to_owned()),
        entries => entries.iter().map(|entry| &entry.value).collect::<Value>(),
    };
    html::render(file, context)
}
