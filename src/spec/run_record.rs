//! `run.json`: enough to repeat a run.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits;
use crate::text::{Mistake, Text, Warning, mistake, text};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub struct RunRecord {
    format: i32,
    /// Of the program that made the run.
    version: String,
    /// The stem of the spec's file, which names the report's folder.
    pub name: String,
    /// For readers of the file: a repeat takes its seed from `spec`.
    seed: u64,
    /// The resolved spec, as TOML.
    pub spec: String,
}

impl RunRecord {
    pub fn new(name: &str, seed: u64, spec: &str) -> Self {
        let (name, spec) = (name.to_owned(), spec.to_owned());
        Self { format: limits::FORMAT, version: VERSION.to_owned(), name, seed, spec }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain fields always serialise") + "\n"
    }

    pub fn version_warning(&self) -> Option<Warning> {
        (self.version != VERSION).then(|| {
            mistake!(
                Doubtful,
                "this run was made by oddsmith {then}, and this is {now}",
                "sampled values may differ within their intervals",
                then = self.version,
                now = VERSION
            )
            .warning()
        })
    }
}

pub fn parse(json: &str, path: &Path) -> Result<RunRecord, Mistake> {
    let path = path.display();
    let not_ours = |why: Text| {
        mistake!(
            File,
            "`{path}` is not the run.json of a report: {why}",
            "give a spec (.toml), or a run.json as oddsmith wrote it",
            path,
            why
        )
    };
    let unread = |error: serde_json::Error| {
        not_ours(Text::glossed(error, text!("it is damaged, or laid out otherwise")))
    };
    let value: serde_json::Value = serde_json::from_str(json).map_err(unread)?;
    if let Some(format) =
        value["format"].as_i64().filter(|&format| format > i64::from(limits::FORMAT))
    {
        return Err(mistake!(
            File,
            "`{path}` is in format {format}, newer than format {latest}",
            "install a newer oddsmith to run it",
            path,
            format,
            latest = limits::FORMAT
        ));
    }
    let record: RunRecord = serde_json::from_value(value).map_err(unread)?;
    // The name becomes a folder, which must lie inside the output folder.
    if Path::new(&record.name).file_name().is_none_or(|name| *name != *record.name) {
        return Err(not_ours(text!("`{record}` can't name a folder", record = record.name)));
    }
    Ok(record)
}
